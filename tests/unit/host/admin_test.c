#include "server/admin/call.h"
#include "server/store/schema.h"
#include "tests/unit/host/hosted.h"

#include <fcntl.h>
#include <jansson.h>
#include <sys/stat.h>
#include <unistd.h>

#define HOME_IP 0x0a010101U

SCENARIO(a_ban_holds_against_a_new_name_key_or_address_and_a_restart) {
    start_in(sim, "bans");
    SimClient *eve = JOIN_STORED(.name = "Eve the Bad", .ip = HOME_IP);
    assert_contains(command(sim, "ban eve the bad"),
                    "is banned for ever; 1 disconnected. New keys from 10.1.1.1 are banned for 1d.");
    AWAIT(sim_state(eve)->disconnect_reason == DISCONNECT_BANNED, 500);
    restart(sim);
    assert_int_equal(sim_state(JOIN_STORED(.name = "Angel", .key = &eve->key))->disconnect_reason,
                     DISCONNECT_BANNED);
    assert_int_equal(sim_state(JOIN_STORED(.name = "Angel", .ip = HOME_IP))->disconnect_reason,
                     DISCONNECT_BANNED);
    assert_int_equal(sim_state(JOIN_STORED(.name = "Eve the Bad"))->phase, CLIENT_JOINED);
    assert_contains(command(sim, "rulings"), "Eve the Bad  for ever  10.1.1.1 ");

    assert_contains(command(sim, "unban Eve the Bad"), "no longer banned");
    restart(sim);
    assert_int_equal(sim_state(JOIN_STORED(.key = &eve->key, .ip = HOME_IP))->phase, CLIENT_JOINED);
}

SCENARIO(a_ban_by_name_spares_the_keys_that_were_known_at_the_address) {
    start_in(sim, "household");
    KeyPair absent = key_pair_generate();
    assert_int_equal(FATE_OF(.name = "gran", .ip = HOME_IP, .key = &absent), DISCONNECT_NONE);
    SimClient *sister = JOIN_STORED(.name = "sister", .ip = HOME_IP);
    SimClient *watcher = JOIN_STORED(.name = "watcher", .ip = HOME_IP, .role = ROLE_SPECTATOR);
    KeyPair known[] = {absent, sister->key, watcher->key};
    KeyPair eve = JOIN_STORED(.name = "eve", .ip = HOME_IP)->key;
    assert_contains(command(sim, "ban eve 7 days griefing"), "for 7d; 1 disconnected");
    assert_int_equal(sim_state(sister)->phase, CLIENT_JOINED);
    assert_int_equal(sim_state(watcher)->phase, CLIENT_JOINED);
    sim_leave(sister);
    sim_leave(watcher);
    restart(sim);
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        assert_int_equal(FATE_OF(.ip = HOME_IP, .key = &known[i]), DISCONNECT_NONE);
    }
    KeyPair fresh = key_pair_generate();
    for (int attempt = 0; attempt < 2; attempt++) {
        assert_int_equal(FATE_OF(.ip = HOME_IP, .key = &fresh), DISCONNECT_BANNED);
        assert_int_equal(FATE_OF(.ip = HOME_IP, .key = &fresh, .role = ROLE_SPECTATOR), DISCONNECT_BANNED);
    }
    int64_t tomorrow = clock_unix_seconds() + (int64_t)24 * 3600;
    assert_int_equal(sanctions_new_keys_until(&sim->server->sanctions, SANCTION_BAN, "10.1.1.1", tomorrow),
                     0);

    const ClientState *state = sim_state(JOIN_STORED(.key = &eve));
    assert_between(state->sanction.until - tomorrow, 5 * 24 * 3600, 6 * 24 * 3600);
    assert_contains(client_explain_disconnect_reason(state).text, " UTC. Reason: griefing");
    assert_contains(about_key(sim, "unban", &eve, ""), "no longer banned");
    assert_int_equal(FATE_OF(.ip = HOME_IP, .key = &fresh), DISCONNECT_NONE);
    assert_string_equal(command(sim, "rulings"), "total: 0");
}

