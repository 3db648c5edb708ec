/* A weapon's numbers in words, for its card and for the manual. */
#pragma once

#include "common/content/weapon.h"

typedef struct WeaponWords {
    char damage[48], magazine[48], reach[48];
} WeaponWords;

WeaponWords weapon_words(ThingKind kind, const Build *build, int might);
