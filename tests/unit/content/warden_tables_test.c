/* The tables in docs/wardens.md are those of the rows. With --write, it makes them so. */
#include "common/os/file.h"
#include "common/world/hall.h"
#include "tests/support/test.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define PAGE GLOAM_SOURCE_DIR "/docs/wardens.md"
#define LAST_WRITTEN_WORDS "Health is for one hero.\n"

static void print_phase(FILE *out, int number, const WardenPhase *phase) {
    fprintf(out, "| %d | %s | ", number, phase->advice);
    for (int i = 0; i < PHASE_MOVES_MAX && phase->moves[i]; i++) {
        fprintf(out, "%s%s", i ? ", " : "", thing_row(phase->moves[i])->title);
    }
    ThingKind besides = phase->chorus ? phase->chorus : phase->summons;
    fprintf(out, " | %s |\n", besides ? thing_row(besides)->title : "Nothing");
}

static void print_tables(FILE *out) {
    for (const ThingRow *row = thing_rows; row < thing_rows + THING_KIND_COUNT; row++) {
        if (row->warden.depth > 0) {
            fprintf(out,
                    "\n### %s\n\nDepth %d, in %s. It has %d health, and without an opening it takes %d%% of "
                    "any harm.\n\n",
                    row->title, row->warden.depth, row->warden.hall_title, row->enemy.health.base,
                    row->warden.guarded_percent);
            fputs("| Phase | Opening | Moves, in turn | Also |\n|---|---|---|---|\n", out);
            for (int phase = 0; phase < WARDEN_PHASES; phase++) {
                print_phase(out, phase + 1, &row->warden.phases[phase]);
            }
        }
    }
    fputs("\n### Threats\n\n| Threat | Warning | Harm | Answer |\n|---|---|---|---|\n", out);
    for (const ThingRow *row = thing_rows; row < thing_rows + THING_KIND_COUNT; row++) {
        if (row->threat.shape != THREAT_NONE) {
            fprintf(out, "| %s | %.1f s | %d", row->title,
                    (double)row->threat.warning_ticks / TICKS_PER_SECOND, row->threat.damage);
            if (row->threat.oil_ticks > 0) {
                fprintf(out, ", and %d s of oil", row->threat.oil_ticks / TICKS_PER_SECOND);
            }
            fprintf(out, "%s | %s |\n", row->threat.dousing_reach > 0 ? ", and puts out near fires" : "",
                    row->hint);
        }
    }
}

/* As it should be. */
static char *fresh_page(const char *page) {
    const char *end = strstr(page, LAST_WRITTEN_WORDS);
    assert_non_null(end);
    char *text;
    size_t size;
    FILE *out = open_memstream(&text, &size);
    fprintf(out, "%.*s%s", (int)(end - page), page, LAST_WRITTEN_WORDS);
    print_tables(out);
    fclose(out);
    return text;
}

TEST(the_tables_are_those_of_the_rows) {
    char *page = file_read(PAGE, 1 << 20, NULL, &(Problem){""});
    char *fresh = fresh_page(page);
    assert_string_equal(page, fresh);
    free(fresh);
    free(page);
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
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_tables_are_those_of_the_rows)};
    return argc == 2 && strcmp(argv[1], "--write") == 0 ? write_page()
                                                        : cmocka_run_group_tests(tests, NULL, NULL);
}
