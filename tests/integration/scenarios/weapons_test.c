/* Each weapon's own rule at work, through a real client on a bad link. */
#include "client/core/lying_weapon.h"
#include "server/game/core/flare.h"
#include "server/game/core/harm.h"
#include "server/game/core/torch.h"
#include "tests/integration/scenarios/scenario.h"

#define STURDY 1000
#define DEGREE (ANGLE_QUARTER / 90)

/* At peace in the first depth, with that weapon in hand and the pistol stowed. */
static SimClient *arm(Sim *sim, ThingKind weapon) {
    sim->options.mode = MODE_EXPEDITION;
    sim->options.staging = true;
    sim_start_server(sim);
    SimClient *ada = JOIN(.name = "ada", .link = BAD_LINK, .frame = SECOND / 240);
    must_stage(ada, "peace");
    must_stage(ada, "depth 1");
    Problem give;
    problem_set(&give, "give %s", thing_row(weapon)->name);
    must_stage(ada, give.text);
    sim_run_ms(sim, 600);
    return ada;
}

/* Shuttered, and facing east along it. */
static Cell enter_corridor(SimClient *client, int length) {
    Cell start = stage_calm_corridor(client->sim, length, 14);
    stage_place(client, cell_centre(start), 0);
    client->controls.shutter = true;
    sim_run_ms(client->sim, 400);
    return start;
}

/* Asleep, harmless and rooted. */
static Hunter *put_dummy(Sim *sim, Cell start, int cells) {
    Hunter *dummy = put_stalker(sim_game(sim), cell_shift(start, cells, 0), STURDY, 0, 0);
    assert_non_null(dummy);
    dummy->is_staged = true;
    sim_run_ms(sim, 400);
    return dummy;
}

static void pull_trigger(SimClient *client) {
    Sim *sim = client->sim;
    uint64_t shots = sim_state(client)->counts.shots;
    client->controls.fire = true;
    AWAIT(sim_state(client)->counts.shots > shots, 3000);
    client->controls.fire = false;
}

static void swap(SimClient *client) {
    client->controls.swap = true;
    sim_run_ms(client->sim, 5);
    client->controls.swap = false;
    sim_run_ms(client->sim, 5);
}

static int damage_of(ThingKind kind) {
    return thing_row(kind)->weapon.damage.base;
}

static const ViewEntity *find_seen(SimClient *client, ThingKind kind, int *count) {
    const View *view = sim_view(client);
    const ViewEntity *found = NULL;
    *count = 0;
    for (const ViewEntity *thing = view->things; thing < view->things + view->thing_count; thing++) {
        found = thing->look.kind == kind ? thing : found;
        *count += thing->look.kind == kind;
    }
    return found;
}

SCENARIO(a_swap_shows_at_once_and_each_weapon_keeps_its_magazine) {
    SimClient *ada = arm(sim, THING_SCATTERGUN);
    enter_corridor(ada, 2);
    pull_trigger(ada);
    swap(ada);
    assert_int_equal(sim_view(ada)->status.stats.weapon, THING_PISTOL);
    assert_int_equal(sim_view(ada)->body.ammo, PISTOL->magazine);
    assert_int_equal(sim_view(ada)->body.stowed_ammo, 1);
    assert_int_equal(sim_player(ada)->hero.weapon, THING_SCATTERGUN);

    /* What the client shows changes only when the player swaps, whatever the link loses. */
    ThingKind held = THING_PISTOL;
    ada->controls.fire = true;
    for (int round = 0; round < 40; round++) {
        for (int frame = 0; frame < 5 + round * 7 % 90; frame++) {
            sim_run_ms(sim, 20);
            const View *view = sim_view(ada);
            assert_int_equal(view->status.stats.weapon, held);
            assert_true(view->body.ammo <= thing_row(held)->weapon.magazine);
        }
        swap(ada);
        held = held == THING_PISTOL ? THING_SCATTERGUN : THING_PISTOL;
    }
    ada->controls.fire = false;
    sim_run_ms(sim, 2500);
    const Hero *hero = &sim_player(ada)->hero;
    assert_int_equal(hero->weapon, held);
    assert_int_equal(hero->body.ammo, sim_view(ada)->body.ammo);
    assert_int_equal(hero->body.stowed_ammo, sim_view(ada)->body.stowed_ammo);
    assert_between((int)sim_state(ada)->counts.shots, 20, 200);
}

