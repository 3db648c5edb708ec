#include "common/world/ray.h"
#include "server/clients/interest.h"
#include "tests/integration/scenarios/scenario.h"

#define CROWD 140
#define FRAME (SECOND / 60)

static ClientCounts sum_counts(const Sim *sim) {
    ClientCounts sum = {0};
    for (size_t i = 0; i < sim->clients.count; i++) {
        const ClientCounts *counts = &sim_state(sim->clients.items[i])->counts;
        sum.snapshots_used += counts->snapshots_used;
        sum.corrections += counts->corrections;
        sum.hits_seen += counts->hits_seen;
        sum.hits_confirmed += counts->hits_confirmed;
        sum.hits_forestalled += counts->hits_forestalled;
        sum.resumptions += counts->resumptions;
    }
    return sum;
}

static void join_bots(Sim *sim, int count, BotBehaviour behaviour, Impairment link, Micros frame) {
    for (int i = 0; i < count; i++) {
        sim_give_brain(sim_connect(sim, &(SimClientDesc){.link = link, .frame = frame}), behaviour,
                       (uint64_t)i);
    }
}

SCENARIO(input_shows_in_the_very_next_frame) {
    SimClient *ada = JOIN(.name = "ada", .link = BAD_LINK, .frame = SECOND / 240);
    stage_place(ada, cell_centre(stage_calm_corridor(sim, 2, 6)), 0);
    sim_run_ms(sim, 1003);
    Body before = sim_view(ada)->body;
    ada->controls = (Controls){.turn = 100, .forward = INPUT_STRIDE, .fire = true};
    SIM_RUN_UNTIL(sim, sim_view(ada)->body.heading != before.heading, 5);
    const View *view = sim_view(ada);
    assert_int_equal(view->body.heading, before.heading + 100);
    assert_true(position_offset(before.position, view->body.position).x > 0);
    assert_true(view->shot.age < 1);
    assert_int_equal(view->body.ammo, PISTOL->magazine - 1);
}

SCENARIO(on_a_bad_link_prediction_holds_and_hits_count) {
    join_bots(sim, 4, BEHAVIOUR_PLAY, BAD_LINK, FRAME);
    join_bots(sim, 4, BEHAVIOUR_ROAM, BAD_LINK, 0);
    sim_run_ms(sim, 240000);
    ClientCounts sum = sum_counts(sim);
    assert_int_equal(sum.resumptions, 0);
    assert_true(100 * sum.corrections < sum.snapshots_used);
    /* So that calling every hit forestalled cannot pass. */
    assert_true(sum.hits_confirmed > 500);
    assert_true(100 * sum.hits_confirmed >= 99 * (sum.hits_seen - sum.hits_forestalled));
}

static Hunter *stage_target(Sim *sim, Cell corridor, int health) {
    corridor.x += 3;
    return put_stalker(sim_game(sim), corridor, health, 0, 0);
}

SCENARIO(on_a_bad_link_each_confirmed_hit_does_its_damage) {
    SimClient *ada = JOIN(.name = "ada", .link = BAD_LINK);
    Cell corridor = stage_calm_corridor(sim, 3, 10);
    stage_place(ada, cell_centre(corridor), 0);
    const Hunter *hunter = stage_target(sim, corridor, 1000);
    AWAIT(sim_seen(ada, hunter->id), 1000);
    const ClientCounts *counts = &sim_state(ada)->counts;
    ada->controls.fire = true;
    AWAIT(counts->shots == 4, 3000);
    ada->controls.fire = false;
    sim_run_ms(sim, 600);
    assert_int_equal(counts->hits_seen, 4);
    assert_int_equal(counts->hits_confirmed, 4);
    assert_true(hunter->health < 1000);
    assert_int_equal(hunter->health, 1000 - 4 * hero_sheet(&sim_player(ada)->hero, CLASSIC).shot_damage);
}

