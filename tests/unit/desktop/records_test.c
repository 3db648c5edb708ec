/* The player's own records, and the daily maze. */
#include "common/os/server_folder.h"
#include "tests/unit/desktop/driver.h"

#include <sqlite3.h>

#define STATUS (ui->session->view.status)
#define RECORDS_PATH "data/" RECORDS_FILE
#define SAVE "data/saves/old"

static const Board classic = {.mode = MODE_CLASSIC};
static Records records;

static void gather(const Profile *profile, Board board, ScoreRow row, int64_t earlier_score) {
    static int64_t time;
    records = (Records){*profile, .earlier_score = earlier_score};
    if (row.depth > 0) {
        records.run = (SavedRun){board_name(board), row, UINT64_MAX, ++time, true};
    }
    records_gather(&records);
}

static void finish(Board board, int64_t score, bool is_won, int64_t earlier_score) {
    assert_true(folder_create("data", &(Problem){""}));
    gather(&(Profile){.folder = path_of("data")}, board, (ScoreRow){"Ada", score, 3, 2, 1, is_won},
           earlier_score);
}

static void give_up(void) {
    game_session_request(ui->session, (Request){.kind = REQUEST_GIVE_UP});
    run_until(ui->journal->is_ranked);
}

static void claim_best_run(const PublicKey *key) {
    sqlite3 *database = NULL;
    sqlite3_stmt *update = NULL;
    assert_int_equal(sqlite3_open(SAVE "/" DATABASE_FILE, &database), SQLITE_OK);
    sqlite3_prepare_v2(database, "UPDATE runs SET key = ?, score = 5000 WHERE id = 1", -1, &update, NULL);
    sqlite3_bind_blob(update, 1, key->bytes, KEY_SIZE, SQLITE_STATIC);
    assert_int_equal(sqlite3_step(update), SQLITE_DONE);
    sqlite3_finalize(update);
    sqlite3_close(database);
}

TEST(a_new_save_ranks_a_run_against_those_of_the_first_release) {
    launch(WORDS("--solo"));
    await_screen(SCREEN_PLAY);
    scratch_copy_sample("0.1.0/server", SAVE);
    claim_best_run(&ui->profile.key.public_key);
    give_up();
    assert_int_equal(ui->hud.high_scores.rows[0].score, 5000);
    assert_true(ui->hud.high_scores.own_rank > 1);
    assert_int_equal(ui->journal->ranking.own.own_rank, 2);

    Profile profile = ui->profile;
    quit();
    assert_true(folder_remove("data/saves"));
    gather(&profile, classic, (ScoreRow){0}, 0);
    assert_int_equal(records_find(&records, classic)->own.total, 2);
    assert_int_equal(records_find(&records, classic)->own.rows[0].score, 5000);
}

TEST(a_run_that_a_server_reports_is_recorded_unless_it_was_staged) {
    launch(WORDS("--solo"));
    await_screen(SCREEN_PLAY);
    ServerMessage stored = {MESSAGE_RUN_STORED, .scores = {.own = {"Ada", 70, .depth = 2}}};
    journal_take_message(ui->journal, &stored, &ui->session->view);
    assert_null(ui->journal->recording);
    stored.scores.own_rank = 40;
    journal_take_message(ui->journal, &stored, &ui->session->view);
    run_until(ui->journal->is_ranked);
    assert_contains(scratch_read(RECORDS_PATH), "\"score\": 70");
}

TEST(each_tier_and_day_has_a_board_and_a_won_run_counts_once) {
    Board hard = {MODE_EXPEDITION, TIER_HUNGER, 0};
    Board daily = {MODE_EXPEDITION, TIER_HUNGER, 20000};
    finish(hard, 10, false, 0);
    finish(daily, 5, false, 0);
    assert_int_equal(records.boards[0].own.own_rank, 1);
    finish(hard, 900, true, 0);
    finish(hard, 1200, true, 900);
    const ScoreTable *table = &records_find(&records, hard)->own;
    assert_int_equal(table->total, 2);
    assert_int_equal(table->rows[0].score, 1200);
    assert_true(table->rows[0].is_won && !table->rows[1].is_won);
    assert_int_equal(records_find(&records, daily)->own.total, 1);
}

TEST(a_board_keeps_only_its_best) {
    for (int score = 1; score <= RUNS_READ_PER_BOARD + 3; score++) {
        finish(classic, score, false, 0);
    }
    finish(classic, 0, false, 0);
    assert_int_equal(records.boards[0].own.total, RUNS_READ_PER_BOARD);
    assert_int_equal(records.boards[0].own.own_rank, 0);
    assert_int_equal(records.boards[0].own.rows[0].score, RUNS_READ_PER_BOARD + 3);
}

