#include "common/options/option_file.h"

#include "common/base/text.h"
#include "common/options/ini_text.h"
#include "common/options/option_value.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#define NEW_FILE_HEADING "# Gloam settings, format 1. Each key is one of the program's long options.\n"

typedef struct SettingLine {
    const OptionSpec *spec; /* The option that it names, if any. */
    bool is_used;
} SettingLine;

typedef struct SettingsReading {
    const Command *command;
    void *options;
    const char *path;
    SettingLine *lines; /* Optional: filled in by line number. */
} SettingsReading;

static bool refuse_key(const Command *command, const char *key, Problem *problem) {
    const OptionSpec *nearest = option_nearest(command, key);
    if (nearest) {
        return problem_set(problem, "unknown setting `%s`; did you mean `%s`?", key, nearest->name);
    }
    return problem_set(problem, "unknown setting `%s`; `%s --help` lists them", key, command->name);
}

/* The working folder of a service is seldom the one that its host had in mind. */
static Path path_as_meant(const char *file, const char *value) {
    if (strncmp(value, "~/", 2) == 0) {
        return path_in_home(value + 2);
    }
    Path folder = path_folder_of(file);
    return path_join(!*value || *value == '/' || strcmp(value, "-") == 0 ? "" : folder.text, value);
}

bool option_check_folder(const char *path, Problem *problem) {
    Path nearest = path_of(path);
    while (!file_exists(nearest.text) && errno == ENOENT && strchr(nearest.text, '/')) {
        nearest = path_folder_of(nearest.text);
    }
    return file_is_writable(path_join(nearest.text, ".").text) ||
           problem_set(problem, "cannot write in the folder %s: %s", path, strerror(errno));
}

/* Whether text with no form of its own cannot be told from a value with a comment after it. A name such as
 * "Cellar #2" shows what became of it, whereas a wrong password or path does harm unseen. */
static bool is_ambiguous(const OptionSpec *spec, const char *value, const char *comment) {
    if (!comment || spec->type != OPTION_TYPE_TEXT) {
        return comment != NULL;
    }
    for (; comment; comment = ini_text_find_comment(comment)) {
        bool is_set_apart = comment - value >= 2 && (comment[-1] == '\t' || comment[-2] == ' ');
        if (is_set_apart || !strchr("#;", *comment) || strchr(" \t#;", comment[1])) {
            return true;
        }
    }
    return false;
}

/* Some keys of a keyboard are called # and ;, so the value is the longest start that has the right form. */
static bool take_checked(const OptionSpec *spec, const IniEntry *entry, Path *value, Problem *problem) {
    *value = path_of(entry->value);
    for (size_t end = strlen(value->text); !spec->check(value->text, problem);) {
        do {
            if (!entry->comment || end-- <= (size_t)(entry->comment - entry->value)) {
                return false;
            }
        } while (entry->value + end != entry->comment && !strchr("#;", entry->value[end]));
        value->text[end] = '\0';
        text_copy(value->text, sizeof value->text, text_trim(value->text));
    }
    return true;
}

static bool take_value(const SettingsReading *reading, const OptionSpec *spec, const IniEntry *entry,
                       Problem *problem) {
    const char *value = entry->value;
    Path changed;
    if (!option_is_textual(spec)) {
        /* After a number or a keyword, these can only start a comment. */
        size_t length =
            MIN(strcspn(value, "#;"), entry->comment ? (size_t)(entry->comment - value) : SIZE_MAX);
        text_copy(changed.text, MIN(length + 1, sizeof changed.text), value);
        value = length < sizeof changed.text ? changed.text : value;
    } else if (strlen(value) >= sizeof changed.text) {
        /* Refused below as too long. */
    } else if (spec->check && spec->type != OPTION_TYPE_PATH) {
        if (!take_checked(spec, entry, &changed, problem)) {
            return false;
        }
        value = changed.text;
    } else if (is_ambiguous(spec, value, entry->comment)) {
        problem_set(problem,
                    "the %c could start a comment or be part of `%s`; quote the value, as in %s = \"...\", "
                    "or move the comment to a line of its own",
                    *strpbrk(entry->comment, "#;"), spec->name, spec->name);
        /* The first release saved players' names without quotes, and those must not be lost. */
        if (reading->command->skip_line && spec->type == OPTION_TYPE_TEXT) {
            option_parse(spec, reading->options, spec->name, value, problem);
        }
        return false;
    } else if (spec->type == OPTION_TYPE_PATH) {
        changed = path_as_meant(reading->path, value);
        value = changed.text;
        if (*value && spec->check && !spec->check(value, problem)) {
            return false;
        }
    }
    return option_parse(spec, reading->options, spec->name, value, problem);
}

static bool take_setting(void *owner, const IniEntry *entry, Problem *problem) {
    const SettingsReading *reading = owner;
    if (!entry->key) {
        return true; /* People may group their settings under any headings. */
    }
    const OptionSpec *spec = option_find(reading->command, entry->key);
    if (!spec) {
        return refuse_key(reading->command, entry->key, problem);
    }
    if (spec->command_line_only) {
        return problem_set(problem, "`%s` works only on the command line, as --%s", spec->name, spec->name);
    }
    bool is_used = spec->type != OPTION_TYPE_LIST && option_is_given(spec, reading->options)
                       ? problem_set(problem, "`%s` is given twice; remove one", spec->name)
                       : take_value(reading, spec, entry, problem);
    if (reading->lines) {
        reading->lines[entry->line] = (SettingLine){spec, is_used};
    }
    return is_used;
}

