/* A program's man page, in roff. */
#include "common/options/option_docs.h"

#include <string.h>

/* Writes one line of text, with nothing in it that roff would act on. */
static void print_span(const char *text, size_t length, FILE *out) {
    fputs("\\&", out);
    for (size_t i = 0; i < length; i++) {
        switch (text[i]) {
        case '\\':
            fputs("\\e", out);
            break;
        case '-':
            fputs("\\-", out);
            break;
        case '\'':
            fputs("\\(aq", out);
            break;
        case '`':
            fputs("\\(ga", out);
            break;
        default:
            fputc(text[i], out);
        }
    }
    fputc('\n', out);
}

static void print_after(const char *request, const char *text, FILE *out) {
    fputs(request, out);
    print_span(text, strlen(text), out);
}

static void print_description(const Command *command, FILE *out) {
    OptionText summary;
    snprintf(summary.text, sizeof summary.text, "%s.", command->summary);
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
    OptionText usage = command_usage(command);
    print_after(".B ", command->name, out);
    print_after("", usage.text, out);
}

static void print_options(const Command *command, FILE *out) {
    for (size_t i = 0; i < command->spec_count; i++) {
        OptionText term = option_usage(&command->specs[i]);
        OptionText explanation = option_explanation(command, &command->specs[i]);
        print_after(".TP\n.B ", term.text, out);
        print_after("", explanation.text, out);
    }
}

void command_print_man(const Command *program, FILE *out) {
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
