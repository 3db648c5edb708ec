#include "server/game/core/party.h"
#include "tests/integration/scenarios/scenario.h"

#define TRAP_TRIES 100

static Cell middle(const Vault *vault, int room) {
    return vault_room_middle(&vault->layout, room);
}

/* At the gate, and too sturdy for a passing ghost to matter. */
static SimClient *arrive(Sim *sim, const Vault *vault, const char *name) {
    SimClient *client = JOIN(.name = name, .link = {.lag_ms = 100});
    stage_place(client, cell_centre(vault_doorstep(&vault->layout)), 0);
    sim_player(client)->next_ghost_hurt = TICK_MAX;
    return client;
}

static int count_seen(SimClient *client, ThingKind kind) {
    const View *view = sim_view(client);
    int count = 0;
    for (size_t i = 0; i < view->thing_count; i++) {
        count += view->things[i].look.kind == kind;
    }
    return count;
}

SCENARIO(the_compass_leads_to_a_vault_that_fills_as_one_comes_near) {
    SimClient *ada = JOIN(.name = "ada");
    sim_player(ada)->next_roamer = sim_player(ada)->next_ghost_hurt = TICK_MAX;
    Goal goal = sim_view(ada)->status.goal;
    assert_int_equal(goal.kind, GOAL_VAULT);
    assert_int_equal(sim_game(sim)->vaults.count, 0);
    assert_true(stage_walk_to(ada, goal.cell));
    AWAIT(sim_view(ada)->status.goal.kind != GOAL_VAULT, 500);
    assert_int_equal(sim_player(ada)->room, 0);
    assert_int_equal(sim_state(ada)->counts.corrections, 0);
}

SCENARIO(a_room_is_secret_until_a_door_into_it_opens) {
    Vault *vault = stage_empty_vault(sim);
    vault_stock(vault, 2, (RoomContent){.item = THING_CHEST, .value = 100});
    SimClient *ada = arrive(sim, vault, "ada");
    assert_true(stage_walk_to(ada, middle(vault, 0)));
    assert_true(position_within(sim_view(ada)->body.position, cell_centre(middle(vault, 2)), VIEW_DISTANCE));
    assert_int_equal(count_seen(ada, THING_CHEST) + count_seen(ada, THING_HOLE), 0);

    assert_true(stage_walk_to(ada, middle(vault, 2)));
    AWAIT(ada->events[EVENT_CHEST] == 1, 600);
    assert_int_equal(count_seen(ada, THING_CHEST), 1);
    assert_int_equal(sim_view(ada)->status.sheet.score, 100);
    sim_run_ms(sim, 1000);
    assert_int_equal(sim_view(ada)->status.sheet.treasure, 100);
    assert_int_equal(sim_state(ada)->counts.corrections, 0);
}

SCENARIO(a_key_opens_the_locks_for_everyone_even_after_its_finder_leaves) {
    Vault *vault = stage_empty_vault(sim);
    vault->rooms[0].item.kind = THING_KEY;
    vault->doors.locked = ~(UINT64_C(1) << VAULT_GATE);
    SimClient *ada = arrive(sim, vault, "ada");
    SimClient *bob = arrive(sim, vault, "bob");
    Passage passage = vault->layout.passages[0];
    Cell before_door = cell_shift(vault->layout.sector, passage.doorway.x, passage.doorway.y);
    AWAIT(vault->rooms[0].revealed, 500);

    stage_place(bob, cell_centre(before_door), (Angle)(passage.doorway.side * ANGLE_QUARTER));
    bob->controls.forward = INPUT_STRIDE;
    sim_run_ms(sim, 2000);
    assert_int_equal(sim_player(bob)->room, 0);
    assert_true(terrain_door(&sim_view(bob)->terrain, before_door, passage.doorway.side).locked);
    assert_int_equal(sim_view(bob)->status.goal.kind, GOAL_KEY);

    assert_true(stage_walk_to(ada, middle(vault, 0)));
    AWAIT(bob->events[EVENT_KEY] == 1, 600);
    sim_leave(ada);
    AWAIT(sim_player(bob)->room == passage.to, 1500);
}

