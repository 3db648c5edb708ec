/* Gathers a command's options from its flags, the environment and its settings file, and runs it. */
#include "common/options/options.h"

#include "common/base/text.h"
#include "common/options/ini_text.h"
#include "common/options/option_docs.h"
#include "common/options/option_file.h"
#include "common/options/option_value.h"

#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

void options_set_defaults(const Command *command, void *options) {
    memset(options, 0, command->options_size);
    for (size_t i = 0; i < command->spec_count; i++) {
        option_set_default(&command->specs[i], options);
    }
}

bool options_set(const Command *command, void *options, const char *name, const char *text,
                 Problem *problem) {
    const OptionSpec *spec = option_find(command, name);
    return spec ? option_parse(spec, options, name, text, problem)
                : problem_set(problem, "unknown setting `%s`", name);
}

static const char *positional_label(const OptionSpec *spec) {
    return spec->value_name ? spec->value_name : spec->name;
}

static bool refuse_word(const Command *command, const char *word, Problem *problem) {
    for (const Command *const *sub = command->subcommands; sub && *sub; sub++) {
        if (spelling_distance(word, (*sub)->name + strlen(command->name) + 1) <= 2) {
            return problem_set(problem, "unexpected \"%s\"; did you mean `%s`?", word, (*sub)->name);
        }
    }
    return problem_set(problem, "unexpected \"%.80s\"; put quotes around a value that has spaces", word);
}

static bool take_positional(const Command *command, void *options, const char *word, Problem *problem) {
    for (size_t i = 0; i < command->spec_count; i++) {
        const OptionSpec *spec = &command->specs[i];
        if (spec->positional && (spec->type == OPTION_TYPE_LIST || !option_is_given(spec, options))) {
            return option_parse(spec, options, positional_label(spec), word, problem);
        }
    }
    return refuse_word(command, word, problem);
}

static bool refuse_flag(const Command *command, const char *flag, Problem *problem) {
    const OptionSpec *nearest = option_nearest(command, flag + strspn(flag, "-"));
    return nearest ? problem_set(problem, "unknown option %s; did you mean --%s?", flag, nearest->name)
                   : problem_set(problem, "unknown option %s", flag);
}

/* `at` moves on past a value in the next word. */
static bool take_flag(const Invocation *invocation, size_t *at, void *options, Problem *problem) {
    const Command *command = invocation->command;
    const char *word = invocation->words[*at];
    const char *equals = strchr(word, '=');
    char flag[80];
    snprintf(flag, sizeof flag, "%.*s", (int)strcspn(word, "="), word);

    const OptionSpec *spec = flag[1] == '-' ? option_find(command, flag + 2) : NULL;
    if (!spec) {
        spec = strncmp(flag, "--no-", 5) == 0 ? option_find(command, flag + 5) : NULL;
        if (!spec || spec->type != OPTION_TYPE_FLAG) {
            return refuse_flag(command, flag, problem);
        }
        return equals ? problem_set(problem, "%s takes no value", flag)
                      : option_parse(spec, options, flag, "no", problem);
    }
    if (equals || spec->type == OPTION_TYPE_FLAG) {
        return option_parse(spec, options, flag, equals ? equals + 1 : "yes", problem);
    }
    if (++*at == invocation->count || strncmp(invocation->words[*at], "--", 2) == 0) {
        return problem_set(problem, "%s needs a value after it", flag);
    }
    return option_parse(spec, options, flag, invocation->words[*at], problem);
}

static bool read_words(const Invocation *invocation, void *options, Problem *problem) {
    bool flags_ended = false;
    bool good = true;
    for (size_t at = 0; good && at < invocation->count; at++) {
        const char *word = invocation->words[at];
        bool is_flag = word[0] == '-' && word[1] && !(word[1] >= '0' && word[1] <= '9');
        if (flags_ended || !is_flag) {
            good = take_positional(invocation->command, options, word, problem);
        } else if (strcmp(word, "--") == 0) {
            flags_ended = true;
        } else {
            good = take_flag(invocation, &at, options, problem);
        }
    }
    return good;
}

/* The programs share the prefix, so a variable that this one does not know is no error. */
static bool read_environment(const Command *command, void *options, Problem *problem) {
    for (size_t i = 0; command->reads_environment && i < command->spec_count; i++) {
        const OptionSpec *spec = &command->specs[i];
        if (option_is_given(spec, options) || (spec->command_line_only && spec->type != OPTION_TYPE_CONFIG)) {
            continue;
        }
        OptionText name = {"GLOAM_"};
        for (const char *letter = spec->name; *letter; letter++) {
            option_append(&name, "%c", *letter == '-' ? '_' : *letter >= 'a' ? *letter - 'a' + 'A' : *letter);
        }
        const char *value = getenv(name.text);
        if (value && *value && !option_parse(spec, options, name.text, value, problem)) {
            return false;
        }
    }
    return true;
}

