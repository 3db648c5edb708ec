#include "server/admin/safeguards.h"

#include "server/clients/permissions.h"

/* The widest ranges that may be banned or muted, by family. Anything wider is a job for the allow-list. */
#define ADMIN_V4_BITS 8U
#define ADMIN_V6_BITS 16U
#define MODERATOR_V4_BITS 16U
#define MODERATOR_V6_BITS 32U

/* So that a moderator cannot use up the room that an admin needs for a grant. */
#define MODERATOR_SANCTIONS_LIMIT (SANCTIONS_LIMIT - 1000)

bool safeguards_allow_change(const Call *call, const Sanction *sanction, Problem *problem) {
    return !sanction || !sanction_gives_rank(sanction->kind) || sanction->until <= call->admin_until ||
           problem_set(
               problem,
               "You are an admin for a time, so you cannot make or change a grant that outlasts yours.");
}

bool safeguards_protect(const Call *call, const RemoteClient *client) {
    return call->rank < RANK_ADMIN && permissions_of(call->server, client).rank > RANK_PLAYER;
}

/* Whom it would keep out besides strangers, or NULL. Staff pass by their keys, but may play under others. */
static const char *own_side_in(const Call *call, IpRange range, bool counts_lan) {
    const Server *server = call->server;
    const RemoteClient *caller = clients_find(server, call->caller.ticket);
    if (caller && ip_range_holds(range, caller->origin.address.ip)) {
        return "your own address";
    }
    for (size_t i = 0; i < server->clients.count; i++) {
        const RemoteClient *client = server->clients.items[i];
        if (ip_range_holds(range, client->origin.address.ip) &&
            permissions_of(server, client).rank > RANK_PLAYER) {
            return "the address of an admin or moderator";
        }
    }
    if (ip_is_loopback(range.first) || ip_is_any(range.first)) {
        return "the server's own machine";
    }
    return counts_lan && ip_is_local(range.first) ? "local addresses, which may be the server's own network"
                                                  : NULL;
}

static bool allow_place(const Call *call, const Who *who, bool insists, Problem *problem) {
    bool is_admin = call->rank == RANK_ADMIN;
    bool is_range = who->kind == WHO_RANGE;
    IpRange range = is_range ? who->range : ip_range_around(who->address.ip, IP_RANGE_V6_BITS);
    unsigned widest = ip_is_v4(range.first) ? (is_admin ? ADMIN_V4_BITS : MODERATOR_V4_BITS)
                                            : (is_admin ? ADMIN_V6_BITS : MODERATOR_V6_BITS);
    if (range.bits < widest) {
        return problem_set(problem, "%.60s is too wide; the widest is a /%u. %s", who->text, widest,
                           is_admin ? "To admit only some, use the allow-list." : "An admin can go wider.");
    }
    bool is_trusted = is_admin && (insists || !is_range);
    const char *own = is_trusted ? NULL : own_side_in(call, range, is_range);
    return !own || problem_set(problem, "%.60s holds %s. %s", who->text, own,
                               is_admin ? "If you mean it, put `anyway` after the range."
                                        : "Only an admin can rule on it.");
}

bool safeguards_allow(const Call *call, const Who *who, const Sanction *sanction, const Sanction *earlier,
                      bool insists, Problem *problem) {
    bool is_place = who_is_place(who);
    if (sanction_gives_rank(sanction->kind) && is_place) {
        return problem_set(problem, "%s are known by key. Give a player's name or a key's fingerprint.",
                           sanction->kind == SANCTION_ADMIN ? "Admins" : "Moderators");
    }
    size_t limit = call->rank == RANK_ADMIN ? SANCTIONS_LIMIT : MODERATOR_SANCTIONS_LIMIT;
    return safeguards_allow_change(call, sanction, problem) &&
           safeguards_allow_change(call, earlier, problem) &&
           (!is_place || !sanction_is_penalty(sanction->kind) || allow_place(call, who, insists, problem)) &&
           (earlier || call->server->sanctions.all.count < limit ||
            problem_set(problem, "The limit of %zu bans, mutes and grants is reached; lift some.", limit));
}
