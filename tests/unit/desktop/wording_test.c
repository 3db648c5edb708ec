/* What the screen says must be so. */
#include "client/desktop/hud/wording.h"
#include "server/game/core/hero.h"
#include "tests/support/test.h"

#include <string.h>

TEST(a_new_level_names_what_it_has_raised_and_nothing_else) {
    for (Mode mode = 0; mode < MODE_COUNT; mode++) {
        const Rules *rules = mode_rules(mode);
        for (ThingKind weapon = 0; weapon < THING_KIND_COUNT; weapon++) {
            Hero hero = hero_new(rules);
            hero.weapon = weapon;
            while (thing_is(weapon, CATEGORY_WEAPON) && hero.level < 40) {
                HeroSheet before = hero_sheet(&hero, rules);
                hero.level++;
                HeroSheet after = hero_sheet(&hero, rules);
                Wording said = wording_of_event(&(Event){.kind = EVENT_LEVEL, .amount = hero.level}, rules);
                assert_int_equal(strstr(said.text, "health") != NULL, after.full_health > before.full_health);
                assert_int_equal(strstr(said.text, "damage") != NULL, after.shot_damage > before.shot_damage);
            }
        }
    }
}

TEST(a_locked_door_says_where_its_key_is) {
    static View view;
    view.terrain.maze = maze_create((MazeDesc){.seed = 1}, MAZE_VIEWER_SECTORS);
    VaultLayout layout = *maze_vault(view.terrain.maze, vault_site(1, (Cell){.depth = 1}));
    view.body.position = cell_centre(vault_room_middle(&layout, 1));
    assert_contains(wording_of_lock(&view), "another room");
    view.things[view.thing_count++] = (ViewEntity){.look.kind = THING_KEY, .position = view.body.position};
    assert_contains(wording_of_lock(&view), "this room");
    view.things[0].position = cell_centre(vault_room_middle(&layout, 2));
    assert_contains(wording_of_lock(&view), "another room");
    view.body.position = cell_centre(vault_doorstep(&layout));
    assert_contains(wording_of_lock(&view), "no key");
    maze_destroy(view.terrain.maze);
}

TEST(a_name_keeps_its_capitals_in_a_sentence_and_a_common_noun_loses_its_own) {
    const Rules *rules = mode_rules(MODE_EXPEDITION);
    for (ThingKind kind = 0; kind < THING_KIND_COUNT; kind++) {
        if (thing_is(kind, CATEGORY_RELIC)) {
            Event event = {.kind = EVENT_CHOICE, .thing = kind, .name = "Flint"};
            assert_contains(wording_of_event(&event, rules).text, thing_row(kind)->title);
        }
    }
    assert_string_equal(wording_of_thing(THING_ARCHER).text, "an archer");
    assert_string_equal(wording_of_thing(THING_SEXTON).text, "the Sexton");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_new_level_names_what_it_has_raised_and_nothing_else),
        cmocka_unit_test(a_locked_door_says_where_its_key_is),
        cmocka_unit_test(a_name_keeps_its_capitals_in_a_sentence_and_a_common_noun_loses_its_own),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
