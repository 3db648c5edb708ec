/* What a client makes of a real fight: flinches, debris, marks and remains. */
#include "client/core/effects.h"
#include "tests/integration/scenarios/scenario.h"

static Effects effects;
static Scene scene;

static void watch_view(SimClient *client, Micros now) {
    (void)now;
    if (sim_is_joined(client)) {
        const View *view = sim_view(client);
        effects_update(&effects, view);
        if (view->terrain.maze) {
            view_to_scene(view, &scene);
            effects_show(&effects, &scene);
        }
    }
}

/* Ada stands in a corridor, facing east. The effects are hers, or those of a mate beside her. */
static SimClient *join_in_corridor(Sim *sim, bool does_mate_watch) {
    effects = (Effects){0};
    sim->options.staging = true;
    sim_start_server(sim);
    SimClient *watcher = JOIN(.name = "bob", .frame = SIM_FRAME, .after_update = watch_view);
    SimClient *ada = does_mate_watch ? JOIN(.name = "ada", .frame = SIM_FRAME) : watcher;
    must_stage(ada, "peace");
    Position place = cell_centre(stage_calm_corridor(sim, 3, 5));
    stage_place(watcher, place, 0);
    stage_place(ada, place, 0);
    sim_run_ms(sim, 500);
    return ada;
}

static void fire_once(SimClient *client) {
    uint64_t shots = sim_state(client)->counts.shots;
    client->controls.fire = true;
    SIM_RUN_UNTIL(client->sim, sim_state(client)->counts.shots > shots, 3000);
    client->controls.fire = false;
}

static const SceneThing *shown(ThingKind kind) {
    for (size_t i = 0; i < scene.thing_count; i++) {
        if (scene.things[i].look.kind == kind) {
            return &scene.things[i];
        }
    }
    return NULL;
}

static void check_a_miss(Sim *sim, bool does_mate_watch) {
    SimClient *ada = join_in_corridor(sim, does_mate_watch);
    fire_once(ada);
    sim_run_ms(sim, 1500);
    Shot shot = shot_of_body(&sim_view(ada)->body, VIEW_DISTANCE, &sim_view(ada)->terrain);
    assert_int_equal(scene.impact_count, 1);
    assert_int_equal(scene.mark_count, 1);
    assert_true(position_within(scene.marks[0].position, shot_end(&shot), CELLS(0.02)));
    assert_int_equal(scene.marks[0].facing, SIDE_WEST);
    sim_run_ms(sim, 20000);
    assert_true(scene.impact_count == 0 && scene.marks[0].strength == 1 && scene.marks[0].heat == 0);
    AWAIT(scene.mark_count == 0, (int64_t)MARK_SECONDS * 1000);
}

SCENARIO(a_miss_leaves_one_mark_on_the_wall_for_a_while) {
    check_a_miss(sim, false);
}

SCENARIO(so_does_a_mates) {
    check_a_miss(sim, true);
}

SCENARIO(an_enemy_flinches_from_a_mates_shot_and_its_remains_outlast_the_servers) {
    SimClient *ada = join_in_corridor(sim, true);
    must_stage(ada, "spawn stalker 3");
    AWAIT(shown(THING_STALKER), 1000);
    fire_once(ada);
    AWAIT(shown(THING_STALKER)->wound.flinch > 0.5F, 500);
    assert_true(shown(THING_STALKER)->wound.heading == 0);
    sim_run_ms(sim, 200);
    assert_int_equal(scene.impact_count, 1);
    assert_int_equal(scene.impacts[0].struck, thing_row(THING_STALKER)->made_of);

    ada->controls.fire = true;
    AWAIT(shown(THING_STALKER)->wound.dead_seconds > 0, 3000);
    ada->controls.fire = false;
    EntityId id = (EntityId)shown(THING_STALKER)->id;
    AWAIT(!sim_seen(ada, id), 6000);
    sim_run_ms(sim, 10000);
    assert_true(shown(THING_STALKER) && shown(THING_STALKER)->wound.decay == 0);
    AWAIT(!shown(THING_STALKER), (int64_t)REMAINS_SECONDS * 1000);
}

SCENARIO(a_long_fight_keeps_only_its_newest_marks) {
    SimClient *ada = join_in_corridor(sim, false);
    const View *view = sim_view(ada);
    Shot shot;
    for (uint32_t i = 0; i < 3000; i++) {
        shot = shot_aim(position_add(view->body.position, (Offset){(Fixed)(i % 30) * CELLS(0.1), 0}),
                        (Angle)(i * 4099), (int)(i % 41) - 20, VIEW_DISTANCE, &view->terrain);
        assert_true(traces_add_miss(&effects.traces, (Occasion){&view->terrain, effects.now, i}, &shot,
                                    IMPACT_BULLET));
    }
    assert_int_equal(effects.traces.mark_count, SCENE_MARKS_MAX);
    assert_int_equal(effects.traces.impact_count, SCENE_IMPACTS_MAX);
    assert_true(position_within(effects.traces.marks[SCENE_MARKS_MAX - 1].shown.position, shot_end(&shot),
                                CELLS(0.02)));
}

/* The next shot and the next wound are known before the view has reached the last. */
TEST(rapid_shots_and_wounds_show_in_a_view_that_is_well_behind) {
    static Snapshot snapshot;
    static ViewEntity things[VIEW_ENTITIES_MAX];
    Interpolator interpolator = {0};
    Position place = cell_centre((Cell){0, 0, 1});
    snapshot.head.entity_count = 1;
    for (uint8_t round = 0; round < 20; round++) {
        snapshot.head.tick = 100 + 4 * round;
        snapshot.entities[0] =
            entity_of_thing(1, (Look){.kind = THING_PLAYER, .health = (uint8_t)(100 - round)}, place, 0);
        snapshot.entities[0].shots = round % 4;
        FractionalTick view = fractional_tick(snapshot.head.tick - 7);
        interpolator_add_snapshot(&interpolator, &snapshot, view);
        if (round > 3) {
            assert_int_equal(interpolator_sample(&interpolator, CATEGORY_NONE, view, place, things), 1);
            assert_true(things[0].shot_age == 1 && things[0].hurt_age == 1);
        }
    }
    interpolator_clear(&interpolator);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PREPARED(a_miss_leaves_one_mark_on_the_wall_for_a_while),
        PREPARED(so_does_a_mates),
        PREPARED(an_enemy_flinches_from_a_mates_shot_and_its_remains_outlast_the_servers),
        PREPARED(a_long_fight_keeps_only_its_newest_marks),
        cmocka_unit_test(rapid_shots_and_wounds_show_in_a_view_that_is_well_behind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
