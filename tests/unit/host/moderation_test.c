/* What the host of a public server needs: ranges, the allow-list, moderators, seats, and those who have left.
 */
#include "common/os/ip_range.h"
#include "server/clients/departures.h"
#include "server/clients/permissions.h"
#include "server/game/core/player.h"
#include "tests/unit/host/hosted.h"

#define FAR_IP 0xcb007107U /* 203.0.113.7 */

static void start_public(Sim *sim, const char *folder) {
    sim->options.is_public = true;
    start_in(sim, folder);
}

static bool holds(const char *range_text, const char *ip_text) {
    IpRange range;
    Ip ip;
    assert_true(ip_range_parse(range_text, &range));
    assert_true(ip_parse(ip_text, &ip));
    return ip_range_holds(range, ip);
}

TEST(a_range_holds_its_own_addresses_and_no_others) {
    assert_true(holds("203.0.112.9/23", "203.0.113.255") && holds("::ffff:203.0.112.0/119", "203.0.112.0"));
    assert_false(holds("203.0.112.0/23", "203.0.114.0") || holds("203.0.112.0/23", "203.0.111.255"));
    assert_true(holds("2001:db8:8000::/33", "2001:db8:ffff::1"));
    assert_false(holds("2001:db8:8000::/33", "2001:db8:7fff::1") || holds("::/16", "203.0.113.7"));
    static const char *const wrong[] = {"10.0.0.0/33", "10.0.0.0/", "10.0.0.0/-8",
                                        "::/129",      "10.0/8",    "10.0.0.0"};
    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        assert_false(ip_range_parse(wrong[i], &(IpRange){0}));
    }
}

SCENARIO(a_range_ban_holds_over_a_restart_and_spares_its_neighbours_and_allowed_keys) {
    start_public(sim, "ranges");
    SimClient *eve = JOIN_STORED(.name = "eve", .ip = FAR_IP);
    SimClient *ada = JOIN_STORED(.name = "ada", .ip = FAR_IP + 1);
    assert_contains(command(sim, "allow ada"), "is on the allow-list");
    assert_contains(command(sim, "ban 203.0.113.99/24 7d proxies"),
                    "203.0.113.0/24 is banned for 7d; 1 disconnected. Reason: proxies");
    AWAIT(sim_state(eve)->disconnect_reason == DISCONNECT_BANNED, 500);
    KeyPair allowed = ada->key;
    sim_leave(ada);
    restart(sim);
    assert_int_equal(FATE_OF(.ip = FAR_IP + 200), DISCONNECT_BANNED);
    assert_int_equal(FATE_OF(.ip = FAR_IP + 256), DISCONNECT_NONE);
    assert_int_equal(FATE_OF(.ip = FAR_IP, .key = &allowed), DISCONNECT_NONE);
    assert_contains(command(sim, "unban 203.0.113.7"), "only as part of 203.0.113.0/24");
    assert_contains(command(sim, "unban 203.0.113.0/24"), "no longer banned");
    assert_int_equal(FATE_OF(.ip = FAR_IP), DISCONNECT_NONE);
}

SCENARIO(an_ipv6_prefix_is_banned_whole) {
    assert_contains(command(sim, "ban 2001:DB8:AB:1::5/48"), "2001:db8:ab::/48 is banned");
    RemoteClient caller = {.origin.is_neighbour = false};
    assert_true(ip_parse("2001:db8:ab:ffff::9", &caller.origin.address.ip));
    assert_true(permissions_of(sim->server, &caller).banned);
    assert_true(ip_parse("2001:db8:ac::9", &caller.origin.address.ip));
    assert_false(permissions_of(sim->server, &caller).banned);
}

SCENARIO(a_range_that_would_lock_the_host_out_is_refused) {
    assert_contains(command(sim, "ban 0.0.0.0/0 anyway"), "too wide");
    assert_contains(command(sim, "ban ::/0"), "too wide");
    assert_contains(command(sim, "ban 10.0.0.0/8"), "your own address");
    assert_contains(command(sim, "ban 127.0.0.0/8"), "the server's own machine");
    assert_contains(command(sim, "ban 192.168.0.0/16"), "own network");
    assert_contains(command(sim, "ban 203.0.113.0/33"), "no range");
    assert_string_equal(command(sim, "rulings"), "total: 0");
    assert_contains(command(sim, "ban 10.0.0.0/8 anyway 1h"), "is banned for 1h");
    assert_int_equal(FATE_OF(.name = "neighbour"), DISCONNECT_BANNED);
    assert_contains(command(sim, "unban 10.0.0.0/8"), "no longer banned");
}

