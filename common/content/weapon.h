/* What a weapon's row comes to in a hero's hands. */
#pragma once

#include "common/content/build.h"

/* Between a swap and the first shot. */
#define DRAW_TICKS TICKS_FROM_MS(300)

/* Of its damage, for a weapon that burns oil and has none. */
#define STARVED_DAMAGE_PERCENT 30

/* A burning flare does its damage this often. */
#define FLARE_PULSE_TICKS TICKS_FROM_MS(250)

/* The row that both ends trace a shot by. */
static inline WeaponRow weapon_as_built(ThingKind kind, const Build *build) {
    WeaponRow row = thing_row(kind)->weapon;
    row.bounces += build_perk(build, PERK_BOUNCES);
    return row;
}

/* Of one pellet, pulse or blow. `kind` may also be anything else whose row gives a weapon's damage. */
static inline int weapon_damage(ThingKind kind, const Build *build, int might) {
    return perk_scale(growth_at(thing_row(kind)->weapon.damage, might),
                      build_perk(build, PERK_DAMAGE_PERCENT));
}

static inline Fixed weapon_reach(const WeaponRow *row) {
    return row->launches != THING_NONE ? thing_row(row->launches)->projectile.range : row->range;
}
