#include "common/render/staging.h"

#include "common/render/models.h"

typedef enum Role { ROLE_THING, ROLE_SPARK } Role;

typedef struct Actor {
    int64_t square; /* Of its distance. */
    Role role;
    size_t index;
} Actor;

typedef struct Cast {
    Position camera;
    size_t count;
    Actor actors[SCENE_THINGS_MAX + SCENE_SPARKS_MAX];
} Cast;

/* Keeps the furthest first. The C library's sort may allocate. */
static void enlist(Cast *cast, Role role, size_t index, Position position) {
    Actor actor = {position_square(cast->camera, position), role, index};
    if (actor.square > fixed_square(VIEW_DISTANCE)) {
        return;
    }
    size_t place = cast->count++;
    for (; place > 0 && cast->actors[place - 1].square < actor.square; place--) {
        cast->actors[place] = cast->actors[place - 1];
    }
    cast->actors[place] = actor;
}

Model *model_of(ThingKind kind) {
    static Model *const models[THING_KIND_COUNT] = {
        NULL,
#define THING(category, id, name, model, ...) model_##model,
#include "common/content/things.def"
    };
    return models[kind];
}

static void stage_thing(Plan *plan, const SceneThing *thing) {
    Rig rig = rig_at(plan, thing->position, thing->heading);
    rig.flash = bound(thing->hit_flash, 0, 1) * (plan->no_flashes ? 0.3F : 1);
    if (thing->look.kind != THING_NONE) {
        model_of(thing->look.kind)(rig, thing);
    }
}

static void stage_actors(Plan *plan, const Scene *scene) {
    Cast cast;
    cast.camera = scene->camera.position;
    cast.count = 0;
    for (size_t i = 0; i < scene->thing_count; i++) {
        const SceneThing *thing = &scene->things[i];
        if (!scene->negative || thing->attacker || !thing_is(thing->look.kind, CATEGORY_GHOST)) {
            enlist(&cast, ROLE_THING, i, thing->position);
        }
    }
    for (size_t i = 0; i < scene->spark_count; i++) {
        enlist(&cast, ROLE_SPARK, i, scene->sparks[i].position);
    }
    for (const Actor *actor = cast.actors; actor < cast.actors + cast.count; actor++) {
        if (actor->role == ROLE_THING) {
            stage_thing(plan, &scene->things[actor->index]);
        } else {
            model_spark(plan, &scene->sparks[actor->index]);
        }
    }
}

/* Lamps burn on each side of a vault's gate, so that it can be found from afar. */
static void stage_gates(Plan *plan) {
    const Grid *grid = &plan->grid;
    for (const GridDoor *door = grid->doors; door < grid->doors + grid->door_count; door++) {
        if (!door->gate) {
            continue;
        }
        Position middle = cell_centre(cell_shift(grid->corner, door->x, door->y));
        float heading = angle_radians((Angle)(door->side * ANGLE_QUARTER));
        Rig rig = rig_moved(rig_at(plan, middle, heading), VEC(0, 0, 0.5));
        for (int side = 0; side < 2; side++) {
            model_gate_lamps(rig_turned(rig, (float)side * TURN_RADIANS / 2));
        }
    }
}

static Vec torch_light(const Scene *scene, float seconds) {
    Vec torch = VEC(1.2, 0.96, 0.68);
    if (scene->no_flashes) {
        return torch;
    }
    float flicker =
        0.035F * wave(seconds * 0.73F) + 0.025F * wave(seconds * 1.91F) + 0.015F * wave(seconds * 5.27F);
    torch = vec_mul(torch, VEC(1 + flicker, 1 + flicker * 1.3F, 1 + flicker * 1.6F));
    return vec_add(torch, vec_scale(MUZZLE_LIGHT, 0.55F * weapon_flash(&scene->weapon)));
}

static Grade grade_of(const Scene *scene) {
    float height = scene->camera.eye_height;
    float fade = ease(-0.25F, 0.05F, height) * ease(1.25F, 0.95F, height);
    Grade grade = {.active = scene->negative || fade < 1, .scale = {1, 1, 1}};
    if (scene->negative && scene->no_flashes) {
        grade.scale = VEC(0.9, 0.35, 0.3);
        grade.lift = VEC(0.16, 0, 0.01);
    } else if (scene->negative) {
        /* The negative of so dark a picture would otherwise be a glare. */
        grade.flip = 0xffffff;
        grade.scale = VEC(0.8, 0.76, 0.76);
    }
    grade.scale = vec_scale(grade.scale, fade);
    grade.lift = vec_scale(grade.lift, fade);
    return grade;
}

void stage_scene(Plan *plan, const Scene *scene) {
    plan->torch = torch_light(scene, plan->view.seconds);
    plan->gloom = theme_gloom(scene->camera.position.depth);
    plan->grade = grade_of(scene);
    plan->no_flashes = scene->no_flashes;
    plan->weapon = scene->weapon;
    plan->solid_count = 0;
    plan->glow_count = 0;
    stage_gates(plan);
    stage_actors(plan, scene);
    model_hands(plan);
    light_map_finish(&plan->lights, &plan->grid);
}