SCENARIO(an_allow_list_admits_its_keys_and_ranges_from_anywhere_and_nobody_else) {
    start_in(sim, "allowed");
    SimClient *earlier = JOIN_STORED(.name = "earlier");
    assert_contains(command(sim, "set allow-list on"), "allow-list is now \"on\"");
    SimClient *stranger = JOIN_STORED(.ip = FAR_IP);
    assert_int_equal(sim_state(stranger)->disconnect_reason, DISCONNECT_NOT_ALLOWED);
    assert_contains(client_explain_disconnect_reason(sim_state(stranger)).text,
                    public_key_fingerprint(&stranger->key.public_key).text);
    about_key(sim, "allow", &stranger->key, "a friend");
    command(sim, "allow 198.51.100.0/24");
    SimClient *friend = JOIN_STORED(.name = "friend", .ip = FAR_IP, .key = &stranger->key);
    assert_true(sim_is_joined(friend));
    assert_contains(command(sim, "disallow friend"), "1 disconnected");
    AWAIT(sim_state(friend)->disconnect_reason == DISCONNECT_NOT_ALLOWED, 500);
    assert_true(sim_is_joined(earlier));
    restart(sim);
    assert_int_equal(FATE_OF(.ip = 0xc6336409U), DISCONNECT_NONE);
    assert_int_equal(FATE_OF(.name = "neighbour"), DISCONNECT_NOT_ALLOWED);
    assert_int_equal(FATE_OF(.key = &sim->owner), DISCONNECT_NONE);
    assert_int_equal(FATE_OF(.name = "companion", .ip = 0x7f000001U), DISCONNECT_NONE);
    command(sim, "unset allow-list");
    restart(sim);
    assert_int_equal(FATE_OF(.name = "neighbour"), DISCONNECT_NONE);
    assert_int_equal(FATE_OF(.ip = 0xc6336409U), DISCONNECT_PRIVATE);
}

SCENARIO(a_moderator_keeps_order_and_can_do_nothing_else) {
    start_public(sim, "moderators");
    KeyPair key = sim_new_key(sim);
    assert_contains(about_key(sim, "appoint", &key, ""), "is a moderator for ever");
    restart(sim);
    static const char *const denied[] = {
        "stop",       "grant mod",    "revoke boss", "appoint eve", "dismiss mod",   "invite",
        "invite new", "backup",       "reload",      "save",        "new-round",     "pause",
        "allow eve",  "disallow eve", "set motd x",  "unset motd",  "remove-score 1"};
    for (size_t i = 0; i < COUNT_OF(denied); i++) {
        assert_contains(command_as(sim, &key, denied[i]), "Only an admin can give");
    }
    assert_null(strstr(command_as(sim, &key, "help"), "stop"));
    assert_null(strstr(command_as(sim, &key, "status"), sim->server->invitation.secret.text));

    SimClient *boss = JOIN_STORED(.name = "boss", .key = &sim->owner, .ip = FAR_IP);
    SimClient *eve = JOIN_STORED(.name = "eve", .ip = FAR_IP);
    assert_contains(command_as(sim, &key, "kick boss"), "cannot kick an admin");
    assert_contains(command_as(sim, &key, "ban boss"), "a moderator cannot rule on them");
    assert_contains(command_as(sim, &key, "mute boss"), "a moderator cannot rule on them");
    assert_contains(command_as(sim, &key, "ban 203.0.113.0/24 anyway"), "Only an admin");
    assert_contains(command_as(sim, &key, "ban 127.0.0.1"), "Only an admin");
    assert_contains(command_as(sim, &key, "ban 198.0.0.0/8"), "too wide");
    assert_contains(command_as(sim, &key, "kick 203.0.113.7"), "1 disconnected");
    AWAIT(sim_state(eve)->disconnect_reason == DISCONNECT_KICKED, 500);
    assert_true(sim_is_joined(boss));

    SimClient *mod = JOIN_STORED(.name = "mod", .key = &key);
    say(mod, "/ban eve 1h");
    AWAIT_DISK(has_replied(mod));
    assert_int_equal(FATE_OF(.key = &eve->key), DISCONNECT_BANNED);
    assert_contains(command(sim, "ban mod"), "dismiss them first");
    assert_contains(command(sim, "dismiss mod"), "no longer a moderator");
    assert_contains(say(mod, "/unban eve"), "Only admins");
}

