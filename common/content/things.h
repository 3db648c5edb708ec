/* Every kind of thing is a row, which both ends compile. Code asks what a thing can do, never which it is. */
#pragma once

#include "common/base/fixed.h"
#include "common/base/tick.h"
#include "common/content/choices.h"
#include "common/content/growth.h"
#include "common/content/hazard_row.h"
#include "common/content/perks.h"
#include "common/content/styles.h"
#include "common/content/substance.h"

#define CELLS_PER_SECOND(count) (CELLS(count) / TICKS_PER_SECOND)
#define IN_MODE(id) (1U << MODE_##id)
#define EVERY_MODE UINT32_MAX

typedef enum ThingKind {
    THING_NONE,
#define THING(category, id, ...) THING_##id,
#include "common/content/things.def"
    THING_KIND_COUNT
} ThingKind;

typedef enum Category {
    CATEGORY_NONE,
    CATEGORY_PLAYER,
    CATEGORY_ENEMY, /* Walks the maze. */
    CATEGORY_GHOST, /* Its place follows from the seed and the tick. */
    CATEGORY_ITEM,
    CATEGORY_WEAPON,
    CATEGORY_PROJECTILE,
    CATEGORY_FIXTURE,
    CATEGORY_RELIC,   /* Once taken, it is part of a hero's Build. */
    CATEGORY_EFFECT,  /* A brief sight, such as a blast. */
    CATEGORY_CALLING, /* A hero's Build holds at most one. */
    CATEGORY_BARGAIN,
    CATEGORY_WARE,
} Category;

/* What a thing can do. They are macros because an enum holds no more than an int. */
typedef uint64_t Traits;
#define TRAIT(bit) ((Traits)1 << (bit))
#define ROAMS TRAIT(0)           /* Appears in the corridors, and wakes when it is shot or jostled. */
#define KEEPS_TO_ROOM TRAIT(1)   /* Guards a room, and minds only those who are in it. */
#define SLEEPS_AS_STONE TRAIT(2) /* Shots do nothing to it while it sleeps. */
#define HEALS TRAIT(3)
#define HURTS TRAIT(4)
#define TREASURE TRAIT(5)
#define UNLOCKS TRAIT(6)
#define REFILLS TRAIT(7)
#define STAYS TRAIT(8)  /* Can still be seen once it is spent. */
#define HIDDEN TRAIT(9) /* Until somebody notices it, it is unseen and reaches across its room. */
#define DESCENDS TRAIT(10)
#define POINTS_OUT TRAIT(11) /* Shown on the compass and the map, in its owner's colour. */
#define FREEZES_IN_LIGHT                                                                                     \
    TRAIT(12)                    /* Moves and strikes only in the dark, in which it sees as well as ever.    \
                                  */
#define FLEES TRAIT(13)          /* Runs from players, fights only when cornered, and is never forgotten. */
#define SHOWS_IN_LIGHT TRAIT(14) /* Where the maze is dark, only light reveals it. */
#define FUELS TRAIT(15)
#define CARRIED TRAIT(16) /* Is taken up and put down on purpose, and takes both hands. */
#define ALARMS TRAIT(17)  /* Taking it looses the Gloam. */
#define IS_FIRE TRAIT(18) /* POSE_READY while it burns, and POSE_SPENT while it is cold. */
#define NEEDED TRAIT(19)  /* The way on, or a mate, depends on it. */
#define OPENS_GATE TRAIT(20)
#define RAISES_DEAD TRAIT(21) /* Once it is brought to a fire. */
#define SELLS_OIL TRAIT(22)
#define FORETELLS TRAIT(23)          /* Its symbol tells what lies beyond its door. */
#define WORKS_DOORS TRAIT(24)        /* While it and its twin are held down. */
#define BODILESS TRAIT(25)           /* Drifts through walls, and cannot be touched. */
#define BARGAINS TRAIT(40)           /* Offers cards to whoever stands at it. */
#define DOOMS TRAIT(26)              /* Can only be fled, and is heard from afar. */
#define SEEKS_FLAME TRAIT(48)        /* Minds only an open flame. */
#define DISGUISED TRAIT(49)          /* Asleep it passes for a chest, until somebody reaches for it. */
#define NEEDS_SECOND_LIGHT TRAIT(50) /* Is hurt only in some light besides its attacker's. */

