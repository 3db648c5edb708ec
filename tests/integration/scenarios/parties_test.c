#include "server/game/core/absence.h"
#include "server/game/core/projectile.h"
#include "server/game/run.h"
#include "tests/integration/scenarios/scenario.h"

#include <inttypes.h>

static void start(Sim *sim, Mode mode) {
    sim->options.mode = (int)mode;
    sim->options.staging = true;
    sim_start_server(sim);
}

static void lead(SimClient *leader, PartyAction action, const char *name) {
    assert_int_equal(sim_party(leader, action, name, leader->sim->now + 5 * SECOND, &(Problem){""}),
                     RESULT_DONE);
}

static SimClient *rejoin(SimClient *client, const char *party) {
    Sim *sim = client->sim;
    SimClientDesc desc = client->desc;
    KeyPair key = client->key;
    sim_leave(client);
    sim_run_ms(sim, 20);
    desc.key = &key;
    desc.party = party;
    return sim_join(sim, &desc);
}

static Depth depth_of(const SimClient *client) {
    return player_position(sim_player(client)).depth;
}

static void expect_rejoining_to_save_nobody(Sim *sim, Mode mode, bool changes_party) {
    start(sim, mode);
    SimClient *ada = JOIN(.name = "ada", .party = "a");
    JOIN(.name = "bob", .party = "a");
    JOIN(.name = "cy", .party = "b");
    must_stage(ada, "peace");
    must_stage(ada, "depth 1");
    for (int i = 0; i < 4; i++) {
        ada = rejoin(ada, changes_party && i % 2 == 0 ? "b" : "a");
        assert_true(player_is_exposed(sim_player(ada)->game, sim_player(ada)));
    }
}

SCENARIO(rejoining_gives_no_protection_in_classic) {
    expect_rejoining_to_save_nobody(sim, MODE_CLASSIC, false);
}

SCENARIO(rejoining_gives_no_protection_in_an_expedition) {
    expect_rejoining_to_save_nobody(sim, MODE_EXPEDITION, false);
}

SCENARIO(changing_party_gives_no_protection) {
    expect_rejoining_to_save_nobody(sim, MODE_CLASSIC, true);
}

SCENARIO(leaving_at_each_wind_up_dodges_no_blow) {
    start(sim, MODE_CLASSIC);
    SimClient *ada = JOIN(.name = "ada", .party = "a");
    JOIN(.name = "bob", .party = "b");
    must_stage(ada, "peace");
    must_stage(ada, "spawn stalker 1");
    const Hunter *stalker = sim_game(sim)->hunters.items[0];
    KeyPair key = ada->key;
    for (int blows = 1; blows <= 2; blows++) {
        AWAIT(stalker->look.pose == POSE_WINDING_UP, 5000);
        sim_leave(ada);
        sim_run_ms(sim, 3000);
        assert_int_equal(sim_game(sim)->hunters.count, 1);
        ada = JOIN(.name = "ada", .key = &key);
        assert_int_equal(sim_player(ada)->hero.health, 100 - blows * stalker->damage);
    }
}

/* With a mate far away, so that the world does not stand still. */
static SimClient *face_alone(Sim *sim, const char *spawning) {
    start(sim, MODE_EXPEDITION);
    SimClient *ada = JOIN(.name = "ada");
    SimClient *bob = JOIN(.name = "bob");
    must_stage(ada, "peace");
    must_stage(ada, "depth 1");
    must_stage(bob, "at 300,300");
    Game *game = sim_player(ada)->game;
    Cell cell = position_cell(player_position(sim_player(ada)));
    for (int open = 0; open < 4;) {
        cell.x++;
        Position centre = cell_centre(cell);
        open = shot_aim(centre, 0, 0, CELLS(4), &game->terrain).reach / FIXED_ONE;
    }
    sim_player(ada)->hero.body.position = cell_centre(cell);
    sim_run_ms(sim, 500);
    must_stage(ada, spawning);
    return ada;
}

