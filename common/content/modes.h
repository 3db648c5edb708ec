/* The ways to play. Code asks for a rule, never for the mode. */
#pragma once

#include "common/content/things.h"

typedef enum Mode {
#define MODE(id, ...) MODE_##id,
#include "common/content/modes.def"
#undef MODE
    MODE_COUNT
} Mode;

#define GUARDS_PER_ROOM_MAX 4

typedef struct GuardStrength {
    int16_t health;
    int16_t blows_percent; /* How many blows a room's guards land on an ordinary bot in all. */
} GuardStrength;

typedef struct Rules {
    const char *name;

    /* Heroes. Each Growth counts the rises of the skill that it belongs to. */
    Fixed walking_speed;
    ThingKind starting_weapon;
    bool carries_two_weapons; /* And takes one up on purpose, in place of by walking over it. */
    Growth health, notice_percent, disarm_percent;
    uint32_t experience_step;        /* A level ends at this times level times (level + 1). */
    int experience_percent_per_mate; /* Each mate makes a level take this much more. */
    int16_t level_healing, descent_healing;
    int16_t flask_size;
    int flask_sip_ticks;
    int marker_ticks;

    /* Falling and coming back. */
    int fallen_ticks, waiting_ticks, protection_ticks;
    int revival_ticks;
    Fixed revival_range;
    int16_t revived_health;
    int revived_protection_ticks;

    /* Enemies. Menace rises with each minute of a run, and with each depth. */
    Fixed enemy_speed_limit;
    int menace_per_minute, menace_per_depth, menace_limit;
    int party_menace_percent;  /* A party has up to this much more: two half of it, four three quarters. */
    int roamer_pause_ticks;    /* For a lone player with no menace. */
    Growth roamer_crowd;       /* By menace: how many enemies may be near a player before no more come. */
    Growth pack_percent;       /* By menace: how many roamers come at once, on average. 0 for one. */
    int pack_percent_per_mate; /* Each mate nearby adds this to the pack, and to the crowd. */
    int roamer_health_percent_per_mate;
    bool hunters_hear;         /* See hearing.h. */
    bool hunters_have_tactics; /* Those in their rows. They also keep out of players. */
    bool bursts_spread;        /* A burst wounds a player once, hurts hunters, and sets off other ghosts. */

    /* Vaults. */
    const char *vault_rules; /* The file in server/vault that holds its built-in rules. */
    int refill_ticks;        /* A vault or an item that is left alone this long is forgotten. */
    GuardStrength guard_strengths[GUARDS_PER_ROOM_MAX + 1]; /* By their number. */
    Growth guard_health_percent;                            /* By depth past the second. */
    int guard_health_percent_per_mate;                      /* Added for each player past the first. */
    int guard_blow_limit;               /* A guard that would hit harder lasts longer instead. 0 for none. */
    int guard_damage_percent_per_depth; /* Added after that limit, as heroes with relics take fewer blows. */
    bool guards_hold_doors;             /* A room's onward doors stay barred until its guards are down. */
    bool has_runes;

    /* Light. With no fuel ticks, everything is lit and torches have no rules. */
    int torch_fuel_ticks;
    int torch_fading_ticks,
        torch_sputter_ticks; /* The last of its fuel, in which it shrinks, and sputters. */
    Fixed torch_reach, glow_reach;
    Growth ambient_percent; /* Of a full torch's light, by depth past the first. */
    Fixed shuttered_ghost_sight, shuttered_enemy_sight;
    int relighting_ticks, kindling_ticks;
    int kindling_fuel_ticks, revival_fuel_ticks;
    int sprint_percent, sprint_ticks;
    Fixed sprint_noise; /* How far a sprint is heard, through walls. */

    /* The course of a run. With camps, a game holds one party, which makes a journey to each depth's vault.
     */
    bool has_camps;
    bool has_party_worlds; /* Each party has a game of its own, and shares only chat and scores. */
    int leaving_ticks, leaving_without_all_ticks; /* The countdowns in camp. */
    int idle_ticks;                               /* After which the party no longer waits for somebody. */
    int oil_price, bought_fuel_ticks, fuel_limit_ticks;
    int later_fallen_ticks[2]; /* For a second fall since camp, and any after it. */
    int stratum_depths;        /* A lone hero rises once in each. */
    int quiet_ticks, wave_ticks;
    int gloam_ticks, gloam_ticks_per_step, gloam_lone_percent;
} Rules;

static inline bool rules_are_dark(const Rules *rules) {
    return rules->torch_fuel_ticks > 0;
}

/* `falls` counts this one. */
static inline int rules_fallen_ticks(const Rules *rules, int falls) {
    return falls > 1 && rules->has_camps ? rules->later_fallen_ticks[falls > 2] : rules->fallen_ticks;
}

const Rules *mode_rules(Mode mode);

/* The modes' names, written "a|b", as an option takes them. */
extern const char barred_mode_names[];
#define MODE_CHOICES (&barred_mode_names[1])

/* MODE_COUNT if none has the name. */
Mode mode_named(const char *name);

/* One of the rows that appear in this mode and meet the test, by their weights. `roll` is any random number.
 * THING_NONE if there is none. */
typedef bool RowTest(const ThingRow *row, int argument);
ThingKind mode_choose_thing(Mode mode, RowTest *test, int argument, uint64_t roll);

/* The same by the weights of that depth's stratum, among the rows that have appeared by then. */
ThingKind mode_choose_at_depth(Mode mode, RowTest *test, int depth, uint64_t roll);

/* The same among the ghosts. It reads no other row, as it is asked about every ghost in view. */
ThingKind mode_choose_ghost(Mode mode, int depth, uint64_t roll);

/* A row's weight there, or 0 if it does not appear by itself. */
uint32_t mode_weight_at_depth(Mode mode, const ThingRow *row, int depth);

/* What a new player is told of a thing. May be NULL. */
static inline const char *rules_hint(const Rules *rules, ThingKind kind) {
    const ThingRow *row = thing_row(kind);
    return rules->hunters_have_tactics && row->enemy.tactic_hint ? row->enemy.tactic_hint : row->hint;
}
