/* What players meet on a public server: its message, the idle kick, and their own mutes. */
#include "server/clients/ignoring.h"
#include "server/game/core/player.h"
#include "tests/unit/host/hosted.h"

static void order(SimClient *client, const char *words) {
    assert_int_equal(sim_stage(client, words, client->sim->now + 5 * SECOND, &(Problem){""}), RESULT_DONE);
}

SCENARIO(the_message_of_the_day_greets_everybody_and_a_command_wins_over_the_settings) {
    text_copy(sim->options.motd, sizeof sim->options.motd, "From the file");
    start_in(sim, "motd");
    SimClient *ada = JOIN_STORED(.name = "ada");
    AWAIT(strcmp(heard(ada), "From the file") == 0, 500);
    command(sim, "set motd \"Be kind; 100% #1 rule = no %s\"");
    AWAIT(strcmp(heard(ada), "Be kind; 100% #1 rule = no %s") == 0, 500);
    restart(sim);
    SimClient *watcher = JOIN_STORED(.role = ROLE_SPECTATOR);
    AWAIT(strcmp(heard(watcher), "Be kind; 100% #1 rule = no %s") == 0, 500);
    command(sim, "set motd \"\"");
    assert_contains(say(watcher, "/motd"), "no message");
    assert_contains(command(sim, "unset motd"), "From the file");
    assert_contains(command(sim, "set password x"), "No command changes");
}

static void start_calm(Sim *sim, Mode mode) {
    sim->options.mode = (int)mode;
    sim->options.staging = true;
    sim_start_server(sim);
}

SCENARIO(an_idler_is_warned_and_then_dropped_but_only_if_the_host_asks) {
    start_calm(sim, MODE_CLASSIC);
    SimClient *ada = JOIN(.name = "ada");
    order(ada, "peace");
    SimClient *spared[] = {JOIN(.name = "turner"), JOIN(.key = &sim->owner), JOIN(.role = ROLE_SPECTATOR)};
    spared[0]->controls.turn = 3;
    sim_run_ms(sim, 30000);
    assert_true(sim_is_joined(ada));
    command(sim, "set idle-kick-seconds 20");
    AWAIT(strstr(heard(ada), "within 10 seconds"), 500);
    sim_run_ms(sim, 8000);
    say(ada, "back");
    sim_run_ms(sim, 19000);
    assert_true(sim_is_joined(ada));
    AWAIT(sim_state(ada)->disconnect_reason == DISCONNECT_IDLE, 2000);
    for (size_t i = 0; i < COUNT_OF(spared); i++) {
        assert_true(sim_is_joined(spared[i]));
    }
}

SCENARIO(nobody_is_idle_while_fallen_or_a_wisp_or_paused) {
    sim->options.idle_kick_seconds = 6;
    start_calm(sim, MODE_EXPEDITION);
    SimClient *ada = JOIN(.name = "ada");
    SimClient *bob = JOIN(.name = "bob");
    bob->controls.turn = 3;
    order(bob, "peace");
    order(bob, "depth 1");
    order(ada, "health 0");
    AWAIT(!sim_is_joined(ada) || sim_player(ada)->hero.life == LIFE_WISP, 40000);
    sim_run_ms(sim, 10000);
    assert_true(sim_is_joined(ada));
    command(sim, "pause");
    bob->controls.turn = 0;
    sim_run_ms(sim, 20000);
    command(sim, "resume");
    sim_run_ms(sim, 6000);
    assert_true(sim_is_joined(bob));
    AWAIT(sim_state(bob)->disconnect_reason == DISCONNECT_IDLE, 5000);
}

SCENARIO(a_players_own_mute_follows_the_key_and_outlasts_a_restart) {
    start_in(sim, "ignoring");
    KeyPair keys[] = {sim_new_key(sim), sim_new_key(sim), sim_new_key(sim)};
    SimClient *ada = JOIN_STORED(.name = "ada", .key = &keys[0]);
    SimClient *eve = JOIN_STORED(.name = "Eve the Loud", .key = &keys[1]);
    SimClient *watcher = JOIN_STORED(.name = "watcher", .key = &keys[2], .role = ROLE_SPECTATOR);
    AWAIT_DISK(!store_health(sim->server->store).is_busy);
    assert_contains(say(ada, "/ignore ada"), "That is you");
    assert_contains(say(ada, "/ignore nobody"), "Nobody here");
    assert_contains(say(ada, "/ignore eve the loud"), "no longer hear \"Eve the Loud\"");
    assert_string_equal(heard(eve), "");
    say(eve, "/all boo");
    assert_string_equal(heard(watcher), "boo");
    assert_contains(heard(ada), "no longer hear");
    assert_contains(say(watcher, "/mute Eve the Loud"), "no longer hear");
    sim_leave(ada);
    sim_leave(eve);
    sim_leave(watcher);
    restart(sim);
    watcher = JOIN_STORED(.name = "watcher", .key = &keys[2], .role = ROLE_SPECTATOR);
    ada = JOIN_STORED(.name = "ada", .key = &keys[0]);
    eve = JOIN_STORED(.name = "Angel", .key = &keys[1]);
    assert_string_equal(say(eve, "/all boo"), "boo");
    assert_string_equal(heard(ada), "");
    assert_string_equal(heard(watcher), "");
    assert_string_equal(say(ada, "/ignored"), "You ignore \"Eve the Loud\"");
    assert_contains(say(ada, "/unignore Eve the Loud"), "again");
    say(eve, "/all sorry");
    assert_string_equal(heard(ada), "sorry");
}

