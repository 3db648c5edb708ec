#include "server/vault/rule_syntax.h"

#include "common/base/text.h"

#include <stdlib.h>
#include <string.h>

#define SUM_LIMIT 1000000
#define FACTOR_LIMIT 1000

const char *const section_words[SECTION_TYPE_COUNT] = {"vault",  "health",  "locks", "oil", "party",
                                                       "plates", "content", "count", "path"};

static const KeySpec key_specs[] = {
    {"version", SECTION_VAULT, RULE_VERSION, FORM_NUMBER, 1, 1, RULES_VERSION},
    {"entrance", SECTION_VAULT, RULE_ENTRANCE, FORM_CONTENTS, 0, 0, 0},
    {"exit", SECTION_VAULT, RULE_EXIT, FORM_CONTENTS, 0, 0, 0},
    {"chest-cap", SECTION_VAULT, RULE_CHEST_CAP, FORM_NUMBER, 60000, 1, 60000},
    {"deepest", SECTION_VAULT, RULE_DEEPEST, FORM_NUMBER, 10, 1, 30},

    {"start", SECTION_HEALTH, RULE_START, FORM_NUMBER, 100, 1, 1000},
    {"margin", SECTION_HEALTH, RULE_MARGIN, FORM_NUMBER, 0, 0, 1000},
    {"margin-per-depth", SECTION_HEALTH, RULE_MARGIN_PER_DEPTH, FORM_NUMBER, 0, -1000, 1000},
    {"least-survivable", SECTION_HEALTH, RULE_LEAST_SURVIVABLE, FORM_PERCENT, 100, 0, 100},
    {"most-survivable", SECTION_HEALTH, RULE_MOST_SURVIVABLE, FORM_PERCENT, 100, 0, 100},
    {"needs", SECTION_HEALTH, RULE_NEEDS, FORM_CONTENTS, 0, 0, 0},
    {"harsh-from-rooms", SECTION_HEALTH, RULE_HARSH_FROM_ROOMS, FORM_NUMBER, 0, 0, VAULT_MAX_ROOMS},
    {"deadly-forks", SECTION_HEALTH, RULE_DEADLY_FORKS, FORM_PERCENT, 50, 0, 100},
    {"deadly-forks-per-depth", SECTION_HEALTH, RULE_DEADLY_FORKS_PER_DEPTH, FORM_PERCENT, 0, -100, 100},

    {"margin", SECTION_OIL, RULE_MARGIN, FORM_NUMBER, 0, 0, 1000},
    {"per-room", SECTION_OIL, RULE_PER_ROOM, FORM_NUMBER, 4, 0, 100},
    {"per-guard", SECTION_OIL, RULE_PER_GUARD, FORM_NUMBER, 3, 0, 100},

    {"danger", SECTION_PARTY, RULE_DANGER, FORM_PERCENT, 60, 0, 200},
    {"more-guards", SECTION_PARTY, RULE_MORE_GUARDS, FORM_PERCENT, 50, 0, 200},
    {"supplies", SECTION_PARTY, RULE_SUPPLIES, FORM_PERCENT, 50, 0, 200},

    {"chance", SECTION_PLATES, RULE_CHANCE, FORM_PERCENT, 0, 0, 100},
    {"most", SECTION_PLATES, RULE_MOST, FORM_NUMBER, 1, 1, VAULT_MAX_PASSAGES},
    {"before", SECTION_PLATES, RULE_BEFORE, FORM_CONTENTS, 0, 0, 0},

    {"chance", SECTION_LOCKS, RULE_CHANCE, FORM_PERCENT, 0, 0, 100},
    {"least", SECTION_LOCKS, RULE_LEAST, FORM_NUMBER, 0, 0, 1000},
    {"most", SECTION_LOCKS, RULE_MOST, FORM_NUMBER, UNBOUNDED, 0, 1000},

    {"kind", SECTION_CONTENT, RULE_KIND, FORM_KIND, 0, 0, 0},
    {"health", SECTION_CONTENT, RULE_HEALTH, FORM_NUMBER, 0, -1000, 1000},
    {"monsters", SECTION_CONTENT, RULE_MONSTERS, FORM_NUMBER, 0, 0, GUARDS_PER_ROOM_MAX},
    {"chests", SECTION_CONTENT, RULE_CHESTS, FORM_NUMBER, 0, 0, 1},
    {"keys", SECTION_CONTENT, RULE_KEYS, FORM_NUMBER, 0, 0, 1},
    {"value", SECTION_CONTENT, RULE_VALUE, FORM_NUMBER, 0, 0, 60000},
    {"oil", SECTION_CONTENT, RULE_OIL, FORM_NUMBER, 0, 0, 1000},
    {"guards", SECTION_CONTENT, RULE_GUARDS, FORM_THINGS, 0, 0, GUARDS_PER_ROOM_MAX},
    {"holds", SECTION_CONTENT, RULE_HOLDS, FORM_THINGS, 0, 0, RULES_MAX_THINGS},
    {"price-cap", SECTION_CONTENT, RULE_PRICE_CAP, FORM_NUMBER, 60000, 0, 60000},
    {"where", SECTION_CONTENT, RULE_WHERE, FORM_PLACEMENT, PLACE_ANYWHERE, 0, 0},
    {"weight", SECTION_CONTENT, RULE_WEIGHT, FORM_NUMBER, 10, 0, 1000},
    {"least", SECTION_CONTENT, RULE_LEAST, FORM_NUMBER, 0, 0, 1000},
    {"most", SECTION_CONTENT, RULE_MOST, FORM_NUMBER, UNBOUNDED, 0, 1000},
    {"never-beside", SECTION_CONTENT, RULE_NEVER_BESIDE, FORM_CONTENTS, 0, 0, 0},
    {"only-beside", SECTION_CONTENT, RULE_ONLY_BESIDE, FORM_CONTENTS, 0, 0, 0},
    {"must-be-beside", SECTION_CONTENT, RULE_MUST_BE_BESIDE, FORM_CONTENTS, 0, 0, 0},
    {"from-depth", SECTION_CONTENT, RULE_FROM_DEPTH, FORM_NUMBER, 1, 1, DEPTH_MAX},
    {"to-depth", SECTION_CONTENT, RULE_TO_DEPTH, FORM_NUMBER, DEPTH_MAX, 1, DEPTH_MAX},
    {"health-per-depth", SECTION_CONTENT, RULE_HEALTH_PER_DEPTH, FORM_NUMBER, 0, -1000, 1000},
    {"value-per-depth", SECTION_CONTENT, RULE_VALUE_PER_DEPTH, FORM_NUMBER, 0, -60000, 60000},
    {"price-cap-per-depth", SECTION_CONTENT, RULE_PRICE_CAP_PER_DEPTH, FORM_NUMBER, 0, -60000, 60000},
    {"weight-per-depth", SECTION_CONTENT, RULE_WEIGHT_PER_DEPTH, FORM_NUMBER, 0, -1000, 1000},

    {"of", SECTION_COUNT, RULE_OF, FORM_CONTENTS, 0, 0, 0},
    {"least", SECTION_COUNT, RULE_LEAST, FORM_NUMBER, 0, 0, 1000},
    {"most", SECTION_COUNT, RULE_MOST, FORM_NUMBER, UNBOUNDED, 0, 1000},

    {"sum", SECTION_PATH, RULE_SUM, FORM_SUM, 0, 0, 0},
    {"start", SECTION_PATH, RULE_START, FORM_NUMBER, 0, -SUM_LIMIT, SUM_LIMIT},
    {"least", SECTION_PATH, RULE_LEAST, FORM_NUMBER, -UNBOUNDED, -SUM_LIMIT, SUM_LIMIT},
    {"most", SECTION_PATH, RULE_MOST, FORM_NUMBER, UNBOUNDED, -SUM_LIMIT, SUM_LIMIT},
    {"end-least", SECTION_PATH, RULE_END_LEAST, FORM_NUMBER, -UNBOUNDED, -SUM_LIMIT, SUM_LIMIT},
    {"end-most", SECTION_PATH, RULE_END_MOST, FORM_NUMBER, UNBOUNDED, -SUM_LIMIT, SUM_LIMIT},
};

