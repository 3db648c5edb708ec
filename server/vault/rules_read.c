/* The file is read twice, so that a rule may name a content or a score that is declared further down. */
#include "common/base/text.h"
#include "common/options/ini_text.h"
#include "server/vault/rule_syntax.h"

#include <stdlib.h>
#include <string.h>

#define OWN_SCORE_PREFIX "score-"
#define OWN_SCORE_LIMIT 10000

typedef struct RulesReader {
    VaultRules *rules;
    Section *section;
    bool second_time;
} RulesReader;

typedef struct SectionList {
    Section *sections;
    uint32_t *count; /* NULL where there is always one. */
    uint32_t capacity;
} SectionList;

static SectionList sections_of(VaultRules *rules, SectionType type) {
    const SectionList lists[SECTION_TYPE_COUNT] = {
        {&rules->vault, NULL, 1},
        {&rules->health, NULL, 1},
        {&rules->locks, NULL, 1},
        {&rules->oil, NULL, 1},
        {&rules->party, NULL, 1},
        {&rules->plates, NULL, 1},
        {rules->contents, &rules->content_count, RULES_MAX_CONTENTS},
        {rules->counts, &rules->count_count, RULES_MAX_COUNTS},
        {rules->paths, &rules->path_count, RULES_MAX_PATHS},
    };
    return lists[type];
}

static bool open_section(RulesReader *reading, SectionType type, const char *name, int line,
                         Problem *problem) {
    SectionList list = sections_of(reading->rules, type);
    uint32_t count = list.count ? *list.count : 1;
    Section *section = list.sections;
    while (section < list.sections + count && strcmp(section->name, name) != 0) {
        section++;
    }
    if (section == list.sections + list.capacity) {
        return problem_set(problem, "there can be at most %u [%s] sections", count, section_words[type]);
    }
    if (section->line && section->line != line) {
        return problem_set(problem, "this section was already begun on line %d; join the two", section->line);
    }
    if (list.count && !section->line) {
        *section = syntax_default_section(type);
        text_copy(section->name, sizeof section->name, name);
        ++*list.count;
    }
    section->line = line;
    reading->section = section;
    return true;
}

static bool read_heading(RulesReader *reading, char *heading, int line, Problem *problem) {
    char *name = heading + strcspn(heading, " ");
    if (*name) {
        *name++ = '\0';
    }
    int type = syntax_find_word(heading, section_words, SECTION_TYPE_COUNT);
    if (type < 0 || (*name != '\0') != (type >= SECTION_CONTENT)) {
        return problem_set(problem, "a heading is [vault], [health], [locks], [oil], [party], [plates], "
                                    "[content NAME], [count NAME] or [path NAME]");
    }
    if (strlen(name) >= RULES_NAME_SIZE || strchr(name, ',') || strcmp(name, "any") == 0) {
        return problem_set(problem, "a name has at most %d bytes and no comma, and is not `any`",
                           RULES_NAME_SIZE - 1);
    }
    return open_section(reading, (SectionType)type, name, line, problem);
}

static bool read_own_score(RulesReader *reading, const char *key, const char *value, Problem *problem) {
    VaultRules *rules = reading->rules;
    const char *name = key + strlen(OWN_SCORE_PREFIX);
    size_t length = syntax_score_name_length(name);
    if (length == 0 || name[length] || length >= RULES_NAME_SIZE) {
        return problem_set(problem, "a score's name is one word of at most %d bytes, as in `score-noise`",
                           RULES_NAME_SIZE - 1);
    }
    uint32_t score = 0;
    /* Version 1 had no built-in `oil`, and left that name to hosts. */
    while (score < rules->score_count &&
           (score == SCORE_OIL || strcmp(rules->score_names[score], name) != 0)) {
        score++;
    }
    if (score < SCORE_OWN) {
        return problem_set(problem, "`%s` is a built-in score; write it without `" OWN_SCORE_PREFIX "`",
                           name);
    }
    if (score == RULES_MAX_SCORES) {
        return problem_set(problem, "a file can have at most %d scores of its own", RULES_MAX_OWN_SCORES);
    }
    text_copy(rules->score_names[score], RULES_NAME_SIZE, name);
    rules->score_count = MAX(rules->score_count, score + 1);
    KeySpec spec = {
        .word = key, .key = RULE_KEY_COUNT, .lowest = -OWN_SCORE_LIMIT, .highest = OWN_SCORE_LIMIT};
    return syntax_number(&spec, value, &reading->section->scores[score], problem);
}

static bool read_setting(RulesReader *reading, const char *key, char *value, int line, Problem *problem) {
    Section *section = reading->section;
    if (!section) {
        return problem_set(problem, "`%s` needs a heading above it, such as [vault] or [content NAME]", key);
    }
    if (section->type == SECTION_CONTENT && strncmp(key, OWN_SCORE_PREFIX, strlen(OWN_SCORE_PREFIX)) == 0) {
        syntax_drop_comment(value);
        return read_own_score(reading, key, value, problem);
    }
    const KeySpec *spec = syntax_find_key(section->type, key, problem);
    if (!spec) {
        return false;
    }
    Setting *setting = &section->settings[spec->key];
    if (setting->line && setting->line != line) {
        return problem_set(problem, "`%s` was already given on line %d; remove one", key, setting->line);
    }
    setting->line = line;
    if (spec->form != FORM_CONTENTS) {
        syntax_drop_comment(value);
    }
    switch (spec->form) {
    case FORM_KIND:
        return syntax_kind(value, &setting->number, problem);
    case FORM_PLACEMENT:
        return syntax_placement(value, &setting->number, problem);
    case FORM_THINGS:
        return syntax_things(spec, value, spec->key == RULE_GUARDS ? &section->guards : &section->holds,
                             problem);
    case FORM_CONTENTS:
        return !reading->second_time || syntax_contents(reading->rules, value, &setting->contents, problem);
    case FORM_SUM:
        return !reading->second_time || syntax_sum(reading->rules, value, section->scores, problem);
    default:
        return syntax_number(spec, value, &setting->number, problem);
    }
}

static bool read_entry(void *owner, const IniEntry *entry, Problem *problem) {
    char *word = syntax_normalise(entry->key ? entry->key : entry->section);
    char *value = syntax_normalise(entry->value);
    bool good = entry->key ? read_setting(owner, word, value, entry->line, problem)
                           : read_heading(owner, word, entry->line, problem);
    free(word);
    free(value);
    return good;
}

bool rules_read(VaultRules *rules, const char *text, size_t size, const char *name, Problem *problem) {
    if (size > VAULT_RULES_LIMIT) {
        return problem_set(problem, "%s is larger than the limit of %zu bytes", name, VAULT_RULES_LIMIT);
    }
    static const char *const built_in_scores[SCORE_OWN] = {"health", "monsters", "chests",
                                                           "keys",   "value",    "oil"};
    for (; rules->score_count < SCORE_OWN; rules->score_count++) {
        text_copy(rules->score_names[rules->score_count], RULES_NAME_SIZE,
                  built_in_scores[rules->score_count]);
    }
    for (SectionType type = 0; type < SECTION_CONTENT; type++) {
        *sections_of(rules, type).sections = syntax_default_section(type);
    }
    IniDesc first = {name, read_entry, .owner = &(RulesReader){rules, NULL, false}};
    IniDesc second = {name, read_entry, .owner = &(RulesReader){rules, NULL, true}};
    return ini_text_read(text, size, &first, problem) && ini_text_read(text, size, &second, problem) &&
           rules_check(rules, name, problem);
}
