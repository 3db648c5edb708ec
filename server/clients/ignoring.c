#include "server/clients/ignoring.h"

#include "server/clients/admission.h"
#include "server/clients/broadcast.h"
#include "server/clients/departures.h"

#include <string.h>

static size_t place_of(const IgnoreList *list, uint64_t owner) {
    size_t place = 0;
    while (place < list->count && list->players[place].owner != owner) {
        place++;
    }
    return place;
}

bool ignoring_includes(const RemoteClient *listener, uint64_t owner) {
    return place_of(&listener->ignored, owner) < listener->ignored.count;
}

static bool conclude(Server *server, RemoteClient *client, const char *name, bool is_muted) {
    admission_store(server, client);
    QuotedName other = player_name_quoted(name);
    log_event(server->log, LEVEL_INFO, is_muted ? "ignore" : "unignore",
              FIELDS(TEXT_FIELD("player", client->hello.name), TEXT_FIELD("subject", name)), "%s %s %s",
              player_name_quoted(client->hello.name).text, is_muted ? "ignores" : "no longer ignores",
              other.text);
    Problem line;
    problem_set(&line, is_muted ? "You no longer hear %s. /unignore undoes that." : "You hear %s again.",
                other.text);
    broadcast_tell(server, client, line.text);
    return true;
}

bool ignoring_begin(Server *server, RemoteClient *client, uint64_t owner, const char *name,
                    Problem *refusal) {
    IgnoreList *list = &client->ignored;
    size_t place = place_of(list, owner);
    if (!client->player && !client->stored) {
        return problem_set(refusal, "The server has not found your list yet. Try again in a moment.");
    }
    if (owner == client->owner) {
        return problem_set(refusal, "That is you.");
    }
    if (place == IGNORED_LIMIT) {
        return problem_set(refusal, "You already ignore %d players, which is the most. /ignored lists them.",
                           IGNORED_LIMIT);
    }
    list->count = MAX(list->count, place + 1);
    list->players[place].owner = owner;
    text_copy(list->players[place].name, NAME_SIZE, name);
    return conclude(server, client, name, true);
}

bool ignoring_end(Server *server, RemoteClient *client, uint64_t owner, const char *name, Problem *refusal) {
    IgnoreList *list = &client->ignored;
    size_t place = place_of(list, owner);
    if (place == list->count) {
        return problem_set(refusal, "You do not ignore %s. /ignored lists those whom you do.",
                           player_name_quoted(name).text);
    }
    list->players[place] = list->players[--list->count];
    return conclude(server, client, name, false);
}

bool ignoring_begin_named(Server *server, RemoteClient *client, const char *name, Problem *refusal) {
    const RemoteClient *other = admission_find(server, name);
    if (other) {
        return ignoring_begin(server, client, other->owner, other->hello.name, refusal);
    }
    const Departure *gone = departures_named(server, name).latest;
    return gone ? ignoring_begin(server, client, clients_owner_of(&gone->visitor.key), gone->visitor.name,
                                 refusal)
                : problem_set(refusal, "Nobody here is called %s.", player_name_quoted(name).text);
}

bool ignoring_end_named(Server *server, RemoteClient *client, const char *name, Problem *refusal) {
    const RemoteClient *other = admission_find(server, name);
    uint64_t owner = other && ignoring_includes(client, other->owner) ? other->owner : 0;
    for (size_t i = 0; i < client->ignored.count && !owner; i++) {
        const IgnoredPlayer *entry = &client->ignored.players[i];
        owner = player_names_look_alike(entry->name, name) ? entry->owner : 0;
    }
    return ignoring_end(server, client, owner, name, refusal);
}

void ignoring_tell_list(Server *server, const RemoteClient *client) {
    const IgnoreList *list = &client->ignored;
    if (list->count == 0) {
        broadcast_tell(server, client, "You ignore nobody.");
    }
    for (size_t i = 0; i < list->count;) {
        char line[CHAT_SIZE] = "You ignore";
        for (size_t first = i; i < list->count && strlen(line) + sizeof(QuotedName) + 2 <= sizeof line; i++) {
            size_t length = strlen(line);
            snprintf(line + length, sizeof line - length, "%s %s", i > first ? "," : "",
                     player_name_quoted(list->players[i].name).text);
        }
        broadcast_tell(server, client, line);
    }
}
