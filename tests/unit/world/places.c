#include "tests/unit/world/places.h"

#include "tests/support/test.h"

#define SEARCH_SIDE 128

Terrain usual_terrain(void) {
    return (Terrain){.maze = maze_create((MazeDesc){5, FIXED_ONE / 2, FIXED_ONE / 2, 0}, 64)};
}

static bool has_shape(Maze *maze, Cell cell, unsigned walls, unsigned gaps) {
    for (Side side = 0; side < SIDE_COUNT; side++) {
        Edge edge = maze_edge(maze, cell, side);
        if ((walls >> side & 1 && edge != EDGE_WALL) || (gaps >> side & 1 && edge != EDGE_OPEN)) {
            return false;
        }
    }
    return !maze_in_vault(maze, cell);
}

static Cell candidate(int index) {
    assert_true(index < SEARCH_SIDE * SEARCH_SIDE);
    return cell_shift((Cell){.depth = 1}, index % SEARCH_SIDE - 2, index / SEARCH_SIDE - 2);
}

Cell find_cell(Maze *maze, unsigned walls, unsigned gaps) {
    int index = 0;
    while (!has_shape(maze, candidate(index), walls, gaps)) {
        index++;
    }
    return candidate(index);
}

Cell find_wall_end(Maze *maze) {
    for (int index = 0;; index++) {
        Cell cell = candidate(index);
        if (has_shape(maze, cell, 1 << SIDE_NORTH, 1 << SIDE_WEST) &&
            has_shape(maze, cell_shift(cell, -1, -1), 0, 1 << SIDE_EAST | 1 << SIDE_SOUTH)) {
            return cell;
        }
    }
}
