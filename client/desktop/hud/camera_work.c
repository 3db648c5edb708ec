#include "client/desktop/hud/camera_work.h"

#include <math.h>

#define BOB_HEIGHT 0.008F
#define TRAMPLING_RANGE (FIXED_ONE / 2)

void scene_apply_settings(Scene *scene, const Settings *settings) {
    scene->camera.field_of_view = (float)settings->field_of_view * TURN_RADIANS / 360;
    scene->no_flashes = !settings->flashes;
    scene->ascii_look = settings->ascii;
}

/* A hunter may walk over a hero who is down, and turn to stone there. It would be seen from the inside. */
static void hide_tramplers(Scene *scene, bool is_down) {
    size_t kept = 0;
    for (size_t i = 0; i < scene->thing_count; i++) {
        const SceneThing *thing = &scene->things[i];
        if (!thing_is(thing->look.kind, CATEGORY_ENEMY) || (!is_down && thing->look.pose != POSE_ASLEEP) ||
            !position_within(scene->camera.position, thing->position, TRAMPLING_RANGE)) {
            scene->things[kept++] = *thing;
        }
    }
    scene->thing_count = kept;
}

static void show_drop(const CameraWork *work, Micros age, Scene *scene) {
    if (age < DROP_SINKING) {
        /* The server has already moved on, so the place that was left is put back for a moment. */
        float sunk = (float)age / DROP_SINKING;
        scene->camera.position = work->dropped_from;
        scene->camera.heading = work->dropped_heading;
        scene->camera.eye_height = 0.5F - 0.75F * sunk * sunk;
        scene->thing_count = scene->spark_count = 0;
        scene_add_thing(scene,
                        (SceneThing){.look.kind = THING_HOLE, .position = work->dropped_from, .progress = 1});
    } else if (age < DROP_SINKING + DROP_LANDING) {
        float left = 1 - (float)(age - DROP_SINKING) / DROP_LANDING;
        scene->camera.eye_height = 0.5F + 0.75F * left * left;
    }
}

void camera_work_compose(CameraWork *work, const View *view, const Settings *settings, float pitch,
                         Micros now, Scene *scene) {
    view_to_scene(view, scene);
    scene_apply_settings(scene, settings);
    if (view->is_own && view->status.life == LIFE_ALIVE) {
        scene->camera.pitch = pitch / PITCH_SCALE;
    }
    hide_tramplers(scene, view->status.vitals.health == 0);
    scene->weapon.kind = view->status.subject == 0 ? THING_NONE : scene->weapon.kind;
    scene->weapon.bob *= (float)settings->bob;
    scene->camera.eye_height += BOB_HEIGHT * scene->weapon.bob * sinf(view->walked * TURN_RADIANS);

    if (view->status.subject != 0 && view->status.subject == work->last_subject &&
        view->body.position.depth > work->last_place.depth) {
        work->dropped_from = work->last_place;
        work->dropped_heading = work->last_heading;
        work->dropped_at = now;
    }
    work->last_place = view->body.position;
    work->last_heading = scene->camera.heading;
    work->last_subject = view->status.subject;
    if (work->dropped_at) {
        show_drop(work, now - work->dropped_at, scene);
    }
}
