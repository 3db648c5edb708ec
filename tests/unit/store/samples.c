#include "tests/unit/store/samples.h"

#include "common/base/hash.h"
#include "common/os/clock.h"
#include "common/os/file.h"
#include "common/os/server_folder.h"
#include "tests/support/classic.h"

#include <sqlite3.h>
#include <string.h>

Store *sample_open(const char *folder) {
    Problem problem;
    Store *store = store_open(folder, NULL, &problem);
    if (!store) {
        fail_msg("%s", problem.text);
    }
    return store;
}

PlayerRecord sample_player(uint32_t number, int64_t score) {
    PlayerRecord player = {.name = "Zoë'); --%s"};
    uint64_t start = hash_mix(number);
    memcpy(player.key.bytes, &start, sizeof start);
    player.has_hero = true;
    player.hero = hero_new(CLASSIC);
    player.hero.score = score;
    return player;
}

void sample_finish_run(Store *store, uint32_t number, int64_t score, uint64_t ticket) {
    PlayerRecord player = sample_player(number, score);
    RunRecord run = {.row = {.score = score, .kills = number, .level = 1, .depth = 1}, .seed = UINT64_MAX};
    text_copy(run.row.name, sizeof run.row.name, player.name);
    store_finish_run(store, &player, &run, ticket);
}

List sample_game(const char *text) {
    SavedWorld world = {{.maze.seed = UINT64_MAX, .party_size = 1, .vault_rules = strdup(text)}, .round = 3};
    List worlds = {0};
    list_add(&worlds, duplicate(&world, sizeof world));
    return worlds;
}

StoreAnswer sample_await(Store *store) {
    StoreAnswer answer;
    for (Micros end = clock_now() + 60 * SECOND; !store_next(store, &answer); clock_sleep(MILLISECOND / 5)) {
        assert_true(clock_now() < end);
    }
    return answer;
}

int64_t sample_score_of(Store *store, uint32_t number) {
    PlayerRecord player = sample_player(number, 0);
    store_find_player(store, &player.key, number);
    StoreAnswer answer = sample_await(store);
    assert_int_equal(answer.kind, STORE_FOUND_PLAYER);
    assert_int_equal(answer.ticket, number);
    assert_false(answer.failed);
    return answer.player.has_hero ? answer.player.hero.score : -1;
}

static int keep_number(void *number, int count, char **values, char **names) {
    (void)count, (void)names;
    *(int64_t *)number = strtoll(values[0], NULL, 10);
    return 0;
}

int64_t sample_sql(const char *folder, const char *sql) {
    sqlite3 *database;
    int64_t number = 0;
    assert_int_equal(sqlite3_open(path_join(folder, DATABASE_FILE).text, &database), SQLITE_OK);
    assert_int_equal(sqlite3_exec(database, sql, keep_number, &number, NULL), SQLITE_OK);
    sqlite3_close(database);
    return number;
}
