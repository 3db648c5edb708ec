#include "client/tools/scenery.h"

#include "client/core/view_hazards.h"

Maze *scenery_maze(Mode mode, uint64_t seed, double density_x, double density_y, uint32_t cached_sectors) {
    return maze_create((MazeDesc){seed, (Fixed)(density_x * FIXED_ONE + 0.5),
                                  (Fixed)(density_y * FIXED_ONE + 0.5), mode_rules(mode)->stratum_depths},
                       cached_sectors);
}

static void add_hazards(Scene *scene) {
    Maze *maze = scene->terrain.maze;
    Cell cells[HAZARDS_SHOWN_MAX];
    size_t count = view_list_hazards(maze, scene->camera.position, cells);
    for (size_t i = 0; i < count; i++) {
        ViewEntity hazard = view_hazard(&scene->terrain, cells[i]);
        scene_add_thing(scene, (SceneThing){.look = hazard.look,
                                            .position = hazard.position,
                                            .heading = angle_radians(hazard.heading),
                                            .id = hazard.id});
    }
}

void scenery_add(Scene *scene, Mode mode) {
    add_hazards(scene);
    Maze *maze = scene->terrain.maze;
    Tick tick = scene->terrain.tick;
    GhostSighting found[GHOSTS_NEAR_MAX];
    size_t count = ghosts_near(maze_desc(maze).seed, scene->camera.position, VIEW_DISTANCE, tick, found,
                               COUNT_OF(found));
    for (size_t i = 0; i < count; i++) {
        const Ghost *ghost = &found[i].ghost;
        GhostState state = ghost_undisturbed(ghost, mode, tick);
        scene_add_thing(scene,
                        scene_ghost(ghost, state, found[i].position, ghost_radius(ghost, state, tick)));
    }
    const VaultLayout *vault = maze_vault(maze, position_cell(scene->camera.position));
    if (vault) {
        Position hole = cell_centre(vault_hole(vault));
        scene_add_thing(scene, (SceneThing){.look.kind = THING_HOLE, .position = hole});
    }
}

static void add_fixture(Scene *scene, ThingKind kind, Cell cell, Pose pose) {
    scene_add_thing(
        scene,
        (SceneThing){.look = {.kind = (uint8_t)kind, .pose = (uint8_t)pose, .health = LOOK_FULL_HEALTH},
                     .position = cell_centre(cell),
                     .id = cell.x + cell.y});
}

void scenery_add_plan(Scene *scene, const DepthPlan *plan) {
    scene->darkness.vault = plan->vault;
    for (size_t i = 0; i < plan->fire_count; i++) {
        add_fixture(scene, plan->fires[i].kind, plan->fires[i].cell, POSE_SPENT);
    }
    for (size_t i = 0; i < plan->oil_count; i++) {
        add_fixture(scene, THING_OIL, plan->oil[i], POSE_READY);
    }
    add_fixture(scene, THING_CAMPFIRE, plan->camp_fire, POSE_READY);
    add_fixture(scene, THING_CASK, plan->camp_cask, POSE_READY);
    if (plan->demand == DEMAND_EMBER) {
        add_fixture(scene, THING_SHRINE, plan->tasks[0], POSE_READY);
        add_fixture(scene, THING_EMBER, plan->tasks[0], POSE_READY);
    } else if (plan->demand == DEMAND_KEEPER) {
        add_fixture(scene, THING_KEEPER, plan->tasks[0], POSE_READY);
    }
}
