/* A host's link and a player's browser, on loopback, against a relay that the test drives by hand. */
#include "client/core/relay_browser.h"
#include "common/net/relay_link.h"
#include "tests/support/process.h"
#include "tests/support/raw_socket.h"
#include "tests/unit/relay/rig.h"

static Way way_through(Address relay) {
    Way way;
    assert_true(way_parse_relay(address_text(relay).text, &way, &(Problem){""}));
    return way;
}

static void serve(RelayRig *rig, const UdpSocket *udp) {
    descriptor_wait(&udp->descriptor, 1, clock_now() + MILLISECOND);
    for (UdpDatagram heard; udp_socket_receive(udp, &heard, 1) == 1;) {
        relay_rig_say_bytes(rig, heard.path.remote, heard.bytes, heard.size);
        if (rig->sent_count > 0) {
            raw_socket_send(udp, rig->sent_to, rig->sent_bytes, rig->sent_size);
        }
    }
}

#define until(condition)                                                                                     \
    for (Micros deadline = clock_now() + PROCESS_TIMEOUT; assert_true(clock_now() < deadline), !(condition);)

TEST(a_browser_gathers_every_page_and_forgets_a_relay_that_has_gone) {
    enum { GAMES = 3 * RELAY_LISTINGS_PER_PAGE + 1 };
    RelayRig *rig = relay_rig_create(NULL);
    for (uint32_t i = 1; i <= GAMES; i++) {
        RigHost host = rig_host(i, (Address){ip_from_v4(0xc0000200 + i), 1});
        rig_host_list(&host, "listed");
        rig_host_register(rig, &host);
    }
    Address address;
    UdpSocket udp = raw_socket_open(&address);
    Way way = way_through(address);
    RelayBrowser *browser = relay_browser_create(&way, 1, &(Problem){""});
    const BrowsedRelay *relay = relay_browser_relay(browser, 0);
    Micros now = SECOND;
    until(relay->game_count == GAMES) {
        relay_browser_update(browser, now);
        serve(rig, &udp);
    }
    assert_int_equal(relay->state, BROWSED_ANSWERS);
    until(relay->game_count == 0) {
        relay_browser_update(browser, now += SECOND);
    }
    assert_int_equal(relay->state, BROWSED_SILENT);
    relay_browser_destroy(browser);
    udp_socket_close(&udp);
    relay_rig_destroy(rig);
}

static Incoming deliver(Endpoint *host, const UdpSocket *from, uint64_t session) {
    uint8_t bytes[DATAGRAM_LIMIT];
    size_t size = relay_message_write(&(RelayMessage){RELAY_TO_HOST, session, .address = {IP_LOOPBACK, 7},
                                                      .payload = (const uint8_t *)"hi", .payload_size = 2},
                                      bytes);
    raw_socket_send(from, endpoint_socket(host)->address, bytes, size);
    Incoming incoming;
    until((endpoint_allow(host, 1), endpoint_next(host, 0, &incoming))) {
    }
    return incoming;
}

TEST(a_host_believes_a_reported_address_only_from_its_relay_and_never_as_a_neighbours) {
    Address address;
    UdpSocket relay = raw_socket_open(&address);
    UdpSocket stranger = raw_socket_open(&(Address){0});
    Endpoint *host =
        endpoint_open(&(EndpointDesc){{IP_LOOPBACK, 0}, true, &(Traffic){0}, &(uint64_t){0}}, &(Problem){""});
    assert_int_equal(deliver(host, &relay, 0).route.kind, ROUTE_DIRECT);
    endpoint_trust_relay(host, address, 42);
    assert_int_equal(deliver(host, &stranger, 42).route.kind, ROUTE_DIRECT);
    assert_int_equal(deliver(host, &relay, 43).route.kind, ROUTE_DIRECT);
    Incoming relayed = deliver(host, &relay, 42);
    assert_int_equal(relayed.size, 2);
    assert_string_equal(address_text(relayed.origin.address).text, "127.0.0.1:7");
    assert_false(relayed.origin.is_neighbour);
    endpoint_close(host);
    udp_socket_close(&relay);
    udp_socket_close(&stranger);
}

TEST(an_idle_host_stays_registered_and_leaves_when_it_stops) {
    RelayRig *rig = relay_rig_create(NULL);
    Address address;
    UdpSocket udp = raw_socket_open(&address);
    Endpoint *host =
        endpoint_open(&(EndpointDesc){{IP_LOOPBACK, 0}, true, &(Traffic){0}, &(uint64_t){0}}, &(Problem){""});
    RelayLink *link =
        relay_link_create(&(RelayLinkDesc){way_through(address), key_pair_generate(), ""}, host);
    for (int renewals = 0; renewals < 20; renewals++) {
        Micros due;
        until((due = relay_link_step(link, NULL, rig->now)) > rig->now + SECOND) {
            endpoint_flush(host, rig->now);
            serve(rig, &udp);
            endpoint_allow(host, UDP_BATCH);
            for (Incoming incoming; endpoint_next(host, rig->now, &incoming);) {
                relay_link_hear(link, &incoming, rig->now);
            }
        }
        /* Half of the time after which routers forget. */
        assert_true(due <= rig->now + 15 * SECOND);
        relay_rig_wait(rig, due - rig->now);
    }
    assert_int_equal(relay_counts(rig->relay).host_arrivals, 1);
    assert_int_equal(relay_link_view(link)->state, RELAY_STATE_READY);
    assert_true(address_equal(relay_link_view(link)->seen_as, endpoint_socket(host)->address));
    relay_link_destroy(link, rig->now);
    until(relay_counts(rig->relay).hosts == 0) {
        serve(rig, &udp);
    }
    endpoint_close(host);
    udp_socket_close(&udp);
    relay_rig_destroy(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_browser_gathers_every_page_and_forgets_a_relay_that_has_gone),
        cmocka_unit_test(a_host_believes_a_reported_address_only_from_its_relay_and_never_as_a_neighbours),
        cmocka_unit_test(an_idle_host_stays_registered_and_leaves_when_it_stops),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
