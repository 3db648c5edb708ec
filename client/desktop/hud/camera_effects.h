/* What the desktop adds to a view's scene: the player's settings, the bob, the shutter, and the drop to a new
 * depth. */
#pragma once

#include "client/core/effects.h"
#include "client/desktop/settings/settings.h"

#define DROP_SINKING (400 * MILLISECOND)
#define DROP_LANDING (550 * MILLISECOND)

/* All zero has seen nothing. */
typedef struct CameraEffects {
    Position last_place, dropped_from;
    float last_heading, dropped_heading;
    EntityId last_subject;
    Micros dropped_at; /* 0 if never. */
    Micros last_time;
    float shutter, night_sight;
} CameraEffects;

/* `pitch` is the player's own aim, which is finer than the view's. */
void camera_effects_compose(CameraEffects *effects, const View *view, const Settings *settings, float pitch,
                            Micros now, Scene *scene);

/* Whether the drop to a new depth is under way, or is about to be. */
bool camera_effects_is_dropping(const CameraEffects *effects, const View *view, Micros now);

void scene_apply_settings(Scene *scene, const Settings *settings);

/* The camera kicks only for those who have the bob on. */
void scene_apply_effects(Scene *scene, const Effects *effects, const Settings *settings);
