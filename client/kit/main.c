/* gloam-bots: simulated players, to try a server with. */
#include "client/kit/expectation.h"
#include "client/kit/progress.h"
#include "client/kit/script_runner.h"
#include "common/options/options.h"
#include "common/options/password_file.h"
#include "common/os/file.h"
#include "common/os/signals.h"

#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>

/* The standard streams, the signals, and a socket that is being replaced. */
#define SPARE_FILES 16

typedef struct BotsOptions {
#define OPTIONS_FILE "client/kit/options.def"
#include "common/options/option_fields.h"
} BotsOptions;

static const OptionSpec specs[] = {
#define OPTIONS_FILE "client/kit/options.def"
#define OPTIONS_TYPE BotsOptions
#include "common/options/option_specs.h"
};

/* Returns false if a signal asks the program to stop. */
static bool sleep_until(int signals, Micros when) {
    Micros left = MAX(when - clock_now(), 0);
    struct timespec timeout = {left / SECOND, left % SECOND * 1000};
    return ppoll(&(struct pollfd){.fd = signals, .events = POLLIN}, 1, &timeout, NULL) <= 0;
}

/* Returns the descriptor for signals, or -1. */
static int prepare(const BotsOptions *options, size_t connections, ServerTarget *server_target,
                   Problem *problem) {
    server_target->impairment =
        (Impairment){(uint32_t)options->lag_ms, (uint32_t)options->jitter_ms, (uint32_t)options->loss_percent,
                     (uint32_t)options->duplicate_percent};
    size_t file_limit = descriptor_raise_limit();
    if (connections + SPARE_FILES > file_limit) {
        problem_set(problem,
                    "%zu players need a socket each, but only %zu files may be open; raise the hard "
                    "limit (ulimit -Hn)",
                    connections, file_limit);
        return -1;
    }
    char password[PASSWORD_SIZE];
    if (options->password_file[0]) {
        if (!password_file_read(options->password_file, password, sizeof password, problem)) {
            return -1;
        }
        server_target->password = password_create(password);
    }
    return destination_resolve(&server_target->destination, &server_target->address, problem)
               ? signals_open(problem)
               : -1;
}

static Report play(const BotsOptions *options, Swarm *swarm, int signals) {
    Progress *progress = progress_create(options->watch);
    for (Micros next; (next = swarm_step(swarm)) != NEVER;) {
        progress_show(progress, swarm, clock_now());
        /* Whoever was reading the view has gone, as `head` does. */
        if (!sleep_until(signals, next) || ferror(stdout)) {
            break;
        }
    }
    progress_destroy(progress);
    swarm_catch_up(swarm);
    return swarm_report(swarm, clock_now());
}

static int run_swarm(const Command *command, const BotsOptions *options, ServerTarget *server_target) {
    Problem problem;
    Expectation expectations[OPTION_LIST_MAX];
    size_t expectation_count = options->expect.count;
    for (size_t i = 0; i < expectation_count; i++) {
        if (!expectation_parse(options->expect.items[i], &expectations[i], &problem)) {
            return command_misused(command, "--expect: %s", problem.text);
        }
    }
    int signals = prepare(options, (size_t)options->count, server_target, &problem);
    if (signals < 0) {
        return command_failed(command, &problem);
    }
    SwarmDesc desc = {.server_target = *server_target,
                      .count = (size_t)options->count,
                      .behaviour = (BotBehaviour)options->behaviour,
                      .seed = options->seed,
                      .name = options->name,
                      .party = options->party,
                      .duration = options->seconds > 0 ? (Micros)(options->seconds * SECOND) : NEVER};
    Swarm *swarm = swarm_create(&desc, clock_now());
    Report report = play(options, swarm, signals);
    bool is_whole = swarm_is_whole(swarm, &problem);
    swarm_destroy(swarm);
    signals_close(signals);

    bool has_played = report.values[REPORT_JOINED] > 0;
    if (options->json) {
        report_print_json(&report, stdout);
    } else if (has_played) {
        report_print(&report, stdout);
    }
    if (fflush(stdout) != 0 && is_whole) {
        is_whole = problem_set(&problem, "cannot write the report: %s", strerror(errno));
    }
    int status = is_whole ? EXIT_SUCCESS : command_failed(command, &problem);
    for (size_t i = 0; i < expectation_count && has_played; i++) {
        if (!expectation_check(&expectations[i], &report, &problem)) {
            status = command_failed(command, &problem);
        }
    }
    return status;
}

static bool perform(const BotsOptions *options, const Script *script, ServerTarget *server_target,
                    Problem *problem) {
    int signals = prepare(options, script->player_count, server_target, problem);
    if (signals < 0) {
        return false;
    }
    ScriptRunner *script_runner = script_runner_create(
        &(ScriptRunnerDesc){script, *server_target, options->party, options->seed, stdout});
    for (Micros next;
         (next = script_runner_step(script_runner, clock_now())) != NEVER && sleep_until(signals, next);) {
    }
    bool is_met = script_runner_outcome(script_runner, problem);
    script_runner_destroy(script_runner, clock_now());
    signals_close(signals);
    return is_met;
}

static int run_script(const Command *command, const BotsOptions *options, ServerTarget *server_target) {
    if (options->count_given || options->seconds_given || options->behaviour_given || options->name_given ||
        options->watch || options->json || options->expect.count > 0) {
        return command_misused(command,
                               "a script names its own players and tests, so --script does not go with "
                               "--count, --seconds, --behaviour, --name, --watch, --json or --expect");
    }
    Problem problem;
    Script *script = script_load(options->script, &problem);
    if (!script) {
        command_failed(command, &problem);
        return EXIT_USAGE;
    }
    bool is_met = perform(options, script, server_target, &problem);
    script_destroy(script);
    return is_met ? EXIT_SUCCESS : command_failed(command, &problem);
}

static int run(const void *values, const Invocation *invocation) {
    const BotsOptions *options = values;
    Problem problem;
    ServerTarget server_target = {0};
    if (!destination_parse(options->server, &server_target.destination, &problem)) {
        return command_misused(invocation->command, "%s", problem.text);
    }
    int status = (options->script[0] ? run_script : run_swarm)(invocation->command, options, &server_target);
    password_destroy(server_target.password);
    return status;
}

static const Command program = {
    .name = "gloam-bots",
    .summary = "Try a Gloam server with simulated players",
    .description =
        "Bots join as ordinary players, play, and leave a report. The exit status is 1 if one failed to "
        "join or was dropped, if an expectation failed, or if a script's line was not met.\n"
        "  gloam-bots localhost --count 4 --watch\n"
        "  gloam-bots localhost --count 8 --lag-ms 150 --expect 'corrections_percent<1'\n"
        "  gloam-bots localhost --script meeting.script",
    COMMAND_OPTIONS(BotsOptions, specs),
    .run = run};

int main(int argc, char **argv) {
    return command_main(&program, argc, argv);
}
