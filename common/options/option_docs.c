#include "common/options/option_docs.h"

#include "common/options/option_file.h"
#include "common/options/option_value.h"

#include <stdlib.h>
#include <string.h>

#define PAGE_WIDTH 80
#define HELP_INDENT "                            "

static const char *value_name(const OptionSpec *spec) {
    static const char *const usual[] = {
        [OPTION_TYPE_FLAG] = "",      [OPTION_TYPE_INT] = "N",       [OPTION_TYPE_SEED] = "N",
        [OPTION_TYPE_FRACTION] = "X", [OPTION_TYPE_TEXT] = "TEXT",   [OPTION_TYPE_SECRET] = "TEXT",
        [OPTION_TYPE_PATH] = "FILE",  [OPTION_TYPE_CONFIG] = "FILE", [OPTION_TYPE_LIST] = "TEXT",
        [OPTION_TYPE_POINT] = "X,Y",  [OPTION_TYPE_SIZE] = "WxH",
    };
    return spec->value_name ? spec->value_name : spec->choices ? spec->choices : usual[spec->type];
}

static OptionText option_usage(const OptionSpec *spec) {
    OptionText usage = {""};
    if (spec->positional) {
        bool needs_dots = spec->type == OPTION_TYPE_LIST && !strstr(value_name(spec), "...");
        option_append(&usage, "%s%s", value_name(spec), needs_dots ? "..." : "");
    } else if (spec->type == OPTION_TYPE_FLAG) {
        option_append(&usage, "--%s%s", spec->initial[0] ? "[no-]" : "", spec->name);
    } else {
        option_append(&usage, "--%s %s", spec->name, value_name(spec));
    }
    return usage;
}

static void add_note(OptionText *notes, const char *label, const char *note) {
    if (*note) {
        option_append(notes, "%s%s%s", *notes->text ? "; " : "", label, note);
    }
}

static OptionText option_explanation(const Command *command, const OptionSpec *spec) {
    void *defaults = allocate(1, command->options_size);
    option_set_default(spec, defaults);
    bool shows_default =
        option_has_value(spec, defaults) && (spec->type != OPTION_TYPE_FLAG || spec->initial[0]);
    OptionText initial = shows_default ? option_format(spec, defaults, 0) : (OptionText){""};
    free(defaults);

    OptionText notes = {""};
    add_note(&notes, "", spec->choices && spec->value_name ? spec->choices : "");
    add_note(&notes, "", spec->highest < INT32_MAX ? option_range(spec).text : "");
    add_note(&notes, "default: ", spec->unset_means ? spec->unset_means : initial.text);
    add_note(&notes, "", spec->type == OPTION_TYPE_LIST && !spec->positional ? "may be repeated" : "");
    add_note(&notes, "", spec->reloads ? "can be reloaded" : "");
    OptionText explanation = {""};
    option_append(&explanation, "%s", spec->help);
    if (*notes.text) {
        option_append(&explanation, " (%s)", notes.text);
    }
    return explanation;
}

static OptionText command_usage(const Command *command) {
    OptionText usage = {"[OPTIONS]"};
    for (size_t i = 0; i < command->spec_count; i++) {
        const OptionSpec *spec = &command->specs[i];
        OptionText part = option_usage(spec);
        if (spec->required) {
            option_append(&usage, " %s", part.text);
        } else if (spec->positional) {
            option_append(&usage, " [%s]", part.text);
        }
    }
    return usage;
}

