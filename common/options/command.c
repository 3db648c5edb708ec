/* From main's arguments to a running command. */
#include "common/base/text.h"
#include "common/options/option_docs.h"

#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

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
