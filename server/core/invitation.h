/* The server's invitation: the ways to it, its fingerprint, and the secret that admits whoever holds it. */
#pragma once

#include "server/core/state.h"

#define INVITATION_FILE "invitation.secret"

/* Takes the secret from `invite-file` or the data folder, or makes one, and gives it and the password to the
 * listener. A stored secret is renewed if it was made under another password. */
bool invitation_open(Server *server, Problem *problem);

/* With the secret. The ways are the advertised ones, or else this machine's addresses as they are now. */
Destination invitation_describe(const Server *server);

/* Logs the invitation without its secret. */
void invitation_log(const Server *server);

/* Prints it with its secret, if the server has a terminal. */
void invitation_show(const Server *server);

/* Earlier invitations admit nobody from now on. The new secret is stored in the background. */
void invitation_renew(Server *server);

/* After a reload. `password` is NULL if there is none. Returns whether the secret has changed. */
bool invitation_follow_options(Server *server, const PasswordKey *password, bool has_new_password);

/* Goes on with storing. Returns true once, when the latest secret has been stored or `failure` says why not.
 * With `waits`, it gives the disk a moment to finish. */
bool invitation_step(Server *server, bool waits, Problem *failure);

static inline bool invitation_is_storing(const Server *server) {
    return server->invitation.writing || server->invitation.is_unstored;
}
