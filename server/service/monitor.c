#include "server/service/monitor.h"

#include "common/base/util.h"
#include "server/service/event_thread.h"

#include <errno.h>
#include <event2/buffer.h>
#include <event2/bufferevent.h>
#include <event2/http.h>
#include <netinet/in.h>
#include <stdlib.h>
#include <string.h>
#include <sys/eventfd.h>

#define REQUEST_LIMIT 8192
#define CLIENT_TIMEOUT_SECONDS 5
#define MAIN_LOOP_TIMEOUT SECOND

/* However many requests come, the main loop is asked no more often than this. */
#define FRESH_FOR (10 * MILLISECOND)

struct Monitor {
    EventThread loop;
    struct evhttp *http;
    Address address;
    int question;

    Mutex *mutex; /* Guards the rest. */
    Condition *supplied;
    char *page;
    const char *trouble;
    Micros supplied_at;
    Micros asked_at; /* NEVER while no question is open. */
    bool is_stopping;
};

/* With the mutex held. Returns whether the figures are fresh. */
static bool fetch(Monitor *monitor) {
    Micros now = clock_now();
    if (monitor->asked_at == NEVER && now >= monitor->supplied_at + FRESH_FOR) {
        monitor->asked_at = now;
        eventfd_write(monitor->question, 1);
    }
    while (monitor->asked_at != NEVER && !monitor->is_stopping &&
           clock_now() < monitor->asked_at + MAIN_LOOP_TIMEOUT) {
        condition_wait(monitor->supplied, monitor->mutex, monitor->asked_at + MAIN_LOOP_TIMEOUT);
    }
    return monitor->asked_at == NEVER;
}

void monitor_supply(Monitor *monitor, char *page, const char *trouble) {
    eventfd_read(monitor->question, &(eventfd_t){0});
    mutex_lock(monitor->mutex);
    free(monitor->page);
    monitor->page = page;
    monitor->trouble = trouble;
    monitor->supplied_at = clock_now();
    monitor->asked_at = NEVER;
    mutex_unlock(monitor->mutex);
    condition_broadcast(monitor->supplied);
}

static void serve(struct evhttp_request *request, void *argument) {
    const char *path = evhttp_uri_get_path(evhttp_request_get_evhttp_uri(request));
    bool wants_metrics = path && strcmp(path, "/metrics") == 0;
    bool wants_health = path && (strcmp(path, "/health") == 0 || strcmp(path, "/healthz") == 0);
    struct evbuffer *body = evhttp_request_get_output_buffer(request);
    Monitor *monitor = argument;
    int code = HTTP_OK;
    mutex_lock(monitor->mutex);
    if (!wants_metrics && !wants_health) {
        code = HTTP_NOTFOUND;
        evbuffer_add_printf(body, "try /metrics or /health\n");
    } else if (!fetch(monitor)) {
        code = HTTP_SERVUNAVAIL;
        evbuffer_add_printf(body, "the main loop is not turning\n");
    } else if (wants_metrics) {
        evbuffer_add(body, monitor->page, strlen(monitor->page));
    } else if (monitor->trouble) {
        code = HTTP_SERVUNAVAIL;
        evbuffer_add_printf(body, "%s\n", monitor->trouble);
    } else {
        evbuffer_add_printf(body, "ok\n");
    }
    mutex_unlock(monitor->mutex);
    if (evhttp_request_get_command(request) == EVHTTP_REQ_HEAD) {
        evbuffer_drain(body, evbuffer_get_length(body));
    }
    struct evkeyvalq *headers = evhttp_request_get_output_headers(request);
    evhttp_add_header(headers, "Content-Type", "text/plain; version=0.0.4; charset=utf-8");
    evhttp_add_header(headers, "Connection", "close");
    evhttp_send_reply(request, code, NULL, NULL);
}

typedef struct HttpConnections {
    size_t count;
    int sockets[4 * MONITOR_CONNECTIONS_LIMIT];
} HttpConnections;

