/* Options, each declared once. One table drives a command's flags, its settings file, its GLOAM_* variables,
 * --help, the man page, bash completion and the example file.
 *
 * The table is a file of rows, here server/core/options.def:
 *
 *     OPTION_CONFIG(config, "Read settings from this file")
 *     OPTION_INT(port, "port", 24660, 0, 65535, "UDP port to listen on")
 *     OPTION_TEXT(name, "name", "Gloam", NAME_SIZE, "What players see", .reloads = true)
 *
 * It expands into a struct, and into the specs that describe the struct:
 *
 *     typedef struct ServerOptions {
 *     #define OPTIONS_FILE "server/core/options.def"
 *     #include "common/options/option_fields.h"
 *     } ServerOptions;
 *
 *     static const OptionSpec specs[] = {
 *     #define OPTIONS_FILE "server/core/options.def"
 *     #define OPTIONS_TYPE ServerOptions
 *     #include "common/options/option_specs.h"
 *     };
 *
 *     static int serve(const void *values, const Invocation *invocation) {
 *         const ServerOptions *options = values;
 *         return options->port_given ? listen_on(options->port) : listen_anywhere();
 *     }
 *
 *     static const Command server = {.name = "gloam-server", .summary = "Host a maze", .run = serve,
 *                                    COMMAND_OPTIONS(ServerOptions, specs), .reads_environment = true};
 *
 *     int main(int argc, char **argv) {
 *         return command_main(&server, argc, argv);
 *     }
 *
 * Flags beat variables, which beat the file. Every program also takes --help and --version, and for packaging
 * --print-man, --print-completion and --print-example-config. */
#pragma once

#include "common/base/util.h"
#include "common/os/file.h"

#define EXIT_USAGE 2

#define OPTION_PATH_SIZE sizeof(Path)
#define OPTION_LIST_MAX 128
#define OPTION_ITEM_SIZE 256
#define OPTION_NAMES_SIZE 1024

typedef struct OptionList {
    size_t count;
    char items[OPTION_LIST_MAX][OPTION_ITEM_SIZE];
} OptionList;

typedef struct OptionPoint {
    int64_t x, y;
} OptionPoint;

typedef struct OptionSize {
    int width, height;
} OptionSize;

typedef enum OptionType {
    OPTION_TYPE_FLAG,
    OPTION_TYPE_INT,
    OPTION_TYPE_SEED,
    OPTION_TYPE_FRACTION,
    OPTION_TYPE_CHOICE,
    OPTION_TYPE_POINT,
    OPTION_TYPE_SIZE,
    OPTION_TYPE_TEXT, /* From here on, a value is kept as it was typed. */
    OPTION_TYPE_SECRET,
    OPTION_TYPE_PATH,
    OPTION_TYPE_CONFIG,
    OPTION_TYPE_LIST,
} OptionType;

typedef struct OptionSpec {
    /* Set by the row. A fraction's numbers are in millionths. */
    OptionType type;
    const char *name;
    size_t offset, size, given_offset;
    int64_t initial[2];
    int64_t lowest, highest;
    const char *initial_text;
    const char *choices;
    const char *help; /* A phrase with no full stop. */

    /* Extras. */
    const char *value_name;  /* Stands for the value in help, such as "HOST[:PORT]". */
    const char *unset_means; /* Shown in place of the default, such as "random". Test FIELD_given. */
    bool positional;         /* Given without its name, in the table's order. A list takes all the rest. */
    bool required;
    bool reloads;           /* May change while the program runs. */
    bool command_line_only; /* An action, not a setting: it has no key or variable, and is never saved. */
    /* Judges a text, list item or path in the settings file, so that a fault is told with its line. Text that
     * has a form to check can also be told from a comment after it. */
    bool (*check)(const char *value, Problem *problem);
} OptionSpec;

/* The kinds of row. Each makes the field that it declares, and a `bool FIELD_given`. The struct holds no
 * pointers, so it can be copied. A row ends with its help, and after that may set any of OptionSpec's extras
 * by name. */

/* Given as --name or --no-name. */
#define OPTION_FLAG(field, key, value, ...) OPTION_ROW(FLAG, field, bool field, key, value, 0, 0, __VA_ARGS__)
#define OPTION_INT(field, key, value, low, high, ...)                                                        \
    OPTION_ROW(INT, field, int field, key, value, low, high, __VA_ARGS__)
#define OPTION_INT64(field, key, value, low, high, ...)                                                      \
    OPTION_ROW(INT, field, int64_t field, key, value, low, high, __VA_ARGS__)
/* 0 unless given. */
#define OPTION_SEED(field, key, ...) OPTION_ROW(SEED, field, uint64_t field, key, 0, 0, 0, __VA_ARGS__)
/* To 6 decimal places. */
#define OPTION_FRACTION(field, key, value, low, high, ...)                                                   \
    OPTION_ROW(FRACTION, field, double field, key, OPTION_MILLIONTHS(value), OPTION_MILLIONTHS(low),         \
               OPTION_MILLIONTHS(high), __VA_ARGS__)
