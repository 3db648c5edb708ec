#include "client/desktop/screens/backdrop.h"

#include "client/tools/scenery.h"

#include <math.h>

#define SEED 7
#define CORRIDOR_CELLS 5

/* Open to the east, and walled along its south side, which the menu leaves in view. */
static bool starts_corridor(Maze *maze, Cell cell) {
    int walls = 0;
    for (int i = 0; i < CORRIDOR_CELLS; i++) {
        Cell along = cell_shift(cell, i, 0);
        walls += (maze_edge(maze, along, SIDE_SOUTH) == EDGE_WALL) +
                 (maze_edge(maze, along, SIDE_NORTH) == EDGE_WALL);
        if (maze_edge(maze, along, SIDE_EAST) != EDGE_OPEN || maze_in_vault(maze, along)) {
            return false;
        }
    }
    return walls >= CORRIDOR_CELLS + 1 && maze_edge(maze, cell, SIDE_SOUTH) == EDGE_WALL;
}

static Position beyond(const Backdrop *backdrop, float east, float south) {
    return position_add(cell_centre(backdrop->stand),
                        (Offset){(Fixed)(east * FIXED_ONE), (Fixed)(south * FIXED_ONE)});
}

void backdrop_compose(Backdrop *backdrop, Scene *scene) {
    if (!backdrop->maze) {
        backdrop->maze =
            scenery_maze(MODE_CLASSIC, SEED, MAZE_DEFAULT_DENSITY, MAZE_DEFAULT_DENSITY, MAZE_VIEWER_SECTORS);
        for (uint32_t i = 0; i == 0 || !starts_corridor(backdrop->maze, backdrop->stand); i++) {
            backdrop->stand = (Cell){i % SECTOR_SIZE, i / SECTOR_SIZE, 1};
        }
    }
    float seconds = (float)backdrop->age / SECOND;
    Terrain terrain = {.maze = backdrop->maze, .tick = backdrop->age * TICKS_PER_SECOND / SECOND};
    scene_start(scene, terrain, beyond(backdrop, 0.1F * sinf(seconds * 0.21F), 0),
                -0.3F + 0.04F * sinf(seconds * 0.33F));
    scene_add_thing(scene, (SceneThing){.look = {THING_PLAYER, .health = LOOK_FULL_HEALTH},
                                        .position = beyond(backdrop, 1.35F, 0.24F),
                                        .heading = -0.5F,
                                        .id = 1,
                                        .progress = 1});
    scene_add_thing(scene, (SceneThing){.look.kind = THING_DRIFTER,
                                        .position = beyond(backdrop, 2.7F + 0.4F * sinf(seconds * 0.4F),
                                                           -0.2F + 0.15F * sinf(seconds * 0.57F)),
                                        .radius = 0.36F,
                                        .id = SEED});
}
