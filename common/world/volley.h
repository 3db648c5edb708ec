/* Where one pull of a trigger goes, by its weapon's row. The server judges with this, and clients show it. */
#pragma once

#include "common/world/shot.h"

#define VOLLEY_LEGS_MAX 24

/* One straight stretch of a pellet's or a beam's way. */
typedef struct VolleyLeg {
    Shot shot;
    bool is_hit;     /* It ends at a target. */
    bool is_bounced; /* It starts at a wall. */
} VolleyLeg;

typedef struct Volley {
    size_t count;
    VolleyLeg legs[VOLLEY_LEGS_MAX];
} Volley;

typedef struct Muzzle {
    Position position;
    Angle heading;
    int pitch;
} Muzzle;

static inline Muzzle muzzle_of(const Body *body) {
    return (Muzzle){body->position, body->heading, body->pitch};
}

/* Cuts the shot short at the first target in its way, and returns whether there was one. */
typedef bool VolleyJudge(void *owner, Shot *shot);

/* For a weapon whose shots land at once. The pellets' pattern is always the same, and the middle one is
 * first.
 */
void volley_trace(Volley *volley, const WeaponRow *weapon, Muzzle muzzle, const Terrain *terrain,
                  VolleyJudge *judge, void *owner);

/* For a weapon that is swung: whether its arc takes in something of that radius. */
bool volley_sweeps(const WeaponRow *weapon, Muzzle muzzle, const Terrain *terrain, Position centre,
                   Fixed radius);
