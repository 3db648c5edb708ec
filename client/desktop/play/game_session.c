#include "client/desktop/play/game_session.h"

#include "client/desktop/play/saves.h"
#include "common/net/pins.h"

#include <stdlib.h>

#define SWEEP_PERIOD (50 * MILLISECOND)
#define MAP_SAVE_PERIOD (30 * SECOND)

/* These two tasks' data starts with what went wrong, which is empty if nothing did. */
typedef struct ServerLookup {
    Problem problem;
    Profile profile;
    Destination destination;
    AddressList addresses;
    size_t way; /* By which it was reached. */
} ServerLookup;

typedef struct MapCopy {
    Problem problem;
    Path file;
    Explored explored;
} MapCopy;

typedef struct HandshakeStep {
    Client *client;
    Micros now;
} HandshakeStep;

static void run_handshake_step(void *data) {
    const HandshakeStep *handshake = data;
    client_update(handshake->client, handshake->now, (Controls){0});
}

static void look_up_server(void *data) {
    ServerLookup *server = data;
    Destination *destination = &server->destination;
    Problem problem;
    if (!destination_resolve(destination, &server->addresses, &problem) ||
        (!destination->server.text[0] &&
         !pins_look_up(profile_pins_file(&server->profile).text, &destination->ways[0], &destination->server,
                       &problem))) {
        server->problem = problem;
    }
}

