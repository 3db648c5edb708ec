/* What brings enemies upon a party, and what keeps it from blundering into them. */
#include "server/game/core/lairs.h"
#include "tests/unit/game/party.h"

typedef struct Arrivals {
    int counts[THING_KIND_COUNT];
    int most_at_once;
} Arrivals;

/* Counts what comes for a player who stands through some waves, and clears it away before it can hurt. */
static Arrivals count_arrivals(const char *depth, bool is_shuttered) {
    Arrivals arrivals = {0};
    camp(1, 7);
    stage(ada, depth);
    for (int tick = 0; tick < 6 * (EXPEDITION->quiet_ticks + EXPEDITION->wave_ticks); tick++) {
        hold(ada, (Input){.shutter = is_shuttered});
        ada->hero.health = hero_full_health(&ada->hero, EXPEDITION);
        run_ticks(1);
        int at_once = 0;
        for (size_t i = game->hunters.count; i-- > 0;) {
            const Hunter *hunter = game->hunters.items[i];
            if (!thing_has(hunter->look.kind, NEEDED)) {
                arrivals.counts[hunter->look.kind]++;
                at_once++;
                hunter_remove(game, i);
            }
        }
        arrivals.most_at_once = MAX(arrivals.most_at_once, at_once);
        hunters_index(game);
    }
    return arrivals;
}

TEST(a_flame_draws_stalkers_and_the_dark_only_shades) {
    Arrivals lit = count_arrivals("depth 4", false), dark = count_arrivals("depth 4", true);
    assert_true(lit.counts[THING_STALKER] >= 3);
    assert_int_equal(dark.counts[THING_STALKER], 0);
    assert_true(dark.counts[THING_SHADE] >= 3);
}

TEST(hunters_come_singly_at_first_and_deep_down_in_packs_with_patrols_among_them) {
    Arrivals first = count_arrivals("depth 1", false), deep = count_arrivals("depth 8", false);
    assert_int_equal(first.most_at_once, 1);
    assert_int_equal(first.counts[THING_GUARD] + first.counts[THING_BRUTE], 0);
    assert_int_equal(deep.most_at_once, 3);
    assert_true(deep.counts[THING_GUARD] > 0 && deep.counts[THING_BRUTE] > 0);
}

TEST(each_mate_adds_less_menace_than_the_last_and_none_at_the_first_depth) {
    const int sizes[] = {1, 2, 4, 8}, menaces[] = {56, 70, 77, 80};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        camp(sizes[i], 7);
        assert_int_equal(lairs_menace(game, ada), 0);
        stage(ada, "depth 9");
        assert_int_equal(lairs_menace(game, ada), menaces[i]);
    }
}

TEST(three_learn_half_as_much_from_a_kill_as_one_and_score_the_same) {
    camp(3, 7);
    player_earn(game, ada, 40);
    assert_int_equal(bob->hero.experience, 20);
    assert_int_equal(bob->hero.score, 40);
}

TEST(a_sprint_wakes_a_sleeper_that_a_shuttered_walk_does_not) {
    land(1, DEMAND_BEACONS);
    Hunter *sleeper = put_stalker(game, cell_shift(position_cell(player_position(ada)), 5, 0), 100, 1, 0);
    sleeper->is_staged = true;
    Position start = player_position(ada);
    for (int sprints = 0; sprints < 2; sprints++) {
        for (int tick = 0; tick < 2 * SCAN_TICKS; tick++) {
            hold(ada, (Input){.forward = 1, .shutter = true, .sprint = sprints});
            run_ticks(1);
            ada->hero.body.position = start;
        }
        assert_int_equal(sleeper->look.pose, sprints ? POSE_READY : POSE_ASLEEP);
    }
}

TEST(a_door_does_not_open_from_the_side_that_has_no_rune) {
    land(1, DEMAND_BEACONS);
    game->expedition.is_gate_open = true;
    put(ada, cell_centre(game->expedition.plan.doorstep));
    Vault *vault = depth_vault(game);
    vault->doors.locked = vault->plated = 0;
    int door = vault->layout.passage_count - 1;
    Passage passage = vault->layout.passages[door];
    Cell before = cell_shift(vault->layout.sector, passage.doorway.x, passage.doorway.y);
    vault->rooms[passage.to].revealed = true;
    run_ticks(1);
    events[EVENT_UNBARRED] = 0;
    put(ada, cell_centre(cell_beside(before, passage.doorway.side)));
    run_ms(1000);
    assert_true(terrain_blocks(&game->terrain, before, passage.doorway.side));
    vault->rooms[passage.from].revealed = true;
    run_ms(1000);
    assert_false(terrain_blocks(&game->terrain, before, passage.doorway.side));
    assert_int_equal(events[EVENT_UNBARRED], 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PARTY_TEST(a_flame_draws_stalkers_and_the_dark_only_shades),
        PARTY_TEST(hunters_come_singly_at_first_and_deep_down_in_packs_with_patrols_among_them),
        PARTY_TEST(each_mate_adds_less_menace_than_the_last_and_none_at_the_first_depth),
        PARTY_TEST(three_learn_half_as_much_from_a_kill_as_one_and_score_the_same),
        PARTY_TEST(a_sprint_wakes_a_sleeper_that_a_shuttered_walk_does_not),
        PARTY_TEST(a_door_does_not_open_from_the_side_that_has_no_rune),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
