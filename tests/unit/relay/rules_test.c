/* Whom a relay serves, what it passes on, and what it tells strangers. */
#include "tests/support/test.h"
#include "tests/unit/relay/rig.h"

static const uint8_t words[DATAGRAM_LIMIT] = "sealed words";

static Address at(const char *ip, uint16_t port) {
    Address address = {.port = port};
    assert_true(ip_parse(ip, &address.ip));
    return address;
}

static RigHost registered(RelayRig *rig, uint32_t number, Address address) {
    RigHost host = rig_host(number, address);
    assert_int_equal(rig_host_register(rig, &host).kind, RELAY_ACCEPTED);
    return host;
}

static RelayMessage call(RelayRig *rig, Address player, uint64_t pass, const RigHost *host, size_t size) {
    return relay_rig_say(
        rig, player,
        (RelayMessage){RELAY_FROM_PLAYER, pass, host->id, .payload = words, .payload_size = size});
}

static RelayMessage prove_and_call(RelayRig *rig, Address player, const RigHost *host) {
    return call(rig, player, rig_pass(rig, player), host, 20);
}

static RelayMessage answer(RelayRig *rig, const RigHost *host, Address player, size_t size) {
    return relay_rig_say(rig, host->address,
                         (RelayMessage){RELAY_FROM_HOST, host->session, .address = player, .payload = words,
                                        .payload_size = size});
}

static RelayRefusal refusal_of(RelayRig *rig, RigHost host) {
    return (RelayRefusal)rig_host_register(rig, &host).refusal;
}

TEST(datagrams_pass_unchanged_between_a_host_and_its_proved_players_alone) {
    RelayRig *rig = relay_rig_create(NULL);
    RigHost host = registered(rig, 1, at("192.0.2.1", 1));
    RigHost other = registered(rig, 2, at("192.0.2.2", 1));
    Address ada = at("2001:db8::1", 5);
    uint64_t pass = rig_pass(rig, ada);
    assert_int_equal(answer(rig, &host, ada, 20).kind, 0);
    assert_int_equal(call(rig, at("2001:db8::1", 6), pass, &host, 20).kind, RELAY_PASS);
    assert_int_equal(relay_counts(rig->relay).players, 0);

    RelayMessage carried = call(rig, ada, pass, &host, RELAY_PAYLOAD_LIMIT);
    assert_true(address_equal(rig->sent_to, host.address) && address_equal(carried.address, ada));
    assert_int_equal(rig->sent_size, DATAGRAM_LIMIT);
    assert_memory_equal(carried.payload, words, RELAY_PAYLOAD_LIMIT);
    carried = answer(rig, &host, ada, 20);
    assert_true(carried.kind == RELAY_TO_PLAYER && address_equal(rig->sent_to, ada));
    assert_memory_equal(carried.payload, words, 20);

    assert_int_equal(answer(rig, &other, ada, 20).kind, 0);
    assert_int_equal(call(rig, ada, pass + 1, &host, 20).kind, RELAY_PASS);
    other.session = host.session;
    assert_int_equal(answer(rig, &other, ada, 20).kind, RELAY_GOODBYE);
    relay_rig_say(rig, other.address, (RelayMessage){RELAY_GOODBYE, .token = host.session});
    assert_int_equal(relay_counts(rig->relay).hosts, 2);
    relay_rig_destroy(rig);
}

TEST(an_unproved_address_never_gets_more_than_it_sent_and_takes_no_place) {
    RelayRig *rig = relay_rig_create(NULL);
    RigHost host = rig_host(1, at("192.0.2.1", 1));
    rig_host_list(&host, "listed");
    rig_host_register(rig, &host);
    Address victim = at("198.51.100.7", 53);
    Random random = {15};
    size_t answers = 0;
    for (int kind = 0; kind <= RELAY_LIST + 1; kind++) {
        for (size_t size = 0; size <= DATAGRAM_LIMIT; size++) {
            uint8_t bytes[DATAGRAM_LIMIT];
            relay_message_write(&(RelayMessage){RELAY_FROM_PLAYER, random_next(&random), host.id,
                                                .payload = words, .payload_size = RELAY_PAYLOAD_LIMIT},
                                bytes);
            bytes[1] = (uint8_t)kind;
            bytes[10] = kind == RELAY_HELLO ? RELAY_VERSION : bytes[10];
            relay_rig_say_bytes(rig, victim, bytes, size);
            assert_true(rig->sent_count <= 1 && rig->sent_size <= size);
            assert_true(rig->sent_count == 0 || address_equal(rig->sent_to, victim));
            answers += rig->sent_count;
            /* Nor can two relays be made to answer each other for ever. */
            relay_rig_say_bytes(rig, victim, rig->sent_bytes, rig->sent_size);
            assert_int_equal(rig->sent_count, 0);
        }
    }
    assert_true(answers > RELAY_PAYLOAD_LIMIT);
    assert_int_equal(relay_counts(rig->relay).players, 0);
    assert_int_equal(relay_counts(rig->relay).hosts, 1);
    relay_rig_destroy(rig);
}

