/* Players' names by id. Snapshots carry only ids, and a name is asked for when it is first wanted. */
#pragma once

#include "common/base/id_map.h"
#include "common/os/clock.h"
#include "common/protocol/server_message.h"

/* Once this many are known, all are forgotten, and those still wanted are asked for again. */
#define NAMES_KEPT 1024

typedef struct KnownName KnownName;

/* All zero is empty. */
typedef struct Names {
    IdMap by_id;
    KnownName *known;
    size_t count;
    NameQuery wanted;
    Micros now, next_query;
} Names;

/* Empty if it is not known yet. */
const char *names_find(Names *names, EntityId id);

/* Returns whether there is a question to send now. */
bool names_take_query(Names *names, Micros now, NameQuery *query);

void names_learn(Names *names, const NameList *list);
void names_clear(Names *names);
