#include "server/daemon/metrics.h"

#include "server/game/core/hunter.h"

#include <inttypes.h>
#include <string.h>
#include <unistd.h>

static const Micros bucket_limits[TICK_BUCKETS - 1] = {50,   100,   250,   500,   1000,  2000,   4000,  6000,
                                                       8000, 12000, 16600, 25000, 50000, 100000, 250000};

void tick_times_add(TickTimes *times, Micros spent, int64_t ticks) {
    times->carried += spent;
    if (ticks <= 0) {
        return;
    }
    size_t bucket = 0;
    while (bucket < COUNT_OF(bucket_limits) && times->carried / ticks > bucket_limits[bucket]) {
        bucket++;
    }
    times->buckets[bucket] += (uint64_t)ticks;
    times->total += times->carried;
    times->carried = 0;
}

Metrics metrics_gather(const Server *server, const TickTimes *tick_times) {
    const Clients *clients = &server->clients;
    const Game *game = clients->game;
    Metrics metrics = {.tick_times = *tick_times,
                       .ticks_skipped = server->ticks_skipped,
                       .players = game->players.count,
                       .spectators = clients->spectators.count,
                       .max_players = clients->settings.max_players,
                       .hunters = game->hunters.count,
                       .round = game->round,
                       .started_at = server->started_at,
                       .clients = clients->counts,
                       .listener = listener_counts(clients->listener),
                       .traffic = transport_traffic(server->transport),
                       .storage = store_health(clients->store)};
    for (size_t i = 0; i < game->players.count; i++) {
        metrics.players_alive += player_is_alive(game->players.items[i]);
    }
    for (size_t i = 0; i < game->hunters.count; i++) {
        const Hunter *hunter = game->hunters.items[i];
        metrics.hunters_awake += hunter->look.pose != POSE_ASLEEP && hunter->health > 0;
    }
    return metrics;
}

static void describe(struct evbuffer *out, const char *name, const char *type, const char *help) {
    evbuffer_add_printf(out, "# HELP %s %s\n# TYPE %s %s\n", name, help, name, type);
}

/* By Prometheus's convention, the name tells a counter from a gauge. */
static void print_one(struct evbuffer *out, const char *name, double value, const char *help) {
    describe(out, name, strstr(name, "_total") ? "counter" : "gauge", help);
    evbuffer_add_printf(out, "%s %.15g\n", name, value);
}

static double seconds_of(Micros time) {
    return (double)time / (double)SECOND;
}

static void print_tick_times(const TickTimes *times, struct evbuffer *out) {
    describe(out, "gloam_tick_seconds", "histogram", "Time for one tick: receiving, simulating and sending.");
    uint64_t count = 0;
    for (size_t i = 0; i < COUNT_OF(bucket_limits); i++) {
        count += times->buckets[i];
        evbuffer_add_printf(out, "gloam_tick_seconds_bucket{le=\"%g\"} %" PRIu64 "\n",
                            seconds_of(bucket_limits[i]), count);
    }
    count += times->buckets[TICK_BUCKETS - 1];
    evbuffer_add_printf(out, "gloam_tick_seconds_bucket{le=\"+Inf\"} %" PRIu64 "\n", count);
    evbuffer_add_printf(out, "gloam_tick_seconds_sum %.6f\ngloam_tick_seconds_count %" PRIu64 "\n",
                        seconds_of(times->total), count);
}

static void print_reasons(struct evbuffer *out, const char *name, const uint64_t counts[DISCONNECT_COUNT],
                          const DisconnectReason *reasons, size_t reason_count) {
    for (size_t i = 0; i < reason_count; i++) {
        evbuffer_add_printf(out, "%s{reason=\"%s\"} %" PRIu64 "\n", name, disconnect_reason_name(reasons[i]),
                            counts[reasons[i]]);
    }
}

