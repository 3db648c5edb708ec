/* Expands the table named by OPTIONS_FILE into OptionSpecs for the struct OPTIONS_TYPE. See options.h. */
#define OPTION_ROW(kind, field, declaration, key, value, low, high, ...)                                     \
    {.type = OPTION_TYPE_##kind,                                                                             \
     .name = (key),                                                                                          \
     .offset = offsetof(OPTIONS_TYPE, field),                                                                \
     .size = sizeof(((OPTIONS_TYPE *)0)->field),                                                             \
     .given_offset = offsetof(OPTIONS_TYPE, field##_given),                                                  \
     .initial[0] = (value),                                                                                  \
     .lowest = (low),                                                                                        \
     .highest = (high),                                                                                      \
     .help = __VA_ARGS__},
#include OPTIONS_FILE
#undef OPTION_ROW
#undef OPTIONS_FILE
#undef OPTIONS_TYPE
