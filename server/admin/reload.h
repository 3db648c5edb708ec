/* Reads the settings again on a thread of its own, since files and the password's key are slow. */
#pragma once

#include "common/crypto/password.h"
#include "server/core/settings.h"
#include "server/vault/filling.h"

typedef struct Reloaded {
    bool failed;
    Problem problem;
    ServerOptions options;
    ServerSettings settings;
    PasswordKey password; /* If the settings have one. */
} Reloaded;

typedef struct Reload Reload;

/* Borrows the invocation. */
Reload *reload_start(const Invocation *invocation, const PublicKey *server);

/* NULL until it is done. */
const Reloaded *reload_result(const Reload *reload);

/* Adds to `changes` one inside the vault rules file, which the options do not show. */
void reload_note_rules(const Reloaded *fresh, const VaultRules *in_force, OptionChanges *changes);

/* Waits, if it is not done. Takes NULL. */
void reload_destroy(Reload *reload);