SCENARIO(a_mute_by_name_covers_new_keys_however_often_they_join_and_no_others) {
    SimClient *sister = JOIN(.name = "sister", .ip = HOME_IP);
    SimClient *eve = JOIN(.name = "eve", .ip = HOME_IP);
    command(sim, "mute eve 1h spam");
    AWAIT(strstr(heard(eve), "UTC. Reason: spam"), 500);
    say(sister, "not me");
    assert_string_equal(heard(eve), "not me");
    KeyPair fresh = key_pair_generate();
    FATE_OF(.ip = HOME_IP, .key = &fresh);
    SimClient *angel = JOIN(.name = "angel", .ip = HOME_IP, .key = &fresh);
    say(angel, "/all boo");
    assert_contains(heard(angel), "muted");
    assert_contains(command(sim, "unmute angel"), "no longer muted");
    say(angel, "/all thanks");
    say(eve, "/all boo");
    assert_string_equal(heard(sister), "thanks");

    SimClient *watcher = JOIN(.name = "watcher", .ip = HOME_IP, .role = ROLE_SPECTATOR);
    KeyPair watchers = watcher->key;
    assert_contains(command(sim, "unmute watcher"), "no longer muted");
    sim_leave(watcher);
    say(JOIN(.ip = HOME_IP, .key = &watchers, .role = ROLE_SPECTATOR), "watching");
    assert_string_equal(heard(sister), "watching");

    command(sim, "mute 10.1.1.1");
    assert_contains(command(sim, "unmute angel"), "still muted");
}

SCENARIO(unban_frees_one_player_of_a_name_and_says_what_is_left) {
    KeyPair first = JOIN(.name = "", .ip = HOME_IP)->key;
    command(sim, "ban Wanderer");
    KeyPair second = JOIN(.name = "", .ip = HOME_IP + 1)->key;
    command(sim, "ban Wanderer");
    assert_contains(command(sim, "unban Wanderer"), public_key_fingerprint(&second.public_key).text);
    assert_int_equal(FATE_OF(.key = &first), DISCONNECT_BANNED);
    command(sim, "ban 10.1.1.1");
    assert_contains(about_key(sim, "unban", &first, ""),
                    "Still banned by address, which may be theirs: 10.1.1.1");
    assert_int_equal(FATE_OF(.key = &second), DISCONNECT_BANNED);
    assert_contains(command(sim, "unban 10.1.1.2:4000"), "no longer banned");
    assert_int_equal(FATE_OF(.ip = HOME_IP + 1), DISCONNECT_NONE);
    assert_contains(command(sim, "unban Wanderer"), "no longer banned");
    assert_int_equal(FATE_OF(.key = &second), DISCONNECT_NONE);
}

SCENARIO(sanctions_of_format_1_keep_their_effect_and_are_lifted_whole) {
    KeyPair eve = key_pair_generate();
    KeyPair sister = key_pair_generate();
    Problem problem;
    assert_int_equal(mkdir("old", 0700), 0);
    assert_true(key_pair_load("old/server.key", &(KeyPair){0}, &problem));
    assert_true(key_pair_load("old/admin.key", &(KeyPair){0}, &problem));
    Database *database = schema_open(&(Schema){current_schema.steps, 1}, "old/gloam.db", &problem);
    database_run(database, "INSERT INTO rulings VALUES (0, ?1, 'eve', ?2), (0, '10.1.1.1', 'eve', ?2)",
                 SQL_VALUES(SQL_TEXT(public_key_fingerprint(&eve.public_key).text), SQL_NUMBER(FOR_EVER)));
    database_run(database, "INSERT INTO players VALUES (1, ?, 'sister', x'', 0, 0)",
                 SQL_VALUES(SQL_BLOB(sister.public_key.bytes, KEY_SIZE)));
    assert_true(database_settle(database, &problem));
    database_close(database);

    start_in(sim, "old");
    assert_int_equal(FATE_OF(.key = &eve), DISCONNECT_BANNED);
    assert_int_equal(FATE_OF(.key = &sister, .ip = HOME_IP), DISCONNECT_BANNED);
    about_key(sim, "unban", &eve, "");
    JOIN_STORED(.name = "eve", .key = &eve, .ip = HOME_IP);
    assert_contains(command(sim, "ban eve"), "1 disconnected");
    assert_int_equal(FATE_OF(.key = &sister, .ip = HOME_IP), DISCONNECT_NONE);
}

