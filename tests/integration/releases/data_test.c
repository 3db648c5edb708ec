/* The data folders that earlier releases left must open whole. */
#include "server/store/database.h"
#include "tests/support/process.h"
#include "tests/unit/host/hosted.h"

#include <inttypes.h>

#define SOLO_SAVE "0.1.0/client/saves/2027-01-04-122736"

static void list_vault(FILE *out, const Vault *vault) {
    const VaultDoors *doors = &vault->doors;
    fprintf(out, "vault at %u,%u,%u visited %" PRId64 " sealed %d\n", doors->sector.x, doors->sector.y,
            doors->sector.depth, vault->last_visit, vault->sealed);
    fprintf(out, "  doors open %" PRIx64 " locked %" PRIx64 " opening %" PRIx64 " at %" PRId64 "\n",
            doors->open, doors->locked, doors->opening, doors->opening_tick);
    for (int i = 0; i < vault->layout.room_count; i++) {
        const Room *room = &vault->rooms[i];
        const Item *item = &room->item;
        int health =
            (thing_has(item->kind, HEALS) - thing_has(item->kind, HURTS)) * item->amount - room->guard_cost;
        fprintf(out, "  %s health %d monsters %d value %d slain %d dry %" PRId64 "%s%s%s\n",
                room_kind_name((RoomContent){item->kind, .monsters = room->guards}), health, room->guards,
                thing_has(item->kind, TREASURE) ? item->amount : 0, room->guards_slain, item->dry_until,
                room->revealed ? " revealed" : "", item->spent ? " spent" : "",
                item->noticed ? " noticed" : "");
    }
}

static void list_world(FILE *out, const Game *game) {
    MazeDesc maze = maze_desc(game->terrain.maze);
    fprintf(out, "seed %" PRIu64 " round %u maze %" PRIu64 " densities %d,%d world %" PRIx64 "\n",
            game->settings.maze.seed, game->round, maze.seed, maze.density_x, maze.density_y, game->world);
    fprintf(out, "tick %" PRId64 " random %" PRIx64 " starts %u open parties %u of %d\n", game_tick(game),
            game->random.state, game->starts, game->open_parties, game->settings.party_size);
    for (size_t i = 0; i < game->vaults.count; i++) {
        list_vault(out, game->vaults.items[i]);
    }
}

static void list_hero(FILE *out, const char *name, const Hero *hero) {
    const Body *body = &hero->body;
    fprintf(out, "hero %s of %s in %" PRIx64 " life %d health %d flask %d age %" PRId64 "\n", name,
            hero->party, hero->world, hero->life, hero->health, hero->flask, hero->age);
    fprintf(out, "  level %d experience %u kills %u score %" PRId64 " treasure %" PRId64 "\n", hero->level,
            hero->experience, hero->kills, hero->score, hero->treasure);
    fprintf(out, "  at %" PRIx64 ",%" PRIx64 ",%d velocity %d,%d aim %d,%d ammo %d ticks %d,%d\n",
            body->position.x, body->position.y, body->position.depth, body->velocity.x, body->velocity.y,
            body->heading, body->pitch, body->ammo, body->cooldown_ticks, body->reload_ticks);
}

static void list_heroes(FILE *out, const char *file) {
    Database *database = database_connect(file, SQLITE_OPEN_READONLY);
    sqlite3_stmt *rows = database_query(database, "SELECT name, hero FROM players ORDER BY key", NULL);
    while (database_row(database, rows)) {
        Hero hero;
        assert_int_equal(
            hero_read(sqlite3_column_blob(rows, 1), (size_t)sqlite3_column_bytes(rows, 1), &hero),
            FORMAT_READ);
        char *text = hero_write(&hero);
        assert_int_equal(hero_read(text, strlen(text), &hero), FORMAT_READ);
        free(text);
        list_hero(out, (const char *)sqlite3_column_text(rows, 0), &hero);
    }
    database_close(database);
}

static void list_scores(FILE *out, const char *folder) {
    List runs = {0};
    assert_true(save_runs_read(folder, NULL, &runs, &(Problem){""}));
    for (size_t i = 0; i < MIN(runs.count, HIGH_SCORE_COUNT); i++) {
        const SavedRun *run = runs.items[i];
        const ScoreRow *row = &run->row;
        assert_string_equal(run->board.text, "classic");
        fprintf(out, "run %s score %" PRId64 " kills %u level %d depth %d\n", row->name, row->score,
                row->kills, row->level, row->depth);
    }
    list_free(&runs);
}

