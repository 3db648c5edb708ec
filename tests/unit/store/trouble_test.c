#include "common/base/clock.h"
#include "common/base/hash.h"
#include "server/store/schema.h"
#include "tests/support/permissions.h"
#include "tests/unit/store/samples.h"

#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static void make_store(const char *folder) {
    Store *store = sample_open(folder);
    sample_finish_run(store, 1, 100, 1);
    assert_true(store_close(store));
}

/* Never while this process has the file open in SQLite, whose locks would go. */
static uint64_t hash_of(const char *folder) {
    size_t size;
    char *bytes = file_read(path_join(folder, "gloam.db").text, 1 << 24, &size, &(Problem){""});
    assert_non_null(bytes);
    uint64_t hash = hash_bytes(0, bytes, size);
    free(bytes);
    return hash;
}

static void assert_refused_and_kept(const char *folder, const char *cause) {
    uint64_t before = hash_of(folder);
    Problem problem;
    assert_null(store_open(folder, NULL, &problem));
    assert_contains(problem.text, folder);
    assert_contains(problem.text, cause);
    assert_int_equal(hash_of(folder), before);
}

TEST(a_file_cut_anywhere_is_refused_and_kept) {
    make_store("cut");
    struct stat status;
    assert_int_equal(stat("cut/gloam.db", &status), 0);
    const off_t sizes[] = {status.st_size - 1, status.st_size - 4096, 4096, 50, 0};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        assert_int_equal(truncate("cut/gloam.db", sizes[i]), 0);
        assert_refused_and_kept("cut", "cut short");
    }
}

TEST(a_newer_or_foreign_file_is_refused_and_kept) {
    make_store("newer");
    sample_sql("newer", "PRAGMA user_version = 999");
    assert_refused_and_kept("newer", "newer version");
    sample_sql("newer", "PRAGMA application_id = 5");
    assert_refused_and_kept("newer", "not Gloam's");
}

TEST(a_read_only_file_is_refused_and_kept) {
    permissions_enforce();
    make_store("frozen");
    assert_int_equal(chmod("frozen/gloam.db", 0400), 0);
    assert_refused_and_kept("frozen", "may write");
}

static Database *hold_lock(const char *path) {
    Database *other = database_connect(path, SQLITE_OPEN_READWRITE);
    database_script(other, "BEGIN IMMEDIATE");
    assert_false(other->failed);
    return other;
}

TEST(a_busy_file_is_refused_at_the_start) {
    make_store("held");
    Database *other = hold_lock("held/gloam.db");
    Problem problem;
    assert_null(store_open("held", NULL, &problem));
    assert_contains(problem.text, "another program is writing");
    database_close(other);
}

/* While writes fail, a save says so, players can come back, and a run is not yet answered. */
static void play_on_through_trouble(Store *store) {
    sample_finish_run(store, 1, 100, 1);
    PlayerRecord player = sample_player(1, 7);
    store_save(store, sample_game("game"), &player, 1, 2);
    StoreAnswer answer = sample_await(store);
    assert_true(answer.kind == STORE_SAVED && answer.failed);
    assert_int_equal(sample_score_of(store, 1), 7);
    assert_true(store_health(store).is_failing && store_health(store).errors > 0);
}

static void assert_caught_up(Store *store, const char *folder) {
    StoreAnswer answer = sample_await(store);
    assert_true(answer.kind == STORE_STORED_RUN && !answer.failed);
    assert_int_equal(answer.scores.total, 1);
    assert_int_equal(sample_sql(folder, "SELECT score FROM runs"), 100);
    assert_false(store_health(store).is_failing);
    assert_true(store_close(store));
    store = sample_open(folder);
    assert_int_equal(sample_score_of(store, 1), 7);
    assert_true(store_close(store));
}

TEST(writes_to_a_busy_file_are_retried_and_newcomers_wait_once_too_many_are) {
    Store *store = sample_open("busy");
    Database *other = hold_lock("busy/gloam.db");
    play_on_through_trouble(store);
    for (uint32_t i = 0; i < UNWRITTEN_PLAYERS_LIMIT; i++) {
        PlayerRecord player = sample_player(10 + i, 1);
        store_put_player(store, &player);
    }
    PlayerRecord stranger = sample_player(2, 0);
    store_find_player(store, &stranger.key, 3);
    assert_true(sample_await(store).failed);
    assert_int_equal(sample_score_of(store, 10), 1);
    database_close(other);
    assert_caught_up(store, "busy");
    assert_int_equal(sample_sql("busy", "SELECT count(*) FROM players"), UNWRITTEN_PLAYERS_LIMIT + 1);
}

