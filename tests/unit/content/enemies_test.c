/* Where enemies appear, and the tables of docs/enemies.md, which `content_enemies_test --write` regenerates.
 */
#include "common/content/strata.h"
#include "common/os/file.h"
#include "tests/support/test.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define PAGE GLOAM_SOURCE_DIR "/docs/enemies.md"
#define MARK "<!-- The rest is generated from the rows. -->\n"
#define PAGE_SIZE 32768
#define LAST_DEPTH 12

#define EXPEDITION mode_rules(MODE_EXPEDITION)
#define EACH_KIND(kind) for (ThingKind kind = 1; (kind) < THING_KIND_COUNT; (kind)++)

static uint32_t weight_at(ThingKind kind, int depth) {
    bool appears =
        thing_is(kind, CATEGORY_GHOST) || thing_has(kind, ROAMS) || thing_row(kind)->enemy.patrol_ticks > 0;
    return appears ? mode_weight_at_depth(MODE_EXPEDITION, thing_row(kind), depth) : 0;
}

/* Among the ghosts, or among the hunters of the corridors. */
static uint32_t percent_at(ThingKind kind, int depth) {
    uint32_t total = 0;
    EACH_KIND(other) {
        total += thing_is(other, thing_row(kind)->category) ? weight_at(other, depth) : 0;
    }
    return (weight_at(kind, depth) * 100 + total / 2) / MAX(total, 1);
}

static bool is_new_at(ThingKind kind, int depth) {
    bool is_new = weight_at(kind, depth) > 0;
    for (int above = 1; above < depth; above++) {
        is_new &= weight_at(kind, above) == 0;
    }
    return is_new;
}

/* A stratum's first depth brings its hazard, and its last a warden. */
TEST(the_middle_depth_of_each_stratum_brings_a_new_enemy) {
    for (int depth = 2; depth <= LAST_DEPTH; depth += EXPEDITION->stratum_depths) {
        bool has_news = false;
        EACH_KIND(kind) {
            has_news |= is_new_at(kind, depth);
        }
        assert_true(has_news);
    }
}

TEST(each_appears_when_its_row_says_and_below_the_last_depth_but_never_in_classic) {
    EACH_KIND(kind) {
        const ThingRow *row = thing_row(kind);
        if (row->spawn.weight > 0 && (thing_is(kind, CATEGORY_GHOST) || thing_has(kind, ROAMS))) {
            assert_true(is_new_at(kind, MAX(row->spawn.from_depth, 1)));
            assert_true(weight_at(kind, LAST_DEPTH + 1) > 0);
            assert_int_equal(mode_weight_at_depth(MODE_CLASSIC, row, 7) > 0,
                             kind == THING_DRIFTER || kind == THING_STALKER);
        }
    }
}

TEST(any_two_strata_differ_in_a_fifth_of_their_ghosts_or_hunters) {
    for (int upper = 3; upper < LAST_DEPTH; upper += 3) {
        for (int lower = upper + 3; lower <= LAST_DEPTH; lower += 3) {
            int differences[2] = {0};
            EACH_KIND(kind) {
                differences[thing_is(kind, CATEGORY_GHOST)] +=
                    abs((int)percent_at(kind, upper) - (int)percent_at(kind, lower));
            }
            assert_true(MAX(differences[0], differences[1]) / 2 >= 20);
        }
    }
}

#define APPEND(text, ...) snprintf((text) + strlen(text), PAGE_SIZE - strlen(text), __VA_ARGS__)

static void append_numbers(char *text, ThingKind kind) {
    const ThingRow *row = thing_row(kind);
    const GhostRow *ghost = &row->ghost;
    int depth = MAX(row->spawn.from_depth, 1);
    int menace = EXPEDITION->menace_per_depth * (depth - 1);
    bool is_ghost = thing_is(kind, CATEGORY_GHOST);
    int damage = is_ghost ? MAX(growth_at(ghost->burst_damage, depth), growth_at(ghost->touch_damage, depth))
                          : growth_at(row->enemy.damage, menace);
    APPEND(text, "| `%s` | %d | ", row->name, depth);
    if (ghost->walkers > 0) {
        APPEND(text, "None");
    } else {
        APPEND(text, "%d", is_ghost ? ghost->health : growth_at(row->enemy.health, menace));
    }
    APPEND(text, " | %d | %.2f s | %s |\n", damage,
           (double)(is_ghost ? ghost->swell_ticks : row->enemy.wind_up_ticks) / TICKS_PER_SECOND,
           rules_hint(EXPEDITION, kind));
}

static void append_tables(char *text) {
    APPEND(text, "\n| Name | First depth | Health | Damage | Warning | Hint |\n|---|---|---|---|---|---|\n");
    EACH_KIND(kind) {
        if (thing_row(kind)->spawn.weight > 0 &&
            (thing_is(kind, CATEGORY_GHOST) || thing_is(kind, CATEGORY_ENEMY))) {
            append_numbers(text, kind);
        }
    }
    APPEND(text, "\n| Name |");
    for (Stratum stratum = STRATUM_NONE + 1; stratum < STRATUM_COUNT; stratum++) {
        APPEND(text, " %s |", stratum_row(stratum)->title);
    }
    APPEND(text, " Below depth %d |\n|---|---|---|---|---|---|\n", LAST_DEPTH);
    EACH_KIND(kind) {
        if (weight_at(kind, LAST_DEPTH + 1) > 0) {
            APPEND(text, "| `%s` |", thing_row(kind)->name);
            for (int depth = 3; depth <= LAST_DEPTH + 3; depth += 3) {
                APPEND(text, " %u%% |", percent_at(kind, depth));
            }
            APPEND(text, "\n");
        }
    }
}

static char page[PAGE_SIZE], fresh[PAGE_SIZE];

static void read_and_renew(void) {
    FILE *in = fopen(PAGE, "r");
    assert_non_null(in);
    assert_in_range(fread(page, 1, PAGE_SIZE - 1, in), 1, PAGE_SIZE / 2);
    fclose(in);
    const char *mark = strstr(page, MARK);
    assert_non_null(mark);
    snprintf(fresh, PAGE_SIZE, "%.*s%s", (int)(mark - page), page, MARK);
    append_tables(fresh);
}

TEST(the_tables_are_those_of_the_rows) {
    read_and_renew();
    if (strcmp(page, fresh) != 0) {
        fail_msg("docs/enemies.md is out of date: run content_enemies_test --write");
    }
}

static int write_page(void) {
    read_and_renew();
    return file_replace(PAGE, fresh, strlen(fresh), &(Problem){""}) ? EXIT_SUCCESS : EXIT_FAILURE;
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_middle_depth_of_each_stratum_brings_a_new_enemy),
        cmocka_unit_test(each_appears_when_its_row_says_and_below_the_last_depth_but_never_in_classic),
        cmocka_unit_test(any_two_strata_differ_in_a_fifth_of_their_ghosts_or_hunters),
        cmocka_unit_test(the_tables_are_those_of_the_rows),
    };
    return argc == 2 && strcmp(argv[1], "--write") == 0 ? write_page()
                                                        : cmocka_run_group_tests(tests, NULL, NULL);
}
