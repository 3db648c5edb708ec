/* The rules of wardens' halls, played by commands alone. */
#include "common/world/path_search.h"
#include "server/game/core/fight.h"
#include "server/game/core/harm.h"
#include "server/store/formats.h"
#include "tests/unit/game/party.h"

#include <stdio.h>

#define FIGHT (&game->expedition.fight)
#define EACH_WARDEN(depth) for (Depth depth = 3; (depth) <= 12; (depth) += 3)

static void order(const char *word, int number) {
    char text[32];
    snprintf(text, sizeof text, "%s %d", word, number);
    stage(ada, text);
}

/* Nobody falls meanwhile. */
static void endure(int ticks) {
    for (int i = 0; i < ticks; i++) {
        for (size_t p = 0; p < game->players.count; p++) {
            ((Player *)game->players.items[p])->hero.health = 100;
        }
        run_ticks(1);
    }
}

#define ENDURE_UNTIL(condition)                                                                              \
    for (int waited = 0; !(condition); waited++) {                                                           \
        assert_true(waited < TICKS_FROM_MS(60000));                                                          \
        endure(1);                                                                                           \
    }

static void fight_at(int size, Depth depth, int percent) {
    camp(size, 7);
    order("depth", depth);
    order("warden", percent);
    run_ticks(WARDEN_PHASES);
    ENDURE_UNTIL(FIGHT->pose == POSE_READY);
}

static Hunter *warden(void) {
    for (size_t i = 0; i < game->hunters.count; i++) {
        if (thing_is_warden(((Hunter *)game->hunters.items[i])->look.kind)) {
            return game->hunters.items[i];
        }
    }
    fail();
    return NULL;
}

/* Returns what it took of the warden's health. */
static int shoot(Player *player, int amount) {
    int before = FIGHT->health;
    harm_deal(game, (Victim){.hunter = warden()},
              (Harm){.amount = amount, .by = player, .with = THING_PISTOL});
    return before - FIGHT->health;
}

static void stand(Player *player, Position place) {
    player->hero.body.position = place;
}

static Position tile(int x, int y) {
    return cell_centre(hall_cell(game->expedition.depth, y * HALL_SIDE + x));
}

static void await_move(ThingKind move) {
    ENDURE_UNTIL(FIGHT->move != move);
    ENDURE_UNTIL(FIGHT->move == move);
}

/* Of the threat that has just been announced. */
static int wounds_by_its_end(void) {
    int before = events[EVENT_DAMAGE];
    const Threat *threat = &FIGHT->threats[FIGHT->threat_count - 1].threat;
    endure(threat_span(threat) - threat->age);
    return events[EVENT_DAMAGE] - before;
}

TEST(each_hall_is_closed_and_all_of_its_floor_can_be_reached) {
    camp(1, 7);
    EACH_WARDEN(depth) {
        assert_int_equal(strlen(thing_row(hall_warden(depth))->warden.hall), HALL_SIDE * HALL_SIDE);
        assert_int_equal(hall_warden(depth - 1), THING_NONE);
        assert_int_equal(hall_warden(depth + 12), hall_warden(depth));
        Cell start = position_cell(hall_find(depth, TILE_WAY_IN));
        int floor = 0;
        for (int i = 0; i < HALL_SIDE * HALL_SIDE; i++) {
            floor += hall_is_floor(hall_cell(depth, i));
        }
        path_search_start(game->path_search, &game->terrain, start, window_around(start, start, 20));
        for (Cell cell; path_search_next(game->path_search, &cell); floor--) {
            assert_true(hall_is_floor(cell) &&
                        position_within(cell_centre(cell), hall_middle(depth), VIEW_DISTANCE / 2));
        }
        assert_int_equal(floor, 0);
        assert_int_equal(ghosts_near(7, hall_middle(depth), VIEW_DISTANCE, 0, &(GhostSighting){0}, 1), 0);
    }
}

/* A quarter of a second is for the link, and as long again for the eye. */
TEST(each_threat_can_be_walked_out_of_after_half_a_second) {
    for (ThingKind kind = 0; kind < THING_KIND_COUNT; kind++) {
        const ThreatRow *row = &thing_row(kind)->threat;
        Fixed way = row->shape == THREAT_WEDGE   ? fixed_mul(row->reach, fixed_sin(row->spread))
                    : row->refuge != REFUGE_NONE ? FIXED_ONE
                                                 : row->reach;
        assert_true(!thing_is_threat(kind) ||
                    way / EXPEDITION->walking_speed + TICKS_FROM_MS(500) <= row->warning_ticks);
    }
}

