#include "server/vault/rules.h"

#include "common/base/hash.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

static const struct {
    const char *name;
    const char *text;
} files[] = {
#include "built_in_rules.inc"
};

const char *vault_rules_default_text(Mode mode) {
    size_t i = 0;
    while (strcmp(files[i].name, mode_rules(mode)->vault_rules) != 0) {
        i++;
        assert(i < COUNT_OF(files));
    }
    return files[i].text;
}

VaultRules *vault_rules_create(Mode mode, const char *text, size_t size, const char *name, Problem *problem) {
    VaultRules *rules = allocate(1, sizeof *rules);
    rules->mode = mode;
    if (rules_read(rules, text, size, name, problem) && rules_try(rules, name, problem)) {
        return vault_rules_share(rules);
    }
    free(rules);
    return NULL;
}

VaultRules *vault_rules_share(VaultRules *rules) {
    atomic_fetch_add(&rules->holders, 1);
    return rules;
}

void vault_rules_destroy(VaultRules *rules) {
    if (rules && atomic_fetch_sub(&rules->holders, 1) == 1) {
        free(rules);
    }
}

Mode vault_rules_mode(const VaultRules *rules) {
    return rules->mode;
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

static uint64_t add_sections(uint64_t hash, const Section *sections, uint32_t count) {
    for (const Section *section = sections; section < sections + count; section++) {
        hash = hash_bytes(hash, section->name, strlen(section->name) + 1);
        for (RuleKey key = 0; key < RULE_KEY_COUNT; key++) {
            hash = hash_add(hash_add(hash, section_sets(section, key)), section->settings[key].contents);
        }
        hash = hash_bytes(hash, section->guards.kinds, section->guards.count);
        hash = hash_bytes(hash, section->holds.kinds, section->holds.count);
        hash = hash_bytes(hash, section->scores, sizeof section->scores);
    }
    return hash_add(hash, count);
}

uint64_t vault_rules_digest(const VaultRules *rules) {
    const Section *const singles[] = {&rules->vault, &rules->health, &rules->locks,
                                      &rules->oil,   &rules->party,  &rules->plates};
    /* The heading [oil] is a rule even with no key under it. */
    uint64_t hash = rules->oil.line != 0;
    for (size_t i = 0; i < COUNT_OF(singles); i++) {
        hash = add_sections(hash, singles[i], 1);
    }
    hash = add_sections(hash, rules->contents, rules->content_count);
    hash = add_sections(hash, rules->counts, rules->count_count);
    return add_sections(hash, rules->paths, rules->path_count);
}

int32_t rules_at_depth(const VaultRules *rules, const Section *section, RuleKey key, RuleKey per_depth,
                       Depth depth) {
    int32_t descents = CLAMP(depth, 1, section_number(&rules->vault, RULE_DEEPEST)) - 1;
    return section_number(section, key) + section_number(section, per_depth) * descents;
}

ValueSet rules_contents_placed(const VaultRules *rules, RoomPlacement placement) {
    ValueSet contents = 0;
    for (uint32_t i = 0; i < rules->content_count; i++) {
        contents |= (ValueSet)(section_number(&rules->contents[i], RULE_WHERE) == (int32_t)placement) << i;
    }
    return contents;
}
