#include "client/kit/swarm.h"

#include "client/kit/histogram.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Handshakes are spread out, and slow down with the server, so that those who play are not starved. */
#define JOIN_PERIOD (3 * MILLISECOND)
#define JOINING_MAX 384
#define JOINS_MADE_UP_MAX 16

#define SAMPLE_PERIOD (500 * MILLISECOND)

/* A party's members all hear of the end of their run within this time, or lose their connections. */
#define NEWS_SPREAD (20 * SECOND)

typedef struct SwarmBot {
    Swarm *swarm;
    SimClient *client;
    bool is_settled; /* It has joined, or failed to. */
    bool was_joined; /* At its last update. */
    Micros opened_at, updated_at, samples_at, run_began_at;
    Micros joined_at; /* NEVER until it has. */
    Traffic joining_traffic;
} SwarmBot;

struct Swarm {
    SwarmDesc desc;
    Sim *sim;
    SwarmBot *members;
    size_t started, settled, joined, ended;
    bool has_given_up;
    Problem trouble; /* Of this process's own. */
    Micros began_at, starts_next_at, settled_at, last_joined_at;
    Micros cpu_when_settled;
    Micros longest_pause;
    Histogram join_times, round_trips;
    FinishedRun *runs;
    size_t run_count;
    View view; /* One for all, as thousands would take much memory. */
};

Swarm *swarm_create(Sim *sim, const SwarmDesc *desc) {
    Swarm *swarm = allocate(1, sizeof *swarm);
    swarm->desc = *desc;
    swarm->sim = sim;
    swarm->members = allocate(desc->count, sizeof(SwarmBot));
    swarm->runs = allocate(REPORT_RUNS_MAX, sizeof(FinishedRun));
    swarm->began_at = swarm->starts_next_at = sim->now;
    swarm->settled_at = NEVER;
    sim->shortest_step = MILLISECOND;
    return swarm;
}

void swarm_destroy(Swarm *swarm) {
    while (swarm->started > 0) {
        sim_leave(swarm->members[--swarm->started].client);
    }
    free(swarm->members);
    free(swarm->runs);
    free(swarm);
}

static void settle(Swarm *swarm, SwarmBot *member, Micros now) {
    const ClientState *state = sim_state(member->client);
    member->is_settled = true;
    swarm->settled++;
    if (state->phase == CLIENT_ENDED) {
        swarm->has_given_up |= swarm->joined == 0 || state->disconnect_reason == DISCONNECT_NO_ANSWER;
        return;
    }
    swarm->joined++;
    swarm->last_joined_at = member->joined_at = member->run_began_at = now;
    histogram_add(&swarm->join_times, now - member->opened_at);
    member->samples_at = now + SAMPLE_PERIOD;
    member->joining_traffic = transport_traffic(member->client->transport);
}

static void measure(SimClient *client, Micros now) {
    SwarmBot *member = client->desc.owner;
    Swarm *swarm = member->swarm;
    ClientPhase phase = sim_state(client)->phase;
    if (phase == CLIENT_JOINED && member->was_joined) {
        swarm->longest_pause = MAX(swarm->longest_pause, now - member->updated_at);
    }
    member->was_joined = phase == CLIENT_JOINED;
    member->updated_at = now;
    if (!member->is_settled && phase != CLIENT_CONNECTING) {
        settle(swarm, member, now);
    }
    if (phase == CLIENT_JOINED && now >= member->samples_at) {
        member->samples_at = now + SAMPLE_PERIOD;
        histogram_add(&swarm->round_trips, client_link_quality(client->client).round_trip);
    }
    if (phase == CLIENT_ENDED && !client->is_stalled) {
        client->is_stalled = true;
        swarm->ended++;
    }
}

static bool is_listed(const Swarm *swarm, const FinishedRun *run) {
    for (size_t i = swarm->run_count; i-- > 0 && run->ended_at - swarm->runs[i].ended_at < NEWS_SPREAD;) {
        if (swarm->runs[i].last_tick == run->last_tick && strcmp(swarm->runs[i].party, run->party) == 0) {
            return true;
        }
    }
    return false;
}

