#include "client/tools/scenery.h"

Maze *scenery_maze(uint64_t seed, double density_x, double density_y, uint32_t cached_sectors) {
    return maze_create(
        (MazeDesc){seed, (Fixed)(density_x * FIXED_ONE + 0.5), (Fixed)(density_y * FIXED_ONE + 0.5)},
        cached_sectors);
}

void scenery_add(Scene *scene) {
    Maze *maze = scene->terrain.maze;
    Tick tick = scene->terrain.tick;
    GhostSighting found[GHOSTS_NEAR_MAX];
    size_t count = ghosts_near(maze_desc(maze).seed, scene->camera.position, VIEW_DISTANCE, tick, found,
                               COUNT_OF(found));
    for (size_t i = 0; i < count; i++) {
        const Ghost *ghost = &found[i].ghost;
        GhostState state = ghost_undisturbed(ghost, MODE_CLASSIC);
        scene_add_thing(scene,
                        scene_ghost(ghost, state, found[i].position, ghost_radius(ghost, state, tick)));
    }
    const VaultLayout *vault = maze_vault(maze, position_cell(scene->camera.position));
    if (vault) {
        Position hole = cell_centre(vault_hole(vault));
        scene_add_thing(scene, (SceneThing){.look.kind = THING_HOLE, .position = hole});
    }
}
