/* Judges a filled vault by walking every path. It has its own picture of the rules, and shares no logic with
 * the solver or the reader of rules files. */
#pragma once

#include "server/vault/filling.h"

#define MODEL_MAX_CONTENTS 16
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
} RulesModel;

/* The rule that the vault breaks, or NULL. */
const char *checker_find_fault(const RulesModel *model, const VaultLayout *layout,
                               const VaultFilling *filling);
