/* The rules at one depth, put in the solver's terms for one graph of rooms. */
#pragma once

#include "server/vault/rules.h"

/* The solver's allowance for one vault, which keeps the hardest within a few milliseconds. */
#define VAULT_STEPS 1000000

#define VAULT_MAX_CONSTRAINTS (9 + 6 * RULES_MAX_CONTENTS + 2 * RULES_MAX_COUNTS + 4 * RULES_MAX_PATHS)

/* Where in the file a constraint comes from. No section means the standing rule that keys precede locks. */
typedef struct Origin {
    const Section *section;
    RuleKey key;
} Origin;

/* `puzzle` points into the rest, so this is never copied. */
typedef struct VaultPuzzle {
    Puzzle puzzle;
    uint64_t seed; /* For the solver. */
    RoomContent contents[RULES_MAX_CONTENTS];
    GraphEdge passages[VAULT_MAX_PASSAGES];
    Constraint constraints[VAULT_MAX_CONSTRAINTS];
    Origin origins[VAULT_MAX_CONSTRAINTS];
} VaultPuzzle;

/* Takes the counts and edges of `rooms`, which may be of any size. The edges must outlast the result. */
void vault_puzzle_from_graph(VaultPuzzle *vault, const VaultRules *rules, const Puzzle *rooms, Depth depth,
                             uint64_t seed);

/* Takes the arguments of vault_fill. */
void vault_puzzle_from_layout(VaultPuzzle *vault, const VaultRules *rules, const VaultLayout *layout,
                              uint64_t seed, uint32_t refills);
