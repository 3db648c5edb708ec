/* A lone player walks the real maze of an expedition, on a bad link. */
#include "server/game/visible.h"
#include "tests/integration/scenarios/scenario.h"

#define EXPEDITION mode_rules(MODE_EXPEDITION)
#define WALK_TIME (300 * SECOND)

/* In peace, at the first depth whose gate has that demand. */
static SimClient *land(Sim *sim, GateDemand demand) {
    sim->options.mode = MODE_EXPEDITION;
    sim->options.staging = true;
    sim_start_server(sim);
    SimClient *ada = JOIN(.name = "ada", .link = BAD_LINK, .frame = SECOND / 240);
    must_stage(ada, "peace");
    for (char depth[] = "depth 1"; depth[6] == '1' || sim_view(ada)->plan->demand != demand; depth[6]++) {
        must_stage(ada, depth);
    }
    return ada;
}

static void walk_to(SimClient *client, Position place) {
    assert_true(sim_walk_to(client, place, CELLS(0.2), client->sim->now + WALK_TIME));
    assert_true(sim_catch_up(client, client->sim->now + 5 * SECOND));
}

static void use(SimClient *client, int milliseconds) {
    client->controls.use = true;
    sim_run_ms(client->sim, milliseconds);
    client->controls.use = false;
    sim_run_ms(client->sim, 500);
}

static const ViewEntity *find_living(SimClient *client, ThingKind kind) {
    const View *view = sim_view(client);
    for (size_t i = 0; i < view->thing_count; i++) {
        if (view->things[i].look.kind == kind && view->things[i].look.pose != POSE_SPENT) {
            return &view->things[i];
        }
    }
    return NULL;
}

static void hunt(SimClient *client, ThingKind kind) {
    Sim *sim = client->sim;
    AWAIT(find_living(client, kind), 2000);
    Micros deadline = sim->now + WALK_TIME;
    for (const ViewEntity *prey; (prey = find_living(client, kind));) {
        assert_true(sim->now < deadline);
        if (view_sees(sim_view(client), prey->position, CELLS(5))) {
            sim_face(client, prey->position);
            client->controls.fire = true;
            sim_run_ms(sim, 100);
            client->controls.fire = false;
        } else {
            sim_walk_to_thing(client, prey->id, CELLS(0.5), sim->now + SECOND / 4);
        }
    }
}

static Vault *the_vault(SimClient *client) {
    return vault_find(sim_game(client->sim), sim_view(client)->plan->vault);
}

/* Empties it on the way, so that the test decides what is in the player's way. */
static Vault *enter_vault(SimClient *client) {
    Sim *sim = client->sim;
    walk_to(client, cell_centre(sim_view(client)->plan->doorstep));
    AWAIT(sim_view(client)->status.journey.is_gate_open, 2000);
    Vault *vault = the_vault(client);
    vault->plated = vault->doors.locked = 0;
    for (int room = 0; room < vault->layout.room_count; room++) {
        vault_stock(vault, room, (RoomContent){0});
    }
    walk_to(client, vault->rooms[0].item.position);
    assert_int_equal(sim_player(client)->room, 0);
    return vault;
}

static Vault *light_beacons_and_enter(SimClient *client) {
    const DepthPlan plan = *sim_view(client)->plan;
    for (size_t i = 0; i < plan.task_count; i++) {
        walk_to(client, cell_centre(plan.tasks[i]));
        assert_false(sim_view(client)->status.journey.is_gate_open);
        use(client, 1500);
    }
    return enter_vault(client);
}

SCENARIO(one_player_lights_the_beacons_with_an_empty_torch) {
    SimClient *ada = land(sim, DEMAND_BEACONS);
    must_stage(ada, "fuel 0");
    light_beacons_and_enter(ada);
}

SCENARIO(one_player_carries_the_ember_to_the_gate) {
    SimClient *ada = land(sim, DEMAND_EMBER);
    walk_to(ada, cell_centre(sim_view(ada)->plan->tasks[0]));
    use(ada, 100);
    assert_true(sim_view(ada)->status.journey.is_carrying);
    assert_false(sim_view(ada)->status.journey.is_gate_open);
    enter_vault(ada);
}

SCENARIO(one_player_hunts_down_the_keeper) {
    SimClient *ada = land(sim, DEMAND_KEEPER);
    sim_player(ada)->vitals.stage_end = TICK_MAX;
    assert_true(sim_walk_to(ada, cell_centre(sim_view(ada)->plan->tasks[0]), CELLS(4), sim->now + WALK_TIME));
    hunt(ada, THING_KEEPER);
    AWAIT(find_living(ada, THING_SEAL) || sim_view(ada)->status.journey.is_gate_open, 2000);
    const ViewEntity *seal = find_living(ada, THING_SEAL);
    if (seal) {
        walk_to(ada, seal->position);
    }
    enter_vault(ada);
}

