#include "server/host/call.h"
#include "tests/unit/host/hosted.h"

#include <jansson.h>

#define HOME_IP 0x0a010101U

static void say(SimClient *client, const char *text) {
    Request request = {.kind = REQUEST_SAY};
    text_copy(request.chat, CHAT_SIZE, text);
    client_request(client->client, request);
    sim_run_ms(client->sim, 200);
}

static const char *heard(const SimClient *client) {
    const Notice *notice = sim_notice(client, NOTICE_CHAT);
    return notice ? notice->chat.text : "";
}

static void restart(Sim *sim) {
    sim_stop_server(sim);
    sim_start_server(sim);
}

SCENARIO(a_ban_holds_against_a_new_name_key_or_address_and_a_restart) {
    start_in(sim, "bans");
    SimClient *eve = JOIN_STORED(.name = "Eve the Bad", .ip = HOME_IP);
    assert_contains(command(sim, "ban eve the bad"), "address 10.1.1.1) is banned for ever; 1 disconnected");
    AWAIT(sim_state(eve)->farewell == FAREWELL_BANNED, 500);
    restart(sim);
    assert_int_equal(sim_state(JOIN_STORED(.name = "Angel", .key = &eve->key))->farewell, FAREWELL_BANNED);
    assert_int_equal(sim_state(JOIN_STORED(.name = "Angel", .ip = HOME_IP))->farewell, FAREWELL_BANNED);
    assert_int_equal(sim_state(JOIN_STORED(.name = "Eve the Bad"))->phase, CLIENT_JOINED);
    assert_contains(command(sim, "rulings"), "ban   10.1.1.1                    Eve the Bad  for ever");

    assert_contains(command(sim, "unban Eve the Bad"), "no longer banned");
    restart(sim);
    assert_int_equal(sim_state(JOIN_STORED(.key = &eve->key, .ip = HOME_IP))->phase, CLIENT_JOINED);
}

SCENARIO(a_mute_holds_under_a_new_name_and_after_a_restart) {
    start_in(sim, "mutes");
    SimClient *eve = JOIN_STORED(.name = "eve");
    KeyPair key = eve->key;
    assert_contains(command(sim, "mute eve 2h"), "is muted for 2h");
    sim_leave(eve);
    restart(sim);
    SimClient *ada = JOIN_STORED(.name = "ada");
    eve = JOIN_STORED(.name = "angel", .key = &key);
    say(eve, "/all boo");
    assert_contains(heard(eve), "muted");
    assert_string_equal(heard(ada), "");
    assert_contains(command(sim, "unmute angel"), "no longer muted");
    say(eve, "/all sorry");
    assert_string_equal(heard(ada), "sorry");
}

SCENARIO(a_ruling_ends_when_its_time_is_up) {
    int64_t before = clock_unix_seconds();
    assert_contains(command(sim, "ban 10.1.1.1 30m"), "banned for 30m");
    Rulings *rulings = &sim->server->rulings;
    assert_true(rulings_hold(rulings, RULING_BAN, "10.1.1.1", before + 1799));
    assert_false(rulings_hold(rulings, RULING_MUTE, "10.1.1.1", before));
    assert_false(rulings_hold(rulings, RULING_BAN, "10.1.1.1", clock_unix_seconds() + 1800));
    rulings_drop_expired(rulings, clock_unix_seconds() + 1800);
    assert_string_equal(command(sim, "rulings"), "total: 0");
}

SCENARIO(a_granted_player_commands_from_chat_until_revoked) {
    start_in(sim, "grants");
    SimClient *ada = JOIN_STORED(.name = "ada");
    say(ada, "/new-round");
    assert_int_equal(sim_game(sim)->round, 1);
    assert_contains(command(sim, "grant ada"), "is an admin");
    assert_contains(command(sim, "ban ada"), "revoke that first");
    KeyPair key = ada->key;
    sim_leave(ada);
    restart(sim);
    ada = JOIN_STORED(.name = "countess", .key = &key);
    say(ada, "/new round");
    assert_string_equal(sim_notice(ada, NOTICE_REPLY)->reply.text, "Round 2 has begun.");
    assert_int_equal(sim_view(ada)->status.maze.seed, maze_desc(sim_game(sim)->terrain.maze).seed);
    assert_contains(command(sim, "revoke countess"), "no longer an admin");
    say(ada, "/new-round");
    assert_int_equal(sim_game(sim)->round, 2);
}

SCENARIO(a_kick_hits_who_is_meant_whatever_they_are_called) {
    SimClient *ada = JOIN(.name = "ada", .ip = HOME_IP);
    SimClient *mimic = JOIN(.name = "10.1.1.1");
    SimClient *owner = JOIN(.name = "boss", .key = &sim->owner);
    assert_contains(command(sim, "kick \"10.1.1.1\""), "1 disconnected");
    AWAIT(sim_state(mimic)->farewell == FAREWELL_KICKED, 500);
    assert_contains(command(sim, "say %s \"hello\""), "Said to 2");
    AWAIT(strcmp(heard(ada), "%s \"hello\"") == 0, 500);
    say(owner, "/kick boss");
    assert_int_equal(sim_state(owner)->farewell, FAREWELL_KICKED);
    assert_contains(command(sim, "kick 10.1.1.1"), "1 disconnected");
    AWAIT(sim_state(ada)->farewell == FAREWELL_KICKED, 500);
}

