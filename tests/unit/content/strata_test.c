/* The strata's rows, and the tables of them in the manual. With --write, it rewrites those. */
#include "common/content/strata.h"
#include "common/os/file.h"
#include "common/world/sector.h"
#include "tests/support/test.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define PAGE GLOAM_SOURCE_DIR "/docs/strata.md"
#define LAST_WRITTEN_WORDS "content_strata_test --write`.\n"

#define EACH_STRATUM(row)                                                                                    \
    for (const StratumRow *(row) = stratum_rows + 1; (row) < stratum_rows + STRATUM_COUNT; (row)++)

static double cells(Fixed length) {
    return (double)length / FIXED_ONE;
}

static double seconds(int beats) {
    return (double)(beats * BEAT_TICKS) / TICKS_PER_SECOND;
}

static void write_mazes(FILE *out) {
    int depths = mode_rules(MODE_EXPEDITION)->stratum_depths;
    fprintf(out, "\n| Stratum | Depths | Walls | Halls | Galleries | Vault rooms | Hazard | Patch | Patches "
                 "with one |\n"
                 "|---|---|---|---|---|---|---|---|---|\n");
    EACH_STRATUM(row) {
        int last = (int)(row - stratum_rows) * depths;
        fprintf(out,
                "| %s | %d to %d | %d%% | %d | %d | %d x %d to %d x %d | %s | %d x %d | %d%% to %d%% |\n",
                row->title, last - depths + 1, last, row->density_percent, row->halls.count,
                row->galleries.count, row->room_width.shortest, row->room_length.shortest,
                row->room_width.shortest + row->room_width.spread,
                row->room_length.shortest + row->room_length.spread, thing_row(row->hazard)->title,
                row->patch_side, row->patch_side, growth_at(row->hazard_percent, 0),
                growth_at(row->hazard_percent, depths - 1));
    }
}

static void write_hazard(FILE *out, const ThingRow *thing) {
    const HazardRow *row = &thing->hazard;
    if (hazard_floods(row)) {
        fprintf(out,
                "| %s | | | | | | | Heroes keep %d%% of their speed and hunters %d%%. Wading is heard from "
                "%.2g cells. |\n",
                thing->title, row->wading_percent, row->enemy_wading_percent, cells(row->noise));
        return;
    }
    int wounds = row->strike_beats - 1;
    fprintf(out, "| %s | %.3g s | %.3g s | %.3g s | %.2g | %d | %d |", thing->title, seconds(row->rest_beats),
            seconds(row->warning_beats), seconds(row->strike_beats), cells(thing->radius),
            wounds * row->damage, wounds * row->enemy_damage);
    if (row->light > 0) {
        fprintf(out, " It lights %.2g cells while it strikes.", cells(row->light));
    }
    if (row->pull > 0) {
        fprintf(out, " It pulls from %.2g cells, at %.2g cells a second.", cells(row->pull_reach),
                cells(row->pull) * TICKS_PER_SECOND);
    }
    fprintf(out, "%s |\n", row->snuffs ? " It snuffs a torch." : "");
}

static char *fresh_page(const char *page) {
    const char *end = page ? strstr(page, LAST_WRITTEN_WORDS) : NULL;
    assert_non_null(end);
    char *text;
    size_t size;
    FILE *out = open_memstream(&text, &size);
    fprintf(out, "%.*s%s", (int)(end - page), page, LAST_WRITTEN_WORDS);
    write_mazes(out);
    fprintf(out, "\n| Hazard | Rests | Warns | Strikes | Reach | To a hero | To a hunter | Also "
                 "|\n|---|---|---|---|---|---|---|---|\n");
    EACH_STRATUM(row) {
        write_hazard(out, thing_row(row->hazard));
    }
    fclose(out);
    return text;
}

static bool is_to_write;

TEST(the_manuals_tables_are_those_of_the_rows) {
    char *page = file_read(PAGE, 1 << 20, NULL, &(Problem){""});
    char *fresh = fresh_page(page);
    if (is_to_write) {
        assert_true(file_replace(PAGE, fresh, strlen(fresh), &(Problem){""}));
    } else {
        assert_string_equal(page, fresh);
    }
    free(fresh);
    free(page);
}

TEST(each_has_a_hazard_of_its_own_that_fits_its_patch_and_its_rhythm) {
    EACH_STRATUM(row) {
        const ThingRow *thing = thing_row(row->hazard);
        const HazardRow *hazard = &thing->hazard;
        assert_true(thing->hint && hazard->colour &&
                    (row == stratum_rows + 1 || row->hazard != row[-1].hazard));
        assert_int_equal(SECTOR_SIZE % row->patch_side, 0);
        assert_true(2 * MAX(thing->radius, hazard->pull_reach) < (row->patch_side - 1) * FIXED_ONE);
        if (!hazard_floods(hazard)) {
            assert_true(hazard->strike_beats >= 2 && hazard->enemy_damage > 0);
            assert_int_equal((hazard->rest_beats + hazard->warning_beats) % hazard->strike_beats, 0);
            assert_true(hazard->pull < mode_rules(MODE_EXPEDITION)->walking_speed / 2);
        }
    }
}

int main(int argc, char **argv) {
    is_to_write = argc == 2 && strcmp(argv[1], "--write") == 0;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_manuals_tables_are_those_of_the_rows),
        cmocka_unit_test(each_has_a_hazard_of_its_own_that_fits_its_patch_and_its_rhythm),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