static void skip_line(void *owner, const Problem *fault) {
    const SettingsReading *reading = owner;
    reading->command->skip_line(reading->options, fault);
}

static bool read_text(SettingsReading *reading, const char *text, size_t size, Problem *problem) {
    IniDesc desc = {reading->path, take_setting, reading, .allows_repeats = true,
                    .skip_line = reading->command->skip_line ? skip_line : NULL};
    return ini_text_read(text, size, &desc, problem);
}

bool option_file_parse(const Command *command, void *options, const char *text, size_t size, const char *path,
                       Problem *problem) {
    return read_text(&(SettingsReading){command, options, path, NULL}, text, size, problem);
}

static bool needs_quotes(const OptionSpec *spec, const char *value) {
    const char *comment = *value == '#' || *value == ';' ? value : ini_text_find_comment(value);
    return ini_text_needs_quotes(value) || is_ambiguous(spec, value, comment);
}

void option_file_write(const OptionSpec *spec, const void *options, const char *prefix, FILE *out) {
    for (size_t i = 0; i < option_item_count(spec, options); i++) {
        OptionText value = option_format(spec, options, i);
        if (spec->type == OPTION_TYPE_PATH && *value.text && *value.text != '/' &&
            strcmp(value.text, "-") != 0) {
            /* Read back, it would count from the file's folder instead. */
            text_copy(value.text, sizeof value.text, path_join(path_resolve(".").text, value.text).text);
        }
        if (!text_is_plain_line(value.text)) {
            OptionText raw = value;
            text_escape(value.text, sizeof value.text, raw.text);
        }
        fprintf(out, "%s%s = ", prefix, spec->name);
        if (needs_quotes(spec, value.text)) {
            ini_text_write_quoted(value.text, out);
        } else {
            fputs(value.text, out);
        }
        fputc('\n', out);
    }
}

void options_print(const Command *command, const void *options, FILE *out) {
    for (size_t i = 0; i < command->spec_count; i++) {
        const OptionSpec *spec = &command->specs[i];
        if (spec->command_line_only) {
            continue;
        }
        if (!option_has_value(spec, options)) {
            fprintf(out, "# %s = (not set)\n", spec->name);
        } else if (spec->type == OPTION_TYPE_SECRET) {
            fprintf(out, "# %s = (hidden)\n", spec->name);
        } else {
            option_file_write(spec, options, "", out);
        }
    }
}

typedef struct SettingsEdit {
    const void *before, *after;
    bool *written; /* By option. */
} SettingsEdit;

static bool is_changed(const OptionSpec *spec, SettingsEdit edit) {
    return spec && !spec->command_line_only && option_differs(spec, edit.before, edit.after);
}

static void write_change(const Command *command, const OptionSpec *spec, SettingsEdit edit, FILE *out) {
    if (!edit.written[spec - command->specs] && option_has_value(spec, edit.after)) {
        option_file_write(spec, edit.after, "", out);
    }
    edit.written[spec - command->specs] = true;
}

static void write_edited(const SettingsReading *reading, const char *text, SettingsEdit edit, FILE *out) {
    for (int line = 1; *text; line++) {
        size_t length = strcspn(text, "\r\n");
        size_t ending = strncmp(text + length, "\r\n", 2) == 0 ? 2 : text[length] != '\0';
        SettingLine read = reading->lines[line];
        bool is_replaced = is_changed(read.spec, edit);
        if (!is_replaced || !read.is_used) {
            /* A line that could not be used is never lost. Once replaced, it stays as a comment. */
            fprintf(out, "%s%.*s%s", is_replaced ? "# " : "", (int)(length + ending), text,
                    ending ? "" : "\n");
        }
        if (is_replaced) {
            write_change(reading->command, read.spec, edit, out);
        }
        text += length + ending;
    }
    for (size_t i = 0; i < reading->command->spec_count; i++) {
        if (is_changed(&reading->command->specs[i], edit)) {
            write_change(reading->command, &reading->command->specs[i], edit, out);
        }
    }
}

static bool save_over(const Command *command, const char *old, size_t old_size, SettingsEdit edit,
                      const char *path, Problem *problem) {
    SettingsReading reading = {command, allocate(1, command->options_size), path,
                               allocate(old_size + 2, sizeof(SettingLine))};
    bool saved = read_text(&reading, old, old_size, problem);
    if (saved) {
        char *text = NULL;
        size_t size = 0;
        FILE *out = file_open_memory(&text, &size);
        write_edited(&reading, old, edit, out);
        fclose(out);
        /* A value out of range could keep the program from starting next time. */
        options_set_defaults(command, reading.options);
        saved = option_file_parse(command, reading.options, text, size, path, problem) &&
                file_replace(path, text, size, problem);
        free(text);
    }
    free(reading.options);
    free(reading.lines);
    return saved;
}

bool options_save(const Command *command, const void *before, const void *after, const char *path,
                  Problem *problem) {
    size_t size = strlen(NEW_FILE_HEADING);
    char *old = NULL;
    if (!file_exists(path)) {
        if (!folder_create(path_folder_of(path).text, problem)) {
            return false;
        }
    } else if (!file_is_writable(path)) {
        return problem_set(problem, "cannot write %s: %s", path, strerror(errno));
    } else if (!(old = file_read(path, INI_TEXT_LIMIT, &size, problem))) {
        return false;
    }
    SettingsEdit edit = {before, after, allocate(command->spec_count, sizeof(bool))};
    bool saved = save_over(command, old ? old : NEW_FILE_HEADING, size, edit, path, problem);
    free(edit.written);
    free(old);
    return saved;
}