static void remember_server(void *data) {
    ServerLookup *server = data;
    const Destination *destination = &server->destination;
    Problem problem;
    if (!pins_replace(profile_pins_file(&server->profile).text, &destination->ways[server->way],
                      destination->server, &problem) ||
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

static void save_map(GameSession *session) {
    if (session->map_file.text[0] && session->has_view) {
        MapCopy *copy = allocate(1, sizeof *copy);
        copy->file = session->map_file;
        copy->explored = session->explored;
        task_finish(&session->writing);
        session->writing = task_start(write_map, copy, sizeof *copy);
        free(copy);
    }
    session->next_map_save = session->now + MAP_SAVE_PERIOD;
}

static void choose_storage(GameSession *session, ServerOptions *options) {
    const GameSessionPlan *plan = &session->plan;
    /* A guest's key is thrown away, so nobody could ever continue their hero. */
    options->temporary = session->profile->is_guest;
    if (options->temporary) {
        return;
    }
    Path folder = plan->save.text[0] ? plan->save : profile_dated_path(session->profile, SAVES_FOLDER, "");
    snprintf(options->data_dir, sizeof options->data_dir, "%s", folder.text);
    session->save_folder = folder;
    Path map_file = path_join(folder.text, "explored");
    Problem problem;
    if (explored_load(&session->explored, map_file.text, &problem)) {
        session->map_file = map_file;
    } else {
        session->warning = problem;
    }
}

/* Empty if the game is not to be recorded. */
static Path choose_recording(GameSession *session, const Settings *settings) {
    const Profile *profile = session->profile;
    bool is_kept = settings->keep_recordings && !session->plan.recording.text[0] &&
                   folder_create(path_join(profile->folder.text, RECORDINGS_FOLDER).text, &session->warning);
    return is_kept ? profile_dated_path(profile, RECORDINGS_FOLDER, RECORDING_ENDING)
                   : session->plan.recording;
}

static void start_server(GameSession *session, const Settings *settings) {
    const GameSessionPlan *plan = &session->plan;
    EmbeddedDesc desc = {.options = server_default_options(),
                         .owner = session->profile->key,
                         .keeps_saved_settings = plan->save.text[0] != '\0',
                         .day = plan->day,
                         .clock = &session->clock};
    ServerOptions *options = &desc.options;
    char name[2 * NAME_SIZE];
    snprintf(name, sizeof name, "%s's game", session->hello.name);
    text_copy(options->name, sizeof options->name, name);
    options->mode = (int)plan->mode;
    options->mode_given = plan->has_mode;
    options->tier = mode_rules(plan->mode)->has_camps ? plan->tier : 0;
    options->tier_given = plan->has_tier || !plan->save.text[0];
    options->seed = plan->seed;
    options->seed_given = plan->has_seed;
    options->port = plan->kind == SESSION_HOST ? settings->port : 0;
    if (plan->kind == SESSION_HOST) {
        text_copy(options->password, sizeof options->password, plan->password);
        options->map_port = settings->map_port;
        text_copy(options->relay, sizeof options->relay, settings->relay);
        text_copy(options->relay_password_file, OPTION_PATH_SIZE,
                  settings->relay[0] ? settings->relay_password_file : "");
        options->is_listed = settings->is_listed && settings->relay[0];
    } else {
        text_copy(options->bind, sizeof options->bind, "127.0.0.1");
    }
    desc.companions = settings->companions;
    snprintf(options->record, sizeof options->record, "%s", choose_recording(session, settings).text);
    choose_storage(session, options);
    session->embedded = embedded_start(&desc);
}

GameSession *game_session_start(const GameSessionPlan *plan, const Profile *profile,
                                const Settings *settings) {
    GameSession *session = allocate(1, sizeof *session);
    session->plan = *plan;
    session->profile = profile;
    session->hello.role = plan->spectates ? ROLE_SPECTATOR : ROLE_PLAYER;
    session->hello.joins_anyway = plan->joins_anyway;
    session->hello.colour_wish = (uint8_t)(settings->colour + 1);
    text_clean(session->hello.name, NAME_SIZE, settings->name);
    /* The setting may have changed since a saved game was played, and must not take its hero elsewhere. */
    text_clean(session->hello.party, NAME_SIZE,
               plan->kind != SESSION_JOIN && plan->save.text[0] ? "" : settings->party);
    session->clock = game_clock_start();
    session->next_map_save = game_clock_now(&session->clock) + MAP_SAVE_PERIOD;
    if (plan->kind == SESSION_JOIN) {
        session->password = password_create(plan->password);
        session->look_up =
            task_start(look_up_server, &(ServerLookup){.profile = *profile, .destination = plan->destination},
                       sizeof(ServerLookup));
    } else {
        start_server(session, settings);
    }
    return session;
}

bool game_session_end(GameSession *session, Problem *problem) {
    save_map(session);
    task_finish(&session->handshake);
    client_close(session->client, game_clock_now(&session->clock));
    bool stored = !session->embedded || embedded_stop(session->embedded, problem);
    password_destroy(session->password);
    task_abandon(&session->look_up);
    task_finish(&session->writing);
    explored_clear(&session->explored);
    game_clock_destroy(&session->clock);
    free(session);
    return stored;
}

static void dial(GameSession *session, const Problem *failure, const Destination *destination,
                 const AddressList *addresses) {
    Fingerprint server = destination->server;
    ClientDesc desc = {.destination = destination,
                       .addresses = addresses,
                       .key = session->profile->key,
                       server,
                       session->password,
                       session->hello,
                       .awaits_consent = true};
    session->failure.expected = server;
    if (failure) {
        session->failure.problem = *failure;
    } else {
        session->client = client_open(&desc, session->now, &session->failure.problem);
    }
    session->phase = session->client ? CLIENT_CONNECTING : CLIENT_ENDED;
}

static void dial_when_ready(GameSession *session) {
    const ServerLookup *found = task_result(session->look_up);
    const EmbeddedStart *start = session->embedded ? embedded_started(session->embedded) : NULL;
    if (found) {
        dial(session, found->problem.text[0] ? &found->problem : NULL, &found->destination,
             &found->addresses);
        task_finish(&session->look_up);
    } else if (start) {
        Destination own = destination_of(start->address, start->fingerprint);
        AddressList addresses = address_list_of(start->address);
        dial(session, start->failed ? &start->problem : NULL, &own, &addresses);
    }
}

static void note_joined(GameSession *session, const ClientState *state) {
    session->failure.expected = state->server;

    if (session->embedded) {
        embedded_welcome_owner(session->embedded, &state->welcome);
        return;
    }
    ServerLookup server = {
        .profile = *session->profile, .destination = session->plan.destination, .way = state->way};
    server.destination.server = state->server;
    session->writing = task_start(remember_server, &server, sizeof server);
}

static void update_map(GameSession *session) {
    /* Each try at a daily maze has the same seed, and begins with nothing known. */
    uint32_t round = session->view.status.journey.round;
    if (round != 0 && session->round != 0 && round != session->round) {
        explored_clear(&session->explored);
    }
    session->round = round ? round : session->round;
    if (session->now >= session->next_sweep && session->view.status.subject != 0) {
        session->next_sweep = session->now + SWEEP_PERIOD;
        explored_sweep(&session->explored, &session->view);
    }
    const Problem *written = task_result(session->writing);
    if (written) {
        session->warning = written->text[0] ? *written : session->warning;
        task_finish(&session->writing);
    }
    if (session->now >= session->next_map_save && !session->writing) {
        save_map(session);
    }
}

/* Any step of a handshake may have to derive the password's key, which would hold up several frames. Returns
 * whether the step is over. */
static bool step_handshake(GameSession *session) {
    if (!session->handshake) {
        session->handshake = task_start(run_handshake_step, &(HandshakeStep){session->client, session->now},
                                        sizeof(HandshakeStep));
    } else if (task_result(session->handshake)) {
        task_finish(&session->handshake);
    }
    return !session->handshake;
}

void game_session_update(GameSession *session, Controls controls) {
    session->now = game_clock_now(&session->clock);
    if (!session->client && session->phase != CLIENT_ENDED) {
        dial_when_ready(session);
    }
    if (!session->client) {
        return;
    }
    if (session->plan.kind == SESSION_HOST) {
        Destination invitation = embedded_invitation(session->embedded);
        session->invitation = destination_secret_invitation(&invitation);
        session->reach = embedded_reachability(session->embedded);
        session->address = destination_text(&invitation);
        size_t length = strlen(session->address.text);
        snprintf(session->address.text + length, sizeof session->address.text - length, "\n%s",
                 session->reach.headline);
    }
    if (session->phase != CLIENT_CONNECTING || !session->password || !session->plan.password[0]) {
        client_update(session->client, session->now, controls);
    } else if (!step_handshake(session)) {
        return;
    }
    const ClientState *state = client_state(session->client);
    if (session->phase == CLIENT_CONNECTING && state->phase == CLIENT_JOINED) {
        note_joined(session, state);
    }
    session->phase = state->phase;
    session->failure.reason = state->disconnect_reason;
    if (session->phase == CLIENT_ENDED) {
        session->failure.problem = client_explain_disconnect_reason(state);
        session->failure.offered = state->server;
    }
    session->has_view = client_view(session->client, &session->view);
    session->failure.had_joined = session->has_view;
    if (session->has_view) {
        update_map(session);
    }
}

void game_session_request(GameSession *session, Request request) {
    if (session->has_view) {
        client_request(session->client, request);
    }
}

const char *game_session_invitation(const GameSession *session) {
    return session->invitation.text;
}
