#include "server/clients/broadcast.h"

#include "server/clients/admission.h"
#include "server/clients/ignoring.h"
#include "server/clients/player_name.h"
#include "server/clients/runs.h"

#include <inttypes.h>
#include <string.h>

/* NULL while a player is joining or leaving. */
static const RemoteClient *client_of(const Server *server, EntityId id) {
    const Player *player = worlds_player(server->worlds, id);
    return player ? clients_of_player(server, player) : NULL;
}

static void send_event(Server *server, const RemoteClient *client, Event event, const char *name) {
    text_copy(event.name, sizeof event.name, name);
    clients_send(server, client, &(ServerMessage){.kind = MESSAGE_EVENT, .event = event});
}

static void tell_audience(Server *server, const GameEvent *happened) {
    Event event = {happened->kind, happened->tick, happened->amount, happened->thing, ""};
    for (const EntityId *id = happened->squad; id < happened->squad + SQUAD_SIZE; id++) {
        if (*id == 0 || (*id != happened->player && event_audience(event.kind) != AUDIENCE_SQUAD)) {
            continue;
        }
        const RemoteClient *client = client_of(server, *id);
        if (client) {
            send_event(server, client, event, *id == happened->player ? "" : happened->name);
        }
        for (size_t s = 0; s < server->spectators.count; s++) {
            const RemoteClient *spectator = server->spectators.items[s];
            if (spectator->watched == *id) {
                send_event(server, spectator, event, happened->name);
            }
        }
    }
}

static void keep_copy(GameEvents *list, const GameEvent *event) {
    if (list->count == list->capacity) {
        list->capacity = 2 * list->capacity + 8;
        list->events = reallocate(list->events, list->capacity, sizeof *event);
    }
    list->events[list->count++] = *event;
}

void broadcast_events(Server *server, GameEvents events) {
    for (size_t i = 0; i < events.count && !server->is_stopping; i++) {
        const GameEvent *event = &events.events[i];
        keep_copy(&server->events, event);
        log_event(server->log, LEVEL_DETAIL, event_name(event->kind),
                  FIELDS(NUMBER_FIELD("tick", event->tick), TEXT_FIELD("player", event->name),
                         NUMBER_FIELD("amount", event->amount),
                         TEXT_FIELD("thing", thing_row(event->thing)->name)),
                  "tick %" PRId64 ": %s: %s %" PRId64, event->tick, player_name_quoted(event->name).text,
                  event_name(event->kind), event->amount);
        if (event_audience(event->kind) != AUDIENCE_NOBODY) {
            tell_audience(server, event);
        }
        const RemoteClient *client = event->kind == EVENT_DEATH || event->kind == EVENT_VICTORY
                                         ? client_of(server, event->player)
                                         : NULL;
        if (client) {
            runs_finish(server, client, event->maze_seed);
        }
    }
}

static ServerMessage chat_message(ChatScope scope, const char *speaker, const char *text) {
    ServerMessage message = {.kind = MESSAGE_CHAT, .chat.scope = scope};
    text_copy(message.chat.name, sizeof message.chat.name, speaker);
    text_copy(message.chat.text, sizeof message.chat.text, text);
    return message;
}

void broadcast_chat(Server *server, const char *speaker, const Party *party, const char *text) {
    ServerMessage message = speaker ? chat_message(party ? CHAT_PARTY : CHAT_ALL, speaker, text)
                                    : chat_message(CHAT_SERVER, "", text);
    const RemoteClient *from = speaker ? admission_find(server, speaker) : NULL;
    for (size_t i = 0; i < server->clients.count; i++) {
        const RemoteClient *client = server->clients.items[i];
        bool is_addressed =
            party ? client->player && client->player->party == party : remote_client_is_in_game(client);
        if (is_addressed && !(from && ignoring_includes(client, from->owner))) {
            clients_send(server, client, &message);
        }
    }
    log_event(server->log, LEVEL_INFO, "chat",
              FIELDS(TEXT_FIELD("player", message.chat.name), TEXT_FIELD("party", party ? party->name : ""),
                     TEXT_FIELD("text", text)),
              "%s says to %s%s: %s", speaker ? player_name_quoted(speaker).text : "the server",
              party ? "party " : "all", party ? player_name_quoted(party->name).text : "", text);
}

void broadcast_tell(Server *server, const RemoteClient *client, const char *text) {
    ServerMessage message = chat_message(CHAT_SERVER, "", text);
    clients_send(server, client, &message);
}

void broadcast_tell_party(Server *server, const Party *party, const char *text) {
    for (size_t i = 0; i < party->capacity; i++) {
        const RemoteClient *client = party->members[i] ? clients_of_player(server, party->members[i]) : NULL;
        if (client) {
            broadcast_tell(server, client, text);
        }
    }
}

Problem broadcast_mute_text(const SanctionTerms *terms) {
    Problem words;
    problem_set(&words, "You are muted on this server%s", sanction_text(terms).text);
    return words;
}

void broadcast_reply(Server *server, const RemoteClient *admin, bool failed, const char *text) {
    ServerMessage message = {.kind = MESSAGE_REPLY, .reply.failed = failed};
    size_t left = strlen(text);
    do {
        size_t part = MIN(left, sizeof message.reply.text - 1);
        memcpy(message.reply.text, text, part);
        message.reply.text[part] = '\0';
        text += part;
        left -= part;
        message.reply.is_last = left == 0;
        clients_send(server, admin, &message);
    } while (left > 0);
}