TEST(a_client_knows_a_threats_age_to_the_tick) {
    for (Tick due = 4000; due < 5100; due += DUE_STEP_TICKS) {
        for (int age = -400; age <= 400; age += 7) {
            assert_int_equal(look_age((Look){.due = look_due(due)}, due + age), age);
        }
    }
}

TEST(the_vaults_hole_leads_to_the_hall_and_the_clock_stops) {
    camp(3, 7);
    order("depth", 3);
    assert_true(game->expedition.is_gate_open);
    stage(game->slots[2], "health 0");
    put(ada, cell_centre(vault_hole(&depth_vault(game)->layout)));
    assert_true(player_is_in_hall(ada) && !player_is_in_hall(bob));
    int left = game->expedition.gloam_at - game->expedition.elapsed_ticks;
    assert_int_equal(shoot(ada, 1000), 0);
    endure(EXPEDITION->leaving_without_all_ticks - TICKS_PER_SECOND);
    assert_int_equal(FIGHT->stage, HALL_GATHERING);
    endure(TICKS_PER_SECOND);
    assert_int_equal(FIGHT->stage, HALL_FIGHT);
    assert_true(player_is_in_hall(bob) && player_is_in_hall(game->slots[2]) &&
                player_is_alive(game->slots[2]));
    assert_int_equal(game->expedition.gloam_at - game->expedition.elapsed_ticks, left);
}

TEST(the_way_down_opens_only_when_the_warden_is_down) {
    fight_at(1, 3, 100);
    stand(ada, hall_middle(3));
    endure(60);
    assert_false(ada->hero.is_in_camp);
    for (int phase = 0; phase < WARDEN_PHASES; phase++) {
        ENDURE_UNTIL(FIGHT->pose != POSE_SWELLING);
        shoot(ada, 1000000);
        assert_int_equal(FIGHT->health, fight_phase_end(phase));
        endure(1);
    }
    assert_int_equal(events[EVENT_WARDEN_DOWN], 1);
    run_ticks(WARDEN_DYING_TICKS + 10);
    assert_true(ada->hero.is_in_camp && game->expedition.depth == 4 && ada->hero.winning_score == 0);
}

TEST(nobody_fights_from_outside_or_is_left_there) {
    fight_at(2, 6, 100);
    Position landing = cell_centre(game->expedition.plan.landing);
    stand(bob, landing);
    assert_int_equal(shoot(bob, 1000), 0);
    run_ticks(1);
    assert_true(player_is_in_hall(bob));
    stand(bob, hall_find(6, TILE_PILLAR));
    run_ticks(1);
    assert_true(hall_is_floor(position_cell(player_position(bob))));
    assert_true(player_is_in_hall(join(2)));
}

TEST(leaving_neither_dodges_a_blow_nor_moves_the_bar) {
    fight_at(2, 3, 90);
    await_move(THING_GRAVE);
    int wounds = events[EVENT_DAMAGE];
    game_apply(game, &(GameCommand){COMMAND_SETTLE, .slot = 1});
    game_apply(game, &(GameCommand){COMMAND_LEAVE, .slot = 1});
    run_ticks(1);
    assert_int_equal(events[EVENT_DAMAGE], wounds + 1);
    assert_int_equal(FIGHT->health, WARDEN_FULL_HEALTH * 9 / 10);
}

TEST(a_warden_grows_with_the_party_and_with_each_return) {
    int taken[4] = {0};
    const int sizes[] = {1, 8, 200, 1};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        fight_at(sizes[i], i == 3 ? 18 : 6, 100);
        for (int shot = 0; shot < 200; shot++) {
            taken[i] += shoot(ada, 25);
        }
    }
    assert_in_range(taken[1] * 87 / 10, taken[0] - 9, taken[0]);
    assert_in_range(taken[2], 1, taken[0] / 150);
    assert_in_range(taken[3] * 16 / 10, taken[0] - 3, taken[0]);
}

