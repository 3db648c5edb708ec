#include "common/world/ghost_life.h"

#include "common/world/maze.h"
#include "tests/support/classic.h"
#include "tests/support/test.h"

enum { CROWD_MAX = 2048 };

static GhostSighting crowd[CROWD_MAX];

/* One depth for each size of tile. */
static const Depth depths[] = {1, 2, DEPTH_MAX};

TEST(paths_are_smooth_even_where_the_tick_wraps) {
    const Tick starts[] = {0, INT32_MAX - 100, (Tick)UINT32_MAX - 100, INT64_C(1) << 40};
    for (size_t round = 0; round < 12; round++) {
        size_t count =
            ghosts_near(round, (Position){.depth = depths[round % 3]}, 24 * FIXED_ONE, 0, crowd, 20);
        assert_true(count > 5);
        for (size_t i = 0; i < count; i++) {
            Tick start = starts[round % 4];
            Position last = ghost_position(&crowd[i].ghost, start);
            Offset last_step = position_offset(ghost_position(&crowd[i].ghost, start - 1), last);
            int64_t travelled = 0;
            for (Tick tick = start + 1; tick < start + 3000; tick++) {
                Position now = ghost_position(&crowd[i].ghost, tick);
                Offset step = position_offset(last, now);
                assert_between(offset_length(step), 0, GHOST_SPEED_LIMIT);
                /* One cell a second, each second. */
                assert_between(offset_length((Offset){step.x - last_step.x, step.y - last_step.y}), 0,
                               FIXED_ONE / (TICKS_PER_SECOND * TICKS_PER_SECOND));
                travelled += offset_length(step);
                last = now;
                last_step = step;
            }
            assert_true(travelled > 5 * FIXED_ONE);
        }
    }
}

/* The wide search is made at another tick, so that none of its pruning is shared with the narrow one. */
TEST(the_ghosts_near_are_exactly_those_in_range) {
    Random random = {1};
    for (int round = 0; round < 600; round++) {
        uint64_t seed = random_next(&random);
        Position centre = {round % 2 ? random_next(&random) : 0, round % 2 ? random_next(&random) : 0,
                           depths[round % 3]};
        Tick tick = (Tick)(random_next(&random) >> 20);
        Fixed range = random_between(&random, FIXED_ONE, VIEW_DISTANCE + 4 * FIXED_ONE);
        GhostSighting near[GHOSTS_NEAR_MAX];
        size_t count = ghosts_near(seed, centre, range, tick, near, GHOSTS_NEAR_MAX);
        size_t all = ghosts_near(seed, centre, 70 * FIXED_ONE, 0, crowd, CROWD_MAX);
        assert_true(count < GHOSTS_NEAR_MAX && all < CROWD_MAX);
        size_t matched = 0;
        for (size_t i = 0; i < all; i++) {
            Position position = ghost_position(&crowd[i].ghost, tick);
            if (position_within(centre, position, range)) {
                assert_true(matched < count);
                assert_int_equal(near[matched].ghost.key, crowd[i].ghost.key);
                assert_true(position_equal(near[matched++].position, position));
            }
        }
        assert_int_equal(matched, count);
    }
}

TEST(the_ghosts_that_a_viewer_can_meet_have_their_own_tags) {
    for (size_t depth = 0; depth < COUNT_OF(depths); depth++) {
        bool taken[1 << GHOST_TAG_BITS] = {0};
        size_t count =
            ghosts_near(1, (Position){.depth = depths[depth]}, 70 * FIXED_ONE, 0, crowd, CROWD_MAX);
        assert_true(count > 100);
        for (size_t i = 0; i < count; i++) {
            assert_true(crowd[i].ghost.tag < COUNT_OF(taken) && !taken[crowd[i].ghost.tag]);
            taken[crowd[i].ghost.tag] = true;
        }
    }
}

static const Ghost ghost = {.key = UINT64_C(0x8000000000000000)};

static Fixed radius_at(GhostState state, Tick tick) {
    return ghost_radius(&ghost, ghost_state_at(state, tick), tick);
}

TEST(an_attack_swells_ever_faster_bursts_and_rests) {
    assert_true(ghost_is_settled(CALM_GHOST, 0));
    GhostState attack = ghost_start_attack(CALM_GHOST, 0);
    Fixed own = radius_at(CALM_GHOST, 0);
    assert_int_equal(radius_at(attack, 0), own);
    assert_int_equal(radius_at(attack, TELEGRAPH_TICKS), own);
    Tick burst = TELEGRAPH_TICKS + DRIFTER->swell_ticks;
    Fixed last_growth = 0;
    for (Tick tick = TELEGRAPH_TICKS; tick < burst; tick += 10) {
        Fixed growth = radius_at(attack, tick + 10) - radius_at(attack, tick);
        assert_true(growth > last_growth);
        last_growth = growth;
    }
    assert_int_equal(ghost_state_at(attack, burst).pose, POSE_BURSTING);
    assert_int_equal(radius_at(attack, burst), DRIFTER->burst_radius);
    Tick calm = burst + DRIFTER->burst_ticks;
    assert_int_equal(radius_at(attack, calm), own);
    assert_false(ghost_can_attack(ghost_state_at(attack, calm), calm + DRIFTER->rest_ticks - 1));
    assert_true(ghost_is_settled(ghost_state_at(attack, calm), calm + DRIFTER->rest_ticks));
}

TEST(a_wound_shrinks_a_ghost_and_heals) {
    GhostState hurt = ghost_drain(CALM_GHOST, 40, 100);
    assert_int_equal(ghost_life(hurt, 100), 60);
    assert_true(radius_at(hurt, 100) < radius_at(CALM_GHOST, 100));
    assert_false(ghost_is_settled(hurt, 100 + 40 * DRIFTER->ticks_per_life - 1));
    assert_true(ghost_is_settled(hurt, 100 + 40 * DRIFTER->ticks_per_life));
}

TEST(draining_cancels_the_attack_and_the_ghost_returns) {
    GhostState wounded = ghost_drain(ghost_start_attack(CALM_GHOST, 0), 60, 50);
    assert_int_equal(wounded.pose, POSE_SWELLING);
    GhostState banished = ghost_drain(wounded, 40, 60);
    Tick back = 60 + DRIFTER->banished_ticks;
    Tick whole = back + LOOK_FULL_HEALTH * DRIFTER->ticks_per_life;
    GhostState stepped = banished;
    for (Tick tick = 60; tick < whole; tick++) {
        stepped = ghost_state_at(stepped, tick);
        assert_int_equal(stepped.pose, tick < back ? POSE_BANISHED : POSE_REGENERATING);
        assert_false(ghost_is_solid(stepped));
        assert_between(radius_at(banished, tick + 1) - ghost_radius(&ghost, stepped, tick), 0,
                       tick < back ? 0 : FIXED_ONE / 100);
    }
    assert_true(ghost_is_solid(ghost_state_at(banished, whole)));
    assert_int_equal(radius_at(banished, whole), radius_at(CALM_GHOST, 0));
    Tick much_later = INT64_C(1) << 40;
    assert_true(ghost_is_settled(ghost_state_at(banished, much_later), much_later));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(paths_are_smooth_even_where_the_tick_wraps),
        cmocka_unit_test(the_ghosts_near_are_exactly_those_in_range),
        cmocka_unit_test(the_ghosts_that_a_viewer_can_meet_have_their_own_tags),
        cmocka_unit_test(an_attack_swells_ever_faster_bursts_and_rests),
        cmocka_unit_test(a_wound_shrinks_a_ghost_and_heals),
        cmocka_unit_test(draining_cancels_the_attack_and_the_ghost_returns),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
