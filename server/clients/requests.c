#include "server/clients/requests.h"

#include "server/clients/admission.h"
#include "server/clients/broadcast.h"

#include <string.h>

/* Requests past this are ignored. */
static const Rate request_rate = {.burst = 30, .interval = 100 * MILLISECOND};
static const Rate chat_rate = {.burst = 5, .interval = SECOND};

/* The whole server delivers at most this many lines of chat a second, however large its parties. */
#define DELIVERIES_PER_SECOND 10000

#define TO_ALL "/all "

static void say(Clients *clients, RemoteClient *speaker, const char *text) {
    bool to_all = strncmp(text, TO_ALL, strlen(TO_ALL)) == 0;
    if (text[0] == '/' && !to_all) {
        AdminCommand command = {0};
        text_copy(command.line, sizeof command.line, text + 1);
        if (admission_permissions(clients, speaker).admin) {
            clients->hooks.command(clients->hooks.owner, speaker, &command);
        } else {
            broadcast_tell(clients, speaker,
                           "Only admins have commands. Start with /all to speak to every party.");
        }
        return;
    }
    const Party *party = speaker->player && !to_all ? speaker->player->party : NULL;
    int64_t listeners = (int64_t)MAX(party ? party->member_count : clients->seats_taken, 1);
    Rate delivery_rate = {DELIVERIES_PER_SECOND / listeners, SECOND * listeners / DELIVERIES_PER_SECOND};
    /* Until its key has been looked up, it may yet turn out to be banned or muted. */
    if (speaker->stage == STAGE_LOADING || broadcast_tell_if_muted(clients, speaker)) {
        return;
    }
    if (!token_bucket_take(&speaker->chat, chat_rate, clients->now) ||
        !token_bucket_take(&clients->chat, delivery_rate, clients->now)) {
        broadcast_tell(clients, speaker, "Too much talk at once. Wait a moment and say it again.");
    } else if (text[0] != '\0') {
        broadcast_chat(clients, speaker->hello.name, party, text + (to_all ? strlen(TO_ALL) : 0));
    }
}

static void watch_another(const Clients *clients, RemoteClient *connection, bool previous) {
    /* In the order of their ids, which wraps. */
    uint32_t nearest = UINT32_MAX;
    EntityId from = connection->watched;
    for (size_t i = 0; i < clients->game->players.count; i++) {
        const Player *player = clients->game->players.items[i];
        uint32_t gap = (previous ? from - player->id : player->id - from) - 1;
        if (gap < nearest) {
            nearest = gap;
            connection->watched = player->id;
        }
    }
}

static void send_names(Clients *clients, const RemoteClient *connection, const NameQuery *query) {
    ServerMessage message = {.kind = MESSAGE_NAMES, .names.count = query->count};
    for (size_t i = 0; i < query->count; i++) {
        const Player *player = id_map_get(&clients->game->player_by_id, query->ids[i]);
        message.names.ids[i] = query->ids[i];
        text_copy(message.names.names[i], NAME_SIZE, player ? player->name : "");
    }
    clients_send(clients, connection, &message);
}

static bool ranks_above(const Player *a, const Player *b) {
    return a->hero.score != b->hero.score ? a->hero.score > b->hero.score : a->id < b->id;
}

static void send_scoreboard(Clients *clients, const RemoteClient *connection) {
    const List *players = &clients->game->players;
    const Player *own = connection->player;
    const Player *best[SCOREBOARD_ROWS + 1];
    size_t count = 0;
    ServerMessage message = {.kind = MESSAGE_SCOREBOARD, .scores = {.total = (uint32_t)players->count}};
    ScoreTable *table = &message.scores;
    for (size_t i = 0; i < players->count; i++) {
        const Player *player = players->items[i];
        size_t place = count;
        for (; place > 0 && ranks_above(player, best[place - 1]); place--) {
            best[place] = best[place - 1];
        }
        best[place] = player;
        count = MIN(count + 1, SCOREBOARD_ROWS);
        table->own_rank += own && !ranks_above(own, player);
    }
    table->count = (uint8_t)count;
    for (size_t i = 0; i < count; i++) {
        table->rows[i] = broadcast_score_row(best[i]);
    }
    if (own) {
        table->own = broadcast_score_row(own);
    }
    clients_send(clients, connection, &message);
}

static void act(Clients *clients, const RemoteClient *connection, CommandKind kind) {
    if (connection->player) {
        clients_apply(clients, &(GameCommand){.kind = kind, .slot = connection->slot});
    }
}

void requests_handle(Clients *clients, RemoteClient *connection, const Request *request) {
    if (connection->stage != STAGE_ADMIN &&
        !token_bucket_take(&connection->requests, request_rate, clients->now)) {
        return;
    }
    switch (request->kind) {
    case REQUEST_HELLO:
        admission_greet(clients, connection, &request->hello);
        break;
    case REQUEST_SAY:
        say(clients, connection, request->chat);
        break;
    case REQUEST_RESTART:
        act(clients, connection, COMMAND_RESTART);
        break;
    case REQUEST_MARK:
        act(clients, connection, COMMAND_MARK);
        break;
    case REQUEST_WATCH:
        if (connection->stage == STAGE_WATCHING) {
            watch_another(clients, connection, request->watch_previous);
        }
        break;
    case REQUEST_NAMES:
        send_names(clients, connection, &request->names);
        break;
    case REQUEST_SCOREBOARD:
        send_scoreboard(clients, connection);
        break;
    case REQUEST_COMMAND:
        if (admission_permissions(clients, connection).admin) {
            clients->hooks.command(clients->hooks.owner, connection, &request->command);
        } else {
            clients_close(clients, connection, DISCONNECT_NOT_ADMIN);
        }
        break;
    case REQUEST_KIND_COUNT:
        break;
    }
}