TEST(a_host_must_prove_its_key_and_its_address_afresh) {
    RelayRig *rig = relay_rig_create(NULL);
    RigHost host = rig_host(1, at("192.0.2.1", 1));
    RigHost impostor = rig_host(2, at("192.0.2.2", 1));
    impostor.key.public_key = host.key.public_key;
    assert_int_equal(rig_host_register(rig, &impostor).kind, 0);
    RelayMessage registration = rig_host_registration(rig, &host);
    assert_int_equal(relay_rig_say(rig, impostor.address, registration).kind, 0);
    relay_rig_wait(rig, 6 * SECOND);
    assert_int_equal(relay_rig_say(rig, host.address, registration).kind, 0);
    assert_int_equal(relay_counts(rig->relay).hosts, 0);

    rig_host_register(rig, &host);
    assert_int_equal(rig_host_register(rig, &impostor).kind, 0);
    prove_and_call(rig, at("198.51.100.7", 5), &host);
    assert_true(address_equal(rig->sent_to, host.address));
    relay_rig_destroy(rig);
}

TEST(players_follow_a_host_that_moves_and_no_replay_moves_it_back) {
    RelayRig *rig = relay_rig_create(NULL);
    rig->options.hosts_per_address = rig->options.max_hosts = 1;
    Address before = at("192.0.2.1", 1);
    Address ada = at("198.51.100.7", 5);
    RigHost host = registered(rig, 1, before);
    RelayMessage old = rig_host_registration(rig, &host);
    prove_and_call(rig, ada, &host);
    relay_rig_wait(rig, SECOND);
    host.address.port++;
    assert_int_equal(answer(rig, &host, ada, 20).kind, RELAY_GOODBYE);
    assert_int_equal(rig_host_register(rig, &host).kind, RELAY_ACCEPTED);
    assert_int_equal(relay_rig_say(rig, before, old).kind, 0);
    assert_int_equal(answer(rig, &host, ada, 20).kind, RELAY_TO_PLAYER);
    relay_rig_destroy(rig);
}

TEST(a_private_relay_serves_no_stranger_and_guessing_a_password_is_slow) {
    RelayRig *rig = relay_rig_create(NULL);
    rig->options.is_public = false;
    assert_int_equal(refusal_of(rig, rig_host(1, at("127.0.0.1", 1))), RELAY_REFUSAL_PRIVATE);
    relay_rig_destroy(rig);

    rig = relay_rig_create(&(PasswordKey){{1}});
    RigHost host = rig_host(1, at("192.0.2.1", 1));
    assert_int_equal(refusal_of(rig, host), RELAY_REFUSAL_PASSWORD);
    host.password = &(PasswordKey){{2}};
    for (int i = 0; i < 4; i++) {
        assert_int_equal(refusal_of(rig, host), RELAY_REFUSAL_PASSWORD);
    }
    host.password = &(PasswordKey){{1}};
    assert_int_equal(refusal_of(rig, host), RELAY_REFUSAL_TOO_MANY_ATTEMPTS);
    relay_rig_wait(rig, 12 * SECOND);
    assert_int_equal(rig_host_register(rig, &host).kind, RELAY_ACCEPTED);
    relay_rig_destroy(rig);
}

TEST(places_are_limited_in_all_and_by_address_and_silence_frees_them) {
    RelayRig *rig = relay_rig_create(NULL);
    rig->options.max_hosts = rig->options.max_players = 2;
    rig->options.hosts_per_address = rig->options.players_per_address = 1;
    RigHost host = registered(rig, 1, at("2001:db8:1::1", 1));
    assert_int_equal(refusal_of(rig, rig_host(2, at("2001:db8:1::2", 1))),
                     RELAY_REFUSAL_TOO_MANY_FROM_ADDRESS);
    registered(rig, 2, at("2001:db8:2::1", 1));
    assert_int_equal(refusal_of(rig, rig_host(3, at("192.0.2.1", 1))), RELAY_REFUSAL_FULL);

    Address ada = at("2001:db8:3::1", 5);
    uint64_t pass = rig_pass(rig, ada);
    assert_int_equal(call(rig, ada, pass, &host, 20).kind, RELAY_TO_HOST);
    assert_int_equal(prove_and_call(rig, at("2001:db8:3::2", 5), &host).refusal,
                     RELAY_REFUSAL_TOO_MANY_FROM_ADDRESS);
    assert_int_equal(prove_and_call(rig, at("192.0.2.8", 5), &host).kind, RELAY_TO_HOST);
    assert_int_equal(prove_and_call(rig, at("192.0.2.9", 5), &host).refusal, RELAY_REFUSAL_FULL);

    /* Those who stay in touch outlast the cookies that let them in. */
    for (int i = 0; i < 30; i++) {
        relay_rig_wait(rig, 4 * SECOND);
        rig_host_register(rig, &host);
        assert_int_equal(call(rig, ada, pass, &host, 20).kind, RELAY_TO_HOST);
    }
    assert_int_equal(answer(rig, &host, at("192.0.2.8", 5), 20).kind, 0);
    assert_int_equal(prove_and_call(rig, at("192.0.2.8", 6), &host).kind, RELAY_TO_HOST);
    registered(rig, 3, at("2001:db8:2::2", 1));
    relay_rig_wait(rig, 20 * SECOND);
    assert_true(relay_step(rig->relay, rig->now) == NEVER);
    assert_int_equal(call(rig, ada, pass, &host, 20).kind, RELAY_PASS);
    relay_rig_destroy(rig);
}

