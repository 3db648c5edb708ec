#include "server/vault/rule_syntax.h"

typedef struct RulesCheck {
    VaultRules *rules;
    const char *name;
    Problem *problem;
} RulesCheck;

/* Points at the key's line, or at the heading if the key is missing. */
static bool refuse(const RulesCheck *checking, const Section *section, RuleKey key, const char *complaint) {
    return problem_set(checking->problem, "%s, line %d: `%s` %s", checking->name,
                       section_sets(section, key) ? section->settings[key].line : section->line,
                       syntax_key_word(key), complaint);
}

static bool check_given(const RulesCheck *checking, const Section *section, RuleKey key) {
    return section_sets(section, key) || refuse(checking, section, key, "is missing from this section");
}

static bool check_order(const RulesCheck *checking, const Section *section, RuleKey low, RuleKey high) {
    return section_number(section, low) <= section_number(section, high) ||
           problem_set(checking->problem, "%s, line %d: `%s` is above `%s` on line %d", checking->name,
                       section->settings[low].line, syntax_key_word(low), syntax_key_word(high),
                       section->settings[high].line);
}

static void default_to(Section *section, RuleKey key, int32_t number) {
    if (!section_sets(section, key)) {
        section->settings[key].number = number;
    }
}

/* The game builds a room from its kind, so a score that the kind cannot deliver would be a false promise. */
static bool check_scores(const RulesCheck *checking, Section *content) {
    ThingKind item = content_item(content);
    bool is_guards = section_number(content, RULE_KIND) == KIND_GUARDS;
    bool is_treasure = thing_has(item, TREASURE);
    const struct {
        RuleKey key;
        bool applies;
        int32_t fallback;
        const char *complaint;
    } owned[] = {{RULE_MONSTERS, is_guards, MAX(content->guards.count, 1),
                  "is above 0 for guards, and 0 for other kinds"},
                 {RULE_CHESTS, is_treasure, 1, "is 1 for a chest, and 0 for other kinds"},
                 {RULE_KEYS, thing_has(item, UNLOCKS), 1, "is 1 for a key, and 0 for other kinds"},
                 {RULE_OIL, thing_has(item, FUELS), thing_row(item)->item.amount,
                  "is above 0 for oil, and 0 for other kinds"},
                 {RULE_VALUE, is_treasure, thing_row(item)->item.amount,
                  "is above 0 for a chest, and 0 for other kinds"}};
    for (size_t i = 0; i < COUNT_OF(owned); i++) {
        default_to(content, owned[i].key, owned[i].applies ? owned[i].fallback : 0);
        if ((section_number(content, owned[i].key) > 0) != owned[i].applies) {
            return refuse(checking, content, owned[i].key, owned[i].complaint);
        }
    }
    int32_t health = section_number(content, RULE_HEALTH);
    int sign = thing_has(item, HEALS) - (is_guards || thing_has(item, HURTS));
    if ((health > 0) - (health < 0) != sign) {
        return refuse(
            checking, content, RULE_HEALTH,
            "must be below 0 for guards and traps, above 0 for potions and springs, and otherwise 0");
    }
    if (sign == 0 && section_number(content, RULE_HEALTH_PER_DEPTH) != 0) {
        return refuse(checking, content, RULE_HEALTH_PER_DEPTH, "is only for contents that hurt or heal");
    }
    if (!is_treasure && section_number(content, RULE_VALUE_PER_DEPTH) != 0) {
        return refuse(checking, content, RULE_VALUE_PER_DEPTH, "is only for chests");
    }
    return true;
}

static bool check_guards(const RulesCheck *checking, const Section *content) {
    int32_t monsters = section_number(content, RULE_MONSTERS);
    if (content->guards.count > monsters) {
        return refuse(checking, content, RULE_GUARDS,
                      monsters ? "names more than there are `monsters`" : "is only for guards");
    }
    return monsters > 0 || section_number(content, RULE_WHERE) != PLACE_DEADLY ||
           refuse(checking, content, RULE_WHERE, "can be `deadly` only for guards");
}

static bool check_holdings(const RulesCheck *checking, Section *content) {
    for (RuleKey key = RULE_HOLDS; key <= RULE_PRICE_CAP_PER_DEPTH; key++) {
        if (section_sets(content, key)) {
            if (!thing_has(content_item(content), TREASURE)) {
                return refuse(checking, content, key, "is only for chests");
            }
            /* A cap alone means `holds = any`. */
            content->holds.count = MAX(content->holds.count, 1);
        }
    }
    return section_sets(content, RULE_PRICE_CAP) || !section_sets(content, RULE_PRICE_CAP_PER_DEPTH) ||
           refuse(checking, content, RULE_PRICE_CAP_PER_DEPTH, "needs a `price-cap` to start from");
}