SCENARIO(a_potion_heals_and_is_gone_before_the_word_of_it) {
    Vault *vault = stage_empty_vault(sim);
    vault_stock(vault, 1, (RoomContent){.item = THING_POTION, .health = 20});
    SimClient *ada = arrive(sim, vault, "ada");
    sim_player(ada)->hero.health = 85;
    assert_true(stage_walk_to(ada, middle(vault, 1)));
    AWAIT(ada->events[EVENT_POTION] == 1, 600);
    assert_int_equal(count_seen(ada, THING_POTION), 0);
    assert_int_equal(sim_view(ada)->status.vitals.health, 100);
    assert_int_equal(sim_view(ada)->status.vitals.flask, 5);
    sim_player(ada)->hero.health = 50;
    AWAIT(sim_view(ada)->status.vitals.health == 55, 1000);
}

SCENARIO(a_spring_heals_and_refills_slowly) {
    Vault *vault = stage_empty_vault(sim);
    vault_stock(vault, 0, (RoomContent){.item = THING_SPRING, .health = 40});
    SimClient *ada = arrive(sim, vault, "ada");
    sim_player(ada)->hero.health = 10;
    assert_true(stage_walk_to(ada, middle(vault, 0)));
    sim_run_ms(sim, 60000);
    assert_int_equal(sim_view(ada)->status.vitals.health, 50);
    AWAIT(sim_view(ada)->status.vitals.health == 90, 60000);
}

/* Walks a hero of this level into the same trap many times, and counts what happens. */
static void try_traps(SimClient *ada, Vault *vault, uint16_t level) {
    Sim *sim = ada->sim;
    sim_player(ada)->hero.level = level;
    ada->events[EVENT_TRAP_NOTICED] = ada->events[EVENT_TRAP_DISARMED] = ada->events[EVENT_TRAP_SPRUNG] = 0;
    for (int i = 0; i < TRAP_TRIES; i++) {
        stage_place(ada, cell_centre(vault_doorstep(&vault->layout)), 0);
        vault->rooms[0].item.spent = vault->rooms[0].item.noticed = false;
        sim_player(ada)->hero.health = 100;
        uint32_t sprung = ada->events[EVENT_TRAP_SPRUNG];
        sim_run_ms(sim, 400);
        assert_int_equal(count_seen(ada, THING_TRAP), 0);
        assert_true(stage_walk_to(ada, middle(vault, 0)));
        sim_run_ms(sim, 500);
        assert_int_equal(count_seen(ada, THING_TRAP), 1);
        assert_int_equal(sim_player(ada)->hero.health<100, ada->events[EVENT_TRAP_SPRUNG]> sprung);
    }
    assert_int_equal(ada->events[EVENT_TRAP_DISARMED] + ada->events[EVENT_TRAP_SPRUNG], TRAP_TRIES);
}

SCENARIO(traps_are_hidden_and_skill_finds_and_disarms_them) {
    Vault *vault = stage_empty_vault(sim);
    vault_stock(vault, 0, (RoomContent){.item = THING_TRAP, .health = -10});
    SimClient *ada = arrive(sim, vault, "ada");
    try_traps(ada, vault, 1);
    uint32_t noticed = ada->events[EVENT_TRAP_NOTICED];
    uint32_t disarmed = ada->events[EVENT_TRAP_DISARMED];
    assert_between(disarmed, 1, noticed - 1);
    try_traps(ada, vault, 25);
    assert_between(ada->events[EVENT_TRAP_NOTICED], noticed + 10, TRAP_TRIES - 1);
    assert_between(ada->events[EVENT_TRAP_DISARMED], disarmed + 10, TRAP_TRIES - 1);
}

SCENARIO(guards_wake_when_their_room_is_entered_and_keep_to_it) {
    Vault *vault = stage_empty_vault(sim);
    vault_stock(vault, 0, (RoomContent){.health = -15, .monsters = 2});
    SimClient *ada = arrive(sim, vault, "ada");
    Game *game = sim_game(sim);
    AWAIT(count_seen(ada, THING_GUARD) == 2, 1000);
    Hunter *guard = game->hunters.items[0];
    sim_run_ms(sim, 1000);
    assert_false(look_can_be_shot(guard->look));

    assert_true(stage_walk_to(ada, cell_beside(vault_doorstep(&vault->layout), vault->layout.gate.side)));
    AWAIT(sim_player(ada)->hero.health < 100, 4000);
    Side along_wall = (vault->layout.gate.side + 1) % SIDE_COUNT;
    assert_true(stage_walk_to(ada, cell_beside(vault_doorstep(&vault->layout), along_wall)));
    for (int i = 0; i < 200; i++) {
        hunter_wake(game, guard, sim_player(ada));
        sim_run_ms(sim, 16);
        assert_int_equal(vault_room_at(&vault->layout, position_cell(guard->position)), 0);
    }
    AWAIT(!look_can_be_shot(guard->look), 3000);

    /* The slain stay dead, even when the rest are forgotten and posted again. */
    hunter_hit(game, guard, sim_player(ada), HEALTH_MAX);
    stage_place(ada, cell_centre(cell_shift(vault->layout.sector, 500, 0)), 0);
    AWAIT(game->hunters.count == 0, 5000);
    stage_place(ada, cell_centre(vault_doorstep(&vault->layout)), 0);
    sim_run_ms(sim, 1000);
    assert_int_equal(count_seen(ada, THING_GUARD), 1);
}

