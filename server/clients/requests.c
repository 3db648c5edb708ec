/* Answers what clients ask on the reliable channel. */
#include "server/clients/admission.h"
#include "server/clients/broadcast.h"
#include "server/clients/chat_commands.h"
#include "server/clients/idling.h"
#include "server/clients/player_name.h"
#include "server/clients/roster.h"
#include "server/clients/runs.h"
#include "server/game/core/marking.h"
#include "server/game/expedition/choosing.h"
#include "server/game/giving_up.h"
#include "server/game/staging.h"

#include <string.h>

/* Requests past this are dropped. */
static const Rate request_rate = {.burst = 30, .interval = 100 * MILLISECOND};
static const Rate order_rate = {.burst = 20, .interval = SECOND};
static const Rate chat_rate = {.burst = 5, .interval = SECOND};

/* The whole server delivers at most this many lines of chat a second, however large its parties. */
#define DELIVERIES_PER_SECOND 10000

#define TO_ALL "/all "

_Static_assert(ORDER_SIZE <= STAGING_SIZE, "a recording must hold any order");

/* `refusal` is NULL if the request was carried out. */
static void send_receipt(Server *server, const RemoteClient *client, RequestKind request,
                         const char *refusal) {
    ServerMessage message = {.kind = MESSAGE_RECEIPT,
                             .receipt = {request, refusal != NULL, game_tick(client->game), ""}};
    text_copy(message.receipt.reason, sizeof message.receipt.reason, refusal ? refusal : "");
    clients_send(server, client, &message);
}

/* People read the line of chat, and programs the receipt. */
static void refuse_chat(Server *server, const RemoteClient *speaker, const char *why) {
    broadcast_tell(server, speaker, why);
    send_receipt(server, speaker, REQUEST_SAY, why);
}

/* Returns whether it is left for the staff's table. */
static bool take_command(Server *server, RemoteClient *speaker, const char *line, bool is_staff) {
    Problem refusal = {"Your commands are /all TEXT, /ignore NAME, /unignore NAME, /ignored and /motd. Only "
                       "admins have others."};
    /* Each may be a write to the disk and a line in the log. */
    if (!is_staff && !token_bucket_take(&speaker->orders, order_rate, server->now)) {
        refuse_chat(server, speaker, "Too many commands at once. Wait a moment and try again.");
        return false;
    }
    ChatOutcome outcome = chat_commands_run(server, speaker, line, is_staff, &refusal);
    bool is_left = is_staff && outcome == CHAT_COMMAND_UNKNOWN;
    if (is_left || outcome == CHAT_COMMAND_DONE) {
        send_receipt(server, speaker, REQUEST_SAY, NULL);
    } else {
        refuse_chat(server, speaker, refusal.text);
    }
    return is_left;
}

/* Returns whether it is an admin's command. */
static bool say(Server *server, RemoteClient *speaker, const char *text) {
    Permissions permissions = permissions_of(server, speaker);
    bool to_all = strncmp(text, TO_ALL, strlen(TO_ALL)) == 0;
    bool is_command = text[0] == '/' && !to_all;
    const Party *party = speaker->player && !to_all ? speaker->player->party : NULL;
    int64_t listeners = (int64_t)MAX(party ? party->member_count : server->admitted, 1);
    Rate delivery_rate = {DELIVERIES_PER_SECOND / listeners, SECOND * listeners / DELIVERIES_PER_SECOND};
    if (is_command) {
        return take_command(server, speaker, text + 1, permissions.rank > RANK_PLAYER);
    }
    if (speaker->stage == STAGE_LOADING) {
        /* Until its key has been looked up, it may yet turn out to be banned or muted. */
        send_receipt(server, speaker, REQUEST_SAY, "You have not joined yet.");
    } else if (permissions.muted) {
        refuse_chat(server, speaker, broadcast_mute_text(&permissions.terms).text);
    } else if (!token_bucket_take(&speaker->chat, chat_rate, server->now) ||
               !token_bucket_take(&server->chat, delivery_rate, server->now)) {
        refuse_chat(server, speaker, "Too much talk at once. Wait a moment and say it again.");
    } else if (text[0] == '\0') {
        send_receipt(server, speaker, REQUEST_SAY, "The line is empty.");
    } else {
        broadcast_chat(server, speaker->hello.name, party, text + (to_all ? strlen(TO_ALL) : 0));
        send_receipt(server, speaker, REQUEST_SAY, NULL);
    }
    return false;
}

