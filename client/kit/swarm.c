#include "client/kit/swarm.h"

#include <math.h>
#include <stdlib.h>

/* Handshakes are spread out, and slow down with the server, so that those who play are not starved. */
#define JOIN_PERIOD (3 * MILLISECOND)
#define JOINING_MAX 384

/* Waking for each bot would cost more than the bots do. */
#define SHORTEST_SLEEP MILLISECOND

#define SAMPLE_PERIOD (500 * MILLISECOND)

typedef struct SwarmBot {
    BotConnection connection;
    Bot *bot;
    bool is_settled;                          /* It has joined, or failed to. */
    Micros joined_at, updated_at, samples_at; /* The first is NEVER until it has. */
    Traffic joining_traffic;
} SwarmBot;

struct Swarm {
    SwarmDesc desc;
    BotScratch *scratch;
    SwarmBot *members;
    Micros *deadlines; /* Apart from the members, as every step reads them all. */
    size_t started, settled, joined, ended;
    bool has_given_up;
    Problem trouble; /* Of this process's own. */
    Micros began_at, starts_next_at, settled_at, last_joined_at;
    Micros cpu_when_settled;
    Micros longest_pause;
    double round_trips, round_trip_samples;
};

Swarm *swarm_create(const SwarmDesc *desc, Micros now) {
    Swarm *swarm = allocate(1, sizeof *swarm);
    *swarm = (Swarm){.desc = *desc,
                     .scratch = bot_scratch_create(),
                     .members = allocate(desc->count, sizeof(SwarmBot)),
                     .deadlines = allocate(desc->count, sizeof(Micros)),
                     .began_at = now,
                     .starts_next_at = now,
                     .settled_at = NEVER};
    return swarm;
}

void swarm_destroy(Swarm *swarm) {
    for (size_t i = 0; i < swarm->started; i++) {
        bot_destroy(swarm->members[i].bot);
        bot_connection_close(&swarm->members[i].connection, clock_now());
    }
    bot_scratch_destroy(swarm->scratch);
    free(swarm->members);
    free(swarm->deadlines);
    free(swarm);
}

static void start_member(Swarm *swarm, Micros now) {
    const SwarmDesc *desc = &swarm->desc;
    size_t index = swarm->started;
    SwarmBot *member = &swarm->members[index];
    uint64_t seed = hash_add(desc->seed, index);
    Hello hello = {.role = ROLE_PLAYER};
    snprintf(hello.name, sizeof hello.name, "%s%zu", desc->name, index + 1);
    text_copy(hello.party, sizeof hello.party, desc->party);
    if (!bot_connection_open(&member->connection, &desc->server_target, key_pair_generate(), hello, seed, now,
                             &swarm->trouble)) {
        swarm->has_given_up = true;
        return;
    }
    member->bot = bot_create(&(BotDesc){.client = member->connection.client,
                                        .scratch = swarm->scratch,
                                        .behaviour = desc->behaviour,
                                        .seed = seed});
    member->joined_at = NEVER;
    swarm->deadlines[index] = now;
    swarm->started++;
}

/* The first bot goes alone: if it cannot join, no other will. */
static bool may_start_another(const Swarm *swarm) {
    return !swarm->has_given_up && swarm->started < swarm->desc.count &&
           swarm->started - swarm->settled < (swarm->joined > 0 ? JOINING_MAX : 1);
}

static void settle(Swarm *swarm, SwarmBot *member, Micros now) {
    const ClientState *state = client_state(member->connection.client);
    member->is_settled = true;
    swarm->settled++;
    if (state->phase == CLIENT_ENDED) {
        swarm->has_given_up |= swarm->joined == 0 || state->disconnect_reason == DISCONNECT_NO_ANSWER;
        return;
    }
    swarm->joined++;
    swarm->desc.server_target.destination.server = state->server;
    swarm->last_joined_at = member->joined_at = now;
    member->samples_at = now + SAMPLE_PERIOD;
    member->joining_traffic = transport_traffic(member->connection.transport);
}

