#include "server/daemon/metrics.h"

#include "server/game/core/hunter.h"
#include "server/service/prometheus.h"

#include <inttypes.h>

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

static double seconds_of(Micros time) {
    return (double)time / (double)SECOND;
}

static void print_tick_times(const TickTimes *times, FILE *out) {
    prometheus_describe(out, "gloam_tick_seconds", "histogram",
                        "Time for one tick: receiving, simulating and sending.");
    uint64_t count = 0;
    for (size_t i = 0; i < COUNT_OF(bucket_limits); i++) {
        count += times->buckets[i];
        fprintf(out, "gloam_tick_seconds_bucket{le=\"%g\"} %" PRIu64 "\n", seconds_of(bucket_limits[i]),
                count);
    }
    count += times->buckets[TICK_BUCKETS - 1];
    fprintf(out, "gloam_tick_seconds_bucket{le=\"+Inf\"} %" PRIu64 "\n", count);
    fprintf(out, "gloam_tick_seconds_sum %.6f\ngloam_tick_seconds_count %" PRIu64 "\n",
            seconds_of(times->total), count);
}

static void print_reasons(FILE *out, const char *name, const char *help,
                          const uint64_t counts[DISCONNECT_COUNT], const DisconnectReason *reasons,
                          size_t reason_count) {
    prometheus_describe(out, name, "counter", help);
    for (size_t i = 0; i < reason_count; i++) {
        prometheus_print_reason(out, name, disconnect_reason_name(reasons[i]), counts[reasons[i]]);
    }
}

static void print_disconnects(const Server *server, FILE *out) {
    static const DisconnectReason refusals[] = {
        DISCONNECT_OTHER_VERSION,         DISCONNECT_FULL,           DISCONNECT_PRIVATE,
        DISCONNECT_PASSWORD_NEEDED,       DISCONNECT_WRONG_PASSWORD, DISCONNECT_TOO_MANY_ATTEMPTS,
        DISCONNECT_TOO_MANY_FROM_ADDRESS, DISCONNECT_BANNED,         DISCONNECT_NOT_ADMIN,
        DISCONNECT_STORAGE_TROUBLE};
    static const DisconnectReason endings[] = {
        DISCONNECT_LEFT,        DISCONNECT_SILENCE,  DISCONNECT_KICKED,  DISCONNECT_REPLACED,
        DISCONNECT_BAD_MESSAGE, DISCONNECT_TOO_SLOW, DISCONNECT_FLOODING};
    print_reasons(out, "gloam_refusals_total", "Connections that were turned away.",
                  listener_counts(server->listener).disconnects, refusals, COUNT_OF(refusals));
    print_reasons(out, "gloam_disconnects_total", "Connections that ended after being let in.",
                  server->counts.disconnects, endings, COUNT_OF(endings));
}

static size_t count_hunters(const Game *game, size_t *awake) {
    for (size_t i = 0; i < game->hunters.count; i++) {
        const Hunter *hunter = game->hunters.items[i];
        *awake += hunter->look.pose != POSE_ASLEEP && hunter->health > 0;
    }
    return game->hunters.count;
}

char *metrics_page(const Server *server, const TickTimes *tick_times, int64_t started_at) {
    const Worlds *worlds = server->worlds;
    const List *players = worlds_players(worlds);
    size_t alive = 0;
    for (size_t i = 0; i < players->count; i++) {
        alive += player_is_alive(players->items[i]);
    }
    size_t awake = 0;
    size_t hunters = count_hunters(worlds->common, &awake);
    size_t attended = 0;
    for (size_t i = 0; i < worlds->games.count; i++) {
        const Game *game = worlds->games.items[i];
        attended += game->players.count > 0;
        hunters += game->players.count > 0 ? count_hunters(game, &awake) : 0;
    }
    TransportCounts listener = listener_counts(server->listener);
    Traffic traffic = transport_traffic(server->transport);
    StoreHealth storage = store_health(server->store);
    const struct {
        const char *name;
        uint64_t value;
        const char *help;
    } rows[] = {
        {"gloam_players", players->count, "Players in the world."},
        {"gloam_players_alive", alive, "Of those, the living."},
        {"gloam_spectators", server->spectators.count, "Spectators connected."},
        {"gloam_kept_seats", server->reservations.count, "Places kept for players whose links failed."},
        {"gloam_max_players", (uint64_t)server->options.max_players, "Places for players and spectators."},
        {"gloam_hunters", hunters, "Hunters in the world."},
        {"gloam_hunters_awake", awake, "Of those, the living that are awake."},
        {"gloam_party_worlds", worlds->games.count, "Worlds that are kept for parties."},
        {"gloam_party_worlds_attended", attended, "Of those, the ones that have players."},
        {"gloam_round", worlds->common->round, "The round being played."},
        {"gloam_ticks_skipped_total", server->counts.ticks_skipped,
         "Ticks given up after falling far behind."},
        {"gloam_joins_total", server->counts.joins, "Players and spectators who joined."},
        {"gloam_runs_total", server->counts.runs, "Runs that ended."},
        {"gloam_snapshots_total", server->counts.snapshots, "Snapshots sent."},
        {"gloam_received_bytes_total", traffic.bytes_in, "Received, with IP and UDP headers."},
        {"gloam_sent_bytes_total", traffic.bytes_out, "Sent, with IP and UDP headers."},
        {"gloam_received_datagrams_total", traffic.datagrams_in, "Datagrams received."},
        {"gloam_sent_datagrams_total", traffic.datagrams_out, "Datagrams sent."},
        {"gloam_dropped_datagrams_total", listener.dropped_datagrams,
         "Malformed, unasked for or past a rate limit."},
        {"gloam_dropped_messages_total", listener.dropped_messages, "Forged, replayed or too late."},
        {"gloam_socket_errors_total", listener.socket_errors, "Failures to send or receive."},
        {"gloam_relay_ready", server->relay.state == RELAY_STATE_READY,
         "1 while a relay has the server registered."},
        {"gloam_storage_errors_total", storage.errors, "Reads and writes that failed."},
        {"gloam_storage_failing", storage.is_failing, "1 while writes fail or are stalled."},
        {"gloam_storage_stalled", storage.is_stalled, "1 while the disk does not answer."},
    };
    char *page;
    size_t size;
    FILE *out = file_open_memory(&page, &size);
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        prometheus_print(out, rows[i].name, (double)rows[i].value, rows[i].help);
    }
    prometheus_print(out, "gloam_players_alive_ratio", (double)alive / (double)MAX(players->count, 1),
                     "The share of players that is alive; 0 with none.");
    print_tick_times(tick_times, out);
    print_disconnects(server, out);
    prometheus_print_process(out, started_at);
    fclose(out);
    return page;
}