static bool check_content(const RulesCheck *checking, Section *content) {
    return check_given(checking, content, RULE_KIND) && check_scores(checking, content) &&
           check_guards(checking, content) && check_holdings(checking, content) &&
           check_order(checking, content, RULE_LEAST, RULE_MOST) &&
           check_order(checking, content, RULE_FROM_DEPTH, RULE_TO_DEPTH);
}

/* With no traits, those of empty rooms. */
static ValueSet contents_with(const VaultRules *rules, Traits traits) {
    ValueSet contents = 0;
    for (uint32_t i = 0; i < rules->content_count; i++) {
        const Section *content = &rules->contents[i];
        bool fits = traits ? thing_has(content_item(content), traits)
                           : section_number(content, RULE_KIND) == THING_NONE;
        contents |= (ValueSet)fits << i;
    }
    return contents;
}

static bool check_ends(const RulesCheck *checking) {
    for (RuleKey key = RULE_ENTRANCE; key <= RULE_EXIT; key++) {
        Setting *end = &checking->rules->vault.settings[key];
        end->contents = end->line ? end->contents : contents_with(checking->rules, 0);
        if (!end->contents) {
            return problem_set(checking->problem,
                               "%s has nothing to put in the %s; add a [content NAME] with `kind = empty`. "
                               "A rules file replaces the default rules whole, so start from a copy of them",
                               checking->name, syntax_key_word(key));
        }
    }
    return true;
}

static bool check_health(const RulesCheck *checking) {
    const VaultRules *rules = checking->rules;
    Section *health = &checking->rules->health;
    int32_t most = section_number(health, RULE_MOST_SURVIVABLE);
    default_to(health, RULE_LEAST_SURVIVABLE, most == 100 ? 100 : MIN(most, 1));
    ValueSet healing = contents_with(rules, HEALS);
    if (health->settings[RULE_NEEDS].contents & ~healing) {
        return refuse(checking, health, RULE_NEEDS, "takes only potions and springs");
    }
    if (section_sets(health, RULE_DEADLY_FORKS) && section_number(health, RULE_DEADLY_FORKS) > 0 &&
        !rules_contents_placed(rules, PLACE_DEADLY)) {
        return refuse(checking, health, RULE_DEADLY_FORKS, "needs a content with `where = deadly`");
    }
    return check_order(checking, health, RULE_LEAST_SURVIVABLE, RULE_MOST_SURVIVABLE);
}

static bool check_locks(const RulesCheck *checking) {
    const Section *locks = &checking->rules->locks;
    if (section_number(locks, RULE_CHANCE) > 0 && !contents_with(checking->rules, UNLOCKS)) {
        return refuse(checking, locks, RULE_CHANCE, "asks for locks, but no content has `kind = key`");
    }
    return check_order(checking, locks, RULE_LEAST, RULE_MOST);
}

static bool check_oil(const RulesCheck *checking) {
    const Section *oil = &checking->rules->oil;
    return !oil->line || contents_with(checking->rules, FUELS) ||
           problem_set(checking->problem, "%s, line %d: [oil] needs a content with `kind = oil`",
                       checking->name, oil->line);
}

static bool check_plates(const RulesCheck *checking) {
    const Section *plates = &checking->rules->plates;
    return !plates->line || check_given(checking, plates, RULE_CHANCE);
}

static bool check_count(const RulesCheck *checking, const Section *count) {
    return check_given(checking, count, RULE_OF) && check_order(checking, count, RULE_LEAST, RULE_MOST) &&
           (section_sets(count, RULE_LEAST) || section_sets(count, RULE_MOST) ||
            refuse(checking, count, RULE_OF, "needs a `least` or a `most`"));
}

static bool check_path(const RulesCheck *checking, const Section *path) {
    return check_given(checking, path, RULE_SUM) && check_order(checking, path, RULE_LEAST, RULE_MOST) &&
           check_order(checking, path, RULE_END_LEAST, RULE_END_MOST) &&
           (section_sets(path, RULE_LEAST) || section_sets(path, RULE_MOST) ||
            section_sets(path, RULE_END_LEAST) || section_sets(path, RULE_END_MOST) ||
            refuse(checking, path, RULE_SUM, "needs a `least`, `most`, `end-least` or `end-most`"));
}

bool rules_check(VaultRules *rules, const char *name, Problem *problem) {
    RulesCheck checking = {rules, name, problem};
    bool good = true;
    for (uint32_t i = 0; good && i < rules->content_count; i++) {
        good = check_content(&checking, &rules->contents[i]);
    }
    for (uint32_t i = 0; good && i < rules->count_count; i++) {
        good = check_count(&checking, &rules->counts[i]);
    }
    for (uint32_t i = 0; good && i < rules->path_count; i++) {
        good = check_path(&checking, &rules->paths[i]);
    }
    return good && check_ends(&checking) && check_health(&checking) && check_locks(&checking) &&
           check_oil(&checking) && check_plates(&checking);
}