static void go_down(SimClient *client, const Vault *vault) {
    Sim *sim = client->sim;
    sim_walk_to(client, cell_centre(vault_hole(&vault->layout)), CELLS(0.1), sim->now + WALK_TIME);
    AWAIT(sim_view(client)->status.journey.is_in_camp, 2000);
}

SCENARIO(one_player_unbars_a_guarded_rooms_door) {
    SimClient *ada = land(sim, DEMAND_BEACONS);
    Vault *vault = light_beacons_and_enter(ada);
    int door = vault->layout.passage_count - 1;
    int room = vault->layout.passages[door].from;
    vault_stock(vault, room, (RoomContent){.health = -1, .monsters = 1, .guard_kinds = {THING_GUARD}});
    sim_game(sim)->is_peaceful = false;
    sim_player(ada)->vitals.stage_end = TICK_MAX;
    walk_to(ada, vault->rooms[room].item.position);
    assert_true(vault->doors.barred >> door & 1);
    hunt(ada, THING_GUARD);
    AWAIT(!(vault->doors.barred >> door & 1), 1000);
    go_down(ada, vault);
}

SCENARIO(one_player_holds_two_plates_with_a_planted_torch) {
    SimClient *ada = land(sim, DEMAND_BEACONS);
    Vault *vault = light_beacons_and_enter(ada);
    int door = vault->layout.passage_count - 1;
    Passage last = vault->layout.passages[door];
    for (int i = 0; i < vault->layout.passage_count; i++) {
        vault->plated |= (uint64_t)(vault->layout.passages[i].to == last.to) << i;
    }
    walk_to(ada, vault_plate(vault, last.from, 0));
    assert_true(vault->doors.barred >> door & 1);
    use(ada, 100);
    assert_int_equal(sim_view(ada)->status.journey.torch, TORCH_PLANTED);
    assert_true(visible_player(sim_game(sim), sim_player(ada)).look.is_torch_away);
    walk_to(ada, vault_plate(vault, last.from, 1));
    use(ada, 100);
    assert_int_equal(sim_view(ada)->status.journey.torch, TORCH_BURNING);
    assert_false(visible_player(sim_game(sim), sim_player(ada)).look.is_torch_away);
    go_down(ada, vault);
}

static Fixed stride_in_ms(SimClient *client, int milliseconds) {
    Position start = sim_view(client)->body.position;
    sim_run_ms(client->sim, milliseconds);
    return offset_length(position_offset(start, sim_view(client)->body.position));
}

SCENARIO(the_shutter_and_a_sprint_show_within_two_ticks) {
    SimClient *ada = land(sim, DEMAND_BEACONS);
    stage_place(ada, cell_centre(stage_calm_corridor(sim, 4, 0)), 0);
    uint64_t corrections = sim_state(ada)->counts.corrections;
    for (int i = 0; i < 20; i++) {
        ada->controls.shutter = !ada->controls.shutter;
        AWAIT((sim_view(ada)->torch_reach > EXPEDITION->glow_reach) != ada->controls.shutter, 34);
        sim_run_ms(sim, 110);
    }
    ada->controls.forward = INPUT_STRIDE;
    sim_run_ms(sim, 34);
    Fixed walk = stride_in_ms(ada, 100);
    ada->controls.sprint = true;
    sim_run_ms(sim, 34);
    assert_true(stride_in_ms(ada, 100) > walk * 5 / 4);
    ada->controls = (Controls){0};
    sim_run_ms(sim, 1000);
    assert_int_equal(sim_state(ada)->counts.corrections, corrections);
}

static uint32_t ticks_to_cross(SimClient *client, Vault *vault) {
    Tick start = sim_view(client)->terrain.tick;
    assert_true(sim_walk_to(client, vault->rooms[vault->layout.room_count - 2].item.position, CELLS(0.2),
                            client->sim->now + WALK_TIME));
    return (uint32_t)(sim_view(client)->terrain.tick - start);
}

SCENARIO(doors_open_before_a_walker_reaches_them) {
    SimClient *ada = land(sim, DEMAND_BEACONS);
    Vault *vault = light_beacons_and_enter(ada);
    uint64_t corrections = sim_state(ada)->counts.corrections;
    uint64_t open = vault->doors.open;
    uint32_t opening_them = ticks_to_cross(ada, vault);
    assert_int_not_equal(vault->doors.open, open);
    walk_to(ada, vault->rooms[0].item.position);
    assert_true(opening_them <= ticks_to_cross(ada, vault) * 21 / 20);
    assert_true(sim_state(ada)->counts.corrections <= corrections + 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PREPARED(one_player_lights_the_beacons_with_an_empty_torch),
        PREPARED(one_player_carries_the_ember_to_the_gate),
        PREPARED(one_player_hunts_down_the_keeper),
        PREPARED(one_player_unbars_a_guarded_rooms_door),
        PREPARED(one_player_holds_two_plates_with_a_planted_torch),
        PREPARED(the_shutter_and_a_sprint_show_within_two_ticks),
        PREPARED(doors_open_before_a_walker_reaches_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
