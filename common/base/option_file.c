#include "common/base/option_file.h"

#include "common/base/ini_text.h"
#include "common/base/option_value.h"
#include "common/base/text.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define NEW_FILE_HEADING "# Gloam settings, format 1. Each key is one of the program's long options.\n"

typedef struct Reading {
    const Command *command;
    void *options;
    const char *path;
    const OptionSpec **line_specs; /* Optional: receives the option that each line sets, by line number. */
} Reading;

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

static bool take_setting(void *owner, const IniEntry *entry, Problem *problem) {
    const Reading *reading = owner;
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
    if (spec->type != OPTION_TYPE_LIST && option_is_given(spec, reading->options)) {
        return problem_set(problem, "`%s` is given twice; remove one", spec->name);
    }
    if (reading->line_specs) {
        reading->line_specs[entry->line] = spec;
    }
    const char *value = entry->value;
    Path changed;
    bool fits = strlen(value) < sizeof changed.text;
    if (fits && spec->type == OPTION_TYPE_PATH) {
        changed = path_as_meant(reading->path, value);
        value = changed.text;
    } else if (fits && !option_is_textual(spec)) {
        /* After a number or a keyword, these can only start a comment. */
        text_copy(changed.text, strcspn(value, "#;") + 1, value);
        value = changed.text;
    }
    return option_parse(spec, reading->options, spec->name, value, problem);
}

bool option_file_parse(const Command *command, void *options, const char *text, size_t size, const char *path,
                       Problem *problem) {
    Reading reading = {command, options, path, NULL};
    return ini_text_read_with_repeats(text, size, path, take_setting, &reading, problem);
}

static bool needs_quotes(const char *value) {
    OptionText trimmed;
    text_copy(trimmed.text, sizeof trimmed.text, value);
    return strcmp(text_trim(trimmed.text), value) != 0 || *value == '"' || *value == '\'' ||
           strncmp(value, "“", strlen("“")) == 0 || strncmp(value, "‘", strlen("‘")) == 0;
}

void option_file_write(const OptionSpec *spec, const void *options, const char *prefix, FILE *out) {
    for (size_t i = 0; i < option_item_count(spec, options); i++) {
        OptionText value = option_format(spec, options, i);
        Path absolute;
        if (spec->type == OPTION_TYPE_PATH && *value.text && *value.text != '/' &&
            strcmp(value.text, "-") != 0) {
            /* Read back, it would count from the file's folder instead. */
            Path here = path_folder_of(".");
            absolute = path_join(here.text, value.text);
            text_copy(value.text, sizeof value.text, absolute.text);
        }
        if (!text_is_plain_line(value.text)) {
            OptionText raw = value;
            text_escape(value.text, sizeof value.text, raw.text);
        }
        const char *quote = !*value.text || needs_quotes(value.text) ? "\"" : "";
        fprintf(out, "%s%s = %s%s%s\n", prefix, spec->name, quote, value.text, quote);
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

typedef struct Edit {
    const void *before, *after;
    bool *written; /* By option. */
} Edit;

/* Returns whether the option is one that changed. */
static bool write_change(const Command *command, const OptionSpec *spec, Edit edit, FILE *out) {
    if (!spec || spec->command_line_only || !option_differs(spec, edit.before, edit.after)) {
        return false;
    }
    if (!edit.written[spec - command->specs] && option_has_value(spec, edit.after)) {
        option_file_write(spec, edit.after, "", out);
    }
    edit.written[spec - command->specs] = true;
    return true;
}

static void write_edited(const Reading *reading, const char *text, Edit edit, FILE *out) {
    for (int line = 1; *text; line++) {
        size_t length = strcspn(text, "\r\n");
        size_t ending = strncmp(text + length, "\r\n", 2) == 0 ? 2 : text[length] != '\0';
        if (!write_change(reading->command, reading->line_specs[line], edit, out)) {
            fprintf(out, "%.*s%s", (int)(length + ending), text, ending ? "" : "\n");
        }
        text += length + ending;
    }
    for (size_t i = 0; i < reading->command->spec_count; i++) {
        write_change(reading->command, &reading->command->specs[i], edit, out);
    }
}

static bool save_over(const Command *command, const char *old, size_t old_size, Edit edit, const char *path,
                      Problem *problem) {
    Reading reading = {command, allocate(1, command->options_size), path,
                       allocate(old_size + 2, sizeof(const OptionSpec *))};
    bool saved = ini_text_read_with_repeats(old, old_size, path, take_setting, &reading, problem);
    if (saved) {
        char *text = NULL;
        size_t size = 0;
        FILE *out = open_memstream(&text, &size);
        if (!out) {
            abort();
        }
        write_edited(&reading, old, edit, out);
        fclose(out);
        /* A value out of range would keep the program from starting next time. */
        options_set_defaults(command, reading.options);
        saved = option_file_parse(command, reading.options, text, size, path, problem) &&
                file_replace(path, text, size, problem);
        free(text);
    }
    free(reading.options);
    free(reading.line_specs);
    return saved;
}

bool options_save(const Command *command, const void *before, const void *after, const char *path,
                  Problem *problem) {
    size_t size = strlen(NEW_FILE_HEADING);
    char *old = NULL;
    if (!file_exists(path)) {
        Path folder = path_folder_of(path);
        if (!folder_create(folder.text, problem)) {
            return false;
        }
    } else if (access(path, W_OK) != 0) {
        return problem_set(problem, "cannot write %s: %s", path, strerror(errno));
    } else if (!(old = file_read(path, INI_TEXT_LIMIT, &size, problem))) {
        return false;
    }
    Edit edit = {before, after, allocate(command->spec_count, sizeof(bool))};
    bool saved = save_over(command, old ? old : NEW_FILE_HEADING, size, edit, path, problem);
    free(edit.written);
    free(old);
    return saved;
}
