/* Expands the table named by OPTIONS_FILE into a struct's fields. See options.h. */

#define OPTION_ROW(field, declaration)                                                                       \
    declaration;                                                                                             \
    bool field##_given;

#define OPTION_FLAG(field, key, value, ...) OPTION_ROW(field, bool field)
#define OPTION_INT(field, key, value, low, high, ...) OPTION_ROW(field, int field)
#define OPTION_INT64(field, key, value, low, high, ...) OPTION_ROW(field, int64_t field)
#define OPTION_SEED(field, key, ...) OPTION_ROW(field, uint64_t field)
#define OPTION_FRACTION(field, key, value, low, high, ...) OPTION_ROW(field, double field)
#define OPTION_TEXT(field, key, value, bytes, ...) OPTION_ROW(field, char field[bytes])
#define OPTION_SECRET(field, key, bytes, ...) OPTION_ROW(field, char field[bytes])
#define OPTION_PATH(field, key, ...) OPTION_ROW(field, char field[OPTION_PATH_SIZE])
#define OPTION_CONFIG(field, ...) OPTION_ROW(field, char field[OPTION_PATH_SIZE])
#define OPTION_CHOICE(field, key, value, names, ...) OPTION_ROW(field, int field)
#define OPTION_LIST(field, key, ...) OPTION_ROW(field, OptionList field)
#define OPTION_POINT(field, key, x, y, low, high, ...) OPTION_ROW(field, OptionPoint field)
#define OPTION_SIZE(field, key, width, height, low, high, ...) OPTION_ROW(field, OptionSize field)

#include "common/options/option_rows.h"
