#include "common/base/hash.h"
#include "common/os/clock.h"
#include "server/store/schema.h"
#include "tests/support/permissions.h"
#include "tests/unit/store/samples.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>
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

/* Returns the copy's folder. */
static Path finish_with_rescue(Store *store) {
    Problem problem;
    assert_int_equal(setenv("TMPDIR", ".", 1), 0);
    assert_false(store_finish(store, NULL, NULL, &problem));
    assert_false(store_close(store));
    assert_contains(problem.text, "a whole backup with them is in ./gloam-rescue-");
    Path folder = path_of(strstr(problem.text, "./gloam-rescue-"));
    folder.text[strcspn(folder.text, " ")] = '\0';
    return folder;
}

static void assert_has_both_runs(const char *folder) {
    Store *store = sample_open(folder);
    assert_int_equal(sample_score_of(store, 1), 100);
    assert_int_equal(sample_score_of(store, 2), 200);
    assert_true(store_close(store));
    assert_int_equal(sample_sql(folder, "SELECT count(*) FROM runs"), 2);
}

TEST(what_cannot_be_written_is_in_a_backup_and_in_a_private_rescue_copy) {
    make_store("stuck");
    Store *store = sample_open("stuck");
    Database *other = hold_lock("stuck/gloam.db");
    sample_finish_run(store, 2, 200, 1);
    store_back_up(store, "healthy", 2);
    assert_false(sample_await(store).failed);
    assert_has_both_runs("healthy");
    Path rescue = finish_with_rescue(store);
    database_close(other);
    struct stat status;
    assert_true(stat(rescue.text, &status) == 0 && (status.st_mode & 077) == 0);
    assert_has_both_runs(rescue.text);
}

TEST(a_file_that_loses_its_name_fails_the_save_and_is_rescued) {
    const char *const cases[][2] = {{"deleted", "deleted/gloam.db"}, {"unlogged", "unlogged/gloam.db-wal"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        make_store(cases[i][0]);
        Store *store = sample_open(cases[i][0]);
        assert_int_equal(unlink(cases[i][1]), 0);
        sample_finish_run(store, 2, 200, 1);
        store_flush(store, 2);
        assert_contains(sample_await(store).problem.text, "was deleted");
        assert_has_both_runs(finish_with_rescue(store).text);
    }
}

TEST(a_backup_among_writes_has_each_run_once) {
    Store *store = sample_open("lively");
    for (uint32_t runs = 1; runs <= 40; runs++) {
        char folder[32];
        snprintf(folder, sizeof folder, "lively/%u", runs);
        sample_finish_run(store, runs, runs, 0);
        store_back_up(store, folder, runs);
        while (sample_await(store).kind != STORE_BACKED_UP) {
        }
        assert_int_equal(sample_sql(folder, "SELECT count(*) FROM runs"), runs);
    }
    assert_true(store_close(store));
}

TEST(it_opens_on_a_full_disk_and_catches_up_when_there_is_room) {
    make_store("brim");
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &(struct rlimit){0, usual.rlim_max}), 0);
    /* As in a program, where the signal is ignored. Nothing may be printed until the limit is lifted. */
    void (*handler)(int) = signal(SIGXFSZ, SIG_IGN);
    Store *store = store_open("brim", NULL, &(Problem){""});
    bool was_failing = store && store_health(store).is_failing;
    int64_t score = store ? sample_score_of(store, 1) : 0;
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &usual), 0);
    signal(SIGXFSZ, handler);
    assert_true(was_failing);
    assert_int_equal(score, 100);
    sample_finish_run(store, 2, 200, 1);
    assert_false(sample_await(store).failed);
    assert_true(store_close(store));
    assert_has_both_runs("brim");
}

TEST(a_saved_store_leaves_nothing_in_its_wal_file) {
    Store *store = sample_open("tidy");
    store_save(store, sample_game("game"), NULL, 0, 1);
    assert_false(sample_await(store).failed);
    struct stat status;
    assert_true(stat("tidy/gloam.db-wal", &status) == 0 && status.st_size == 0);
    assert_true(store_close(store));
}

TEST(a_leftover_wal_file_is_replayed_onto_its_own_database_and_not_onto_a_restored_one) {
    make_store("crashed");
    Store *store = sample_open("crashed");
    store_back_up(store, "before", 1);
    assert_false(sample_await(store).failed);
    assert_true(store_close(store));
    Database *crashing = database_connect("crashed/gloam.db", SQLITE_OPEN_READWRITE);
    sqlite3_db_config(crashing->handle, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
    database_script(crashing, "UPDATE runs SET score = 5");
    database_close(crashing);
    assert_true(file_copy("crashed/gloam.db-wal", "before/gloam.db-wal", &(Problem){""}));

    assert_true(store_close(sample_open("before")) && store_close(sample_open("crashed")));
    assert_int_equal(sample_sql("before", "SELECT score FROM runs"), 100);
    assert_true(file_exists("before/gloam.db-wal.old"));
    assert_int_equal(sample_sql("crashed", "SELECT score FROM runs"), 5);
}

static void spoil_table(const char *folder, const char *finding_its_page) {
    int64_t page = sample_sql(folder, finding_its_page);
    FILE *file = fopen(path_join(folder, "gloam.db").text, "r+be");
    assert_true(file && fseek(file, (page - 1) * 4096, SEEK_SET) == 0 && fputs("spoilt spoilt", file) >= 0);
    fclose(file);
}

TEST(damage_to_the_worlds_pages_costs_only_the_world_and_any_other_is_refused) {
    make_store("torn");
    sample_sql("torn", "INSERT INTO saved_game VALUES (1, 7, 3, 0, x'0102')");
    spoil_table("torn", "SELECT rootpage FROM sqlite_schema WHERE name = 'saved_game'");
    Store *store = sample_open("torn");
    sample_finish_run(store, 2, 200, 1);
    assert_int_equal(sample_await(store).scores.total, 2);
    assert_true(store_close(store) && file_exists("torn/gloam.db.damaged"));
    assert_has_both_runs("torn");
    spoil_table("torn", "SELECT rootpage FROM sqlite_schema WHERE name = 'players'");
    assert_refused_and_kept("torn", "damaged");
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
        cmocka_unit_test(what_cannot_be_written_is_in_a_backup_and_in_a_private_rescue_copy),
        cmocka_unit_test(a_file_that_loses_its_name_fails_the_save_and_is_rescued),
        cmocka_unit_test(a_backup_among_writes_has_each_run_once),
        cmocka_unit_test(it_opens_on_a_full_disk_and_catches_up_when_there_is_room),
        cmocka_unit_test(a_saved_store_leaves_nothing_in_its_wal_file),
        cmocka_unit_test(a_leftover_wal_file_is_replayed_onto_its_own_database_and_not_onto_a_restored_one),
        cmocka_unit_test(damage_to_the_worlds_pages_costs_only_the_world_and_any_other_is_refused),
        cmocka_unit_test(every_run_that_was_answered_survives_being_killed),
        cmocka_unit_test(an_upgrade_backs_up_first_and_a_failed_one_changes_nothing),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
