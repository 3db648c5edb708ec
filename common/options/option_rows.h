/* The shared end of option_fields.h and option_specs.h: expands the table, then forgets the rows. */

#include OPTIONS_FILE

#undef OPTION_FLAG
#undef OPTION_INT
#undef OPTION_INT64
#undef OPTION_SEED
#undef OPTION_FRACTION
#undef OPTION_TEXT
#undef OPTION_SECRET
#undef OPTION_PATH
#undef OPTION_CONFIG
#undef OPTION_CHOICE
#undef OPTION_LIST
#undef OPTION_POINT
#undef OPTION_SIZE
#undef OPTION_ROW
#undef OPTIONS_FILE
