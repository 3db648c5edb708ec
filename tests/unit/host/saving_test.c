#include "server/store/database.h"
#include "tests/unit/host/hosted.h"

#include <fcntl.h>
#include <unistd.h>

/* What play_a_little left, as the first release stored it. It must open in every later one. */
#define VERSION_1 GLOAM_SOURCE_DIR "/tests/unit/host/version_1.db"

static KeyPair adas_key(void) {
    return key_pair_from_secret((const uint8_t[KEY_SIZE]){1, 2, 3});
}

/* Bob ends a run, an address is banned, and in round 2 Ada opens a vault's gate and a chest. */
static SimClient *play_a_little(Sim *sim) {
    SimClient *bob = JOIN_STORED(.name = "bob");
    player_earn(sim_game(sim), sim_player(bob), 250);
    stage_fell(bob);
    AWAIT_DISK(sim_message(bob, MESSAGE_RUN_STORED));
    sim_leave(bob);
    command(sim, "ban 10.9.9.9");
    command(sim, "new-round");

    KeyPair key = adas_key();
    SimClient *ada = JOIN_STORED(.name = "ada", .key = &key);
    Vault *vault = stage_empty_vault(sim);
    vault_stock(vault, 0, (RoomContent){.item = THING_CHEST, .value = 100});
    stage_place(ada, cell_centre(vault_doorstep(&vault->layout)), 0);
    sim_player(ada)->next_ghost_hurt = TICK_MAX;
    assert_true(stage_walk_to(ada, vault_room_middle(&vault->layout, 0)));
    AWAIT(ada->events[EVENT_CHEST] == 1, 1000);
    sim_run_ms(sim, 500);
    return ada;
}

static void assert_world_is_as_left(const Sim *sim, const SimClient *ada) {
    assert_int_equal(sim_game(sim)->round, 2);
    const Vault *vault = sim_game(sim)->vaults.items[0];
    assert_true(vault->rooms[0].item.spent && (vault->doors.open >> VAULT_GATE & 1));
    assert_true(
        cell_equal(position_cell(player_position(sim_player(ada))), vault_room_middle(&vault->layout, 0)));
}

static void assert_hero_is_as_left(const SimClient *ada) {
    assert_true(sim_state(ada)->welcome.resumed);
    assert_int_equal(sim_player(ada)->hero.treasure, 100);
}

static void await_return(Sim *sim, const SimClient *client) {
    AWAIT(sim->server->admitted == 1, 20000);
    AWAIT_DISK(sim_player(client) && sim_state(client)->phase == CLIENT_JOINED);
}

SCENARIO(a_client_rides_through_restarts_into_the_same_round) {
    start_in(sim, "resumed");
    SimClient *ada = play_a_little(sim);
    Position place = player_position(sim_player(ada));
    sim->options.seed_given = false;
    /* The first of these saves what it has only just loaded. */
    for (int restart = 0; restart < 2; restart++) {
        sim_stop_server(sim);
        sim_start_server(sim);
    }
    await_return(sim, ada);
    assert_true(position_equal(player_position(sim_player(ada)), place));
    assert_hero_is_as_left(ada);
    assert_world_is_as_left(sim, ada);
}

SCENARIO(a_backup_restores_the_game_and_the_key_that_a_client_pinned) {
    start_in(sim, "lost");
    SimClient *ada = play_a_little(sim);
    assert_contains(command(sim, "backup monday"), "lost/backups/monday");
    command(sim, "new-round");
    sim_stop_server(sim);
    start_in(sim, "lost/backups/monday");
    await_return(sim, ada);
    assert_hero_is_as_left(ada);
    assert_world_is_as_left(sim, ada);
}

