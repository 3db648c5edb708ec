/* Turns a View into what the renderer draws. */
#include "client/core/view.h"
#include "common/world/shot.h"

#include <math.h>

#define HIT_FLASH_TICKS 10
#define MUZZLE_FLASH_TICKS 5
#define POSE_CHANGE_TICKS 30
#define LYING_EYE_HEIGHT 0.14F

/* From 1 down to 0 over a time. */
static float fading(float age, float ticks) {
    return fmaxf(1 - age / ticks, 0);
}

static void add_spark(Scene *scene, Position position, Fixed height, float age) {
    if (age < SPARK_TICKS) {
        scene_add_spark(scene, (SceneSpark){position, fixed_cells(height), age / SPARK_TICKS});
    }
}

/* Another player's shot is taken to be level, and to stop at the first hunter in its way. */
static void add_spark_of(const View *view, const Seen *shooter, Scene *scene) {
    Body body = body_at(shooter->shot_origin, shooter->shot_heading);
    Shot shot = shot_aim(&body, &view->terrain);
    for (size_t i = 0; i < view->thing_count; i++) {
        if (seen_can_be_shot(&view->things[i])) {
            shot_stop_at_hunter(&shot, view->things[i].position, HUNTER_RADIUS);
        }
    }
    add_spark(scene, shot_end(&shot), shot_end_height(&shot), shooter->shot_age);
}

static void add_thing(const View *view, const Seen *seen, Scene *scene) {
    float pose_ticks = seen->pose == POSE_WINDING_UP ? WIND_UP_TICKS
                       : seen->pose == POSE_STRIKING ? STRIKE_TICKS
                                                     : POSE_CHANGE_TICKS;
    float hit_age = view->shot.target == seen->id ? view->shot.age : seen->hurt_age;
    scene_add_thing(scene, (SceneThing){.kind = seen->kind,
                                        .pose = seen->pose,
                                        .breed = seen->kind == THING_HUNTER ? seen->variant : BREED_STALKER,
                                        .position = seen->position,
                                        .heading = angle_radians(seen->heading),
                                        .id = seen->id,
                                        .colour = seen->variant,
                                        .progress = 1 - fading(seen->pose_age, pose_ticks),
                                        .walk_phase = seen->walked,
                                        .hit_flash = fading(hit_age, HIT_FLASH_TICKS),
                                        .muzzle_flash = fading(seen->shot_age, MUZZLE_FLASH_TICKS),
                                        .health = (float)seen->health / ENTITY_FULL_HEALTH});
    if (seen->shot_age < SPARK_TICKS &&
        position_within(view->body.position, seen->shot_origin, VIEW_DISTANCE)) {
        add_spark_of(view, seen, scene);
    }
}

void view_to_scene(const View *view, Scene *scene) {
    const Body *body = &view->body;
    const Vitals *vitals = &view->status.vitals;
    bool is_down = vitals->health == 0;
    scene_start(scene, view->terrain, body->position, angle_radians(body->heading));
    scene->tick_fraction = fixed_cells(view->tick_fraction);
    scene->camera.pitch = (float)body->pitch / PITCH_SCALE;
    if (is_down && view->status.subject != 0) {
        float standing = fading(view->hurt_age, POSE_CHANGE_TICKS);
        scene->camera.eye_height =
            LYING_EYE_HEIGHT + (fixed_cells(EYE_HEIGHT) - LYING_EYE_HEIGHT) * standing * standing;
    }
    scene->negative = view->negative;
    float reloaded = (float)(RELOAD_TICKS - body->reload_ticks) + scene->tick_fraction;
    scene->weapon = (SceneWeapon){.hidden = is_down,
                                  .walk_phase = view->walked,
                                  .bob = fminf((float)offset_length(body->velocity) / BODY_SPEED, 1),
                                  .kick = fading(view->shot.age, SHOT_TICKS),
                                  .reload = body->reload_ticks > 0 ? reloaded / RELOAD_TICKS : 0,
                                  .colour = view->status.colour};
    add_spark(scene, view->shot.end, view->shot.end_height, view->shot.age);

    for (size_t i = 0; i < view->ghost_count; i++) {
        const SeenGhost *seen = &view->ghosts[i];
        bool attacker = vitals->hurt.harm == HARM_GHOST && vitals->hurt.ghost_tag == seen->ghost.tag;
        if (seen->radius > 0) {
            scene_add_ghost(scene,
                            (SceneGhost){seen->position, fixed_cells(seen->radius), seen->state.phase,
                                         seen->ghost.key, fading(seen->hit_age, HIT_FLASH_TICKS), attacker});
        }
    }
    for (size_t i = 0; i < view->thing_count; i++) {
        if (view->things[i].kind != THING_PLAYER || view->things[i].pose != POSE_SPENT) {
            add_thing(view, &view->things[i], scene);
        }
    }
}