SCENARIO(a_hit_on_what_a_mate_has_just_killed_is_forestalled) {
    SimClient *near = JOIN(.name = "near");
    SimClient *far = JOIN(.name = "far", .link = {.lag_ms = 200});
    Cell corridor = stage_calm_corridor(sim, 3, 10);
    stage_place(near, cell_centre(corridor), 0);
    stage_place(far, cell_centre(corridor), 0);
    const Hunter *hunter = stage_target(sim, corridor, 1);
    AWAIT(sim_seen(far, hunter->id), 1000);
    near->controls.fire = far->controls.fire = true;
    sim_run_ms(sim, 50);
    near->controls.fire = far->controls.fire = false;
    sim_run_ms(sim, 600);
    assert_int_equal(sim_player(near)->hero.kills, 1);
    assert_int_equal(sim_state(near)->counts.hits_confirmed, 1);
    assert_int_equal(sim_state(far)->counts.hits_seen, 1);
    assert_int_equal(sim_state(far)->counts.hits_forestalled, 1);
    assert_int_equal(sim_state(far)->counts.hits_confirmed, 0);
}

SCENARIO(no_hit_goes_through_a_wall_whatever_view_is_claimed) {
    SimClient *ada = JOIN(.name = "ada", .link = BAD_LINK);
    Cell cell = stage_calm_cell(sim, 8);
    Game *game = sim_game(sim);
    Side side = 0;
    while (!terrain_blocks(&game->terrain, cell, side)) {
        cell = cell_beside(cell, side);
    }
    stage_place(ada, cell_centre(cell), (Angle)(side * ANGLE_QUARTER));
    Hunter *hunter = put_stalker(game, cell_beside(cell, side), 50, 0, 0);
    ada->controls.fire = true;
    sim_run_ms(sim, 3000);
    assert_true(sim_player(ada)->shots >= PISTOL->magazine);
    assert_int_equal(hunter->health, 50);
}

/* The largest step, in percent of a full-speed one, that any other player takes between two frames. */
static int64_t largest_step(Sim *sim, SimClient *viewer, int frames) {
    static View before;
    Fixed largest = 0;
    int64_t steps = 0;
    for (int frame = 0; frame < frames; frame++) {
        before = *sim_view(viewer);
        for (Micros next = viewer->next_update; viewer->next_update == next;) {
            sim_advance(sim, NEVER);
        }
        for (size_t i = 0; i < before.thing_count; i++) {
            const ViewEntity *then = &before.things[i];
            const ViewEntity *now = then->look.kind == THING_PLAYER && then->look.pose == POSE_READY
                                        ? sim_seen(viewer, then->id)
                                        : NULL;
            if (now && now->look.pose == POSE_READY) {
                Fixed step = offset_length(position_offset(then->position, now->position));
                largest = MAX(largest, step);
                steps += step > 0;
            }
        }
    }
    assert_true(steps > frames);
    return 100 * (int64_t)largest / CLASSIC->walking_speed;
}

SCENARIO(on_a_bad_link_others_move_without_jumps) {
    sim->options.party_size = 32;
    sim_start_server(sim);
    SimClient *ada = JOIN(.name = "ada", .link = BAD_LINK);
    sim_player(ada)->vitals.stage_end = TICK_MAX;
    join_bots(sim, 24, BEHAVIOUR_CROWD, BAD_LINK, 0);
    sim_run_ms(sim, 3000);
    assert_between(largest_step(sim, ada, 1200), 90, 150);
}

SCENARIO(a_correction_glides_instead_of_jumping) {
    SimClient *ada = JOIN(.name = "ada", .link = {.lag_ms = 100});
    stage_place(ada, cell_centre(stage_calm_corridor(sim, 2, 4)), 0);
    sim_run_ms(sim, 500);
    Position *truth = &sim_player(ada)->hero.body.position;
    *truth = position_add(*truth, (Offset){CELLS(0.4), 0});
    for (int frame = 0; frame < 90; frame++) {
        Position before = sim_view(ada)->body.position;
        sim_run_ms(sim, 16);
        assert_true(position_within(before, sim_view(ada)->body.position, CELLS(0.08)));
    }
    assert_int_equal(sim_state(ada)->counts.corrections, 1);
    assert_true(position_within(*truth, sim_view(ada)->body.position, CELLS(0.001)));
}

