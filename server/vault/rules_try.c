#include "server/vault/rule_syntax.h"
#include "server/vault/vault_puzzle.h"

#define SAMPLE_SEED 1
#define FULL_SAMPLE 32

/* Past depth 1, this many successes are taken as enough. One failure calls for the full sample. */
#define QUICK_SAMPLE 6

/* Good rules may still be too much for the smallest vaults, so some may stay shut. */
#define TOLERATED_FAILURES (FULL_SAMPLE / 4)

typedef struct RulesTrial {
    int32_t tried, failed;
    VaultLayout smallest_failure; /* Where a conflict is easiest to prove. */
} RulesTrial;

static RulesTrial try_depth(const VaultRules *rules, Depth depth) {
    RulesTrial trial = {0};
    while (trial.tried < (depth == 1 || trial.failed ? FULL_SAMPLE : QUICK_SAMPLE)) {
        VaultLayout layout;
        VaultFilling filling;
        Cell square = {(uint32_t)trial.tried++ * VAULT_SPACING, 0, depth};
        vault_layout_generate(&layout, SAMPLE_SEED, vault_site(SAMPLE_SEED, square));
        if (!vault_fill(rules, &layout, SAMPLE_SEED, 0, NULL, &filling) &&
            (trial.failed++ == 0 || layout.room_count < trial.smallest_failure.room_count)) {
            trial.smallest_failure = layout;
        }
    }
    return trial;
}

static void name_rule(Problem *problem, RuleOrigin origin) {
    const Section *section = origin.section;
    if (!section) {
        problem_set(problem, "%s a key before each lock", problem->text);
    } else if (section_sets(section, origin.key)) {
        problem_set(problem, "%s line %d [%s%s%s] %s", problem->text, section->settings[origin.key].line,
                    section_words[section->type], *section->name ? " " : "", section->name,
                    syntax_key_word(origin.key));
    } else if (section->type == SECTION_HEALTH) {
        problem_set(problem, "%s [health] %s path is survivable", problem->text,
                    section_number(section, RULE_LEAST_SURVIVABLE) == 100 ? "every" : "some");
    } else if (section->type == SECTION_OIL) {
        problem_set(problem, "%s line %d [oil]", problem->text, section->line);
    } else {
        problem_set(problem, "%s the %s is empty", problem->text, syntax_key_word(origin.key));
    }
}

static bool name_conflict(const VaultRules *rules, const RulesTrial *trial, const char *name,
                          Problem *problem) {
    const VaultLayout *layout = &trial->smallest_failure;
    VaultPuzzle vault;
    bool in_conflict[VAULT_MAX_CONSTRAINTS];
    FillingRequest request = {rules, layout->sector.depth, filling_seed(layout, SAMPLE_SEED, 0), NULL};
    vault_puzzle_from_layout(&vault, &request, layout, ATTEMPT_AS_WRITTEN);
    Verdict verdict = solver_find_conflict(&vault.puzzle, vault.seed, VAULT_STEPS, in_conflict);
    problem_set(problem,
                "%s: %d of %d sample vaults at depth %d would stay shut. In one of %d rooms, %s:", name,
                trial->failed, trial->tried, layout->sector.depth, layout->room_count,
                verdict == VERDICT_IMPOSSIBLE ? "these rules cannot be met together"
                                              : "the solver ran out of steps on these rules together");
    for (uint32_t i = 0; i < vault.puzzle.constraint_count; i++) {
        if (in_conflict[i]) {
            name_rule(problem, vault.origins[i]);
            problem_set(problem, "%s;", problem->text);
        }
    }
    return problem_set(problem, "%s loosen one of them", problem->text);
}

/* The next depth at which the rules are not the same, or one past the last of all. */
static int32_t next_depth(const VaultRules *rules, int32_t depth) {
    int32_t next = DEPTH_MAX + 1;
    bool scales = section_sets(&rules->health, RULE_MARGIN_PER_DEPTH) ||
                  section_sets(&rules->health, RULE_DEADLY_FORKS_PER_DEPTH);
    for (const Section *content = rules->contents; content < rules->contents + rules->content_count;
         content++) {
        scales = scales || section_sets(content, RULE_HEALTH_PER_DEPTH) ||
                 section_sets(content, RULE_VALUE_PER_DEPTH) || section_sets(content, RULE_WEIGHT_PER_DEPTH);
        int32_t arrives = section_number(content, RULE_FROM_DEPTH);
        int32_t gone = section_number(content, RULE_TO_DEPTH) + 1;
        next = arrives > depth ? MIN(next, arrives) : next;
        next = gone > depth ? MIN(next, gone) : next;
    }
    return scales && depth < section_number(&rules->vault, RULE_DEEPEST) ? depth + 1 : next;
}

bool rules_try(VaultRules *rules, const char *name, Problem *problem) {
    for (int32_t depth = 1; depth <= DEPTH_MAX; depth = next_depth(rules, depth)) {
        RulesTrial trial = try_depth(rules, (Depth)depth);
        if (trial.failed > TOLERATED_FAILURES) {
            return name_conflict(rules, &trial, name, problem);
        }
        rules->shut_percent = MAX(rules->shut_percent, (100 * trial.failed + FULL_SAMPLE - 1) / FULL_SAMPLE);
    }
    return true;
}
