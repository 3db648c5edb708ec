/* Players' names by id. Snapshots carry only ids, and a name is asked for when it is first wanted. */
#pragma once

#include "common/base/id_map.h"
#include "common/os/clock.h"
#include "common/protocol/server_message.h"

/* Once this many are known, all are forgotten, and those still wanted are asked for again. */
#define NAMES_KEPT 1024

typedef struct KnownName KnownName;

/* All zero is empty. */
typedef struct NameCache {
    IdMap by_id;
    KnownName *known;
    size_t count;
    NameQuery wanted;
    Micros now, next_query;
} NameCache;

/* Empty if it is not known yet. */
const char *name_cache_find(NameCache *names, EntityId id);

/* Returns whether there is a question to send now. */
bool name_cache_take_query(NameCache *names, Micros now, NameQuery *query);

void name_cache_learn(NameCache *names, const NameList *list);
void name_cache_clear(NameCache *names);
