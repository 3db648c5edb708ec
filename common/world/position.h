/* Places in a plane that wraps after 2^32 cells. Compare them only through their difference. */
#pragma once

#include "common/base/fixed.h"
#include "common/base/util.h"

/* Counts from 1. */
typedef uint16_t Depth;

#define DEPTH_MAX 9999

/* 32 bits of cell and 32 of fraction. x grows east and y south. */
typedef struct Position {
    uint64_t x, y;
    Depth depth;
} Position;

typedef struct Cell {
    uint32_t x, y;
    Depth depth;
} Cell;

/* A short way, in cells. */
typedef struct Offset {
    Fixed x, y;
} Offset;

/* In the order of their angles: side * ANGLE_QUARTER points at a side. */
typedef enum Side { SIDE_EAST, SIDE_SOUTH, SIDE_WEST, SIDE_NORTH, SIDE_COUNT } Side;

/* Offsets stop growing here, on each axis, so that their squares fit. */
#define OFFSET_LIMIT (16000 * FIXED_ONE)

static inline Side side_opposite(Side side) {
    return (Side)(side ^ 2U);
}

static inline Cell cell_shift(Cell cell, int32_t dx, int32_t dy) {
    return (Cell){cell.x + (uint32_t)dx, cell.y + (uint32_t)dy, cell.depth};
}

static inline Cell cell_beside(Cell cell, Side side) {
    return cell_shift(cell, (side == SIDE_EAST) - (side == SIDE_WEST),
                      (side == SIDE_SOUTH) - (side == SIDE_NORTH));
}

static inline bool cell_equal(Cell a, Cell b) {
    return a.x == b.x && a.y == b.y && a.depth == b.depth;
}

static inline Position cell_corner(Cell cell) {
    return (Position){(uint64_t)cell.x << 32, (uint64_t)cell.y << 32, cell.depth};
}

static inline Position position_add(Position position, Offset offset) {
    position.x += (uint64_t)offset.x << 16;
    position.y += (uint64_t)offset.y << 16;
    return position;
}

static inline Position cell_centre(Cell cell) {
    return position_add(cell_corner(cell), (Offset){FIXED_ONE / 2, FIXED_ONE / 2});
}

static inline Cell position_cell(Position position) {
    return (Cell){(uint32_t)(position.x >> 32), (uint32_t)(position.y >> 32), position.depth};
}

/* From the north-west corner of the position's cell. */
static inline Offset position_in_cell(Position position) {
    return (Offset){(uint16_t)(position.x >> 16), (uint16_t)(position.y >> 16)};
}

static inline bool position_equal(Position a, Position b) {
    return a.x == b.x && a.y == b.y && a.depth == b.depth;
}

/* Ignores depth. */
static inline Offset position_offset(Position from, Position to) {
    int64_t x = (int64_t)(to.x - from.x) >> 16;
    int64_t y = (int64_t)(to.y - from.y) >> 16;
    return (Offset){(Fixed)CLAMP(x, -OFFSET_LIMIT, OFFSET_LIMIT),
                    (Fixed)CLAMP(y, -OFFSET_LIMIT, OFFSET_LIMIT)};
}

static inline int64_t offset_square(Offset offset) {
    return fixed_square(offset.x) + fixed_square(offset.y);
}

static inline Fixed offset_length(Offset offset) {
    return fixed_root(offset_square(offset));
}

static inline Offset offset_scale(Offset offset, Fixed factor) {
    return (Offset){fixed_mul(offset.x, factor), fixed_mul(offset.y, factor)};
}

/* One cell long. */
static inline Offset offset_toward(Angle angle) {
    return (Offset){fixed_cos(angle), fixed_sin(angle)};
}

static inline Angle offset_angle(Offset offset) {
    return fixed_atan2(offset.y, offset.x);
}

/* The square of the distance, for ranking. Other depths are further than anything. */
static inline int64_t position_square(Position a, Position b) {
    return a.depth == b.depth ? offset_square(position_offset(a, b)) : INT64_MAX;
}

static inline bool position_within(Position a, Position b, Fixed distance) {
    return position_square(a, b) <= fixed_square(distance);
}
