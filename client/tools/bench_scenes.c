#include "client/tools/bench_scenes.h"

#include "client/tools/scenery.h"
#include "common/render/effect_looks.h"
#include "common/render/vec.h"
#include "common/world/body.h"
#include "common/world/shot.h"

#include <stdlib.h>
#include <string.h>

#define TICKS_PER_FRAME 2
#define ROUTE_CELLS 8
#define VISIT_SIDE 128
#define CROWD_SIDE 8

struct BenchScene {
    BenchSceneKind kind;
    Mode mode;
    Terrain terrain;
    Random random;
    Cell route[ROUTE_CELLS]; /* The camera is `progress` of the way round the bend in the second. */
    float progress;
    uint32_t steps;
    uint32_t visited[VISIT_SIDE][VISIT_SIDE]; /* At which step. Far cells share a place. */
    Scene scene;
};

static uint32_t *last_visit(BenchScene *bench, Cell cell) {
    return &bench->visited[cell.y % VISIT_SIDE][cell.x % VISIT_SIDE];
}

/* Goes on to the open neighbour that was visited longest ago. */
static void extend_route(BenchScene *bench) {
    Cell last = bench->route[ROUTE_CELLS - 1];
    Cell next = cell_beside(last, SIDE_EAST);
    bool straight = bench->kind == BENCH_SCENE_CROWD || bench->kind == BENCH_SCENE_CORRIDOR;
    uint32_t oldest = UINT32_MAX;
    uint32_t first = random_below(&bench->random, SIDE_COUNT);
    for (uint32_t i = 0; i < SIDE_COUNT && !straight; i++) {
        Side side = (Side)((first + i) % SIDE_COUNT);
        if (!terrain_blocks(&bench->terrain, last, side) &&
            *last_visit(bench, cell_beside(last, side)) < oldest) {
            next = cell_beside(last, side);
            oldest = *last_visit(bench, next);
        }
    }
    memmove(bench->route, bench->route + 1, sizeof bench->route - sizeof(Cell));
    bench->route[ROUTE_CELLS - 1] = next;
    *last_visit(bench, next) = ++bench->steps;
}

BenchScene *bench_scene_create(BenchSceneKind kind, uint64_t seed, Depth depth) {
    BenchScene *bench = allocate(1, sizeof *bench);
    double across = kind == BENCH_SCENE_CROWD || kind == BENCH_SCENE_CORRIDOR ? 0 : MAZE_DEFAULT_DENSITY;
    double along = kind == BENCH_SCENE_CORRIDOR ? 1 : across;
    bench->kind = kind;
    bench->mode = depth > 0 ? MODE_EXPEDITION : MODE_CLASSIC;
    bench->terrain.maze = scenery_maze(bench->mode, seed, across, along, MAZE_VIEWER_SECTORS);
    bench->random.state = seed;
    /* No vault reaches a sector's first row, so a straight route along it meets none. */
    bench->route[ROUTE_CELLS - 1] = (Cell){0, 0, MAX(depth, 1)};
    for (int i = 0; i < ROUTE_CELLS; i++) {
        extend_route(bench);
    }
    return bench;
}

void bench_scene_destroy(BenchScene *bench) {
    maze_destroy(bench->terrain.maze);
    free(bench);
}

static Offset offset_of(float east, float south) {
    return (Offset){(Fixed)(east * FIXED_ONE), (Fixed)(south * FIXED_ONE)};
}

/* Some cells ahead of the camera, on a curve that rounds the route's corners. */
static Position along_route(const BenchScene *bench, float ahead) {
    float place = bench->progress + ahead;
    float part = fraction(place);
    const Cell *bend = &bench->route[(int)place + 1];
    Position middle = cell_centre(*bend);
    Offset back = position_offset(middle, cell_centre(bend[-1]));
    Offset on = position_offset(middle, cell_centre(bend[1]));
    middle = position_add(middle, offset_scale(back, (Fixed)((1 - part) * (1 - part) / 2 * FIXED_ONE)));
    return position_add(middle, offset_scale(on, (Fixed)(part * part / 2 * FIXED_ONE)));
}

