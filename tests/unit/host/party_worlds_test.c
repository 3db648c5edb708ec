/* Two parties on one server, each in a world of its own. */
#include "client/core/playback.h"
#include "server/daemon/metrics.h"
#include "server/store/database.h"
#include "server/store/recording/recording_file.h"
#include "tests/unit/host/hosted.h"

static SimClient *ada, *bob;

static void order(SimClient *client, const char *text) {
    assert_int_equal(sim_stage(client, text, client->sim->now + 5 * SECOND, &(Problem){""}), RESULT_DONE);
}

static Game *world_of(const SimClient *client) {
    return sim_player(client)->game;
}

static uint64_t seed_of(SimClient *client) {
    return sim_view(client)->status.maze.seed;
}

static void join_both(Sim *sim) {
    KeyPair keys[] = {ada ? ada->key : sim_new_key(sim), bob ? bob->key : sim_new_key(sim)};
    ada = JOIN_STORED(.name = "ada", .party = "reds", .key = &keys[0]);
    bob = JOIN_STORED(.name = "bob", .party = "blues", .key = &keys[1]);
    sim_run_ms(sim, 200);
}

static void stop(Sim *sim) {
    sim_stop_server(sim);
    ada->is_stalled = bob->is_stalled = true;
}

/* Ada is at depth 2, and Bob at depth 3. */
static void set_out(Sim *sim, const char *folder) {
    sim->options.mode = MODE_EXPEDITION;
    sim->options.staging = true;
    start_in(sim, folder);
    ada = bob = NULL;
    join_both(sim);
    order(ada, "peace");
    order(ada, "depth 2");
    order(bob, "depth 3");
}

static size_t count_seen(const View *view, ThingKind kind) {
    size_t count = 0;
    for (size_t i = 0; i < view->thing_count; i++) {
        count += view->things[i].look.kind == kind;
    }
    return count;
}

/* At the same place in their mazes, with a stalker in Bob's. */
static void stand_together(Sim *sim) {
    order(bob, "depth 2");
    order(ada, "at 5,5");
    order(bob, "at 5,5");
    order(bob, "spawn stalker 1");
    sim_run_ms(sim, 300);
}

static int64_t ask(const char *path, const char *sql) {
    Database *database = database_connect(path, SQLITE_OPEN_READWRITE);
    sqlite3_busy_timeout(database->handle, 10000);
    int64_t answer = database_run(database, sql, NULL);
    assert_true(database_settle(database, &(Problem){""}));
    database_close(database);
    return answer;
}

SCENARIO(parties_share_only_chat_and_scores) {
    set_out(sim, "apart");
    assert_int_equal(seed_of(ada), SCENARIO_SEED);
    assert_int_not_equal(seed_of(bob), SCENARIO_SEED);
    assert_int_equal(sim_view(ada)->status.journey.depth, 2);
    stand_together(sim);
    assert_int_equal(count_seen(sim_view(bob), THING_STALKER), 1);
    assert_int_equal(count_seen(sim_view(ada), THING_STALKER), 0);
    assert_int_equal(count_seen(sim_view(ada), THING_PLAYER), 0);

    assert_int_equal(sim_say(bob, "/all hello", sim->now + SECOND, &(Problem){""}), RESULT_DONE);
    client_request(ada->client, (Request){.kind = REQUEST_SCOREBOARD});
    AWAIT(sim_message(ada, MESSAGE_SCOREBOARD), 1000);
    assert_string_equal(sim_message(ada, MESSAGE_CHAT)->chat.text, "hello");
    assert_int_equal(sim_message(ada, MESSAGE_SCOREBOARD)->scores.total, 2);
}

SCENARIO(a_spectator_goes_from_world_to_world) {
    set_out(sim, "watched");
    SimClient *watcher = JOIN(.role = ROLE_SPECTATOR);
    for (int turn = 0; turn < 4; turn++) {
        SimClient *subject = turn % 2 ? bob : ada;
        AWAIT(sim_view(watcher)->status.subject == sim_player(subject)->id, 1000);
        assert_int_equal(maze_desc(sim_view(watcher)->terrain.maze).seed, seed_of(subject));
        assert_true(cell_equal(sim_view(watcher)->plan->vault, world_of(subject)->expedition.plan.vault));
        client_request(watcher->client, (Request){.kind = REQUEST_WATCH});
    }
}