static void print_disconnects(const Metrics *metrics, struct evbuffer *out) {
    static const DisconnectReason refusals[] = {
        DISCONNECT_OTHER_VERSION,         DISCONNECT_FULL,           DISCONNECT_PRIVATE,
        DISCONNECT_PASSWORD_NEEDED,       DISCONNECT_WRONG_PASSWORD, DISCONNECT_TOO_MANY_ATTEMPTS,
        DISCONNECT_TOO_MANY_FROM_ADDRESS, DISCONNECT_BANNED,         DISCONNECT_NOT_ADMIN,
        DISCONNECT_STORAGE_TROUBLE};
    static const DisconnectReason endings[] = {
        DISCONNECT_LEFT,        DISCONNECT_SILENCE,  DISCONNECT_KICKED,  DISCONNECT_REPLACED,
        DISCONNECT_BAD_MESSAGE, DISCONNECT_TOO_SLOW, DISCONNECT_FLOODING};
    describe(out, "gloam_refusals_total", "counter", "Connections that were turned away.");
    print_reasons(out, "gloam_refusals_total", metrics->listener.disconnects, refusals, COUNT_OF(refusals));
    describe(out, "gloam_disconnects_total", "counter", "Connections that ended after being let in.");
    print_reasons(out, "gloam_disconnects_total", metrics->clients.disconnects, endings, COUNT_OF(endings));
}

static void print_process(const Metrics *metrics, struct evbuffer *out) {
    print_one(out, "process_cpu_seconds_total", seconds_of(clock_cpu()), "Processor time, on all threads.");
    print_one(out, "process_start_time_seconds", (double)metrics->started_at,
              "When the server started, since 1970.");
    char *pages = file_read("/proc/self/statm", 4096, NULL, &(Problem){""});
    const char *resident = pages ? strchr(pages, ' ') : NULL;
    if (resident) {
        print_one(out, "process_resident_memory_bytes",
                  strtod(resident, NULL) * (double)sysconf(_SC_PAGESIZE), "Resident memory.");
    }
    free(pages);
}

void metrics_print(const Metrics *metrics, struct evbuffer *out) {
    const struct {
        const char *name;
        uint64_t value;
        const char *help;
    } rows[] = {
        {"gloam_players", metrics->players, "Players in the world."},
        {"gloam_players_alive", metrics->players_alive, "Of those, the living."},
        {"gloam_spectators", metrics->spectators, "Spectators connected."},
        {"gloam_max_players", metrics->max_players, "Seats for players and spectators."},
        {"gloam_hunters", metrics->hunters, "Hunters in the world."},
        {"gloam_hunters_awake", metrics->hunters_awake, "Of those, the living that are awake."},
        {"gloam_round", metrics->round, "The round being played."},
        {"gloam_ticks_skipped_total", metrics->ticks_skipped, "Ticks given up after falling far behind."},
        {"gloam_joins_total", metrics->clients.joins, "Players and spectators who joined."},
        {"gloam_runs_total", metrics->clients.runs, "Runs that ended."},
        {"gloam_snapshots_total", metrics->clients.snapshots, "Snapshots sent."},
        {"gloam_received_bytes_total", metrics->traffic.bytes_in, "Received, with IP and UDP headers."},
        {"gloam_sent_bytes_total", metrics->traffic.bytes_out, "Sent, with IP and UDP headers."},
        {"gloam_received_datagrams_total", metrics->traffic.datagrams_in, "Datagrams received."},
        {"gloam_sent_datagrams_total", metrics->traffic.datagrams_out, "Datagrams sent."},
        {"gloam_dropped_datagrams_total", metrics->listener.dropped_datagrams,
         "Malformed, unasked for or past a rate limit."},
        {"gloam_dropped_messages_total", metrics->listener.dropped_messages, "Forged, replayed or too late."},
        {"gloam_socket_errors_total", metrics->listener.socket_errors, "Failures to send or receive."},
        {"gloam_storage_errors_total", metrics->storage.errors, "Reads and writes that failed."},
        {"gloam_storage_failing", metrics->storage.is_failing, "1 while writes fail or are stalled."},
        {"gloam_storage_stalled", metrics->storage.is_stalled, "1 while the disk does not answer."},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        print_one(out, rows[i].name, (double)rows[i].value, rows[i].help);
    }
    print_one(out, "gloam_players_alive_ratio",
              (double)metrics->players_alive / (double)MAX(metrics->players, 1),
              "The share of players that is alive; 0 with none.");
    print_tick_times(&metrics->tick_times, out);
    print_disconnects(metrics, out);
    print_process(metrics, out);
}
