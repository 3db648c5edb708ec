#include "common/base/id_map.h"

#include "common/base/hash.h"
#include "common/base/util.h"

#include <assert.h>
#include <stdlib.h>

static size_t home_of(const IdMap *map, uint64_t key) {
    return (size_t)hash_mix(key) & (map->capacity - 1);
}

/* The slot that holds the key, or the empty one where it belongs. */
static size_t find(const IdMap *map, uint64_t key) {
    size_t place = home_of(map, key);
    while (map->slots[place].value && map->slots[place].key != key) {
        place = (place + 1) & (map->capacity - 1);
    }
    return place;
}

static void grow(IdMap *map) {
    IdMap old = *map;
    map->capacity = MAX(old.capacity * 2, 16);
    map->slots = allocate(map->capacity, sizeof(IdSlot));
    for (size_t i = 0; i < old.capacity; i++) {
        if (old.slots[i].value) {
            map->slots[find(map, old.slots[i].key)] = old.slots[i];
        }
    }
    free(old.slots);
}

void *id_map_get(const IdMap *map, uint64_t key) {
    return map->count > 0 ? map->slots[find(map, key)].value : NULL;
}

void id_map_put(IdMap *map, uint64_t key, void *value) {
    assert(value);
    if (map->count >= map->capacity / 2) {
        grow(map);
    }
    IdSlot *slot = &map->slots[find(map, key)];
    map->count += slot->value == NULL;
    *slot = (IdSlot){key, value};
}

void id_map_remove(IdMap *map, uint64_t key) {
    if (!id_map_get(map, key)) {
        return;
    }
    /* Later entries move back into the hole, so that no tombstones build up. */
    size_t mask = map->capacity - 1;
    size_t hole = find(map, key);
    for (size_t next = (hole + 1) & mask; map->slots[next].value; next = (next + 1) & mask) {
        if (((next - home_of(map, map->slots[next].key)) & mask) >= ((next - hole) & mask)) {
            map->slots[hole] = map->slots[next];
            hole = next;
        }
    }
    map->slots[hole] = (IdSlot){0};
    map->count--;
}

void id_map_free(IdMap *map) {
    free(map->slots);
    *map = (IdMap){0};
}
