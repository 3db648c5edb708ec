/* What the models of wardens share. */
#pragma once

#include "common/render/models.h"

/* What a warden's pose comes to, by the viewer's own clock. All but the stride run from 0 to 1. */
typedef struct WardenMotion {
    Stance stance;
    float roar;
    float reeling;
    float sunk; /* Below the floor. */
    float wear; /* 0 when whole, and 1 when it has no health left. */
    float seconds;
    bool is_exposed;
    const ThreatRow *move;
} WardenMotion;

/* Adds its light and shadow. Returns false if there is nothing more to draw. */
bool begin_warden(ModelSpace *space, const SceneThing *warden, uint32_t colour, WardenMotion *motion);

/* The weak point, which blazes while shots do full harm. */
void part_heart(const ModelSpace *space, Vec centre, float radius, Vec colour, float blaze);

/* A tapering curve from `from` to `to` that bends toward `by`. */
void part_tendril(const ModelSpace *space, Vec from, Vec by, Vec to, float radius, Paint paint);