static float heading_on_route(const BenchScene *bench, float ahead) {
    return angle_radians(
        offset_angle(position_offset(along_route(bench, ahead), along_route(bench, ahead + 1))));
}

/* Empties the magazine, reloads, and starts again. */
static void add_shooting(Scene *scene, Tick tick) {
    const WeaponRow *row = &thing_row(scene->weapon.kind)->weapon;
    Tick firing = row->magazine * row->shot_ticks;
    Tick age = tick % (firing + row->reload_ticks);
    if (age >= firing) {
        scene->weapon.reload = fixed_cells(FIXED_RATIO(age - firing, row->reload_ticks));
        return;
    }
    float since_shot = fixed_cells(FIXED_RATIO(age % row->shot_ticks, row->shot_ticks));
    scene->weapon.kick = 1 - since_shot;
    Angle heading = (Angle)(int)(scene->camera.heading / TURN_RADIANS * 65536);
    Shot shot = shot_aim(scene->camera.position, heading, 0, row->range, &scene->terrain);
    scene_add_impact(scene, (SceneImpact){.position = shot_end(&shot),
                                          .height = fixed_cells(shot_end_height(&shot)),
                                          .age = since_shot * (float)row->shot_ticks / TICKS_PER_SECOND,
                                          .heading = scene->camera.heading + TURN_RADIANS / 2,
                                          .size = 1,
                                          .struck = SUBSTANCE_STONE,
                                          .seed = (uint32_t)(tick / row->shot_ticks)});
}

static SceneThing walker(ThingKind kind, uint32_t id, Position position, float heading, float walked) {
    return (SceneThing){
        .look = {.kind = (uint8_t)kind, .health = LOOK_FULL_HEALTH, .colour = id % PLAYER_COLOUR_COUNT},
        .position = position,
        .heading = heading,
        .id = id,
        .walk_phase = walked + (float)id * 0.37F};
}

/* A wedge that fills the view, from a cell and a half to about seven cells ahead. */
static void add_crowd(Scene *scene, float walked) {
    for (uint32_t row = 0; row < CROWD_SIDE; row++) {
        for (uint32_t column = 0; column < CROWD_SIDE; column++) {
            uint32_t id = row * CROWD_SIDE + column;
            float ahead = 1.5F + 0.7F * (float)row + 0.6F * chance(id, 0);
            float aside = (((float)column + chance(id, 1)) / CROWD_SIDE - 0.5F) * 1.7F * ahead;
            Position position = position_add(scene->camera.position, offset_of(ahead, aside));
            SceneThing player = walker(THING_PLAYER, id, position, chance(id, 2) * TURN_RADIANS, walked);
            player.muzzle_flash = most(1 - 3 * fraction(walked + chance(id, 3)), 0);
            scene_add_thing(scene, player);
        }
    }
}

/* Six more mates, strung out along the route. */
static void add_torches(const BenchScene *bench, Scene *scene, float walked) {
    const Rules *rules = mode_rules(MODE_EXPEDITION);
    scene_set_light(scene, rules, rules->torch_fuel_ticks);
    for (uint32_t id = 2; id < PLAYER_COLOUR_COUNT; id++) {
        float ahead = 0.55F * (float)id + 0.4F;
        scene_add_thing(scene, walker(THING_PLAYER, id, along_route(bench, ahead),
                                      heading_on_route(bench, MIN(ahead, 4)), walked));
    }
    for (SceneThing *thing = scene->things; thing < scene->things + scene->thing_count; thing++) {
        if (thing_is(thing->look.kind, CATEGORY_PLAYER)) {
            thing->look.light = (uint8_t)(rules->torch_reach / LOOK_STEP);
        }
    }
}

