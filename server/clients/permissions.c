#include "server/clients/permissions.h"

#include "server/game/core/leader.h"

#include <string.h>

static bool is_among(const OptionList *keys, const char *fingerprint) {
    for (size_t i = 0; i < keys->count; i++) {
        if (strcmp(keys->items[i], fingerprint) == 0) {
            return true;
        }
    }
    return false;
}

Rank permissions_fixed_rank(const Server *server, const char *fingerprint) {
    bool is_admin = strcmp(server->owner.text, fingerprint) == 0 ||
                    strcmp(server->local_admin.text, fingerprint) == 0 ||
                    is_among(&server->options.admins, fingerprint);
    return is_admin && fingerprint[0]                           ? RANK_ADMIN
           : is_among(&server->options.moderators, fingerprint) ? RANK_MODERATOR
                                                                : RANK_PLAYER;
}

Rank permissions_rank(const Server *server, const char *fingerprint) {
    if (permissions_admin_until(server, fingerprint)) {
        return RANK_ADMIN;
    }
    return sanctions_find(&server->sanctions, SANCTION_MODERATOR, fingerprint, server_date(server))
               ? RANK_MODERATOR
               : permissions_fixed_rank(server, fingerprint);
}

int64_t permissions_admin_until(const Server *server, const char *fingerprint) {
    const Sanction *grant =
        sanctions_find(&server->sanctions, SANCTION_ADMIN, fingerprint, server_date(server));
    return permissions_fixed_rank(server, fingerprint) == RANK_ADMIN ? FOR_EVER : grant ? grant->until : 0;
}

/* Returns whether any sanction of the kind applies, and describes the one that lasts longest. With no `ip`,
 * only one on the key does. */
static bool is_under(const Server *server, SanctionKind kind, const char *key, const Ip *ip, bool is_new,
                     SanctionTerms *terms) {
    const Sanctions *sanctions = &server->sanctions;
    int64_t now = server_date(server);
    int64_t until =
        ip && is_new ? sanctions_new_keys_until(sanctions, kind, ip_group_text(*ip).text, now) : 0;
    const char *reason = "new players at your address are held back, because of another player there";
    const Sanction *own[] = {ip ? sanctions_find_at(sanctions, kind, *ip, now) : NULL,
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
    Permissions permissions = {.rank = permissions_rank(server, key.text)};
    if (permissions.rank == RANK_PLAYER) {
        const Sanctions *sanctions = &server->sanctions;
        int64_t now = server_date(server);
        /* An allowed key is judged by itself, wherever it comes from. */
        Ip origin = client->origin.address.ip;
        const Ip *ip = sanctions_find(sanctions, SANCTION_ALLOW, key.text, now) ? NULL : &origin;
        /* A game that is hosted from the menu may have companions. */
        bool is_beside_owner = server->owner.text[0] && origin_is_this_machine(client->origin);
        permissions.is_unlisted = server->options.has_allow_list && ip && !is_beside_owner &&
                                  !sanctions_find_at(sanctions, SANCTION_ALLOW, *ip, now);
        permissions.muted = is_under(server, SANCTION_MUTE, key.text, ip, client->is_new, &permissions.terms);
        /* A ban of somebody else keeps new keys out, but removes none that is in. */
        bool is_arriving = client->is_new && client->stage == STAGE_LOADING;
        permissions.banned = is_under(server, SANCTION_BAN, key.text, ip, is_arriving, &permissions.terms);
    }
    return permissions;
}

bool permissions_may_watch(const Server *server, const RemoteClient *client, const Player *player) {
    return client->is_exempt || leader_consents(player->party, client->owner, server->options.is_public);
}