/* Fills in what no flag or variable gave. Settings that those override are checked too. */
static bool read_file_at(const Command *command, void *options, const char *path, Problem *problem) {
    size_t size;
    char *text = file_read(path, INI_TEXT_LIMIT, &size, problem);
    if (!text) {
        return false;
    }
    void *stronger = duplicate(options, command->options_size);
    for (size_t i = 0; i < command->spec_count; i++) {
        option_set_default(&command->specs[i], options);
    }
    bool good = option_file_parse(command, options, text, size, path, problem);
    for (size_t i = 0; i < command->spec_count; i++) {
        if (option_is_given(&command->specs[i], stronger)) {
            option_copy(&command->specs[i], options, stronger);
        }
    }
    free(stronger);
    free(text);
    return good;
}

static bool read_file(const Command *command, void *options, Problem *problem) {
    const OptionSpec *spec = option_find(command, "config");
    if (!spec || spec->type != OPTION_TYPE_CONFIG) {
        return true;
    }
    char *config = (char *)options + spec->offset;
    if (*config) {
        return read_file_at(command, options, path_of(config).text, problem);
    }
    Path usual = command->usual_file ? command->usual_file(options) : (Path){""};
    /* A link to nowhere stands for settings that are out of reach. */
    if (!file_exists(usual.text) && !link_read(usual.text).text[0]) {
        return true;
    }
    bool good = read_file_at(command, options, usual.text, problem);
    if (!good && command->skip_line) {
        command->skip_line(options, problem);
    }
    memcpy(config, usual.text, sizeof usual.text);
    return good || command->skip_line;
}

static bool has_required(const Command *command, const void *options, Problem *problem) {
    for (size_t i = 0; i < command->spec_count; i++) {
        const OptionSpec *spec = &command->specs[i];
        if (spec->required && !option_is_given(spec, options)) {
            return problem_set(problem, "%s%s is missing (%s)", spec->positional ? "" : "--",
                               spec->positional ? positional_label(spec) : spec->name, spec->help);
        }
    }
    return true;
}

bool options_load(const Invocation *invocation, void *options, Problem *problem) {
    const Command *command = invocation->command;
    void *fresh = allocate(1, command->options_size);
    options_set_defaults(command, fresh);
    bool good = read_words(invocation, fresh, problem) && read_environment(command, fresh, problem) &&
                read_file(command, fresh, problem) && has_required(command, fresh, problem);
    if (good) {
        memcpy(options, fresh, command->options_size);
    }
    free(fresh);
    return good;
}

void options_add_name(char names[OPTION_NAMES_SIZE], const char *name) {
    for (const char *at = names; *at; at += strspn(at, ", ")) {
        size_t length = strcspn(at, ",");
        if (length == strlen(name) && strncmp(at, name, length) == 0) {
            return;
        }
        at += length;
    }
    size_t used = strlen(names);
    snprintf(names + used, OPTION_NAMES_SIZE - used, "%s%s", used > 0 ? ", " : "", name);
}

OptionChanges options_reload(const Command *command, void *running, const void *fresh) {
    OptionChanges changes = {"", ""};
    for (size_t i = 0; i < command->spec_count; i++) {
        const OptionSpec *spec = &command->specs[i];
        if (!option_differs(spec, running, fresh)) {
            continue;
        }
        bool is_config = spec->type == OPTION_TYPE_CONFIG; /* The usual file has come or gone. */
        if (is_config || spec->reloads) {
            option_copy(spec, running, fresh);
        }
        if (!is_config) {
            options_add_name(spec->reloads ? changes.applied : changes.need_restart, spec->name);
        }
    }
    return changes;
}

static void report(const Command *command, const Problem *problem, bool points_to_help) {
    char safe[4 * sizeof problem->text];
    text_escape(safe, sizeof safe, problem->text);
    fprintf(stderr, "%s: %s\n", command->name, safe);
    if (points_to_help) {
        fprintf(stderr, "See `%s --help`.\n", command->name);
    }
    if (command->show_failure) {
        command->show_failure(safe);
    }
}

int command_failed(const Command *command, const Problem *problem) {
    report(command, problem, false);
    return EXIT_FAILURE;
}

int command_misused(const Command *command, const char *format, ...) {
    Problem problem;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(problem.text, sizeof problem.text, format, arguments);
    va_end(arguments);
    report(command, &problem, true);
    return EXIT_USAGE;
}

static int load_and_run(const Invocation *invocation) {
    const Command *command = invocation->command;
    void *options = allocate(1, MAX(command->options_size, 1));
    Problem problem;
    int status = options_load(invocation, options, &problem) ? command->run(options, invocation)
                                                             : command_misused(command, "%s", problem.text);
    free(options);
    return status;
}

int command_main(const Command *program, int argc, char *const *argv) {
    Invocation invocation = {program, (size_t)MAX(argc - 1, 0), argv + 1};
    for (const Command *const *sub = program->subcommands; argc > 1 && sub && *sub; sub++) {
        if (strcmp(argv[1], (*sub)->name + strlen(program->name) + 1) == 0) {
            invocation = (Invocation){*sub, (size_t)argc - 2, argv + 2};
        }
    }
    int status = option_docs_print(&invocation) ? EXIT_SUCCESS : load_and_run(&invocation);
    /* Output cut short by a full disk is no success. */
    if (status == EXIT_SUCCESS && fflush(stdout) != 0 && errno != EPIPE) {
        Problem problem;
        problem_set(&problem, "cannot write the output: %s", strerror(errno));
        return command_failed(invocation.command, &problem);
    }
    return status;
}
