#include "tests/unit/net/rig.h"

#include "common/base/bytes.h"
#include "common/base/util.h"
#include "common/net/udp_transport.h"

#include <stdlib.h>
#include <string.h>

int rig_real(void **state) {
    Rig *rig = allocate(1, sizeof *rig);
    /* ENet's 32 bits of milliseconds wrap two seconds into every test. */
    rig->now = (INT64_C(1) << 32) * MILLISECOND - 2 * SECOND;
    rig->key = key_pair_from_secret((const uint8_t[KEY_SIZE]){"the server"});
    *state = rig;
    return 0;
}

int rig_simulated(void **state) {
    rig_real(state);
    ((Rig *)*state)->network = sim_network_create(7);
    return 0;
}

int rig_destroy(void **state) {
    Rig *rig = *state;
    for (size_t i = 0; i < rig->caller_count; i++) {
        connection_destroy(rig->callers[i].connection);
        transport_destroy(rig->callers[i].transport);
    }
    listener_destroy(rig->listener);
    transport_destroy(rig->transport);
    sim_network_destroy(rig->network);
    free(rig);
    return 0;
}

static Transport *on_rig_time(Transport *transport) {
    assert_non_null(transport);
    udp_transport_follow_now(transport);
    return transport;
}

Rig *rig_listen(void **state, uint16_t capacity) {
    Rig *rig = *state;
    Address address = {IP_LOOPBACK, 0};
    rig->transport = rig->network ? sim_network_listen(rig->network, address, capacity)
                                  : on_rig_time(udp_transport_listen(address, capacity, &(Problem){0}));
    rig->listener = listener_create(&(ListenerDesc){.transport = rig->transport, .key = rig->key});
    return rig;
}

RigClient *rig_add(Rig *rig, uint32_t ip, Impairment impairment) {
    assert_true(rig->caller_count < RIG_CALLER_LIMIT);
    RigClient *caller = &rig->callers[rig->caller_count++];
    caller->transport = rig->network
                            ? sim_network_client(rig->network, ip, impairment)
                            : on_rig_time(udp_transport_client(impairment, rig->caller_count, &(Problem){0}));
    caller->connection = connection_create(caller->transport);
    caller->desc = (ConnectionDesc){
        .address = transport_address(rig->transport), .key = key_pair_generate(), .timeout = 10 * SECOND};
    return caller;
}

void rig_dial(Rig *rig, RigClient *caller) {
    for (size_t slot = 0; slot < RIG_CALLER_LIMIT; slot++) {
        rig->by_slot[slot] = rig->by_slot[slot] == caller ? NULL : rig->by_slot[slot];
    }
    *caller =
        (RigClient){.transport = caller->transport, .connection = caller->connection, .desc = caller->desc};
    connection_dial(caller->connection, &caller->desc, rig->now);
}

void rig_call(Rig *rig, RigClient *caller) {
    rig_dial(rig, caller);
    Micros limit = rig->now + caller->desc.timeout + SECOND;
    while (!caller->at_client.opened && caller->at_client.disconnect_reason == DISCONNECT_NONE) {
        assert_true(rig->now < limit);
        rig_run(rig, RIG_TICK);
    }
}

RigClient *rig_join(Rig *rig) {
    RigClient *caller = rig_add(rig, RIG_LOOPBACK, (Impairment){0});
    rig_call(rig, caller);
    assert_true(caller->at_client.opened);
    return caller;
}

static void compose(uint8_t message[MESSAGE_LIMIT], uint32_t number, size_t size) {
    memset(message, (uint8_t)(number + size), size);
    store_u32(message, number);
}

/* Holds every message to its channel's promise. */
static void hear(Heard *heard, Channel channel, const uint8_t *bytes, size_t size) {
    assert_true(heard->opened);
    assert_int_equal(heard->disconnect_reason, DISCONNECT_NONE);
    uint32_t number = load_u32(bytes);
    uint8_t expected[MESSAGE_LIMIT];
    compose(expected, number, size);
    assert_true(memcmp(bytes, expected, size) == 0);
    if (channel == CHANNEL_RELIABLE) {
        assert_int_equal(number, heard->messages[channel]);
    } else if (number / 8 < sizeof heard->fast_seen) {
        assert_false(heard->fast_seen[number / 8] >> number % 8 & 1);
        heard->fast_seen[number / 8] |= (uint8_t)(1 << number % 8);
    }
    heard->messages[channel]++;
    heard->last_size = size;
}

static void note_caller(Rig *rig, const ListenerEvent *event) {
    rig->by_slot[event->slot] = NULL;
    for (RigClient *caller = rig->callers; caller < rig->callers + rig->caller_count; caller++) {
        if (public_key_equal(&caller->desc.key.public_key, &event->key)) {
            rig->by_slot[event->slot] = caller;
            caller->slot = event->slot;
            caller->proof = event->proof;
            caller->at_server.opened = true;
        }
    }
    assert_non_null(rig->by_slot[event->slot]);
}

void rig_serve(Rig *rig) {
    listener_receive(rig->listener, rig->now);
    for (ListenerEvent event; listener_next(rig->listener, &event);) {
        RigClient *caller = rig->by_slot[event.slot];
        if (event.kind == LISTENER_OPENED) {
            note_caller(rig, &event);
        } else if (caller && event.kind == LISTENER_MESSAGE) {
            hear(&caller->at_server, event.channel, event.bytes, event.size);
        } else if (caller) {
            assert_int_equal(caller->at_server.disconnect_reason, DISCONNECT_NONE);
            caller->at_server.disconnect_reason = event.disconnect_reason;
        }
    }
    listener_flush(rig->listener, rig->now);
}

static void attend(Rig *rig, RigClient *caller) {
    connection_flush(caller->connection, rig->now);
    connection_receive(caller->connection, rig->now);
    for (ConnectionEvent event; connection_next(caller->connection, &event);) {
        if (event.kind == CONNECTION_MESSAGE) {
            hear(&caller->at_client, event.channel, event.bytes, event.size);
        } else {
            assert_int_equal(caller->at_client.disconnect_reason, DISCONNECT_NONE);
            caller->at_client.opened |= event.kind == CONNECTION_OPENED;
            caller->at_client.disconnect_reason = event.disconnect_reason;
            caller->server = event.server;
        }
    }
}

void rig_run(Rig *rig, Micros duration) {
    for (Micros end = rig->now + duration; rig->now < end;) {
        rig->now += RIG_TICK;
        for (size_t i = 0; i < rig->caller_count; i++) {
            if (!rig->callers[i].is_frozen) {
                attend(rig, &rig->callers[i]);
            }
        }
        rig_serve(rig);
    }
}

void rig_send_up(RigClient *caller, Channel channel, size_t size) {
    uint8_t message[MESSAGE_LIMIT];
    compose(message, caller->sent_up[channel]++, size);
    connection_send(caller->connection, channel, message, size);
}

void rig_send_down(Rig *rig, RigClient *caller, Channel channel, size_t size) {
    uint8_t message[MESSAGE_LIMIT];
    compose(message, caller->sent_down[channel]++, size);
    listener_send(rig->listener, caller->slot, channel, message, size);
}
