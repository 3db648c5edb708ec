/* The commands that only look. */
#include "server/clients/admission.h"
#include "server/game/core/party.h"
#include "server/admin/admin_reply.h"

#include <inttypes.h>
#include <string.h>
#include <time.h>

/* A row of JSON takes at most 520 bytes, so a page fits a connection's queue. */
#define ROWS_PER_PAGE 400
#define ROWS_PER_CHAT_PAGE 10

typedef json_t *RowMaker(const Server *server, const void *item);

static json_t *page_of(const Call *call, const char *subject, const List *items, RowMaker *make_row) {
    size_t size = call->caller.source == CALL_CHAT ? ROWS_PER_CHAT_PAGE : ROWS_PER_PAGE;
    size_t pages = MAX((items->count + size - 1) / size, 1);
    char *end = NULL;
    size_t page = call->argument[0] ? strtoul(call->argument, &end, 10) : 1;
    if (page < 1 || page > pages || (end && *end)) {
        return call_failed("Give a page from 1 to %zu.", pages);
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

static const char *state_of(const RemoteClient *connection) {
    if (connection->player) {
        return player_is_alive(connection->player)  ? "alive"
               : player_has_run(connection->player) ? "fallen"
                                                    : "dead";
    }
    return connection->stage == STAGE_WATCHING ? "watching" : "joining";
}

static json_t *player_row(const Server *server, const void *item) {
    const RemoteClient *connection = item;
    const Player *player = connection->player;
    Permissions permissions = admission_permissions(&server->clients, connection);
    return json_pack("{ss ss ss si si sI ss ss sb sb}", "name", connection->hello.name, "party",
                     player ? player->party->name : "", "state", state_of(connection), "depth",
                     player ? player_position(player).depth : 0, "level", player ? player->hero.level : 0,
                     "score", (json_int_t)(player ? player->hero.score : 0), "address",
                     ip_text(connection->address.ip).text, "key",
                     public_key_fingerprint(&connection->key).text, "admin", permissions.admin, "muted",
                     permissions.muted);
}

static int by_arrival(const void *a, const void *b) {
    uint64_t first = (*(const RemoteClient *const *)a)->ticket;
    uint64_t second = (*(const RemoteClient *const *)b)->ticket;
    return (first > second) - (first < second);
}

json_t *call_players(Call *call) {
    const List *connections = &call->server->clients.connections;
    List seated = {.items = allocate(connections->count + 1, sizeof(void *)), .capacity = connections->count};
    for (size_t i = 0; i < connections->count; i++) {
        RemoteClient *connection = connections->items[i];
        if (connection->stage != STAGE_GREETING && connection->stage != STAGE_ADMIN) {
            list_add(&seated, connection);
        }
    }
    qsort(seated.items, seated.count, sizeof(void *), by_arrival);
    json_t *reply = page_of(call, "players", &seated, player_row);
    free(seated.items);
    return reply;
}

static json_t *end_of(int64_t until) {
    char text[32] = "for ever";
    struct tm calendar;
    if (until != FOR_EVER && gmtime_r(&(time_t){until}, &calendar)) {
        strftime(text, sizeof text, "%Y-%m-%dT%H:%M:%SZ", &calendar);
    }
    return json_string(text);
}

static json_t *sanction_row(const Server *server, const void *item) {
    static const char *const kinds[SANCTION_KIND_COUNT] = {"ban", "mute", "admin"};
    const Sanction *sanction = item;
    bool covers = sanction->new_keys_until > host_date(server);
    return json_pack("{ss ss ss so ss so ss}", "kind", kinds[sanction->kind], "subject", sanction->subject,
                     "name", sanction->name, "until", end_of(sanction->until), "new_keys_from",
                     covers ? sanction->address : "", "new_keys_until",
                     covers ? end_of(sanction->new_keys_until) : json_string(""), "reason", sanction->reason);
}

json_t *call_sanctions(Call *call) {
    sanctions_drop_expired(&call->server->sanctions, host_date(call->server));
    return page_of(call, "rulings", &call->server->sanctions.all, sanction_row);
}

static const char *access_of(const Server *server) {
    if (server->settings.password[0]) {
        return "password";
    }
    return server->options.is_public ? "public" : "private";
}

static const char *storage_of(const Server *server) {
    if (!host_keeps_data(server)) {
        return "temporary";
    }
    StoreHealth health = store_health(server->clients.store);
    return health.is_stalled          ? "stalled"
           : health.is_failing        ? "failing"
           : health.is_backup_stalled ? "backup stalled"
                                      : "ok";
}

json_t *call_status(Call *call) {
    const Server *server = call->server;
    const Clients *clients = &server->clients;
    /* A seed is text, as many readers of JSON cannot hold 64 bits. */
    return json_pack("{ss ss ss ss ss sI si ss ss so sI sI sI sI ss so}", "name", clients->settings.name,
                     "version", GLOAM_VERSION, "address",
                     address_text(transport_address(server->transport)).text, "invitation",
                     host_invitation(server).text, "access", access_of(server), "players",
                     (json_int_t)clients->seats_taken, "max_players", clients->settings.max_players, "mode",
                     clients->game->rules->name, "staging",
                     !server->options.staging   ? "off"
                     : clients->game->is_staged ? "used"
                                                : "allowed",
                     "seed", json_sprintf("%" PRIu64, clients->game->settings.maze.seed), "round",
                     (json_int_t)clients->game->round, "tick", (json_int_t)game_tick(clients->game),
                     "runs_finished", (json_int_t)clients->counts.runs, "uptime_seconds",
                     (json_int_t)(MAX(clients->now - server->first_step, 0) / SECOND), "storage",
                     storage_of(server), "data_dir", call_string(server->folder.text));
}

json_t *call_invite(Call *call) {
    DestinationText invitation = host_invitation(call->server);
    return json_pack("{ss ss}", "message", invitation.text, "invitation", invitation.text);
}
