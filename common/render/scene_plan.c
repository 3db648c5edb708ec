#include "common/render/scene_plan.h"

#include "common/render/models.h"

typedef enum DrawKind { DRAW_THING, DRAW_SPARK } DrawKind;

typedef struct DrawEntry {
    int64_t square; /* Of its distance. */
    DrawKind role;
    size_t index;
} DrawEntry;

typedef struct DrawList {
    Position camera;
    size_t count;
    DrawEntry entries[SCENE_THINGS_MAX + SCENE_SPARKS_MAX];
} DrawList;

/* Keeps the furthest first. The C library's sort may allocate. */
static void enlist(DrawList *list, DrawKind role, size_t index, Position position) {
    DrawEntry entry = {position_square(list->camera, position), role, index};
    if (entry.square > fixed_square(VIEW_DISTANCE)) {
        return;
    }
    size_t place = list->count++;
    for (; place > 0 && list->entries[place - 1].square < entry.square; place--) {
        list->entries[place] = list->entries[place - 1];
    }
    list->entries[place] = entry;
}

Model *model_of(ThingKind kind) {
    static Model *const models[THING_KIND_COUNT] = {
        NULL,
#define THING(category, id, name, model, ...) model_##model,
#include "common/content/things.def"
    };
    return models[kind];
}

static void plan_thing(Plan *plan, const SceneThing *thing) {
    ModelSpace space = space_at(plan, thing->position, thing->heading);
    space.flash = bound(thing->hit_flash, 0, 1) * (plan->no_flashes ? 0.3F : 1);
    if (thing->look.kind != THING_NONE) {
        model_of(thing->look.kind)(space, thing);
    }
}

static void plan_entries(Plan *plan, const Scene *scene) {
    DrawList list;
    list.camera = scene->camera.position;
    list.count = 0;
    for (size_t i = 0; i < scene->thing_count; i++) {
        const SceneThing *thing = &scene->things[i];
        if (!scene->negative || thing->attacker || !thing_is(thing->look.kind, CATEGORY_GHOST)) {
            enlist(&list, DRAW_THING, i, thing->position);
        }
    }
    for (size_t i = 0; i < scene->spark_count; i++) {
        enlist(&list, DRAW_SPARK, i, scene->sparks[i].position);
    }
    for (const DrawEntry *entry = list.entries; entry < list.entries + list.count; entry++) {
        if (entry->role == DRAW_THING) {
            plan_thing(plan, &scene->things[entry->index]);
        } else {
            model_spark(plan, &scene->sparks[entry->index]);
        }
    }
}

/* Lamps burn on each side of a vault's gate, so that it can be found from afar. */
static void plan_gates(Plan *plan) {
    const CellGrid *grid = &plan->grid;
    for (const GridDoor *door = grid->doors; door < grid->doors + grid->door_count; door++) {
        if (!door->gate) {
            continue;
        }
        Position middle = cell_centre(cell_shift(grid->corner, door->x, door->y));
        float heading = angle_radians((Angle)(door->side * ANGLE_QUARTER));
        ModelSpace space = space_moved(space_at(plan, middle, heading), VEC(0, 0, 0.5));
        for (int side = 0; side < 2; side++) {
            model_gate_lamps(space_turned(space, (float)side * TURN_RADIANS / 2));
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

void plan_scene(Plan *plan, const Scene *scene) {
    plan->torch = torch_light(scene, plan->view.seconds);
    plan->gloom = theme_gloom(scene->camera.position.depth);
    plan->grade = grade_of(scene);
    plan->no_flashes = scene->no_flashes;
    plan->weapon = scene->weapon;
    plan->solid_count = 0;
    plan->glow_count = 0;
    plan_gates(plan);
    plan_entries(plan, scene);
    model_hands(plan);
    light_map_finish(&plan->lights, &plan->grid);
}
