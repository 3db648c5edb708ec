/* The relay's main loop. */
#include "common/options/password_file.h"
#include "common/os/signals.h"
#include "server/relay/metrics.h"
#include "server/service/monitor.h"
#include "server/service/systemd.h"

#include <stdlib.h>

#define KEY_FILE "relay.key"

/* After this many, signals and metrics get a turn, however much is waiting. */
#define DATAGRAMS_PER_TURN 1024

/* What the options say, once their text has been parsed and their files read. */
typedef struct RelaySetup {
    Address address, metrics;
    char password[PASSWORD_SIZE];
} RelaySetup;

typedef struct RelayService {
    const RelayOptions *options;
    Descriptor signals;
    Log *log;
    Endpoint *endpoint;
    Monitor *monitor;
    Relay *relay;
    PasswordKey password;
    RelayFigures figures;
} RelayService;

static bool read_setup(const RelayOptions *options, RelaySetup *setup, Problem *problem) {
    *setup = (RelaySetup){.address.port = (uint16_t)options->port};
    if (options->is_public && options->password_file[0]) {
        return problem_set(problem, "both public and password-file are set; keep one of them");
    }
    return address_parse_bind(options->bind, &setup->address.ip, problem) &&
           (!options->metrics[0] || address_parse_metrics(options->metrics, &setup->metrics, problem)) &&
           (!options->password_file[0] ||
            password_file_read(options->password_file, setup->password, PASSWORD_SIZE, problem));
}

static void send_datagram(void *endpoint, const Route *route, const uint8_t *bytes, size_t size) {
    endpoint_send(endpoint, route, bytes, size, 0);
}

static void announce(const RelayService *service) {
    AddressText address = address_text(endpoint_socket(service->endpoint)->address);
    log_event(service->log, LEVEL_INFO, "listening", FIELDS(TEXT_FIELD("address", address.text)),
              "listening on %s", address.text);
    if (!service->options->is_public && !service->options->password_file[0]) {
        log_event(
            service->log, LEVEL_INFO, "private", NULL,
            "this relay is private: it serves only hosts on this machine and its LAN. To open it, set a "
            "password with --password-file, or give --public");
    }
    if (service->monitor) {
        address = address_text(monitor_address(service->monitor));
        log_event(service->log, LEVEL_INFO, "metrics", FIELDS(TEXT_FIELD("address", address.text)),
                  "metrics at http://%s/metrics", address.text);
    }
}

static bool start(RelayService *service, const RelaySetup *setup, Problem *problem) {
    const RelayOptions *options = service->options;
    RelayDesc desc = {.options = options, .log = service->log, .send = send_datagram};
    /* With the same key after a restart, hosts need not work out the password's key again. */
    Path folder = relay_data_folder(options);
    if (!folder_create(folder.text, problem) ||
        !key_pair_load(path_join(folder.text, KEY_FILE).text, &desc.key, problem)) {
        return false;
    }
    if (setup->password[0]) {
        service->password = password_key_derive(setup->password, &desc.key.public_key);
        desc.password = &service->password;
    }
    RelayFigures *figures = &service->figures;
    desc.owner = service->endpoint = endpoint_open(
        &(EndpointDesc){setup->address, true, &figures->traffic, &figures->socket_errors}, problem);
    if (!service->endpoint ||
        (options->metrics[0] && !(service->monitor = monitor_start(setup->metrics, problem)))) {
        return false;
    }
    service->relay = relay_create(&desc);
    announce(service);
    return true;
}

static void carry(RelayService *service) {
    Micros now = clock_now();
    endpoint_allow(service->endpoint, DATAGRAMS_PER_TURN);
    for (Incoming incoming; endpoint_next(service->endpoint, now, &incoming);) {
        relay_hear(service->relay, &incoming, now);
        /* Nothing waits for the next batch to be read. */
        if (!endpoint_has_unread(service->endpoint)) {
            endpoint_flush(service->endpoint, now);
        }
    }
}

/* Returns whether one of them says to stop. */
static bool take_signals(const RelayService *service) {
    for (Signal signal; (signal = signals_next(service->signals)) != SIGNAL_NONE;) {
        if (signal == SIGNAL_STOP) {
            return true;
        }
        log_event(service->log, LEVEL_WARNING, "not_reloaded", NULL,
                  "a relay reads its settings only when it starts; restart it, which loses no player");
    }
    return false;
}

static void run(RelayService *service) {
    enum { SIGNALS, MONITOR, SOCKET };
    const Descriptor watched[] = {[SIGNALS] = service->signals,
                                  [MONITOR] = monitor_descriptor(service->monitor),
                                  [SOCKET] = endpoint_socket(service->endpoint)->descriptor};
    Systemd systemd = systemd_start(clock_now());
    for (bool must_stop = false; !must_stop;) {
        Micros now = clock_now();
        Micros next_sweep = relay_step(service->relay, now);
        Micros next_watchdog = systemd_step(&systemd, now);
        unsigned ready = descriptor_wait(watched, COUNT_OF(watched), MIN(next_sweep, next_watchdog));
        if (ready >> SOCKET & 1) {
            carry(service);
        }
        if (ready >> MONITOR & 1) {
            service->figures.counts = relay_counts(service->relay);
            monitor_supply(service->monitor, relay_metrics_page(service->options, &service->figures), NULL);
        }
        must_stop = ready >> SIGNALS & 1 && take_signals(service);
    }
    systemd_stop();
}

static int serve(const void *values, const Invocation *invocation) {
    const RelayOptions *options = values;
    RelaySetup setup;
    Problem problem;
    if (!read_setup(options, &setup, &problem)) {
        return command_misused(invocation->command, "%s", problem.text);
    }
    if (options->check_config) {
        options_print(invocation->command, options, stdout);
        return EXIT_SUCCESS;
    }
    RelayService service = {
        .options = options, .signals = signals_open(&problem), .figures.started_at = clock_unix_seconds()};
    if (service.signals == NO_DESCRIPTOR) {
        return command_failed(invocation->command, &problem);
    }
    service.log = log_create(&(LogDesc){STANDARD_OUTPUT, options->log_format != 0, LEVEL_INFO});
    bool has_started = start(&service, &setup, &problem);
    memory_wipe(&setup, sizeof setup);
    if (has_started) {
        run(&service);
        relay_destroy(service.relay);
        endpoint_flush(service.endpoint, NEVER);
        log_event(service.log, LEVEL_INFO, "stopped", NULL, "stopped");
    }
    monitor_stop(service.monitor);
    endpoint_close(service.endpoint);
    log_destroy(service.log);
    signals_close(service.signals);
    return has_started ? EXIT_SUCCESS : command_failed(invocation->command, &problem);
}

int main(int argc, char **argv) {
    Command program = relay_options_table;
    program.summary = "Let players reach games of Gloam whose hosts cannot forward a port";
    program.description = "A host names this machine with `gloam-server --relay HOST[:PORT]`, and its "
                          "invitation then works from "
                          "anywhere. The relay cannot read the games that it carries, and stores none.\n"
                          "Without --public or --password-file it serves only hosts on its own network.\n"
                          "SIGINT and SIGTERM stop it. Games go on when it starts again.";
    program.run = serve;
    return command_main(&program, argc, argv);
}
