/* Defaults, copies and the written form of values. */
#include "common/options/option_value.h"

#include "common/base/text.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static const void *field_of(const OptionSpec *spec, const void *options) {
    return (const char *)options + spec->offset;
}

bool option_is_given(const OptionSpec *spec, const void *options) {
    return *(const bool *)((const char *)options + spec->given_offset);
}

bool option_is_textual(const OptionSpec *spec) {
    return spec->type == OPTION_TYPE_TEXT || spec->type == OPTION_TYPE_SECRET ||
           spec->type == OPTION_TYPE_PATH || spec->type == OPTION_TYPE_CONFIG ||
           spec->type == OPTION_TYPE_LIST;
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

void option_set_default(const OptionSpec *spec, void *options) {
    void *field = memset((char *)options + spec->offset, 0, spec->size);
    *(bool *)((char *)options + spec->given_offset) = false;
    switch (spec->type) {
    case OPTION_TYPE_FLAG:
        *(bool *)field = spec->initial[0];
        break;
    case OPTION_TYPE_INT:
    case OPTION_TYPE_CHOICE:
        *(int *)field = (int)spec->initial[0];
        break;
    case OPTION_TYPE_INT64:
        *(int64_t *)field = spec->initial[0];
        break;
    case OPTION_TYPE_FRACTION:
        *(double *)field = (double)spec->initial[0] / OPTION_FRACTION_SCALE;
        break;
    case OPTION_TYPE_TEXT:
        text_copy(field, spec->size, spec->initial_text ? spec->initial_text : "");
        break;
    case OPTION_TYPE_POINT:
        *(OptionPoint *)field = (OptionPoint){spec->initial[0], spec->initial[1]};
        break;
    case OPTION_TYPE_SIZE:
        *(OptionSize *)field = (OptionSize){(int)spec->initial[0], (int)spec->initial[1]};
        break;
    default:
        break;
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
        OptionText first = option_format(spec, a, i);
        OptionText second = option_format(spec, b, i);
        differs = strcmp(first.text, second.text) != 0;
    }
    return differs;
}

size_t option_item_count(const OptionSpec *spec, const void *options) {
    return spec->type == OPTION_TYPE_LIST ? ((const OptionList *)field_of(spec, options))->count : 1;
}

/* In integers, because printf's decimal point follows the locale. */
static void format_millionths(char *text, size_t size, int64_t value) {
    int end = snprintf(text, size, "%s%lld.%06lld", value < 0 ? "-" : "",
                       llabs(value) / OPTION_FRACTION_SCALE, llabs(value) % OPTION_FRACTION_SCALE);
    while (text[end - 1] == '0') {
        end--;
    }
    text[end - (text[end - 1] == '.')] = '\0';
}

static void format_choice(char *text, size_t size, const char *choices, int index) {
    for (const char *bar; index > 0 && (bar = strchr(choices, '|')); index--) {
        choices = bar + 1;
    }
    snprintf(text, size, "%.*s", (int)strcspn(choices, "|"), choices);
}

OptionText option_format(const OptionSpec *spec, const void *options, size_t item) {
    const void *field = field_of(spec, options);
    OptionText out;
    size_t size = sizeof out.text;
    switch (spec->type) {
    case OPTION_TYPE_FLAG:
        text_copy(out.text, size, *(const bool *)field ? "yes" : "no");
        break;
    case OPTION_TYPE_INT:
        snprintf(out.text, size, "%d", *(const int *)field);
        break;
    case OPTION_TYPE_INT64:
        snprintf(out.text, size, "%" PRId64, *(const int64_t *)field);
        break;
    case OPTION_TYPE_SEED:
        snprintf(out.text, size, "%" PRIu64, *(const uint64_t *)field);
        break;
    case OPTION_TYPE_FRACTION: {
        double scaled = *(const double *)field * OPTION_FRACTION_SCALE;
        format_millionths(out.text, size, (int64_t)(scaled + (scaled < 0 ? -0.5 : 0.5)));
        break;
    }
    case OPTION_TYPE_CHOICE:
        format_choice(out.text, size, spec->choices, *(const int *)field);
        break;
    case OPTION_TYPE_LIST:
        text_copy(out.text, size, ((const OptionList *)field)->items[item]);
        break;
    case OPTION_TYPE_POINT: {
        const OptionPoint *point = field;
        snprintf(out.text, size, "%" PRId64 ",%" PRId64, point->x, point->y);
        break;
    }
    case OPTION_TYPE_SIZE: {
        const OptionSize *pair = field;
        snprintf(out.text, size, "%dx%d", pair->width, pair->height);
        break;
    }
    default:
        text_copy(out.text, size, field);
    }
    return out;
}

OptionText option_range(const OptionSpec *spec) {
    OptionText out = {""};
    if (spec->type == OPTION_TYPE_FRACTION) {
        char lowest[32];
        char highest[32];
        format_millionths(lowest, sizeof lowest, spec->lowest);
        format_millionths(highest, sizeof highest, spec->highest);
        snprintf(out.text, sizeof out.text, "%s to %s", lowest, highest);
    } else if (spec->lowest < spec->highest) {
        snprintf(out.text, sizeof out.text, "%" PRId64 " to %" PRId64, spec->lowest, spec->highest);
    }
    return out;
}
