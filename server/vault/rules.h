/* A rules file once read: its sections, each with a value for every key. */
#pragma once

#include "server/vault/filling.h"
#include "server/vault/solver/solver.h"

#include <stdatomic.h>

#define RULES_MAX_CONTENTS SOLVER_MAX_VALUES
#define RULES_MAX_COUNTS 16
#define RULES_MAX_PATHS 8
#define RULES_MAX_OWN_SCORES 8
#define RULES_MAX_THINGS 8
#define RULES_NAME_SIZE 33
#define RULES_VERSION 2

typedef enum SectionType {
    SECTION_VAULT,
    SECTION_HEALTH,
    SECTION_LOCKS,
    SECTION_OIL,
    SECTION_PARTY,
    SECTION_PLATES,
    SECTION_CONTENT, /* From here on they have names, and there may be several. */
    SECTION_COUNT,
    SECTION_PATH,
    SECTION_TYPE_COUNT,
} SectionType;

typedef enum RuleKey {
    RULE_VERSION,
    RULE_ENTRANCE,
    RULE_EXIT,
    RULE_CHEST_CAP,
    RULE_DEEPEST,
    RULE_START,
    RULE_MARGIN,
    RULE_MARGIN_PER_DEPTH,
    RULE_LEAST_SURVIVABLE,
    RULE_MOST_SURVIVABLE,
    RULE_NEEDS,
    RULE_HARSH_FROM_ROOMS,
    RULE_DEADLY_FORKS,
    RULE_DEADLY_FORKS_PER_DEPTH,
    RULE_PER_ROOM,
    RULE_PER_GUARD,
    RULE_DANGER,
    RULE_MORE_GUARDS,
    RULE_SUPPLIES,
    RULE_BEFORE,
    RULE_CHANCE,
    RULE_LEAST,
    RULE_MOST,
    RULE_KIND,
    RULE_HEALTH,
    RULE_HEALTH_PER_DEPTH,
    RULE_MONSTERS,
    RULE_CHESTS,
    RULE_KEYS,
    RULE_VALUE,
    RULE_VALUE_PER_DEPTH,
    RULE_OIL,
    RULE_GUARDS,
    RULE_HOLDS,
    RULE_PRICE_CAP,
    RULE_PRICE_CAP_PER_DEPTH,
    RULE_WHERE,
    RULE_WEIGHT,
    RULE_WEIGHT_PER_DEPTH,
    RULE_FROM_DEPTH,
    RULE_TO_DEPTH,
    RULE_NEVER_BESIDE,
    RULE_ONLY_BESIDE,
    RULE_MUST_BE_BESIDE,
    RULE_OF,
    RULE_SUM,
    RULE_END_LEAST,
    RULE_END_MOST,
    RULE_KEY_COUNT,
} RuleKey;

/* The host's own scores follow these. */
typedef enum Score {
    SCORE_HEALTH,
    SCORE_MONSTERS,
    SCORE_CHESTS,
    SCORE_KEYS,
    SCORE_VALUE,
    SCORE_OIL,
    SCORE_OWN
} Score;

#define RULES_MAX_SCORES (SCORE_OWN + RULES_MAX_OWN_SCORES)

/* Where a content may lie: see routes.h. */
typedef enum RoomPlacement { PLACE_ANYWHERE, PLACE_DEADLY, PLACE_BEYOND, PLACE_COUNT } RoomPlacement;

/* Each is a ThingKind, with THING_NONE for `any`. */
typedef struct ThingList {
    uint8_t count;
    uint8_t kinds[RULES_MAX_THINGS];
} ThingList;

typedef struct Setting {
    int line; /* 0 if the file leaves it out, and it holds its default. */
    union {
        int32_t number;
        ValueSet contents;
    };
} Setting;

typedef struct Section {
    SectionType type;
    char name[RULES_NAME_SIZE];
    int line;
    Setting settings[RULE_KEY_COUNT];
    ThingList guards, holds;
    int32_t scores[RULES_MAX_SCORES]; /* A content's own scores, or the factors of a path's sum. */
} Section;

struct VaultRules {
    Mode mode;
    atomic_int holders;
    Section vault, health, locks, oil, party, plates;
    uint32_t content_count, count_count, path_count, score_count;
    Section contents[RULES_MAX_CONTENTS];
    Section counts[RULES_MAX_COUNTS];
    Section paths[RULES_MAX_PATHS];
    char score_names[RULES_MAX_SCORES][RULES_NAME_SIZE];
    int32_t shut_percent;
};

static inline int32_t section_number(const Section *section, RuleKey key) {
    return section->settings[key].number;
}

static inline bool section_sets(const Section *section, RuleKey key) {
    return section->settings[key].line != 0;
}

/* Reads a file into rules that are zeroed but for their mode, and checks all that can be checked without
 * solving. */
bool rules_read(VaultRules *rules, const char *text, size_t size, const char *name, Problem *problem);

/* Completes the defaults that depend on other keys, and refuses keys that contradict each other. */
bool rules_check(VaultRules *rules, const char *name, Problem *problem);

/* Fills sample vaults at each depth that differs. If too many stay shut, names the rules in conflict. */
bool rules_try(VaultRules *rules, const char *name, Problem *problem);

/* A key's number, with what its `per_depth` key adds by that depth. */
int32_t rules_at_depth(const VaultRules *rules, const Section *section, RuleKey key, RuleKey per_depth,
                       Depth depth);

ValueSet rules_contents_placed(const VaultRules *rules, RoomPlacement placement);

/* A content's kind is this, THING_NONE for an empty room, or a thing that can lie in one. */
#define KIND_GUARDS THING_KIND_COUNT

static inline ThingKind content_item(const Section *content) {
    return section_number(content, RULE_KIND) == KIND_GUARDS ? THING_NONE
                                                             : (ThingKind)section_number(content, RULE_KIND);
}

static inline bool thing_can_be_held(ThingKind kind) {
    return thing_can_lie(kind) && thing_row(kind)->price > 0 && !thing_has(kind, NEEDED);
}