SCENARIO(an_admin_for_a_time_cannot_stay_on_as_a_moderator) {
    KeyPair key = sim_new_key(sim);
    KeyPair spare = sim_new_key(sim);
    about_key(sim, "grant", &key, "1h");
    char line[COMMAND_SIZE];
    snprintf(line, sizeof line, "appoint %s", public_key_fingerprint(&spare.public_key).text);
    assert_contains(command_as(sim, &key, line), "outlasts yours");
}

SCENARIO(a_player_who_has_left_is_banned_by_name) {
    start_public(sim, "departed");
    KeyPair eve = sim_new_key(sim);
    KeyPair old = sim_new_key(sim);
    FATE_OF(.name = "Old Timer", .key = &old);
    restart(sim);
    FATE_OF(.name = "Eve the Bad", .key = &eve, .ip = FAR_IP);
    FATE_OF(.name = "Angel", .key = &eve, .ip = FAR_IP);
    assert_contains(command(sim, "departed"), "203.0.113.7");
    assert_contains(command(sim, "grant Angel"), "Nobody here matches");
    assert_contains(command(sim, "ban eve the bad 2d griefing"),
                    "New keys from 203.0.113.7 are banned for 1d");
    assert_contains(command(sim, "ban old timer"), "is banned for ever");
    assert_int_equal(FATE_OF(.key = &eve), DISCONNECT_BANNED);
    assert_int_equal(FATE_OF(.ip = FAR_IP), DISCONNECT_BANNED);
    assert_int_equal(FATE_OF(.key = &old), DISCONNECT_BANNED);
    assert_contains(command(sim, "unban Eve the Bad"), "no longer banned");
}

SCENARIO(a_name_that_could_mean_two_players_bans_nobody) {
    KeyPair keys[] = {sim_new_key(sim), sim_new_key(sim)};
    FATE_OF(.name = "Sam", .key = &keys[0]);
    FATE_OF(.name = "Sam", .key = &keys[0]);
    FATE_OF(.name = "sam", .key = &keys[1]);
    const char *answer = command(sim, "ban Sam");
    assert_contains(answer, "2 players named");
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        assert_contains(answer, public_key_fingerprint(&keys[i].public_key).text);
    }
    FATE_OF(.name = "eve spam");
    JOIN(.name = "eve");
    assert_contains(command(sim, "ban eve spam"), "could mean \"eve\" or \"eve spam\"");
    assert_string_equal(command(sim, "rulings"), "total: 0");
    assert_contains(command(sim, "ban \"eve\" spam"), "1 disconnected");
}

SCENARIO(the_list_of_those_who_left_is_bounded) {
    RemoteClient client = {0};
    for (uint32_t i = 0; i <= VISITORS_LIMIT; i++) {
        snprintf(client.hello.name, NAME_SIZE, "p%u", i);
        memcpy(client.key.bytes, &i, sizeof i);
        departures_add(sim->server, &client);
    }
    assert_int_equal(sim->server->departures.count, VISITORS_LIMIT);
    assert_int_equal(departures_named(sim->server, "p0").keys, 0);
    assert_int_equal(departures_named(sim->server, "p2").keys, 1);
}

SCENARIO(a_full_server_keeps_a_seat_for_staff_that_a_moderator_cannot_take_from_an_admin) {
    sim->options.max_players = 1;
    sim_start_server(sim);
    KeyPair moderators[] = {sim_new_key(sim), sim_new_key(sim)};
    about_key(sim, "appoint", &moderators[0], "");
    about_key(sim, "appoint", &moderators[1], "");
    SimClient *ada = JOIN(.name = "ada");
    assert_int_equal(FATE_OF(.name = "bob"), DISCONNECT_FULL);
    assert_true(sim_is_joined(JOIN(.key = &moderators[0])));
    assert_int_equal(FATE_OF(.key = &moderators[1]), DISCONNECT_FULL);
    assert_int_equal(FATE_OF(.key = &sim->owner), DISCONNECT_NONE);
    command(sim, "set admin-seats 0");
    assert_int_equal(FATE_OF(.key = &sim->owner), DISCONNECT_FULL);
    assert_true(sim_is_joined(ada));
}

