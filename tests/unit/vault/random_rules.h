/* Seeded layouts and rules for the property tests. */
#pragma once

#include "common/base/hash.h"
#include "tests/unit/vault/checker.h"

VaultLayout layout_number(uint32_t number, uint32_t depth);

/* Uses only what version 1 of the format has. */
RulesModel random_model(Random *random);

void add_random_expedition_rules(RulesModel *model, Random *random);

/* Writes a rules file and reads it. The trial on samples is left out, so that rules which only some vaults
 * can meet are checked too. */
VaultRules *rules_from_model(const RulesModel *model, Mode mode);