SCENARIO(wrong_commands_are_explained) {
    const char *const cases[][2] = {
        {"dance", "no command \"dance\""},
        {"", "no command"},
        {"kick", "kick WHO"},
        {"stop now", "Write it as: stop"},
        {"ban nobody 1h", "\"nobody\""},
        {"ban 10.1.1.1 soon", "Nobody here"},
        {"unban 10.1.1.1", "not banned"},
        {"grant 10.1.1.1", "known by key"},
        {"players 2", "from 1 to 1"},
        {"save", "temporary"},
        {"backup", "temporary"},
        {"stop", "inside the game"},
        {"reload", "inside the game"},
        {"HELP", "new-round"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_contains(command(sim, cases[i][0]), cases[i][1]);
    }
    assert_int_equal(sim->server->rulings.all.count, 0);
}

SCENARIO(a_table_lines_up_in_any_script) {
    JOIN(.name = "世界世界", .party = "p");
    JOIN(.name = "Zoë", .party = "p");
    const char *table = command(sim, "players");
    assert_contains(table, "name      party  state");
    assert_contains(table, "\n世界世界  p      alive");
    assert_contains(table, "\nZoë       p      alive");
}

static char collected[1 << 18];
static bool is_collected;

static void collect_reply(SimClient *admin, Micros now) {
    client_update(admin->client, now, (Controls){0});
    for (Notice notice; client_next_notice(admin->client, &notice);) {
        size_t length = strlen(collected);
        snprintf(collected + length, sizeof collected - length, "%s", notice.reply.text);
        is_collected = notice.reply.is_last;
    }
}

SCENARIO(a_full_page_of_the_longest_rows_reaches_an_admin_on_a_bad_link) {
    enum { CROWD = 410 };
    sim->options.max_players = sim->options.party_size = CROWD;
    sim_start_server(sim);
    const char *quotes =
        "\"\"\"\"\"\"\"\"\"\"\"\"\"\"\"\"\"\"\"\"\"\"\"\"\"\"\"\"\"\"\"\"\"\"\"\"\"\"\"\"\"\"\"\"\"\"\"\"";
    for (int i = 0; i < CROWD; i++) {
        sim_connect(sim, &(SimClientDesc){.name = quotes, .party = quotes, .frame = SECOND / 5});
    }
    AWAIT(sim_game(sim)->players.count == CROWD, 9000);
    SimClient *admin =
        JOIN(.role = ROLE_ADMIN, .key = &sim->owner, .link = BAD_LINK, .driver = collect_reply);
    client_request(admin->client, (Request){.kind = REQUEST_COMMAND, .command = {true, "players"}});
    AWAIT(is_collected, 30000);
    json_t *reply = json_loads(collected, 0, NULL);
    assert_int_equal(json_array_size(json_object_get(reply, "players")), 400);
    assert_int_equal(json_integer_value(json_object_get(reply, "total")), CROWD);
    assert_string_equal(json_string_value(json_object_get(reply, "next")), "players 2");
    json_decref(reply);
    assert_contains(command(sim, "players 2"), "total: 410");
}

SCENARIO(past_the_limit_of_rulings_a_ban_is_refused_until_one_is_lifted) {
    for (uint32_t i = 0; i < RULINGS_LIMIT - 1; i++) {
        Ruling ruling = {.kind = RULING_BAN, .until = FOR_EVER};
        text_copy(ruling.subject, sizeof ruling.subject, ip_text(HOME_IP + i).text);
        rulings_put(&sim->server->rulings, &ruling);
    }
    assert_contains(command(sim, "ban 192.0.2.1"), "limit");
    assert_contains(command(sim, "unban 10.1.1.1"), "no longer banned");
    assert_contains(command(sim, "ban 192.0.2.1"), "is banned");
}

SCENARIO(commands_that_wait_for_the_disk_are_bounded) {
    start_in(sim, "waiting");
    SimClient *admin = JOIN(.role = ROLE_ADMIN, .key = &sim->owner);
    for (int i = 0; i <= WAITING_CALLS_LIMIT; i++) {
        client_request(admin->client, (Request){.kind = REQUEST_COMMAND, .command.line = "save"});
    }
    AWAIT_DISK(admin->notice_count == WAITING_CALLS_LIMIT + 1);
    assert_false(sim_notice(admin, NOTICE_REPLY)->reply.failed);
    assert_int_equal(sim->server->calls_deferred, WAITING_CALLS_LIMIT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PREPARED(a_ban_holds_against_a_new_name_key_or_address_and_a_restart),
        PREPARED(a_mute_holds_under_a_new_name_and_after_a_restart),
        RUNNING(a_ruling_ends_when_its_time_is_up),
        PREPARED(a_granted_player_commands_from_chat_until_revoked),
        RUNNING(a_kick_hits_who_is_meant_whatever_they_are_called),
        RUNNING(wrong_commands_are_explained),
        RUNNING(a_table_lines_up_in_any_script),
        PREPARED(a_full_page_of_the_longest_rows_reaches_an_admin_on_a_bad_link),
        RUNNING(past_the_limit_of_rulings_a_ban_is_refused_until_one_is_lifted),
        PREPARED(commands_that_wait_for_the_disk_are_bounded),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
