/* A table from 64-bit keys to pointers. It uses no clock or randomness, so the simulation may use it. */
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct IdSlot {
    uint64_t key;
    void *value; /* NULL in an empty slot. */
} IdSlot;

/* A zeroed IdMap is empty. To visit every entry, walk the `capacity` slots without changing the map. */
typedef struct IdMap {
    IdSlot *slots;
    size_t capacity;
    size_t count;
} IdMap;

/* NULL if the key is absent. */
void *id_map_get(const IdMap *map, uint64_t key);

/* Adds or replaces. Any key will do, 0 too; `value` must not be NULL. */
void id_map_put(IdMap *map, uint64_t key, void *value);

/* An absent key is ignored. */
void id_map_remove(IdMap *map, uint64_t key);

/* Leaves the map empty and usable. The values remain the caller's. */
void id_map_free(IdMap *map);
