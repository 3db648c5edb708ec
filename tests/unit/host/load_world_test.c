/* What is left of a saved world after its rules have changed, or it has been damaged. */
#include "server/store/database.h"
#include "tests/unit/host/hosted.h"

#define BARE_RULES "[vault]\r\nversion = 1\r\n[content nothing]\r\nkind = empty\r\n"

static bool is_bare(const Vault *vault) {
    int filled = 0;
    for (int room = 0; room < vault->layout.room_count; room++) {
        filled += vault->rooms[room].item.kind != THING_NONE || vault->rooms[room].guards > 0;
    }
    return filled == 0;
}

SCENARIO(other_rules_keep_the_world_and_apply_to_the_next_filling) {
    start_in(sim, "ruled");
    Cell sector = stage_empty_vault(sim)->layout.sector;
    vault_stock(vault_find(sim_game(sim), sector), 1, (RoomContent){.item = THING_CHEST, .value = 77});
    sim_stop_server(sim);
    scratch_write("bare.ini", BARE_RULES);
    strcpy(sim->options.vault_rules, "bare.ini");
    sim_start_server(sim);
    Game *game = sim_game(sim);
    assert_int_equal(game->round, 1);
    assert_int_equal(vault_find(game, sector)->rooms[1].item.amount, 77);

    for (int64_t tick = 0; tick < CLASSIC->refill_ticks + TICKS_PER_SECOND; tick++) {
        game_step(game);
    }
    assert_null(vault_find(game, sector));
    const Vault *refilled = vault_awaken(game, sector);
    assert_true(!refilled->sealed && is_bare(refilled));
}

static void edit(const char *sql) {
    Database *database = database_connect("harmed/gloam.db", SQLITE_OPEN_READWRITE);
    database_script(database, sql);
    assert_false(database->failed);
    database_close(database);
}

SCENARIO(a_damaged_world_gives_a_new_round_with_the_same_seed_and_heroes) {
    start_in(sim, "harmed");
    SimClient *ada = JOIN_STORED(.name = "ada");
    KeyPair key = ada->key;
    player_earn(sim_game(sim), sim_player(ada), 40);
    sim->options.seed_given = false;
    const char *const harms[] = {"UPDATE saved_game SET world = substr(world, 1, 100)",
                                 "UPDATE saved_game SET world = 'garbage'",
                                 "UPDATE saved_game SET world = x''"};
    for (size_t i = 0; i < COUNT_OF(harms); i++) {
        sim_leave(ada);
        sim_stop_server(sim);
        edit(harms[i]);
        sim_start_server(sim);
        assert_int_equal(sim_game(sim)->round, i + 2);
        assert_int_equal(sim_game(sim)->settings.maze.seed, SCENARIO_SEED);
        ada = JOIN_STORED(.name = "ada", .key = &key);
        assert_int_equal(sim_player(ada)->hero.score, 40);
    }
    assert_string_equal(scratch_read("harmed/damaged-world-2.bin"), "garbage");

    sim_stop_server(sim);
    edit("UPDATE saved_game SET world = '{\"format\":3}'");
    sim->options.port = 0;
    strcpy(sim->options.bind, "127.0.0.1");
    Problem problem;
    assert_null(server_create(&(ServerDesc){.options = &sim->options}, &problem));
    assert_contains(problem.text, "newer version");
}

SCENARIO(a_saved_game_goes_on_in_its_own_mode_unless_another_is_given) {
    const struct {
        const char *option;
        Mode mode;
        uint32_t round;
    } starts[] = {{"mode=expedition", MODE_EXPEDITION, 1},
                  {"name=None given", MODE_EXPEDITION, 1},
                  {"mode=classic", MODE_CLASSIC, 2}};
    const ServerOptions plain = sim->options;
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        sim->options = plain;
        sim->options.mode_given = false;
        assert_true(server_options_set(&sim->options, starts[i].option, &(Problem){""}));
        start_in(sim, "modes");
        assert_int_equal(sim_game(sim)->settings.mode, starts[i].mode);
        assert_int_equal(sim_game(sim)->round, starts[i].round);
        sim_stop_server(sim);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PREPARED(a_saved_game_goes_on_in_its_own_mode_unless_another_is_given),
        PREPARED(other_rules_keep_the_world_and_apply_to_the_next_filling),
        PREPARED(a_damaged_world_gives_a_new_round_with_the_same_seed_and_heroes),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
