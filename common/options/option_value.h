/* One option's value, to and from text. Only the option machinery needs this; programs use options.h. */
#pragma once

#include "common/options/options.h"

#define OPTION_FRACTION_SCALE 1000000

typedef struct OptionText {
    char text[OPTION_PATH_SIZE];
} OptionText;

void option_append(OptionText *to, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Matches a name in any case, with `_` or `-`. NULL if there is none. */
const OptionSpec *option_find(const Command *command, const char *name);

/* The option that a misspelt name most likely meant, or NULL. */
const OptionSpec *option_nearest(const Command *command, const char *name);

/* How many slips of the fingers part two names. */
size_t spelling_distance(const char *a, const char *b);

bool option_is_given(const OptionSpec *spec, const void *options);
bool option_is_path(const OptionSpec *spec);

/* Whether its value is kept as typed, rather than read as a number or a keyword. */
bool option_is_textual(const OptionSpec *spec);

/* False for an empty list, path or secret, and for an option with no default that was not given. */
bool option_has_value(const OptionSpec *spec, const void *options);

void option_set_default(const OptionSpec *spec, void *options);
void option_copy(const OptionSpec *spec, void *to, const void *from);
bool option_differs(const OptionSpec *spec, const void *a, const void *b);

/* Adds to a list, and replaces anything else. A message names the option by `label`, such as "--port". */
bool option_parse(const OptionSpec *spec, void *options, const char *label, const char *text,
                  Problem *problem);

/* 1, except for a list. */
size_t option_item_count(const OptionSpec *spec, const void *options);
OptionText option_format(const OptionSpec *spec, const void *options, size_t item);

/* Such as "0 to 65535". Empty for an option that has no range. */
OptionText option_range(const OptionSpec *spec);
