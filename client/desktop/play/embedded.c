#include "client/desktop/play/embedded.h"

#include "client/bot/bot.h"
#include "client/desktop/settings/settings.h"
#include "common/os/thread.h"

#include <sodium.h>
#include <stdlib.h>

/* Bounds how late the thread is to see that it must stop, or that a stopped clock runs again. */
#define LONGEST_WAIT (50 * MILLISECOND)

/* The machine's addresses can change, and an admin can renew the secret. */
#define INVITATION_PERIOD (250 * MILLISECOND)

struct Embedded {
    Mutex *mutex; /* Guards the next two. */
    Destination invitation;
    Reachability reach;
    Micros next_invitation;
    EmbeddedDesc desc;
    Thread *thread;
    EmbeddedStart start; /* The thread's until `has_started`. */
    Welcome owner;       /* The caller's until `has_owner`. */
    atomic_bool has_started, has_owner, must_stop, maps_port;
    bool stored;
    Problem loss; /* Unless it is `stored`. */
};

/* Bot teammates. They are ordinary clients, which connect over loopback. */
typedef struct Companions {
    BotScratch *scratch; /* NULL until they have been started. */
    Password *password;
    int count;
    Client *clients[COMPANIONS_MAX];
    Bot *bots[COMPANIONS_MAX];
} Companions;

static Companions start_companions(const Embedded *embedded, Micros now) {
    static const char *const names[COMPANIONS_MAX] = {"Wick",   "Tallow", "Flint", "Cinder",
                                                      "Tinder", "Ash",    "Moth"};
    const EmbeddedDesc *desc = &embedded->desc;
    Companions companions = {bot_scratch_create(), .password = password_create(desc->options.password)};
    for (int i = 0; i < desc->companions; i++) {
        /* Their keys follow from the owner's, so that a saved game gives them their heroes back. */
        uint8_t secret[KEY_SIZE];
        crypto_kdf_derive_from_key(secret, sizeof secret, (uint64_t)i, "teammate", desc->owner.secret);
        ClientDesc client = {.address = embedded->start.address,
                             .key = key_pair_from_secret(secret),
                             .server = embedded->start.fingerprint,
                             .password = companions.password,
                             .hello = client_hello(ROLE_PLAYER, names[i], embedded->owner.party)};
        client.hello.joins_anyway = true;
        BotDesc bot = {client_open(&client, now, &(Problem){""}),
                       companions.scratch,
                       BEHAVIOUR_PLAY,
                       (uint64_t)i + 1,
                       .is_companion = true,
                       .answers = i == 0};
        if (!bot.client) {
            break;
        }
        text_copy(bot.leader, NAME_SIZE, embedded->owner.name);
        companions.clients[i] = bot.client;
        companions.bots[companions.count++] = bot_create(&bot);
    }
    return companions;
}

static void publish_invitation(Embedded *embedded, const Server *server) {
    Destination invitation = server_invitation(server);
    Reachability reach = server_reachability(server);
    mutex_lock(embedded->mutex);
    embedded->invitation = invitation;
    embedded->reach = reach;
    mutex_unlock(embedded->mutex);
    embedded->next_invitation = clock_now() + INVITATION_PERIOD;
}

static void serve(Embedded *embedded, Server *server) {
    GameClock *clock = embedded->desc.clock;
    Companions companions = {0};
    while (!embedded->must_stop) {
        Micros now = game_clock_now(clock);
        if (!companions.scratch && embedded->has_owner && embedded->desc.companions > 0) {
            companions = start_companions(embedded, now);
        }
        Micros due = NEVER;
        for (int i = 0; i < companions.count; i++) {
            bot_update(companions.bots[i], now);
            due = MIN(due, client_deadline(companions.clients[i]));
        }
        server_map_port(server, embedded->maps_port);
        Micros server_due = server_step(server, now);
        if (clock_now() >= embedded->next_invitation) {
            publish_invitation(embedded, server);
        }
        Micros wait = game_clock_wait(clock, MIN(server_due, due), LONGEST_WAIT);
        /* Answering at once, and not at the next tick, shortens the owner's handshake. */
        Descriptor sockets[TRANSPORT_DESCRIPTORS];
        server_descriptors(server, sockets);
        descriptor_wait(sockets, server_due == NEVER || !embedded->has_owner ? COUNT_OF(sockets) : 0,
                        clock_now() + (wait / MILLISECOND + 1) * MILLISECOND);
    }
    for (int i = 0; i < companions.count; i++) {
        bot_destroy(companions.bots[i]);
        client_close(companions.clients[i], game_clock_now(clock));
    }
    /* So that the saved party does not wait for companions who may not be asked along again. */
    if (companions.count > 0) {
        server_step(server, game_clock_now(clock));
    }
    password_destroy(companions.password);
    bot_scratch_destroy(companions.scratch);
}

static void run(void *argument) {
    Embedded *embedded = argument;
    const EmbeddedDesc *desc = &embedded->desc;
    EmbeddedStart *start = &embedded->start;
    Log *log = log_create(&(LogDesc){.descriptor = STANDARD_ERROR, .least = LEVEL_WARNING});
    Server *server = server_create(&(ServerDesc){.options = &desc->options,
                                                 .log = log,
                                                 .owner = &desc->owner.public_key,
                                                 .day = desc->day,
                                                 .keeps_saved_settings = desc->keeps_saved_settings},
                                   &start->problem);
    start->failed = server == NULL;
    if (server) {
        start->address = (Address){IP_LOOPBACK, server_address(server).port};
        start->fingerprint = server_fingerprint(server);
        publish_invitation(embedded, server);
    }
    embedded->has_started = true;
    if (server) {
        serve(embedded, server);
    }
    embedded->stored = !server || server_stop(server, &embedded->loss);
    log_destroy(log);
}

Embedded *embedded_start(const EmbeddedDesc *desc) {
    Embedded *embedded = allocate(1, sizeof *embedded);
    embedded->desc = *desc;
    embedded->maps_port = desc->options.map_port;
    embedded->mutex = mutex_create();
    embedded->thread = thread_create(run, embedded);
    return embedded;
}

bool embedded_stop(Embedded *embedded, Problem *problem) {
    embedded->must_stop = true;
    thread_join(embedded->thread);
    bool stored = embedded->stored;
    *problem = embedded->loss;
    mutex_destroy(embedded->mutex);
    free(embedded);
    return stored;
}

const EmbeddedStart *embedded_started(const Embedded *embedded) {
    return embedded->has_started ? &embedded->start : NULL;
}

Destination embedded_invitation(Embedded *embedded) {
    mutex_lock(embedded->mutex);
    Destination invitation = embedded->invitation;
    mutex_unlock(embedded->mutex);
    return invitation;
}

Reachability embedded_reachability(Embedded *embedded) {
    mutex_lock(embedded->mutex);
    Reachability reach = embedded->reach;
    mutex_unlock(embedded->mutex);
    return reach;
}

void embedded_map_port(Embedded *embedded, bool is_wanted) {
    embedded->maps_port = is_wanted;
}

void embedded_welcome_owner(Embedded *embedded, const Welcome *welcome) {
    if (!embedded->has_owner) {
        embedded->owner = *welcome;
        embedded->has_owner = true;
    }
}