TEST(each_direction_of_each_player_has_its_own_rate_and_size) {
    RelayRig *rig = relay_rig_create(NULL);
    RigHost host = registered(rig, 1, at("192.0.2.1", 1));
    Address ada = at("198.51.100.7", 5);
    uint64_t pass = rig_pass(rig, ada);
    int up = 0;
    int down = 0;
    for (int i = 0; i < 5000; i++) {
        up += call(rig, ada, pass, &host, 1).kind == RELAY_TO_HOST;
        down += answer(rig, &host, ada, 1000).kind == RELAY_TO_PLAYER;
        relay_rig_wait(rig, 200);
    }
    /* Four seconds' worth at once, and one that passed. */
    assert_between(up, 5 * 64000 / 256 - 2, 5 * 64000 / 256);
    assert_between(down, 5 * 64 - 2, 5 * 64);
    assert_int_equal(prove_and_call(rig, at("198.51.100.7", 6), &host).kind, RELAY_TO_HOST);

    relay_rig_wait(rig, SECOND);
    uint8_t bytes[DATAGRAM_LIMIT] = {0};
    size_t size = relay_message_write(&(RelayMessage){RELAY_FROM_PLAYER, pass, host.id, .payload = words,
                                                      .payload_size = RELAY_PAYLOAD_LIMIT},
                                      bytes);
    assert_int_equal(relay_rig_say_bytes(rig, ada, bytes, size + 1).kind, 0);
    assert_int_equal(relay_rig_say_bytes(rig, ada, bytes, size).kind, RELAY_TO_HOST);
    relay_rig_destroy(rig);
}

TEST(the_list_holds_those_who_ask_with_clean_names_and_what_the_relay_found_itself) {
    RelayRig *rig = relay_rig_create(NULL);
    rig->options.hosts_per_address = 20;
    registered(rig, 99, at("192.0.2.1", 99));
    RigHost host;
    for (uint16_t i = 1; i <= RELAY_LISTINGS_PER_PAGE + 1; i++) {
        host = rig_host(i, at("192.0.2.1", i));
        rig_host_list(&host, "one\n\033two %n\xff");
        RelayMessage registration = rig_host_registration(rig, &host);
        relay_rig_wait(rig, 40 * MILLISECOND);
        relay_rig_say(rig, host.address, registration);
    }
    Address ada = at("198.51.100.7", 5);
    RelayMessage request = {RELAY_LIST_REQUEST, rig_pass(rig, ada), .page = 1};
    RelayMessage page = relay_rig_say(rig, ada, request);
    assert_int_equal(page.page_count, 2);
    assert_int_equal(page.payload_size, RELAY_LISTING_SIZE);
    assert_null(memchr(page.payload, '\033', page.payload_size - 2));
    RelayListing listing;
    assert_true(relay_listing_read(page.payload, &listing));
    assert_string_equal(listing.status.fingerprint.text, public_key_fingerprint(&host.key.public_key).text);
    assert_true(text_is_plain_line(listing.status.name));
    assert_int_equal(listing.round_trip_ms, 40);

    host.is_listed = false;
    rig_host_register(rig, &host);
    assert_int_equal(relay_rig_say(rig, ada, request).page_count, 1);
    int pages = 2;
    while (pages < 1000 && relay_rig_say(rig, ada, request).kind == RELAY_LIST) {
        pages++;
    }
    assert_int_equal(pages, 128);
    relay_rig_destroy(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(datagrams_pass_unchanged_between_a_host_and_its_proved_players_alone),
        cmocka_unit_test(an_unproved_address_never_gets_more_than_it_sent_and_takes_no_place),
        cmocka_unit_test(a_host_must_prove_its_key_and_its_address_afresh),
        cmocka_unit_test(players_follow_a_host_that_moves_and_no_replay_moves_it_back),
        cmocka_unit_test(a_private_relay_serves_no_stranger_and_guessing_a_password_is_slow),
        cmocka_unit_test(places_are_limited_in_all_and_by_address_and_silence_frees_them),
        cmocka_unit_test(each_direction_of_each_player_has_its_own_rate_and_size),
        cmocka_unit_test(the_list_holds_those_who_ask_with_clean_names_and_what_the_relay_found_itself),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
