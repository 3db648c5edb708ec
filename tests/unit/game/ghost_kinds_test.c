/* Each ghost's own rule and its answer, and what a burst does. */
#include "common/world/ghost_file.h"
#include "server/game/core/burst.h"
#include "server/game/core/ghosts.h"
#include "server/game/meeting.h"
#include "tests/unit/game/arena.h"

static Ghost ghost;

/* Ada stands that far from one, which alone is not at peace. */
static void meet(int size, int depth, ThingKind kind, int cells) {
    land_at_depth(size, depth);
    Meeting meeting;
    assert_true(meeting_find(game, player_position(ada), kind, cells, &meeting));
    ghost = meeting.ghost;
    char order[32];
    snprintf(order, sizeof order, "meet %s %d", thing_row(kind)->name, cells);
    stage(ada, order);
    assert_int_equal(game->staged_ghost, ghost.key);
}

static GhostState now(void) {
    return ghosts_state(game, &ghost);
}

static Position whereabouts(void) {
    return ghost_position(&ghost, game_tick(game));
}

static void await_ghost(Pose pose) {
    for (int i = 0; now().pose != pose; i++) {
        assert_true(i < 10 * TICKS_PER_SECOND);
        run_ticks(1);
    }
}

static void shoot(int amount) {
    harm_deal(game, (Victim){.ghost = &ghost}, (Harm){.amount = amount, .by = ada, .with = THING_PISTOL});
}

TEST(a_drifters_burst_wounds_a_player_once) {
    meet(1, 2, THING_DRIFTER, 1);
    await_ghost(POSE_BURSTING);
    run_ticks(1);
    /* Its swelling may have touched her just before. */
    ada->next_ghost_hurt = 0;
    ada->hero.health = 100;
    events[EVENT_DAMAGE] = 0;
    run_ticks(thing_row(THING_DRIFTER)->ghost.burst_ticks - 2);
    assert_int_equal(events[EVENT_DAMAGE], 1);
    assert_int_equal(wounds(ada), growth_at(thing_row(THING_DRIFTER)->ghost.burst_damage, 2));
}

TEST(a_burst_wounds_a_hunter_once_and_its_provoker_has_the_credit) {
    meet(1, 2, THING_DRIFTER, 4);
    await_ghost(POSE_SWELLING);
    run_ticks((int)(now().start - game_tick(game)) + thing_row(THING_DRIFTER)->ghost.swell_ticks - 2);
    Hunter *hunter = hunter_spawn(game, THING_BRUTE, position_cell(whereabouts()), 0);
    hunter->position = whereabouts();
    hunter_wake(game, hunter, ada);
    hunter->speed = 0;
    run_ms(1000);
    int damage = growth_at(thing_row(THING_DRIFTER)->ghost.hunter_damage, 2);
    assert_int_equal(hunter->full_health - hunter->health, damage);

    hunter->health = 1;
    burst_strike(game, (Burst){hunter->position, FIXED_ONE, 1, THING_DRIFTER, ada});
    assert_int_equal(ada->hero.kills, 1);
}

TEST(a_burst_sets_off_a_ghost_that_has_seen_nobody) {
    meet(1, 2, THING_DRIFTER, 4);
    hold(ada, (Input){.shutter = true});
    run_ms(500);
    assert_int_equal(now().pose, POSE_READY);
    burst_strike(game, (Burst){player_position(ada), FIXED_ONE, 1, THING_DRIFTER, ada});
    assert_int_equal(now().pose, POSE_READY);
    burst_strike(game, (Burst){player_position(ada), CELLS(3.2), 1, THING_DRIFTER, ada});
    assert_int_equal(now().pose, POSE_SWELLING);
    assert_int_equal(ghosts_find(game, &ghost)->provoker, ada->id);
}

/* She keeps to the last walker's place for as long as the pose lasts. */
static int wounds_in_file(Pose pose) {
    await_ghost(pose == POSE_ASLEEP ? POSE_STRIKING : POSE_ASLEEP);
    await_ghost(pose);
    Position home = player_position(ada);
    ada->hero.health = 100;
    for (Tick end = now().start; ghost_state_at(now(), game_tick(game) + 1).start == end; run_ticks(1)) {
        Position walkers[GHOST_FILE_MAX];
        Cell cell =
            position_cell(walkers[ghost_file(&ghost, THING_PROCESSION, game_tick(game), walkers) - 1]);
        Position last = walkers[GHOST_FILE_MAX - 1];
        ada->hero.body.position =
            position_add(last, offset_scale(position_offset(last, cell_centre(cell)), FIXED_ONE / 2));
    }
    ada->hero.body.position = home;
    return wounds(ada);
}

TEST(a_procession_hurts_only_on_its_beat_and_cannot_be_hurt) {
    meet(1, 2, THING_PROCESSION, 3);
    assert_int_equal(wounds_in_file(POSE_ASLEEP), 0);
    assert_int_equal(wounds_in_file(POSE_WINDING_UP), 0);
    assert_true(wounds_in_file(POSE_STRIKING) > 0);
    assert_int_equal(ada->vitals.hurt.cause, THING_PROCESSION);
    shoot(1000);
    burst_strike(game, (Burst){whereabouts(), FIXED_ONE, 1000, THING_DRIFTER, ada});
    assert_null(ghosts_find(game, &ghost));
}