SCENARIO(max_players_goes_far_up_and_down_and_drops_nobody) {
    sim->options.max_players = 1;
    sim_start_server(sim);
    SimClient *crowd[40] = {JOIN(.name = "first")};
    assert_true(COUNT_OF(crowd) > server_transport_capacity(1));
    command(sim, "set max-players 40");
    for (size_t i = 1; i < COUNT_OF(crowd); i++) {
        crowd[i] = JOIN(.role = ROLE_SPECTATOR);
    }
    assert_contains(command(sim, "set max-players 0"), "4000");
    assert_int_equal(sim->server->options.max_players, 40);
    command(sim, "unset max-players");
    sim_run_ms(sim, 1000);
    for (size_t i = 0; i < COUNT_OF(crowd); i++) {
        assert_true(sim_is_joined(crowd[i]));
    }
    assert_int_equal(FATE_OF(.name = "late"), DISCONNECT_FULL);
    assert_int_equal(FATE_OF(.key = &sim->owner), DISCONNECT_NONE);
}

static void store_run(Sim *sim, const KeyPair *key, const char *name, int64_t score, Mode mode) {
    RunRecord run = {.row = {.score = score, .depth = 2}, .board = game_board(sim_game(sim))};
    run.board.mode = mode;
    text_copy(run.row.name, NAME_SIZE, name);
    store_finish_run(sim->server->store, &(PlayerRecord){.key = key->public_key}, &run, 1);
}

SCENARIO(scores_are_listed_by_board_and_removed_for_good) {
    start_in(sim, "scores");
    KeyPair ada = sim_new_key(sim);
    KeyPair eve = sim_new_key(sim);
    store_run(sim, &ada, "ada", 500, MODE_CLASSIC);
    store_run(sim, &ada, "rude word", 700, MODE_CLASSIC);
    store_run(sim, &eve, "eve", 77, MODE_EXPEDITION);
    for (int i = 0; i < SCORES_PAGE_ROWS; i++) {
        store_run(sim, &eve, "eve", 90000 + i, MODE_CLASSIC);
    }
    assert_contains(command(sim, "boards"), "classic     22    90019  eve");
    assert_contains(command(sim, "scores"), "next: scores classic 2");
    assert_contains(command(sim, "scores classic 2"), "21    2   rude word  700");
    assert_contains(command(sim, "scores 3"), "from 1 to 2");
    assert_contains(command(sim, "scores nowhere"), "no board");
    assert_contains(command(sim, "remove-score 2"), "Removed the run of \"rude word\"");
    assert_contains(command(sim, "remove-score 2"), "No stored run");
    assert_contains(about_key(sim, "remove-score", &eve, ""), "Removed 21 runs");
    restart(sim);
    assert_contains(command(sim, "scores"), "1     1   ada   500");
    assert_contains(command(sim, "scores expedition"), "total: 0");
    SimClient *bob = JOIN_STORED(.name = "bob");
    sim_player(bob)->hero.score = 600;
    sim_player(bob)->vitals.stage_end = 0;
    player_hurt(sim_game(sim), sim_player(bob), HEALTH_MAX, THING_NONE, player_position(sim_player(bob)));
    AWAIT(bob->events[EVENT_DEATH] == 1, 15000);
    AWAIT_DISK(sim_message(bob, MESSAGE_RUN_STORED));
    assert_int_equal(sim_message(bob, MESSAGE_RUN_STORED)->scores.own_rank, 1);
    assert_int_equal(sim_message(bob, MESSAGE_RUN_STORED)->scores.total, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_range_holds_its_own_addresses_and_no_others),
        PREPARED(a_range_ban_holds_over_a_restart_and_spares_its_neighbours_and_allowed_keys),
        RUNNING(an_ipv6_prefix_is_banned_whole),
        RUNNING(a_range_that_would_lock_the_host_out_is_refused),
        PREPARED(an_allow_list_admits_its_keys_and_ranges_from_anywhere_and_nobody_else),
        PREPARED(a_moderator_keeps_order_and_can_do_nothing_else),
        RUNNING(an_admin_for_a_time_cannot_stay_on_as_a_moderator),
        PREPARED(a_player_who_has_left_is_banned_by_name),
        RUNNING(a_name_that_could_mean_two_players_bans_nobody),
        RUNNING(the_list_of_those_who_left_is_bounded),
        PREPARED(a_full_server_keeps_a_seat_for_staff_that_a_moderator_cannot_take_from_an_admin),
        PREPARED(max_players_goes_far_up_and_down_and_drops_nobody),
        PREPARED(scores_are_listed_by_board_and_removed_for_good),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
