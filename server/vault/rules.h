/* A rules file once read: its sections, each with a value for every key. */
#pragma once

#include "server/vault/filling.h"
#include "server/vault/solver/solver.h"

#define RULES_MAX_CONTENTS SOLVER_MAX_VALUES
#define RULES_MAX_COUNTS 16
#define RULES_MAX_PATHS 8
#define RULES_MAX_OWN_SCORES 8
#define RULES_NAME_SIZE 33

typedef enum SectionType {
    SECTION_VAULT,
    SECTION_HEALTH,
    SECTION_LOCKS,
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
typedef enum Score { SCORE_HEALTH, SCORE_MONSTERS, SCORE_CHESTS, SCORE_KEYS, SCORE_VALUE, SCORE_OWN } Score;

#define RULES_MAX_SCORES (SCORE_OWN + RULES_MAX_OWN_SCORES)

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
    int32_t scores[RULES_MAX_SCORES]; /* A content's own scores, or the factors of a path's sum. */
} Section;

struct VaultRules {
    Section vault, health, locks;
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

/* Reads a file into zeroed rules, and checks all that can be checked without solving. */
bool rules_read(VaultRules *rules, const char *text, size_t size, const char *name, Problem *problem);

/* Completes the defaults that depend on other keys, and refuses keys that contradict each other. */
bool rules_check(VaultRules *rules, const char *name, Problem *problem);

/* Fills sample vaults at each depth that differs. If too many stay shut, names the rules in conflict. */
bool rules_try(VaultRules *rules, const char *name, Problem *problem);

/* A content's kind is this, THING_NONE for an empty room, or a thing that can lie in one. */
#define KIND_GUARDS THING_KIND_COUNT

static inline ThingKind content_item(const Section *content) {
    return section_number(content, RULE_KIND) == KIND_GUARDS ? THING_NONE
                                                             : (ThingKind)section_number(content, RULE_KIND);
}