TEST(runs_past_what_may_wait_for_the_disk_are_refused_and_the_rest_kept) {
    Store *store = sample_open("behind");
    Database *other = hold_lock("behind/gloam.db");
    for (uint32_t i = 0; i <= UNWRITTEN_RUNS_LIMIT; i++) {
        sample_finish_run(store, 1, i, i);
    }
    StoreAnswer refusal = sample_await(store);
    assert_true(refusal.failed);
    assert_int_equal(refusal.ticket, UNWRITTEN_RUNS_LIMIT);
    database_close(other);
    for (uint32_t i = 0; i < UNWRITTEN_RUNS_LIMIT; i++) {
        assert_false(sample_await(store).failed);
    }
    assert_true(store_close(store));
    assert_int_equal(sample_sql("behind", "SELECT count(*) FROM runs"), UNWRITTEN_RUNS_LIMIT);
}

TEST(writes_to_a_full_disk_are_retried) {
    Store *store = sample_open("full");
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &(struct rlimit){5000, usual.rlim_max}), 0);
    play_on_through_trouble(store);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &usual), 0);
    assert_caught_up(store, "full");
}

TEST(closing_says_when_something_could_not_be_written) {
    Store *store = sample_open("stuck");
    Database *other = hold_lock("stuck/gloam.db");
    sample_finish_run(store, 1, 100, 1);
    assert_false(store_close(store));
    database_close(other);
}

static _Noreturn void finish_runs_until_killed(int shown) {
    Store *store = store_open("killed", NULL, &(Problem){""});
    for (uint32_t run = 0; store && run < 100000; run++) {
        sample_finish_run(store, run, run, run);
        uint32_t total = sample_await(store).scores.total;
        if (write(shown, &total, sizeof total) < 0) {
            break;
        }
    }
    _exit(1);
}

TEST(every_run_that_was_answered_survives_being_killed) {
    Random random = {9};
    for (int round = 0; round < 25; round++) {
        int ends[2];
        assert_int_equal(pipe(ends), 0);
        pid_t child = fork();
        assert_true(child >= 0);
        if (child == 0) {
            close(ends[0]);
            finish_runs_until_killed(ends[1]);
        }
        close(ends[1]);
        uint32_t shown = 0;
        /* Some are killed while they are still opening the file. */
        assert_true(round % 5 == 0 || read(ends[0], &shown, sizeof shown) > 0);
        clock_sleep(random_below(&random, 4000));
        kill(child, SIGKILL);
        waitpid(child, NULL, 0);
        while (read(ends[0], &shown, sizeof shown) > 0) {
        }
        close(ends[0]);
        assert_true(store_close(sample_open("killed")));
        assert_true(sample_sql("killed", "SELECT count(*) FROM runs") >= shown);
    }
}

TEST(an_upgrade_backs_up_first_and_a_failed_one_changes_nothing) {
    make_store("old");
    const char *steps[16] = {0};
    int version = current_schema.version;
    char copy[64];
    snprintf(copy, sizeof copy, "old/gloam.db.v%d", version);
    Schema next = {steps, version + 1};
    Problem problem;
    steps[version] = "UPDATE runs SET score = 0; not SQL";
    assert_null(schema_open(&next, "old/gloam.db", &problem));
    assert_int_equal(sample_sql("old", "PRAGMA user_version"), version);

    steps[version] = "UPDATE runs SET score = score + 1";
    database_close(schema_open(&next, "old/gloam.db", &problem));
    assert_int_equal(sample_sql("old", "PRAGMA user_version"), version + 1);
    assert_int_equal(sample_sql("old", "SELECT score FROM runs"), 101);

    assert_int_equal(rename(copy, "old/gloam.db"), 0);
    assert_true(store_close(sample_open("old")));
    assert_int_equal(sample_sql("old", "SELECT score FROM runs"), 100);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_cut_anywhere_is_refused_and_kept),
        cmocka_unit_test(a_newer_or_foreign_file_is_refused_and_kept),
        cmocka_unit_test_teardown(a_read_only_file_is_refused_and_kept, permissions_relax),
        cmocka_unit_test(a_busy_file_is_refused_at_the_start),
        cmocka_unit_test(writes_to_a_busy_file_are_retried_and_newcomers_wait_once_too_many_are),
        cmocka_unit_test(runs_past_what_may_wait_for_the_disk_are_refused_and_the_rest_kept),
        cmocka_unit_test(writes_to_a_full_disk_are_retried),
        cmocka_unit_test(closing_says_when_something_could_not_be_written),
        cmocka_unit_test(every_run_that_was_answered_survives_being_killed),
        cmocka_unit_test(an_upgrade_backs_up_first_and_a_failed_one_changes_nothing),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