#define SPAWN_MIXES 4

/* The modes that a thing belongs to, and where an enemy or ghost appears by itself. */
typedef struct SpawnRule {
    uint32_t modes;  /* IN_MODE of each. */
    uint32_t weight; /* Against the others that could appear there. */
    int from_depth;
    /* Its weight in each stratum instead, unless all are 0. Below the last stratum `weight` holds again. */
    uint8_t mix[SPAWN_MIXES];
    int least_cost, most_cost; /* For a guard: the health that each of a room's guards is to take. */
} SpawnRule;

/* Each Growth counts menace. A vault's guards take their health and damage from their room instead. */
typedef struct EnemyRow {
    Growth health, damage;
    Growth speed;         /* In hundredths of a cell a second. */
    Growth awake_percent; /* Of those that appear in the corridors. */
    Fixed sight;
    Fixed attack_range; /* It winds up when this near. */
    Fixed strike_reach; /* The blow lands if the prey has got no further than this. */
    int wind_up_ticks, strike_ticks;
    int patience_ticks;     /* How long it goes on without seeing its prey. */
    int steadiness_percent; /* Of a knock-back, the share that it resists. */
    ThingKind drop;         /* An item that it leaves when it dies. */

    /* The rest holds only where hunters have tactics. */
    const char *tactic_hint; /* In place of its row's hint. May be NULL. */
    int aim_ticks;           /* For this last part of its wind-up it no longer turns, so it can be dodged. */
    int recovery_ticks;      /* It stands open for this long after a strike. */
    int reload_ticks;        /* It then moves, but does not wind up again, for this long. */
    int patrol_ticks;   /* If not 0, this guard also walks the corridors by its mix, with this patience. */
    Fixed leap_range;   /* From this near, it strikes by leaping. */
    Fixed slam_radius;  /* Its blow hurts everybody this near, other hunters too. */
    Fixed keeps_away;   /* It backs off from prey this near, while it cannot strike. */
    Fixed call_range;   /* Its strike wakes the hunters this near, and any wound cuts its wind-up short. */
    int shield_percent; /* Of a shot from in front, the share that it stops while it is not attacking. */
    int gaps_percent;   /* Of any shot, the share that passes between its parts. */
    int room_health_percent; /* Of the health that a room gives a guard, what its tactics leave it. 0 is 100.
                              */
    ThingKind launches;
} EnemyRow;

/* Each Growth counts depth. */
typedef struct GhostRow {
    int health;
    Fixed radius_spread; /* How much larger than its row's radius one can be. */
    Fixed burst_radius, sight;
    Growth touch_damage, burst_damage;
    int hurt_pause_ticks;
    int swell_ticks, burst_ticks, rest_ticks, banished_ticks;
    int ticks_per_life;   /* To regain a hundredth of its health. */
    Growth hunter_damage; /* Of its burst, where bursts spread. */
    /* One that drinks does so in place of a burst: from each open flame in its sight, so many ticks of fuel
     * in a tick. */
    int thirst;
    /* One that goes in file cannot be hurt and notices nobody. It keeps a beat: it is harmless for
     * `rest_ticks`, gives warning for `swell_ticks`, and then hurts at a touch for `burst_ticks`. */
    int walkers;
} GhostRow;

typedef struct ItemRow {
    int amount; /* Of healing, harm, treasure or seconds of oil, where no vault says otherwise. */
    int refill_ticks;
    Growth damage_percent; /* Of its amount, by depth. */
    int burn_ticks;        /* See flare.h. Its row's weapon gives the damage of each pulse. */
    int ward_ticks;        /* For so long it stops the blows and bursts within its radius. */
} ItemRow;