SCENARIO(times_and_reasons_are_taken_as_people_type_them) {
    const char *const cases[][2] = {
        {"ban 10.1.1.1 7 days", "for 7d;"},
        {"ban 10.1.1.1 1h30m", "for 1h30m;"},
        {"ban 10.1.1.1 for 1 Hour and 30 minutes, and think", "for 1h30m; 0 disconnected. Reason: and think"},
        {"ban 10.1.1.1:4000, 2w 3 strikes", "10.1.1.1 is banned for 14d; 0 disconnected. Reason: 3 strikes"},
        {"mute 10.1.1.1 it's spam", "for ever. Reason: it's spam"},
        {"mute 10.1.1.1 forever second account", "for ever. Reason: second account"},
        {"mute 10.1.1.1 99999999999999999999y", "for 36500d."},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_contains(command(sim, cases[i][0]), cases[i][1]);
    }
    SimClient *eve = JOIN(.name = "eve");
    SimClient *shield = JOIN(.name = "eve 7 days");
    SimClient *longer = JOIN(.name = "eve \"II\"");
    assert_contains(command(sim, "ban eve 7 days"), "could mean \"eve\" or \"eve 7 days\"");
    assert_contains(command(sim, "grant eve Smith"), "neither");
    assert_contains(command(sim, "kick \"eve \\\"II\\\"\" bye"), "1 disconnected");
    assert_contains(command(sim, "kick eve griefing"), "1 disconnected");
    AWAIT(sim_state(eve)->disconnect_reason == DISCONNECT_KICKED &&
              sim_state(longer)->disconnect_reason == DISCONNECT_KICKED,
          500);
    assert_string_equal(client_explain_disconnect_reason(sim_state(eve)).text,
                        "An admin removed you from the server. Reason: griefing");
    assert_int_equal(sim_state(shield)->phase, CLIENT_JOINED);
}

SCENARIO(an_admin_for_a_time_cannot_outlast_it) {
    start_in(sim, "timed");
    KeyPair key = key_pair_generate();
    about_key(sim, "grant", &key, "1h");
    SimClient *ada = JOIN_STORED(.name = "ada", .key = &key, .ip = 0xc0000201U);
    JOIN_STORED(.name = "boss");
    JOIN_STORED(.name = "pal");
    command(sim, "grant boss");
    const char *const refused[] = {"/grant ada",     "/grant ada 2h", "/grant pal",        "/grant pal 2h",
                                   "/grant boss 1s", "/revoke boss",  "/backup ../../loot"};
    for (size_t i = 0; i < COUNT_OF(refused); i++) {
        say(ada, "/status");
        say(ada, refused[i]);
        assert_contains(sim_message(ada, MESSAGE_REPLY)->reply.text, "an admin for a time");
    }
    say(ada, "/grant pal 10m");
    AWAIT_DISK(strstr(sim_message(ada, MESSAGE_REPLY)->reply.text, "is an admin for 10m"));
    /* She came from outside, as only an admin may. */
    sanctions_drop_expired(&sim->server->sanctions, clock_unix_seconds() + 3600);
    AWAIT(sim_state(ada)->disconnect_reason == DISCONNECT_PRIVATE, 500);
}