SCENARIO(leaving_dodges_no_arrow_in_flight) {
    SimClient *ada = face_alone(sim, "spawn archer 4");
    const Game *game = sim_player(ada)->game;
    AWAIT(game->projectiles.count == 1, 10000);
    int damage = ((const Projectile *)game->projectiles.items[0])->damage;
    int health = sim_player(ada)->hero.health;
    KeyPair key = ada->key;
    sim_leave(ada);
    sim_run_ms(sim, 3000);
    assert_int_equal(sim_player(JOIN(.name = "ada", .key = &key))->hero.health, health - damage);
}

SCENARIO(leaving_dodges_no_leap_from_afar) {
    SimClient *ada = face_alone(sim, "spawn stalker 3");
    const Game *game = sim_player(ada)->game;
    const Hunter *stalker = game->hunters.items[game->hunters.count - 1];
    AWAIT(stalker->look.pose == POSE_WINDING_UP, 10000);
    assert_false(position_within(stalker->position, player_position(sim_player(ada)), CELLS(1.5)));
    int health = sim_player(ada)->hero.health - stalker->damage;
    KeyPair key = ada->key;
    sim_leave(ada);
    sim_run_ms(sim, 3000);
    assert_int_equal(sim_player(JOIN(.name = "ada", .key = &key))->hero.health, health);
}

/* The best score of a bot that plays for two minutes beside a mate. */
static int64_t score_in_trial(Mode mode, uint64_t seed, bool rejoins) {
    Sim *sim = sim_prepare(seed);
    sim->options.mode = (int)mode;
    sim_start_server(sim);
    SimClient *ada = sim_give_brain(JOIN(.name = "ada", .party = "a"), BEHAVIOUR_PLAY, seed);
    sim_give_brain(JOIN(.name = "bob", .party = "a"), BEHAVIOUR_PLAY, seed + 1);
    int64_t best = 0;
    for (uint64_t turn = 0; turn < 30; turn++) {
        sim_run_ms(sim, 4000);
        best = MAX(best, sim_player(ada)->hero.score);
        if (rejoins) {
            ada = sim_give_brain(rejoin(ada, "a"), BEHAVIOUR_PLAY, seed + turn);
        }
    }
    sim_destroy(sim);
    return best;
}

TEST(a_bot_that_rejoins_every_four_seconds_scores_no_more_than_one_that_stays) {
    for (Mode mode = 0; mode < MODE_COUNT; mode++) {
        int64_t totals[2] = {0};
        for (uint64_t seed = 1; seed <= 6; seed++) {
            totals[false] += score_in_trial(mode, seed, false);
            totals[true] += score_in_trial(mode, seed, true);
        }
        print_message("%s: %" PRId64 " staying, %" PRId64 " rejoining\n", mode_rules(mode)->name,
                      totals[false], totals[true]);
        assert_between(totals[true], 1, totals[false]);
    }
}

SCENARIO(a_lone_player_comes_back_to_the_blow_that_they_left) {
    start(sim, MODE_EXPEDITION);
    SimClient *ada = JOIN(.name = "ada");
    must_stage(ada, "peace");
    must_stage(ada, "spawn stalker 1");
    const Hunter *stalker = sim_player(ada)->game->hunters.items[0];
    AWAIT(stalker->look.pose == POSE_WINDING_UP, 5000);
    ada = rejoin(ada, "");
    assert_int_equal(sim_player(ada)->hero.health, 100);
    AWAIT(stalker->look.pose == POSE_STRIKING, 1000);
    assert_int_equal(sim_player(ada)->hero.health, 100 - stalker->damage);
}

static void wound_mortally(SimClient *client) {
    Player *player = sim_player(client);
    must_stage(client, "depth 1");
    player_hurt(player->game, player, HEALTH_MAX, THING_BRUTE, player_position(player));
    assert_int_not_equal(player->vitals.fall_tick, 0);
}

