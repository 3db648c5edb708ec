#include "common/world/volley.h"

#include "common/world/ray.h"

#include <stdlib.h>

/* In pitch steps: how far pellets stray above and below the aim. */
#define PELLET_CLIMB 6

static void trace_pellet(Volley *volley, const WeaponRow *weapon, Shot shot, const Terrain *terrain,
                         VolleyJudge *judge, void *owner) {
    Fixed range = weapon->range;
    for (int bounce = 0; volley->count < VOLLEY_LEGS_MAX; bounce++) {
        bool is_hit = judge(owner, &shot);
        volley->legs[volley->count++] = (VolleyLeg){shot, is_hit, bounce > 0};
        range -= shot.reach;
        if (is_hit || bounce >= weapon->bounces || !shot.meets_wall) {
            return;
        }
        shot = shot_bounce(&shot, range, terrain);
    }
}

void volley_trace(Volley *volley, const WeaponRow *weapon, Muzzle muzzle, const Terrain *terrain,
                  VolleyJudge *judge, void *owner) {
    volley->count = 0;
    int rings = MAX(weapon->pellets / 2, 1);
    for (int pellet = 0; pellet < MAX(weapon->pellets, 1); pellet++) {
        int ring = (pellet + 1) / 2;
        int side = pellet % 2 ? 1 : -1;
        int climb =
            ring == 0 ? 0 : side * (ring % 2 ? PELLET_CLIMB : -PELLET_CLIMB) * (rings + 1 - ring) / rings;
        Shot shot = shot_aim(muzzle.position, (Angle)(muzzle.heading + side * ring * weapon->spread / rings),
                             muzzle.pitch + climb, weapon->range, terrain);
        trace_pellet(volley, weapon, shot, terrain, judge, owner);
    }
}

bool volley_sweeps(const WeaponRow *weapon, Muzzle muzzle, const Terrain *terrain, Position centre,
                   Fixed radius) {
    if (!position_within(muzzle.position, centre, weapon->range + radius)) {
        return false;
    }
    Offset to = position_offset(muzzle.position, centre);
    int32_t aside =
        abs(angle_turn(muzzle.heading, offset_angle(to))) - fixed_atan2(radius, offset_length(to));
    return (aside <= weapon->spread || offset_square(to) <= fixed_square(radius)) &&
           ray_is_clear(terrain, muzzle.position, centre);
}
