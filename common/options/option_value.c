/* Values as people type them, and as they are written back. Nothing here follows the locale. */
#include "common/options/option_value.h"

#include "common/base/text.h"

#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#define DIGITS "0123456789"

static const void *field_of(const OptionSpec *spec, const void *options) {
    return (const char *)options + spec->offset;
}

bool option_is_given(const OptionSpec *spec, const void *options) {
    return *(const bool *)((const char *)options + spec->given_offset);
}

bool option_is_textual(const OptionSpec *spec) {
    return spec->type >= OPTION_TYPE_TEXT;
}

bool option_is_path(const OptionSpec *spec) {
    return spec->type == OPTION_TYPE_PATH || spec->type == OPTION_TYPE_CONFIG;
}

bool option_has_value(const OptionSpec *spec, const void *options) {
    if (spec->type == OPTION_TYPE_LIST) {
        return option_item_count(spec, options) > 0;
    }
    if (option_is_textual(spec)) {
        return *(const char *)field_of(spec, options) || (spec->initial_text && *spec->initial_text);
    }
    if (spec->type != OPTION_TYPE_SEED && !spec->unset_means && !spec->required) {
        return true;
    }
    /* A program may have assigned to the field itself. */
    void *defaults = allocate(1, spec->given_offset + sizeof(bool));
    option_set_default(spec, defaults);
    bool assigned = memcmp(field_of(spec, defaults), field_of(spec, options), spec->size) != 0;
    free(defaults);
    return assigned || option_is_given(spec, options);
}

/* Every value that is not text is one whole number, or two for a point or a size. */
static size_t number_count(const OptionSpec *spec) {
    return spec->type == OPTION_TYPE_POINT || spec->type == OPTION_TYPE_SIZE ? 2 : 1;
}

static void store_numbers(const OptionSpec *spec, void *field, const int64_t numbers[2]) {
    for (size_t i = 0; i < number_count(spec); i++) {
        if (spec->type == OPTION_TYPE_FLAG) {
            *(bool *)field = numbers[i];
        } else if (spec->type == OPTION_TYPE_FRACTION) {
            *(double *)field = (double)numbers[i] / OPTION_FRACTION_SCALE;
        } else if (spec->size == number_count(spec) * sizeof(int)) {
            ((int *)field)[i] = (int)numbers[i];
        } else {
            ((int64_t *)field)[i] = numbers[i];
        }
    }
}

static int64_t load_number(const OptionSpec *spec, const void *field, size_t i) {
    return spec->type == OPTION_TYPE_FLAG                   ? *(const bool *)field
           : spec->type == OPTION_TYPE_FRACTION             ? OPTION_MILLIONTHS(*(const double *)field)
           : spec->size == number_count(spec) * sizeof(int) ? ((const int *)field)[i]
                                                            : ((const int64_t *)field)[i];
}

void option_set_default(const OptionSpec *spec, void *options) {
    void *field = memset((char *)options + spec->offset, 0, spec->size);
    *(bool *)((char *)options + spec->given_offset) = false;
    if (spec->initial_text) {
        text_copy(field, spec->size, spec->initial_text);
    } else if (!option_is_textual(spec)) {
        store_numbers(spec, field, spec->initial);
    }
}

void option_copy(const OptionSpec *spec, void *to, const void *from) {
    memcpy((char *)to + spec->offset, field_of(spec, from), spec->size);
    *(bool *)((char *)to + spec->given_offset) = option_is_given(spec, from);
}

bool option_differs(const OptionSpec *spec, const void *a, const void *b) {
    size_t count = option_item_count(spec, a);
    bool differs =
        option_has_value(spec, a) != option_has_value(spec, b) || count != option_item_count(spec, b);
    for (size_t i = 0; i < count && !differs; i++) {
        differs = strcmp(option_format(spec, a, i).text, option_format(spec, b, i).text) != 0;
    }
    return differs;
}

size_t option_item_count(const OptionSpec *spec, const void *options) {
    return spec->type == OPTION_TYPE_LIST ? ((const OptionList *)field_of(spec, options))->count : 1;
}

