/* The rules at one depth, put in the solver's terms for one graph of rooms. */
#pragma once

#include "server/vault/content_table.h"

/* The solver's allowance for one vault, which keeps the hardest within a few milliseconds. */
#define VAULT_STEPS 1000000

#define VAULT_MAX_CONSTRAINTS                                                                                \
    (10 + VAULT_MAX_ROOMS + 6 * RULES_MAX_CONTENTS + 2 * RULES_MAX_COUNTS + 4 * RULES_MAX_PATHS)

/* Where in the file a constraint comes from. No section means the standing rule that keys precede locks. */
typedef struct RuleOrigin {
    const Section *section;
    RuleKey key;
} RuleOrigin;

/* `puzzle` points into the rest, so this is never copied. */
typedef struct VaultPuzzle {
    Puzzle puzzle;
    uint64_t seed; /* For the solver. */
    ContentTable table;
    bool exempt[VAULT_MAX_ROOMS];
    GraphEdge passages[VAULT_MAX_PASSAGES];
    Constraint constraints[VAULT_MAX_CONSTRAINTS];
    RuleOrigin origins[VAULT_MAX_CONSTRAINTS];
} VaultPuzzle;

typedef struct FillingRequest {
    const VaultRules *rules;
    Depth depth;
    uint64_t seed;
    const VaultParty *party; /* NULL for the hero that the rules suppose. */
} FillingRequest;

/* Takes the arguments of vault_fill. */
static inline uint64_t filling_seed(const VaultLayout *layout, uint64_t seed, uint32_t refills) {
    return hash_add(place_hash(seed, PURPOSE_VAULT_FILLING, layout->sector), refills);
}

/* They are made in this order until one succeeds. The last two are made only for a party. */
typedef enum Attempt {
    ATTEMPT_DEADLY_ROOMS,
    ATTEMPT_AS_WRITTEN,
    ATTEMPT_LENIENT, /* Without [oil], `most-survivable` and `needs`. */
    ATTEMPT_ONE_WAY, /* Without those, and with only one path that must be survivable. */
} Attempt;

/* Takes the counts and edges of `rooms`, which may be of any size. The edges must outlast the result. */
void vault_puzzle_from_graph(VaultPuzzle *vault, const FillingRequest *request, const Puzzle *rooms);

/* Returns false, and makes no puzzle, if the attempt would not differ from ATTEMPT_AS_WRITTEN. */
bool vault_puzzle_from_layout(VaultPuzzle *vault, const FillingRequest *request, const VaultLayout *layout,
                              Attempt attempt);
