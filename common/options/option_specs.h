/* Expands the table named by OPTIONS_FILE into OptionSpecs for the struct OPTIONS_TYPE. See options.h. */

#define OPTION_MILLIONTHS(value) ((int64_t)((value)*1e6 + ((value) < 0 ? -0.5 : 0.5)))
#define OPTION_ROW(kind, field, key, ...)                                                                    \
    {.type = OPTION_TYPE_##kind,                                                                             \
     .name = (key),                                                                                          \
     .offset = offsetof(OPTIONS_TYPE, field),                                                                \
     .size = sizeof(((OPTIONS_TYPE *)0)->field),                                                             \
     .given_offset = offsetof(OPTIONS_TYPE, field##_given),                                                  \
     __VA_ARGS__},

#define OPTION_FLAG(field, key, value, ...)                                                                  \
    OPTION_ROW(FLAG, field, key, .initial = {value}, .help = __VA_ARGS__)
#define OPTION_INT(field, key, value, low, high, ...)                                                        \
    OPTION_ROW(INT, field, key, .initial = {value}, .lowest = (low), .highest = (high), .help = __VA_ARGS__)
#define OPTION_INT64(field, key, value, low, high, ...)                                                      \
    OPTION_ROW(INT64, field, key, .initial = {value}, .lowest = (low), .highest = (high), .help = __VA_ARGS__)
#define OPTION_SEED(field, key, ...) OPTION_ROW(SEED, field, key, .help = __VA_ARGS__)
#define OPTION_FRACTION(field, key, value, low, high, ...)                                                   \
    OPTION_ROW(FRACTION, field, key, .initial = {OPTION_MILLIONTHS(value)},                                  \
               .lowest = OPTION_MILLIONTHS(low), .highest = OPTION_MILLIONTHS(high), .help = __VA_ARGS__)
#define OPTION_TEXT(field, key, value, bytes, ...)                                                           \
    OPTION_ROW(TEXT, field, key, .initial_text = (value), .help = __VA_ARGS__)
#define OPTION_SECRET(field, key, bytes, ...) OPTION_ROW(SECRET, field, key, .help = __VA_ARGS__)
#define OPTION_PATH(field, key, ...) OPTION_ROW(PATH, field, key, .help = __VA_ARGS__)
#define OPTION_CONFIG(field, ...)                                                                            \
    OPTION_ROW(CONFIG, field, "config", .command_line_only = true, .help = __VA_ARGS__)
#define OPTION_CHOICE(field, key, value, names, ...)                                                         \
    OPTION_ROW(CHOICE, field, key, .initial = {value}, .choices = (names), .help = __VA_ARGS__)
#define OPTION_LIST(field, key, ...) OPTION_ROW(LIST, field, key, .help = __VA_ARGS__)
#define OPTION_POINT(field, key, x, y, low, high, ...)                                                       \
    OPTION_ROW(POINT, field, key, .initial = {x, y}, .lowest = (low), .highest = (high), .help = __VA_ARGS__)
#define OPTION_SIZE(field, key, width, height, low, high, ...)                                               \
    OPTION_ROW(SIZE, field, key, .initial = {width, height}, .lowest = (low), .highest = (high),             \
               .help = __VA_ARGS__)

#include "common/options/option_rows.h"

#undef OPTION_MILLIONTHS
#undef OPTIONS_TYPE
