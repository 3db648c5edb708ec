#include "common/base/hash.h"
#include "common/os/file.h"
#include "server/store/save_runs.h"
#include "server/store/save_summary.h"
#include "server/store/tables.h"
#include "tests/unit/store/samples.h"

#include <sys/stat.h>

TEST(everything_is_there_after_reopening) {
    Store *store = sample_open("file:a folder?x=1");
    assert_int_equal(store_take_saved_game(store).size, 0);
    assert_int_equal(sample_score_of(store, 1), -1);
    PlayerRecord players[] = {sample_player(1, 10), sample_player(2, 20)};
    store_save(store, sample_game("first"), players, 2, 0);
    store_save(store, sample_game("second"), NULL, 0, 0);
    store_put_sanction(store, &(Sanction){SANCTION_BAN, "10.0.0.1", "eve", .until = FOR_EVER});
    store_put_sanction(store, &(Sanction){SANCTION_MUTE, "10.0.0.1", "eve", .until = FOR_EVER});
    store_put_sanction(store, &(Sanction){SANCTION_MUTE, "10.0.0.1", "eve", .until = 0});
    sample_finish_run(store, 2, 25, 1);
    assert_true(store_close(store));

    store = sample_open("file:a folder?x=1");
    SavedGame game = store_take_saved_game(store);
    SavedWorld *world;
    assert_int_equal(saved_world_read(game.bytes, game.size, &world), FORMAT_READ);
    assert_string_equal(world->settings.vault_rules, "second");
    saved_world_destroy(world);
    free(game.bytes);
    List sanctions = store_take_sanctions(store);
    assert_int_equal(sanctions.count, 1);
    assert_string_equal(((Sanction *)sanctions.items[0])->name, "eve");
    list_free(&sanctions);
    assert_int_equal(sample_score_of(store, 1), 10);
    assert_int_equal(sample_score_of(store, 2), 25);
    struct stat status;
    assert_int_equal(stat("file:a folder?x=1/gloam.db", &status), 0);
    assert_int_equal(status.st_mode & 077, 0);
    assert_true(store_close(store));
}

TEST(ranks_and_high_scores_agree_with_counting) {
    enum { RUNS = 600 };
    Store *store = sample_open(NULL);
    Random random = {5};
    int64_t scores[RUNS];
    int64_t best = 0;
    for (uint32_t run = 0; run < RUNS; run++) {
        scores[run] = (int64_t)(random_next(&random) % SCORE_MAX) >> random_below(&random, 60);
        best = MAX(best, scores[run]);
        uint32_t rank = 0;
        for (uint32_t other = 0; other <= run; other++) {
            rank += scores[other] >= scores[run];
        }
        sample_finish_run(store, run, scores[run], run);
        StoreAnswer answer;
        assert_true(store_next(store, &answer));
        assert_int_equal(answer.scores.own_rank, rank);
        assert_int_equal(answer.scores.total, run + 1);
        assert_int_equal(answer.scores.count, MIN(run + 1, HIGH_SCORE_COUNT));
        assert_int_equal(answer.scores.rows[0].score, best);
        assert_true(rank > HIGH_SCORE_COUNT || answer.scores.rows[rank - 1].kills == run);
    }
    assert_true(store_close(store));
}

TEST(passers_by_are_forgotten_oldest_first_and_those_who_scored_never) {
    Store *store = sample_open("crowd");
    PlayerRecord early[] = {sample_player(1, 0), sample_player(2, 5)};
    store_save(store, sample_game("game"), early, 2, 1);
    assert_false(sample_await(store).failed);
    enum { CROWD = PASSERS_BY_KEPT + 2000 };
    PlayerRecord *crowd = allocate(CROWD, sizeof *crowd);
    for (uint32_t i = 0; i < CROWD; i++) {
        crowd[i] = sample_player(10 + i, 0);
    }
    store_save(store, sample_game("game"), crowd, CROWD, 2);
    free(crowd);
    assert_false(sample_await(store).failed);
    assert_int_equal(sample_score_of(store, 1), -1);
    assert_int_equal(sample_score_of(store, 2), 5);
    assert_true(store_close(store));
    assert_int_equal(sample_sql("crowd", "SELECT count(*) FROM players"), PASSERS_BY_KEPT + 1);
}

TEST(a_folder_serves_one_store_and_can_be_looked_at_meanwhile) {
    Problem problem;
    SaveSummary summary;
    PlayerRecord player = sample_player(1, 70);
    assert_true(save_summary_read("shared", &player.key, &summary, &problem));
    assert_false(summary.has_save || summary.is_in_use || file_exists("shared"));

    Store *store = sample_open("shared");
    assert_null(store_open("shared", NULL, &problem));
    assert_contains(problem.text, "another server is using the data folder shared");
    sample_finish_run(store, 2, 900, 1);
    store_save(store, sample_game("game"), &player, 1, 2);
    sample_await(store);
    sample_await(store);
    for (int look = 0; look < 2; look++) {
        assert_true(save_summary_read("shared", &player.key, &summary, &problem));
        assert_int_equal(summary.is_in_use, look == 0);
        assert_true(summary.has_save && summary.saved_at > 0 && summary.has_hero && summary.hero.is_alive);
        assert_int_equal(summary.seed, UINT64_MAX);
        assert_int_equal(summary.round, 3);
        assert_int_equal(summary.hero.score, 70);
        assert_string_equal(summary.hero.name, player.name);
        List runs = {0};
        assert_true(save_runs_read("shared", NULL, &runs, &problem));
        assert_int_equal(((const SavedRun *)runs.items[0])->row.score, 900);
        list_free(&runs);
        assert_true(look > 0 || store_close(store));
    }
}

TEST(a_backup_has_what_was_queued_and_replaces_nothing) {
    Store *store = sample_open("live");
    scratch_write("live/server.key", "the key");
    PlayerRecord player = sample_player(1, 40);
    store_put_player(store, &player);
    store_back_up(store, "copies/first/", 7);
    StoreAnswer answer = sample_await(store);
    assert_true(answer.kind == STORE_BACKED_UP && answer.ticket == 7 && !answer.failed);
    store_back_up(store, "copies/first", 8);
    assert_contains(sample_await(store).problem.text, "exists already");

    Store *restored = sample_open("copies/first");
    assert_int_equal(sample_score_of(restored, 1), 40);
    assert_string_equal(scratch_read("copies/first/server.key"), "the key");
    assert_true(store_close(restored));
    assert_true(store_close(store));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(everything_is_there_after_reopening),
        cmocka_unit_test(ranks_and_high_scores_agree_with_counting),
        cmocka_unit_test(passers_by_are_forgotten_oldest_first_and_those_who_scored_never),
        cmocka_unit_test(a_folder_serves_one_store_and_can_be_looked_at_meanwhile),
        cmocka_unit_test(a_backup_has_what_was_queued_and_replaces_nothing),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