static void stage(Server *server, const RemoteClient *client, const char *order) {
    Problem problem = {"this server does not allow staging; start it with --staging"};
    if (client->stage == STAGE_LOADING) {
        send_receipt(server, client, REQUEST_STAGE, "you have not joined yet");
    } else if (!server->options.staging || !staging_check(client->game, client->player, order, &problem)) {
        send_receipt(server, client, REQUEST_STAGE, problem.text);
    } else {
        const char *name = client->hello.name;
        log_event(server->log, LEVEL_INFO, "staged",
                  FIELDS(TEXT_FIELD("player", name), TEXT_FIELD("order", order)), "%s staged: %s",
                  name[0] ? player_name_quoted(name).text : "an admin", order);
        clients_apply(server, &(GameCommand){.kind = COMMAND_STAGE, .slot = client->slot, .order = order});
        send_receipt(server, client, REQUEST_STAGE, NULL);
    }
}

/* The roster comes first, so that whoever has the receipt sees what was done. */
static void ask_party(Server *server, RemoteClient *client, const PartyRequest *request) {
    Problem refusal = {"You are in no party."};
    bool is_list = request->action == PARTY_LIST;
    /* Each order is a line of chat for every member. */
    bool is_done = !is_list && client->player &&
                   (token_bucket_take(&client->orders, order_rate, server->now) ||
                    problem_set(&refusal, "Too many orders at once. Wait a moment and try again.")) &&
                   roster_act(server, client, request, &refusal);
    if (client->player) {
        roster_send(server, client, request->first_row);
    }
    if (!is_list && !is_done) {
        broadcast_tell(server, client, refusal.text);
    }
    if (!is_list) {
        send_receipt(server, client, REQUEST_PARTY, is_done ? NULL : refusal.text);
    }
}

static void mark(Server *server, const RemoteClient *client, Mark mark) {
    MarkOrder order = marking_order(mark);
    clients_apply(server, &(GameCommand){.kind = COMMAND_MARK, .slot = client->slot, .order = order.text});
}

/* The run is stored as it ends, and only then does the next begin. */
static void give_up(Server *server, RemoteClient *client) {
    const Player *player = client->player;
    const Game *game = player->game;
    bool is_shared = game->rules->has_camps;
    bool was_asked = is_shared && giving_up_is_asked(game);
    clients_apply(server, &(GameCommand){.kind = COMMAND_GIVE_UP, .slot = client->slot});
    if (player->hero.life != LIFE_DEAD && is_shared && !was_asked && giving_up_is_asked(game)) {
        Problem line;
        problem_set(&line,
                    "%s asks to give up this run. To agree, choose Restart in the menu within %d seconds.",
                    player_name_quoted(player->name).text, (int)(GIVING_UP_TICKS / TICKS_PER_SECOND));
        broadcast_tell_party(server, player->party, line.text);
    }
    for (size_t i = 0; i < game->players.count; i++) {
        const Player *member = game->players.items[i];
        if (member->hero.life == LIFE_DEAD && (is_shared || member == player)) {
            clients_apply(server, &(GameCommand){.kind = COMMAND_RESTART, .slot = member->slot});
        }
    }
}

static void watch_another(const Server *server, RemoteClient *client, bool previous) {
    /* In the order of their ids, which wraps. */
    uint32_t nearest = UINT32_MAX;
    EntityId from = client->watched;
    const List *players = worlds_players(server->worlds);
    for (size_t i = 0; i < players->count; i++) {
        const Player *player = players->items[i];
        uint32_t gap = (previous ? from - player->id : player->id - from) - 1;
        if (gap < nearest && permissions_may_watch(server, client, player)) {
            nearest = gap;
            client->watched = player->id;
        }
    }
}