SCENARIO(a_pistol_is_heard_and_a_crossbow_is_not) {
    SimClient *ada = arm(sim, THING_CROSSBOW);
    Cell start = enter_corridor(ada, 4);
    const Hunter *sleeper = put_dummy(sim, start, 4);
    sim_turn_to(ada, ANGLE_HALF);
    sim_run_ms(sim, 100);
    pull_trigger(ada);
    sim_run_ms(sim, 1000);
    assert_int_equal(sleeper->look.pose, POSE_ASLEEP);
    swap(ada);
    pull_trigger(ada);
    AWAIT(sleeper->look.pose == POSE_READY, 500);
    assert_int_equal(sleeper->health, STURDY);
}

SCENARIO(a_scattergun_throws_back_what_is_close_and_only_grazes_what_is_far) {
    SimClient *ada = arm(sim, THING_SCATTERGUN);
    Cell start = enter_corridor(ada, 4);
    Hunter *dummy = put_dummy(sim, start, 1);
    Position before = dummy->position;
    pull_trigger(ada);
    sim_run_ms(sim, 900);
    int pellets = thing_row(THING_SCATTERGUN)->weapon.pellets;
    assert_int_equal(STURDY - dummy->health, pellets * damage_of(THING_SCATTERGUN));
    assert_between(position_offset(before, dummy->position).x, CELLS(1.3), CELLS(1.7));

    const Hunter *far = put_dummy(sim, start, 4);
    harm_deal(sim_game(sim), (Victim){.hunter = dummy}, (Harm){.amount = STURDY});
    sim_run_ms(sim, 400);
    pull_trigger(ada);
    sim_run_ms(sim, 500);
    assert_between(STURDY - far->health, 1, pellets * damage_of(THING_SCATTERGUN) / 2);
}

SCENARIO(a_bolt_flies_and_pierces_and_hurts_sleepers_double) {
    SimClient *ada = arm(sim, THING_CROSSBOW);
    Cell start = enter_corridor(ada, 4);
    const Hunter *near = put_dummy(sim, start, 2);
    const Hunter *far = put_dummy(sim, start, 4);
    assert_true(near->look.pose != POSE_ASLEEP && far->look.pose == POSE_ASLEEP);
    pull_trigger(ada);
    int bolts;
    assert_non_null(find_seen(ada, THING_BOLT, &bolts));
    assert_int_equal(sim_game(sim)->projectiles.count, 0);
    AWAIT(near->health < STURDY, 600);
    assert_int_equal(far->health, STURDY);
    for (int frame = 0; frame < 60; frame++) {
        sim_run_ms(sim, 10);
        find_seen(ada, THING_BOLT, &bolts);
        assert_true(bolts <= 1);
    }
    assert_int_equal(STURDY - near->health, damage_of(THING_CROSSBOW));
    assert_int_equal(STURDY - far->health, 2 * damage_of(THING_CROSSBOW));
}

SCENARIO(a_flare_lights_and_scorches_where_it_lands_and_then_burns_out) {
    SimClient *ada = arm(sim, THING_FLARE_GUN);
    Cell start = enter_corridor(ada, 4);
    const Hunter *dummy = put_dummy(sim, start, 4);
    Position place = dummy->position;
    assert_true(view_light_at(sim_view(ada), place) < LIGHT_LIT);
    assert_false(game_is_lit_at(sim_game(sim), place));
    pull_trigger(ada);
    int flares;
    AWAIT(find_seen(ada, THING_FLARE, &flares), 1500);
    assert_true(view_light_at(sim_view(ada), place) >= LIGHT_LIT);
    assert_true(game_is_lit_at(sim_game(sim), place));

    AWAIT(!find_seen(ada, THING_FLARE, &flares), 11000);
    assert_false(game_is_lit_at(sim_game(sim), place));
    int pulses = thing_row(THING_FLARE)->item.burn_ticks / FLARE_PULSE_TICKS;
    assert_between(STURDY - dummy->health - damage_of(THING_FLARE_GUN), pulses * damage_of(THING_FLARE),
                   (pulses + 1) * damage_of(THING_FLARE));
}