SCENARIO(admins_and_metrics_count_the_worlds) {
    set_out(sim, "counted");
    order(bob, "spawn stalker 3");
    sim_leave(ada);
    sim_run_ms(sim, 200);
    assert_contains(command(sim, "status"), "party_worlds: 2");
    char *text = metrics_page(sim->server, &(TickTimes){0}, 0);
    assert_contains(text, "\ngloam_party_worlds 2\n");
    assert_contains(text, "\ngloam_party_worlds_attended 1\n");
    assert_contains(text, "\ngloam_players 1\n");
    assert_null(strstr(text, "\ngloam_hunters 0\n"));
    free(text);
}

SCENARIO(a_restart_keeps_every_world_and_peace_in_those_that_come_later) {
    set_out(sim, "restarted");
    uint64_t seed = seed_of(bob);
    Position place = player_position(sim_player(bob));
    world_of(bob)->expedition.fires_lit = 2;
    for (int restart = 0; restart < 2; restart++) {
        stop(sim);
        sim_start_server(sim);
    }
    SimClient *cat = JOIN_STORED(.name = "cat", .party = "greens");
    join_both(sim);
    assert_int_equal(seed_of(ada), SCENARIO_SEED);
    assert_int_equal(seed_of(bob), seed);
    assert_true(seed_of(cat) != seed && seed_of(cat) != SCENARIO_SEED);
    assert_true(position_equal(player_position(sim_player(bob)), place));
    assert_int_equal(sim_view(ada)->status.journey.fires_lit, 0);
    assert_int_equal(sim_view(bob)->status.journey.fires_lit, 2);
    assert_true(world_of(bob)->is_peaceful && world_of(cat)->is_peaceful);
}

SCENARIO(a_world_is_stored_with_its_last_hero_and_not_again_while_it_sleeps) {
    set_out(sim, "left");
    KeyPair key = bob->key;
    Position place = player_position(sim_player(bob));
    sim_leave(bob);
    sim_run_ms(sim, 200);
    AWAIT_DISK(!store_health(sim->server->store).is_busy);
    /* What a crash would leave. */
    ask("left/gloam.db", "VACUUM INTO 'crashed.db'");
    assert_int_equal(ask("left/gloam.db", "SELECT group_concat(number) FROM party_worlds"), 2);
    ask("left/gloam.db", "DELETE FROM party_worlds");
    command(sim, "save");
    assert_int_equal(ask("left/gloam.db", "SELECT sum(number) FROM party_worlds"), 1);

    sim_leave(ada);
    sim_stop_server(sim);
    assert_int_equal(rename("crashed.db", "left/gloam.db"), 0);
    sim_start_server(sim);
    bob = JOIN_STORED(.name = "bob", .key = &key);
    assert_true(position_equal(player_position(sim_player(bob)), place));
}

SCENARIO(a_damaged_world_costs_no_other_party_and_a_newer_one_is_refused) {
    set_out(sim, "harmed");
    stop(sim);
    ask("harmed/gloam.db", "UPDATE party_worlds SET world = 'garbage' WHERE number = 1");
    sim_start_server(sim);
    join_both(sim);
    assert_int_equal(sim_view(ada)->status.journey.depth, 1);
    assert_int_equal(sim_view(bob)->status.journey.depth, 3);
    assert_string_equal(scratch_read("harmed/damaged-world.bin"), "garbage");

    stop(sim);
    ask("harmed/gloam.db", "UPDATE party_worlds SET world = '{\"format\":3}' WHERE number = 2");
    sim->options.port = 0;
    strcpy(sim->options.bind, "127.0.0.1");
    Problem problem;
    assert_null(server_create(&(ServerDesc){.options = &sim->options}, &problem));
    assert_contains(problem.text, "newer version");
    assert_int_equal(ask("harmed/gloam.db", "SELECT count(*) FROM party_worlds"), 2);
}

