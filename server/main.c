#include "common/base/signals.h"
#include "server/server.h"

#include <poll.h>
#include <stdlib.h>
#include <unistd.h>

static void wait_for_work(const Server *server, Micros until, int signals) {
    struct pollfd watched[] = {{signals, POLLIN, 0}, {server_descriptor(server), POLLIN, 0}};
    Micros left = MAX(until - clock_now(), 0);
    struct timespec timeout = {left / SECOND, left % SECOND * 1000};
    ppoll(watched, until == NEVER ? 2 : 1, until == NEVER ? NULL : &timeout, NULL);
}

static int serve(const void *values, const Invocation *invocation) {
    const ServerOptions *options = values;
    Problem problem;
    int signals = signals_open(&problem);
    Log *log = log_create(&(LogDesc){STDOUT_FILENO, options->log_format == LOG_JSON,
                                     options->log_events ? LEVEL_DETAIL : LEVEL_INFO});
    Server *server =
        signals < 0 ? NULL : server_create(&(ServerDesc){.options = options, .log = log}, &problem);
    if (!server) {
        log_destroy(log);
        return command_failed(invocation->command, &problem);
    }
    while (signals_next(signals) != SIGNAL_STOP) {
        wait_for_work(server, server_step(server, clock_now()), signals);
    }
    bool stored = server_destroy(server);
    log_destroy(log);
    signals_close(signals);
    return stored ? EXIT_SUCCESS : EXIT_FAILURE;
}

int main(int argc, char **argv) {
    Command program = server_settings;
    program.summary = "Host a game of Gloam";
    program.run = serve;
    return command_main(&program, argc, argv);
}