/* Stands the player, shuttered and facing it, where a ghost will pass in a second and a half. */
static Ghost meet_ghost(SimClient *client, Fixed distance) {
    Sim *sim = client->sim;
    Ghost ghost;
    Tick then = game_tick(sim_game(sim)) + TICKS_FROM_MS(1500);
    Position place = stage_ghost_meeting(sim, 1500, distance, false, &ghost);
    stage_place(client, place, offset_angle(position_offset(place, ghost_position(&ghost, then))));
    client->controls.shutter = true;
    sim_run_ms(sim, 300);
    sim_game(sim)->staged_ghost = ghost.key;
    return ghost;
}

SCENARIO(a_ghost_swells_at_a_flare_in_place_of_the_player) {
    SimClient *ada = arm(sim, THING_FLARE_GUN);
    Ghost ghost = meet_ghost(ada, CELLS(3));
    Game *game = sim_game(sim);
    sim_run_ms(sim, 500);
    assert_int_equal(ghosts_state(game, &ghost).pose, POSE_READY);
    flare_light(game, sim_player(ada), player_position(sim_player(ada)));
    AWAIT(ghosts_state(game, &ghost).pose == POSE_SWELLING, 400);
    assert_int_equal(ghosts_find(game, &ghost)->provoker, sim_player(ada)->id);
}

SCENARIO(a_beam_bounces_off_a_wall_and_burns_oil_and_is_feeble_without) {
    SimClient *ada = arm(sim, THING_LENS);
    Cell start = enter_corridor(ada, 4);
    const Hunter *dummy = put_dummy(sim, start, 4);
    const Terrain *terrain = &sim_game(sim)->terrain;
    /* The first aim that passes it by and comes back to it off a wall. */
    for (int turned = 0; turned < 360; turned++) {
        Shot direct = shot_of_body(&sim_view(ada)->body, VIEW_DISTANCE, terrain);
        Shot bounced = shot_bounce(&direct, CELLS(6), terrain);
        if (!shot_stop_at_hunter(&direct, dummy->position, CELLS(0.5)) &&
            shot_stop_at_hunter(&bounced, dummy->position, CELLS(0.15))) {
            break;
        }
        sim_turn_to(ada, (Angle)(turned * DEGREE));
        sim_run_ms(sim, 20);
    }
    const Hero *hero = &sim_player(ada)->hero;
    int32_t fuel = hero->fuel_ticks;
    pull_trigger(ada);
    const Volley *seen = &sim_view(ada)->shot.volley;
    assert_true(seen->count == 2 && !seen->legs[0].is_hit && seen->legs[1].is_hit);
    sim_run_ms(sim, 500);
    assert_int_equal(STURDY - dummy->health, damage_of(THING_LENS));
    assert_int_equal(fuel - hero->fuel_ticks, thing_row(THING_LENS)->weapon.fuel_ticks);

    must_stage(ada, "fuel 0");
    int health = dummy->health;
    pull_trigger(ada);
    sim_run_ms(sim, 500);
    assert_int_equal(health - dummy->health, damage_of(THING_LENS) * STARVED_DAMAGE_PERCENT / 100);
}

static Position seen_place(SimClient *client, const Ghost *ghost) {
    const View *view = sim_view(client);
    size_t i = 0;
    while (i < view->ghost_count && view->ghosts[i].ghost.key != ghost->key) {
        i++;
    }
    assert_true(i < view->ghost_count);
    return view->ghosts[i].position;
}

