#include "server/clients/requests.h"

#include "server/clients/admission.h"
#include "server/clients/broadcast.h"
#include "server/clients/player_name.h"
#include "server/game/staging.h"

#include <string.h>

/* Requests past this are dropped. */
static const Rate request_rate = {.burst = 30, .interval = 100 * MILLISECOND};
static const Rate chat_rate = {.burst = 5, .interval = SECOND};

/* The whole server delivers at most this many lines of chat a second, however large its parties. */
#define DELIVERIES_PER_SECOND 10000

#define TO_ALL "/all "

_Static_assert(ORDER_SIZE <= STAGING_SIZE, "a recording must hold any order");

/* `refusal` is NULL if the request was carried out. */
static void send_receipt(Clients *clients, const RemoteClient *connection, RequestKind request,
                         const char *refusal) {
    ServerMessage message = {.kind = MESSAGE_RECEIPT,
                             .receipt = {request, refusal != NULL, game_tick(clients->game), ""}};
    text_copy(message.receipt.reason, sizeof message.receipt.reason, refusal ? refusal : "");
    clients_send(clients, connection, &message);
}

/* People read the line of chat, and programs the receipt. */
static void refuse_chat(Clients *clients, const RemoteClient *speaker, const char *why) {
    broadcast_tell(clients, speaker, why);
    send_receipt(clients, speaker, REQUEST_SAY, why);
}

static void say(Clients *clients, RemoteClient *speaker, const char *text) {
    Permissions permissions = admission_permissions(clients, speaker);
    bool to_all = strncmp(text, TO_ALL, strlen(TO_ALL)) == 0;
    bool is_command = text[0] == '/' && !to_all;
    const Party *party = speaker->player && !to_all ? speaker->player->party : NULL;
    int64_t listeners = (int64_t)MAX(party ? party->member_count : clients->seats_taken, 1);
    Rate delivery_rate = {DELIVERIES_PER_SECOND / listeners, SECOND * listeners / DELIVERIES_PER_SECOND};
    if (is_command && permissions.admin) {
        AdminCommand command = {0};
        text_copy(command.line, sizeof command.line, text + 1);
        send_receipt(clients, speaker, REQUEST_SAY, NULL);
        clients->hooks.command(clients->hooks.owner, speaker, &command);
    } else if (is_command) {
        refuse_chat(clients, speaker, "Only admins have commands. Start with /all to speak to every party.");
    } else if (speaker->stage == STAGE_LOADING) {
        /* Until its key has been looked up, it may yet turn out to be banned or muted. */
        send_receipt(clients, speaker, REQUEST_SAY, "You have not joined yet.");
    } else if (permissions.muted) {
        refuse_chat(clients, speaker, broadcast_mute_text(&permissions.sanction).text);
    } else if (!token_bucket_take(&speaker->chat, chat_rate, clients->now) ||
               !token_bucket_take(&clients->chat, delivery_rate, clients->now)) {
        refuse_chat(clients, speaker, "Too much talk at once. Wait a moment and say it again.");
    } else if (text[0] == '\0') {
        send_receipt(clients, speaker, REQUEST_SAY, "The line is empty.");
    } else {
        broadcast_chat(clients, speaker->hello.name, party, text + (to_all ? strlen(TO_ALL) : 0));
        send_receipt(clients, speaker, REQUEST_SAY, NULL);
    }
}

static void stage(Clients *clients, const RemoteClient *connection, const char *order) {
    Problem problem = {"this server does not allow staging; start it with --staging"};
    if (connection->stage == STAGE_LOADING) {
        send_receipt(clients, connection, REQUEST_STAGE, "you have not joined yet");
    } else if (!clients->settings.allows_staging ||
               !staging_check(clients->game, connection->player, order, &problem)) {
        send_receipt(clients, connection, REQUEST_STAGE, problem.text);
    } else {
        const char *name = connection->hello.name;
        log_event(clients->log, LEVEL_INFO, "staged",
                  FIELDS(TEXT_FIELD("player", name), TEXT_FIELD("order", order)), "%s staged: %s",
                  name[0] ? player_name_quoted(name).text : "an admin", order);
        clients_apply(clients,
                      &(GameCommand){.kind = COMMAND_STAGE, .slot = connection->slot, .order = order});
        send_receipt(clients, connection, REQUEST_STAGE, NULL);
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
    bool is_unlimited = connection->stage == STAGE_ADMIN ||
                        (request->kind == REQUEST_STAGE && clients->settings.allows_staging);
    if (!is_unlimited && !token_bucket_take(&connection->requests, request_rate, clients->now)) {
        if (request->kind == REQUEST_SAY || request->kind == REQUEST_STAGE) {
            send_receipt(clients, connection, request->kind, "Too many requests at once.");
        }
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
    case REQUEST_STAGE:
        stage(clients, connection, request->order);
        break;
    case REQUEST_KIND_COUNT:
        break;
    }
}
