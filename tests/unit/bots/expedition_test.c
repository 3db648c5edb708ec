/* Bots and companions in an expedition. */
#include "client/bot/perception.h"
#include "client/bot/route.h"
#include "server/game/expedition/depth.h"
#include "tests/integration/scenarios/scenario.h"

#define EXPEDITION mode_rules(MODE_EXPEDITION)
#define BOTS_MAX 4
#define DEPTH_MS 600000

static BotScratch *scratch;
static Bot *bots[BOTS_MAX];
static size_t bot_count;

static void drive(SimClient *client, Micros now) {
    bot_update(client->desc.owner, now);
}

static SimClient *add_bot(Sim *sim, BotDesc desc) {
    SimClient *client = sim_connect(sim, &(SimClientDesc){.name = "bot", .driver = drive});
    desc.client = client->client;
    desc.scratch = scratch;
    desc.seed = bot_count;
    client->desc.owner = bots[bot_count++] = bot_create(&desc);
    AWAIT(sim_is_joined(client) && sim_player(client), 3000);
    return client;
}

static uint64_t count_of(const SimClient *client, EventKind kind) {
    return bot_counts(client->desc.owner)->events[kind];
}

static Hero *hero_of(const SimClient *client) {
    return &sim_player(client)->hero;
}

static Position place_of(const SimClient *client) {
    return player_position(sim_player(client));
}

static Expedition *expedition(const Sim *sim) {
    return &sim_game(sim)->expedition;
}

/* In peace, so that only the scene that a test sets can end its story. */
static void land(Sim *sim) {
    sim_game(sim)->is_peaceful = true;
    depth_begin(sim_game(sim));
    sim_run_ms(sim, 200);
}

static void press_use(SimClient *client) {
    client->controls.use = true;
    sim_run_ms(client->sim, 200);
    client->controls.use = false;
    sim_run_ms(client->sim, 200);
}

static void put(SimClient *client, Position place) {
    player_place(sim_game(client->sim), sim_player(client), place, 0);
}

/* Opens the gate, and leaves the vault empty for the test to fill. Everybody stands before it. */
static Vault *come_to_vault(Sim *sim) {
    land(sim);
    Vault *vault = depth_vault(sim_game(sim));
    expedition(sim)->is_gate_open = true;
    vault->doors.barred = 0;
    for (size_t i = 0; i < sim->clients.count; i++) {
        put(sim->clients.items[i], cell_centre(expedition(sim)->plan.doorstep));
    }
    sim_run_ms(sim, 200);
    return vault;
}

static uint64_t doors_from(const Vault *vault, int room) {
    uint64_t doors = 0;
    for (int door = 0; door < vault->layout.passage_count; door++) {
        doors |= (uint64_t)(vault->layout.passages[door].from == room) << door;
    }
    return doors;
}

SCENARIO(every_kind_of_bot_leaves_camp) {
    for (BotBehaviour behaviour = 0; behaviour < BEHAVIOUR_COUNT; behaviour++) {
        add_bot(sim, (BotDesc){.behaviour = behaviour});
    }
    AWAIT(expedition(sim)->phase == JOURNEY_DEPTH, 6000);
}

SCENARIO(a_bot_spends_its_treasure_on_oil) {
    SimClient *bot = add_bot(sim, (BotDesc){0});
    hero_of(bot)->treasure = 2 * EXPEDITION->oil_price;
    AWAIT(expedition(sim)->phase == JOURNEY_DEPTH, 15000);
    assert_int_equal(count_of(bot, EVENT_OIL), 2);
}

static void keep_everyone_whole(Sim *sim) {
    Game *game = sim_game(sim);
    for (size_t i = 0; i < game->players.count; i++) {
        hero_heal(&((Player *)game->players.items[i])->hero, EXPEDITION, HEALTH_MAX);
    }
    game->expedition.gloam_at = INT32_MAX / 2;
}

/* The first, second and fourth depths have one demand each, and the third a warden. */
SCENARIO(a_lone_bot_meets_every_demand_of_the_gate) {
    SimClient *bot = add_bot(sim, (BotDesc){0});
    sim->after_tick = keep_everyone_whole;
    AWAIT(count_of(bot, EVENT_DESCENT) == 4, 4 * DEPTH_MS);
    assert_true(count_of(bot, EVENT_KINDLED) >= 2 && count_of(bot, EVENT_TAKE_UP) >= 2);
}

