#include "tests/unit/sound/stage.h"
#include "tests/support/classic.h"

#include <math.h>
#include <stdlib.h>

Stage *stage_create(bool walled) {
    Stage *stage = allocate(1, sizeof *stage);
    Fixed density = walled ? FIXED_ONE : 0;
    Maze *maze = maze_create((MazeDesc){1, density, density, 0}, MAZE_VIEWER_SECTORS);
    Cell cell = {16, 16, 1};
    while (maze_vault(maze, cell) || (walled && (maze_edge(maze, cell, SIDE_EAST) != EDGE_WALL ||
                                                 maze_edge(maze, cell, SIDE_NORTH) != EDGE_WALL ||
                                                 maze_edge(maze, cell, SIDE_SOUTH) != EDGE_WALL))) {
        cell.x += SECTOR_SIZE;
    }
    stage->sound = sound_create();
    stage->view.terrain = (Terrain){.maze = maze, .tick = 1000};
    stage->view.status.stats = body_stats(CLASSIC, THING_PISTOL);
    stage->view.body = body_at(cell_centre(cell), 0);
    stage->view.status.vitals.health = stage->view.status.sheet.full_health = 100;
    stage->view.shot.age = LONG_AGO;
    return stage;
}

Stage *stage_create_expedition(bool walled) {
    Stage *stage = stage_create(walled);
    const Rules *rules = mode_rules(MODE_EXPEDITION);
    Status *status = &stage->view.status;
    stage->plan.demand = DEMAND_KEEPER;
    stage->view.plan = &stage->plan;
    status->mode = MODE_EXPEDITION;
    status->stats = body_stats(rules, THING_PISTOL);
    status->journey = (Journey){.phase = JOURNEY_DEPTH,
                                .depth = 1,
                                .gloam_seconds = 200,
                                .fuel_ticks = (uint32_t)rules->torch_fuel_ticks};
    return stage;
}

void stage_destroy(Stage *stage) {
    sound_destroy(stage->sound);
    maze_destroy(stage->view.terrain.maze);
    free(stage);
}

static Position place(const Stage *stage, int east, int south) {
    return position_add(stage->view.body.position, (Offset){east * FIXED_ONE, south * FIXED_ONE});
}

Cell stage_cell(const Stage *stage, int east, int south) {
    return position_cell(place(stage, east, south));
}

void stage_add_task(Stage *stage, GateDemand demand, int east, int south) {
    DepthPlan *plan = &stage->plan;
    plan->demand = demand;
    plan->tasks[plan->task_count++] = stage_cell(stage, east, south);
    if (demand == DEMAND_BEACONS) {
        plan->fires[plan->fire_count++] = (PlanFire){stage_cell(stage, east, south), THING_BEACON};
    }
}

ViewEntity *stage_add(Stage *stage, ThingKind kind, int east, int south) {
    ViewEntity *seen = &stage->view.things[stage->view.thing_count++];
    *seen = (ViewEntity){
        .id = (EntityId)stage->view.thing_count,
        .look = {.kind = (uint8_t)kind, .weapon = kind == THING_PLAYER ? THING_PISTOL : THING_NONE},
        .position = place(stage, east, south),
        .hurt_age = LONG_AGO,
        .shot_age = LONG_AGO};
    return seen;
}

void stage_add_swelling_ghost(Stage *stage, int east, int south) {
    stage->view.ghosts[stage->view.ghost_count++] =
        (ViewGhost){.position = place(stage, east, south),
                    .state = ghost_start_attack(CALM_GHOST, stage->view.terrain.tick)};
}

void stage_add_crowd(Stage *stage) {
    for (int i = 0; i < 64; i++) {
        ViewEntity *player = stage_add(stage, THING_PLAYER, i % 8 - 4, i / 8 - 4);
        player->shot_age = (float)(i % PISTOL->shot_ticks);
        player->walked = (float)i / 7;
    }
}

void stage_step(Stage *stage) {
    View *view = &stage->view;
    view->terrain.tick++;
    view->shot.age++;
    for (ViewGhost *ghost = view->ghosts; ghost < view->ghosts + view->ghost_count; ghost++) {
        ghost->state = ghost_state_at(ghost->state, view->terrain.tick);
    }
    for (ViewEntity *seen = view->things; seen < view->things + view->thing_count; seen++) {
        if (seen->shot_age < LONG_AGO) {
            seen->shot_age = (float)(((int)seen->shot_age + 1) % PISTOL->shot_ticks);
            seen->walked += (float)CLASSIC->walking_speed / FIXED_ONE;
        }
    }
    sound_update(stage->sound, stage->is_paused ? NULL : view);
    sound_fill(stage->sound, stage->samples, TICK_FRAMES);
}

static float decibels(float power) {
    return 10 * log10f(power + 1e-20F);
}

Levels stage_listen(Stage *stage, int ticks) {
    return stage_listen_beside(stage, NULL, ticks);
}

Levels stage_listen_beside(Stage *stage, Stage *other, int ticks) {
    float sides[2] = {0};
    float treble = 0;
    float peak = 0;
    float sharpest = 0;
    for (int tick = 0; tick < ticks; tick++) {
        stage_step(stage);
        if (other) {
            stage_step(other);
            for (int i = 0; i < 2 * TICK_FRAMES; i++) {
                stage->samples[i] -= other->samples[i];
            }
        }
        for (int i = 0; i < 2 * TICK_FRAMES; i++) {
            float sample = stage->samples[i];
            float change = i < 2 ? 0 : sample - stage->samples[i - 2];
            float bend = i < 4 ? 0 : change - (stage->samples[i - 2] - stage->samples[i - 4]);
            sharpest = MAX(sharpest, bend * bend);
            sides[i % 2] += sample * sample;
            treble += change * change / 2;
            peak = MAX(peak, sample * sample);
        }
    }
    float frames = (float)ticks * (int)TICK_FRAMES;
    return (Levels){decibels(sides[0] / frames),
                    decibels(sides[1] / frames),
                    decibels((sides[0] + sides[1]) / 2 / frames),
                    decibels(peak),
                    decibels(treble / frames),
                    decibels(sharpest)};
}
