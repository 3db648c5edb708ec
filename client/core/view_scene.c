/* Turns a View into what the renderer draws. */
#include "client/core/second_sight.h"
#include "client/core/shot_trails.h"
#include "client/core/view_hazards.h"

#include <math.h>

#define HIT_FLASH_TICKS 10
#define MUZZLE_FLASH_TICKS 5
#define POSE_CHANGE_TICKS 30
#define LYING_EYE_HEIGHT 0.14F

/* A blow that takes this share of a hero's full health turns the whole picture negative. */
#define GRIEVOUS_SHARE 0.25F

#define DREAD_CELLS 12

/* From 1 down to 0 over a time. */
static float fading(float age, float ticks) {
    return fmaxf(1 - age / ticks, 0);
}

static void add_thing(const View *view, const ViewEntity *seen, Scene *scene) {
    const EnemyRow *row = &thing_row(seen->look.kind)->enemy;
    int pose_ticks = seen->look.pose == POSE_WINDING_UP ? row->wind_up_ticks
                     : seen->look.pose == POSE_STRIKING ? row->strike_ticks
                                                        : POSE_CHANGE_TICKS;
    float hit_age = view->shot.target == seen->id ? view_shot_landed_age(&view->shot) : seen->hurt_age;
    scene_add_thing(
        scene,
        (SceneThing){.look = seen->look,
                     .position = seen->position,
                     .heading = angle_radians(seen->heading),
                     .id = seen->id,
                     .progress = 1 - fading(seen->pose_age, (float)pose_ticks),
                     .walk_phase = seen->walked,
                     .kick = fading(seen->shot_age, MAX(thing_row(seen->look.weapon)->weapon.shot_ticks, 1)),
                     .hit_flash = fading(hit_age, HIT_FLASH_TICKS),
                     .muzzle_flash = fading(seen->shot_age, MUZZLE_FLASH_TICKS)});
}

static void set_negative(const View *view, Scene *scene) {
    const Status *status = &view->status;
    if (view->negative) {
        float share = (float)view->hurt_health / (float)MAX(status->sheet.full_health, 1);
        scene->negative = status->vitals.health == 0 ? 1 : fminf(0.1F + 0.9F * share / GRIEVOUS_SHARE, 1);
        scene->negative_side =
            sinf(angle_radians((Angle)(status->vitals.hurt.direction - view->body.heading)));
    }
}

/* Of an enemy that no shot can harm, through any walls. */
static float dread_of(const View *view) {
    float dread = 0;
    for (const ViewEntity *thing = view->things; thing < view->things + view->thing_count; thing++) {
        if (thing_is(thing->look.kind, CATEGORY_FIXTURE) &&
            thing_row(thing->look.kind)->enemy.damage.base > 0 &&
            position_within(view->body.position, thing->position, CELLS(DREAD_CELLS))) {
            float distance =
                fixed_cells(offset_length(position_offset(view->body.position, thing->position)));
            dread = fmaxf(dread, 1 - distance / DREAD_CELLS);
        }
    }
    return dread;
}

static void set_darkness(const View *view, Scene *scene) {
    const Journey *journey = &view->status.journey;
    SceneDarkness *darkness = &scene->darkness;
    bool is_burning = journey->torch == TORCH_BURNING && !journey->is_carrying;
    scene_set_light(scene, mode_rules(view->status.mode), is_burning ? (int32_t)journey->fuel_ticks : 0);
    if (darkness->is_dark) {
        darkness->reach = fixed_cells(view->torch_reach);
        darkness->shutter = darkness->night_sight = view->torch_reach == 0 ? 1 : 0;
        darkness->dread = dread_of(view);
        darkness->is_torch_away = journey->torch == TORCH_PLANTED;
        darkness->is_wisp = view->status.life == LIFE_WISP || view->status.subject == 0;
        darkness->is_camp = journey->is_in_camp;
        darkness->vault = view->plan ? view->plan->vault : (Cell){0};
    }
}

void view_to_scene(const View *view, Scene *scene) {
    const Body *body = &view->body;
    const Vitals *vitals = &view->status.vitals;
    const BodyStats *stats = &view->status.stats;
    bool is_down = vitals->health == 0;
    bool is_wisp = view->status.life == LIFE_WISP;
    scene_start(scene, view->terrain, body->position, angle_radians(body->heading));
    scene->tick_fraction = fixed_cells(view->tick_fraction);
    scene->camera.pitch = (float)body->pitch / PITCH_SCALE;
    if (is_down && !is_wisp && view->status.subject != 0) {
        float standing = fading(view->hurt_age, POSE_CHANGE_TICKS);
        scene->camera.eye_height =
            LYING_EYE_HEIGHT + (fixed_cells(EYE_HEIGHT) - LYING_EYE_HEIGHT) * standing * standing;
    } else if (!is_wisp) {
        scene->camera.eye_height -= view_wading_depth(view);
    }
    set_negative(view, scene);
    set_darkness(view, scene);
    float reloaded = (float)((int)stats->reload_ticks - body->reload_ticks) + scene->tick_fraction;
    scene->weapon = (SceneWeapon){
        .kind = is_down ? THING_NONE : stats->weapon,
        .walk_phase = view->walked,
        .bob = fminf((float)offset_length(body->velocity) / (float)MAX(stats->speed, 1), 1),
        .kick =
            view->shot.weapon == stats->weapon ? fading(view->shot.age, (float)MAX(stats->shot_ticks, 1)) : 0,
        .spent = stats->magazine > 0 ? 1 - (float)body->ammo / (float)stats->magazine : 0,
        .lowered = fmaxf((float)body->draw_ticks - scene->tick_fraction, 0) / DRAW_TICKS,
        .reload = body->reload_ticks > 0 ? reloaded / (float)MAX(stats->reload_ticks, 1) : 0,
        .colour = view->status.colour,
        .carried = view->status.journey.is_carrying ? THING_EMBER : THING_NONE};
    shot_trails_show(view, scene);

    for (size_t i = 0; i < view->ghost_count; i++) {
        const ViewGhost *seen = &view->ghosts[i];
        if (seen->radius > 0) {
            SceneThing ghost = scene_ghost(&seen->ghost, seen->state, seen->position, seen->radius);
            bool needs_light = thing_has(seen->state.kind, NEEDS_SECOND_LIGHT);
            ghost.progress = fixed_cells(ghost_progress(seen->state, view->terrain.tick));
            ghost.is_unveiled = needs_light && view_has_second_light(view, seen->position);
            ghost.is_drinking = ghost_is_drinking(seen->state) && view_shows_flame(view) &&
                                view_sees(view, seen->position, thing_row(seen->state.kind)->ghost.sight);
            ghost.hit_flash = needs_light && !ghost.is_unveiled ? 0 : fading(seen->hit_age, HIT_FLASH_TICKS);
            ghost.shove = seen->shove;
            ghost.attacker =
                thing_is(vitals->hurt.cause, CATEGORY_GHOST) && vitals->hurt.ghost_tag == seen->ghost.tag;
            scene_add_thing(scene, ghost);
        }
    }
    for (size_t i = 0; i < view->thing_count; i++) {
        if (!thing_is(view->things[i].look.kind, CATEGORY_PLAYER) ||
            view->things[i].look.pose != POSE_SPENT) {
            add_thing(view, &view->things[i], scene);
        }
    }
    second_sight_show(view, scene);
}
