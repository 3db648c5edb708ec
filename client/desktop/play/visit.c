#include "client/desktop/play/visit.h"

#include "client/desktop/play/saves.h"
#include "common/net/pins.h"
#include "common/net/udp_transport.h"

#include <stdlib.h>

#define SWEEP_PERIOD (50 * MILLISECOND)
#define MAP_SAVE_PERIOD (30 * SECOND)

/* These two chores' data starts with what went wrong, which is empty if nothing did. */
typedef struct Acquaintance {
    Problem problem;
    Profile profile;
    Destination destination;
    Address address;
} Acquaintance;

typedef struct MapCopy {
    Problem problem;
    Path file;
    Explored explored;
} MapCopy;

typedef struct Greeting {
    Client *client;
    Micros now;
} Greeting;

static void greet(void *data) {
    const Greeting *greeting = data;
    client_update(greeting->client, greeting->now, (Controls){0});
}

static void look_up_server(void *data) {
    Acquaintance *server = data;
    Destination *destination = &server->destination;
    Problem problem;
    if (!destination_resolve(destination, &server->address, &problem) ||
        (!destination->server.text[0] && !pins_look_up(profile_pins_file(&server->profile).text, destination,
                                                       &destination->server, &problem))) {
        server->problem = problem;
    }
}

static void remember_server(void *data) {
    Acquaintance *server = data;
    const Destination *destination = &server->destination;
    Problem problem;
    if (!pins_replace(profile_pins_file(&server->profile).text, destination, destination->server, &problem) ||
        !profile_note_server(&server->profile, destination, &problem)) {
        server->problem = problem;
    }
}

static void write_map(void *data) {
    MapCopy *copy = data;
    Problem problem;
    if (!explored_save(&copy->explored, copy->file.text, &problem)) {
        copy->problem = problem;
    }
}

static void save_map(Visit *visit) {
    if (visit->map_file.text[0] && visit->has_view) {
        MapCopy *copy = allocate(1, sizeof *copy);
        copy->file = visit->map_file;
        copy->explored = visit->explored;
        chore_finish(&visit->writing);
        visit->writing = chore_start(write_map, copy, sizeof *copy);
        free(copy);
    }
    visit->next_map_save = visit->now + MAP_SAVE_PERIOD;
}

static void choose_storage(Visit *visit, ServerOptions *options) {
    const VisitPlan *plan = &visit->plan;
    /* A guest's key is thrown away, so nobody could ever continue their hero. */
    options->temporary = visit->profile->is_guest || plan->kind == VISIT_REPLAY;
    if (options->temporary) {
        return;
    }
    Path folder = plan->save.text[0] ? plan->save : profile_dated_path(visit->profile, SAVES_FOLDER, "");
    snprintf(options->data_dir, sizeof options->data_dir, "%s", folder.text);
    Path map_file = path_join(folder.text, "explored");
    Problem problem;
    if (explored_load(&visit->explored, map_file.text, &problem)) {
        visit->map_file = map_file;
    } else {
        visit->warning = problem;
    }
}

static void start_server(Visit *visit, const Settings *settings) {
    const VisitPlan *plan = &visit->plan;
    EmbeddedDesc desc = {.options = server_default_options(),
                         .owner = visit->profile->key,
                         .keeps_saved_settings = plan->save.text[0] != '\0',
                         .clock = &visit->clock};
    ServerOptions *options = &desc.options;
    char name[2 * NAME_SIZE];
    snprintf(name, sizeof name, "%s's game", visit->hello.name);
    text_copy(options->name, sizeof options->name, name);
    options->seed = plan->seed;
    options->seed_given = plan->has_seed;
    options->port = plan->kind == VISIT_HOST ? settings->port : 0;
    if (plan->kind == VISIT_HOST) {
        text_copy(options->password, sizeof options->password, plan->password);
    } else {
        text_copy(options->bind, sizeof options->bind, "127.0.0.1");
    }
    if (plan->kind == VISIT_REPLAY) {
        desc.replay = plan->recording;
    } else {
        desc.companions = settings->companions;
        snprintf(options->record, sizeof options->record, "%s", plan->recording.text);
    }
    choose_storage(visit, options);
    visit->embedded = embedded_start(&desc);
}

Visit *visit_start(const VisitPlan *plan, const Profile *profile, const Settings *settings) {
    Visit *visit = allocate(1, sizeof *visit);
    visit->plan = *plan;
    visit->profile = profile;
    visit->hello.role = plan->spectates || plan->kind == VISIT_REPLAY ? ROLE_SPECTATOR : ROLE_PLAYER;
    text_clean(visit->hello.name, NAME_SIZE, settings->name);
    text_clean(visit->hello.party, NAME_SIZE, settings->party);
    game_clock_start(&visit->clock);
    visit->next_map_save = game_clock_now(&visit->clock) + MAP_SAVE_PERIOD;
    if (plan->kind == VISIT_JOIN) {
        visit->password = password_create(plan->password);
        visit->look_up = chore_start(look_up_server,
                                     &(Acquaintance){.profile = *profile, .destination = plan->destination},
                                     sizeof(Acquaintance));
    } else {
        start_server(visit, settings);
    }
    return visit;
}

