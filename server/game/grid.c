#include "server/game/grid.h"

#include "common/world/sector.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

/* Entries are chained by sector, in a hash table. Links count from 1. */
struct GridEntry {
    Cell sector;
    Offset within;
    uint32_t next;
};

static uint32_t *bucket_of(const Grid *grid, Cell sector) {
    uint64_t hash = hash_mix(((uint64_t)sector.x << 32 | sector.y) + sector.depth * HASH_STEP);
    return &grid->buckets[hash & (2 * grid->capacity - 1)];
}

void grid_reset(Grid *grid, size_t count) {
    uint32_t capacity = MAX(grid->capacity, 16);
    while (capacity < count) {
        capacity *= 2;
    }
    if (capacity != grid->capacity) {
        grid->capacity = capacity;
        grid->entries = reallocate(grid->entries, capacity, sizeof(GridEntry));
        grid->buckets = reallocate(grid->buckets, 2 * capacity, sizeof(uint32_t));
    }
    grid->count = 0;
    memset(grid->buckets, 0, 2 * capacity * sizeof(uint32_t));
}

void grid_add(Grid *grid, Position position) {
    assert(grid->count < grid->capacity);
    Cell sector = sector_of(position_cell(position));
    uint32_t *bucket = bucket_of(grid, sector);
    grid->entries[grid->count++] =
        (GridEntry){sector, position_offset(cell_corner(sector), position), *bucket};
    *bucket = grid->count;
}

void grid_free(Grid *grid) {
    free(grid->entries);
    free(grid->buckets);
    *grid = (Grid){0};
}

size_t grid_near(const Grid *grid, Position centre, Fixed range, GridMatch *matches, size_t capacity) {
    Cell first = sector_of(position_cell(position_add(centre, (Offset){-range, -range})));
    Cell last = position_cell(position_add(centre, (Offset){range, range}));
    size_t count = 0;
    for (int32_t y = 0; grid->count > 0 && y <= (int32_t)(last.y - first.y); y += SECTOR_SIZE) {
        for (int32_t x = 0; x <= (int32_t)(last.x - first.x); x += SECTOR_SIZE) {
            Cell sector = cell_shift(first, x, y);
            Offset origin = position_offset(cell_corner(sector), centre);
            for (uint32_t link = *bucket_of(grid, sector); link != 0 && count < capacity;) {
                const GridEntry *entry = &grid->entries[link - 1];
                int64_t square =
                    offset_square((Offset){entry->within.x - origin.x, entry->within.y - origin.y});
                if (square <= fixed_square(range) && cell_equal(entry->sector, sector)) {
                    matches[count++] = (GridMatch){link - 1, (uint32_t)(square >> 16)};
                }
                link = entry->next;
            }
        }
    }
    return count;
}