SCENARIO(the_party_follows_the_first_through_the_hole) {
    Vault *vault = stage_empty_vault(sim);
    SimClient *ada = arrive(sim, vault, "ada");
    SimClient *bob = arrive(sim, vault, "bob");
    SimClient *away = arrive(sim, vault, "away");
    SimClient *stranger = JOIN(.name = "cy", .party = "others");
    KeyPair key = away->key;
    sim_leave(away);
    assert_true(stage_walk_to(ada, middle(vault, vault->layout.room_count - 1)));
    AWAIT(bob->events[EVENT_DESCENT] == 1, 1000);
    assert_int_equal(sim_view(bob)->body.position.depth, 2);
    assert_int_equal(count_seen(bob, THING_SKYLIGHT), 1);
    assert_true(
        position_within(sim_player(ada)->party->skylight, player_position(sim_player(ada)), CELLS(1)));
    assert_int_equal(sim_view(bob)->status.goal.kind, GOAL_VAULT);
    assert_int_equal(sim_view(stranger)->body.position.depth, 1);
    assert_int_equal(player_earn(sim_game(sim), sim_player(ada), 10), 20);
    assert_int_equal(sim_view(JOIN(.name = "away", .key = &key))->body.position.depth, 2);
}

SCENARIO(a_vault_refills_only_once_nobody_is_inside) {
    Vault *vault = stage_empty_vault(sim);
    Cell sector = vault->layout.sector;
    Game *game = sim_game(sim);
    SimClient *ada = arrive(sim, vault, "ada");
    SimClient *bob = arrive(sim, vault, "bob");
    assert_true(stage_walk_to(ada, middle(vault, 1)));
    stage_place(bob, cell_centre(cell_shift(sector, 500, 0)), 0);
    EntityId hole = vault->hole_id;
    vault->last_visit -= CLASSIC->refill_ticks;
    sim_run_ms(sim, 2000);
    assert_non_null(vault_find(game, sector));
    assert_int_equal(vault_find(game, sector)->hole_id, hole);

    KeyPair key = ada->key;
    sim_leave(ada);
    sim_run_ms(sim, 2000);
    vault->last_visit -= CLASSIC->refill_ticks;
    AWAIT(!vault_find(game, sector), 2000);
    ada = JOIN(.name = "ada", .key = &key);
    assert_false(maze_in_vault(game->terrain.maze, position_cell(player_position(sim_player(ada)))));
}

SCENARIO(a_marker_shows_to_the_party_alone) {
    SimClient *ada = JOIN(.name = "ada");
    SimClient *bob = JOIN(.name = "bob");
    SimClient *cy = JOIN(.name = "cy", .party = "others");
    stage_place(cy, player_position(sim_player(ada)), 0);
    client_request(ada->client, (Request){.kind = REQUEST_MARK});
    AWAIT(bob->events[EVENT_MARK] == 1, 500);
    assert_int_equal(count_seen(bob, THING_MARKER), 1);
    assert_int_equal(count_seen(cy, THING_MARKER), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RUNNING(the_compass_leads_to_a_vault_that_fills_as_one_comes_near),
        RUNNING(a_room_is_secret_until_a_door_into_it_opens),
        RUNNING(a_key_opens_the_locks_for_everyone_even_after_its_finder_leaves),
        RUNNING(a_potion_heals_and_is_gone_before_the_word_of_it),
        RUNNING(a_spring_heals_and_refills_slowly),
        RUNNING(traps_are_hidden_and_skill_finds_and_disarms_them),
        RUNNING(guards_wake_when_their_room_is_entered_and_keep_to_it),
        RUNNING(the_party_follows_the_first_through_the_hole),
        RUNNING(a_vault_refills_only_once_nobody_is_inside),
        RUNNING(a_marker_shows_to_the_party_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