static void list_run(Swarm *swarm, const SwarmBot *member, const Event *death) {
    const Welcome *welcome = &sim_state(member->client)->welcome;
    client_view(member->client->client, &swarm->view);
    bool is_shared = mode_rules(swarm->view.status.mode)->has_camps;
    FinishedRun run = {.last_tick = death->tick,
                       .ended_at = swarm->sim->now,
                       .depth = swarm->view.body.position.depth,
                       .duration = swarm->sim->now - member->run_began_at,
                       .score = death->amount,
                       .won = death->kind == EVENT_VICTORY || swarm->view.status.journey.has_won,
                       .cause = death->kind == EVENT_VICTORY ? THING_NONE : death->thing};
    text_copy(run.player, sizeof run.player, is_shared ? "" : welcome->name);
    text_copy(run.party, sizeof run.party, welcome->party);
    /* A party that goes on down after its win is still on the same run. */
    for (size_t i = swarm->run_count; run.won && death->kind == EVENT_DEATH && i-- > 0;) {
        if (swarm->runs[i].won && strcmp(swarm->runs[i].party, run.party) == 0) {
            swarm->runs[i] = run;
            return;
        }
    }
    if (!is_shared || !is_listed(swarm, &run)) {
        swarm->runs[swarm->run_count++] = run;
    }
}

static void note_run(SimClient *client, const ServerMessage *message) {
    SwarmBot *member = client->desc.owner;
    Swarm *swarm = member->swarm;
    const Event *event = &message->event;
    if (message->kind != MESSAGE_EVENT || event->name[0]) {
        return;
    }
    if (event->kind == EVENT_RESTART) {
        member->run_began_at = swarm->sim->now;
    } else if ((event->kind == EVENT_DEATH || event->kind == EVENT_VICTORY) &&
               swarm->run_count < REPORT_RUNS_MAX) {
        list_run(swarm, member, event);
    }
}

static void start_member(Swarm *swarm) {
    const SwarmDesc *desc = &swarm->desc;
    const Setup *setup = desc->setup;
    SwarmBot *member = &swarm->members[swarm->started];
    char name[NAME_SIZE];
    snprintf(name, sizeof name, "%s%zu", desc->name, swarm->started + 1);
    KeyPair key;
    *member = (SwarmBot){.swarm = swarm, .opened_at = swarm->sim->now, .joined_at = NEVER};
    if (setup_player_key(setup, swarm->sim, name, &key, &swarm->trouble)) {
        member->client = sim_open(swarm->sim,
                                  &(SimClientDesc){.name = name,
                                                   .party = setup->party,
                                                   .link = setup->link,
                                                   .calling = desc->calling,
                                                   .key = &key,
                                                   .after_update = measure,
                                                   .on_message = note_run,
                                                   .owner = member},
                                  &swarm->trouble);
    }
    if (member->client) {
        sim_give_brain(member->client, desc->behaviour, hash_add(setup->seed, swarm->started++));
    }
    swarm->has_given_up |= !member->client;
}

/* The first bot goes alone: if it cannot join, no other will. */
static bool may_start_another(const Swarm *swarm) {
    return !swarm->has_given_up && swarm->started < swarm->desc.count &&
           swarm->started - swarm->settled < (swarm->joined > 0 ? JOINING_MAX : 1);
}