typedef struct Excerpt {
    char text[48];
} Excerpt;

/* As much of the host's text as a message has room for, in whole characters. */
static Excerpt excerpt(const char *text) {
    Excerpt result;
    text_copy(result.text, sizeof result.text, text);
    return result;
}

const KeySpec *syntax_find_key(SectionType section, const char *word, Problem *problem) {
    for (const KeySpec *spec = key_specs; spec < key_specs + COUNT_OF(key_specs); spec++) {
        if (spec->section == section && strcmp(spec->word, word) == 0) {
            return spec;
        }
    }
    problem_set(problem, "[%s] has no key `%s`; its keys are", section_words[section], word);
    const char *separator = " ";
    for (const KeySpec *spec = key_specs; spec < key_specs + COUNT_OF(key_specs); spec++) {
        if (spec->section == section) {
            problem_set(problem, "%s%s%s", problem->text, separator, spec->word);
            separator = ", ";
        }
    }
    if (section == SECTION_CONTENT) {
        problem_set(problem, "%s, score-NAME", problem->text);
    }
    return NULL;
}

const char *syntax_key_word(RuleKey key) {
    const KeySpec *spec = key_specs;
    while (spec->key != key) {
        spec++;
    }
    return spec->word;
}

Section syntax_default_section(SectionType type) {
    Section section = {.type = type};
    for (const KeySpec *spec = key_specs; spec < key_specs + COUNT_OF(key_specs); spec++) {
        if (spec->section == type) {
            section.settings[spec->key].number = spec->fallback;
        }
    }
    return section;
}

