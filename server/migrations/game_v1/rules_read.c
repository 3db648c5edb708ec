/* Reads the rules that a recording holds. Release 0.1.0 had accepted them, so this refuses only what would be
 * unsafe to fill a vault with. The text is read twice, since a rule may name what is declared further down.
 */
#include "server/migrations/game_v1/rules.h"
#include "server/migrations/game_v1/text.h"

#include <stdlib.h>
#include <string.h>

#define SUM_LIMIT 1000000
#define FACTOR_LIMIT 1000
#define OWN_SCORE_PREFIX "score-"
#define OWN_SCORE_LIMIT 10000

typedef enum Form { FORM_NUMBER, FORM_KIND, FORM_CONTENTS, FORM_SUM } Form;

typedef struct KeySpec {
    const char *word;
    SectionType section;
    RuleKey key;
    Form form;
    int32_t fallback, lowest, highest;
} KeySpec;

typedef struct Reading {
    VaultRules *rules;
    Section *section;
    bool second_time;
} Reading;

static const char *const section_words[] = {"vault", "health", "locks", "content", "count", "path"};
static const char *const kind_words[] = {"empty", "guards", "trap", "potion", "spring", "key", "chest"};

static const KeySpec key_specs[] = {
    {"version", SECTION_VAULT, RULE_VERSION, FORM_NUMBER, 1, 1, 1},
    {"entrance", SECTION_VAULT, RULE_ENTRANCE, FORM_CONTENTS, 0, 0, 0},
    {"exit", SECTION_VAULT, RULE_EXIT, FORM_CONTENTS, 0, 0, 0},
    {"chest-cap", SECTION_VAULT, RULE_CHEST_CAP, FORM_NUMBER, 60000, 1, 60000},
    {"deepest", SECTION_VAULT, RULE_DEEPEST, FORM_NUMBER, 10, 1, 30},

    {"start", SECTION_HEALTH, RULE_START, FORM_NUMBER, 100, 1, 1000},
    {"margin", SECTION_HEALTH, RULE_MARGIN, FORM_NUMBER, 0, 0, 1000},
    {"margin-per-depth", SECTION_HEALTH, RULE_MARGIN_PER_DEPTH, FORM_NUMBER, 0, -1000, 1000},
    {"least-survivable", SECTION_HEALTH, RULE_LEAST_SURVIVABLE, FORM_NUMBER, 100, 0, 100},
    {"most-survivable", SECTION_HEALTH, RULE_MOST_SURVIVABLE, FORM_NUMBER, 100, 0, 100},
    {"needs", SECTION_HEALTH, RULE_NEEDS, FORM_CONTENTS, 0, 0, 0},
    {"harsh-from-rooms", SECTION_HEALTH, RULE_HARSH_FROM_ROOMS, FORM_NUMBER, 0, 0, VAULT_MAX_ROOMS},

    {"chance", SECTION_LOCKS, RULE_CHANCE, FORM_NUMBER, 0, 0, 100},
    {"least", SECTION_LOCKS, RULE_LEAST, FORM_NUMBER, 0, 0, 1000},
    {"most", SECTION_LOCKS, RULE_MOST, FORM_NUMBER, UNBOUNDED, 0, 1000},

    {"kind", SECTION_CONTENT, RULE_KIND, FORM_KIND, 0, 0, 0},
    {"health", SECTION_CONTENT, RULE_HEALTH, FORM_NUMBER, 0, -1000, 1000},
    {"monsters", SECTION_CONTENT, RULE_MONSTERS, FORM_NUMBER, 0, 0, ROOM_MAX_MONSTERS},
    {"chests", SECTION_CONTENT, RULE_CHESTS, FORM_NUMBER, 0, 0, 1},
    {"keys", SECTION_CONTENT, RULE_KEYS, FORM_NUMBER, 0, 0, 1},
    {"value", SECTION_CONTENT, RULE_VALUE, FORM_NUMBER, 0, 0, 60000},
    {"weight", SECTION_CONTENT, RULE_WEIGHT, FORM_NUMBER, 10, 0, 1000},
    {"least", SECTION_CONTENT, RULE_LEAST, FORM_NUMBER, 0, 0, 1000},
    {"most", SECTION_CONTENT, RULE_MOST, FORM_NUMBER, UNBOUNDED, 0, 1000},
    {"never-beside", SECTION_CONTENT, RULE_NEVER_BESIDE, FORM_CONTENTS, 0, 0, 0},
    {"only-beside", SECTION_CONTENT, RULE_ONLY_BESIDE, FORM_CONTENTS, 0, 0, 0},
    {"must-be-beside", SECTION_CONTENT, RULE_MUST_BE_BESIDE, FORM_CONTENTS, 0, 0, 0},
    {"from-depth", SECTION_CONTENT, RULE_FROM_DEPTH, FORM_NUMBER, 1, 1, V1_DEPTH_MAX},
    {"to-depth", SECTION_CONTENT, RULE_TO_DEPTH, FORM_NUMBER, V1_DEPTH_MAX, 1, V1_DEPTH_MAX},
    {"health-per-depth", SECTION_CONTENT, RULE_HEALTH_PER_DEPTH, FORM_NUMBER, 0, -1000, 1000},
    {"value-per-depth", SECTION_CONTENT, RULE_VALUE_PER_DEPTH, FORM_NUMBER, 0, -60000, 60000},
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

static Section default_section(SectionType type) {
    Section section = {.type = type};
    for (const KeySpec *spec = key_specs; spec < key_specs + COUNT_OF(key_specs); spec++) {
        if (spec->section == type) {
            section.settings[spec->key].number = spec->fallback;
        }
    }
    return section;
}

static int find_word(const char *word, const char *const *words, int count) {
    while (count-- > 0 && strcmp(word, words[count]) != 0) {
    }
    return count;
}

static char *normalise(const char *text) {
    static const char minus_signs[][4] = {"−", "–"};
    char *copy = allocate(strlen(text) + 1, 1);
    v1_text_clean(copy, strlen(text) + 1, text);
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

static bool read_number(const char *text, int32_t lowest, int32_t highest, int32_t *number) {
    long long value = strtoll(text, NULL, 10);
    *number = (int32_t)CLAMP(value, lowest, highest);
    return *number == value;
}

/* A content's own name comes before a kind's. */
static ValueSet contents_called(const VaultRules *rules, const char *word) {
    ValueSet of_kind = 0;
    for (uint32_t i = 0; i < rules->content_count; i++) {
        const Section *content = &rules->contents[i];
        if (strcmp(word, content->name) == 0) {
            return 1U << i;
        }
        if (strcmp(word, kind_words[section_number(content, RULE_KIND)]) == 0 || strcmp(word, "any") == 0) {
            of_kind |= 1U << i;
        }
    }
    return of_kind;
}

static bool read_contents(const VaultRules *rules, char *text, ValueSet *contents) {
    while (*text) {
        char *item = text;
        text += strcspn(text, ",");
        if (*text) {
            *text++ = '\0';
        }
        *contents |= contents_called(rules, v1_text_trim(item));
    }
    return *contents != 0;
}

static size_t score_name_length(const char *text) {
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

static uint32_t find_score(const VaultRules *rules, const char *name, size_t length) {
    uint32_t score = 0;
    while (score < rules->score_count && (strlen(rules->score_names[score]) != length ||
                                          strncmp(name, rules->score_names[score], length) != 0)) {
        score++;
    }
    return score;
}

/* Reads terms such as `3 * chests`, `3 chests` and `chests`, with signs between them. */
static bool read_sum(const VaultRules *rules, const char *text, int32_t *factors) {
    do {
        int sign = *text == '-' ? -1 : 1;
        long long factor = 1;
        text = skip_space(text + (*text == '-' || *text == '+'));
        if (*text >= '0' && *text <= '9') {
            char *end;
            factor = strtoll(text, &end, 10);
            text = skip_space(end);
            text = skip_space(text + (*text == '*'));
        }
        size_t length = score_name_length(text);
        uint32_t score = find_score(rules, text, length);
        if (score == rules->score_count || factor > FACTOR_LIMIT ||
            llabs(factors[score] + sign * factor) > FACTOR_LIMIT) {
            return false;
        }
        factors[score] += (int32_t)(sign * factor);
        text = skip_space(text + length);
    } while (*text == '+' || *text == '-');
    return !*text;
}

static Section *named_section(Section *sections, uint32_t *count, uint32_t capacity, SectionType type,
                              const char *name) {
    uint32_t index = 0;
    while (index < *count && strcmp(sections[index].name, name) != 0) {
        index++;
    }
    if (index == capacity || strlen(name) >= RULES_NAME_SIZE) {
        return NULL;
    }
    if (index == *count) {
        sections[(*count)++] = default_section(type);
        text_copy(sections[index].name, RULES_NAME_SIZE, name);
    }
    return &sections[index];
}

static Section *section_of_heading(VaultRules *rules, char *heading) {
    char *name = heading + strcspn(heading, " ");
    if (*name) {
        *name++ = '\0';
    }
    switch (find_word(heading, section_words, SECTION_TYPE_COUNT)) {
    case SECTION_VAULT:
        return &rules->vault;
    case SECTION_HEALTH:
        return &rules->health;
    case SECTION_LOCKS:
        return &rules->locks;
    case SECTION_CONTENT:
        return named_section(rules->contents, &rules->content_count, RULES_MAX_CONTENTS, SECTION_CONTENT,
                             name);
    case SECTION_COUNT:
        return named_section(rules->counts, &rules->count_count, RULES_MAX_COUNTS, SECTION_COUNT, name);
    case SECTION_PATH:
        return named_section(rules->paths, &rules->path_count, RULES_MAX_PATHS, SECTION_PATH, name);
    default:
        return NULL;
    }
}

static bool read_own_score(const Reading *reading, const char *name, const char *value) {
    VaultRules *rules = reading->rules;
    uint32_t score = find_score(rules, name, strlen(name));
    if (score < SCORE_OWN || score == RULES_MAX_SCORES) {
        return false;
    }
    text_copy(rules->score_names[score], RULES_NAME_SIZE, name);
    rules->score_count = MAX(rules->score_count, score + 1);
    return read_number(value, -OWN_SCORE_LIMIT, OWN_SCORE_LIMIT, &reading->section->scores[score]);
}

static bool read_setting(const Reading *reading, const char *key, char *value) {
    Section *section = reading->section;
    if (section->type == SECTION_CONTENT && strncmp(key, OWN_SCORE_PREFIX, strlen(OWN_SCORE_PREFIX)) == 0) {
        return read_own_score(reading, key + strlen(OWN_SCORE_PREFIX), value);
    }
    for (const KeySpec *spec = key_specs; spec < key_specs + COUNT_OF(key_specs); spec++) {
        if (spec->section != section->type || strcmp(spec->word, key) != 0) {
            continue;
        }
        Setting *setting = &section->settings[spec->key];
        setting->is_given = true;
        switch (spec->form) {
        case FORM_KIND:
            setting->number = find_word(value, kind_words, ROOM_KIND_COUNT);
            return setting->number >= 0;
        case FORM_CONTENTS:
            return !reading->second_time || read_contents(reading->rules, value, &setting->contents);
        case FORM_SUM:
            return !reading->second_time || read_sum(reading->rules, value, section->scores);
        case FORM_NUMBER:
            return read_number(value, spec->lowest, spec->highest, &setting->number);
        }
    }
    return false;
}

static bool is_comment(const char *text) {
    return *text == '#' || *text == ';';
}

static const char *unquote(char *value) {
    static const char *const quotes[][2] = {{"\"", "\""}, {"'", "'"}, {"“", "”"}, {"‘", "’"}};
    for (size_t i = 0; i < COUNT_OF(quotes); i++) {
        size_t width = strlen(quotes[i][0]);
        if (strncmp(value, quotes[i][0], width) != 0) {
            continue;
        }
        char *inside = value + width;
        char *close = strstr(inside, quotes[i][1]);
        if (!close) {
            break;
        }
        char *last = inside + strlen(inside) - width;
        if (strcmp(last, quotes[i][1]) == 0) {
            *last = '\0';
            return inside;
        }
        if (is_comment(close + width + strspn(close + width, " \t"))) {
            *close = '\0';
            return inside;
        }
    }
    return value;
}

static bool read_line(Reading *reading, char *line) {
    bool is_heading = *line == '[';
    char *end = strpbrk(line, is_heading ? "]" : "=:");
    if (!end) {
        return false;
    }
    *end = '\0';
    char *word = normalise(line + is_heading);
    char *value = normalise(unquote(v1_text_trim(end + 1)));
    if (is_heading) {
        reading->section = section_of_heading(reading->rules, word);
    }
    bool good = reading->section && (is_heading || read_setting(reading, word, value));
    free(word);
    free(value);
    return good;
}

static bool read_lines(Reading reading, const char *text) {
    size_t size = strlen(text) + 1;
    char *copy = memcpy(allocate(size, 1), text, size);
    bool good = true;
    for (char *rest = copy; good && *rest;) {
        char *line = rest;
        rest += strcspn(rest, "\r\n");
        if (*rest) {
            *rest++ = '\0';
        }
        line = v1_text_trim(line);
        good = !*line || is_comment(line) || read_line(&reading, line);
    }
    free(copy);
    return good;
}

static void default_to(Section *section, RuleKey key, int32_t number) {
    if (!section_sets(section, key)) {
        section->settings[key].number = number;
    }
}

/* Completes the defaults that depend on other keys. */
static bool complete(VaultRules *rules) {
    ValueSet empty = 0;
    for (uint32_t i = 0; i < rules->content_count; i++) {
        Section *content = &rules->contents[i];
        int32_t kind = section_number(content, RULE_KIND);
        default_to(content, RULE_MONSTERS, kind == ROOM_GUARDS);
        default_to(content, RULE_VALUE, kind == ROOM_CHEST ? 100 : 0);
        empty |= kind == ROOM_EMPTY ? 1U << i : 0;
        if (kind == ROOM_GUARDS && section_number(content, RULE_MONSTERS) == 0) {
            return false;
        }
    }
    for (RuleKey key = RULE_ENTRANCE; key <= RULE_EXIT; key++) {
        Setting *end = &rules->vault.settings[key];
        end->contents = end->is_given ? end->contents : empty;
    }
    int32_t most = section_number(&rules->health, RULE_MOST_SURVIVABLE);
    default_to(&rules->health, RULE_LEAST_SURVIVABLE, most == 100 ? 100 : MIN(most, 1));
    return rules->content_count > 0;
}

VaultRules *v1_rules_read(const char *text) {
    VaultRules *rules = allocate(1, sizeof *rules);
    static const char *const built_in_scores[SCORE_OWN] = {"health", "monsters", "chests", "keys", "value"};
    for (; rules->score_count < SCORE_OWN; rules->score_count++) {
        text_copy(rules->score_names[rules->score_count], RULES_NAME_SIZE,
                  built_in_scores[rules->score_count]);
    }
    rules->vault = default_section(SECTION_VAULT);
    rules->health = default_section(SECTION_HEALTH);
    rules->locks = default_section(SECTION_LOCKS);
    if (read_lines((Reading){rules, NULL, false}, text) && read_lines((Reading){rules, NULL, true}, text) &&
        complete(rules)) {
        return rules;
    }
    free(rules);
    return NULL;
}