static OptionText command_sources(const Command *command) {
    OptionText sources = {""};
    if (command->usual_file || option_find(command, "config")) {
        option_append(&sources, "A setting is also a key in the settings file, written `key = value`. ");
    }
    if (command->reads_environment) {
        option_append(&sources,
                      "A setting can come from a variable: GLOAM_ and its name in capitals, with _ for -. "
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

static void print_help(const Command *command, FILE *out) {
    fprintf(out, "Usage: %s %s\n", command->name, command_usage(command).text);
    for (const Command *const *sub = command->subcommands; sub && *sub; sub++) {
        fprintf(out, "       %s %s\n", (*sub)->name, command_usage(*sub).text);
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
        print_row(option_usage(&command->specs[i]).text, option_explanation(command, &command->specs[i]).text,
                  out);
    }
    print_row("-h, --help", "Show this help", out);
    print_row("--version", "Show the version", out);
    print_paragraphs(command_sources(command).text, out);
}

static void print_example_config(const Command *command, FILE *out) {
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
            option_append(&explanation, ": %s", spec->choices);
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

/* Writes one line of the man page, with nothing in it that roff would act on. */
static void print_span(const char *text, size_t length, FILE *out) {
    static const char special[] = "\\-'`";
    static const char *const escapes[] = {"\\e", "\\-", "\\(aq", "\\(ga"};
    fputs("\\&", out);
    for (size_t i = 0; i < length; i++) {
        const char *found = strchr(special, text[i]);
        fputs(found ? escapes[found - special] : (char[]){text[i], '\0'}, out);
    }
    fputc('\n', out);
}

static void print_after(const char *request, const char *text, FILE *out) {
    fputs(request, out);
    print_span(text, strlen(text), out);
}

static void print_description(const Command *command, FILE *out) {
    OptionText summary = {""};
    option_append(&summary, "%s.", command->summary);
    print_after("", summary.text, out);
    bool starts_paragraph = true;
    for (const char *text = command->description; text && *text;) {
        size_t length = strcspn(text, "\n");
        if (length > 0) {
            fputs(starts_paragraph ? ".PP\n" : ".br\n", out);
            fputs(*text == ' ' ? ".nf\n" : "", out);
            print_span(text, length, out);
            fputs(*text == ' ' ? ".fi\n" : "", out);
        }
        starts_paragraph = length == 0;
        text += length + (text[length] == '\n');
    }
}

static void print_synopsis(const Command *command, FILE *out) {
    print_after(".B ", command->name, out);
    print_after("", command_usage(command).text, out);
}

static void print_options(const Command *command, FILE *out) {
    for (size_t i = 0; i < command->spec_count; i++) {
        print_after(".TP\n.B ", option_usage(&command->specs[i]).text, out);
        print_after("", option_explanation(command, &command->specs[i]).text, out);
    }
}

static void print_man(const Command *program, FILE *out) {
    fprintf(out, ".TH \"%s\" 6 \"\" \"Gloam " GLOAM_VERSION "\" \"Games\"\n.SH NAME\n%s \\- ", program->name,
            program->name);
    print_after("", program->summary, out);
    fputs(".SH SYNOPSIS\n", out);
    print_synopsis(program, out);
    for (const Command *const *sub = program->subcommands; sub && *sub; sub++) {
        fputs(".br\n", out);
        print_synopsis(*sub, out);
    }
    fputs(".SH DESCRIPTION\n", out);
    print_description(program, out);
    fputs(".SH OPTIONS\n", out);
    print_options(program, out);
    fputs(".TP\n.B \\-h, \\-\\-help\nShow help\n.TP\n.B \\-\\-version\nShow the version\n", out);
    OptionText sources = command_sources(program);
    if (*sources.text) {
        print_after(".SH SETTINGS\n", sources.text, out);
    }
    fputs(program->subcommands ? ".SH COMMANDS\n" : "", out);
    for (const Command *const *sub = program->subcommands; sub && *sub; sub++) {
        print_after(".SS ", (*sub)->name, out);
        print_description(*sub, out);
        print_options(*sub, out);
    }
    fputs(".SH EXIT STATUS\n0 on success, 1 on failure and 2 on wrong usage.\n", out);
}

static void print_value_cases(const Command *command, FILE *out) {
    for (size_t i = 0; i < command->spec_count; i++) {
        const OptionSpec *spec = &command->specs[i];
        if (spec->positional || spec->type == OPTION_TYPE_FLAG) {
            continue;
        }
        fprintf(out, "        --%s) %swords='", spec->name, option_is_path(spec) ? "files=1 " : "");
        for (const char *letter = spec->choices; letter && *letter; letter++) {
            fputc(*letter == '|' ? ' ' : *letter, out);
        }
        fputs("' ;;\n", out);
    }
}

static void print_command_case(const Command *command, const char *pattern, FILE *out) {
    fprintf(out, "    %s)\n        case $previous in\n", pattern);
    print_value_cases(command, out);
    fputs("        *)\n            words='--help --version", out);
    bool takes_files = false;
    for (size_t i = 0; i < command->spec_count; i++) {
        const OptionSpec *spec = &command->specs[i];
        if (spec->positional) {
            takes_files |= option_is_path(spec);
            continue;
        }
        fprintf(out, " --%s", spec->name);
        if (spec->type == OPTION_TYPE_FLAG && spec->initial[0]) {
            fprintf(out, " --no-%s", spec->name);
        }
    }
    fputs(takes_files ? "'\n            [[ $word == -* ]] || files=1\n" : "'\n", out);
    for (const Command *const *sub = command->subcommands; sub && *sub; sub++) {
        fprintf(out, "            ((COMP_CWORD > 1)) || words+=' %s'\n",
                (*sub)->name + strlen(command->name) + 1);
    }
    fputs("            ;;\n        esac\n        ;;\n", out);
}

/* It needs nothing from the bash-completion package. */
static void print_completion(const Command *program, FILE *out) {
    fprintf(
        out,
        "_complete_%s() {\n"
        "    local word=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} words='' files=''\n"
        "    # Bash splits --name=value into three words.\n"
        "    [[ $previous != = ]] || previous=${COMP_WORDS[COMP_CWORD - 2]}\n"
        "    [[ $word != = ]] || word=''\n"
        "    case $((COMP_CWORD > 1)):${COMP_WORDS[1]} in\n",
        program->name);
    for (const Command *const *sub = program->subcommands; sub && *sub; sub++) {
        char pattern[80];
        snprintf(pattern, sizeof pattern, "1:%s", (*sub)->name + strlen(program->name) + 1);
        print_command_case(*sub, pattern, out);
    }
    print_command_case(program, "*", out);
    fprintf(out,
            "    esac\n"
            "    if [[ $files ]]; then\n"
            "        compopt -o filenames 2>/dev/null\n"
            "        mapfile -t COMPREPLY < <(compgen -f -- \"$word\")\n"
            "    else\n"
            "        mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$word\")\n"
            "    fi\n"
            "}\n"
            "complete -F _complete_%s %s\n",
            program->name, program->name);
}

static void print_version(const Command *command, FILE *out) {
    fprintf(out, "%.*s " GLOAM_VERSION "\n", (int)strcspn(command->name, " "), command->name);
}

bool option_docs_print(const Invocation *invocation) {
    static const struct {
        const char *flag;
        void (*print)(const Command *command, FILE *out);
    } documents[] = {
        {"--help", print_help},
        {"-h", print_help},
        {"--version", print_version},
        {"--print-man", print_man},
        {"--print-completion", print_completion},
        {"--print-example-config", print_example_config},
    };
    for (size_t at = 0; at < invocation->count && strcmp(invocation->words[at], "--") != 0; at++) {
        for (size_t i = 0; i < COUNT_OF(documents); i++) {
            if (strcmp(invocation->words[at], documents[i].flag) == 0) {
                documents[i].print(invocation->command, stdout);
                return true;
            }
        }
    }
    return false;
}
