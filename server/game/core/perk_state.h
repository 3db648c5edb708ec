/* What perks keep count of, for a player and for a hunter. All of it is brief, and so none is saved. Times
 * count the ticks that were played, so a world that sleeps needs to put off none. */
#pragma once

#include "common/protocol/status.h"

/* A blow that perks may follow up. */
typedef struct LandedBlow {
    Tick tick;
    Position place;
    EntityId hunter; /* 0 for a ghost. */
    int amount, full_health;
    bool is_shot; /* By a weapon. What a perk or a fire deals neither leaps nor ignites, so a chain needs a
                     death for each link. */
    bool has_killed;
} LandedBlow;

/* In one tick. Any more are not followed up. */
#define LANDED_BLOWS_MAX 24

typedef struct PerkState {
    int shuttered_ticks, unhurt_ticks; /* So far. */
    int fury_ticks, familiar_ticks;    /* That are left. */
    int ramming_pause_ticks, burst_pause_ticks;
    int thorn_damage; /* Owed for the latest wounds. */
    bool fired_last_round, has_rallied;
    EntityId familiar_id;
    Position familiar;
    uint16_t quiet_ticks[BUILD_SIZE]; /* Until each row of the build may be announced again. */
    size_t blow_count;
    LandedBlow blows[LANDED_BLOWS_MAX];
} PerkState;

typedef struct Afflictions {
    int burning_ticks, burning_damage;
    EntityId burner;
    ThingKind burning_cause;
    int stunned_ticks;
    int slowed_ticks, slowing_percent;
    /* The latest two players to have hurt it, the later first, and how long each still counts. */
    EntityId strikers[2];
    int striker_ticks[2];
    Tick whole_at; /* When it was last struck at full health. */
    EntityId flames_id, stars_id;
} Afflictions;
