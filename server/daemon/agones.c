#include "server/daemon/agones.h"

#include "server/clients/admission.h"
#include "server/service/event_thread.h"

#include <event2/buffer.h>
#include <event2/http.h>
#include <jansson.h>
#include <string.h>

#define USUAL_PORT 9358
/* The counter's capacity and count are wanted together, as the two digits of one number. */
#define COUNTER_BASE 65536

#define HEALTH_PERIOD (3 * SECOND)
#define SIDECAR_TIMEOUT_SECONDS 4

/* A GameServer comes with its annotations, which Kubernetes limits to a quarter of this. */
#define BODY_LIMIT (1 << 20)

/* A failed call is repeated after this wait, doubled each time up to the second. */
#define FIRST_RETRY (50 * MILLISECOND)
#define SLOWEST_RETRY (5 * SECOND)

/* A server goes through these in order, each with a call. */
typedef enum AgonesPhase { PHASE_STARTING, PHASE_READY, PHASE_ALLOCATED, PHASE_SHUT_DOWN } AgonesPhase;

static const char *const phase_paths[] = {NULL, "/ready", "/allocate", "/shutdown"};

typedef enum SidecarTopic { TOPIC_PHASE, TOPIC_HEALTH, TOPIC_PLAYERS, TOPIC_STATE, TOPIC_COUNT } SidecarTopic;

static const char *const topic_paths[] = {NULL, "/health", "/v1beta1/counters/players", "/gameserver"};

/* Keeps the sidecar up to date with one number. Each has its own connection, so that none holds up another.
 */
typedef struct SidecarLine {
    Agones *agones;
    SidecarTopic topic;
    _Atomic int64_t wanted; /* The main loop's only way in. */
    int64_t sending, told;
    const char *path;
    bool is_busy; /* With a call, or with the wait after one. */
    Micros retry_wait;
    struct evhttp_connection *connection;
    struct event *pause;
} SidecarLine;

struct Agones {
    EventThread loop;
    Log *log;
    SidecarLine lines[TOPIC_COUNT];
    _Atomic bool is_allocated; /* As the sidecar says. */

    Micros next_health; /* These three are the main loop's. */
    Micros shutdown_at, first_player_due;
};

static void note_outcome(SidecarLine *line, int code) {
    Log *log = line->agones->log;
    bool is_good = code / 100 == 2;
    if (!is_good && line->retry_wait == 0) {
        log_event(log, LEVEL_WARNING, "agones_failing",
                  FIELDS(TEXT_FIELD("call", line->path), NUMBER_FIELD("status", code)),
                  "the Agones sidecar %s %s; trying again", code ? "refused" : "did not answer", line->path);
    } else if (is_good && (line->topic == TOPIC_PHASE || line->retry_wait > 0)) {
        log_event(log, LEVEL_INFO, "agones", FIELDS(TEXT_FIELD("call", line->path)),
                  "the Agones sidecar took %s", line->path);
    }
    /* These are not repeated, since the next is due soon and an old sign of life says nothing about now. */
    bool is_periodic = line->topic == TOPIC_HEALTH || line->topic == TOPIC_STATE;
    if (is_good || is_periodic) {
        line->told = line->sending;
    }
    line->retry_wait = is_good ? 0 : CLAMP(2 * line->retry_wait, FIRST_RETRY, SLOWEST_RETRY);
    Micros wait = is_periodic ? 0 : line->retry_wait;
    evtimer_add(line->pause, (&(struct timeval){wait / SECOND, wait % SECOND}));
}

static bool says_allocated(struct evbuffer *body) {
    json_t *game_server =
        json_loadb((const char *)evbuffer_pullup(body, -1), evbuffer_get_length(body), 0, NULL);
    const char *state = json_string_value(json_object_get(json_object_get(game_server, "status"), "state"));
    bool is_allocated = state && strcmp(state, "Allocated") == 0;
    json_decref(game_server);
    return is_allocated;
}

static void take_response(struct evhttp_request *request, void *argument) {
    SidecarLine *line = argument;
    int code = request ? evhttp_request_get_response_code(request) : 0;
    if (line->topic == TOPIC_STATE && code == HTTP_OK &&
        says_allocated(evhttp_request_get_input_buffer(request))) {
        line->agones->is_allocated = true;
    }
    note_outcome(line, code);
}

static void advance(SidecarLine *line) {
    int64_t wanted = line->wanted;
    if (line->is_busy || wanted == line->told) {
        return;
    }
    line->is_busy = true;
    line->sending = line->topic == TOPIC_PHASE && !(wanted == PHASE_SHUT_DOWN && line->agones->is_allocated)
                        ? line->told + 1
                        : wanted;
    line->path = line->topic == TOPIC_PHASE ? phase_paths[line->sending] : topic_paths[line->topic];
    struct evhttp_request *request = evhttp_request_new(take_response, line);
    if (!request) {
        note_outcome(line, 0);
        return;
    }
    struct evkeyvalq *headers = evhttp_request_get_output_headers(request);
    evhttp_add_header(headers, "Host", "localhost");
    evhttp_add_header(headers, "Content-Type", "application/json");
    char body[64] = "{}";
    enum evhttp_cmd_type method = EVHTTP_REQ_POST;
    if (line->topic == TOPIC_STATE) {
        method = EVHTTP_REQ_GET;
        body[0] = '\0';
    } else if (line->topic == TOPIC_PLAYERS) {
        method = EVHTTP_REQ_PATCH;
        snprintf(body, sizeof body, "{\"count\":\"%d\",\"capacity\":\"%d\"}", (int)(wanted % COUNTER_BASE),
                 (int)(wanted / COUNTER_BASE));
    }
    /* evhttp does not work out the length for PATCH. */
    char length[16];
    snprintf(length, sizeof length, "%d",
             evbuffer_add_printf(evhttp_request_get_output_buffer(request), "%s", body));
    evhttp_add_header(headers, "Content-Length", length);
    if (evhttp_make_request(line->connection, request, method, line->path) != 0) {
        note_outcome(line, 0);
    }
}

