/* Generates the tables at the end of docs/weapons.md, and checks the page against them. */
#include "common/content/weapon_words.h"
#include "common/os/file.h"
#include "tests/support/test.h"

#include <stdlib.h>
#include <string.h>

#define PAGE GLOAM_SOURCE_DIR "/docs/weapons.md"
#define LAST_WRITTEN_WORDS "content_weapons_test --write`.\n"

static double cells_of(Fixed length) {
    return (double)length / FIXED_ONE;
}

static void write_effects(FILE *out, const WeaponRow *row) {
    const ThingRow *launched = thing_row(row->launches);
    const ThingRow *left = thing_row(launched->projectile.leaves);
    const struct {
        const char *before;
        double amount;
        const char *after;
    } effects[] = {{"Spreads", row->spread * 90.0 / ANGLE_QUARTER, " degrees each way"},
                   {"Flies", cells_of(launched->projectile.speed) * TICKS_PER_SECOND, " cells a second"},
                   {"Knocks back", cells_of(row->knock_back) * MAX(row->pellets, 1), " cells"},
                   {"Bats a ghost", cells_of(row->ghost_shove), " cells"},
                   {"Passes through", row->pierces, " enemies"},
                   {"Deals", row->ambush_percent, "% more to a sleeper"},
                   {"Bounces", row->bounces, " times"},
                   {"Deals", row->fuel_ticks > 0 ? STARVED_DAMAGE_PERCENT : 0, "% with no oil"},
                   {"Burns for", (double)left->item.burn_ticks / TICKS_PER_SECOND, " s"},
                   {"Lights", cells_of(left->light), " cells"},
                   {"Scorches for", (double)left->weapon.damage.base * TICKS_PER_SECOND / FLARE_PULSE_TICKS,
                    " a second"}};
    for (size_t i = 0; i < COUNT_OF(effects); i++) {
        if (effects[i].amount > 0) {
            fprintf(out, " %s %.*g%s.", effects[i].before, effects[i].amount < 10 ? 2 : 3, effects[i].amount,
                    effects[i].after);
        }
    }
}

static char *make_tables(void) {
    char *text;
    size_t size;
    FILE *out = file_open_memory(&text, &size);
    fputs("\n| Weapon | Name in files | From depth | Harm | Loading | Reach | Also "
          "|\n|---|---|---|---|---|---|---|\n",
          out);
    for (ThingKind kind = 0; kind < THING_KIND_COUNT; kind++) {
        const ThingRow *row = thing_row(kind);
        if (thing_is(kind, CATEGORY_WEAPON)) {
            WeaponWords words = weapon_words(kind, &(Build){0}, 0);
            fprintf(out, "| %s | `%s` | %d | %s | %s | %s |", row->title, row->name,
                    MAX(row->spawn.from_depth, 1), words.damage, words.magazine, words.reach);
            write_effects(out, &row->weapon);
            fputs(" |\n", out);
        }
    }
    fclose(out);
    return text;
}

static bool must_write;

TEST(the_page_gives_the_numbers_of_the_rows) {
    size_t size;
    char *page = file_read(PAGE, 1 << 20, &size, &(Problem){""});
    assert_non_null(page);
    const char *mark = strstr(page, LAST_WRITTEN_WORDS);
    assert_non_null(mark);
    size_t kept = (size_t)(mark - page) + strlen(LAST_WRITTEN_WORDS);
    char *tables = make_tables();
    if (must_write) {
        FILE *out = fopen(PAGE, "w");
        assert_non_null(out);
        fprintf(out, "%.*s%s", (int)kept, page, tables);
        fclose(out);
    } else {
        assert_string_equal(page + kept, tables);
    }
    free(tables);
    free(page);
}

int main(int count, char **arguments) {
    must_write = count > 1 && strcmp(arguments[1], "--write") == 0;
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_page_gives_the_numbers_of_the_rows)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