SCENARIO(a_route_keeps_to_what_has_been_seen) {
    SimClient *ada = JOIN(.name = "ada");
    land(sim);
    const View *view = sim_view(ada);
    SeenMap seen = {0};
    seen_map_update(&seen, view);
    for (int i = 0; i < 21 * 21; i++) {
        Cell cell = cell_shift(position_cell(view->body.position), i % 21 - 10, i / 21 - 10);
        assert_true(!seen_map_has(&seen, cell) ||
                    view_sees(view, cell_centre(cell), EXPEDITION->torch_reach));
    }
    PathSearch *search = path_search_create(ROUTE_PATH_SEARCH_SIDE);
    Route route = {0};
    Offset way;
    bool found = route_find_way(&route, &(Wayfinder){search, &view->terrain, .seen = &seen},
                                view->body.position, cell_centre(view->plan->doorstep), &way);
    path_search_destroy(search);
    assert_true(found && route.count >= 2);
    for (size_t i = 0; i < route.count; i++) {
        assert_int_equal(seen_map_has(&seen, route.cells[i]), i + 1 < route.count);
    }
}

static bool perceives(SimClient *client, EntityId id) {
    static View view;
    sim_run_ms(client->sim, 500);
    assert_non_null(sim_seen(client, id));
    view = *sim_view(client);
    perception_filter(&view, &(ThingMemory){0});
    assert_null(view.plan);
    bool found = false;
    for (size_t i = 0; i < view.thing_count; i++) {
        found |= view.things[i].id == id;
    }
    return found;
}

SCENARIO(a_thing_is_perceived_only_by_light_and_never_through_a_wall) {
    SimClient *ada = JOIN(.name = "ada");
    land(sim);
    int in_sight = 0, hidden = 0;
    for (int i = 0; i < 7 * 7; i++) {
        Position place = cell_centre(cell_shift(position_cell(place_of(ada)), i % 7 - 3, i / 7 - 3));
        bool is_clear = view_sees(sim_view(ada), place, VIEW_DISTANCE);
        if (position_within(place_of(ada), place, DARK_SIGHT) || (!is_clear && hidden > 0)) {
            continue;
        }
        EntityId id = item_drop(sim_game(sim), THING_POTION, place)->id;
        ada->controls.shutter = true;
        assert_false(perceives(ada, id));
        ada->controls.shutter = false;
        assert_int_equal(perceives(ada, id), is_clear);
        in_sight += is_clear;
        hidden += !is_clear;
    }
    assert_true(in_sight > 0 && hidden > 0);
}

SCENARIO(a_lone_bot_plants_its_torch_on_a_plate_and_calls_it_back) {
    SimClient *bot = add_bot(sim, (BotDesc){0});
    Vault *vault = come_to_vault(sim);
    vault->plated = doors_from(vault, 0);
    AWAIT(sim_player(bot)->planted_torch, 15000);
    AWAIT(vault->plated == 0 && !sim_player(bot)->planted_torch, 10000);
    AWAIT(count_of(bot, EVENT_CAMP) == 1, 120000);
}

SCENARIO(a_bot_calls_back_a_torch_that_it_left_in_another_room) {
    SimClient *bot = add_bot(sim, (BotDesc){0});
    Vault *vault = come_to_vault(sim);
    vault->plated = doors_from(vault, 0);
    AWAIT(sim_player(bot)->planted_torch, 15000);
    put(bot, vault->rooms[1].item.position);
    AWAIT(!sim_player(bot)->planted_torch, 2000);
}

SCENARIO(a_companion_takes_the_other_plate) {
    SimClient *ada = JOIN(.name = "ada");
    SimClient *bot = add_bot(sim, (BotDesc){.is_companion = true});
    Vault *vault = come_to_vault(sim);
    vault->plated = doors_from(vault, 0);
    assert_true(stage_walk_to(ada, position_cell(vault_plate(vault, 0, 0))));
    AWAIT(vault->plated == 0, 8000);
    assert_null(sim_player(bot)->planted_torch);
}

SCENARIO(a_bot_turns_from_a_rune_of_death_and_walks_round_wires) {
    SimClient *bot = add_bot(sim, (BotDesc){0});
    Vault *vault = come_to_vault(sim);
    const VaultLayout *layout = &vault->layout;
    /* The only unwarned way takes the last door of each room. */
    uint64_t safe = 1;
    for (int room = 0; room < layout->room_count - 1; safe |= UINT64_C(1) << room) {
        room = layout->passages[63 - __builtin_clzll(doors_from(vault, room))].to;
    }
    for (int room = 1; room < layout->room_count - 1; room++) {
        vault_stock(vault, room,
                    safe >> room & 1 ? (RoomContent){.item = THING_TRAP, .rune = RUNE_TRAP}
                                     : (RoomContent){.rune = RUNE_DEATH});
        vault->rooms[room].item.noticed = true;
    }
    for (int step = 0; count_of(bot, EVENT_CAMP) == 0; step++) {
        assert_true(step < 1200 && safe >> MAX(sim_player(bot)->room, 0) & 1);
        sim_run_ms(sim, 100);
    }
    assert_int_equal(count_of(bot, EVENT_TRAP_SPRUNG), 0);
}