SCENARIO(a_mortal_wound_waits_for_a_lone_player) {
    start(sim, MODE_CLASSIC);
    SimClient *ada = JOIN(.name = "ada");
    wound_mortally(ada);
    ada = rejoin(ada, "");
    AWAIT(ada->events[EVENT_DEATH] == 1, 1000);
    assert_int_equal(sim_message(ada, MESSAGE_EVENT)->event.thing, THING_BRUTE);
}

SCENARIO(a_mortal_wound_fells_whoever_leaves_among_others) {
    start(sim, MODE_EXPEDITION);
    SimClient *ada = JOIN(.name = "ada");
    SimClient *bob = JOIN(.name = "bob");
    wound_mortally(ada);
    KeyPair key = ada->key;
    sim_leave(ada);
    AWAIT(bob->events[EVENT_FALL] == 1, 1000);
    assert_int_equal(sim_player(JOIN(.name = "ada", .key = &key))->hero.life, LIFE_FALLEN);
}

SCENARIO(all_that_a_hero_undergoes_outlasts_a_restart) {
    sim->memory = server_memory_create();
    sim->server_key = sim_new_key(sim);
    start(sim, MODE_EXPEDITION);
    SimClient *ada = JOIN(.name = "ada");
    must_stage(ada, "peace");
    must_stage(ada, "depth 2");
    Player *player = sim_player(ada);
    Tick now = game_tick(player->game);
    player->vitals.stage_end = now + 500;
    player->next_ghost_hurt = now + 600;
    player->next_roamer = now + 700;
    player->vitals.shot_tick = now;
    player->hero.is_snuffed = true;
    player->hero.body.reload_ticks = 60;
    player->carried = THING_EMBER;
    Position place = player_position(player);
    sim_stop_server(sim);
    sim_start_server(sim);
    AWAIT(sim_state(ada)->counts.resumptions == 1, 5000);
    player = sim_player(ada);
    assert_int_equal(player->vitals.stage_end, now + 500);
    assert_int_equal(player->next_ghost_hurt, now + 600);
    assert_int_equal(player->next_roamer, now + 700);
    assert_int_equal(player->vitals.shot_tick, now);
    assert_true(player->hero.is_snuffed);
    assert_between(player->hero.body.reload_ticks, 40, 60);
    int embers_here = 0;
    for (size_t i = 0; i < player->game->items.count; i++) {
        const Item *item = player->game->items.items[i];
        embers_here += item->kind == THING_EMBER && position_equal(item->position, place);
    }
    assert_int_equal(embers_here, 1);
}

SCENARIO(rejoining_in_camp_refills_nothing) {
    start(sim, MODE_EXPEDITION);
    SimClient *ada = JOIN(.name = "ada");
    sim_player(ada)->hero.fuel_ticks = 600;
    assert_int_equal(sim_player(rejoin(ada, ""))->hero.fuel_ticks, 600);
}

SCENARIO(sitting_out_a_depth_saves_no_health_or_oil) {
    start(sim, MODE_EXPEDITION);
    SimClient *ada = JOIN(.name = "ada");
    SimClient *bob = JOIN(.name = "bob");
    KeyPair key = bob->key;
    sim_leave(bob);
    must_stage(ada, "peace");
    must_stage(ada, "depth 1");
    must_stage(ada, "health 30");
    must_stage(ada, "fuel 20");
    const Hero *hero = &sim_player(JOIN(.name = "bob", .key = &key))->hero;
    assert_int_equal(hero->health, 30);
    assert_between(hero->fuel_ticks, 19 * TICKS_PER_SECOND, 20 * TICKS_PER_SECOND);
}

SCENARIO(a_mate_who_is_down_earns_nobody_a_rising_by_leaving) {
    start(sim, MODE_EXPEDITION);
    SimClient *ada = JOIN(.name = "ada");
    SimClient *bob = JOIN(.name = "bob");
    must_stage(bob, "health 0");
    sim_leave(bob);
    must_stage(ada, "health 0");
    AWAIT(ada->events[EVENT_DEATH] == 1, 5000);
}

