#include "client/core/traces.h"

#include "common/render/effect_looks.h"
#include "common/render/vec.h"
#include "common/world/ray.h"

#include <string.h>

#define FADING_SECONDS 6
#define DECAY_SECONDS 3
#define FALLING_SECONDS 0.5F
#define SPREADING_SECONDS 3
#define SPATTER_REACH CELLS(0.9)

/* Rounding leaves the end of a shot this near to what stopped it. */
#define TOUCHING CELLS(0.02)

static void remove_item(void *items, size_t *count, size_t size, size_t index) {
    char *item = (char *)items + index * size;
    memmove(item, item + size, (--*count - index) * size);
}

#define APPEND(items, count, item)                                                                           \
    do {                                                                                                     \
        if ((count) == COUNT_OF(items)) {                                                                    \
            remove_item(items, &(count), sizeof *(items), 0);                                                \
        }                                                                                                    \
        (items)[(count)++] = (item);                                                                         \
    } while (0)

static Offset step_toward(Side side, Fixed length) {
    return offset_scale(offset_toward((Angle)(side * ANGLE_QUARTER)), length);
}

static bool find_wall(const Terrain *terrain, Position from, Offset direction, Fixed limit, RayHit *hit) {
    Ray ray = ray_start(terrain, from, direction, limit);
    return ray_next(&ray, hit);
}

void traces_add_impact(Traces *traces, Occasion occasion, SceneImpact impact) {
    impact.seed = (uint32_t)hash_add(occasion.seed, impact.position.x ^ impact.position.y << 7);
    APPEND(traces->impacts, traces->impact_count, ((KeptImpact){impact, occasion.at}));
}

/* Marks that lie on top of each other would only cost time, so the newer takes the older's place. */
static void remove_covered(Traces *traces, const SceneMark *mark) {
    float near = mark->radius * 0.4F;
    for (size_t i = traces->mark_count; i-- > 0;) {
        const SceneMark *old = &traces->marks[i].shown;
        if (old->stamp == mark->stamp && old->facing == mark->facing && old->radius < mark->radius * 1.5F &&
            fabsf(old->height - mark->height) < near &&
            position_within(old->position, mark->position, (Fixed)(near * FIXED_ONE))) {
            remove_item(traces->marks, &traces->mark_count, sizeof *traces->marks, i);
        }
    }
}

/* `wall` is NULL for the floor or the ceiling. */
static void add_mark(Traces *traces, Occasion occasion, KeptMark kept, const RayHit *wall) {
    SceneMark *mark = &kept.shown;
    Position clear = mark->position;
    if (wall) {
        mark->facing = (Side)((wall->heading + 2) % SIDE_COUNT);
        mark->height = bound(mark->height, 0.01F, 0.99F);
        clear = position_add(clear, step_toward(mark->facing, TOUCHING));
        kept.is_on_door = wall->surface == SURFACE_DOOR;
        kept.door_cell = wall->cell;
        kept.door_side = wall->heading == SIDE_EAST || wall->heading == SIDE_WEST ? SIDE_WEST : SIDE_NORTH;
    }
    uint64_t key = hash_add(occasion.seed, mark->position.x ^ mark->position.y << 7);
    mark->turn = chance(key, 0) * TURN_RADIANS;
    mark->radius *= 0.85F + 0.3F * chance(key, 1);
    for (Side side = 0; side < SIDE_COUNT; side++) {
        RayHit hit;
        /* A post hides what goes on behind it, and a wall would let it through to the next corridor. */
        bool is_stopped = find_wall(occasion.terrain, clear, step_toward(side, FIXED_ONE),
                                    (Fixed)(mark->radius * FIXED_ONE), &hit);
        mark->room[side] = is_stopped ? fixed_cells(hit.distance + WALL_HALF_THICKNESS) : mark->radius;
    }
    kept.at = occasion.at;
    remove_covered(traces, mark);
    APPEND(traces->marks, traces->mark_count, kept);
}

static KeptMark mark_of(Impact impact, Position position, float height) {
    const ImpactLook *look = &impact_looks[impact];
    return (KeptMark){.shown = {.position = position,
                                .height = height,
                                .stamp = look->stamp,
                                .radius = look->mark_radius,
                                .tint = look->mark_tint,
                                .glow = look->glow},
                      .hot_seconds = look->hot_seconds};
}

bool traces_add_miss(Traces *traces, Occasion occasion, const Shot *shot, Impact impact) {
    float height = fixed_cells(shot_end_height(shot));
    SceneImpact shown = {.position = shot_end(shot),
                         .height = bound(height, 0, 1),
                         .size = 1,
                         .impact = impact,
                         .heading = angle_radians(offset_angle(shot->direction)),
                         .struck = SUBSTANCE_STONE};
    RayHit wall;
    if (find_wall(occasion.terrain, shot->origin, shot->direction, shot->reach + TOUCHING, &wall)) {
        shown.position = position_add(shot->origin, offset_scale(shot->direction, wall.distance));
        shown.heading = angle_radians((Angle)((wall.heading + 2) * ANGLE_QUARTER));
        shown.struck = wall.surface == SURFACE_DOOR ? SUBSTANCE_WOOD : SUBSTANCE_STONE;
        add_mark(traces, occasion, mark_of(impact, shown.position, height), &wall);
    } else if (fabsf(height - 0.5F) > 0.5F - fixed_cells(TOUCHING)) {
        shown.rise = height < 0.5F ? 0.7F : -0.7F;
        add_mark(traces, occasion, mark_of(impact, shown.position, roundf(shown.height)), NULL);
    } else {
        return false;
    }
    traces_add_impact(traces, occasion, shown);
    return true;
}

