/* Tiers, days and boards. With --write, it makes the table in docs/challenges.md that of the rows. */
#include "common/content/board.h"
#include "common/os/file.h"
#include "tests/support/test.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define PAGE GLOAM_SOURCE_DIR "/docs/challenges.md"
#define TABLE_HEAD "| Tier | Name | The rule that it adds |\n|---|---|---|\n"

static char *fresh_page(const char *page) {
    const char *rows = strstr(page, TABLE_HEAD) + strlen(TABLE_HEAD);
    char *text = NULL;
    size_t size = 0;
    FILE *out = file_open_memory(&text, &size);
    fwrite(page, 1, (size_t)(rows - page), out);
    for (int number = TIER_EASIEST; number <= TIER_HARDEST; number++) {
        const TierRow *row = tier_row(tier_numbered(number));
        fprintf(out, "| %d | %s | %s |\n", number, row->title, row->words);
    }
    fputs(strstr(rows, "\n\n") + 1, out);
    fclose(out);
    return text;
}

TEST(the_table_is_that_of_the_rows) {
    char *page = file_read(PAGE, 1 << 20, NULL, &(Problem){""});
    char *fresh = fresh_page(page);
    assert_string_equal(page, fresh);
    free(fresh);
    free(page);
}

TEST(a_tier_has_the_rules_of_those_between_it_and_normal) {
    assert_int_equal(TIER_COUNT, TIER_HARDEST - TIER_EASIEST + 1);
    for (int number = TIER_EASIEST; number <= TIER_HARDEST; number++) {
        assert_int_not_equal(tier_numbered(number), TIER_COUNT);
        assert_int_equal(tier_has(tier_numbered(number), CAMPS_FORGIVE), number == -1);
        assert_int_equal(tier_has(tier_numbered(number), FIRES_CALL_HUNTERS), number >= 1);
        assert_int_equal(tier_has(tier_numbered(number), WOUNDS_SNUFF_TORCHES), number >= 3);
    }
}

TEST(a_day_turns_at_midnight_and_its_maze_never_changes) {
    const int64_t midnight = 1709251200;
    assert_string_equal(day_text(day_of(midnight - 1)).text, "2024-02-29");
    assert_string_equal(day_text(day_of(midnight)).text, "2024-03-01");
    assert_int_equal(daily_seed(day_of(midnight)), 1727221383);
    assert_int_not_equal(daily_seed(day_of(midnight - 1)), daily_seed(day_of(midnight)));
}

TEST(a_board_has_one_name) {
    static const char *const sound[] = {"classic", "expedition/mercy", "expedition/normal/2024-02-29",
                                        "expedition/hunger/9999-12-31"};
    static const char *const unsound[] = {"",
                                          "expedition/",
                                          "expedition/normal",
                                          "expedition/dread",
                                          "arena",
                                          "expedition/normal/2023-02-29",
                                          "expedition/normal/2024-2-9"};
    Board board;
    for (size_t i = 0; i < COUNT_OF(sound); i++) {
        assert_true(board_parse(sound[i], &board));
        assert_string_equal(board_name(board).text, sound[i]);
    }
    for (size_t i = 0; i < COUNT_OF(unsound); i++) {
        assert_false(board_parse(unsound[i], &board));
    }
}

static int write_page(void) {
    char *page = file_read(PAGE, 1 << 20, NULL, &(Problem){""});
    char *fresh = fresh_page(page);
    bool is_written = file_replace(PAGE, fresh, strlen(fresh), &(Problem){""});
    free(fresh);
    free(page);
    return is_written ? EXIT_SUCCESS : EXIT_FAILURE;
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_table_is_that_of_the_rows),
        cmocka_unit_test(a_tier_has_the_rules_of_those_between_it_and_normal),
        cmocka_unit_test(a_day_turns_at_midnight_and_its_maze_never_changes),
        cmocka_unit_test(a_board_has_one_name),
    };
    return argc == 2 && strcmp(argv[1], "--write") == 0 ? write_page()
                                                        : cmocka_run_group_tests(tests, NULL, NULL);
}