void option_append(OptionText *to, const char *format, ...) {
    size_t used = strlen(to->text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(to->text + used, sizeof to->text - used, format, arguments);
    va_end(arguments);
}

static void append_number(OptionText *out, const OptionSpec *spec, const char *before, int64_t value) {
    const char *choices = spec->type == OPTION_TYPE_FLAG ? "no|yes" : spec->choices;
    if (choices) {
        for (const char *bar; value > 0 && (bar = strchr(choices, '|')); value--) {
            choices = bar + 1;
        }
        option_append(out, "%.*s", (int)strcspn(choices, "|"), choices);
    } else if (spec->type == OPTION_TYPE_FRACTION) {
        /* In integers, because printf's decimal point follows the locale. */
        option_append(out, "%s%s%lld.%06lld", before, value < 0 ? "-" : "",
                      llabs(value) / OPTION_FRACTION_SCALE, llabs(value) % OPTION_FRACTION_SCALE);
        char *end = strchr(out->text, '\0');
        while (end[-1] == '0') {
            end--;
        }
        end[end[-1] == '.' ? -1 : 0] = '\0';
    } else {
        option_append(out, spec->type == OPTION_TYPE_SEED ? "%s%" PRIu64 : "%s%" PRId64, before, value);
    }
}

OptionText option_format(const OptionSpec *spec, const void *options, size_t item) {
    const void *field = field_of(spec, options);
    OptionText out = {""};
    if (option_is_textual(spec)) {
        text_copy(out.text, sizeof out.text,
                  spec->type == OPTION_TYPE_LIST ? ((const OptionList *)field)->items[item] : field);
        return out;
    }
    append_number(&out, spec, "", load_number(spec, field, 0));
    if (number_count(spec) == 2) {
        append_number(&out, spec, spec->type == OPTION_TYPE_SIZE ? "x" : ",", load_number(spec, field, 1));
    }
    return out;
}

OptionText option_range(const OptionSpec *spec) {
    OptionText out = {""};
    if (spec->lowest < spec->highest) {
        append_number(&out, spec, "", spec->lowest);
        append_number(&out, spec, " to ", spec->highest);
    }
    return out;
}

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

static bool parse_pair(const OptionSpec *spec, const char *text, const char *separators, int64_t pair[2]) {
    if (!take_integer(spec, &text, &pair[0])) {
        return false;
    }
    const char *second = text + strspn(text, separators);
    return second > text && take_integer(spec, &second, &pair[1]) && !*second;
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

static bool parse_fraction(const OptionSpec *spec, const char *text, int64_t *value) {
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
    *value = negative ? -millionths : millionths;
    return *value >= spec->lowest && *value <= spec->highest;
}

static bool parse_numbers(const OptionSpec *spec, const char *text, int64_t numbers[2]) {
    switch (spec->type) {
    case OPTION_TYPE_FLAG:
        *numbers = choice_index("yes|on|true|1", text) >= 0;
        return *numbers || choice_index("no|off|false|0", text) >= 0;
    case OPTION_TYPE_SEED:
        return parse_seed(text, (uint64_t *)numbers);
    case OPTION_TYPE_FRACTION:
        return parse_fraction(spec, text, numbers);
    case OPTION_TYPE_CHOICE:
        *numbers = choice_index(spec->choices, text);
        return *numbers >= 0;
    case OPTION_TYPE_INT:
        return take_integer(spec, &text, numbers) && !*text;
    default:
        return parse_pair(spec, text, spec->type == OPTION_TYPE_POINT ? "," : "xX×", numbers);
    }
}

static bool refuse(const OptionSpec *spec, const char *label, const char *text, Problem *problem) {
    static const char *const forms[] = {
        [OPTION_TYPE_FLAG] = "yes or no",
        [OPTION_TYPE_INT] = "a whole number from ",
        [OPTION_TYPE_SEED] = "a whole number from 0 to 18446744073709551615",
        [OPTION_TYPE_FRACTION] = "a number, written like 0.5, from ",
        [OPTION_TYPE_CHOICE] = "one of ",
        [OPTION_TYPE_POINT] = "X,Y with each from ",
        [OPTION_TYPE_SIZE] = "WIDTHxHEIGHT with each from ",
    };
    char shown[80];
    text_escape(shown, sizeof shown, text);
    return problem_set(problem, "%s must be %s%s, not \"%s\"", label, forms[spec->type],
                       spec->choices ? spec->choices : option_range(spec).text, shown);
}

static bool store_text(const OptionSpec *spec, void *field, const char *label, const char *text,
                       Problem *problem) {
    OptionList *list = spec->type == OPTION_TYPE_LIST ? field : NULL;
    size_t size = list ? OPTION_ITEM_SIZE : spec->size;
    if (strlen(text) >= size) {
        return problem_set(problem, "%s is too long: it has %zu bytes, and the most is %zu", label,
                           strlen(text), size - 1);
    }
    if (!option_is_path(spec) && !text_is_plain_line(text)) {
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
        int64_t numbers[2] = {0};
        if (strlen(text) >= sizeof copy.text || !parse_numbers(spec, text_trim(copy.text), numbers)) {
            return refuse(spec, label, text, problem);
        }
        store_numbers(spec, field, numbers);
    }
    *(bool *)((char *)options + spec->given_offset) = true;
    return true;
}