TEST(the_sexton_is_soft_in_firelight_and_his_bell_puts_it_out) {
    fight_at(1, 3, 60);
    game->expedition.fires_lit = 0;
    run_ticks(1);
    int in_the_dark = shoot(ada, 100);
    order("fuel", 0);
    stand(ada, tile(2, 3));
    ENDURE_UNTIL(FIGHT->move == THING_SPADE && FIGHT->pose == POSE_STRIKING);
    ada->next_threat_hurt = TICK_MAX;
    use(ada, EXPEDITION->kindling_ticks + 1);
    ada->next_threat_hurt = 0;
    assert_true(FIGHT->is_exposed && !ada->is_sheltered);
    assert_true(shoot(ada, 100) > 6 * in_the_dark);
    await_move(THING_TOLL);
    assert_int_equal(wounds_by_its_end(), 1);
    assert_false(FIGHT->is_exposed);
    await_move(THING_TOLL);
    Position pillar = tile(8, 9);
    stand(ada, position_add(pillar, offset_toward(offset_angle(position_offset(FIGHT->position, pillar)))));
    assert_int_equal(wounds_by_its_end(), 0);
}

TEST(the_angler_dives_at_the_loudest_and_is_stranded_by_a_miss) {
    fight_at(2, 6, 100);
    stand(ada, tile(6, 4));
    hold(bob, (Input){.strafe = INPUT_STRIDE, .heading = 3 * ANGLE_QUARTER});
    await_move(THING_BREACH);
    assert_int_equal(FIGHT->prey, bob->id);
    assert_false(look_can_be_shot(warden()->look));
    hold(bob, (Input){0});
    ENDURE_UNTIL(FIGHT->pose == POSE_READY || FIGHT->pose == POSE_FROZEN);
    assert_int_equal(FIGHT->pose, POSE_READY);
    await_move(THING_BREACH);
    stand(ada, tile(1, 6));
    stand(bob, tile(1, 7));
    ENDURE_UNTIL(FIGHT->pose == POSE_READY || FIGHT->pose == POSE_FROZEN);
    assert_true(FIGHT->is_exposed);
}

TEST(the_angler_spares_the_still_and_her_lure_the_shuttered) {
    fight_at(2, 6, 100);
    await_move(THING_HUSH);
    hold(bob, (Input){.forward = INPUT_STRIDE});
    assert_int_equal(wounds_by_its_end(), 1);
    assert_int_equal(bob->vitals.hurt.cause, THING_ANGLER);
    order("warden", 60);
    hold(bob, (Input){.shutter = true});
    await_move(THING_LURE);
    int32_t fuel = ada->hero.fuel_ticks;
    assert_int_equal(wounds_by_its_end(), 1);
    assert_true(fuel - ada->hero.fuel_ticks > thing_row(THING_LURE)->threat.oil_ticks);
}

TEST(the_bull_charges_the_brightest_on_the_beat_and_reels_only_from_a_pillar) {
    fight_at(2, 9, 100);
    hold(ada, (Input){.shutter = true});
    stand(ada, tile(7, 3));
    await_move(THING_CHARGE);
    assert_int_equal(FIGHT->prey, bob->id);
    assert_int_equal(game_tick(game) % fight_row(game)->warden.beat_ticks, 0);
    ENDURE_UNTIL(FIGHT->pose == POSE_READY || FIGHT->pose == POSE_FROZEN);
    assert_int_equal(FIGHT->pose, POSE_READY);
    while (FIGHT->move != THING_CHARGE) {
        Position pillar = tile(3, 4);
        stand(bob,
              position_add(pillar, offset_toward(offset_angle(position_offset(pillar, FIGHT->position)))));
        endure(1);
    }
    stand(bob, tile(11, 6));
    ENDURE_UNTIL(FIGHT->pose == POSE_READY || FIGHT->pose == POSE_FROZEN);
    assert_true(FIGHT->is_exposed);
}

TEST(the_flues_burn_half_the_floor_and_then_the_other_half) {
    Threat first = {THING_FLUES, hall_middle(9), .heading = 0};
    Threat second = {THING_FLUES, hall_middle(9), .heading = ANGLE_HALF};
    for (Fixed x = -CELLS(6.4); x < CELLS(6.4); x += CELLS(0.3)) {
        Position place = position_add(hall_middle(9), (Offset){x, x / 2});
        assert_int_not_equal(threat_strikes(&first, place), threat_strikes(&second, place));
    }
}