/* All of it lies on the next five cells of the route. The small marks are on the floor and the ceiling. */
static void add_battle(const BenchScene *bench, Scene *scene) {
    for (uint32_t i = 0; i < SCENE_MARKS_MAX; i++) {
        Position place = position_add(along_route(bench, 0.5F + 4.4F * chance(i, 0)),
                                      offset_of(0.6F * chance(i, 1) - 0.3F, 0.6F * chance(i, 2) - 0.3F));
        const ImpactLook *look = &impact_looks[i % 40 == 0  ? IMPACT_BLAST
                                               : i % 5 == 0 ? IMPACT_SPLASH
                                                            : IMPACT_BULLET];
        scene_add_mark(scene, (SceneMark){.position = place,
                                          .height = i % 5 == 1 ? 1 : 0,
                                          .stamp = look->stamp,
                                          .radius = look->mark_radius,
                                          .room = {1, 1, 1, 1},
                                          .tint = look->mark_tint,
                                          .strength = 1});
        if (i % 4 == 0) {
            scene_add_impact(scene, (SceneImpact){.position = place,
                                                  .height = 0.4F,
                                                  .age = IMPACT_SECONDS * chance(i, 3),
                                                  .size = 1,
                                                  .struck = SUBSTANCE_STONE,
                                                  .seed = i});
        }
        if (i % 10 == 0) {
            scene_add_thing(scene, (SceneThing){.look = {.kind = i % 20 ? THING_GUARD : THING_STALKER,
                                                         .pose = POSE_SPENT},
                                                .position = place,
                                                .heading = (float)i,
                                                .id = i,
                                                .progress = 1,
                                                .wound.dead_seconds = 5});
        }
    }
}

Scene *bench_scene_next(BenchScene *bench) {
    Tick tick = bench->terrain.tick += TICKS_PER_FRAME;
    bench->progress += fixed_cells(mode_rules(MODE_CLASSIC)->walking_speed) * TICKS_PER_FRAME;
    if (bench->progress >= 1) {
        bench->progress -= 1;
        extend_route(bench);
    }
    Scene *scene = &bench->scene;
    float walked = bench->progress;
    scene_start(scene, bench->terrain, along_route(bench, 0), heading_on_route(bench, 0));
    scene->camera.eye_height += 0.012F * wave(2 * walked);
    scene->weapon = (SceneWeapon){THING_PISTOL, .walk_phase = walked, .bob = 1};
    add_shooting(scene, tick);
    scene_set_light(scene, mode_rules(bench->mode), mode_rules(bench->mode)->torch_fuel_ticks);
    scenery_add(scene, bench->mode);
    if (bench->kind == BENCH_SCENE_CROWD) {
        add_crowd(scene, walked);
        return scene;
    }
    scene_add_thing(scene,
                    walker(THING_PLAYER, 1, along_route(bench, 2.8F), heading_on_route(bench, 2.8F), walked));
    static const ThingKind enemies[] = {THING_STALKER, THING_GUARD, THING_BRUTE};
    scene_add_thing(scene,
                    walker(enemies[bench->steps / 16 % COUNT_OF(enemies)], bench->steps / 16,
                           along_route(bench, 4), heading_on_route(bench, 4) + TURN_RADIANS / 2, walked));
    if (bench->kind == BENCH_SCENE_TORCHES) {
        add_torches(bench, scene, walked);
    }
    if (bench->kind == BENCH_SCENE_BATTLE) {
        add_battle(bench, scene);
    }
    bool is_bursting = bench->kind == BENCH_SCENE_GHOST;
    scene_add_thing(
        scene, (SceneThing){.look = {THING_DRIFTER, .pose = is_bursting ? POSE_BURSTING : POSE_READY},
                            .position = along_route(bench, is_bursting ? 1 : 2),
                            .radius = is_bursting ? fixed_cells(thing_row(THING_DRIFTER)->ghost.burst_radius)
                                                  : 0.26F});
    return scene;
}
