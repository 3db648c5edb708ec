#include "common/base/hash.h"
#include "server/vault/rules.h"

#include <string.h>

static uint64_t add_sections(uint64_t hash, const Section *sections, uint32_t count) {
    for (const Section *section = sections; section < sections + count; section++) {
        hash = hash_bytes(hash, section->name, strlen(section->name) + 1);
        for (RuleKey key = 0; key < RULE_KEY_COUNT; key++) {
            hash = hash_add(hash_add(hash, section_sets(section, key)), section->settings[key].contents);
        }
        hash = hash_bytes(hash, section->scores, sizeof section->scores);
    }
    return hash_add(hash, count);
}

uint64_t vault_rules_digest(const VaultRules *rules) {
    uint64_t hash = add_sections(0, &rules->vault, 1);
    hash = add_sections(hash, &rules->health, 1);
    hash = add_sections(hash, &rules->locks, 1);
    hash = add_sections(hash, rules->contents, rules->content_count);
    hash = add_sections(hash, rules->counts, rules->count_count);
    return add_sections(hash, rules->paths, rules->path_count);
}