int syntax_find_word(const char *word, const char *const *words, int count) {
    while (count-- > 0 && strcmp(word, words[count]) != 0) {
    }
    return count;
}

char *syntax_normalise(const char *text) {
    static const char minus_signs[][4] = {"−", "–"};
    char *copy = allocate(strlen(text) + 1, 1);
    text_clean(copy, strlen(text) + 1, text);
    char *to = copy;
    for (const char *from = copy; *from && !(*from == ' ' && (from[1] == '#' || from[1] == ';')); from++) {
        if (strncmp(from, minus_signs[0], 3) == 0 || strncmp(from, minus_signs[1], 3) == 0) {
            from += 2;
            *to++ = '-';
        } else {
            *to++ = (char)(*from == '_' ? '-' : *from >= 'A' && *from <= 'Z' ? *from - 'A' + 'a' : *from);
        }
    }
    *to = '\0';
    return copy;
}

bool syntax_drop_comment(char *text) {
    char *mark = strpbrk(text, "#;");
    if (mark) {
        *mark = '\0';
    }
    return mark != NULL;
}

bool syntax_number(const KeySpec *spec, const char *text, int32_t *number, Problem *problem) {
    char *end;
    long long value = strtoll(text, &end, 10);
    bool percent_sign = spec->form == FORM_PERCENT && (strcmp(end, "%") == 0 || strcmp(end, " %") == 0);
    if (end != text && (!*end || percent_sign) && value >= spec->lowest && value <= spec->highest) {
        *number = (int32_t)value;
        return true;
    }
    if (spec->key == RULE_VERSION) {
        return problem_set(problem, "this Gloam reads rules of versions 1 to %d, not `%s`", RULES_VERSION,
                           excerpt(text).text);
    }
    return problem_set(problem, "`%s` takes a whole %s from %d to %d, not `%s`", spec->word,
                       spec->form == FORM_PERCENT ? "percentage" : "number", spec->lowest, spec->highest,
                       excerpt(text).text);
}

const char *syntax_kind_word(int32_t kind) {
    return kind == KIND_GUARDS ? "guards" : kind == THING_NONE ? "empty" : thing_row((ThingKind)kind)->name;
}

/* Whether a key can name a thing. A filling could lose or double what the way on depends on. */
static bool key_takes(RuleKey key, ThingKind kind) {
    bool fits = key == RULE_GUARDS  ? thing_is(kind, CATEGORY_ENEMY)
                : key == RULE_HOLDS ? thing_can_be_held(kind)
                                    : thing_can_lie(kind);
    return fits && !thing_has(kind, NEEDED);
}

/* `first` and `last` are the other words that the key takes, with their separators. */
static bool refuse_thing(RuleKey key, const char *first, const char *last, const char *word,
                         Problem *problem) {
    if (thing_has(thing_named(word), NEEDED)) {
        return problem_set(problem, "the game itself places each `%s`, since the way on depends on it", word);
    }
    problem_set(problem, "`%s` %s", syntax_key_word(key), first);
    for (ThingKind kind = THING_NONE; kind < THING_KIND_COUNT; kind++) {
        if (key_takes(key, kind)) {
            problem_set(problem, "%s, %s", problem->text, thing_row(kind)->name);
        }
    }
    return problem_set(problem, "%s%s, not `%s`", problem->text, last, excerpt(word).text);
}

bool syntax_kind(const char *text, int32_t *kind, Problem *problem) {
    for (*kind = THING_NONE; *kind <= KIND_GUARDS; ++*kind) {
        if ((*kind == THING_NONE || *kind == KIND_GUARDS || key_takes(RULE_KIND, (ThingKind)*kind)) &&
            strcmp(text, syntax_kind_word(*kind)) == 0) {
            return true;
        }
    }
    return refuse_thing(RULE_KIND, "is empty", " or guards", text, problem);
}