SCENARIO(any_member_mutes_another_from_the_player_list) {
    SimClient *leader = JOIN(.name = "leader");
    SimClient *ada = JOIN(.name = "ada");
    assert_int_equal(sim_party(ada, PARTY_IGNORE, "leader", sim->now + SECOND, &(Problem){""}), RESULT_DONE);
    assert_true(sim_state(ada)->roster.rows[0].is_ignored && !sim_state(ada)->roster.rows[1].is_ignored);
    say(leader, "boo");
    assert_contains(heard(ada), "no longer hear");
    assert_int_equal(sim_party(ada, PARTY_UNIGNORE, "leader", sim->now + SECOND, &(Problem){""}),
                     RESULT_DONE);
    say(leader, "boo");
    assert_string_equal(heard(ada), "boo");
}

SCENARIO(a_full_list_of_mutes_is_refused_and_shown_whole) {
    SimClient *ada = JOIN(.name = "ada");
    RemoteClient *client = sim->server->clients.items[0];
    Problem refusal;
    char name[NAME_SIZE] = "";
    memset(name, '"', NAME_SIZE - 1);
    for (uint64_t owner = 1; owner <= IGNORED_LIMIT; owner++) {
        assert_true(ignoring_begin(sim->server, client, owner, name, &refusal));
    }
    assert_false(ignoring_begin(sim->server, client, IGNORED_LIMIT + 1, name, &refusal));
    KeyPair key = ada->key;
    sim_leave(ada);
    sim_run_ms(sim, 200);
    assert_contains(say(JOIN(.name = "ada", .key = &key), "/ignored"), "You ignore");
    assert_true(ignoring_includes(sim->server->clients.items[0], IGNORED_LIMIT));
}

/* The store of a server that is killed holds what it was last handed. */
static bool is_lock_stored(Sim *sim, Mode mode) {
    List worlds = store_take_party_worlds(sim->server->store);
    SavedGame common = store_take_saved_game(sim->server->store);
    const StoredWorld *own = mode == MODE_EXPEDITION && worlds.count > 0 ? worlds.items[0] : NULL;
    size_t size = own ? own->size : common.size;
    char *text = allocate(size + 1, 1);
    memcpy(text, own ? own->bytes : common.bytes, size);
    bool is_stored = strstr(text, "\"locked\":true") != NULL;
    free(text);
    free(common.bytes);
    list_free(&worlds);
    return is_stored;
}

static void expect_a_lock_to_be_stored(Sim *sim, Mode mode, int64_t within_ms) {
    sim->memory = server_memory_create();
    start_calm(sim, mode);
    SimClient *ada = JOIN(.name = "ada", .party = "owls");
    sim_run_ms(sim, 1000);
    assert_false(is_lock_stored(sim, mode));
    assert_int_equal(sim_party(ada, PARTY_LOCK, "", sim->now + SECOND, &(Problem){""}), RESULT_DONE);
    sim_run_ms(sim, within_ms);
    assert_true(is_lock_stored(sim, mode));
}

SCENARIO(an_expeditions_lock_is_stored_at_once) {
    expect_a_lock_to_be_stored(sim, MODE_EXPEDITION, 0);
}

SCENARIO(a_classic_partys_lock_is_stored_within_seconds) {
    expect_a_lock_to_be_stored(sim, MODE_CLASSIC, 2100);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PREPARED(the_message_of_the_day_greets_everybody_and_a_command_wins_over_the_settings),
        PREPARED(an_idler_is_warned_and_then_dropped_but_only_if_the_host_asks),
        PREPARED(nobody_is_idle_while_fallen_or_a_wisp_or_paused),
        PREPARED(a_players_own_mute_follows_the_key_and_outlasts_a_restart),
        RUNNING(any_member_mutes_another_from_the_player_list),
        RUNNING(a_full_list_of_mutes_is_refused_and_shown_whole),
        PREPARED(an_expeditions_lock_is_stored_at_once),
        PREPARED(a_classic_partys_lock_is_stored_within_seconds),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