static Micros update_member(Swarm *swarm, SwarmBot *member, Micros now) {
    const ClientState *state = client_state(member->connection.client);
    if (state->phase == CLIENT_JOINED) {
        swarm->longest_pause = MAX(swarm->longest_pause, now - member->updated_at);
    }
    member->updated_at = now;
    bot_update(member->bot, now);
    if (!member->is_settled && state->phase != CLIENT_CONNECTING) {
        settle(swarm, member, now);
    }
    if (state->phase == CLIENT_JOINED && now >= member->samples_at) {
        member->samples_at = now + SAMPLE_PERIOD;
        swarm->round_trips += (double)client_link_quality(member->connection.client).round_trip;
        swarm->round_trip_samples++;
    }
    swarm->ended += state->phase == CLIENT_ENDED;
    return bot_connection_deadline(&member->connection, &swarm->desc.server_target, swarm->desc.count, now);
}

Micros swarm_step(Swarm *swarm) {
    Micros began = clock_now();
    swarm->starts_next_at = MAX(swarm->starts_next_at, began - 16 * JOIN_PERIOD);
    while (may_start_another(swarm) && began >= swarm->starts_next_at) {
        swarm->starts_next_at += JOIN_PERIOD;
        start_member(swarm, began);
    }
    Micros next = NEVER;
    for (size_t i = 0; i < swarm->started; i++) {
        if (swarm->deadlines[i] <= began) {
            swarm->deadlines[i] = update_member(swarm, &swarm->members[i], clock_now());
        }
        next = MIN(next, swarm->deadlines[i]);
    }
    if (may_start_another(swarm)) {
        next = MIN(next, swarm->starts_next_at);
    } else if (swarm->settled == swarm->started && swarm->settled_at == NEVER) {
        swarm->settled_at = clock_now();
        swarm->cpu_when_settled = clock_cpu();
    }
    bool is_over = swarm->settled_at != NEVER &&
                   (swarm->ended == swarm->started || began - swarm->settled_at >= swarm->desc.duration);
    return is_over ? NEVER : MAX(next, began + SHORTEST_SLEEP);
}

void swarm_catch_up(Swarm *swarm) {
    for (size_t i = 0; i < swarm->started; i++) {
        if (swarm->deadlines[i] != NEVER) {
            swarm->deadlines[i] = update_member(swarm, &swarm->members[i], clock_now());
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
    const ClientState *state = client_state(member->connection.client);
    const ClientCounts *counts = &state->counts;
    const BotCounts *deeds = bot_counts(member->bot);
    Traffic traffic = transport_traffic(member->connection.transport);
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
    sums[REPORT_KILLS] += (double)deeds->events[EVENT_KILL];
    sums[REPORT_CHESTS] += (double)deeds->events[EVENT_CHEST];
    sums[REPORT_DEATHS] += (double)deeds->events[EVENT_DEATH];
    sums[REPORT_RESTARTS] += (double)deeds->events[EVENT_RESTART];
    sums[REPORT_DEEPEST] = MAX(sums[REPORT_DEEPEST], deeds->deepest);
}

Report swarm_report(const Swarm *swarm, Micros now) {
    Report report = {0};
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
    values[REPORT_ROUND_TRIP] = ratio(swarm->round_trips / MILLISECOND, swarm->round_trip_samples);
    values[REPORT_CPU] = ratio((double)(clock_cpu() - swarm->cpu_when_settled),
                               values[REPORT_SECONDS] * values[REPORT_JOINED]);
    values[REPORT_LONGEST_PAUSE] = (double)swarm->longest_pause / MILLISECOND;
    return report;
}

bool swarm_is_whole(const Swarm *swarm, Problem *problem) {
    size_t causes[DISCONNECT_COUNT] = {0};
    const ClientState *commonest = NULL;
    size_t connected = 0;
    for (size_t i = 0; i < swarm->started; i++) {
        const ClientState *state = client_state(swarm->members[i].connection.client);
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
        server_target_explain(&swarm->desc.server_target, commonest, &cause);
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
        if (client_state(swarm->members[i].connection.client)->phase == CLIENT_JOINED) {
            return swarm->members[i].connection.client;
        }
    }
    return NULL;
}
