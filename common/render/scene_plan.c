#include "common/render/scene_plan.h"

#include "common/render/decor.h"
#include "common/render/lighting.h"
#include "common/render/marks.h"
#include "common/render/models.h"
#include "common/render/wounds.h"

/* How near the eye may come to the edge of a body, and how large a body is if its row does not say. */
#define BODY_CLEARANCE 0.3F
#define LEAST_BODY_RADIUS 0.2F

/* From here on, the middle of the picture is negative too. */
#define WHOLLY_NEGATIVE 0.85F

typedef enum DrawKind { DRAW_THING, DRAW_IMPACT } DrawKind;

typedef struct DrawEntry {
    int64_t square; /* Of its distance. */
    DrawKind role;
    size_t index;
} DrawEntry;

typedef struct DrawList {
    Position camera;
    size_t count;
    DrawEntry entries[SCENE_THINGS_MAX + SCENE_IMPACTS_MAX];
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

/* Bodies may overlap in the rules. One that is too near is drawn further off, so that it slides round the
 * eye. */
static Vec kept_off(Vec origin, Look look) {
    bool is_body = thing_is(look.kind, CATEGORY_ENEMY) || thing_is(look.kind, CATEGORY_PLAYER);
    float room = most(fixed_cells(thing_row(look.kind)->radius), LEAST_BODY_RADIUS) + BODY_CLEARANCE;
    float distance = hypotf(origin.x, origin.z);
    if (!is_body || look.pose == POSE_SPENT || look.pose == POSE_FALLEN || distance >= room) {
        return origin;
    }
    return distance < 0.05F ? VEC(0, origin.y, -room)
                            : VEC(origin.x * room / distance, origin.y, origin.z * room / distance);
}

static void plan_thing(Plan *plan, const SceneThing *thing) {
    ModelSpace space = space_at(plan, thing->position, thing->heading);
    space.origin = kept_off(space.origin, thing->look);
    if (thing_is(thing->look.kind, CATEGORY_GHOST)) {
        (plan->darkness.second_sight > 0 ? model_sensed_ghost : model_ghost_path)(plan, thing);
    } else if (thing->is_sensed) {
        model_sensed_enemy(space, thing);
        return;
    }
    space.flash = bound(thing->hit_flash, 0, 1) * (plan->no_flashes ? 0.2F : 0.55F);
    if (thing->look.kind != THING_NONE) {
        wounds_build(space, thing);
    }
}

static void plan_entries(Plan *plan, const Scene *scene) {
    DrawList list;
    list.camera = scene->camera.position;
    list.count = 0;
    for (size_t i = 0; i < scene->thing_count; i++) {
        const SceneThing *thing = &scene->things[i];
        if (scene->negative < WHOLLY_NEGATIVE || thing->attacker ||
            !thing_is(thing->look.kind, CATEGORY_GHOST)) {
            enlist(&list, DRAW_THING, i, thing->position);
        }
    }
    for (size_t i = 0; i < scene->impact_count; i++) {
        enlist(&list, DRAW_IMPACT, i, scene->impacts[i].position);
    }
    for (size_t i = 0; i < scene->trail_count; i++) {
        model_trail(plan, &scene->trails[i]);
    }
    for (const DrawEntry *entry = list.entries; entry < list.entries + list.count; entry++) {
        if (entry->role == DRAW_THING) {
            plan_thing(plan, &scene->things[entry->index]);
        } else {
            model_impact(plan, &scene->impacts[entry->index]);
        }
    }
}

/* Lamps burn on each side of a vault's gate, so that it can be found from afar. */
static void plan_gates(Plan *plan) {
    const CellGrid *grid = &plan->grid;
    for (const GridDoor *door = grid->doors; door < grid->doors + grid->door_count; door++) {
        Cell cell = cell_shift(grid->corner, door->x, door->y);
        if (!door->gate || (plan->darkness.is_dark && !cell_equal(sector_of(cell), plan->darkness.vault))) {
            continue;
        }
        Position middle = cell_centre(cell);
        float heading = angle_radians((Angle)(door->side * ANGLE_QUARTER));
        ModelSpace space = space_moved(space_at(plan, middle, heading), VEC(0, 0, 0.5));
        for (int side = 0; side < 2; side++) {
            model_gate_lamps(space_turned(space, (float)side * TURN_RADIANS / 2));
        }
    }
}

void plan_scene(Plan *plan, const Scene *scene) {
    plan->lighting = lighting_of(scene, plan->view.seconds);
    plan->darkness = scene->darkness;
    plan->no_flashes = scene->no_flashes;
    plan->weapon = scene->weapon;
    plan->tick = scene->terrain.tick;
    plan->solid_count = 0;
    plan->glow_count = 0;
    marks_plan(plan, scene);
    plan->backcloth = scene->backcloth;
    if (!scene->backcloth) {
        props_plan(plan);
    }
    plan_gates(plan);
    plan_entries(plan, scene);
    model_hands(plan);
    light_map_finish(&plan->lights, &plan->grid);
}