void traces_add_scorch(Traces *traces, Occasion occasion, Position place, Impact impact, float radius) {
    KeptMark mark = mark_of(impact, place, 0);
    mark.shown.radius = radius;
    add_mark(traces, occasion, mark, NULL);
    for (Side side = 0; side < SIDE_COUNT; side++) {
        RayHit wall;
        if (find_wall(occasion.terrain, place, step_toward(side, FIXED_ONE),
                      (Fixed)(radius * 0.8F * FIXED_ONE), &wall)) {
            float away = fixed_cells(wall.distance);
            mark = mark_of(impact, position_add(place, step_toward(side, wall.distance)), radius * 0.2F);
            mark.shown.radius = sqrtf(radius * radius - away * away);
            add_mark(traces, occasion, mark, &wall);
        }
    }
}

void traces_add_spatter(Traces *traces, Occasion occasion, Position body, Angle push, uint32_t tint) {
    Offset way =
        offset_toward((Angle)(push + (int)((chance(occasion.seed, 0) - 0.5F) * ANGLE_QUARTER * 0.6F)));
    RayHit wall;
    bool is_on_wall = find_wall(occasion.terrain, body, way, SPATTER_REACH, &wall);
    float luck = chance(occasion.seed, 1);
    Fixed reach = is_on_wall ? wall.distance : (Fixed)((0.15F + 0.6F * luck) * (float)SPATTER_REACH);
    SceneMark mark = {.position = position_add(body, offset_scale(way, reach)),
                      .height = is_on_wall ? 0.25F + 0.3F * luck : 0,
                      .stamp = STAMP_SPLASH,
                      .radius = 0.19F,
                      .tint = tint};
    add_mark(traces, occasion, (KeptMark){.shown = mark}, is_on_wall ? &wall : NULL);
}

void traces_add_pool(Traces *traces, Occasion occasion, Position body, float radius, uint32_t tint) {
    SceneMark mark = {.position = body, .stamp = STAMP_POOL, .radius = radius, .tint = tint};
    add_mark(traces, occasion, (KeptMark){.shown = mark, .spreading_seconds = SPREADING_SECONDS}, NULL);
}

void traces_keep_remains(Traces *traces, double died_at, SceneThing body) {
    for (Remains *remains = traces->remains; remains < traces->remains + traces->remains_count; remains++) {
        if (remains->shown.id == body.id) {
            remains->shown.position = body.position;
            return;
        }
    }
    APPEND(traces->remains, traces->remains_count, ((Remains){body, died_at}));
}

static void show_mark(const KeptMark *kept, float age, Scene *scene) {
    SceneMark mark = kept->shown;
    /* It would hang in the air as the door slid from under it. */
    if (age >= MARK_SECONDS ||
        (kept->is_on_door && terrain_door(&scene->terrain, kept->door_cell, kept->door_side).opened > 0)) {
        return;
    }
    float heat = age < kept->hot_seconds ? 1 - age / kept->hot_seconds : 0;
    mark.heat = heat * heat;
    mark.strength = ease(MARK_SECONDS, MARK_SECONDS - FADING_SECONDS, age);
    if (age < kept->spreading_seconds) {
        mark.radius *= 0.05F + 0.95F * sqrtf(age / kept->spreading_seconds);
    }
    scene_add_mark(scene, mark);
}

static void show_remains(const Remains *remains, float age, Scene *scene) {
    SceneThing body = remains->shown;
    body.progress = least(age / FALLING_SECONDS, 1);
    body.wound.dead_seconds = most(age, 1e-3F);
    body.wound.decay = ease(REMAINS_SECONDS - DECAY_SECONDS, REMAINS_SECONDS, age);
    for (SceneThing *thing = scene->things; thing < scene->things + scene->thing_count; thing++) {
        if (thing->id == body.id && thing->look.kind == body.look.kind) {
            body.hit_flash = thing->hit_flash;
            *thing = thing->look.pose == POSE_SPENT ? body : *thing;
            return;
        }
    }
    if (age < REMAINS_SECONDS) {
        scene_add_thing(scene, body);
    }
}

void traces_show(const Traces *traces, double now, Scene *scene) {
    for (size_t i = 0; i < traces->impact_count; i++) {
        SceneImpact impact = traces->impacts[i].shown;
        impact.age = (float)(now - traces->impacts[i].at);
        if (impact.age < IMPACT_SECONDS) {
            scene_add_impact(scene, impact);
        }
    }
    for (size_t i = 0; i < traces->mark_count; i++) {
        show_mark(&traces->marks[i], (float)(now - traces->marks[i].at), scene);
    }
    for (size_t i = 0; i < traces->remains_count; i++) {
        show_remains(&traces->remains[i], (float)(now - traces->remains[i].at), scene);
    }
}