static void send_names(Server *server, const RemoteClient *client, const NameQuery *query) {
    ServerMessage message = {.kind = MESSAGE_NAMES, .names.count = query->count};
    for (size_t i = 0; i < query->count; i++) {
        const Player *player = worlds_player(server->worlds, query->ids[i]);
        message.names.ids[i] = query->ids[i];
        text_copy(message.names.names[i], NAME_SIZE, player ? player->name : "");
    }
    clients_send(server, client, &message);
}

static bool ranks_above(const Player *a, const Player *b) {
    return a->hero.score != b->hero.score ? a->hero.score > b->hero.score : a->id < b->id;
}

static void send_scoreboard(Server *server, const RemoteClient *client) {
    const List *players = worlds_players(server->worlds);
    const Player *own = client->player;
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
        table->rows[i] = runs_score_row(best[i]);
    }
    if (own) {
        table->own = runs_score_row(own);
    }
    clients_send(server, client, &message);
}

/* The rest are what a client asks by itself, to keep a list up to date. */
static bool is_deliberate(const Request *request) {
    return request->kind != REQUEST_NAMES && request->kind != REQUEST_SCOREBOARD &&
           (request->kind != REQUEST_PARTY || request->party.action != PARTY_LIST);
}

bool clients_answer(Server *server, RemoteClient *client, Request *request) {
    bool is_unlimited =
        client->stage == STAGE_ADMIN || (request->kind == REQUEST_STAGE && server->options.staging);
    if (!is_unlimited && !token_bucket_take(&client->requests, request_rate, server->now)) {
        if (request->kind == REQUEST_SAY || request->kind == REQUEST_STAGE ||
            (request->kind == REQUEST_PARTY && request->party.action != PARTY_LIST)) {
            send_receipt(server, client, request->kind, "Too many requests at once.");
        }
        return false;
    }
    if (is_deliberate(request)) {
        idling_note_activity(server, client);
    }
    bool acts = client->player && !server->pause.is_on;
    switch (request->kind) {
    case REQUEST_HELLO:
        admission_greet(server, client, &request->hello);
        break;
    case REQUEST_SAY:
        /* Chat is logged and recorded. */
        invitation_secret_hide(&server->invitation.secret, request->chat);
        if (say(server, client, request->chat)) {
            AdminCommand command = {0};
            text_copy(command.line, sizeof command.line, request->chat + 1);
            *request = (Request){.kind = REQUEST_COMMAND, .command = command};
            return true;
        }
        break;
    case REQUEST_RESTART:
        if (acts) {
            clients_apply(server, &(GameCommand){.kind = COMMAND_RESTART, .slot = client->slot});
        }
        break;
    case REQUEST_MARK:
        if (acts) {
            mark(server, client, request->mark);
        }
        break;
    case REQUEST_GIVE_UP:
        if (acts) {
            give_up(server, client);
        }
        break;
    case REQUEST_CHOOSE:
        /* An offer can end while the request is on its way. */
        if (acts && choosing_can_pick(client->player->game, client->player, request->choice)) {
            clients_apply(server, &(GameCommand){.kind = COMMAND_CHOOSE,
                                                 .slot = client->slot,
                                                 .order = thing_row(request->choice)->name});
        }
        break;
    case REQUEST_WATCH:
        if (client->stage == STAGE_WATCHING) {
            watch_another(server, client, request->watch_previous);
        }
        break;
    case REQUEST_NAMES:
        send_names(server, client, &request->names);
        break;
    case REQUEST_SCOREBOARD:
        send_scoreboard(server, client);
        break;
    case REQUEST_COMMAND:
        if (permissions_of(server, client).rank > RANK_PLAYER) {
            return true;
        }
        clients_close(server, client, DISCONNECT_NOT_ADMIN);
        break;
    case REQUEST_STAGE:
        stage(server, client, request->order);
        break;
    case REQUEST_PARTY:
        ask_party(server, client, &request->party);
        break;
    case REQUEST_KIND_COUNT:
        break;
    }
    return false;
}