SCENARIO(a_changed_world_starts_a_new_round_keeps_heroes_and_says_so) {
    start_in(sim, "changed");
    SimClient *ada = play_a_little(sim);
    sim_stop_server(sim);
    int file = open("log", O_WRONLY | O_CREAT, 0600);
    sim->log = log_create(&(LogDesc){.descriptor = file});
    sim->options.seed++;
    sim_start_server(sim);
    await_return(sim, ada);
    assert_int_equal(sim_game(sim)->round, 3);
    assert_hero_is_as_left(ada);
    sim_stop_server(sim);
    sim->options.density_x = 0.25;
    sim_start_server(sim);
    assert_int_equal(sim_game(sim)->round, 4);
    sim_stop_server(sim);
    log_destroy(sim->log);
    close(file);
    assert_contains(scratch_read("log"), "the seed has changed since the game was saved");
    assert_contains(scratch_read("log"), "a wall density has changed");
}

static int64_t stored_score(const char *folder, const SimClient *client) {
    SaveSummary summary;
    assert_true(save_summary_read(folder, &client->key.public_key, &summary, &(Problem){""}));
    return summary.hero.score;
}

SCENARIO(the_game_is_saved_at_intervals_and_ticks_go_on_while_that_fails) {
    sim->options.save_seconds = 1;
    start_in(sim, "interval");
    SimClient *ada = JOIN_STORED(.name = "ada");
    assert_string_equal(command(sim, "save"), "Saved.");
    Database *other = database_connect("interval/gloam.db", SQLITE_OPEN_READWRITE);
    database_script(other, "PRAGMA busy_timeout = 60000; BEGIN IMMEDIATE");
    player_earn(sim_game(sim), sim_player(ada), 40);
    Tick before = game_tick(sim_game(sim));
    sim_run_ms(sim, 1500);
    assert_between(game_tick(sim_game(sim)) - before, 89, 91);
    AWAIT_DISK(store_health(sim->server->store).is_failing);
    assert_contains(command(sim, "status"), "storage: failing");
    assert_int_equal(stored_score("interval", ada), 0);
    database_close(other);
    AWAIT_DISK(!store_health(sim->server->store).is_failing);
    assert_int_equal(stored_score("interval", ada), 40);
}

SCENARIO(the_first_releases_file_opens) {
    Problem problem;
    size_t size;
    char *bytes = file_read(VERSION_1, 1 << 20, &size, &problem);
    assert_true(bytes && folder_create("first", &problem) &&
                file_replace("first/gloam.db", bytes, size, &problem));
    free(bytes);
    sim->options.seed_given = false;
    start_in(sim, "first");
    assert_int_equal(sim_game(sim)->settings.maze.seed, SCENARIO_SEED);
    KeyPair key = adas_key();
    SimClient *ada = JOIN_STORED(.name = "ada", .key = &key);
    assert_hero_is_as_left(ada);
    assert_world_is_as_left(sim, ada);
    assert_int_equal(sim_state(JOIN_STORED(.ip = 0x0a090909))->disconnect_reason, DISCONNECT_BANNED);
    List runs = {0};
    assert_true(save_runs_read("first", NULL, &runs, &problem));
    assert_int_equal(runs.count, 1);
    const SavedRun *best = runs.items[0];
    assert_string_equal(best->row.name, "bob");
    assert_int_equal(best->row.score, 250);
    list_free(&runs);
}

/* Given a new folder's name, it leaves a sample of the current format there, to keep beside the first. */
int main(int argc, char **argv) {
    if (argc == 2) {
        Sim *sim = sim_prepare(SCENARIO_SEED);
        start_in(sim, argv[1]);
        play_a_little(sim);
        sim_destroy(sim);
        return 0;
    }
    const struct CMUnitTest tests[] = {
        PREPARED(a_client_rides_through_restarts_into_the_same_round),
        PREPARED(a_backup_restores_the_game_and_the_key_that_a_client_pinned),
        PREPARED(a_changed_world_starts_a_new_round_keeps_heroes_and_says_so),
        PREPARED(the_game_is_saved_at_intervals_and_ticks_go_on_while_that_fails),
        PREPARED(the_first_releases_file_opens),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