SCENARIO(staged_worlds_go_when_staging_does_and_others_wait_out_another_mode) {
    set_out(sim, "modes");
    stop(sim);
    sim->options.mode = MODE_CLASSIC;
    sim->options.mode_given = true;
    sim_start_server(sim);
    stop(sim);
    assert_int_equal(ask("modes/gloam.db", "SELECT count(*) FROM party_worlds"), 2);
    ask("modes/gloam.db",
        "UPDATE party_worlds SET world = json_remove(CAST(world AS TEXT), '$.staged') WHERE number = 2");
    sim->options.mode = MODE_EXPEDITION;
    sim->options.staging = false;
    sim_start_server(sim);
    assert_int_equal(worlds_find(sim->server->worlds, 2)->expedition.depth, 3);
    stop(sim);
    assert_int_equal(ask("modes/gloam.db", "SELECT sum(number) FROM party_worlds"), 2);
}

static void assert_in_camp(SimClient *client, Depth depth) {
    assert_true(sim_view(client)->status.journey.is_in_camp);
    assert_int_equal(sim_view(client)->status.journey.depth, depth);
}

SCENARIO(a_new_round_or_seed_moves_every_party_to_a_new_maze_with_its_run) {
    set_out(sim, "moved");
    uint64_t seed = seed_of(bob);
    KeyPair key = bob->key;
    sim_player(bob)->hero.score = 123;
    sim_leave(bob);
    sim_run_ms(sim, 200);
    assert_contains(command(sim, "new-round"), "Round 2");
    bob = JOIN_STORED(.name = "bob", .key = &key);
    sim_run_ms(sim, 200);
    assert_true(seed_of(ada) != SCENARIO_SEED && seed_of(bob) != seed && seed_of(ada) != seed_of(bob));
    assert_in_camp(ada, 2);
    assert_in_camp(bob, 3);

    stop(sim);
    sim->options.seed = 99;
    sim_start_server(sim);
    join_both(sim);
    assert_int_equal(seed_of(ada), 99);
    assert_in_camp(bob, 3);
    assert_int_equal(sim_player(bob)->hero.score, 123);
}

SCENARIO(a_recording_of_stored_and_new_worlds_is_verified_and_shows_each_apart) {
    set_out(sim, "recorded");
    stop(sim);
    strcpy(sim->options.record, "worlds.rec");
    sim_start_server(sim);
    join_both(sim);
    sim_give_brain(JOIN_STORED(.name = "cat", .party = "greens"), BEHAVIOUR_PLAY, 1);
    stand_together(sim);
    Tick together = worlds_tick(sim->server->worlds);
    uint64_t seeds[] = {seed_of(ada), seed_of(bob)};
    sim_run_ms(sim, 500);
    command(sim, "new-round");
    sim_run_ms(sim, 8000);
    stop(sim);

    Verification result;
    Problem problem;
    assert_true(recording_verify("worlds.rec", &result, &problem));
    assert_true(result.is_simulated && result.hashes > 8);
    Playback *playback = playback_open(fopen("worlds.rec", "rb"), "worlds.rec", &problem);
    playback_seek(playback, fractional_tick(together));
    for (size_t stalkers = 0; stalkers < 2; stalkers++) {
        static View view;
        playback_view(playback, &view);
        assert_int_equal(view.status.maze.seed, seeds[stalkers]);
        assert_int_equal(count_seen(&view, THING_STALKER), stalkers);
        assert_int_equal(count_seen(&view, THING_PLAYER), 0);
        playback_watch_another(playback, false);
    }
    playback_close(playback);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PREPARED(parties_share_only_chat_and_scores),
        PREPARED(a_spectator_goes_from_world_to_world),
        PREPARED(admins_and_metrics_count_the_worlds),
        PREPARED(a_restart_keeps_every_world_and_peace_in_those_that_come_later),
        PREPARED(a_world_is_stored_with_its_last_hero_and_not_again_while_it_sleeps),
        PREPARED(a_damaged_world_costs_no_other_party_and_a_newer_one_is_refused),
        PREPARED(staged_worlds_go_when_staging_does_and_others_wait_out_another_mode),
        PREPARED(a_new_round_or_seed_moves_every_party_to_a_new_maze_with_its_run),
        PREPARED(a_recording_of_stored_and_new_worlds_is_verified_and_shows_each_apart),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
