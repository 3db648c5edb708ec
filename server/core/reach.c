#include "server/core/reach.h"

#define ASKING_PERIOD (100 * MILLISECOND)
#define SETTLED_PERIOD SECOND
#define REMOVAL_TIMEOUT (3 * SECOND)

static ReachFacts facts_of(const Server *server) {
    Address bound = transport_address(server->transport);
    ReachFacts facts = {.is_advertised = server->options.advertised.way_count > 0,
                        .port = bound.port,
                        .own = lan_own_addresses(bound.ip),
                        .mappings = server->reach.mappings,
                        .relay = server->relay};
    memcpy(facts.is_used, server->reach.is_used, sizeof facts.is_used);
    return facts;
}

Reachability reach_describe(const Server *server) {
    ReachFacts facts = facts_of(server);
    return reachability_of(&facts);
}

void reach_follow_options(Server *server) {
    ServerReach *reach = &server->reach;
    if (reach->mapper) {
        port_mapper_pause(reach->mapper, !server->options.map_port);
    } else if (server->options.map_port && server->owns_transport) {
        reach->mapper = port_mapper_start(&(PortMapperDesc){.bound = transport_address(server->transport),
                                                            .lease_seconds = MAPPING_LEASE_SECONDS,
                                                            .check_period = MAPPING_CHECK_PERIOD});
    }
}

void reach_close(Server *server) {
    port_mapper_stop(&server->reach.mapper, REMOVAL_TIMEOUT);
}

void reach_note_arrival(Server *server, Origin origin) {
    /* Telling the way asks the system for its addresses, so a crowd that joins at once is only sampled. */
    ServerReach *reach = &server->reach;
    if (!server->owns_transport || origin_is_this_machine(origin) ||
        !token_bucket_take(&reach->arrivals, (Rate){8, SECOND}, server->now)) {
        return;
    }
    ReachWay way = reach_way_of(origin, &reach->mappings);
    if (way != REACH_WAY_COUNT && !reach->is_used[way]) {
        reach->is_used[way] = reach->has_news = true;
    }
}

static Address opened_by(const Mapping *mapping) {
    return mapping->state == MAPPING_GRANTED ? mapping->outside : (Address){0};
}

/* Returns whether the opened address has changed. What was proved of the old one says nothing of the new. */
static bool follow_mapping(ServerReach *reach, ReachWay way, Mapping *known, Mapping fresh) {
    bool has_moved = !address_equal(opened_by(known), opened_by(&fresh));
    reach->is_used[way] &= !has_moved;
    reach->has_news |= known->state != fresh.state || !address_equal(known->outside, fresh.outside);
    *known = fresh;
    return has_moved;
}

static void log_if_changed(Server *server, size_t line, ReachWords way, const ReachFinding *finding) {
    uint64_t digest = hash_bytes(finding->state, finding->detail.text, strlen(finding->detail.text));
    if (finding->state != REACH_ASKING && digest != server->reach.logged[line]) {
        server->reach.logged[line] = digest;
        ReachWords state = reach_state_words(finding->state);
        bool is_verdict = line == REACH_WAY_COUNT;
        log_event(server->log, is_verdict && finding->state == REACH_FAILED ? LEVEL_WARNING : LEVEL_INFO,
                  "reach", FIELDS(TEXT_FIELD("way", way.name), TEXT_FIELD("state", state.name)), "%s%s%s%s%s",
                  way.title, is_verdict ? "" : ": ", is_verdict ? "" : state.title, is_verdict ? "" : ". ",
                  finding->detail.text);
    }
}

static void log_changes(Server *server) {
    Reachability reach = reach_describe(server);
    for (ReachWay way = 0; way < REACH_WAY_COUNT; way++) {
        log_if_changed(server, way, reach_way_words(way), &reach.ways[way]);
    }
    log_if_changed(server, REACH_WAY_COUNT, (ReachWords){"internet", ""}, &reach.verdict);
}

Micros reach_step(Server *server, bool *has_moved) {
    ServerReach *reach = &server->reach;
    PortMappings fresh = port_mapper_view(reach->mapper);
    *has_moved = follow_mapping(reach, REACH_ROUTER, &reach->mappings.v4, fresh.v4);
    *has_moved |= follow_mapping(reach, REACH_IPV6, &reach->mappings.v6, fresh.v6);
    reach->has_news |= reach->relay_state != server->relay.state;
    reach->relay_state = server->relay.state;
    if (reach->has_news && (reach->mapper || server->relay.state != RELAY_STATE_OFF)) {
        log_changes(server);
    }
    reach->has_news = false;
    bool is_asking = fresh.v4.state == MAPPING_ASKING || fresh.v6.state == MAPPING_ASKING;
    return server->options.map_port ? server->now + (is_asking ? ASKING_PERIOD : SETTLED_PERIOD) : NEVER;
}

void reach_add_ways(const Server *server, Destination *invitation) {
    const Mapping *mappings[] = {&server->reach.mappings.v4, &server->reach.mappings.v6};
    for (size_t i = 0; i < COUNT_OF(mappings); i++) {
        Way way = way_of(mappings[i]->outside);
        bool is_wanted = mappings[i]->state == MAPPING_GRANTED && invitation->way_count < WAYS_LIMIT;
        for (size_t j = 0; j < invitation->way_count; j++) {
            is_wanted &= !way_equal(&invitation->ways[j], &way);
        }
        if (is_wanted) {
            invitation->ways[invitation->way_count++] = way;
        }
    }
}
