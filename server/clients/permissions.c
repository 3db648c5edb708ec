#include "server/clients/permissions.h"

#include "server/game/core/leader.h"

#include <string.h>

bool permissions_is_fixed_admin(const Server *server, const char *fingerprint) {
    bool is_admin =
        strcmp(server->owner.text, fingerprint) == 0 || strcmp(server->local_admin.text, fingerprint) == 0;
    for (size_t i = 0; i < server->options.admins.count; i++) {
        is_admin |= strcmp(server->options.admins.items[i], fingerprint) == 0;
    }
    return is_admin && fingerprint[0];
}

int64_t permissions_admin_until(const Server *server, const char *fingerprint) {
    const Sanction *grant =
        sanctions_find(&server->sanctions, SANCTION_ADMIN, fingerprint, server_date(server));
    return permissions_is_fixed_admin(server, fingerprint) ? FOR_EVER : grant ? grant->until : 0;
}

/* Returns whether any sanction of the kind applies, and describes the one that lasts longest. */
static bool is_under(const Server *server, SanctionKind kind, const char *key, const char *ip, bool is_new,
                     SanctionTerms *terms) {
    const Sanctions *sanctions = &server->sanctions;
    int64_t now = server_date(server);
    int64_t until = is_new ? sanctions_new_keys_until(sanctions, kind, ip, now) : 0;
    const char *reason = "new players at your address are held back, because of another player there";
    const Sanction *own[] = {sanctions_find(sanctions, kind, ip, now),
                             sanctions_find(sanctions, kind, key, now)};
    for (size_t i = 0; i < COUNT_OF(own); i++) {
        if (own[i] && own[i]->until >= until) {
            until = own[i]->until;
            reason = own[i]->reason;
        }
    }
    if (until > 0) {
        terms->until = until > SANCTION_END_MAX ? 0 : until;
        text_copy(terms->reason, sizeof terms->reason, reason);
    }
    return until > 0;
}

Permissions permissions_of(const Server *server, const RemoteClient *client) {
    Fingerprint key = public_key_fingerprint(&client->key);
    AddressText ip = ip_group_text(client->origin.address.ip);
    Permissions permissions = {.admin = permissions_admin_until(server, key.text) != 0};
    if (!permissions.admin) {
        permissions.muted =
            is_under(server, SANCTION_MUTE, key.text, ip.text, client->is_new, &permissions.terms);
        /* A ban of somebody else keeps new keys out, but removes none that is in. */
        bool is_arriving = client->is_new && client->stage == STAGE_LOADING;
        permissions.banned =
            is_under(server, SANCTION_BAN, key.text, ip.text, is_arriving, &permissions.terms);
    }
    return permissions;
}

bool permissions_may_watch(const Server *server, const RemoteClient *client, const Player *player) {
    return client->is_exempt || leader_consents(player->party, client->owner, server->options.is_public);
}