#define OPTION_MILLIONTHS(value) ((int64_t)((value)*1e6 + ((value) < 0 ? -0.5 : 0.5)))
/* UTF-8 on one line. A secret is never shown. */
#define OPTION_TEXT(field, key, value, size, ...)                                                            \
    OPTION_ROW(TEXT, field, char field[size], key, 0, 0, 0, __VA_ARGS__, .initial_text = (value))
#define OPTION_SECRET(field, key, size, ...)                                                                 \
    OPTION_ROW(SECRET, field, char field[size], key, 0, 0, 0, __VA_ARGS__)
/* In a settings file, it is relative to that file. */
#define OPTION_PATH(field, key, ...)                                                                         \
    OPTION_ROW(PATH, field, char field[OPTION_PATH_SIZE], key, 0, 0, 0, __VA_ARGS__)
/* --config, or the usual file once that has been read. */
#define OPTION_CONFIG(field, ...)                                                                            \
    OPTION_ROW(CONFIG, field, char field[OPTION_PATH_SIZE], "config", 0, 0, 0, __VA_ARGS__,                  \
               .command_line_only = true)
/* The index of one of `names`, which is written "a|b|c". */
#define OPTION_CHOICE(field, key, value, names, ...)                                                         \
    OPTION_ROW(CHOICE, field, int field, key, value, 0, 0, __VA_ARGS__, .choices = (names))
/* May be repeated. */
#define OPTION_LIST(field, key, ...) OPTION_ROW(LIST, field, OptionList field, key, 0, 0, 0, __VA_ARGS__)
/* Written X,Y and WxH. */
#define OPTION_POINT(field, key, x, y, low, high, ...)                                                       \
    OPTION_ROW(POINT, field, OptionPoint field, key, x, low, high, __VA_ARGS__, .initial[1] = (y))
#define OPTION_SIZE(field, key, width, height, low, high, ...)                                               \
    OPTION_ROW(SIZE, field, OptionSize field, key, width, low, high, __VA_ARGS__, .initial[1] = (height))

typedef struct Command Command;

/* What a command was started with, to load again on a reload. */
typedef struct Invocation {
    const Command *command;
    size_t count;
    char *const *words; /* Those after the command's name. */
} Invocation;

struct Command {
    const char *name;        /* In full: "gloam", or "gloam map". */
    const char *summary;     /* A phrase with no full stop. */
    const char *description; /* Optional. Lines that start with a space are shown as they are. */
    const OptionSpec *specs;
    size_t spec_count;
    size_t options_size;
    bool reads_environment;
    const Command *const *subcommands; /* Optional; ends with NULL. */

    /* Optional: the settings file to read without --config, given the flags and variables; empty for none. It
     * may be absent. */
    Path (*usual_file)(const void *options);

    /* Optional: hears of each line of the settings that cannot be used, or of a usual file that cannot be,
     * and loading goes on without it. It may keep notes in the options' struct, beside the table's fields. */
    void (*skip_line)(void *options, const Problem *fault);

    /* Optional: shows a failure to somebody who may have no terminal. */
    void (*show_failure)(const char *message);

    /* Returns the exit code. */
    int (*run)(const void *options, const Invocation *invocation);
};

#define COMMAND_OPTIONS(type, table)                                                                         \
    .specs = (table), .spec_count = COUNT_OF(table), .options_size = sizeof(type)

/* Picks the subcommand, then answers --help and its like, or loads the options and runs it. */
int command_main(const Command *program, int argc, char *const *argv);

/* Reports wrong usage that the table cannot see, such as two options that clash. Returns EXIT_USAGE. */
int command_misused(const Command *command, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Prints a failure on stderr. Returns EXIT_FAILURE. */
int command_failed(const Command *command, const Problem *problem);

/* A check for a folder that must be writable, or possible to make. It makes nothing. */
bool option_check_folder(const char *path, Problem *problem);

void options_set_defaults(const Command *command, void *options);

/* Reads flags, variables and file. On failure `options` is untouched. */
bool options_load(const Invocation *invocation, void *options, Problem *problem);

/* Sets one option from text, as a flag would. */
bool options_set(const Command *command, void *options, const char *name, const char *text, Problem *problem);

/* The settings in force, as `key = value` lines that can be read back. Secrets are left out. */
void options_print(const Command *command, const void *options, FILE *out);

/* Writes into a settings file what differs between `before` and `after`, atomically, creating the file and
 * its folder if need be. All else stays, comments too, so a flag given for one run is not saved. A file that
 * cannot be read or written is left as it was. So is one with a faulty line, unless the command skips those.
 */
bool options_save(const Command *command, const void *before, const void *after, const char *path,
                  Problem *problem);

/* Options' names, joined by ", ". */
typedef struct OptionChanges {
    char applied[OPTION_NAMES_SIZE];
    char need_restart[OPTION_NAMES_SIZE];
} OptionChanges;

/* Adds a name to either list, unless it is there. */
void options_add_name(char names[OPTION_NAMES_SIZE], const char *name);

/* Copies from `fresh` the changed options that are marked `reloads`, and says what differed. */
OptionChanges options_reload(const Command *command, void *running, const void *fresh);
