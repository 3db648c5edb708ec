/* Judges a filled vault by walking every path. It has its own picture of the rules, and shares no logic with
 * the solver or the reader of rules files. */
#pragma once

#include "server/vault/filling.h"

#define MODEL_MAX_CONTENTS 32
#define MODEL_MAX_RULES 2

typedef struct Range {
    bool set;
    int least, most;
} Range;

/* Sets of contents have a bit for each. */
typedef struct ModelContent {
    ThingKind item;
    int health, health_per_depth, monsters, value, value_per_depth, noise;
    Range count, depths;
    uint32_t never_beside, only_beside, must_be_beside;
    int oil;
    bool is_deadly, lies_beyond;
    int named_guards;
    ThingKind guards[GUARDS_PER_ROOM_MAX];
    bool holds;
    ThingKind holds_only; /* THING_NONE for any. */
    int price_cap, price_cap_per_depth;
} ModelContent;

typedef struct ModelPath {
    int start, health, monsters, chests, noise;
    Range always, at_end;
} ModelPath;

typedef struct RulesModel {
    int content_count;
    ModelContent contents[MODEL_MAX_CONTENTS];
    uint32_t ends, needs, group;
    int start_health, margin, margin_per_depth, deepest, chest_cap;
    Range survivable, locks, group_count;
    ModelPath paths[MODEL_MAX_RULES];
    bool counts_oil;
    int oil_margin, oil_per_room, oil_per_guard;
    int danger, more_guards, supplies;
    int most_plated;
    uint32_t plates_before; /* 0 for any. */
} RulesModel;

typedef struct Findings {
    const char *fault;     /* A rule that holds for every party and is broken, or NULL. */
    const char *relaxed;   /* One that may give way to a party's state and has, or NULL. */
    int warnings;          /* Rooms under a rune of death. */
    int needless_warnings; /* Those that some path survives. */
} Findings;

/* `party` is NULL for a classic vault. */
Findings checker_inspect(const RulesModel *model, const VaultLayout *layout, const VaultFilling *filling,
                         const VaultParty *party);

/* The rule that a classic vault breaks, or NULL. */
const char *checker_find_fault(const RulesModel *model, const VaultLayout *layout,
                               const VaultFilling *filling);
