#include "server/migrations/game_v1/grid.h"

#include "server/migrations/game_v1/shared.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

/* Entries are chained by block, in a hash table. Links count from 1. */
struct GridEntry {
    Cell block;
    Offset within;
    uint32_t next;
};

static Cell block_of(const Grid *grid, Cell cell) {
    return (Cell){cell.x & ~(grid->side - 1), cell.y & ~(grid->side - 1), cell.depth};
}

static uint32_t *bucket_of(const Grid *grid, Cell block) {
    uint64_t hash = hash_mix(((uint64_t)block.x << 32 | block.y) + block.depth * HASH_STEP);
    return &grid->buckets[hash & (2 * grid->capacity - 1)];
}

void v1_grid_reset(Grid *grid, size_t count, uint32_t side) {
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
    grid->side = side;
    memset(grid->buckets, 0, 2 * capacity * sizeof(uint32_t));
}

void v1_grid_add(Grid *grid, Position position) {
    assert(grid->count < grid->capacity);
    Cell block = block_of(grid, position_cell(position));
    uint32_t *bucket = bucket_of(grid, block);
    grid->entries[grid->count++] = (GridEntry){block, position_offset(cell_corner(block), position), *bucket};
    *bucket = grid->count;
}

void v1_grid_free(Grid *grid) {
    free(grid->entries);
    free(grid->buckets);
    *grid = (Grid){0};
}

size_t v1_grid_near(const Grid *grid, Position centre, Fixed range, GridMatch *matches, size_t capacity) {
    Cell first = block_of(grid, position_cell(position_add(centre, (Offset){-range, -range})));
    Cell last = position_cell(position_add(centre, (Offset){range, range}));
    size_t count = 0;
    for (int32_t y = 0; grid->count > 0 && y <= (int32_t)(last.y - first.y); y += (int32_t)grid->side) {
        for (int32_t x = 0; x <= (int32_t)(last.x - first.x); x += (int32_t)grid->side) {
            Cell block = cell_shift(first, x, y);
            Offset origin = position_offset(cell_corner(block), centre);
            for (uint32_t link = *bucket_of(grid, block); link != 0 && count < capacity;) {
                const GridEntry *entry = &grid->entries[link - 1];
                int64_t square =
                    offset_square((Offset){entry->within.x - origin.x, entry->within.y - origin.y});
                /* Written either way, since a branch here could not be foreseen. */
                matches[count] = (GridMatch){link - 1, (uint32_t)(square >> 16)};
                count += (size_t)cell_equal(entry->block, block) & (square <= fixed_square(range));
                link = entry->next;
            }
        }
    }
    return count;
}