TEST(a_damaged_or_newer_file_is_reported_and_kept) {
    static const char newer[] = "{\"format\": \"gloam-records\", \"version\": 2}";
    static const char damaged[] =
        "{\"format\": \"gloam-records\", \"version\": 1, \"runs\": [{\"score\": 3}]}";
    finish(classic, 1, false, 0);
    scratch_write(RECORDS_PATH, newer);
    finish(classic, 2, false, 0);
    assert_contains(records.warning.text, "newer release");
    assert_string_equal(scratch_read(RECORDS_PATH), newer);
    scratch_write(RECORDS_PATH, damaged);
    finish(classic, 3, false, 0);
    assert_contains(records.warning.text, "a field is missing");
    assert_contains(records.warning.text, RECORDS_FILE ".damaged");
    assert_string_equal(scratch_read(RECORDS_PATH ".damaged"), damaged);
    assert_contains(scratch_read(RECORDS_PATH), "\"Ada\"");
}

TEST(an_edited_file_with_a_later_releases_board_loses_nothing) {
    finish(classic, 1, false, 0);
    scratch_write(RECORDS_PATH,
                  "\xef\xbb\xbf{\"format\": \"gloam-records\", \"version\": 1,\r\n\"runs\": [{"
                  "\"board\": \"expedition/dread\", \"name\": \"Bo\", \"score\": 8, \"kills\": 0, "
                  "\"level\": 1, \"depth\": 1, \"won\": false, \"ended_at\": 5, \"seed\": \"9\"}]}\r\n");
    finish(classic, 2, false, 0);
    assert_string_equal(records.warning.text, "");
    assert_int_equal(records.count, 1);
    assert_contains(scratch_read(RECORDS_PATH), "expedition/dread");
}

TEST(the_flag_starts_todays_maze_at_a_tier) {
    Day before = day_of(clock_unix_seconds());
    launch_in(NULL, WORDS("--daily", "--tier", "-1"));
    await_screen(SCREEN_PLAY);
    assert_in_range(STATUS.journey.day, before, day_of(clock_unix_seconds()));
    assert_int_equal(STATUS.maze.seed, daily_seed(STATUS.journey.day));
    assert_int_equal(STATUS.journey.tier, TIER_MERCY);
}

TEST(a_daily_game_keeps_its_day_and_maze_through_a_save_and_a_restart) {
    const Board board = {MODE_EXPEDITION, TIER_THIRST, 20000};
    launch_in(NULL, WORDS(NULL));
    choose("Daily maze");
    choose("Play it solo");
    ui->plan.day = board.day;
    select_item("Tier");
    tap(SDL_SCANCODE_RIGHT);
    tap(SDL_SCANCODE_RIGHT);
    assert_true(menu_says(tier_row(TIER_THIRST)->words) && menu_says(tier_row(TIER_BECKONING)->words));
    assert_false(menu_says(tier_row(TIER_GUTTERING)->words));
    choose("Enter the maze");
    await_screen(SCREEN_PLAY);

    launch_in(NULL, WORDS(NULL));
    choose("Continue");
    run_until(task_result(ui->saves));
    app_lay_out(app);
    ui->menu.selected = 0;
    tap(SDL_SCANCODE_RETURN);
    assert_true(menu_says("Daily maze, tier 2"));
    choose("Play it solo");
    await_screen(SCREEN_PLAY);
    give_up();
    assert_true(board_equal(ui->journal->ranking.board, board));
    List runs = {0};
    assert_true(save_runs_read(ui->session->save_folder.text, NULL, &runs, &(Problem){""}));
    assert_int_equal(runs.count, 1);
    assert_string_equal(((const SavedRun *)runs.items[0])->board.text, "expedition/thirst/2024-10-04");
    list_free(&runs);
    run_until(STATUS.journey.round == 2);
    assert_true(board_equal(status_board(&STATUS), board));
    assert_int_equal(STATUS.maze.seed, daily_seed(board.day));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DRIVEN(a_new_save_ranks_a_run_against_those_of_the_first_release),
        DRIVEN(a_run_that_a_server_reports_is_recorded_unless_it_was_staged),
        DRIVEN(each_tier_and_day_has_a_board_and_a_won_run_counts_once),
        DRIVEN(a_board_keeps_only_its_best),
        DRIVEN(a_damaged_or_newer_file_is_reported_and_kept),
        DRIVEN(an_edited_file_with_a_later_releases_board_loses_nothing),
        DRIVEN(the_flag_starts_todays_maze_at_a_tier),
        DRIVEN(a_daily_game_keeps_its_day_and_maze_through_a_save_and_a_restart),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