SCENARIO(leaving_is_no_quicker_than_a_restart) {
    start(sim, MODE_CLASSIC);
    SimClient *ada = JOIN(.name = "ada");
    JOIN(.name = "bob");
    must_stage(ada, "peace");
    must_stage(ada, "at 300,300");
    must_stage(ada, "health 0");
    AWAIT(ada->events[EVENT_DEATH] == 1, 13000);
    ada = rejoin(ada, "");
    assert_int_equal(sim_player(ada)->hero.life, LIFE_WAITING);
    AWAIT(player_is_alive(sim_player(ada)), 3100);
}

SCENARIO(a_former_member_from_far_below_takes_nobody_down) {
    start(sim, MODE_CLASSIC);
    SimClient *ada = JOIN(.name = "ada", .party = "a");
    must_stage(ada, "depth 20");
    KeyPair key = ada->key;
    sim_leave(ada);
    SimClient *bob = JOIN(.name = "bob", .party = "a");
    ada = JOIN(.name = "ada", .key = &key);
    run_descend(sim_game(sim), sim_player(ada));
    assert_int_equal(depth_of(ada), 21);
    assert_int_equal(depth_of(bob), 1);
    assert_int_equal(depth_of(rejoin(bob, "")), 1);
}

SCENARIO(a_descent_reaches_a_member_whose_link_failed) {
    start(sim, MODE_CLASSIC);
    SimClient *ada = JOIN(.name = "ada");
    SimClient *bob = JOIN(.name = "bob");
    must_stage(bob, "peace");
    must_stage(bob, "at 300,300");
    must_stage(bob, "health 0");
    sim_cut_link(bob);
    sim_run_ms(sim, 4000);
    run_descend(sim_game(sim), sim_player(ada));
    sim_restore_link(bob);
    AWAIT(sim_state(bob)->counts.resumptions == 1, 5000);
    assert_int_equal(depth_of(bob), 2);
    assert_int_equal(sim_player(bob)->hero.health, CLASSIC->revived_health + CLASSIC->descent_healing);
}

SCENARIO(changing_party_keeps_no_place) {
    start(sim, MODE_CLASSIC);
    SimClient *ada = JOIN(.name = "ada", .party = "a");
    SimClient *eve = JOIN(.name = "eve", .party = "a");
    eve = rejoin(eve, "mine");
    assert_false(
        position_within(player_position(sim_player(eve)), player_position(sim_player(ada)), CELLS(200)));
}

SCENARIO(a_newcomer_who_names_a_deep_classic_party_gets_its_level) {
    start(sim, MODE_CLASSIC);
    SimClient *ada = JOIN(.name = "ada", .party = "a");
    must_stage(ada, "depth 15");
    player_earn(sim_game(sim), sim_player(ada), 9000);
    SimClient *bob = JOIN(.name = "bob", .party = "a");
    const Hero *hero = &sim_player(bob)->hero;
    assert_int_equal(depth_of(bob), 15);
    assert_true(hero->level == sim_player(ada)->hero.level && hero->level > 10);
    assert_int_equal(hero->health, hero_full_health(hero, CLASSIC));
    assert_int_equal(hero->score, 0);
}

SCENARIO(a_hosts_guests_join_the_host_whatever_the_party_is_called) {
    start(sim, MODE_EXPEDITION);
    JOIN(.name = "host", .party = "owls", .key = &sim->owner);
    assert_string_equal(sim_state(JOIN(.name = "guest"))->welcome.party, "owls");
}

SCENARIO(a_hero_from_a_camp_is_not_sheltered_in_classic) {
    sim->memory = server_memory_create();
    sim->server_key = sim_new_key(sim);
    start(sim, MODE_EXPEDITION);
    SimClient *ada = JOIN(.name = "ada");
    sim_stop_server(sim);
    sim->options.mode_given = true;
    start(sim, MODE_CLASSIC);
    AWAIT(sim_state(ada)->counts.resumptions == 1, 5000);
    AWAIT(player_is_exposed(sim_game(sim), sim_player(ada)), 6000);
}

