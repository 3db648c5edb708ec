#include "server/net/news.h"

#include "server/net/admission.h"
#include "server/net/player_name.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

/* NULL while a player is joining or leaving, and in a replay. */
static const Connection *connection_of(const Hub *hub, EntityId id) {
    const Player *player = id_map_get(&hub->game->player_by_id, id);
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

static void finish_run(Hub *hub, const Connection *connection, uint64_t seed) {
    const Player *player = connection->player;
    PlayerRecord record = admission_record(connection);
    RunRecord run = {news_score_row(player), player->hero.treasure, player->hero.age / TICKS_PER_SECOND,
                     seed};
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

static void tell_audience(Hub *hub, const GameEvent *happened) {
    Event event = {happened->kind, happened->tick, happened->amount, happened->thing, ""};
    for (const EntityId *id = happened->squad; id < happened->squad + SQUAD_SIZE; id++) {
        if (*id == 0 || (*id != happened->player && event_audience(event.kind) != AUDIENCE_SQUAD)) {
            continue;
        }
        const Connection *connection = connection_of(hub, *id);
        if (connection) {
            send_event(hub, connection, event, *id == happened->player ? "" : happened->name);
        }
        for (size_t s = 0; s < hub->spectators.count; s++) {
            const Connection *spectator = hub->spectators.items[s];
            if (spectator->watched == *id) {
                send_event(hub, spectator, event, happened->name);
            }
        }
    }
}

void news_of_events(Hub *hub, GameEvents events) {
    for (size_t i = 0; i < events.count && !hub->is_stopping; i++) {
        const GameEvent *event = &events.events[i];
        log_event(hub->log, LEVEL_DETAIL, event_name(event->kind),
                  FIELDS(NUMBER_FIELD("tick", event->tick), TEXT_FIELD("player", event->name),
                         NUMBER_FIELD("amount", event->amount),
                         TEXT_FIELD("thing", thing_row(event->thing)->name)),
                  "tick %" PRId64 ": %s: %s %" PRId64, event->tick, player_name_quoted(event->name).text,
                  event_name(event->kind), event->amount);
        if (event_audience(event->kind) != AUDIENCE_NOBODY) {
            tell_audience(hub, event);
        }
        const Connection *connection = event->kind == EVENT_DEATH ? connection_of(hub, event->player) : NULL;
        if (connection) {
            finish_run(hub, connection, event->maze_seed);
        }
    }
    if (hub->event_reader) {
        hub->event_reader(hub->event_reader_owner, events);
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