bool swarm_advance(Swarm *swarm) {
    Sim *sim = swarm->sim;
    const SwarmDesc *desc = &swarm->desc;
    Micros period = MAX(JOIN_PERIOD, desc->ramp / (Micros)MAX(desc->count - 1, 1));
    swarm->starts_next_at = MAX(swarm->starts_next_at, sim->now - JOINS_MADE_UP_MAX * period);
    while (may_start_another(swarm) && sim->now >= swarm->starts_next_at) {
        swarm->starts_next_at += period;
        start_member(swarm);
    }
    if (!may_start_another(swarm) && swarm->settled == swarm->started && swarm->settled_at == NEVER) {
        swarm->settled_at = sim->now;
        swarm->cpu_when_settled = clock_cpu();
    }
    bool has_settled = swarm->settled_at != NEVER;
    Micros end = has_settled && desc->duration != NEVER ? swarm->settled_at + desc->duration : NEVER;
    if (sim->is_stopped || sim->now >= end || (has_settled && swarm->ended == swarm->started)) {
        return false;
    }
    sim_advance(sim, may_start_another(swarm) ? swarm->starts_next_at : end);
    return true;
}

void swarm_catch_up(Swarm *swarm) {
    for (size_t i = 0; i < swarm->started; i++) {
        if (!swarm->members[i].client->is_stalled) {
            sim_update(swarm->members[i].client);
        }
    }
}

static double ratio(double part, double whole) {
    return whole > 0 ? part / whole : NAN;
}

static double seconds(Micros duration) {
    return (double)duration / SECOND;
}

/* What the report's shares and rates are taken of. */
typedef struct Wholes {
    double seconds, snapshots, hits;
} Wholes;

static void add_member(double *sums, Wholes *wholes, const SwarmBot *member) {
    const ClientState *state = sim_state(member->client);
    const ClientCounts *counts = &state->counts;
    const BotCounts *done = bot_counts(member->client->bot);
    Traffic traffic = transport_traffic(member->client->transport);
    wholes->seconds += seconds(member->updated_at - member->joined_at);
    wholes->snapshots += (double)counts->snapshots_used;
    wholes->hits += (double)(counts->hits_seen - counts->hits_forestalled);
    sums[REPORT_DROPPED] += state->phase != CLIENT_JOINED;
    sums[REPORT_RESUMED] += (double)counts->resumptions;
    /* The first snapshot starts the clock. */
    sums[REPORT_SNAPSHOTS] += (double)counts->snapshots - 1;
    sums[REPORT_BYTES_DOWN] += (double)(traffic.bytes_in - member->joining_traffic.bytes_in);
    sums[REPORT_BYTES_UP] += (double)(traffic.bytes_out - member->joining_traffic.bytes_out);
    sums[REPORT_PLAYERS_IN_VIEW] += (double)counts->players_in_view;
    sums[REPORT_ALIVE] += 100 * (double)counts->alive;
    sums[REPORT_CORRECTIONS] += 100 * (double)counts->corrections;
    sums[REPORT_SHOTS] += (double)counts->shots;
    sums[REPORT_HITS] += (double)counts->hits;
    sums[REPORT_HITS_SEEN] += (double)counts->hits_seen;
    sums[REPORT_HITS_FORESTALLED] += (double)counts->hits_forestalled;
    sums[REPORT_HITS_CONFIRMED] += 100 * (double)counts->hits_confirmed;
    sums[REPORT_KILLS] += (double)done->events[EVENT_KILL];
    sums[REPORT_CHESTS] += (double)done->events[EVENT_CHEST];
    sums[REPORT_FALLS] += (double)done->events[EVENT_FALL];
    sums[REPORT_DEATHS] += (double)done->events[EVENT_DEATH];
    sums[REPORT_RESTARTS] += (double)done->events[EVENT_RESTART];
    sums[REPORT_DEEPEST] = MAX(sums[REPORT_DEEPEST], done->deepest);
}

