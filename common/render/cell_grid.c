#include "common/render/cell_grid.h"

#include "common/world/hazard.h"

#define TICKS_PER_FLOOD_FRAME 5

bool door_is_gate(Maze *maze, Cell cell, Side side) {
    return vault_door_at(maze_vault(maze, cell), cell, side) == VAULT_GATE;
}

static void mark(CellGrid *grid, int x, int y, uint32_t bits, bool set) {
    if (x >= 0 && y >= 0) {
        grid->cells[y][x] = set ? grid->cells[y][x] | bits : grid->cells[y][x] & ~bits;
    }
}

static void mark_wall(CellGrid *grid, int x, int y, Side side, bool stands) {
    mark(grid, x, y, 1U << side, stands);
    mark(grid, x - (side == SIDE_WEST), y - (side == SIDE_NORTH), 1U << side_opposite(side), stands);
}

static void fill_cell(CellGrid *grid, Maze *maze, int x, int y) {
    Cell cell = cell_shift(grid->corner, x, y);
    bool in_vault = maze_in_vault(maze, cell);
    Theme theme = grid->is_camp ? theme_of_camp()
                  : in_vault    ? theme_of_vault(grid->stratum, cell.depth)
                                : theme_of_region(grid->stratum, maze_region(maze, cell), cell.depth);
    if (grid->stratum != STRATUM_NONE && hazard_is_flooded(maze, cell_centre(cell))) {
        theme.floor = MATERIAL_FLOOD;
    }
    grid->themes[y][x] = theme;
    grid->cells[y][x] = (uint32_t)theme.floor << CELL_FLOOR_SHIFT |
                        (uint32_t)theme.ceiling << CELL_CEILING_SHIFT | (in_vault ? CELL_IN_VAULT : 0);
    for (Side side = SIDE_WEST; side <= SIDE_NORTH; side++) {
        Edge edge = maze_edge(maze, cell, side);
        mark_wall(grid, x, y, side, edge != EDGE_OPEN);
        if (edge == EDGE_DOOR && grid->door_count < GRID_DOORS_MAX) {
            grid->doors[grid->door_count++] = (GridDoor){x, y, side, door_is_gate(maze, cell, side), {0}};
        }
    }
    bool post = maze_has_post(maze, cell);
    for (int corner = 0; corner < 4; corner++) {
        mark(grid, x - corner % 2, y - corner / 2, (uint32_t)CELL_POST_NW << corner, post);
    }
}

static void ripple(CellGrid *grid, Material frame) {
    for (int y = 0; y < GRID_SIZE && frame != grid->flood; y++) {
        for (int x = 0; x < GRID_SIZE; x++) {
            if (grid->themes[y][x].floor == MATERIAL_FLOOD) {
                mark(grid, x, y, (uint32_t)UINT8_MAX << CELL_FLOOR_SHIFT, false);
                mark(grid, x, y, (uint32_t)frame << CELL_FLOOR_SHIFT, true);
            }
        }
    }
    grid->flood = frame;
}

void cell_grid_update(CellGrid *grid, const Scene *scene) {
    const Terrain *terrain = &scene->terrain;
    Position camera = scene->camera.position;
    Cell corner = cell_shift(position_cell(camera), -GRID_REACH, -GRID_REACH);
    MazeDesc maze = maze_desc(terrain->maze);
    if (!grid->filled || !cell_equal(corner, grid->corner) || !maze_desc_equal(maze, grid->maze) ||
        scene->darkness.is_camp != grid->is_camp) {
        grid->is_camp = scene->darkness.is_camp;
        grid->filled = true;
        grid->maze = maze;
        grid->stratum = maze_stratum(terrain->maze, camera.depth);
        grid->flood = MATERIAL_FLOOD;
        grid->corner = corner;
        grid->door_count = 0;
        for (int y = 0; y < GRID_SIZE; y++) {
            for (int x = 0; x < GRID_SIZE; x++) {
                fill_cell(grid, terrain->maze, x, y);
            }
        }
    }
    if (hazard_floods(hazard_row(terrain->maze, camera.depth))) {
        ripple(grid,
               MATERIAL_FLOOD + (Material)((uint64_t)terrain->tick / TICKS_PER_FLOOD_FRAME % FLOOD_FRAMES));
    }
    Offset within = position_in_cell(camera);
    grid->camera_x = GRID_REACH + fixed_cells(within.x);
    grid->camera_y = GRID_REACH + fixed_cells(within.y);
    for (int i = 0; i < grid->door_count; i++) {
        GridDoor *door = &grid->doors[i];
        door->state = terrain_door(terrain, cell_shift(corner, door->x, door->y), door->side);
        mark_wall(grid, door->x, door->y, door->side, door->state.opened < FIXED_ONE);
    }
}
