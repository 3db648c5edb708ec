#include "client/kit/arguments.h"
#include "client/kit/control.h"
#include "client/kit/expectation.h"
#include "client/kit/progress.h"
#include "client/kit/script_report.h"
#include "common/options/password_file.h"
#include "common/os/signals.h"

#include <errno.h>
#include <string.h>

/* The standard streams, the signals, an admin's socket, and one that is being replaced. */
#define SPARE_FILES 16

#define FAILURE_FOLDER "gloam-failures"

static const OptionSpec specs[] = {
#define OPTIONS_FILE "client/kit/options.def"
#define OPTIONS_TYPE BotsOptions
#include "common/options/option_specs.h"
};

static Micros micros_of(double seconds) {
    return (Micros)(seconds * SECOND);
}

/* Everything that touches the world outside, once the command line and the scripts are known to be right. */
static bool prepare(Setup *setup, const BotsOptions *options, size_t connections, Problem *problem) {
    size_t file_limit = descriptor_raise_limit();
    if (!setup->is_local && connections + SPARE_FILES > file_limit) {
        return problem_set(problem,
                           "%zu players need a socket each, but only %zu files may be open; raise the hard "
                           "limit (ulimit -Hn)",
                           connections, file_limit);
    }
    char password[PASSWORD_SIZE];
    if (options->password_file[0]) {
        if (!password_file_read(options->password_file, password, sizeof password, problem)) {
            return false;
        }
        setup->target.password = password_create(password);
    }
    setup->signals = signals_open(problem);
    return setup->signals != NO_DESCRIPTOR &&
           (setup->is_local ||
            server_target_find(&setup->target, micros_of(options->wait), setup->signals, problem));
}

static bool flush_report(Problem *problem) {
    return fflush(stdout) == 0 || problem_set(problem, "cannot write the report: %s", strerror(errno));
}

static void play(Swarm *swarm, const Sim *sim, bool watches) {
    Progress *progress = progress_create(watches);
    /* Whoever was reading the view may go, as `head` does. */
    while (swarm_advance(swarm) && !(watches && ferror(stdout))) {
        progress_show(progress, swarm, sim->now);
    }
    progress_destroy(progress);
    swarm_catch_up(swarm);
}

static int run_swarm(const Command *command, const BotsOptions *options, Setup *setup) {
    Problem problem;
    Expectation expectations[OPTION_LIST_MAX];
    size_t expectation_count = options->expect.count;
    for (size_t i = 0; i < expectation_count; i++) {
        if (!expectation_parse(options->expect.items[i], &expectations[i], &problem)) {
            return command_misused(command, "--expect: %s", problem.text);
        }
    }
    if (!setup->server_options.max_players_given) {
        setup->server_options.max_players = MAX(setup->server_options.max_players, options->count);
    }
    Sim *sim =
        prepare(setup, options, (size_t)options->count, &problem) ? setup_open(setup, NULL, &problem) : NULL;
    if (!sim) {
        return command_failed(command, &problem);
    }
    Swarm *swarm = swarm_create(
        sim, &(SwarmDesc){.setup = setup,
                          .count = (size_t)options->count,
                          .behaviour = (BotBehaviour)options->behaviour,
                          .calling = options->calling_given ? calling_at(options->calling) : THING_NONE,
                          .name = options->name,
                          .ramp = micros_of(options->ramp),
                          .duration = options->seconds > 0 ? micros_of(options->seconds) : NEVER});
    play(swarm, sim, options->watch);
    Report report = swarm_report(swarm);
    bool has_played = report.values[REPORT_JOINED] > 0;
    if (options->json) {
        report_print_json(&report, stdout);
    } else if (has_played) {
        report_print(&report, stdout);
    }
    bool is_written = flush_report(&problem);
    int status =
        swarm_is_whole(swarm, &problem) && is_written ? EXIT_SUCCESS : command_failed(command, &problem);
    for (size_t i = 0; i < expectation_count && has_played; i++) {
        if (!expectation_check(&expectations[i], &report, &problem)) {
            status = command_failed(command, &problem);
        }
    }
    swarm_destroy(swarm);
    return sim_close(sim, &problem) ? status : command_failed(command, &problem);
}

static void tell_failure(const Command *command, const ScriptResult *result) {
    if (result->summary.text[0]) {
        command_failed(command, &result->summary);
        script_report_details(result, stderr);
    }
}

