#include "common/content/weapon_words.h"

#include <stdio.h>

static double seconds_of(int ticks) {
    return (double)ticks / TICKS_PER_SECOND;
}

WeaponWords weapon_words(ThingKind kind, const Build *build, int might) {
    WeaponRow row = weapon_as_built(kind, build);
    int damage = weapon_damage(kind, build, might);
    WeaponWords words;
    if (row.pellets > 1) {
        snprintf(words.damage, sizeof words.damage, "%d pellets of %d damage", row.pellets, damage);
    } else if (row.magazine == 1) {
        snprintf(words.damage, sizeof words.damage, "%d damage", damage);
    } else {
        snprintf(words.damage, sizeof words.damage, "%d damage every %.2g s", damage,
                 seconds_of(row.shot_ticks));
    }
    if (row.magazine == 0) {
        snprintf(words.magazine, sizeof words.magazine, "Never needs reloading");
    } else if (row.fuel_ticks > 0) {
        snprintf(words.magazine, sizeof words.magazine, "Burns %.2g s of oil a second",
                 (double)row.fuel_ticks / row.shot_ticks);
    } else {
        snprintf(words.magazine, sizeof words.magazine, "Holds %d, reloads in %.2g s", row.magazine,
                 seconds_of(row.reload_ticks));
    }
    int length = snprintf(words.reach, sizeof words.reach, "Reaches %.2g cells, ",
                          (double)weapon_reach(&row) / FIXED_ONE);
    snprintf(words.reach + length, sizeof words.reach - (size_t)length,
             row.noise > 0 ? "heard at %d" : "silent", row.noise / FIXED_ONE);
    return words;
}