bool syntax_placement(const char *text, int32_t *placement, Problem *problem) {
    static const char *const words[PLACE_COUNT] = {"anywhere", "deadly", "beyond"};
    *placement = syntax_find_word(text, words, PLACE_COUNT);
    return *placement >= 0 ||
           problem_set(problem, "`where` is anywhere, deadly or beyond, not `%s`", excerpt(text).text);
}

bool syntax_things(const KeySpec *spec, char *text, ThingList *things, Problem *problem) {
    char *rest;
    *things = (ThingList){0};
    /* No thing's name has a blank in it, so blanks part them as well as commas. */
    for (char *word = strtok_r(text, ", ", &rest); word; word = strtok_r(NULL, ", ", &rest)) {
        ThingKind kind = thing_named(word);
        if (strcmp(word, "any") != 0 && !key_takes(spec->key, kind)) {
            return refuse_thing(spec->key, "lists any", "", word, problem);
        }
        if (things->count == spec->highest) {
            return problem_set(problem, "`%s` takes at most %d names", spec->word, spec->highest);
        }
        things->kinds[things->count++] = (uint8_t)kind;
    }
    return things->count > 0 || refuse_thing(spec->key, "lists any", "", "", problem);
}

/* A content's own name comes before a kind's. */
static ValueSet contents_called(const VaultRules *rules, const char *word) {
    ValueSet of_kind = 0;
    for (uint32_t i = 0; i < rules->content_count; i++) {
        const Section *content = &rules->contents[i];
        if (strcmp(word, content->name) == 0) {
            return 1U << i;
        }
        if (strcmp(word, syntax_kind_word(section_number(content, RULE_KIND))) == 0 ||
            strcmp(word, "any") == 0) {
            of_kind |= 1U << i;
        }
    }
    return of_kind;
}

bool syntax_contents(const VaultRules *rules, char *text, ValueSet *contents, Problem *problem) {
    char *rest;
    bool has_ended = false;
    for (char *item = strtok_r(text, ",", &rest); item && !has_ended; item = strtok_r(NULL, ",", &rest)) {
        char *word = text_trim(item);
        /* A content's name may hold the marks that start a comment. */
        has_ended = !contents_called(rules, word) && syntax_drop_comment(word);
        ValueSet called = contents_called(rules, word);
        if (!called) {
            return problem_set(problem, "no content has the name or kind `%s`; put commas between names",
                               excerpt(word).text);
        }
        *contents |= called;
    }
    return *contents || problem_set(problem, "expected names or kinds of contents, with commas between them");
}

size_t syntax_score_name_length(const char *text) {
    size_t length = 0;
    while ((text[length] >= 'a' && text[length] <= 'z') || (uint8_t)text[length] >= 0x80 ||
           (length > 0 && text[length] >= '0' && text[length] <= '9')) {
        length++;
    }
    return length;
}

static const char *skip_space(const char *text) {
    return text + (*text == ' ');
}

/* Reads `3 * chests`, `3 chests` or `chests`. Returns the text after it, or NULL. */
static const char *read_term(const VaultRules *rules, const char *text, int sign, int32_t *factors,
                             Problem *problem) {
    long long factor = 1;
    if (*text >= '0' && *text <= '9') {
        char *end;
        factor = strtoll(text, &end, 10);
        text = skip_space(end);
        text = skip_space(text + (*text == '*'));
    }
    size_t length = syntax_score_name_length(text);
    /* From the last, since a host's own `oil` comes before the built-in one. */
    for (uint32_t score = rules->score_count; score-- > 0;) {
        if (strlen(rules->score_names[score]) != length ||
            strncmp(text, rules->score_names[score], length) != 0) {
            continue;
        }
        if (factor > FACTOR_LIMIT || llabs(factors[score] + sign * factor) > FACTOR_LIMIT) {
            problem_set(problem, "a score can be multiplied by at most %d", FACTOR_LIMIT);
            return NULL;
        }
        factors[score] += (int32_t)(sign * factor);
        return skip_space(text + length);
    }
    problem_set(problem, "expected a score at `%s`; the scores are %s", excerpt(text).text,
                rules->score_names[0]);
    for (uint32_t score = 1; score < rules->score_count; score++) {
        problem_set(problem, "%s, %s", problem->text, rules->score_names[score]);
    }
    return NULL;
}

bool syntax_sum(const VaultRules *rules, const char *text, int32_t *factors, Problem *problem) {
    do {
        int sign = *text == '-' ? -1 : 1;
        text = read_term(rules, skip_space(text + (*text == '-' || *text == '+')), sign, factors, problem);
    } while (text && (*text == '+' || *text == '-'));
    return text && (!*text || problem_set(problem, "expected + or - at `%s`, as in `monsters - 3 * chests`",
                                          excerpt(text).text));
}
