#include "server/net/news.h"

#include "server/net/admission.h"
#include "server/net/player_name.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

/* NULL while a player is joining or leaving, and in a replay. */
static const Connection *connection_of(const Hub *hub, const Player *player) {
    const Connection *connection = player ? hub->slots[player->slot] : NULL;
    return connection && connection->player == player ? connection : NULL;
}

ScoreRow news_score_row(const Player *player) {
    ScoreRow row = {.score = player->hero.score,
                    .kills = player->hero.kills,
                    .level = player->hero.level,
                    .depth = player_position(player).depth};
    text_copy(row.name, sizeof row.name, player->name);
    return row;
}

static void finish_run(Hub *hub, const Connection *connection) {
    const Player *player = connection->player;
    PlayerRecord record = admission_record(connection);
    RunRecord run = {news_score_row(player), player->hero.treasure, player->hero.age / TICKS_PER_SECOND,
                     maze_desc(hub->game->terrain.maze).seed};
    store_finish_run(hub->store, &record, &run, connection->ticket);
    hub->counts.runs++;
    Fingerprint fingerprint = public_key_fingerprint(&connection->key);
    log_event(hub->log, LEVEL_INFO, "run",
              FIELDS(TEXT_FIELD("player", player->name), TEXT_FIELD("key", fingerprint.text),
                     NUMBER_FIELD("score", run.row.score), NUMBER_FIELD("depth", run.row.depth),
                     NUMBER_FIELD("hero_level", run.row.level), NUMBER_FIELD("kills", run.row.kills),
                     NUMBER_FIELD("treasure", run.treasure), NUMBER_FIELD("seconds", run.seconds)),
              "%s ended a run with %" PRId64 " points at depth %d", player_name_quoted(player->name).text,
              run.row.score, run.row.depth);
}

static void send_event(Hub *hub, const Connection *connection, Event event, const char *name) {
    text_copy(event.name, sizeof event.name, name);
    hub_send(hub, connection, &(Notice){.kind = NOTICE_EVENT, .event = event});
}

static void tell_audience(Hub *hub, const Player *player, Event event) {
    Player *const *squad = party_squad(player);
    for (size_t i = 0; i < SQUAD_SIZE; i++) {
        if (!squad[i] || (squad[i] != player && event_audience(event.kind) != AUDIENCE_SQUAD)) {
            continue;
        }
        const Connection *connection = connection_of(hub, squad[i]);
        if (connection) {
            send_event(hub, connection, event, squad[i] == player ? "" : player->name);
        }
        for (size_t s = 0; s < hub->spectators.count; s++) {
            const Connection *spectator = hub->spectators.items[s];
            if (spectator->watched == squad[i]->id) {
                send_event(hub, spectator, event, player->name);
            }
        }
    }
}

void news_of_event(void *owner, const Player *player, EventKind kind, int64_t amount) {
    Hub *hub = owner;
    Tick tick = game_tick(hub->game);
    log_event(hub->log, LEVEL_DETAIL, event_name(kind),
              FIELDS(NUMBER_FIELD("tick", tick), TEXT_FIELD("player", player->name),
                     NUMBER_FIELD("amount", amount)),
              "tick %" PRId64 ": %s: %s %" PRId64, tick, player_name_quoted(player->name).text,
              event_name(kind), amount);
    if (event_audience(kind) != AUDIENCE_NOBODY) {
        tell_audience(hub, player, (Event){.kind = kind, .tick = tick, .amount = amount});
    }
    const Connection *connection = connection_of(hub, player);
    if (kind == EVENT_DEATH && connection) {
        finish_run(hub, connection);
    }
}

static Notice chat_notice(ChatScope scope, const char *speaker, const char *text) {
    Notice notice = {.kind = NOTICE_CHAT, .chat.scope = scope};
    text_copy(notice.chat.name, sizeof notice.chat.name, speaker);
    text_copy(notice.chat.text, sizeof notice.chat.text, text);
    return notice;
}

void news_chat(Hub *hub, const char *speaker, const Party *party, const char *text) {
    Notice notice = speaker ? chat_notice(party ? CHAT_PARTY : CHAT_ALL, speaker, text)
                            : chat_notice(CHAT_SERVER, "", text);
    for (size_t i = 0; i < hub->connections.count; i++) {
        const Connection *connection = hub->connections.items[i];
        if (connection->player ? !party || connection->player->party == party
                               : !party && connection->stage == STAGE_WATCHING) {
            hub_send(hub, connection, &notice);
        }
    }
    log_event(hub->log, LEVEL_INFO, "chat",
              FIELDS(TEXT_FIELD("player", notice.chat.name), TEXT_FIELD("party", party ? party->name : ""),
                     TEXT_FIELD("text", text)),
              "%s says to %s%s: %s", speaker ? player_name_quoted(speaker).text : "the server",
              party ? "party " : "all", party ? player_name_quoted(party->name).text : "", text);
}

void news_tell(Hub *hub, const Connection *connection, const char *text) {
    Notice notice = chat_notice(CHAT_SERVER, "", text);
    hub_send(hub, connection, &notice);
}

bool news_tell_if_muted(Hub *hub, const Connection *connection) {
    Standing standing = admission_standing(hub, connection);
    if (standing.muted) {
        char text[CHAT_SIZE];
        snprintf(text, sizeof text, "You are muted on this server%s", sanction_text(&standing.sanction).text);
        news_tell(hub, connection, text);
    }
    return standing.muted;
}

void news_reply(Hub *hub, const Connection *admin, bool failed, const char *text) {
    Notice notice = {.kind = NOTICE_REPLY, .reply.failed = failed};
    size_t left = strlen(text);
    do {
        size_t part = MIN(left, sizeof notice.reply.text - 1);
        memcpy(notice.reply.text, text, part);
        notice.reply.text[part] = '\0';
        text += part;
        left -= part;
        notice.reply.is_last = left == 0;
        hub_send(hub, admin, &notice);
    } while (left > 0);
}