/* The second start reads what the first one saved. */
static void assert_opens_whole(Sim *sim, const char *folder, const char *expected_file) {
    sim->options.seed_given = false;
    for (int start = 0; start < 2; start++) {
        start_in(sim, folder);
        FILE *out = fopen("contents", "w");
        list_world(out, sim_game(sim));
        fprintf(out, "key %s\n", server_fingerprint(sim->server).text);
        sim_stop_server(sim);
        list_heroes(out, path_join(folder, "gloam.db").text);
        list_scores(out, folder);
        fclose(out);
        assert_exits(process_run(WORDS("/usr/bin/diff", expected_file, "contents")), 0);
    }
}

static void copy_server(Sim *sim, const char *folder) {
    scratch_copy_sample("0.1.0/server", folder);
    text_copy(sim->options.vault_rules, sizeof sim->options.vault_rules, path_join(folder, "rules.ini").text);
    sim->options.party_size = 3;
}

SCENARIO(a_servers_folder_opens_whole) {
    copy_server(sim, "whole");
    assert_opens_whole(sim, "whole", GLOAM_SOURCE_DIR "/tests/samples/0.1.0/server.contents");
}

SCENARIO(a_solo_save_opens_whole) {
    scratch_copy_sample(SOLO_SAVE, "solo");
    assert_opens_whole(sim, "solo", GLOAM_SOURCE_DIR "/tests/samples/0.1.0/solo.contents");
}

TEST(a_solo_save_follows_the_built_in_vault_rules_and_a_hosts_keeps_its_own) {
    scratch_copy_sample(SOLO_SAVE, "built-in");
    scratch_copy_sample("0.1.0/server", "own");
    for (int is_own = 0; is_own < 2; is_own++) {
        Store *store = store_open(is_own ? "own" : "built-in", NULL, &(Problem){""});
        SavedGame saved = store_take_saved_game(store);
        SavedWorld *world;
        assert_int_equal(saved_world_read(saved.bytes, saved.size, &world), FORMAT_READ);
        assert_int_equal(world->settings.vault_rules != NULL, is_own);
        saved_world_destroy(world);
        free(saved.bytes);
        store_close(store);
    }
}

SCENARIO(a_servers_sanctions_still_hold) {
    copy_server(sim, "ruled");
    start_in(sim, "ruled");
    KeyPair ada;
    assert_true(
        key_pair_read(GLOAM_SOURCE_DIR "/tests/samples/0.1.0/client/player.key", &ada, &(Problem){""}));
    const Welcome *welcome = &sim_state(JOIN_STORED(.name = "Ada", .key = &ada))->welcome;
    assert_true(welcome->is_admin && welcome->resumed);
    assert_int_equal(sim_state(JOIN_STORED(.ip = 0x0a090909))->disconnect_reason, DISCONNECT_BANNED);
    const char *sanctions = command(sim, "rulings");
    assert_contains(sanctions, "ash82qfwnmtm11m498anasthwm");
    assert_contains(sanctions, "wgs9ezys581qc6zg32dh0jq8tm");
}

TEST(the_real_server_takes_its_settings_password_and_keys) {
    scratch_copy_sample("0.1.0/server", "real");
    Process *server =
        process_start(WORDS("gloam-server", "--data-dir", "real", "--bind", "127.0.0.1", "--port", "0"));
    char invitation[128];
    text_copy(invitation, sizeof invitation, process_await(server, "invitation: ", PROCESS_TIMEOUT));
    assert_contains(invitation, "/3zz2e1rf2dt0w5gkw3t18vvcy8");
    assert_contains(process_output(process_run(WORDS("gloam-admin", "--data-dir", "real", "status"))),
                    "Cellar #2");
    assert_exits(process_run(WORDS("gloam-bots", invitation, "--seconds", "1")), 1);
    assert_exits(process_run(WORDS("gloam-bots", invitation, "--seconds", "1", "--password-file",
                                   "real/password.txt")),
                 0);
    assert_int_equal(process_stop(server), 0);
    assert_null(strstr(process_output(server), "new round"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PREPARED(a_servers_folder_opens_whole),
        PREPARED(a_solo_save_opens_whole),
        cmocka_unit_test(a_solo_save_follows_the_built_in_vault_rules_and_a_hosts_keeps_its_own),
        PREPARED(a_servers_sanctions_still_hold),
        cmocka_unit_test_teardown(the_real_server_takes_its_settings_password_and_keys, process_teardown),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
