#include "client/kit/arguments.h"

#include "client/kit/script_suite.h"
#include "common/options/option_value.h"

#include <string.h>

/* One option with its value, or one word that stands alone. */
typedef struct Argument {
    const OptionSpec *spec; /* NULL for a word that stands alone. */
    const char *value;
    size_t word_count;
} Argument;

/* The option table has accepted these words already. */
static Argument argument_at(const Invocation *invocation, size_t index, bool *options_have_ended) {
    const char *word = invocation->words[index];
    if (*options_have_ended || strncmp(word, "--", 2) != 0) {
        return (Argument){NULL, word, 1};
    }
    *options_have_ended = !word[2];
    char name[OPTION_ITEM_SIZE];
    text_copy(name, MIN(sizeof name, strcspn(word + 2, "=") + 1), word + 2);
    const OptionSpec *spec = option_find(invocation->command, name);
    const char *equals = strchr(word, '=');
    if (!spec || spec->type == OPTION_TYPE_FLAG) {
        return (Argument){spec, NULL, 1};
    }
    return equals ? (Argument){spec, equals + 1, 1} : (Argument){spec, invocation->words[index + 1], 2};
}

static bool is_option(Argument argument, const char *name) {
    return argument.spec && strcmp(argument.spec->name, name) == 0;
}

/* The server may stand before, among or after the scripts. */
static const char *choose_server(const BotsOptions *options) {
    const OptionList *more = &options->more_scripts;
    for (size_t i = 0; i < more->count && file_is_regular(options->server); i++) {
        if (!file_exists(more->items[i])) {
            return more->items[i];
        }
    }
    return options->server;
}

static void gather_scripts(Arguments *arguments, const BotsOptions *options, const Invocation *invocation) {
    size_t size;
    FILE *command = file_open_memory(&arguments->script_command, &size);
    fputs(invocation->command->name, command);
    bool options_have_ended = false, has_flag = false, has_server = options->local;
    for (size_t i = 0; i < invocation->count;) {
        Argument argument = argument_at(invocation, i, &options_have_ended);
        bool stands_alone = !argument.spec && argument.value;
        bool is_server = stands_alone && !has_server && strcmp(argument.value, arguments->server) == 0;
        bool is_script = is_option(argument, "script") || (stands_alone && !is_server);
        has_server |= is_server;
        has_flag |= is_option(argument, "script");
        if (is_script) {
            arguments->scripts[arguments->script_count++] = argument.value;
        }
        bool is_kept = !is_script && !is_option(argument, "junit") && !is_option(argument, "json") &&
                       strcmp(invocation->words[i], "--") != 0;
        for (size_t end = i + argument.word_count; i < end; i++) {
            if (is_kept) {
                fputc(' ', command);
                shell_quote(command, invocation->words[i]);
            }
        }
    }
    fputs(" --script ", command);
    fclose(command);
    if (options->script[0] && !has_flag) {
        arguments->scripts[arguments->script_count++] = options->script;
    }
}

static bool check_server(const Arguments *arguments, const BotsOptions *options, Problem *problem) {
    if (options->local && options->server[0] && arguments->script_count > 1 &&
        strcmp(arguments->scripts[0], options->server) == 0 && !file_exists(options->server)) {
        return problem_set(problem, "give either --local or a server, not both");
    }
    if (!options->script[0] && arguments->script_count > 0) {
        return problem_set(problem, "did not expect `%s`; %s", arguments->scripts[0],
                           options->local ? "--local takes no server, and scripts follow --script"
                                          : "scripts follow --script");
    }
    if (!options->local && !options->server[0]) {
        return problem_set(problem,
                           "HOST[:PORT] is missing; give the server's address or an invitation, or --local");
    }
    return options->local || options->server_options.count == 0 ||
           problem_set(problem, "--server-option is for the server that --local starts");
}

static bool check_mode(const BotsOptions *options, Problem *problem) {
    bool shapes_bots = options->count_given || options->seconds_given || options->behaviour_given ||
                       options->calling_given || options->name_given || options->ramp_given ||
                       options->watch || options->expect.count > 0;
    if (options->control && options->script[0]) {
        return problem_set(problem, "--control does not go with --script; send it the script's lines");
    }
    if (shapes_bots && (options->control || options->script[0])) {
        return problem_set(problem,
                           "%s names its own players and tests, so --%s does not go with --count, --seconds, "
                           "--ramp, --behaviour, --calling, --name, --watch or --expect",
                           options->control ? "a controlling program" : "a script",
                           options->control ? "control" : "script");
    }
    return options->script[0] || (!options->junit[0] && !options->failures[0]) ||
           problem_set(problem, "--junit and --failures go with --script");
}

bool arguments_read(Arguments *arguments, const BotsOptions *options, const Invocation *invocation,
                    Problem *problem) {
    *arguments = (Arguments){.server = options->local ? NULL : choose_server(options),
                             .scripts = (const char **)allocate(invocation->count + 1, sizeof(char *))};
    gather_scripts(arguments, options, invocation);
    return check_server(arguments, options, problem) && check_mode(options, problem);
}

void arguments_free(Arguments *arguments) {
    free((void *)arguments->scripts);
    free(arguments->script_command);
}