typedef struct WeaponRow {
    const char *purpose; /* What it is for, in a few words. */
    Growth damage;       /* By might: of one pellet, pulse or blow. */
    Fixed range;         /* Of a shot that lands at once, or of a swing. */
    ThingKind launches;  /* In place of those. */
    bool is_swung;       /* It strikes all that is within its range and spread. */
    uint16_t magazine;   /* 0 if it never runs out. */
    uint16_t shot_ticks, reload_ticks;
    int pellets;        /* 0 is one. */
    int spread;         /* In Angle steps, to each side. */
    int bounces;        /* Off walls, for a shot that lands at once. */
    int pierces;        /* How many victims what it launches can pass through. */
    int ambush_percent; /* Added against a sleeping hunter. */
    int fuel_ticks;     /* Burnt by each shot. */
    Fixed knock_back;   /* Of each pellet or blow. */
    Fixed ghost_shove;  /* How far a swing bats a ghost. */
    Fixed noise;        /* How far hunters hear it. */
} WeaponRow;

typedef struct ProjectileRow {
    Fixed speed, range;
    ThingKind leaves; /* An item, where it stops. It then also stops where its aim meets the floor. */
} ProjectileRow;

#include "common/content/warden_row.h"

typedef struct ThingRow {
    const char *name;
    const char *title; /* As players read it. */
    const char *hint;  /* Shown when a new player first meets it. May be NULL. */
    Category category;
    Traits traits;
    Fixed radius;        /* Within which it is hit, or touched. */
    uint32_t points;     /* For killing it. */
    uint32_t map_colour; /* As 0xRRGGBB. 0 keeps it off the map. */
    Fixed light;         /* How far it lights the maze, for the rules and the picture alike. */
    uint32_t price;      /* What it counts for when a chest holds it. */
    Substance made_of;
    Impact impact;   /* Of a weapon or a projectile. */
    Perks perks;     /* Of a hero whose Build holds it. */
    uint32_t styles; /* The Style bits that it rewards. */
    int merit;       /* Of a relic: from 1 to 10, what it is worth to a bot whose build it does not suit. */
    SpawnRule spawn;
    EnemyRow enemy;
    GhostRow ghost;
    HazardRow hazard;
    ItemRow item;
    WeaponRow weapon;
    ProjectileRow projectile;
    CallingRow calling;
    BargainRow bargain;
    WareRow ware;
    bool deals_relics; /* To whoever takes its card. */
    WardenRow warden;
    ThreatRow threat;
} ThingRow;

extern const ThingRow thing_rows[THING_KIND_COUNT];

static inline const ThingRow *thing_row(ThingKind kind) {
    return &thing_rows[kind];
}

static inline bool thing_is(ThingKind kind, Category category) {
    return thing_rows[kind].category == category;
}

/* Whether it has any of these traits. */
static inline bool thing_has(ThingKind kind, Traits traits) {
    return thing_rows[kind].traits & traits;
}

static inline bool thing_is_warden(ThingKind kind) {
    return thing_rows[kind].warden.depth > 0;
}

static inline bool thing_is_threat(ThingKind kind) {
    return thing_rows[kind].threat.shape != THREAT_NONE;
}

/* Whether it can lie in the maze and be walked over. */
static inline bool thing_can_lie(ThingKind kind) {
    return thing_is(kind, CATEGORY_ITEM) || thing_is(kind, CATEGORY_WEAPON) || thing_is(kind, CATEGORY_RELIC);
}

/* Whether it has perks, for which a Build keeps it. */
bool thing_lasts(ThingKind kind);

/* The callings' names, written "a|b" as an option takes them, and the one at a place in that list. */
extern const char barred_calling_names[];
#define CALLING_CHOICES (&barred_calling_names[1])
ThingKind calling_at(int place);

/* THING_NONE if no row has the name. */
ThingKind thing_named(const char *name);

/* The greatest value of a length over a category's rows, which bounds a search for them. */
#define THING_GREATEST(category, field) thing_greatest(category, offsetof(ThingRow, field))
Fixed thing_greatest(Category category, size_t offset);
