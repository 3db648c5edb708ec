/* The cards of callings, bargains and wares. With --write, it brings the tables in docs/callings.md up to
 * date. */
#include "common/content/card_text.h"
#include "common/os/file.h"
#include "tests/support/test.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define PAGE GLOAM_SOURCE_DIR "/docs/callings.md"
#define MARK "<!-- The rest is generated from the rows. -->\n"
#define PAGE_SIZE 32768

#define APPEND(...) snprintf(fresh + strlen(fresh), PAGE_SIZE - strlen(fresh), __VA_ARGS__)

static char page[PAGE_SIZE], fresh[PAGE_SIZE];

static void append_table(Category category, const char *headings) {
    APPEND("\n| Name | %s |\n|---|---|---|\n", headings);
    for (ThingKind kind = 0; kind < THING_KIND_COUNT; kind++) {
        const ThingRow *row = thing_row(kind);
        CardText card = card_text(kind);
        if (row->category == category && category == CATEGORY_WARE) {
            APPEND("| `%s` | %s | %d, and %d more for each relic held |\n", row->name, card.parts[0].text,
                   row->ware.price.base, row->ware.price.gain);
        } else if (row->category == category) {
            APPEND("| `%s` | %s | %s |\n", row->name, card.parts[0].text, card.parts[1].text);
        }
    }
}

static void read_and_renew(void) {
    FILE *in = fopen(PAGE, "r");
    assert_non_null(in);
    assert_in_range(fread(page, 1, PAGE_SIZE - 1, in), 1, PAGE_SIZE / 2);
    fclose(in);
    const char *mark = strstr(page, MARK);
    assert_non_null(mark);
    snprintf(fresh, PAGE_SIZE, "%.*s%s", (int)(mark - page), page, MARK);
    append_table(CATEGORY_CALLING, "Ability | Leanings");
    append_table(CATEGORY_BARGAIN, "You gain | You pay");
    append_table(CATEGORY_WARE, "Ware | Price in treasure");
}

TEST(the_tables_are_those_of_the_rows) {
    read_and_renew();
    if (strcmp(page, fresh) != 0) {
        fail_msg("docs/callings.md is out of date: run content_calling_cards_test --write");
    }
}

TEST(each_bargain_states_a_gain_and_a_price_and_each_calling_an_ability_and_leanings) {
    for (ThingKind kind = 0; kind < THING_KIND_COUNT; kind++) {
        CardText card = card_text(kind);
        if (thing_is(kind, CATEGORY_BARGAIN) || thing_is(kind, CATEGORY_CALLING)) {
            assert_true(card.parts[0].text[0] && card.parts[1].text[0]);
        }
    }
}

static int write_page(void) {
    read_and_renew();
    return file_replace(PAGE, fresh, strlen(fresh), &(Problem){""}) ? EXIT_SUCCESS : EXIT_FAILURE;
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_tables_are_those_of_the_rows),
        cmocka_unit_test(each_bargain_states_a_gain_and_a_price_and_each_calling_an_ability_and_leanings),
    };
    return argc == 2 && strcmp(argv[1], "--write") == 0 ? write_page()
                                                        : cmocka_run_group_tests(tests, NULL, NULL);
}
