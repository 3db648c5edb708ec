/* How many of something each address holds. An IPv6 /64 counts as one address. */
#pragma once

#include "common/base/id_map.h"
#include "common/net/address.h"

typedef struct Census {
    uint64_t secret; /* So that nobody can choose addresses that crowd the map. */
    IdMap counts;
} Census;

Census census_create(void);

/* All that was added must have been removed. */
void census_destroy(Census *census);

/* Always true for this machine. */
bool census_has_room(const Census *census, Origin origin, int limit);
void census_add(Census *census, Ip ip);
void census_remove(Census *census, Ip ip);
