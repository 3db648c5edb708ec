#include "client/desktop/hud/camera_effects.h"

#include "common/world/ability.h"

#include <math.h>

#define BOB_HEIGHT 0.008F
#define STEP_WIDENING 0.16F
#define SHUTTER_TIME (120 * MILLISECOND)
#define ADJUSTING_TIME (700 * MILLISECOND)

void scene_apply_settings(Scene *scene, const Settings *settings) {
    scene->camera.field_of_view = (float)settings->field_of_view * TURN_RADIANS / 360;
    scene->no_flashes = !settings->flashes;
    scene->brightness = (float)settings->brightness / 10;
    scene->ascii_look = settings->ascii;
}

void scene_apply_effects(Scene *scene, const Effects *effects, const Settings *settings) {
    effects_show(effects, scene);
    scene->camera.pitch += settings->bob ? effects_camera_kick(effects) : 0;
}

/* The shutter snaps, but the eyes take a moment to adjust. */
static void ease_shutter(CameraEffects *effects, Micros now, SceneDarkness *darkness) {
    float passed = fabsf((float)(now - effects->last_time));
    float way = darkness->shutter > 0 ? 1 : -1;
    effects->last_time = now;
    effects->shutter = CLAMP(effects->shutter + way * passed / SHUTTER_TIME, 0, 1);
    effects->night_sight =
        CLAMP(effects->night_sight + way * passed / (way > 0 ? ADJUSTING_TIME : SHUTTER_TIME), 0, 1);
    darkness->shutter = effects->shutter;
    darkness->night_sight = sqrtf(effects->night_sight);
}

static void show_drop(const CameraEffects *effects, Micros age, Scene *scene) {
    if (age < DROP_SINKING) {
        /* The server has already moved on, so the place that was left is put back for a moment. */
        float sunk = (float)age / DROP_SINKING;
        scene->camera.position = effects->dropped_from;
        scene->camera.heading = effects->dropped_heading;
        scene->camera.eye_height = 0.5F - 0.75F * sunk * sunk;
        scene->darkness.is_camp = false;
        scene->thing_count = 0;
        scene_add_thing(
            scene, (SceneThing){.look.kind = THING_HOLE, .position = effects->dropped_from, .progress = 1});
    } else if (age < DROP_SINKING + DROP_LANDING) {
        float left = 1 - (float)(age - DROP_SINKING) / DROP_LANDING;
        scene->camera.eye_height = 0.5F + 0.75F * left * left;
    }
}

static bool has_just_dropped(const CameraEffects *effects, const View *view) {
    return view->status.subject != 0 && view->status.subject == effects->last_subject &&
           view->body.position.depth > effects->last_place.depth;
}

bool camera_effects_is_dropping(const CameraEffects *effects, const View *view, Micros now) {
    return has_just_dropped(effects, view) ||
           (effects->dropped_at && now - effects->dropped_at < DROP_SINKING + DROP_LANDING);
}

/* A step through a wall widens the view for a moment, as speed would. */
static void show_wall_step(const View *view, const Settings *settings, Scene *scene) {
    float gesture = fixed_cells(ability_gesture(&view->body, &view->status.stats));
    if (view->status.stats.abilities & STEPS_THROUGH_WALLS) {
        scene->camera.field_of_view *= 1 + STEP_WIDENING * gesture * gesture * gesture * (float)settings->bob;
    }
}

void camera_effects_compose(CameraEffects *effects, const View *view, const Settings *settings, float pitch,
                            Micros now, Scene *scene) {
    view_to_scene(view, scene);
    scene_apply_settings(scene, settings);
    if (view->is_own && view->status.life == LIFE_ALIVE) {
        scene->camera.pitch = pitch / PITCH_SCALE;
    }
    ease_shutter(effects, now, &scene->darkness);
    scene->weapon.kind = view->status.subject == 0 ? THING_NONE : scene->weapon.kind;
    scene->weapon.bob *= (float)settings->bob;
    scene->camera.eye_height += BOB_HEIGHT * scene->weapon.bob * sinf(view->walked * TURN_RADIANS);

    show_wall_step(view, settings, scene);
    if (has_just_dropped(effects, view)) {
        effects->dropped_from = effects->last_place;
        effects->dropped_heading = effects->last_heading;
        effects->dropped_at = now;
    }
    effects->last_place = view->body.position;
    effects->last_heading = scene->camera.heading;
    effects->last_subject = view->status.subject;
    if (effects->dropped_at) {
        show_drop(effects, now - effects->dropped_at, scene);
    }
}
