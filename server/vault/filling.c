#include "server/vault/rule_syntax.h"
#include "server/vault/vault_puzzle.h"

#include <stdlib.h>

const char *room_kind_name(RoomContent content) {
    return syntax_kind_word(content.monsters ? KIND_GUARDS : (int32_t)content.item);
}

const char *vault_rules_default_text(void) {
    static const unsigned char text[] = {
#include "default_rules.inc"
        0};
    return (const char *)text;
}

VaultRules *vault_rules_create(const char *text, size_t size, const char *name, Problem *problem) {
    VaultRules *rules = allocate(1, sizeof *rules);
    if (rules_read(rules, text, size, name, problem) && rules_try(rules, name, problem)) {
        return rules;
    }
    free(rules);
    return NULL;
}

void vault_rules_destroy(VaultRules *rules) {
    free(rules);
}

int32_t vault_rules_start_health(const VaultRules *rules) {
    return section_number(&rules->health, RULE_START);
}

const char *vault_rules_content_name(const VaultRules *rules, uint32_t content) {
    return content < rules->content_count ? rules->contents[content].name : NULL;
}

int32_t vault_rules_shut_percent(const VaultRules *rules) {
    return rules->shut_percent;
}

bool vault_fill(const VaultRules *rules, const VaultLayout *layout, uint64_t seed, uint32_t refills,
                const VaultParty *party, VaultFilling *filling) {
    (void)party;
    VaultPuzzle vault;
    uint8_t contents[VAULT_MAX_ROOMS];
    bool locked[VAULT_MAX_PASSAGES];
    vault_puzzle_from_layout(&vault, rules, layout, seed, refills);
    *filling = (VaultFilling){0};
    if (solver_solve(&vault.puzzle, vault.seed, VAULT_STEPS, &(Solution){contents, locked}) !=
        VERDICT_SOLVED) {
        return false;
    }
    for (int room = 0; room < layout->room_count; room++) {
        filling->rooms[room] = vault.contents[contents[room]];
    }
    for (int passage = 0; passage < layout->passage_count; passage++) {
        filling->locked |= (uint64_t)locked[passage] << passage;
    }
    return true;
}
