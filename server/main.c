/* The dedicated server's main loop. */
#include "common/os/signals.h"
#include "server/daemon/agones.h"
#include "server/daemon/console.h"
#include "server/daemon/monitor.h"
#include "server/daemon/systemd.h"
#include "server/daemon/tools.h"
#include "server/admin/admin.h"
#include "server/server.h"

#include <poll.h>
#include <unistd.h>

typedef struct Service {
    int signals;
    Log *log;
    Server *server;
    Monitor *monitor;
    Agones *agones;
    Console console;
    Systemd systemd;
    TickTimes tick_times;
} Service;

static bool start(Service *service, const ServerOptions *options, const Invocation *invocation,
                  Problem *problem) {
    service->server = server_create(
        &(ServerDesc){
            .options = options, .log = service->log, .invocation = invocation, .is_announced_later = true},
        problem);
    return service->server &&
           (!options->metrics[0] ||
            (service->monitor = monitor_start(service->server->settings.metrics, problem))) &&
           (!options->agones ||
            (service->agones = agones_start(options->max_players, service->log, problem)));
}

static void announce(const Service *service) {
    server_leave_signpost(&service->server->options, service->log);
    server_announce(service->server);
    if (service->monitor) {
        AddressText address = address_text(monitor_address(service->monitor));
        log_event(service->log, LEVEL_INFO, "metrics", FIELDS(TEXT_FIELD("address", address.text)),
                  "metrics at http://%s/metrics", address.text);
    }
}

static Micros step_and_time(Service *service, Micros now) {
    const Clients *clients = &service->server->clients;
    Tick before = game_tick(clients->game);
    Micros next = server_step(service->server, now);
    if (service->monitor && clients_is_attended(clients)) {
        tick_times_add(&service->tick_times, clock_now() - now, game_tick(clients->game) - before);
    }
    return next;
}

static void take_signals(Service *service) {
    for (Signal signal; (signal = signals_next(service->signals)) != SIGNAL_NONE;) {
        admin_run_locally(service->server, "a signal", signal == SIGNAL_STOP ? "stop" : "reload");
    }
}

/* Sleeps until something is due or arrives, and deals with all that is not the game's. */
static void wait_for_work(Service *service, Micros next_step) {
    Server *server = service->server;
    Micros now = clock_now();
    Micros chores[] = {systemd_step(&service->systemd, server, now),
                       agones_step(service->agones, &server->clients, now),
                       console_deadline(&service->console, now)};
    Micros until = next_step;
    for (size_t i = 0; i < COUNT_OF(chores); i++) {
        until = MIN(until, chores[i]);
    }
    enum { SIGNALS, CONSOLE, MONITOR, PLAYERS };
    struct pollfd watched[] = {
        [SIGNALS] = {service->signals, POLLIN, 0},
        [CONSOLE] = {console_descriptor(&service->console, now), POLLIN, 0},
        [MONITOR] = {monitor_descriptor(service->monitor), POLLIN, 0},
        [PLAYERS] = {clients_is_attended(&server->clients) ? -1 : server_descriptor(server), POLLIN, 0}};
    Micros left = MAX(until - now, 0);
    struct timespec timeout = {left / SECOND, left % SECOND * 1000};
    ppoll(watched, COUNT_OF(watched), until == NEVER ? NULL : &timeout, NULL);
    if (watched[SIGNALS].revents) {
        take_signals(service);
    }
    if (watched[CONSOLE].revents) {
        console_read(&service->console, server, clock_now());
    }
    if (watched[MONITOR].revents) {
        Metrics metrics = metrics_gather(server, &service->tick_times);
        monitor_supply(service->monitor, &metrics);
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

static int serve(const void *values, const Invocation *invocation) {
    const ServerOptions *options = values;
    if (options->check_config) {
        return tools_check_config(invocation->command, options);
    }
    console_prepare();
    Problem problem;
    Service service = {.signals = signals_open(&problem)};
    if (service.signals < 0) {
        return command_failed(invocation->command, &problem);
    }
    service.log = log_create(&(LogDesc){STDOUT_FILENO, options->log_format == LOG_JSON,
                                        options->log_events ? LEVEL_DETAIL : LEVEL_INFO});
    bool succeeded = start(&service, options, invocation, &problem);
    if (succeeded) {
        announce(&service);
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
    log_destroy(service.log);
    signals_close(service.signals);
    return succeeded ? EXIT_SUCCESS : command_failed(invocation->command, &problem);
}

int main(int argc, char **argv) {
    Command program = server_settings;
    program.summary = "Host a game of Gloam";
    program.description = "Lines typed on standard input are admins' commands; `help` lists them.\n"
                          "SIGHUP reloads the settings. SIGINT and SIGTERM save and stop.";
    program.subcommands = server_tools;
    program.run = serve;
    return command_main(&program, argc, argv);
}
