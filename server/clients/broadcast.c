#include "server/clients/broadcast.h"

#include "server/clients/admission.h"
#include "server/clients/player_name.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

/* NULL while a player is joining or leaving. */
static const RemoteClient *connection_of(const Clients *clients, EntityId id) {
    const Player *player = id_map_get(&clients->game->player_by_id, id);
    const RemoteClient *connection = player ? clients->slots[player->slot] : NULL;
    return connection && connection->player == player ? connection : NULL;
}

ScoreRow broadcast_score_row(const Player *player) {
    ScoreRow row = {.score = player->hero.score,
                    .kills = player->hero.kills,
                    .level = player->hero.level,
                    .depth = player_position(player).depth};
    text_copy(row.name, sizeof row.name, player->name);
    return row;
}

static void finish_run(Clients *clients, const RemoteClient *connection, uint64_t seed) {
    const Player *player = connection->player;
    PlayerRecord record = admission_record(connection);
    RunRecord run = {broadcast_score_row(player), player->hero.treasure, player->hero.age / TICKS_PER_SECOND,
                     seed, player->hero.is_staged};
    store_finish_run(clients->store, &record, &run, connection->ticket);
    clients->counts.runs++;
    Fingerprint fingerprint = public_key_fingerprint(&connection->key);
    log_event(clients->log, LEVEL_INFO, "run",
              FIELDS(TEXT_FIELD("player", player->name), TEXT_FIELD("key", fingerprint.text),
                     NUMBER_FIELD("score", run.row.score), NUMBER_FIELD("depth", run.row.depth),
                     NUMBER_FIELD("hero_level", run.row.level), NUMBER_FIELD("kills", run.row.kills),
                     NUMBER_FIELD("treasure", run.treasure), NUMBER_FIELD("seconds", run.seconds),
                     NUMBER_FIELD("staged", run.is_staged)),
              "%s ended a %srun with %" PRId64 " points at depth %d", player_name_quoted(player->name).text,
              run.is_staged ? "staged " : "", run.row.score, run.row.depth);
}

static void send_event(Clients *clients, const RemoteClient *connection, Event event, const char *name) {
    text_copy(event.name, sizeof event.name, name);
    clients_send(clients, connection, &(ServerMessage){.kind = MESSAGE_EVENT, .event = event});
}

static void tell_audience(Clients *clients, const GameEvent *happened) {
    Event event = {happened->kind, happened->tick, happened->amount, happened->thing, ""};
    for (const EntityId *id = happened->squad; id < happened->squad + SQUAD_SIZE; id++) {
        if (*id == 0 || (*id != happened->player && event_audience(event.kind) != AUDIENCE_SQUAD)) {
            continue;
        }
        const RemoteClient *connection = connection_of(clients, *id);
        if (connection) {
            send_event(clients, connection, event, *id == happened->player ? "" : happened->name);
        }
        for (size_t s = 0; s < clients->spectators.count; s++) {
            const RemoteClient *spectator = clients->spectators.items[s];
            if (spectator->watched == *id) {
                send_event(clients, spectator, event, happened->name);
            }
        }
    }
}

void broadcast_events(Clients *clients, GameEvents events) {
    for (size_t i = 0; i < events.count && !clients->is_stopping; i++) {
        const GameEvent *event = &events.events[i];
        log_event(clients->log, LEVEL_DETAIL, event_name(event->kind),
                  FIELDS(NUMBER_FIELD("tick", event->tick), TEXT_FIELD("player", event->name),
                         NUMBER_FIELD("amount", event->amount),
                         TEXT_FIELD("thing", thing_row(event->thing)->name)),
                  "tick %" PRId64 ": %s: %s %" PRId64, event->tick, player_name_quoted(event->name).text,
                  event_name(event->kind), event->amount);
        if (event_audience(event->kind) != AUDIENCE_NOBODY) {
            tell_audience(clients, event);
        }
        const RemoteClient *connection =
            event->kind == EVENT_DEATH ? connection_of(clients, event->player) : NULL;
        if (connection) {
            finish_run(clients, connection, event->maze_seed);
        }
    }
    if (clients->event_reader) {
        clients->event_reader(clients->event_reader_owner, events);
    }
}

static ServerMessage chat_message(ChatScope scope, const char *speaker, const char *text) {
    ServerMessage message = {.kind = MESSAGE_CHAT, .chat.scope = scope};
    text_copy(message.chat.name, sizeof message.chat.name, speaker);
    text_copy(message.chat.text, sizeof message.chat.text, text);
    return message;
}

void broadcast_chat(Clients *clients, const char *speaker, const Party *party, const char *text) {
    ServerMessage message = speaker ? chat_message(party ? CHAT_PARTY : CHAT_ALL, speaker, text)
                                    : chat_message(CHAT_SERVER, "", text);
    for (size_t i = 0; i < clients->connections.count; i++) {
        const RemoteClient *connection = clients->connections.items[i];
        if (connection->player ? !party || connection->player->party == party
                               : !party && connection->stage == STAGE_WATCHING) {
            clients_send(clients, connection, &message);
        }
    }
    log_event(clients->log, LEVEL_INFO, "chat",
              FIELDS(TEXT_FIELD("player", message.chat.name), TEXT_FIELD("party", party ? party->name : ""),
                     TEXT_FIELD("text", text)),
              "%s says to %s%s: %s", speaker ? player_name_quoted(speaker).text : "the server",
              party ? "party " : "all", party ? player_name_quoted(party->name).text : "", text);
}

void broadcast_tell(Clients *clients, const RemoteClient *connection, const char *text) {
    ServerMessage message = chat_message(CHAT_SERVER, "", text);
    clients_send(clients, connection, &message);
}

Problem broadcast_mute_text(const SanctionTerms *terms) {
    Problem words;
    problem_set(&words, "You are muted on this server%s", sanction_text(terms).text);
    return words;
}

void broadcast_reply(Clients *clients, const RemoteClient *admin, bool failed, const char *text) {
    ServerMessage message = {.kind = MESSAGE_REPLY, .reply.failed = failed};
    size_t left = strlen(text);
    do {
        size_t part = MIN(left, sizeof message.reply.text - 1);
        memcpy(message.reply.text, text, part);
        message.reply.text[part] = '\0';
        text += part;
        left -= part;
        message.reply.is_last = left == 0;
        clients_send(clients, admin, &message);
    } while (left > 0);
}
