/* Expands the table named by OPTIONS_FILE into a struct's fields. See options.h. */
#define OPTION_ROW(kind, field, declaration, ...)                                                            \
    declaration;                                                                                             \
    bool field##_given;
#include OPTIONS_FILE
#undef OPTION_ROW
#undef OPTIONS_FILE
