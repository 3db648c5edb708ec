/* What brings enemies upon a party, and what keeps it from blundering into them. */
#include "tests/unit/game/party.h"

/* Counts what comes for a player who stands through some waves, and clears it away before it can hurt. */
static void count_arrivals(bool is_shuttered, int counts[THING_KIND_COUNT]) {
    camp(1, 7);
    stage(ada, "depth 4");
    for (int tick = 0; tick < 6 * (EXPEDITION->quiet_ticks + EXPEDITION->wave_ticks); tick++) {
        hold(ada, (Input){.shutter = is_shuttered});
        ada->hero.health = hero_full_health(&ada->hero, EXPEDITION);
        run_ticks(1);
        for (size_t i = game->hunters.count; i-- > 0;) {
            const Hunter *hunter = game->hunters.items[i];
            if (thing_has(hunter->look.kind, ROAMS)) {
                counts[hunter->look.kind]++;
                hunter_remove(game, i);
            }
        }
        hunters_index(game);
    }
}

TEST(a_flame_draws_stalkers_and_the_dark_only_shades) {
    int lit[THING_KIND_COUNT] = {0}, dark[THING_KIND_COUNT] = {0};
    count_arrivals(false, lit);
    count_arrivals(true, dark);
    assert_true(lit[THING_STALKER] >= 3);
    assert_int_equal(dark[THING_STALKER], 0);
    assert_true(dark[THING_SHADE] >= 3);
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
        PARTY_TEST(a_sprint_wakes_a_sleeper_that_a_shuttered_walk_does_not),
        PARTY_TEST(a_door_does_not_open_from_the_side_that_has_no_rune),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
