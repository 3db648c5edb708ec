/* The commands that only look. */
#include "common/base/calendar.h"
#include "server/admin/call.h"
#include "server/clients/admission.h"
#include "server/clients/departures.h"
#include "server/core/invitation.h"
#include "server/core/reach.h"
#include "server/game/core/party.h"

#include <inttypes.h>
#include <string.h>

/* A row of JSON takes at most 520 bytes, so a page fits a connection's queue. */
#define ROWS_PER_PAGE 400

typedef json_t *RowMaker(const Server *server, const void *item);

static json_t *page_of(const Call *call, const char *subject, const List *items, RowMaker *make_row) {
    size_t size = call->caller.source == CALL_CHAT ? ROWS_PER_CHAT_PAGE : ROWS_PER_PAGE;
    size_t pages = MAX((items->count + size - 1) / size, 1);
    char *end = NULL;
    size_t page = call->argument[0] ? strtoul(call->argument, &end, 10) : 1;
    if (page < 1 || page > pages || (end && *end)) {
        return CALL_FAILED("Give a page from 1 to %zu.", pages);
    }
    json_t *rows = json_array();
    for (size_t i = (page - 1) * size; i < MIN(page * size, items->count); i++) {
        json_array_append_new(rows, make_row(call->server, items->items[i]));
    }
    json_t *reply = json_pack("{so sI}", subject, rows, "total", (json_int_t)items->count);
    if (page < pages) {
        json_object_set_new(reply, "next", json_sprintf("%s %zu", subject, page + 1));
    }
    return reply;
}

static const char *state_of(const RemoteClient *client) {
    if (client->player) {
        return player_is_alive(client->player) ? "alive" : player_has_run(client->player) ? "fallen" : "dead";
    }
    return client->stage == STAGE_WATCHING ? "watching" : "joining";
}

static json_t *player_row(const Server *server, const void *item) {
    const RemoteClient *client = item;
    const Player *player = client->player;
    Permissions permissions = permissions_of(server, client);
    return json_pack("{ss ss ss si si sI ss ss sb sb sb}", "name", client->hello.name, "party",
                     player ? player->party->name : "", "state", state_of(client), "depth",
                     player ? player_position(player).depth : 0, "level", player ? player->hero.level : 0,
                     "score", (json_int_t)(player ? player->hero.score : 0), "address",
                     ip_text(client->origin.address.ip).text, "key",
                     public_key_fingerprint(&client->key).text, "admin", permissions.rank == RANK_ADMIN,
                     "muted", permissions.muted, "moderator", permissions.rank == RANK_MODERATOR);
}

static int by_arrival(const void *a, const void *b) {
    uint64_t first = (*(const RemoteClient *const *)a)->ticket;
    uint64_t second = (*(const RemoteClient *const *)b)->ticket;
    return (first > second) - (first < second);
}

json_t *call_players(Call *call) {
    const IdMap *clients = &call->server->client_by_key;
    List admitted = {allocate(clients->count + 1, sizeof(void *)), .capacity = clients->count};
    for (size_t i = 0; i < clients->capacity; i++) {
        if (clients->slots[i].value) {
            list_add(&admitted, clients->slots[i].value);
        }
    }
    qsort(admitted.items, admitted.count, sizeof(void *), by_arrival);
    json_t *reply = page_of(call, "players", &admitted, player_row);
    free(admitted.items);
    return reply;
}

static json_t *departure_row(const Server *server, const void *item) {
    (void)server;
    const Departure *departure = item;
    return json_pack("{ss ss ss ss}", "name", departure->visitor.name, "left",
                     calendar_utc(departure->visitor.seen_at, CALENDAR_ISO_8601).text, "address",
                     departure->has_origin ? ip_text(departure->origin.address.ip).text : "", "key",
                     public_key_fingerprint(&departure->visitor.key).text);
}

json_t *call_departed(Call *call) {
    const List *departures = &call->server->departures;
    List latest_first = {0};
    for (size_t i = departures->count; i-- > 0;) {
        const Departure *departure = departures->items[i];
        const RemoteClient *back = admission_find(call->server, departure->visitor.name);
        if (!back || !public_key_equal(&back->key, &departure->visitor.key)) {
            list_add(&latest_first, departures->items[i]);
        }
    }
    json_t *reply = page_of(call, "departed", &latest_first, departure_row);
    free(latest_first.items);
    return reply;
}