SCENARIO(a_spectator_sees_a_locked_party_only_by_consent) {
    start(sim, MODE_EXPEDITION);
    SimClient *ada = JOIN(.name = "ada", .party = "a");
    SimClient *eye = JOIN(.name = "eye", .role = ROLE_SPECTATOR);
    EntityId id = sim_player(ada)->id;
    assert_int_equal(sim_view(eye)->status.subject, id);
    lead(ada, PARTY_LOCK, "");
    client_request(eye->client, (Request){.kind = REQUEST_WATCH});
    sim_run_ms(sim, 500);
    assert_int_equal(sim_view(eye)->status.subject, 0);
    assert_int_equal(sim_view(JOIN(.role = ROLE_SPECTATOR, .key = &sim->owner))->status.subject, id);

    SimClient *guest = sim_connect(
        sim, &(SimClientDesc){.name = "guest", .party = "a", .role = ROLE_SPECTATOR, .awaits_consent = true});
    AWAIT(sim_state(guest)->disconnect_reason == DISCONNECT_PARTY_LOCKED, 1000);
    lead(ada, PARTY_ADMIT, "guest");
    AWAIT(sim_is_joined(guest) && sim_view(guest)->status.subject == id, 3000);
    lead(ada, PARTY_REMOVE, "guest");
    AWAIT(sim_view(guest)->status.subject == 0, 500);
}

SCENARIO(knocks_are_few_and_cannot_pass_for_each_other) {
    start(sim, MODE_CLASSIC);
    SimClient *ada = JOIN(.name = "ada", .party = "a");
    lead(ada, PARTY_LOCK, "");
    KeyPair friend = JOIN(.name = "bob", .party = "a")->key;
    for (int i = 0; i < 12; i++) {
        JOIN(.name = "bob", .party = "a");
    }
    lead(ada, PARTY_ADMIT, "bob");
    assert_int_equal(sim_state(ada)->roster.total_rows, 9);
    assert_int_equal(sim_state(JOIN(.name = "bob", .party = "a"))->disconnect_reason,
                     DISCONNECT_PARTY_LOCKED);
    assert_true(sim_is_joined(JOIN(.name = "bob", .party = "a", .key = &friend)));
}

SCENARIO(a_stream_of_visitors_does_not_make_a_party_forget_its_founder) {
    start(sim, MODE_CLASSIC);
    SimClient *ada = JOIN(.name = "ada", .party = "a");
    SimClient *bob = JOIN(.name = "bob", .party = "a");
    KeyPair key = ada->key;
    sim_leave(ada);
    for (int i = 0; i < 40; i++) {
        sim_leave(JOIN(.party = "a"));
        sim_run_ms(sim, 50);
    }
    assert_int_equal(sim_player(bob)->party->seats.count, sim->options.party_size + SPARE_SEATS);
    lead(JOIN(.name = "ada", .key = &key), PARTY_LOCK, "");
}

SCENARIO(one_mate_among_twenty_strangers_revives) {
    sim->options.party_size = 32;
    start(sim, MODE_CLASSIC);
    SimClient *crowd[22];
    for (size_t i = 0; i < COUNT_OF(crowd); i++) {
        crowd[i] = JOIN(.party = i == 0 || i == 10 ? "first" : i == 11 || i == 21 ? "last" : "others");
        must_stage(crowd[i], "peace");
        must_stage(crowd[i], "at 40,40");
    }
    /* Whichever way round they are searched, one of the two mates comes after all the rest. */
    must_stage(crowd[10], "health 0");
    must_stage(crowd[11], "health 0");
    AWAIT(player_is_alive(sim_player(crowd[10])) && player_is_alive(sim_player(crowd[11])), 2000);
}

