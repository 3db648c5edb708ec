/* The parts of a row that belong to callings, bargains and wares. */
#pragma once

#include "common/content/growth.h"
#include "common/content/perks.h"

typedef enum AbilityEffect {
    ABILITY_NONE,
    ABILITY_FLARE,
    ABILITY_WARD,
    ABILITY_SIGHT, /* For the whole party. */
    ABILITY_STEP,  /* Through a wall. It moves the body, so clients predict it. */
    ABILITY_EFFECT_COUNT,
} AbilityEffect;

typedef struct CallingRow {
    AbilityEffect effect;
    const char *ability; /* Its title. */
    int cooldown_ticks;
    int sight_seconds;
} CallingRow;

/* What changes hands at once. Below 0 it is paid. */
typedef struct BargainRow {
    int health, oil_seconds;
    int gloam_seconds; /* Until it comes, for the whole party. */
    int carried_treasure;
    Perk paid_in; /* Of the row's perks, which last for the run, the one that is the price. */
} BargainRow;

typedef struct WareRow {
    Growth price; /* By the number of relics held, which also rises with depth. */
    int flask;    /* Healing that it puts there. */
    bool needs_relics_on_offer;
} WareRow;