/* Only connections have timeouts. */
static int count_connection(const struct event_base *base, const struct event *event, void *argument) {
    (void)base;
    HttpConnections *open = argument;
    if (event_get_fd(event) >= 0 && event_pending(event, EV_TIMEOUT, NULL) &&
        open->count < COUNT_OF(open->sockets)) {
        open->sockets[open->count++] = event_get_fd(event);
    }
    return 0;
}

/* evhttp has no limit on connections. A scrape is over in a moment, so those that have piled up are idlers,
 * and are all cut to make room. */
static struct bufferevent *admit(struct event_base *base, void *argument) {
    (void)argument;
    HttpConnections open = {0};
    event_base_foreach_event(base, count_connection, &open);
    for (size_t i = 0; open.count >= MONITOR_CONNECTIONS_LIMIT && i < open.count; i++) {
        shutdown(open.sockets[i], SHUT_RDWR);
    }
    struct bufferevent *connection = bufferevent_socket_new(base, -1, BEV_OPT_CLOSE_ON_FREE);
    if (connection) {
        bufferevent_setwatermark(connection, EV_READ, 0, 2 * REQUEST_LIMIT);
    }
    return connection;
}

static bool listen_on(Monitor *monitor, Address address, Problem *problem) {
    monitor->http = monitor->question < 0 ? NULL : evhttp_new(monitor->loop.base);
    struct evhttp_bound_socket *bound =
        monitor->http ? evhttp_bind_socket_with_handle(monitor->http, ip_text(address.ip).text, address.port)
                      : NULL;
    struct sockaddr_in name = {0};
    if (!bound || getsockname(evhttp_bound_socket_get_fd(bound), (struct sockaddr *)&name,
                              &(socklen_t){sizeof name}) != 0) {
        return problem_set(problem, "cannot serve metrics on TCP %s: %s; choose another with --metrics",
                           address_text(address).text, strerror(errno));
    }
    monitor->address = (Address){address.ip, ntohs(name.sin_port)};
    evhttp_set_allowed_methods(monitor->http, EVHTTP_REQ_GET | EVHTTP_REQ_HEAD);
    evhttp_set_max_headers_size(monitor->http, REQUEST_LIMIT);
    evhttp_set_max_body_size(monitor->http, 0);
    evhttp_set_timeout(monitor->http, CLIENT_TIMEOUT_SECONDS);
    evhttp_set_bevcb(monitor->http, admit, NULL);
    evhttp_set_gencb(monitor->http, serve, monitor);
    return true;
}

Monitor *monitor_start(Address address, Problem *problem) {
    Monitor *monitor = allocate(1, sizeof *monitor);
    monitor->mutex = mutex_create();
    monitor->supplied = condition_create();
    monitor->asked_at = NEVER;
    monitor->question = eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC);
    if (!event_thread_prepare(&monitor->loop, problem) || !listen_on(monitor, address, problem)) {
        monitor_stop(monitor);
        return NULL;
    }
    event_thread_start(&monitor->loop);
    return monitor;
}

void monitor_stop(Monitor *monitor) {
    if (!monitor) {
        return;
    }
    mutex_lock(monitor->mutex);
    monitor->is_stopping = true;
    mutex_unlock(monitor->mutex);
    condition_broadcast(monitor->supplied);
    event_thread_stop(&monitor->loop);
    if (monitor->http) {
        evhttp_free(monitor->http);
    }
    event_thread_free(&monitor->loop);
    descriptor_close(monitor->question);
    free(monitor->page);
    condition_destroy(monitor->supplied);
    mutex_destroy(monitor->mutex);
    free(monitor);
}

Descriptor monitor_descriptor(const Monitor *monitor) {
    return monitor ? monitor->question : -1;
}

Address monitor_address(const Monitor *monitor) {
    return monitor->address;
}