Report swarm_report(const Swarm *swarm) {
    Micros now = swarm->sim->now;
    Report report = {.runs = swarm->runs, .run_count = swarm->run_count};
    double *values = report.values;
    Wholes wholes = {0};
    for (size_t i = 0; i < swarm->started; i++) {
        if (swarm->members[i].joined_at != NEVER) {
            add_member(values, &wholes, &swarm->members[i]);
        }
    }
    values[REPORT_SNAPSHOTS] = ratio(values[REPORT_SNAPSHOTS], wholes.seconds);
    values[REPORT_BYTES_DOWN] = ratio(values[REPORT_BYTES_DOWN], wholes.seconds);
    values[REPORT_BYTES_UP] = ratio(values[REPORT_BYTES_UP], wholes.seconds);
    values[REPORT_PLAYERS_IN_VIEW] = ratio(values[REPORT_PLAYERS_IN_VIEW], wholes.snapshots);
    values[REPORT_ALIVE] = ratio(values[REPORT_ALIVE], wholes.snapshots);
    values[REPORT_CORRECTIONS] = ratio(values[REPORT_CORRECTIONS], wholes.snapshots);
    values[REPORT_HITS_CONFIRMED] = ratio(values[REPORT_HITS_CONFIRMED], wholes.hits);

    values[REPORT_COUNT] = (double)swarm->desc.count;
    values[REPORT_JOINED] = (double)swarm->joined;
    values[REPORT_JOIN_SECONDS] = swarm->joined > 0 ? seconds(swarm->last_joined_at - swarm->began_at) : NAN;
    values[REPORT_SECONDS] = now > swarm->settled_at ? seconds(now - swarm->settled_at) : 0;
    values[REPORT_JOIN_P50] = histogram_percentile_ms(&swarm->join_times, 50);
    values[REPORT_JOIN_P95] = histogram_percentile_ms(&swarm->join_times, 95);
    values[REPORT_JOIN_P99] = histogram_percentile_ms(&swarm->join_times, 99);
    values[REPORT_ROUND_TRIP] = histogram_mean_ms(&swarm->round_trips);
    values[REPORT_ROUND_TRIP_P50] = histogram_percentile_ms(&swarm->round_trips, 50);
    values[REPORT_ROUND_TRIP_P95] = histogram_percentile_ms(&swarm->round_trips, 95);
    values[REPORT_ROUND_TRIP_P99] = histogram_percentile_ms(&swarm->round_trips, 99);
    /* A local run would count its server too, and would no longer give the same report each time. */
    values[REPORT_CPU] = sim_is_local(swarm->sim) ? NAN
                                                  : ratio((double)(clock_cpu() - swarm->cpu_when_settled),
                                                          values[REPORT_SECONDS] * values[REPORT_JOINED]);
    values[REPORT_LONGEST_PAUSE] = (double)swarm->longest_pause / MILLISECOND;
    return report;
}

bool swarm_is_whole(const Swarm *swarm, Problem *problem) {
    size_t causes[DISCONNECT_COUNT] = {0};
    const ClientState *commonest = NULL;
    size_t connected = 0;
    for (size_t i = 0; i < swarm->started; i++) {
        const ClientState *state = sim_state(swarm->members[i].client);
        connected += state->phase == CLIENT_JOINED;
        causes[state->disconnect_reason]++;
        if (state->disconnect_reason != DISCONNECT_NONE &&
            (!commonest || causes[state->disconnect_reason] > causes[commonest->disconnect_reason])) {
            commonest = state;
        }
    }
    size_t count = swarm->desc.count;
    Problem cause = swarm->trouble;
    if (!cause.text[0] && commonest) {
        server_target_explain(&swarm->sim->target, commonest, &cause);
    }
    const char *why = cause.text[0] ? cause.text : "The run was stopped first.";
    if (swarm->joined == 0) {
        return problem_set(problem, "no bot could join. %s", why);
    }
    return connected == count ||
           problem_set(problem, "of %zu bots, %zu did not join and %zu were dropped. %s", count,
                       count - swarm->joined, swarm->joined - connected, why);
}

const Client *swarm_first_client(const Swarm *swarm) {
    for (size_t i = 0; i < swarm->started; i++) {
        if (sim_state(swarm->members[i].client)->phase == CLIENT_JOINED) {
            return swarm->members[i].client->client;
        }
    }
    return NULL;
}
