#include "client/desktop/play/embedded.h"

#include "client/desktop/play/companions.h"
#include "common/os/thread.h"

#include <poll.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

/* Bounds how late the thread is to see that it must stop, or that a stopped clock runs again. */
#define LONGEST_WAIT (50 * MILLISECOND)

struct Embedded {
    EmbeddedDesc desc;
    pthread_t thread;
    EmbeddedStart start; /* The thread's until `has_started`. */
    Welcome owner;       /* The caller's until `has_owner`. */
    atomic_bool has_started, has_owner, must_stop;
    bool stored;
    Problem loss; /* Unless it is `stored`. */
};

static Companions *call_companions(const Embedded *embedded, Micros now) {
    const EmbeddedDesc *desc = &embedded->desc;
    return companions_create(&(CompanionsDesc){desc->companions, embedded->start.address,
                                               embedded->start.fingerprint, &desc->owner, &embedded->owner,
                                               desc->options.password},
                             now);
}

static void serve(Embedded *embedded, Server *server) {
    GameClock *clock = embedded->desc.clock;
    Companions *companions = NULL;
    while (!embedded->must_stop) {
        Micros now = game_clock_now(clock);
        if (!companions && embedded->has_owner && embedded->desc.companions > 0) {
            companions = call_companions(embedded, now);
        }
        Micros companions_due = companions ? companions_update(companions, now) : NEVER;
        Micros server_due = server_step(server, now);
        Micros wait = game_clock_wait(clock, MIN(server_due, companions_due), LONGEST_WAIT);
        /* Answering at once, and not at the next tick, shortens the owner's handshake. */
        bool watches = server_due == NEVER || !embedded->has_owner;
        poll(&(struct pollfd){.fd = server_descriptor(server), .events = POLLIN}, watches,
             (int)(wait / MILLISECOND) + 1);
    }
    companions_destroy(companions);
}

static void *run(void *argument) {
    Embedded *embedded = argument;
    const EmbeddedDesc *desc = &embedded->desc;
    EmbeddedStart *start = &embedded->start;
    Log *log = log_create(&(LogDesc){.descriptor = STDERR_FILENO, .least = LEVEL_WARNING});
    Server *server = server_create(&(ServerDesc){.options = &desc->options,
                                                 .log = log,
                                                 .owner = &desc->owner.public_key,
                                                 .keeps_saved_settings = desc->keeps_saved_settings},
                                   &start->problem);
    start->failed = server == NULL;
    if (server) {
        start->address = (Address){IP_LOOPBACK, server_address(server).port};
        start->fingerprint = server_fingerprint(server);
        start->invitation = server_invitation(server);
    }
    embedded->has_started = true;
    if (server) {
        serve(embedded, server);
    }
    embedded->stored = !server || server_stop(server, &embedded->loss);
    log_destroy(log);
    return NULL;
}

Embedded *embedded_start(const EmbeddedDesc *desc) {
    Embedded *embedded = allocate(1, sizeof *embedded);
    embedded->desc = *desc;
    embedded->thread = thread_start(run, embedded);
    return embedded;
}

bool embedded_stop(Embedded *embedded, Problem *problem) {
    embedded->must_stop = true;
    pthread_join(embedded->thread, NULL);
    bool stored = embedded->stored;
    *problem = embedded->loss;
    free(embedded);
    return stored;
}

const EmbeddedStart *embedded_started(const Embedded *embedded) {
    return embedded->has_started ? &embedded->start : NULL;
}

void embedded_welcome_owner(Embedded *embedded, const Welcome *welcome) {
    if (!embedded->has_owner) {
        embedded->owner = *welcome;
        embedded->has_owner = true;
    }
}
