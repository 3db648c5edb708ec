#include "server/relay/metrics.h"

#include "server/service/prometheus.h"

static void print_reasons(const RelayCounts *counts, FILE *out) {
    const char *name = "gloam_relay_dropped_datagrams_total";
    prometheus_describe(out, name, "counter", "Datagrams that were not passed on or acted upon.");
    for (RelayDrop drop = 0; drop < RELAY_DROP_COUNT; drop++) {
        prometheus_print_reason(out, name, relay_drop_name(drop), counts->drops[drop]);
    }
    name = "gloam_relay_host_refusals_total";
    prometheus_describe(out, name, "counter", "Registrations that were turned away.");
    for (RelayRefusal refusal = RELAY_REFUSAL_NONE + 1; refusal < RELAY_REFUSAL_COUNT; refusal++) {
        prometheus_print_reason(out, name, relay_refusal_name(refusal), counts->refusals[refusal]);
    }
}

char *relay_metrics_page(const RelayOptions *options, const RelayFigures *figures) {
    const RelayCounts *counts = &figures->counts;
    const Traffic *traffic = &figures->traffic;
    const struct {
        const char *name;
        uint64_t value;
        const char *help;
    } rows[] = {
        {"gloam_relay_hosts", counts->hosts, "Hosts that are registered."},
        {"gloam_relay_listed_hosts", counts->listed_hosts, "Of those, the ones in the list."},
        {"gloam_relay_max_hosts", (uint64_t)options->max_hosts, "Places for hosts."},
        {"gloam_relay_players", counts->players, "Players heard in the last ten seconds."},
        {"gloam_relay_max_players", (uint64_t)options->max_players, "Places for players."},
        {"gloam_relay_host_arrivals_total", counts->host_arrivals, "Hosts that took a place."},
        {"gloam_relay_player_arrivals_total", counts->player_arrivals, "Players who took a place."},
        {"gloam_relay_to_hosts_datagrams_total", counts->datagrams_to_hosts, "Passed on to hosts."},
        {"gloam_relay_to_players_datagrams_total", counts->datagrams_to_players, "Passed on to players."},
        {"gloam_relay_list_pages_total", counts->list_pages, "Pages of the list that were sent."},
        {"gloam_relay_received_bytes_total", traffic->bytes_in, "Received, with IP and UDP headers."},
        {"gloam_relay_sent_bytes_total", traffic->bytes_out, "Sent, with IP and UDP headers."},
        {"gloam_relay_received_datagrams_total", traffic->datagrams_in, "Datagrams received."},
        {"gloam_relay_sent_datagrams_total", traffic->datagrams_out, "Datagrams sent."},
        {"gloam_relay_socket_errors_total", figures->socket_errors, "Failures to send."},
    };
    char *page;
    size_t size;
    FILE *out = file_open_memory(&page, &size);
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        prometheus_print(out, rows[i].name, (double)rows[i].value, rows[i].help);
    }
    print_reasons(counts, out);
    prometheus_print_process(out, figures->started_at);
    fclose(out);
    return page;
}