SCENARIO(the_view_delay_follows_the_jitter) {
    SimClient *ada = JOIN(.name = "ada", .link = {.lag_ms = 200});
    sim_player(ada)->vitals.stage_end = TICK_MAX;
    sim_run_ms(sim, 6000);
    LinkQuality calm = client_link_quality(ada->client);
    assert_between(calm.round_trip / MILLISECOND, 190, 210);
    sim_network_impair(ada->transport, (Impairment){.lag_ms = 200, .jitter_ms = 60});
    sim_run_ms(sim, 6000);
    assert_true(client_link_quality(ada->client).view_delay > calm.view_delay + 25 * MILLISECOND);
    sim_restore_link(ada);
    sim_run_ms(sim, 12000);
    assert_true(client_link_quality(ada->client).view_delay < calm.view_delay + 10 * MILLISECOND);
}

SCENARIO(the_round_trip_reads_as_the_link_is) {
    const Impairment links[] = {
        {0}, {.lag_ms = 40}, {.lag_ms = 150}, {.lag_ms = 150, .jitter_ms = 15}, BAD_LINK};
    for (size_t i = 0; i < 2 * COUNT_OF(links); i++) {
        Impairment link = links[i / 2];
        SimClient *client = JOIN(.link = link, .frame = i % 2 ? FRAME : 0);
        sim_run_ms(sim, 4000);
        Micros sum = 0;
        for (int sample = 0; sample < 40; sample++) {
            sim_run_ms(sim, 500);
            sum += client_link_quality(client->client).round_trip;
        }
        /* With no jitter at all the two ends can stay in step, and then know the delay only to a tick. */
        assert_between(sum / 40 / MILLISECOND - link.lag_ms, -5, link.jitter_ms ? 5 : 17);
    }
}

SCENARIO(at_400_ms_and_20_percent_loss_nobody_is_dropped) {
    join_bots(sim, 8, BEHAVIOUR_ROAM, (Impairment){.lag_ms = 400, .jitter_ms = 30, .loss_percent = 20}, 0);
    sim_run_ms(sim, 120000);
    assert_int_equal(sim_game(sim)->players.count, 8);
    assert_int_equal(sim->server->counts.joins, 8);
}

SCENARIO(in_a_crowd_the_nearest_come_in_every_snapshot_and_the_rest_in_every_third) {
    sim->options.max_players = sim->options.party_size = CROWD;
    sim_start_server(sim);
    for (int i = 0; i < CROWD; i++) {
        sim_connect(sim, &(SimClientDesc){0});
    }
    Game *game = sim_game(sim);
    AWAIT(game->players.count == CROWD, 2000);
    for (int i = 0; i < CROWD; i++) {
        player_place(game, game->players.items[i],
                     position_add(cell_centre((Cell){.depth = 1}), (Offset){i * CELLS(0.05), 0}), 0);
    }
    entity_index_update(sim->server->entity_index, game);
    Fixed range = 0;
    int updates[CROWD] = {0};
    for (uint32_t sequence = 0; sequence < 3; sequence++) {
        Snapshot snapshot = {0};
        interest_gather(&snapshot, game, sim->server->entity_index,
                        (Interest){game->players.items[0], sequence, 0, &range});
        for (size_t e = 0; e < snapshot.head.entity_count; e++) {
            for (int i = 0; i < CROWD; i++) {
                updates[i] += snapshot.entities[e].id == ((Player *)game->players.items[i])->id &&
                              !snapshot.entities[e].held;
            }
        }
    }
    for (int i = 1; i < CROWD; i++) {
        assert_int_equal(updates[i], i <= 16 ? 3 : i <= 64);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RUNNING(input_shows_in_the_very_next_frame),
        RUNNING(on_a_bad_link_prediction_holds_and_hits_count),
        RUNNING(on_a_bad_link_each_confirmed_hit_does_its_damage),
        RUNNING(a_hit_on_what_a_mate_has_just_killed_is_forestalled),
        RUNNING(no_hit_goes_through_a_wall_whatever_view_is_claimed),
        PREPARED(on_a_bad_link_others_move_without_jumps),
        RUNNING(a_correction_glides_instead_of_jumping),
        RUNNING(the_view_delay_follows_the_jitter),
        RUNNING(the_round_trip_reads_as_the_link_is),
        RUNNING(at_400_ms_and_20_percent_loss_nobody_is_dropped),
        PREPARED(in_a_crowd_the_nearest_come_in_every_snapshot_and_the_rest_in_every_third),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
