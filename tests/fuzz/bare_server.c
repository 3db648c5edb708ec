#include "tests/fuzz/bare_server.h"

#include "client/kit/sim_network.h"
#include "common/net/listener.h"
#include "common/protocol/server_message.h"
#include "common/protocol/snapshot.h"
#include "server/server.h"

#include <assert.h>
#include <fcntl.h>
#include <string.h>

#define TICK_LIMIT 900

typedef struct BareCaller {
    bool is_open;
    Tick newest;
    SnapshotHistory history;
} BareCaller;

struct Listener {
    SimNetwork *network;
    Transport *transport;
    Server *server;
    int ticks;
    size_t replies;
    bool has_event;
    ListenerEvent event;
    BareCaller callers[BARE_SLOTS];
};

static Listener bare;

Listener *listener_create(const ListenerDesc *desc) {
    (void)desc;
    return &bare;
}

void listener_destroy(Listener *listener) {
    (void)listener;
}

void listener_set_password(Listener *listener, const PasswordKey *key) {
    (void)listener;
    (void)key;
}

void listener_set_invitation(Listener *listener, const InvitationSecret *secret) {
    (void)listener;
    (void)secret;
}

void listener_set_connections_per_address(Listener *listener, uint16_t limit) {
    (void)listener;
    (void)limit;
}

void listener_set_status(Listener *listener, const ServerStatus *status) {
    (void)listener;
    assert(text_is_plain_line(status->name));
}

TransportCounts listener_counts(const Listener *listener) {
    (void)listener;
    return (TransportCounts){0};
}

void listener_receive(Listener *listener, Micros now) {
    (void)listener;
    (void)now;
}

void listener_flush(Listener *listener, Micros now) {
    (void)listener;
    (void)now;
}

size_t listener_peer_count(const Listener *listener) {
    (void)listener;
    return 0;
}

bool listener_is_idle(const Listener *listener) {
    return !listener->has_event;
}

bool listener_next(Listener *listener, ListenerEvent *event) {
    bool found = listener->has_event;
    *event = listener->event;
    listener->has_event = false;
    return found;
}

void listener_close(Listener *listener, Slot slot, DisconnectReason disconnect_reason) {
    assert(disconnect_reason > DISCONNECT_NONE && disconnect_reason < DISCONNECT_COUNT);
    snapshot_history_clear(&listener->callers[slot].history);
    listener->callers[slot] = (BareCaller){0};
}

void listener_send(Listener *listener, Slot slot, Channel channel, const uint8_t *bytes, size_t size) {
    BareCaller *caller = &listener->callers[slot];
    assert(size <= MESSAGE_LIMIT);
    if (channel == CHANNEL_FAST) {
        Snapshot snapshot;
        SnapshotResult result = snapshot_read(&caller->history, &snapshot, caller->newest, bytes, size);
        assert(result == SNAPSHOT_READ);
        caller->newest = snapshot.head.tick;
        return;
    }
    ServerMessage message = {0};
    Wire wire = wire_reader(bytes, size);
    wire_server_message(&wire, &message);
    bool is_whole = wire_finish(&wire);
    assert(is_whole);
    listener->replies += message.kind == MESSAGE_REPLY && message.reply.is_last;
    if (message.kind == MESSAGE_WELCOME) {
        caller->newest = message.welcome.tick;
    }
}

static PublicKey key_of(Slot slot) {
    PublicKey key;
    memset(key.bytes, slot + 1, sizeof key.bytes);
    return key;
}

/* So that every line is formatted and escaped, as on a real server. */
static Log *unread_log(void) {
    static Log *log;
    if (!log) {
        log = log_create(&(LogDesc){.descriptor = open("/dev/null", O_WRONLY | O_CLOEXEC)});
    }
    return log;
}

bool bare_server_start(void) {
    ServerOptions options = server_default_options();
    options.temporary = options.seed_given = true;
    options.seed = 1;
    options.max_players = BARE_SLOTS - 1;
    options.party_size = 2;
    PublicKey owner = key_of(BARE_OWNER_SLOT);
    bare = (Listener){.network = sim_network_create(1)};
    bare.transport = sim_network_listen(bare.network, (Address){IP_LOOPBACK, DEFAULT_PORT}, BARE_SLOTS);
    ServerDesc desc = {&options, unread_log(), &owner, .transport = bare.transport};
    bare.server = server_create(&desc, &(Problem){0});
    if (!bare.server) {
        bare_server_stop();
    }
    return bare.server != NULL;
}

void bare_server_stop(void) {
    if (bare.server) {
        server_destroy(bare.server);
    }
    transport_destroy(bare.transport);
    sim_network_destroy(bare.network);
}

static void step(void) {
    server_step(bare.server, SECOND + bare.ticks * SECOND / TICKS_PER_SECOND);
}

static void deliver(ListenerEvent event) {
    bare.event = event;
    bare.has_event = true;
    step();
}

void bare_server_send(Slot slot, Channel channel, const uint8_t *bytes, size_t size) {
    if (!bare.callers[slot].is_open) {
        bare.callers[slot].is_open = true;
        deliver((ListenerEvent){LISTENER_OPENED, slot, key_of(slot),
                                .origin = {{ip_from_v4(0x0a000002U + slot), 1}, .is_neighbour = true}});
    }
    if (bare.callers[slot].is_open) {
        deliver((ListenerEvent){LISTENER_MESSAGE, slot, .channel = channel, .bytes = bytes, .size = size});
    }
}

void bare_server_request(Slot slot, Request request) {
    uint8_t bytes[MESSAGE_LIMIT];
    Wire wire = wire_writer(bytes, sizeof bytes);
    wire_request(&wire, &request);
    bare_server_send(slot, CHANNEL_RELIABLE, bytes, wire_finish(&wire));
}

void bare_server_hang_up(Slot slot, bool says_goodbye) {
    if (bare.callers[slot].is_open) {
        DisconnectReason disconnect_reason = says_goodbye ? DISCONNECT_LEFT : DISCONNECT_SILENCE;
        listener_close(&bare, slot, disconnect_reason);
        deliver((ListenerEvent){LISTENER_CLOSED, slot, .disconnect_reason = disconnect_reason});
    }
}

void bare_server_run(int ticks) {
    for (int end = MIN(bare.ticks + ticks, TICK_LIMIT); bare.ticks < end;) {
        bare.ticks++;
        step();
    }
}

size_t bare_server_replies(void) {
    return bare.replies;
}
