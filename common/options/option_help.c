/* --help and the example settings file. */
#include "common/options/option_docs.h"

#include "common/options/option_file.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#define PAGE_WIDTH 80
#define HELP_INDENT "                            "

static __attribute__((format(printf, 2, 3))) void append(OptionText *to, const char *format, ...) {
    size_t used = strlen(to->text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(to->text + used, sizeof to->text - used, format, arguments);
    va_end(arguments);
}

static const char *value_name(const OptionSpec *spec) {
    static const char *const usual[] = {
        [OPTION_TYPE_FLAG] = "",       [OPTION_TYPE_INT] = "N",      [OPTION_TYPE_INT64] = "N",
        [OPTION_TYPE_SEED] = "N",      [OPTION_TYPE_FRACTION] = "X", [OPTION_TYPE_TEXT] = "TEXT",
        [OPTION_TYPE_SECRET] = "TEXT", [OPTION_TYPE_PATH] = "FILE",  [OPTION_TYPE_CONFIG] = "FILE",
        [OPTION_TYPE_LIST] = "TEXT",   [OPTION_TYPE_POINT] = "X,Y",  [OPTION_TYPE_SIZE] = "WxH",
    };
    return spec->value_name ? spec->value_name : spec->choices ? spec->choices : usual[spec->type];
}

OptionText option_usage(const OptionSpec *spec) {
    OptionText usage = {""};
    if (spec->positional) {
        bool needs_dots = spec->type == OPTION_TYPE_LIST && !strstr(value_name(spec), "...");
        append(&usage, "%s%s", value_name(spec), needs_dots ? "..." : "");
    } else if (spec->type == OPTION_TYPE_FLAG) {
        append(&usage, "--%s%s", spec->initial[0] ? "[no-]" : "", spec->name);
    } else {
        append(&usage, "--%s %s", spec->name, value_name(spec));
    }
    return usage;
}

static void add_note(OptionText *notes, const char *label, const char *note) {
    if (*note) {
        append(notes, "%s%s%s", *notes->text ? "; " : "", label, note);
    }
}

OptionText option_explanation(const Command *command, const OptionSpec *spec) {
    void *defaults = allocate(1, command->options_size);
    option_set_default(spec, defaults);
    bool shows_default =
        option_has_value(spec, defaults) && (spec->type != OPTION_TYPE_FLAG || spec->initial[0]);
    OptionText initial = shows_default ? option_format(spec, defaults, 0) : (OptionText){""};
    free(defaults);

    OptionText range = option_range(spec);
    OptionText notes = {""};
    add_note(&notes, "", spec->choices && spec->value_name ? spec->choices : "");
    add_note(&notes, "", spec->highest < INT32_MAX ? range.text : "");
    add_note(&notes, "default: ", spec->unset_means ? spec->unset_means : initial.text);
    add_note(&notes, "", spec->type == OPTION_TYPE_LIST && !spec->positional ? "may be repeated" : "");
    add_note(&notes, "", spec->reloads ? "can be reloaded" : "");
    OptionText explanation = {""};
    append(&explanation, "%s", spec->help);
    if (*notes.text) {
        append(&explanation, " (%s)", notes.text);
    }
    return explanation;
}

OptionText command_usage(const Command *command) {
    OptionText usage = {"[OPTIONS]"};
    for (size_t i = 0; i < command->spec_count; i++) {
        const OptionSpec *spec = &command->specs[i];
        OptionText part = option_usage(spec);
        if (spec->required) {
            append(&usage, " %s", part.text);
        } else if (spec->positional) {
            append(&usage, " [%s]", part.text);
        }
    }
    return usage;
}

OptionText command_sources(const Command *command) {
    OptionText sources = {""};
    if (command->usual_file || option_find(command, "config")) {
        append(&sources, "A setting is also a key in the settings file, written `key = value`. ");
    }
    if (command->reads_environment) {
        append(&sources, "A setting can come from a variable: GLOAM_ and its name in capitals, with _ for -. "
                         "Flags beat variables, which beat the file.");
    }
    return sources;
}

/* The first line's indent has been written. Ends the last line. */
static void print_wrapped(const char *text, size_t length, const char *indent, FILE *out) {
    size_t column = strlen(indent);
    for (const char *end = text + length; text < end; text += strspn(text, " ")) {
        size_t word = strcspn(text, " \n");
        if (column > strlen(indent) && column + 1 + word > PAGE_WIDTH) {
            fprintf(out, "\n%s", indent);
            column = strlen(indent);
        }
        column += (size_t)fprintf(out, "%s%.*s", column > strlen(indent) ? " " : "", (int)word, text);
        text += MAX(word, 1);
    }
    fputc('\n', out);
}

static void print_paragraphs(const char *text, FILE *out) {
    if (text && *text) {
        fputc('\n', out);
    }
    while (text && *text) {
        size_t length = strcspn(text, "\n");
        if (*text == ' ') {
            fprintf(out, "%.*s\n", (int)length, text);
        } else {
            print_wrapped(text, length, "", out);
        }
        text += length + (text[length] == '\n');
    }
}

static void print_row(const char *term, const char *explanation, FILE *out) {
    int room = (int)strlen(HELP_INDENT) - 2;
    if ((int)strlen(term) + 2 > room) {
        fprintf(out, "  %s\n" HELP_INDENT, term);
    } else {
        fprintf(out, "  %-*s", room, term);
    }
    print_wrapped(explanation, strlen(explanation), HELP_INDENT, out);
}

void command_print_help(const Command *command, FILE *out) {
    OptionText usage = command_usage(command);
    fprintf(out, "Usage: %s %s\n", command->name, usage.text);
    for (const Command *const *sub = command->subcommands; sub && *sub; sub++) {
        usage = command_usage(*sub);
        fprintf(out, "       %s %s\n", (*sub)->name, usage.text);
    }
    fprintf(out, "\n%s.\n", command->summary);
    print_paragraphs(command->description, out);
    if (command->subcommands) {
        fputs("\nCommands, each with its own --help:\n", out);
    }
    for (const Command *const *sub = command->subcommands; sub && *sub; sub++) {
        print_row((*sub)->name + strlen(command->name) + 1, (*sub)->summary, out);
    }
    fputs("\nOptions:\n", out);
    for (size_t i = 0; i < command->spec_count; i++) {
        OptionText term = option_usage(&command->specs[i]);
        OptionText explanation = option_explanation(command, &command->specs[i]);
        print_row(term.text, explanation.text, out);
    }
    print_row("-h, --help", "Show this help", out);
    print_row("--version", "Show the version", out);
    OptionText sources = command_sources(command);
    print_paragraphs(sources.text, out);
}

void command_print_example_config(const Command *command, FILE *out) {
    void *defaults = allocate(1, command->options_size);
    options_set_defaults(command, defaults);
    fprintf(
        out,
        "# Settings for %s, format 1. To change one, remove the # before it.\n"
        "# Put quotes around a value that holds a # or ;. Relative paths count from this file's folder.\n",
        command->name);
    for (size_t i = 0; i < command->spec_count; i++) {
        const OptionSpec *spec = &command->specs[i];
        if (spec->command_line_only) {
            continue;
        }
        OptionText explanation = option_explanation(command, spec);
        if (spec->choices && !spec->value_name) {
            append(&explanation, ": %s", spec->choices);
        }
        fputs("\n# ", out);
        print_wrapped(explanation.text, strlen(explanation.text), "# ", out);
        if (option_has_value(spec, defaults)) {
            option_file_write(spec, defaults, "#", out);
        } else {
            fprintf(out, "#%s = %s\n", spec->name, value_name(spec));
        }
    }
    free(defaults);
}