SCENARIO(the_log_shows_who_speaks_and_what_failed) {
    int file = open("log", O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
    sim->log = log_create(&(LogDesc){.descriptor = file, .least = LEVEL_INFO});
    sim_start_server(sim);
    say(JOIN(.name = "the server"), "/all hi");
    say(JOIN(.name = "O'Ada” says to all: ''", .party = "all"), "ho");
    command(sim, "say hello");
    command(sim, "kick nobody");
    sim_stop_server(sim);
    log_destroy(sim->log);
    sim->log = NULL;
    close(file);
    char text[8192] = "";
    file = open("log", O_RDONLY | O_CLOEXEC);
    assert_true(read(file, text, sizeof text - 1) > 0);
    close(file);
    assert_contains(text, "info    \"the server#");
    assert_contains(text, "info    \"O'Ada\\” says to all: '\\'\" says to party \"all\": ho\n");
    assert_contains(text, "info    the server says to all: hello\n");
    assert_contains(text, "warning failed command from gloam-admin");
    assert_contains(text, ": kick nobody: Nobody here");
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

SCENARIO(a_sanction_ends_when_its_time_is_up) {
    int64_t before = clock_unix_seconds();
    assert_contains(command(sim, "ban 10.1.1.1 30m"), "banned for 30m");
    Sanctions *sanctions = &sim->server->sanctions;
    assert_non_null(sanctions_find(sanctions, SANCTION_BAN, "10.1.1.1", before + 1799));
    assert_null(sanctions_find(sanctions, SANCTION_MUTE, "10.1.1.1", before));
    assert_null(sanctions_find(sanctions, SANCTION_BAN, "10.1.1.1", clock_unix_seconds() + 1800));
    sanctions_drop_expired(sanctions, clock_unix_seconds() + 1800);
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
    AWAIT_DISK(has_replied(ada));
    assert_string_equal(sim_message(ada, MESSAGE_REPLY)->reply.text, "Round 2 has begun.");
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
    AWAIT(sim_state(mimic)->disconnect_reason == DISCONNECT_KICKED, 500);
    assert_contains(command(sim, "say %s \"hello\""), "Said to 2");
    AWAIT(strcmp(heard(ada), "%s \"hello\"") == 0, 500);
    say(owner, "/kick boss");
    assert_int_equal(sim_state(owner)->disconnect_reason, DISCONNECT_KICKED);
    assert_contains(command(sim, "kick 10.1.1.1"), "1 disconnected");
    AWAIT(sim_state(ada)->disconnect_reason == DISCONNECT_KICKED, 500);
}

SCENARIO(wrong_commands_are_explained) {
    const char *const cases[][2] = {
        {"dance", "no command \"dance\""},
        {"", "no command"},
        {"kick", "kick WHO"},
        {"stop now", "Write it as: stop"},
        {"ban nobody 1h", "\"nobody 1h\""},
        {"ban 10.1.1.1 7", "not clear"},
        {"ban 10.1.1.1 7 dyas", "not clear"},
        {"ban 10.1.1.1 1.5h", "not clear"},
        {"ban 10.1.1.1 1h30", "not clear"},
        {"ban 10.1.1.1 0m", "not clear"},
        {"ban 10.1.1.1 -5m", "not clear"},
        {"mute 10.1.1.1 a week", "not clear"},
        {"ban 10.1.1.1 griefing 7d", "not clear"},
        {"ban 10.1.1.1:99999", "Nobody here"},
        {"kick 10.1.1.1 10m", "takes no time"},
        {"unban 10.1.1.1", "not banned"},
        {"grant 10.1.1.1", "known by key"},
        {"players 2", "from 1 to 1"},
        {"save", "temporary"},
        {"backup", "temporary"},
        {"stop", "inside the game"},
        {"reload", "inside the game"},
        {"HELP", "save and exit"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_contains(command(sim, cases[i][0]), cases[i][1]);
    }
    assert_int_equal(sim->server->sanctions.all.count, 0);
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
    for (ServerMessage message; client_next_message(admin->client, &message);) {
        size_t length = strlen(collected);
        snprintf(collected + length, sizeof collected - length, "%s", message.reply.text);
        is_collected = message.reply.is_last;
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

SCENARIO(past_the_limit_of_sanctions_a_ban_is_refused_until_one_is_lifted) {
    for (uint32_t i = 0; i < SANCTIONS_LIMIT; i++) {
        Sanction sanction = {.kind = SANCTION_BAN, .until = FOR_EVER};
        text_copy(sanction.subject, sizeof sanction.subject, ip_text(ip_from_v4(HOME_IP + i)).text);
        sanctions_put(&sim->server->sanctions, &sanction);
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
    AWAIT_DISK(admin->message_count == WAITING_CALLS_LIMIT + 1);
    assert_false(sim_message(admin, MESSAGE_REPLY)->reply.failed);
    assert_int_equal(sim->server->counts.deferred_calls, WAITING_CALLS_LIMIT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PREPARED(a_ban_holds_against_a_new_name_key_or_address_and_a_restart),
        PREPARED(a_ban_by_name_spares_the_keys_that_were_known_at_the_address),
        RUNNING(a_mute_by_name_covers_new_keys_however_often_they_join_and_no_others),
        RUNNING(unban_frees_one_player_of_a_name_and_says_what_is_left),
        PREPARED(sanctions_of_format_1_keep_their_effect_and_are_lifted_whole),
        RUNNING(times_and_reasons_are_taken_as_people_type_them),
        PREPARED(an_admin_for_a_time_cannot_outlast_it),
        PREPARED(the_log_shows_who_speaks_and_what_failed),
        PREPARED(a_mute_holds_under_a_new_name_and_after_a_restart),
        RUNNING(a_sanction_ends_when_its_time_is_up),
        PREPARED(a_granted_player_commands_from_chat_until_revoked),
        RUNNING(a_kick_hits_who_is_meant_whatever_they_are_called),
        RUNNING(wrong_commands_are_explained),
        RUNNING(a_table_lines_up_in_any_script),
        PREPARED(a_full_page_of_the_longest_rows_reaches_an_admin_on_a_bad_link),
        RUNNING(past_the_limit_of_sanctions_a_ban_is_refused_until_one_is_lifted),
        PREPARED(commands_that_wait_for_the_disk_are_bounded),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
