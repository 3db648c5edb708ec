#include "common/world/ghost_path.h"
#include "common/world/hall.h"

#include "common/world/sector.h"

#define CIRCLE_COUNT 3
#define TAG_TILE_BITS 5

/* Tiles halve, one side at a time, on the way down. Each halving doubles the ghosts. */
typedef struct TileShape {
    int width_log2, height_log2;
} TileShape;

static TileShape tile_shape(Depth depth) {
    if (depth < 2) {
        return (TileShape){5, 5};
    }
    return depth < 5 ? (TileShape){5, 4} : (TileShape){4, 4};
}

/* The circles' radii are at most 10, 4 and 1 sixteenths of this. */
static Fixed wander_limit(TileShape tile) {
    return FIXED_ONE << (tile.height_log2 - 1);
}

typedef struct Circle {
    int32_t radius_sixteenths;
    int32_t speed; /* In 2^32 parts of a turn a tick, for a wander limit of one cell. */
} Circle;

static const Circle circles[CIRCLE_COUNT] = {{10, 4400000}, {4, 7300000}, {1, 19000000}};

/* One axis of one circle, with 32 bits of fraction. Each has its own odd rate, so the path's period is 2^32
 * ticks. */
static inline int64_t swing(uint32_t bits, Circle circle, Fixed limit, Tick tick) {
    int64_t radius = (int64_t)limit * circle.radius_sixteenths * (160 + (bits & 0x3f) * 3 / 2) >> 12;
    /* The limit is a power of two, so a shift divides by it. */
    uint32_t speed = (uint32_t)circle.speed >> __builtin_ctz((uint32_t)limit / FIXED_ONE);
    uint32_t rate = speed / 1024 * (1024 + (bits >> 6 & 0x3ff));
    rate = (rate + (bits >> 24)) | 1;
    return radius * fine_sine(bits * 0x9e3779b1U + rate * (uint32_t)tick) >> 14;
}

static inline Position add_circle(Position position, uint64_t key, int circle, Fixed limit, Tick tick) {
    uint64_t bits = hash_add(key, (uint64_t)circle);
    position.x += (uint64_t)swing((uint32_t)bits, circles[circle], limit, tick);
    position.y += (uint64_t)swing((uint32_t)(bits >> 32), circles[circle], limit, tick);
    return position;
}

Position ghost_position(const Ghost *ghost, Tick tick) {
    Fixed limit = wander_limit(tile_shape(ghost->anchor.depth));
    Position position = ghost->anchor;
    for (int circle = 0; circle < CIRCLE_COUNT; circle++) {
        position = add_circle(position, ghost->key, circle, limit, tick);
    }
    return position;
}

static Ghost ghost_of_tile(uint64_t tile_hash, Cell corner, TileShape tile, uint32_t index) {
    uint64_t key = hash_add(tile_hash, index);
    Offset within = {(Fixed)(key & 0xffff) << tile.width_log2, (Fixed)(key >> 16 & 0xffff)
                                                                   << tile.height_log2};
    uint32_t mask = (1U << TAG_TILE_BITS) - 1;
    uint32_t tile_tag =
        (corner.x >> tile.width_log2 & mask) << TAG_TILE_BITS | (corner.y >> tile.height_log2 & mask);
    return (Ghost){position_add(cell_corner(corner), within), key, (uint16_t)(tile_tag << 4 | index)};
}

static bool within_square(Position a, Position b, Fixed reach) {
    Offset offset = position_offset(a, b);
    return offset.x >= -reach && offset.x <= reach && offset.y >= -reach && offset.y <= reach;
}

/* Adds one circle at a time, and gives up as soon as the rest cannot bring the ghost in range. */
static bool comes_near(GhostSighting *sighting, Position centre, Fixed range, Fixed limit, Tick tick) {
    Fixed slack = limit;
    sighting->position = sighting->ghost.anchor;
    for (int circle = 0; circle < CIRCLE_COUNT; circle++) {
        if (!within_square(centre, sighting->position, range + slack)) {
            return false;
        }
        sighting->position = add_circle(sighting->position, sighting->ghost.key, circle, limit, tick);
        slack -= limit / 16 * circles[circle].radius_sixteenths;
    }
    return position_within(centre, sighting->position, range);
}

size_t ghosts_near(uint64_t seed, Position centre, Fixed range, Tick tick, GhostSighting *found,
                   size_t capacity) {
    if (hall_holds(centre)) {
        return 0;
    }
    TileShape tile = tile_shape(centre.depth);
    Fixed limit = wander_limit(tile);
    Cell first = position_cell(position_add(centre, (Offset){-range - limit, -range - limit}));
    Cell last = position_cell(position_add(centre, (Offset){range + limit, range + limit}));
    first.x &= ~0U << tile.width_log2;
    first.y &= ~0U << tile.height_log2;

    size_t count = 0;
    for (int32_t y = 0; y <= (int32_t)(last.y - first.y); y += 1 << tile.height_log2) {
        for (int32_t x = 0; x <= (int32_t)(last.x - first.x); x += 1 << tile.width_log2) {
            Cell corner = cell_shift(first, x, y);
            uint64_t tile_hash = place_hash(seed, PURPOSE_GHOSTS, corner);
            for (uint32_t index = 0; index < GHOSTS_PER_TILE && count < capacity; index++) {
                found[count].ghost = ghost_of_tile(tile_hash, corner, tile, index);
                count += comes_near(&found[count], centre, range, limit, tick);
            }
        }
    }
    return count;
}