SCENARIO(a_censer_bats_a_swelling_ghost_away_and_both_ends_agree_where) {
    SimClient *ada = arm(sim, THING_CENSER);
    Ghost ghost = meet_ghost(ada, CELLS(1.2));
    Game *game = sim_game(sim);
    const Player *player = sim_player(ada);
    AWAIT(ghosts_state(game, &ghost).pose == POSE_SWELLING, 2500);
    sim_run_ms(sim, 400);
    sim_face(ada, seen_place(ada, &ghost));
    pull_trigger(ada);
    sim_run_ms(sim, 50);
    assert_int_equal(ghosts_find(game, &ghost)->shove.start, 0);
    assert_false(position_within(seen_place(ada, &ghost), ghost_position(&ghost, sim_view(ada)->terrain.tick),
                                 CELLS(0.3)));

    /* The client never has to take back what it foresaw. */
    sim_run_ms(sim, 150);
    GhostShove shove = ghosts_find(game, &ghost)->shove;
    for (int frame = 0; frame < 30; frame++) {
        assert_true(position_within(seen_place(ada, &ghost),
                                    ghost_place(&ghost, shove, sim_view(ada)->terrain.tick), CELLS(0.25)));
        sim_run_ms(sim, 20);
    }
    AWAIT(ghosts_state(game, &ghost).pose == POSE_BURSTING, 2000);
    assert_false(position_within(ghosts_place(game, &ghost), player_position(player), CELLS(3)));
    sim_run_ms(sim, 600);
    assert_int_equal(player->hero.health, hero_full_health(&player->hero, game->rules));

    game->staged_ghost = 0;
    AWAIT(!ghosts_find(game, &ghost), 15000);
    assert_true(game_tick(game) >= shove.start + GHOST_SHOVE_TICKS);
}

SCENARIO(a_weapon_is_taken_only_on_purpose_and_in_exchange_for_the_one_in_hand) {
    SimClient *ada = arm(sim, THING_CENSER);
    Cell start = enter_corridor(ada, 2);
    item_drop(sim_game(sim), THING_LENS, cell_centre(start));
    item_drop(sim_game(sim), THING_CROSSBOW, cell_centre(cell_shift(start, 1, 0)));
    AWAIT(sim_view(ada)->status.journey.action == HAND_TAKE_WEAPON, 1000);
    sim_run_ms(sim, 500);
    assert_int_equal(lying_weapon_at_hand(sim_view(ada)), THING_CROSSBOW);
    const Hero *hero = &sim_player(ada)->hero;
    assert_int_equal(hero->weapon, THING_CENSER);
    ada->controls.use = true;
    sim_run_ms(sim, 2000);
    assert_true(hero->weapon == THING_CROSSBOW && hero->stowed_weapon == THING_PISTOL);
    int count;
    assert_non_null(find_seen(ada, THING_CENSER, &count));
}

SCENARIO(a_bot_takes_up_a_second_weapon_and_draws_the_one_that_suits) {
    SimClient *ada = arm(sim, THING_PISTOL);
    Cell start = enter_corridor(ada, 4);
    item_drop(sim_game(sim), THING_CENSER, cell_centre(cell_shift(start, 2, 0)));
    sim_give_brain(ada, BEHAVIOUR_PLAY, 1);
    const Player *player = sim_player(ada);
    AWAIT(hero_carries(&player->hero, THING_CENSER), 8000);
    /* With nothing near, it walks with the one that reaches. */
    AWAIT(player->hero.weapon == THING_PISTOL, 3000);

    Hunter *hunter =
        put_stalker(sim_game(sim), position_cell(player_position(player)), STURDY, 0, CELLS_PER_SECOND(2.5));
    hunter->is_staged = true;
    hunter_wake(sim_game(sim), hunter, player);
    AWAIT(player->hero.weapon == THING_CENSER && player->hero.body.cooldown_ticks > 0, 15000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PREPARED(a_swap_shows_at_once_and_each_weapon_keeps_its_magazine),
        PREPARED(a_pistol_is_heard_and_a_crossbow_is_not),
        PREPARED(a_scattergun_throws_back_what_is_close_and_only_grazes_what_is_far),
        PREPARED(a_bolt_flies_and_pierces_and_hurts_sleepers_double),
        PREPARED(a_flare_lights_and_scorches_where_it_lands_and_then_burns_out),
        PREPARED(a_ghost_swells_at_a_flare_in_place_of_the_player),
        PREPARED(a_beam_bounces_off_a_wall_and_burns_oil_and_is_feeble_without),
        PREPARED(a_censer_bats_a_swelling_ghost_away_and_both_ends_agree_where),
        PREPARED(a_weapon_is_taken_only_on_purpose_and_in_exchange_for_the_one_in_hand),
        PREPARED(a_bot_takes_up_a_second_weapon_and_draws_the_one_that_suits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