TEST(the_gloam_is_hurt_by_dark_eyes_and_at_last_pinned_by_every_fire) {
    fight_at(2, 12, 100);
    hold(bob, (Input){.shutter = true});
    run_ticks(1);
    assert_true(shoot(bob, 200) > 9 * shoot(ada, 200));
    fight_at(2, 12, 30);
    game->expedition.fires_lit = 1;
    await_move(THING_ECLIPSE);
    stand(ada, cell_centre(game->expedition.plan.fires[0].cell));
    stand(bob, cell_centre(game->expedition.plan.fires[3].cell));
    assert_int_equal(wounds_by_its_end(), 1);
    game->expedition.fires_lit = 7;
    endure(10);
    assert_false(FIGHT->is_exposed);
    use(bob, EXPEDITION->kindling_ticks + 1);
    assert_true(FIGHT->is_exposed);
    ENDURE_UNTIL(!FIGHT->is_exposed);
    assert_int_equal(game->expedition.fires_lit & 15, 0);
}

static char *saved_text(const Game *from) {
    SavedWorld *world = game_save(from);
    char *text = saved_world_write(world);
    saved_world_destroy(world);
    return text;
}

TEST(a_save_in_mid_blow_holds_the_whole_fight) {
    EACH_WARDEN(depth) {
        fight_at(2, depth, 20);
        ENDURE_UNTIL(FIGHT->turn == 2 && FIGHT->threat_count > 0);
        char *text = saved_text(game);
        SavedWorld *world;
        assert_int_equal(saved_world_read(text, strlen(text), &world), FORMAT_READ);
        Game *loaded = game_load(world, 1, &(Problem){""});
        const Fight *kept = &loaded->expedition.fight;
        assert_true(kept->stage == HALL_FIGHT && kept->health == FIGHT->health && kept->phase == 2 &&
                    kept->move == FIGHT->move && kept->until == FIGHT->until &&
                    kept->threat_count == FIGHT->threat_count);
        assert_true(position_equal(kept->position, FIGHT->position) &&
                    kept->threats[0].threat.age == FIGHT->threats[0].threat.age);
        game_destroy(loaded);
        world->expedition.depth++;
        assert_null(game_load(world, 1, &(Problem){""}));
        saved_world_destroy(world);
        free(text);
    }
}

TEST(the_party_goes_home_only_when_most_of_it_would) {
    fight_at(2, 12, 100);
    stage(bob, "health 0");
    order("warden", 0);
    run_ticks(ENDING_TICKS + 2);
    assert_true(events[EVENT_VICTORY] == 2 && player_is_alive(bob) && FIGHT->stage == HALL_OPEN);
    stand(ada, hall_find(12, TILE_WARDEN));
    stand(bob, hall_find(12, TILE_WARDEN));
    hold(bob, (Input){.shutter = true});
    use(ada, 2);
    run_ms(8000);
    assert_int_equal(game->expedition.phase, JOURNEY_DEPTH);
    use(bob, 2);
    run_ms(6000);
    assert_true(game->expedition.phase == JOURNEY_OVER && events[EVENT_HOMECOMING] == 2 &&
                events[EVENT_DEATH] == 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PARTY_TEST(each_hall_is_closed_and_all_of_its_floor_can_be_reached),
        PARTY_TEST(each_threat_can_be_walked_out_of_after_half_a_second),
        PARTY_TEST(a_client_knows_a_threats_age_to_the_tick),
        PARTY_TEST(the_vaults_hole_leads_to_the_hall_and_the_clock_stops),
        PARTY_TEST(the_way_down_opens_only_when_the_warden_is_down),
        PARTY_TEST(nobody_fights_from_outside_or_is_left_there),
        PARTY_TEST(leaving_neither_dodges_a_blow_nor_moves_the_bar),
        PARTY_TEST(a_warden_grows_with_the_party_and_with_each_return),
        PARTY_TEST(the_sexton_is_soft_in_firelight_and_his_bell_puts_it_out),
        PARTY_TEST(the_angler_dives_at_the_loudest_and_is_stranded_by_a_miss),
        PARTY_TEST(the_angler_spares_the_still_and_her_lure_the_shuttered),
        PARTY_TEST(the_bull_charges_the_brightest_on_the_beat_and_reels_only_from_a_pillar),
        PARTY_TEST(the_flues_burn_half_the_floor_and_then_the_other_half),
        PARTY_TEST(the_gloam_is_hurt_by_dark_eyes_and_at_last_pinned_by_every_fire),
        PARTY_TEST(a_save_in_mid_blow_holds_the_whole_fight),
        PARTY_TEST(the_party_goes_home_only_when_most_of_it_would),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
