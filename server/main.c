/* The dedicated server's main loop. */
#include "common/os/signals.h"
#include "server/admin/admin.h"
#include "server/core/data_folder.h"
#include "server/daemon/agones.h"
#include "server/daemon/console.h"
#include "server/daemon/metrics.h"
#include "server/daemon/tools.h"
#include "server/server.h"
#include "server/service/monitor.h"
#include "server/service/systemd.h"

typedef struct Service {
    Descriptor signals;
    Log *log, *terminal;
    Server *server;
    Monitor *monitor;
    Agones *agones;
    Console console;
    Systemd systemd;
    TickTimes tick_times;
    int64_t started_at; /* Seconds since 1970. */
} Service;

static bool start(Service *service, const ServerOptions *options, const Invocation *invocation,
                  Problem *problem) {
    Log *log = service->log;
    Server *server = service->server =
        server_create(&(ServerDesc){options, log, .invocation = invocation, .terminal = service->terminal,
                                    .is_announced_later = true},
                      problem);
    if (!server ||
        (options->metrics[0] &&
         !(service->monitor = monitor_start(server->options.metrics_address, problem))) ||
        (options->agones && !(service->agones = agones_start(log, problem)))) {
        return false;
    }
    data_folder_leave_signpost(server);
    server_announce(server);
    if (service->monitor) {
        AddressText address = address_text(monitor_address(service->monitor));
        log_event(log, LEVEL_INFO, "metrics", FIELDS(TEXT_FIELD("address", address.text)),
                  "metrics at http://%s/metrics", address.text);
    }
    return true;
}

static Micros step_and_time(Service *service, Micros now) {
    const Server *server = service->server;
    Tick before = worlds_tick(server->worlds);
    Micros next = server_step(service->server, now);
    if (service->monitor && server_is_attended(server)) {
        tick_times_add(&service->tick_times, clock_now() - now, worlds_tick(server->worlds) - before);
    }
    return next;
}

static const char *storage_trouble(const Server *server) {
    StoreHealth storage = store_health(server->store);
    return !storage.is_failing ? NULL : storage.is_stalled ? "storage is stalled" : "storage is failing";
}

/* Sleeps until something is due or arrives, and deals with all that is not the game's. */
static void wait_for_work(Service *service, Micros next_step) {
    Server *server = service->server;
    Console *console = &service->console;
    Micros now = clock_now();
    systemd_follow_reloads(&service->systemd, server->counts.reloads, server->reload != NULL);
    Micros next_systemd = systemd_step(&service->systemd, now);
    Micros next_agones = agones_step(service->agones, server, now);
    bool is_resting = now < console->rests_until;
    Micros until =
        MIN(MIN(next_step, is_resting ? console->rests_until : NEVER), MIN(next_systemd, next_agones));
    enum { SIGNALS, CONSOLE, MONITOR, PLAYERS };
    Descriptor watched[PLAYERS + TRANSPORT_DESCRIPTORS] = {
        [SIGNALS] = service->signals,
        [CONSOLE] = console->has_ended || is_resting ? NO_DESCRIPTOR : STANDARD_INPUT,
        [MONITOR] = monitor_descriptor(service->monitor)};
    server_descriptors(server, watched + PLAYERS);
    unsigned ready =
        descriptor_wait(watched, server_is_attended(server) ? PLAYERS : COUNT_OF(watched), until);
    for (Signal signal; ready >> SIGNALS & 1 && (signal = signals_next(service->signals)) != SIGNAL_NONE;) {
        admin_run_locally(server, "a signal", signal == SIGNAL_STOP ? "stop" : "reload");
    }
    if (ready >> CONSOLE & 1) {
        console_read(console, server, clock_now());
    }
    if (ready >> MONITOR & 1) {
        monitor_supply(service->monitor, metrics_page(server, &service->tick_times, service->started_at),
                       storage_trouble(server));
    }
}

static void run(Service *service) {
    service->systemd = systemd_start(clock_now());
    while (!service->server->is_asked_to_stop) {
        Micros next_step = step_and_time(service, clock_now());
        if (!service->server->is_asked_to_stop) {
            wait_for_work(service, next_step);
        }
    }
    systemd_stop();
}

/* Where the invitation's secret may be shown: never a file, a pipe or the journal. NULL if there is none. */
static Log *open_terminal(Log *log) {
    if (descriptor_terminal(STANDARD_OUTPUT).exists) {
        return log;
    }
    return descriptor_terminal(STANDARD_ERROR).exists
               ? log_create(&(LogDesc){.descriptor = STANDARD_ERROR, .least = LEVEL_INFO})
               : NULL;
}

static int serve(const void *values, const Invocation *invocation) {
    const ServerOptions *options = values;
    if (options->check_config) {
        return tools_check_config(invocation->command, options);
    }
    console_prepare();
    Problem problem;
    Service service = {.signals = signals_open(&problem), .started_at = clock_unix_seconds()};
    if (service.signals < 0) {
        return command_failed(invocation->command, &problem);
    }
    service.log = log_create(&(LogDesc){STANDARD_OUTPUT, options->log_format == LOG_JSON,
                                        options->log_events ? LEVEL_DETAIL : LEVEL_INFO});
    service.terminal = open_terminal(service.log);
    bool succeeded = start(&service, options, invocation, &problem);
    if (succeeded) {
        run(&service);
    }
    agones_stop(service.agones);
    monitor_stop(service.monitor);
    if (service.server) {
        succeeded = server_stop(service.server, succeeded ? &problem : &(Problem){""}) && succeeded;
    }
    if (succeeded) {
        log_event(service.log, LEVEL_INFO, "stopped", NULL, "stopped");
    }
    if (service.terminal && service.terminal != service.log) {
        log_destroy(service.terminal);
    }
    log_destroy(service.log);
    signals_close(service.signals);
    return succeeded ? EXIT_SUCCESS : command_failed(invocation->command, &problem);
}

int main(int argc, char **argv) {
    Command program = server_options_table;
    program.summary = "Host a game of Gloam";
    program.description = "Lines typed on standard input are admins' commands; `help` lists them.\n"
                          "SIGHUP reloads the settings. SIGINT and SIGTERM save and stop.";
    program.subcommands = server_tools;
    program.run = serve;
    return command_main(&program, argc, argv);
}
