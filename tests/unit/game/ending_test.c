/* The choice that follows the last warden. */
#include "server/game/core/fight.h"
#include "tests/unit/game/party.h"

/* Ada watches the day break from just north of where the hole opens, with her back to it. */
static void win_on_the_hole(void) {
    camp(1, 7);
    stage(ada, "depth 12");
    stage(ada, "warden 0");
    run_ticks(WARDEN_PHASES + 2);
    ada->hero.body.position = position_add(hall_middle(12), (Offset){0, -thing_row(THING_HOLE)->radius / 2});
    run_ticks(ENDING_TICKS + TICKS_PER_SECOND);
    assert_int_equal(game->expedition.fight.stage, HALL_OPEN);
    assert_false(ada->hero.is_in_camp);
}

TEST(a_hero_under_whom_the_last_hole_opens_may_walk_off_it) {
    win_on_the_hole();
    hold(ada, (Input){.forward = INPUT_STRIDE});
    run_ms(1000);
    assert_false(ada->hero.is_in_camp);
    assert_false(position_within(ada->hero.body.position, hall_middle(12), thing_row(THING_HOLE)->radius));
}

TEST(a_step_further_in_takes_them_down) {
    win_on_the_hole();
    hold(ada, (Input){.forward = -INPUT_STRIDE});
    run_ms(1000);
    assert_true(ada->hero.is_in_camp && game->expedition.depth == 13);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PARTY_TEST(a_hero_under_whom_the_last_hole_opens_may_walk_off_it),
        PARTY_TEST(a_step_further_in_takes_them_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