SCENARIO(a_companion_is_ready_when_its_person_is_and_follows_them_down) {
    SimClient *ada = JOIN(.name = "ada");
    SimClient *bot = add_bot(sim, (BotDesc){.is_companion = true, .leader = "ada"});
    sim_run_ms(sim, 5000);
    assert_false(sim_player(bot)->is_ready);
    sim_game(sim)->is_peaceful = true;
    press_use(ada);
    AWAIT(expedition(sim)->phase == JOURNEY_DEPTH, 4500);
    sim_run_ms(sim, 500);
    assert_true(stage_walk_to(ada, expedition(sim)->plan.tasks[0]));
    AWAIT(position_within(place_of(bot), place_of(ada), CELLS(4)), 3000);
    Vault *vault = come_to_vault(sim);
    stage_walk_to(ada, vault_hole(&vault->layout));
    AWAIT(expedition(sim)->depth == 2, 5000);
}

SCENARIO(a_companion_shutters_with_its_person_shares_oil_and_revives) {
    SimClient *ada = JOIN(.name = "ada");
    SimClient *bot = add_bot(sim, (BotDesc){.is_companion = true});
    land(sim);
    ada->controls.shutter = true;
    AWAIT(hero_of(bot)->body.is_shuttered, 2000);
    ada->controls.shutter = false;
    AWAIT(!hero_of(bot)->body.is_shuttered, 10000);
    hero_of(ada)->fuel_ticks = 0;
    AWAIT(hero_of(ada)->fuel_ticks > EXPEDITION->torch_fuel_ticks / 3, 5000);
    hero_of(bot)->is_snuffed = hero_of(ada)->is_snuffed = true;
    AWAIT(!hero_of(bot)->is_snuffed, 8000);
    stage_fell(ada);
    AWAIT(ada->events[EVENT_REVIVAL] == 1, 8000);
}

SCENARIO(a_bot_brings_a_lantern_to_a_fire_and_its_wisp_keeps_up) {
    SimClient *dead = add_bot(sim, (BotDesc){0});
    SimClient *bot = add_bot(sim, (BotDesc){0});
    land(sim);
    stage_fell(dead);
    AWAIT(hero_of(dead)->life == LIFE_FALLEN, 1000);
    sim_player(dead)->vitals.stage_end = 0;
    AWAIT(hero_of(bot)->lanterns == 1, 10000);
    while (hero_of(dead)->life == LIFE_WISP) {
        assert_true(position_within(place_of(dead), place_of(bot), CELLS(5)) &&
                    expedition(sim)->elapsed_ticks < TICKS_FROM_MS(90000));
        sim_run_ms(sim, 100);
    }
    assert_true(player_is_alive(sim_player(dead)) && expedition(sim)->depth == 1);
}

SCENARIO(four_bots_divide_into_pairs_between_beacons) {
    SimClient *party[BOTS_MAX];
    for (size_t i = 0; i < BOTS_MAX; i++) {
        party[i] = add_bot(sim, (BotDesc){0});
    }
    land(sim);
    AWAIT(!position_within(place_of(party[0]), place_of(party[2]), VIEW_DISTANCE), 90000);
    assert_true(position_within(place_of(party[0]), place_of(party[1]), CELLS(6)));
    assert_true(position_within(place_of(party[2]), place_of(party[3]), CELLS(6)));
    AWAIT(expedition(sim)->depth == 2, DEPTH_MS);
}

static int start(void **state) {
    Sim *sim = *state = sim_prepare(SCENARIO_SEED);
    sim->options.mode = MODE_EXPEDITION;
    sim_start_server(sim);
    return 0;
}

static int finish(void **state) {
    while (bot_count > 0) {
        bot_destroy(bots[--bot_count]);
    }
    return scenario_end(state);
}

#define WITH_BOTS(name) cmocka_unit_test_setup_teardown(name, start, finish)

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_BOTS(every_kind_of_bot_leaves_camp),
        WITH_BOTS(a_bot_spends_its_treasure_on_oil),
        WITH_BOTS(a_lone_bot_meets_every_demand_of_the_gate),
        WITH_BOTS(a_route_keeps_to_what_has_been_seen),
        WITH_BOTS(a_thing_is_perceived_only_by_light_and_never_through_a_wall),
        WITH_BOTS(a_lone_bot_plants_its_torch_on_a_plate_and_calls_it_back),
        WITH_BOTS(a_bot_calls_back_a_torch_that_it_left_in_another_room),
        WITH_BOTS(a_companion_takes_the_other_plate),
        WITH_BOTS(a_bot_turns_from_a_rune_of_death_and_walks_round_wires),
        WITH_BOTS(a_companion_is_ready_when_its_person_is_and_follows_them_down),
        WITH_BOTS(a_companion_shutters_with_its_person_shares_oil_and_revives),
        WITH_BOTS(a_bot_brings_a_lantern_to_a_fire_and_its_wisp_keeps_up),
        WITH_BOTS(four_bots_divide_into_pairs_between_beacons),
    };
    scratch = bot_scratch_create();
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    bot_scratch_destroy(scratch);
    return failures;
}