bool visit_end(Visit *visit, Problem *problem) {
    save_map(visit);
    chore_finish(&visit->greeting);
    if (visit->client) {
        client_leave(visit->client, game_clock_now(&visit->clock));
        client_destroy(visit->client);
        transport_destroy(visit->transport);
    }
    bool stored = !visit->embedded || embedded_stop(visit->embedded, problem);
    if (visit->password) {
        password_destroy(visit->password);
    }
    chore_abandon(&visit->look_up);
    chore_finish(&visit->writing);
    explored_clear(&visit->explored);
    game_clock_destroy(&visit->clock);
    free(visit);
    return stored;
}

static void dial(Visit *visit, const Problem *failure, Address address, Fingerprint server) {
    if (failure) {
        visit->problem = *failure;
    } else {
        visit->transport = udp_transport_client((Impairment){0}, 0, &visit->problem);
    }
    if (!visit->transport) {
        visit->phase = VISIT_FAILED;
        return;
    }
    visit->expected_server = server;
    visit->client = client_create(
        &(ClientDesc){visit->transport, address, visit->profile->key, server, visit->password, visit->hello},
        visit->now);
}

static void dial_when_ready(Visit *visit) {
    const Acquaintance *found = chore_result(visit->look_up);
    const EmbeddedStart *start = visit->embedded ? embedded_started(visit->embedded) : NULL;
    if (found) {
        dial(visit, found->problem.text[0] ? &found->problem : NULL, found->address,
             found->destination.server);
        chore_finish(&visit->look_up);
    } else if (start) {
        dial(visit, start->failed ? &start->problem : NULL, start->address, start->fingerprint);
    }
}

static void arrive(Visit *visit, const ClientState *state) {
    visit->expected_server = state->server;
    if (visit->embedded) {
        embedded_welcome_owner(visit->embedded, &state->welcome);
        return;
    }
    Acquaintance server = {.profile = *visit->profile, .destination = visit->plan.destination};
    server.destination.server = state->server;
    visit->writing = chore_start(remember_server, &server, sizeof server);
}

static void keep_map(Visit *visit) {
    if (visit->now >= visit->next_sweep && visit->view.status.subject != 0) {
        visit->next_sweep = visit->now + SWEEP_PERIOD;
        explored_sweep(&visit->explored, &visit->view);
    }
    const Problem *written = chore_result(visit->writing);
    if (written) {
        visit->warning = written->text[0] ? *written : visit->warning;
        chore_finish(&visit->writing);
    }
    if (visit->now >= visit->next_map_save && !visit->writing) {
        save_map(visit);
    }
}

/* Any step of a handshake may have to derive the password's key, which would hold up several frames. Returns
 * whether the step is over. */
static bool step_handshake(Visit *visit) {
    if (!visit->greeting) {
        visit->greeting = chore_start(greet, &(Greeting){visit->client, visit->now}, sizeof(Greeting));
    } else if (chore_result(visit->greeting)) {
        chore_finish(&visit->greeting);
    }
    return !visit->greeting;
}

void visit_update(Visit *visit, Controls controls) {
    visit->now = game_clock_now(&visit->clock);
    if (!visit->client && visit->phase != VISIT_FAILED) {
        dial_when_ready(visit);
    }
    if (!visit->client) {
        return;
    }
    if (visit->phase != VISIT_CONNECTING || !visit->password || !visit->plan.password[0]) {
        client_update(visit->client, visit->now, controls);
    } else if (!step_handshake(visit)) {
        return;
    }
    const ClientState *state = client_state(visit->client);
    static const VisitPhase phases[] = {[CLIENT_CONNECTING] = VISIT_CONNECTING,
                                        [CLIENT_JOINED] = VISIT_PLAYING,
                                        [CLIENT_RECONNECTING] = VISIT_RECONNECTING,
                                        [CLIENT_ENDED] = VISIT_FAILED};
    if (visit->phase == VISIT_CONNECTING && state->phase == CLIENT_JOINED) {
        arrive(visit, state);
    }
    visit->phase = phases[state->phase];
    visit->farewell = state->farewell;
    if (visit->phase == VISIT_FAILED) {
        visit->problem = client_explain_farewell(state);
    }
    visit->has_view = client_view(visit->client, &visit->view);
    if (visit->has_view) {
        keep_map(visit);
    }
}

void visit_request(Visit *visit, Request request) {
    if (visit->has_view) {
        client_request(visit->client, request);
    }
}

const char *visit_invitation(const Visit *visit) {
    const EmbeddedStart *start = visit->plan.kind == VISIT_HOST ? embedded_started(visit->embedded) : NULL;
    return start ? start->invitation.text : "";
}
