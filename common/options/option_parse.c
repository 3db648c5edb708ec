/* Reads values as people type them. Nothing here follows the locale. */
#include "common/options/option_value.h"

#include "common/base/text.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#define DIGITS "0123456789"

/* The index of a word among "a|b|c", in any case, or -1. */
static int choice_index(const char *choices, const char *text) {
    for (int index = 0; *choices; index++) {
        char choice[64];
        size_t length = strcspn(choices, "|");
        text_copy(choice, MIN(length + 1, sizeof choice), choices);
        if (spelling_distance(choice, text) == 0) {
            return index;
        }
        choices += length + (choices[length] == '|');
    }
    return -1;
}

/* Steps over a whole number and the blanks around it. */
static bool take_integer(const OptionSpec *spec, const char **text, int64_t *value) {
    char *end;
    errno = 0;
    *value = strtoll(*text, &end, 10);
    bool good = end != *text && errno == 0 && *value >= spec->lowest && *value <= spec->highest;
    *text = end + strspn(end, " \t");
    return good;
}

static bool parse_integer(const OptionSpec *spec, const char *text, int64_t *value) {
    return take_integer(spec, &text, value) && !*text;
}

static bool parse_pair(const OptionSpec *spec, const char *text, const char *separators, int64_t pair[2]) {
    if (!take_integer(spec, &text, &pair[0])) {
        return false;
    }
    size_t gap = strspn(text, separators);
    return gap > 0 && parse_integer(spec, text + gap, &pair[1]);
}

static bool parse_seed(const char *text, uint64_t *seed) {
    text += *text == '+';
    bool is_hex = text[0] == '0' && (text[1] == 'x' || text[1] == 'X');
    char *end;
    errno = 0;
    *seed = strtoull(text, &end, is_hex ? 16 : 10);
    /* strtoull would take a minus sign and wrap. */
    return strspn(text, DIGITS) > 0 && errno == 0 && !*end;
}

static bool parse_fraction(const OptionSpec *spec, const char *text, double *value) {
    bool negative = *text == '-';
    text += negative || *text == '+';
    size_t whole_digits = strspn(text, DIGITS);
    char point = text[whole_digits];
    const char *decimals = text + whole_digits + (point == '.' || point == ',');
    size_t places = strspn(decimals, DIGITS);
    if (whole_digits + places == 0 || whole_digits > 12 || decimals[places]) {
        return false;
    }
    int64_t millionths = strtoll(text, NULL, 10) * OPTION_FRACTION_SCALE;
    if (point == ',' && places == 3 && millionths != 0) {
        return false; /* 1,500 could be either of two numbers. */
    }
    int64_t worth = OPTION_FRACTION_SCALE;
    for (size_t i = 0; i < MIN(places, 7); i++) {
        worth /= 10;
        millionths += worth > 0 ? (decimals[i] - '0') * worth : decimals[i] >= '5';
    }
    millionths = negative ? -millionths : millionths;
    *value = (double)millionths / OPTION_FRACTION_SCALE;
    return millionths >= spec->lowest && millionths <= spec->highest;
}

typedef union Value {
    bool flag;
    int integer;
    int64_t wide;
    uint64_t seed;
    double fraction;
    OptionPoint point;
    OptionSize size;
} Value;

static bool parse_value(const OptionSpec *spec, const char *text, Value *value) {
    int64_t numbers[2] = {0};
    bool good = false;
    switch (spec->type) {
    case OPTION_TYPE_FLAG:
        value->flag = choice_index("yes|on|true|1", text) >= 0;
        return value->flag || choice_index("no|off|false|0", text) >= 0;
    case OPTION_TYPE_INT:
        good = parse_integer(spec, text, numbers);
        value->integer = (int)numbers[0];
        return good;
    case OPTION_TYPE_INT64:
        return parse_integer(spec, text, &value->wide);
    case OPTION_TYPE_SEED:
        return parse_seed(text, &value->seed);
    case OPTION_TYPE_FRACTION:
        return parse_fraction(spec, text, &value->fraction);
    case OPTION_TYPE_CHOICE:
        value->integer = choice_index(spec->choices, text);
        return value->integer >= 0;
    case OPTION_TYPE_POINT:
        good = parse_pair(spec, text, ",", numbers);
        value->point = (OptionPoint){numbers[0], numbers[1]};
        return good;
    default:
        good = parse_pair(spec, text, "xX×", numbers);
        value->size = (OptionSize){(int)numbers[0], (int)numbers[1]};
        return good;
    }
}

static bool refuse(const OptionSpec *spec, const char *label, const char *text, Problem *problem) {
    static const char *const forms[] = {
        [OPTION_TYPE_FLAG] = "yes or no",
        [OPTION_TYPE_INT] = "a whole number from ",
        [OPTION_TYPE_INT64] = "a whole number from ",
        [OPTION_TYPE_SEED] = "a whole number from 0 to 18446744073709551615",
        [OPTION_TYPE_FRACTION] = "a number, written like 0.5, from ",
        [OPTION_TYPE_CHOICE] = "one of ",
        [OPTION_TYPE_POINT] = "X,Y with each from ",
        [OPTION_TYPE_SIZE] = "WIDTHxHEIGHT with each from ",
    };
    OptionText range = option_range(spec);
    char shown[80];
    text_escape(shown, sizeof shown, text);
    return problem_set(problem, "%s must be %s%s, not \"%s\"", label, forms[spec->type],
                       spec->choices ? spec->choices : range.text, shown);
}

static bool store_text(const OptionSpec *spec, void *field, const char *label, const char *text,
                       Problem *problem) {
    OptionList *list = spec->type == OPTION_TYPE_LIST ? field : NULL;
    size_t size = list ? OPTION_ITEM_SIZE : spec->size;
    bool is_path = spec->type == OPTION_TYPE_PATH || spec->type == OPTION_TYPE_CONFIG;
    if (strlen(text) >= size) {
        return problem_set(problem, "%s is too long: it has %zu bytes, and the most is %zu", label,
                           strlen(text), size - 1);
    }
    if (!is_path && !text_is_plain_line(text)) {
        return problem_set(problem, "%s must be one line of UTF-8 text, with no control characters", label);
    }
    if (list && list->count == OPTION_LIST_MAX) {
        return problem_set(problem, "%s can be given at most %d times", label, OPTION_LIST_MAX);
    }
    text_copy(list ? list->items[list->count++] : field, size, text);
    return true;
}

bool option_parse(const OptionSpec *spec, void *options, const char *label, const char *text,
                  Problem *problem) {
    void *field = (char *)options + spec->offset;
    if (option_is_textual(spec)) {
        if (!store_text(spec, field, label, text, problem)) {
            return false;
        }
    } else {
        OptionText copy;
        text_copy(copy.text, sizeof copy.text, text);
        Value value;
        if (strlen(text) >= sizeof copy.text || !parse_value(spec, text_trim(copy.text), &value)) {
            return refuse(spec, label, text, problem);
        }
        memcpy(field, &value, spec->size);
    }
    *(bool *)((char *)options + spec->given_offset) = true;
    return true;
}
