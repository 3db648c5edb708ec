/* With --write, it brings the table in docs/relics.md up to date. */
#include "client/sound/thing_sounds.h"
#include "common/os/file.h"
#include "common/render/emblems.h"
#include "tests/support/test.h"

#include <stdlib.h>
#include <string.h>

#define PAGE GLOAM_SOURCE_DIR "/docs/relics.md"
#define LAST_WRITTEN_WORDS "These are the words on the cards.\n"

static char *table(void) {
    static const char *const style_names[] = {"dark",   "flame", "oil",   "ghosts",   "close",
                                              "chains", "heavy", "rapid", "together", "apart"};
    _Static_assert(STYLE_APART == 1 << (COUNT_OF(style_names) - 1), "each needs a name");
    char *text;
    size_t size;
    FILE *out = file_open_memory(&text, &size);
    fputs("\n| Relic | Name | Styles | What it does |\n|---|---|---|---|\n", out);
    for (const ThingRow *row = thing_rows; row < thing_rows + THING_KIND_COUNT; row++) {
        if (row->category == CATEGORY_RELIC) {
            fprintf(out, "| %s | `%s` |", row->title, row->name);
            for (size_t bit = 0; bit < COUNT_OF(style_names); bit++) {
                if (row->styles >> bit & 1) {
                    fprintf(out, " %s%s", style_names[bit], row->styles >> bit > 1 ? "," : "");
                }
            }
            char card[PERKS_TEXT_SIZE];
            perks_describe(&row->perks, card);
            fprintf(out, " | %s |\n", card);
        }
    }
    fclose(out);
    return text;
}

static char *read_page(size_t *written_size) {
    char *page = file_read(PAGE, 1 << 20, NULL, &(Problem){""});
    const char *last = page ? strstr(page, LAST_WRITTEN_WORDS) : NULL;
    assert_non_null(last);
    *written_size = (size_t)(last - page) + strlen(LAST_WRITTEN_WORDS);
    return page;
}

TEST(the_table_is_that_of_the_rows) {
    size_t written_size;
    char *page = read_page(&written_size);
    char *expected = table();
    assert_string_equal(page + written_size, expected);
    free(expected);
    free(page);
}

TEST(a_card_gives_each_amount_and_puts_the_price_last) {
    char card[PERKS_TEXT_SIZE];
    perks_describe(&(Perks)PERKS([PERK_HEALTH] = -15, [PERK_SPEED_PERCENT] = 7), card);
    assert_string_equal(card, "You move 7% faster. You have 15 less health.");
}

TEST(no_card_is_cut_short) {
    for (const ThingRow *row = thing_rows; row < thing_rows + THING_KIND_COUNT; row++) {
        char card[PERKS_TEXT_SIZE];
        perks_describe(&row->perks, card);
        assert_in_range(strlen(card), row->category == CATEGORY_RELIC, PERKS_TEXT_SIZE - 2);
    }
}

static int dots_that_differ(ThingKind first, ThingKind second) {
    uint32_t dots[EMBLEM_SIDE * EMBLEM_SIDE] = {0};
    for (int side = 0; side < 2; side++) {
        for (EmblemRun run = {0}; emblem_next_run(side ? first : second, &run);) {
            for (int x = run.x; x < run.x + run.length; x++) {
                dots[run.y * EMBLEM_SIDE + x] ^= run.colour;
            }
        }
    }
    int count = 0;
    for (size_t i = 0; i < COUNT_OF(dots); i++) {
        count += dots[i] != 0;
    }
    return count;
}

TEST(each_has_an_emblem_and_a_cue_of_its_own) {
    for (ThingKind relic = 0; relic < THING_KIND_COUNT; relic++) {
        for (ThingKind other = 0; thing_is(relic, CATEGORY_RELIC) && other < THING_KIND_COUNT; other++) {
            if (other != relic && (dots_that_differ(relic, other) < 2 * EMBLEM_SIDE ||
                                   thing_sounds(relic)->use == thing_sounds(other)->use)) {
                fail_msg("%s is too like \"%s\"", thing_row(relic)->name, thing_row(other)->name);
            }
        }
    }
}

static int write_page(void) {
    size_t written_size;
    char *page = read_page(&written_size);
    char *fresh = table();
    FILE *out = fopen(PAGE, "w");
    bool failed = !out || fprintf(out, "%.*s%s", (int)written_size, page, fresh) < 0;
    failed |= out && fclose(out) != 0;
    free(fresh);
    free(page);
    return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_table_is_that_of_the_rows),
                                       cmocka_unit_test(a_card_gives_each_amount_and_puts_the_price_last),
                                       cmocka_unit_test(no_card_is_cut_short),
                                       cmocka_unit_test(each_has_an_emblem_and_a_cue_of_its_own)};
    return argc == 2 && strcmp(argv[1], "--write") == 0 ? write_page()
                                                        : cmocka_run_group_tests(tests, NULL, NULL);
}
