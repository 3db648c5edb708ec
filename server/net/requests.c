#include "server/net/requests.h"

#include "server/net/admission.h"
#include "server/net/news.h"

#include <string.h>

/* Requests past this are ignored. */
static const Rate request_rate = {.burst = 30, .interval = 100 * MILLISECOND};
static const Rate chat_rate = {.burst = 5, .interval = SECOND};

/* The whole server delivers at most this many lines of chat a second, however large its parties. */
#define DELIVERIES_PER_SECOND 10000

#define TO_ALL "/all "

static void say(Hub *hub, Connection *speaker, const char *text) {
    bool to_all = strncmp(text, TO_ALL, strlen(TO_ALL)) == 0;
    if (text[0] == '/' && !to_all) {
        AdminCommand command = {0};
        text_copy(command.line, sizeof command.line, text + 1);
        if (admission_standing(hub, speaker).admin) {
            hub->hooks.command(hub->hooks.owner, speaker, &command);
        } else {
            news_tell(hub, speaker, "Only admins have commands. Start with /all to speak to every party.");
        }
        return;
    }
    const Party *party = speaker->player && !to_all ? speaker->player->party : NULL;
    int64_t listeners = (int64_t)MAX(party ? party->member_count : hub->seats_taken, 1);
    Rate delivery_rate = {DELIVERIES_PER_SECOND / listeners, SECOND * listeners / DELIVERIES_PER_SECOND};
    /* Until its key has been looked up, it may yet turn out to be banned or muted. */
    if (speaker->stage == STAGE_LOADING || news_tell_if_muted(hub, speaker)) {
        return;
    }
    if (!allowance_take(&speaker->chat, chat_rate, hub->now) ||
        !allowance_take(&hub->chat, delivery_rate, hub->now)) {
        news_tell(hub, speaker, "Too much talk at once. Wait a moment and say it again.");
    } else if (text[0] != '\0') {
        news_chat(hub, speaker->hello.name, party, text + (to_all ? strlen(TO_ALL) : 0));
    }
}

static void watch_another(const Hub *hub, Connection *connection, bool previous) {
    /* In the order of their ids, which wraps. */
    uint32_t nearest = UINT32_MAX;
    EntityId from = connection->watched;
    for (size_t i = 0; i < hub->game->players.count; i++) {
        const Player *player = hub->game->players.items[i];
        uint32_t gap = (previous ? from - player->id : player->id - from) - 1;
        if (gap < nearest) {
            nearest = gap;
            connection->watched = player->id;
        }
    }
}

static void send_names(Hub *hub, const Connection *connection, const NameQuery *query) {
    Notice notice = {.kind = NOTICE_NAMES, .names.count = query->count};
    for (size_t i = 0; i < query->count; i++) {
        const Player *player = id_map_get(&hub->game->player_by_id, query->ids[i]);
        notice.names.ids[i] = query->ids[i];
        text_copy(notice.names.names[i], NAME_SIZE, player ? player->name : "");
    }
    hub_send(hub, connection, &notice);
}

static bool ranks_above(const Player *a, const Player *b) {
    return a->hero.score != b->hero.score ? a->hero.score > b->hero.score : a->id < b->id;
}

static void send_scoreboard(Hub *hub, const Connection *connection) {
    const List *players = &hub->game->players;
    const Player *own = connection->player;
    const Player *best[SCOREBOARD_ROWS + 1];
    size_t count = 0;
    Notice notice = {.kind = NOTICE_SCOREBOARD, .scores = {.total = (uint32_t)players->count}};
    ScoreTable *table = &notice.scores;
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
        table->rows[i] = news_score_row(best[i]);
    }
    if (own) {
        table->own = news_score_row(own);
    }
    hub_send(hub, connection, &notice);
}

static void act(Hub *hub, const Connection *connection, CommandKind kind) {
    if (connection->player) {
        hub_apply(hub, &(GameCommand){.kind = kind, .slot = connection->slot});
    }
}

void requests_handle(Hub *hub, Connection *connection, const Request *request) {
    if (connection->stage != STAGE_ADMIN && !allowance_take(&connection->requests, request_rate, hub->now)) {
        return;
    }
    switch (request->kind) {
    case REQUEST_HELLO:
        admission_greet(hub, connection, &request->hello);
        break;
    case REQUEST_SAY:
        say(hub, connection, request->chat);
        break;
    case REQUEST_RESTART:
        act(hub, connection, COMMAND_RESTART);
        break;
    case REQUEST_MARK:
        act(hub, connection, COMMAND_MARK);
        break;
    case REQUEST_WATCH:
        if (connection->stage == STAGE_WATCHING) {
            watch_another(hub, connection, request->watch_previous);
        }
        break;
    case REQUEST_NAMES:
        send_names(hub, connection, &request->names);
        break;
    case REQUEST_SCOREBOARD:
        send_scoreboard(hub, connection);
        break;
    case REQUEST_COMMAND:
        if (admission_standing(hub, connection).admin) {
            hub->hooks.command(hub->hooks.owner, connection, &request->command);
        } else {
            hub_close(hub, connection, FAREWELL_NOT_ADMIN);
        }
        break;
    case REQUEST_KIND_COUNT:
        break;
    }
}