SCENARIO(wisps_do_not_wait_for_ever_for_an_idler) {
    start(sim, MODE_EXPEDITION);
    SimClient *ada = JOIN(.name = "ada");
    JOIN(.name = "bob");
    must_stage(ada, "peace");
    must_stage(ada, "health 0");
    ada->controls.turn = 10;
    sim_run_ms(sim, 80000);
    assert_int_equal(sim_player(ada)->hero.life, LIFE_WISP);
    AWAIT(ada->events[EVENT_DEATH] > 0, 15000);
}

static const ScoreTable *end_run(Sim *sim, SimClient *first, SimClient *second, int64_t score) {
    Game *game = sim_player(first)->game;
    sim_player(first)->hero.score = sim_player(second)->hero.score = score;
    sim_player(first)->hero.kills = sim_player(second)->hero.kills = 2;
    run_fall(game, sim_player(first));
    run_fall(game, sim_player(second));
    AWAIT(sim_message(first, MESSAGE_RUN_STORED) && sim_message(second, MESSAGE_RUN_STORED), 5000);
    return &sim_message(second, MESSAGE_RUN_STORED)->scores;
}

SCENARIO(a_run_is_a_partys_and_each_mode_has_its_high_scores) {
    sim->memory = server_memory_create();
    sim->server_key = sim_new_key(sim);
    start(sim, MODE_CLASSIC);
    SimClient *cy = JOIN(.name = "cy");
    assert_int_equal(end_run(sim, cy, JOIN(.name = "di"), 900)->rows[0].score, 900);
    sim_stop_server(sim);
    sim->options.mode_given = true;
    start(sim, MODE_EXPEDITION);
    SimClient *ada = JOIN(.name = "ada", .party = "a");
    const ScoreTable *scores = end_run(sim, ada, JOIN(.name = "bob", .party = "a"), 500);
    assert_int_equal(scores->total, 1);
    assert_int_equal(scores->count, 1);
    assert_int_equal(scores->own_rank, 1);
    assert_string_equal(scores->rows[0].name, "ada, bob");
    assert_int_equal(scores->rows[0].score, 500);
    assert_int_equal(scores->rows[0].kills, 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PREPARED(rejoining_gives_no_protection_in_classic),
        PREPARED(rejoining_gives_no_protection_in_an_expedition),
        PREPARED(changing_party_gives_no_protection),
        PREPARED(leaving_at_each_wind_up_dodges_no_blow),
        PREPARED(leaving_dodges_no_arrow_in_flight),
        PREPARED(leaving_dodges_no_leap_from_afar),
        cmocka_unit_test(a_bot_that_rejoins_every_four_seconds_scores_no_more_than_one_that_stays),
        PREPARED(a_lone_player_comes_back_to_the_blow_that_they_left),
        PREPARED(a_mortal_wound_waits_for_a_lone_player),
        PREPARED(a_mortal_wound_fells_whoever_leaves_among_others),
        PREPARED(all_that_a_hero_undergoes_outlasts_a_restart),
        PREPARED(rejoining_in_camp_refills_nothing),
        PREPARED(sitting_out_a_depth_saves_no_health_or_oil),
        PREPARED(a_mate_who_is_down_earns_nobody_a_rising_by_leaving),
        PREPARED(leaving_is_no_quicker_than_a_restart),
        PREPARED(a_former_member_from_far_below_takes_nobody_down),
        PREPARED(a_descent_reaches_a_member_whose_link_failed),
        PREPARED(changing_party_keeps_no_place),
        PREPARED(a_newcomer_who_names_a_deep_classic_party_gets_its_level),
        PREPARED(a_hosts_guests_join_the_host_whatever_the_party_is_called),
        PREPARED(a_hero_from_a_camp_is_not_sheltered_in_classic),
        PREPARED(a_spectator_sees_a_locked_party_only_by_consent),
        PREPARED(knocks_are_few_and_cannot_pass_for_each_other),
        PREPARED(a_stream_of_visitors_does_not_make_a_party_forget_its_founder),
        PREPARED(one_mate_among_twenty_strangers_revives),
        PREPARED(wisps_do_not_wait_for_ever_for_an_idler),
        PREPARED(a_run_is_a_partys_and_each_mode_has_its_high_scores),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
