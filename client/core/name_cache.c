#include "client/core/name_cache.h"

#include <stdlib.h>

#define QUERY_PAUSE (200 * MILLISECOND)
#define ANSWER_TIMEOUT (3 * SECOND)

struct KnownName {
    char text[NAME_SIZE];
    Micros ask_after;
};

const char *name_cache_find(NameCache *names, EntityId id) {
    KnownName *name = id_map_get(&names->by_id, id);
    if (!name && names->count < NAMES_KEPT) {
        names->known = names->known ? names->known : allocate(NAMES_KEPT, sizeof(KnownName));
        name = &names->known[names->count++];
        id_map_put(&names->by_id, id, name);
    }
    if (name && names->now >= name->ask_after && names->wanted.count < NAMES_PER_MESSAGE) {
        names->wanted.ids[names->wanted.count++] = id;
        name->ask_after = names->now + ANSWER_TIMEOUT;
    }
    return name ? name->text : "";
}

bool name_cache_take_query(NameCache *names, Micros now, NameQuery *query) {
    if (names->count == NAMES_KEPT) {
        name_cache_clear(names);
    }
    names->now = now;
    if (names->wanted.count == 0 || now < names->next_query) {
        return false;
    }
    *query = names->wanted;
    names->wanted.count = 0;
    names->next_query = now + QUERY_PAUSE;
    return true;
}

void name_cache_learn(NameCache *names, const NameList *list) {
    for (size_t i = 0; i < list->count; i++) {
        KnownName *name = id_map_get(&names->by_id, list->ids[i]);
        if (name) {
            text_copy(name->text, sizeof name->text, list->names[i]);
            name->ask_after = NEVER;
        }
    }
}

void name_cache_clear(NameCache *names) {
    id_map_free(&names->by_id);
    free(names->known);
    *names = (NameCache){0};
}
