#include "server/core/invitation.h"

#include "common/crypto/stored_text.h"
#include "common/os/lan.h"
#include "server/core/reach.h"
#include "server/core/relaying.h"

#include <sodium.h>

#define KIND "gloam-invitation"
#define VERSION 1
#define FILE_LIMIT 4096
#define LAST_WRITE_TIMEOUT (2 * SECOND)

/* The file's second line is the secret. Its third tells whether the password is still the same. */
typedef struct StoredSecret {
    Problem problem;
    Path path;
    InvitationSecret secret;
    char password_mark[2 * INVITATION_PROOF_SIZE + 1];
} StoredSecret;

static StoredSecret stored_form(const Server *server) {
    const ServerInvitation *invitation = &server->invitation;
    StoredSecret stored = {.path = path_join(server->folder.text, INVITATION_FILE),
                           .secret = invitation->own};
    uint8_t mark[INVITATION_PROOF_SIZE];
    invitation_secret_prove(&invitation->own, invitation->password.bytes, KEY_SIZE, mark);
    sodium_bin2hex(stored.password_mark, sizeof stored.password_mark, mark, sizeof mark);
    return stored;
}

static void write_secret(void *data) {
    StoredSecret *stored = data;
    char text[128];
    snprintf(text, sizeof text, KIND " %d\n%s\n%s\n", VERSION, stored->secret.text, stored->password_mark);
    Problem problem;
    if (!file_replace(stored->path.text, text, strlen(text), &problem)) {
        stored->problem = problem;
    }
}

static void warn_if_unstored(const Server *server, const Problem *failure) {
    if (failure->text[0]) {
        log_event(server->log, LEVEL_WARNING, "storage_failing", NULL,
                  "%s; a restart may change the invitation's secret, or bring back the old one",
                  failure->text);
    }
}

/* Leaves the secret empty if there is none for this password. */
static bool read_secret(Server *server, Problem *problem) {
    Path path = path_join(server->folder.text, INVITATION_FILE);
    if (!server->folder.text[0] || !file_exists(path.text)) {
        return true;
    }
    char *text = stored_text_read(path.text, KIND, VERSION, FILE_LIMIT, problem);
    if (!text) {
        return false;
    }
    char *rest = text_trim(text);
    bool is_sound =
        invitation_secret_parse(text_trim(text_split(&rest, '\n')), &server->invitation.own) && rest;
    if (is_sound && strcmp(text_trim(rest), stored_form(server).password_mark) != 0) {
        server->invitation.own = (InvitationSecret){""};
        log_event(server->log, LEVEL_INFO, "invitation_renewed", NULL,
                  "the password or the key has changed, so the invitation has a new secret");
    }
    free(text);
    return is_sound ||
           problem_set(problem, "%s is damaged; move it away, and give out the new invitation", path.text);
}

static const InvitationSecret *secret_in_force(const Server *server) {
    return server->options.invite_file[0] ? &server->options.invitation_secret : &server->invitation.own;
}

static void set_password(Server *server, const PasswordKey *password) {
    server->invitation.password = password ? *password : (PasswordKey){{0}};
    listener_set_password(server->listener, password);
}

static void put_in_force(Server *server) {
    server->invitation.secret = *secret_in_force(server);
    listener_set_invitation(server->listener, &server->invitation.secret);
}

bool invitation_open(Server *server, Problem *problem) {
    if (server->options.password_in_force[0]) {
        PasswordKey password =
            password_key_derive(server->options.password_in_force, &server->key.public_key);
        set_password(server, &password);
    }
    if (!read_secret(server, problem)) {
        return false;
    }
    if (!server->invitation.own.text[0]) {
        server->invitation.own = invitation_secret_generate();
        if (server->folder.text[0]) {
            StoredSecret stored = stored_form(server);
            write_secret(&stored);
            warn_if_unstored(server, &stored.problem);
        }
    }
    put_in_force(server);
    return true;
}

/* The best address of each family on an ordinary network, and one on a tunnel such as a mesh VPN. */
static void add_own_addresses(Destination *invitation, Address bound) {
    OwnAddresses own = lan_own_addresses(bound.ip);
    const Ip wanted[] = {own.v4, own.tunnel, own.v6};
    for (size_t i = 0; i < COUNT_OF(wanted); i++) {
        if (!ip_is_any(wanted[i])) {
            invitation->ways[invitation->way_count++] = way_of((Address){wanted[i], bound.port});
        }
    }
    if (invitation->way_count == 0 && !ip_is_any(own.any)) {
        invitation->ways[invitation->way_count++] = way_of((Address){own.any, bound.port});
    }
}

Destination invitation_describe(const Server *server) {
    Address bound = transport_address(server->transport);
    Destination invitation = server->options.advertised;
    for (size_t i = 0; i < invitation.way_count; i++) {
        Way *way = &invitation.ways[i];
        way->port = way->port || way->kind[0] ? way->port : bound.port;
    }
    if (invitation.way_count == 0 && ip_is_any(bound.ip)) {
        add_own_addresses(&invitation, bound);
    }
    if (invitation.way_count == 0) {
        invitation.ways[invitation.way_count++] = way_of(address_to_call(bound));
    }
    reach_add_ways(server, &invitation);
    relaying_add_way(server, &invitation);
    invitation.server = public_key_fingerprint(&server->key.public_key);
    invitation.secret = server->invitation.secret;
    return invitation;
}

void invitation_log(const Server *server) {
    Destination invitation = invitation_describe(server);
    DestinationText text = destination_invitation(&invitation);
    log_event(server->log, LEVEL_INFO, "invitation", FIELDS(TEXT_FIELD("invitation", text.text)),
              "invitation: %s", text.text);
}

void invitation_show(const Server *server) {
    Destination invitation = invitation_describe(server);
    log_event(server->terminal, LEVEL_INFO, "secret_invitation", NULL,
              "give friends this one, whose secret admits them from anywhere: %s",
              destination_secret_invitation(&invitation).text);
}

void invitation_renew(Server *server) {
    server->invitation.own = invitation_secret_generate();
    server->invitation.is_unstored = server->folder.text[0] != '\0';
    put_in_force(server);
}

bool invitation_follow_options(Server *server, const PasswordKey *password, bool has_new_password) {
    InvitationSecret before = server->invitation.secret;
    set_password(server, password);
    (has_new_password ? invitation_renew : put_in_force)(server);
    return strcmp(before.text, server->invitation.secret.text) != 0;
}

static bool step_storing(Server *server, Problem *failure) {
    ServerInvitation *invitation = &server->invitation;
    const StoredSecret *written = task_result(invitation->writing);
    bool has_ended = written != NULL;
    if (written) {
        *failure = written->problem;
        warn_if_unstored(server, failure);
        task_finish(&invitation->writing);
    }
    if (invitation->is_unstored && !invitation->writing) {
        StoredSecret stored = stored_form(server);
        invitation->writing = task_start(write_secret, &stored, sizeof stored);
        invitation->is_unstored = false;
    }
    return has_ended && !invitation->writing;
}

bool invitation_step(Server *server, bool waits, Problem *failure) {
    bool has_ended = step_storing(server, failure);
    for (Micros end = waits ? clock_now() + LAST_WRITE_TIMEOUT : 0;
         waits && invitation_is_storing(server) && clock_now() < end; clock_sleep(MILLISECOND)) {
        has_ended = step_storing(server, failure);
    }
    return has_ended;
}