static void end_pause(evutil_socket_t socket, short what, void *argument) {
    (void)socket;
    (void)what;
    SidecarLine *line = argument;
    line->is_busy = false;
    advance(line);
}

static void advance_all(void *owner) {
    for (size_t i = 0; i < TOPIC_COUNT; i++) {
        advance(&((Agones *)owner)->lines[i]);
    }
}

static bool read_port(uint16_t *port, Problem *problem) {
    const char *text = getenv("AGONES_SDK_HTTP_PORT");
    char *end = NULL;
    long number = text && text[0] ? strtol(text, &end, 10) : USUAL_PORT;
    *port = (uint16_t)number;
    return (number >= 1 && number <= UINT16_MAX && !(end && *end)) ||
           problem_set(problem, "AGONES_SDK_HTTP_PORT must be a port from 1 to 65535, not \"%s\"", text);
}

static bool open_lines(Agones *agones, uint16_t port, Problem *problem) {
    for (SidecarTopic topic = 0; topic < TOPIC_COUNT; topic++) {
        SidecarLine *line = &agones->lines[topic];
        line->agones = agones;
        line->topic = topic;
        line->pause = evtimer_new(agones->loop.base, end_pause, line);
        line->connection = evhttp_connection_base_new(agones->loop.base, NULL, "127.0.0.1", port);
        if (!line->pause || !line->connection) {
            return problem_set(problem, "cannot start HTTP: out of memory");
        }
        evhttp_connection_set_timeout(line->connection, SIDECAR_TIMEOUT_SECONDS);
        evhttp_connection_set_max_headers_size(line->connection, 16384);
        evhttp_connection_set_max_body_size(line->connection, BODY_LIMIT);
    }
    agones->lines[TOPIC_PLAYERS].told = -1;
    return true;
}

Agones *agones_start(Log *log, Problem *problem) {
    Agones *agones = allocate(1, sizeof *agones);
    agones->log = log;
    agones->shutdown_at = agones->first_player_due = NEVER;
    agones->loop.on_nudge = advance_all;
    agones->loop.owner = agones;
    uint16_t port;
    if (!event_thread_prepare(&agones->loop, problem) || !read_port(&port, problem) ||
        !open_lines(agones, port, problem)) {
        agones_stop(agones);
        return NULL;
    }
    event_thread_start(&agones->loop);
    return agones;
}

void agones_stop(Agones *agones) {
    if (!agones) {
        return;
    }
    event_thread_stop(&agones->loop);
    for (size_t i = 0; i < TOPIC_COUNT; i++) {
        if (agones->lines[i].connection) {
            evhttp_connection_free(agones->lines[i].connection);
        }
        if (agones->lines[i].pause) {
            event_free(agones->lines[i].pause);
        }
    }
    event_thread_free(&agones->loop);
    free(agones);
}

static void want(Agones *agones, SidecarTopic topic, int64_t value) {
    if (agones->lines[topic].wanted != value) {
        agones->lines[topic].wanted = value;
        event_thread_nudge(&agones->loop);
    }
}

static AgonesPhase phase_of(Agones *agones, const Server *server, Micros now) {
    if (server->counts.joins == 0) {
        if (agones->is_allocated) {
            agones->first_player_due = MIN(agones->first_player_due, now + FIRST_PLAYER_TIMEOUT);
        }
        return now >= agones->first_player_due && server->admitted == 0 ? PHASE_SHUT_DOWN : PHASE_READY;
    }
    /* A player whose link failed may yet come back. */
    if (server->admitted > 0) {
        agones->shutdown_at = NEVER;
    } else if (agones->shutdown_at == NEVER) {
        agones->shutdown_at = now + (server->reservations.count > 0 ? RESERVATION_TIMEOUT : 0);
    }
    return now >= agones->shutdown_at ? PHASE_SHUT_DOWN : PHASE_ALLOCATED;
}

Micros agones_step(Agones *agones, Server *server, Micros now) {
    if (!agones) {
        return NEVER;
    }
    int64_t phase = phase_of(agones, server, now);
    server->is_closed |= phase == PHASE_SHUT_DOWN;
    want(agones, TOPIC_PHASE, MAX(phase, agones->lines[TOPIC_PHASE].wanted));
    /* Agones refuses a count above the capacity, which the staff's seats or a lowered limit can bring. */
    int64_t count = (int64_t)server->admitted;
    want(agones, TOPIC_PLAYERS, MAX(server->options.max_players, count) * COUNTER_BASE + count);
    if (now >= agones->next_health) {
        agones->next_health = now + HEALTH_PERIOD;
        want(agones, TOPIC_HEALTH, now);
        if (server->counts.joins == 0 && !agones->is_allocated) {
            want(agones, TOPIC_STATE, now);
        }
    }
    return agones->next_health;
}
