/* The linker puts this in place of a check that would take all of a fuzzer's time. */
#include "server/game/game.h"

bool skip_samples(VaultRules *rules, const char *name, Problem *problem) __asm__("__wrap_rules_try");

bool skip_samples(VaultRules *rules, const char *name, Problem *problem) {
    (void)rules;
    (void)name;
    (void)problem;
    return true;
}
