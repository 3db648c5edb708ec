#include "server/clients/departures.h"

#include "common/base/calendar.h"

#include <string.h>

#define CHOICES_SHOWN 5

static bool looks_match(const NameLooks *a, const NameLooks *b) {
    for (size_t i = 0; i < NAME_LOOKS * NAME_LOOKS; i++) {
        if (a->hashes[i / NAME_LOOKS] == b->hashes[i % NAME_LOOKS]) {
            return true;
        }
    }
    return false;
}

void departures_load(Server *server) {
    List visitors = store_take_visitors(server->store);
    for (size_t i = visitors.count; i-- > 0;) {
        const Visitor *visitor = visitors.items[i];
        Departure departure = {.visitor = *visitor, .looks = player_name_looks(visitor->name)};
        list_add(&server->departures, duplicate(&departure, sizeof departure));
    }
    list_free(&visitors);
}

static void forget(List *departures, size_t index) {
    free(departures->items[index]);
    departures->count--;
    memmove(departures->items + index, departures->items + index + 1,
            (departures->count - index) * sizeof(void *));
}

void departures_add(Server *server, const RemoteClient *client) {
    List *departures = &server->departures;
    Departure departure = {.visitor = {.key = client->key, .seen_at = server_date(server)},
                           .looks = player_name_looks(client->hello.name),
                           .has_origin = true,
                           .origin = client->origin};
    text_copy(departure.visitor.name, NAME_SIZE, client->hello.name);
    for (size_t i = departures->count; i-- > 0;) {
        const Departure *earlier = departures->items[i];
        if (looks_match(&earlier->looks, &departure.looks) &&
            public_key_equal(&earlier->visitor.key, &client->key)) {
            forget(departures, i);
        }
    }
    if (departures->count >= VISITORS_LIMIT) {
        forget(departures, 0);
    }
    list_add(departures, duplicate(&departure, sizeof departure));
}

Departed departures_named(const Server *server, const char *name) {
    Departed found = {0};
    if (strlen(name) >= NAME_SIZE) {
        return found;
    }
    NameLooks looks = player_name_looks(name);
    for (size_t i = server->departures.count; i-- > 0;) {
        const Departure *departure = server->departures.items[i];
        if (!looks_match(&departure->looks, &looks)) {
            continue;
        }
        found.latest = found.latest ? found.latest : departure;
        if (found.keys++ < CHOICES_SHOWN) {
            size_t length = strlen(found.choices);
            snprintf(found.choices + length, sizeof found.choices - length, "%s%s (left %s)",
                     length ? ", " : "", public_key_fingerprint(&departure->visitor.key).text,
                     calendar_utc(departure->visitor.seen_at, CALENDAR_ISO_8601).text);
        }
    }
    return found;
}