TEST(a_files_beat_and_places_follow_from_the_tick_alone) {
    meet(1, 2, THING_PROCESSION, 3);
    GhostState first = ghost_undisturbed(&ghost, MODE_EXPEDITION, 0);
    for (Tick tick = 1; tick < INT64_C(1) << 40; tick += tick / 3 + 1) {
        GhostState fresh = ghost_undisturbed(&ghost, MODE_EXPEDITION, tick);
        assert_int_equal(ghost_state_at(first, tick).pose, fresh.pose);
        assert_int_equal(ghost_state_at(first, tick).start, fresh.start);
        Position walkers[GHOST_FILE_MAX];
        Position later[GHOST_FILE_MAX];
        ghost_file(&ghost, THING_PROCESSION, tick + 1, later);
        for (size_t i = ghost_file(&ghost, THING_PROCESSION, tick, walkers); i-- > 0;) {
            assert_true(position_within(walkers[i], ghost_position(&ghost, tick),
                                        ghost_file_reach(THING_PROCESSION) + CELLS(0.01)));
            assert_true(position_within(walkers[i], later[i], 2 * GHOST_SPEED_LIMIT));
        }
    }
}

TEST(a_leech_drinks_from_an_open_torch_and_gives_it_back_when_banished) {
    meet(1, 5, THING_LEECH, 3);
    await_ghost(POSE_BURSTING);
    int32_t before = ada->hero.fuel_ticks;
    run_ms(1000);
    int32_t drunk = TICKS_PER_SECOND * thing_row(THING_LEECH)->ghost.thirst;
    assert_in_range(before - ada->hero.fuel_ticks, drunk, drunk + 2 * TICKS_PER_SECOND);
    assert_int_equal(events[EVENT_DRAINED], 1);

    hold(ada, (Input){.shutter = true});
    run_ticks(1);
    before = ada->hero.fuel_ticks;
    run_ms(1000);
    assert_true(ghost_is_drinking(now()));
    assert_int_equal(ada->hero.fuel_ticks, before);
    shoot(1000);
    assert_in_range(ada->hero.fuel_ticks - before, drunk, drunk + TICKS_PER_SECOND);
    assert_int_equal(wounds(ada), 0);
}

TEST(a_leech_does_not_notice_a_shuttered_torch_however_near) {
    meet(1, 5, THING_LEECH, 1);
    hold(ada, (Input){.shutter = true});
    run_ms(4000);
    assert_null(ghosts_find(game, &ghost));
}

TEST(a_weeper_is_hurt_only_when_a_mates_light_is_on_her_too) {
    meet(2, 11, THING_WEEPER, 3);
    run_ticks(1);
    shoot(60);
    assert_int_equal(now().life, LOOK_FULL_HEALTH);
    assert_int_equal(now().pose, POSE_SWELLING);
    put(bob, player_position(ada));
    shoot(60);
    assert_int_equal(now().life, 50);
}

TEST(a_lone_player_plants_her_torch_for_a_second_light) {
    meet(1, 11, THING_WEEPER, 3);
    run_ticks(SCAN_TICKS + 1);
    shoot(1000);
    assert_true(ghost_is_solid(now()));
    use(ada, 2);
    assert_non_null(ada->planted_torch);
    shoot(1000);
    assert_int_equal(now().pose, POSE_BANISHED);
    use(ada, 2);
    assert_null(ada->planted_torch);
}

TEST(a_ghost_cannot_be_staged_where_it_does_not_haunt) {
    land_at_depth(1, 2);
    assert_false(game_apply(game, &(GameCommand){COMMAND_STAGE, ada->slot, .order = "meet weeper 3"}));
    assert_false(game_apply(game, &(GameCommand){COMMAND_STAGE, ada->slot, .order = "meet stalker 3"}));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PARTY_TEST(a_drifters_burst_wounds_a_player_once),
        PARTY_TEST(a_burst_wounds_a_hunter_once_and_its_provoker_has_the_credit),
        PARTY_TEST(a_burst_sets_off_a_ghost_that_has_seen_nobody),
        PARTY_TEST(a_procession_hurts_only_on_its_beat_and_cannot_be_hurt),
        PARTY_TEST(a_files_beat_and_places_follow_from_the_tick_alone),
        PARTY_TEST(a_leech_drinks_from_an_open_torch_and_gives_it_back_when_banished),
        PARTY_TEST(a_leech_does_not_notice_a_shuttered_torch_however_near),
        PARTY_TEST(a_weeper_is_hurt_only_when_a_mates_light_is_on_her_too),
        PARTY_TEST(a_lone_player_plants_her_torch_for_a_second_light),
        PARTY_TEST(a_ghost_cannot_be_staged_where_it_does_not_haunt),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