static json_t *end_of(int64_t until) {
    return json_string(until == FOR_EVER ? "for ever" : calendar_utc(until, CALENDAR_ISO_8601).text);
}

static json_t *sanction_row(const Server *server, const void *item) {
    static const char *const kinds[SANCTION_KIND_COUNT] = {"ban", "mute", "admin", "moderator", "allow"};
    const Sanction *sanction = item;
    bool covers = sanction->new_keys_until > server_date(server);
    return json_pack("{ss ss ss so ss so ss}", "kind", kinds[sanction->kind], "subject", sanction->subject,
                     "name", sanction->name, "until", end_of(sanction->until), "new_keys_from",
                     covers ? sanction->address : "", "new_keys_until",
                     covers ? end_of(sanction->new_keys_until) : json_string(""), "reason", sanction->reason);
}

json_t *call_sanctions(Call *call) {
    sanctions_drop_expired(&call->server->sanctions, server_date(call->server));
    return page_of(call, "rulings", &call->server->sanctions.all, sanction_row);
}

static const char *storage_of(const Server *server) {
    if (!server_keeps_data(server)) {
        return "temporary";
    }
    StoreHealth health = store_health(server->store);
    return health.is_stalled          ? "stalled"
           : health.is_failing        ? "failing"
           : health.is_backup_stalled ? "backup stalled"
                                      : "ok";
}

static json_t *with_reach(const Server *server, json_t *status) {
    Reachability reach = reach_describe(server);
    json_t *ways = json_array();
    for (ReachWay way = 0; way < REACH_WAY_COUNT; way++) {
        const ReachFinding *found = &reach.ways[way];
        json_array_append_new(ways, json_pack("{ss ss so}", "way", reach_way_words(way).name, "state",
                                              reach_state_words(found->state).name, "detail",
                                              call_string(found->detail.text)));
    }
    json_object_set_new(status, "reach", call_string(reach.verdict.detail.text));
    json_object_set_new(status, "ways", ways);
    return status;
}

json_t *call_status(Call *call) {
    const Server *server = call->server;
    const char *access = server->options.has_allow_list         ? "allow-list"
                         : server->options.password_in_force[0] ? "password"
                         : server->options.is_public            ? "public"
                                                                : "private";
    AddressText addresses[2];
    server_describe_addresses(server, addresses);
    Destination invitation = invitation_describe(server);
    /* A seed is text, as many readers of JSON cannot hold 64 bits. */
    json_t *status = json_pack(
        "{ss ss ss ss ss ss sI sI si ss si ss ss so sI sI sI sI sI ss ss so}", "name", server->options.name,
        "version", GLOAM_VERSION, "address", addresses[0].text, "address_v6", addresses[1].text, "invitation",
        destination_invitation(&invitation).text, "access", access, "players", (json_int_t)server->admitted,
        "kept_seats", (json_int_t)server->reservations.count, "max_players", server->options.max_players,
        "mode", server->worlds->common->rules->name, "tier",
        tier_row(server->worlds->common->settings.tier)->number, "daily",
        day_text(server->worlds->common->settings.day).text, "staging",
        !server->options.staging            ? "off"
        : server->worlds->common->is_staged ? "used"
                                            : "allowed",
        "seed", json_sprintf("%" PRIu64, server->worlds->common->settings.maze.seed), "round",
        (json_int_t)server->worlds->common->round, "party_worlds", (json_int_t)server->worlds->games.count,
        "tick", (json_int_t)worlds_tick(server->worlds), "runs_finished", (json_int_t)server->counts.runs,
        "uptime_seconds", (json_int_t)(MAX(server->now - server->first_step, 0) / SECOND), "storage",
        storage_of(server), "relay",
        server->relay.state == RELAY_STATE_OFF ? "none" : server->relay.reason.text, "data_dir",
        call_string(server->folder.text));
    return with_reach(server, status);
}