static void run_suite(const Command *command, ScriptSuite *suite, const SuiteDesc *desc) {
    FILE *overview = suite->count > 1 ? desc->transcript : NULL;
    bool goes_on = true;
    for (size_t i = 0; i < suite->count && goes_on; i++) {
        if (overview) {
            fprintf(overview, "# %s\n", suite->results[i].file.text);
            fflush(overview);
        }
        goes_on = script_suite_run(suite, i, desc);
        tell_failure(command, &suite->results[i]);
    }
    if (overview) {
        fprintf(overview, "# %zu of %zu scripts passed\n", script_suite_count(suite, OUTCOME_PASSED),
                suite->count);
    }
}

static int run_scripts(const Command *command, const BotsOptions *options, const Arguments *arguments,
                       Setup *setup) {
    Problem problem;
    ScriptSuite suite;
    int status = EXIT_USAGE;
    if (!script_suite_load(&suite, arguments->scripts, arguments->script_count, setup->is_local)) {
        for (size_t i = 0; i < suite.count; i++) {
            tell_failure(command, &suite.results[i]);
        }
    } else if (!prepare(setup, options, script_suite_most_players(&suite), &problem)) {
        script_suite_fail(&suite, &problem);
        status = command_failed(command, &problem);
    } else {
        run_suite(command, &suite,
                  &(SuiteDesc){.setup = setup,
                               .transcript = options->json ? NULL : stdout,
                               .failure_folder = options->failures[0] ? options->failures : FAILURE_FOLDER,
                               .command = arguments->script_command});
        status = script_suite_count(&suite, OUTCOME_PASSED) == suite.count ? EXIT_SUCCESS : EXIT_FAILURE;
    }
    if (options->json) {
        script_report_json(&suite, stdout);
    }
    if ((options->junit[0] && !script_report_junit(&suite, options->junit, &problem)) ||
        !flush_report(&problem)) {
        command_failed(command, &problem);
        status = MAX(status, EXIT_FAILURE);
    }
    script_suite_free(&suite);
    return status;
}

static int run_control(const Command *command, const BotsOptions *options, Setup *setup) {
    Problem problem;
    return prepare(setup, options, 1, &problem) && control_serve(setup, &problem)
               ? EXIT_SUCCESS
               : command_failed(command, &problem);
}

static int run(const void *values, const Invocation *invocation) {
    const BotsOptions *options = values;
    const Command *command = invocation->command;
    Setup setup = {.is_local = options->local,
                   .seed = options->seed,
                   .link = {(uint32_t)options->lag_ms, (uint32_t)options->jitter_ms,
                            (uint32_t)options->loss_percent, (uint32_t)options->duplicate_percent},
                   .party = options->party,
                   .key_folder = options->keys,
                   .admin_folder = options->data_dir,
                   .signals = NO_DESCRIPTOR};
    Problem problem;
    Arguments arguments;
    int status;
    if (!arguments_read(&arguments, options, invocation, &problem) ||
        !(setup.is_local ? setup_local_options(&setup, &options->server_options, &problem)
                         : destination_parse(arguments.server, &setup.target.destination, &problem))) {
        status = command_misused(command, "%s", problem.text);
    } else if (arguments.script_count > 0) {
        status = run_scripts(command, options, &arguments, &setup);
    } else {
        status = (options->control ? run_control : run_swarm)(command, options, &setup);
    }
    if (setup.signals != NO_DESCRIPTOR) {
        signals_close(setup.signals);
    }
    password_destroy(setup.target.password);
    arguments_free(&arguments);
    return status;
}

static const Command program = {
    .name = "gloam-bots",
    .summary = "Test a Gloam server with simulated players",
    .description =
        "Bots join as ordinary players, play, and leave a report. Scripts and --control drive named players "
        "instead. With --local the server runs in this process, much faster than real time, and the same "
        "seed "
        "gives the same output. The exit status is 1 if a bot failed to join or was dropped, if an "
        "expectation "
        "failed, or if a script's line was not met.\n"
        "  gloam-bots localhost --count 4 --watch\n"
        "  gloam-bots localhost --count 8 --lag-ms 150 --expect 'corrections_percent<1'\n"
        "  gloam-bots --local --script *.script --junit report.xml\n"
        "  echo '{\"line\": \"ada join\", \"observe\": \"ada\"}' | gloam-bots --local --control",
    COMMAND_OPTIONS(BotsOptions, specs),
    .run = run};

int main(int argc, char **argv) {
    return command_main(&program, argc, argv);
}
