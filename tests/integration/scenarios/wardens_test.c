/* Fights with wardens, the ending and what follows it, through real clients on a bad link. */
#include "client/core/view_hall.h"
#include "tests/integration/scenarios/scenario.h"

#define FIGHT (&sim_game(sim)->expedition.fight)
#define JOURNEY(client) (sim_view(client)->status.journey)

static void order(SimClient *client, const char *word, int number) {
    char text[32];
    snprintf(text, sizeof text, "%s %d", word, number);
    must_stage(client, text);
}

static SimClient *face_warden(Sim *sim, int depth, int percent) {
    sim->options.mode = MODE_EXPEDITION;
    sim->options.staging = true;
    sim->memory = server_memory_create();
    sim_start_server(sim);
    SimClient *ada = JOIN(.name = "ada", .link = BAD_LINK);
    order(ada, "depth", depth);
    order(ada, "warden", percent);
    return ada;
}

/* Its kind is THING_NONE if the client shows none. */
static Threat shown(SimClient *client, ThingKind kind) {
    const View *view = sim_view(client);
    for (const ViewEntity *seen = view->things; seen < view->things + view->thing_count; seen++) {
        if (seen->look.kind == kind) {
            return view_threat(view, seen);
        }
    }
    return (Threat){.age = INT16_MIN};
}

/* Runs until the client shows such a threat that many ticks before it is due, and heals the hero. */
static void await_threat(SimClient *client, ThingKind kind, int ticks) {
    Sim *sim = client->sim;
    Micros deadline = sim->now + 60 * SECOND;
    while (shown(client, kind).age < -ticks || shown(client, kind).age > -ticks + 20) {
        assert_true(sim->now < deadline);
        sim_player(client)->hero.health = 100;
        sim_run_ms(sim, 10);
    }
    sim_player(client)->hero.health = 100;
}

static bool is_wounded_by(SimClient *client, ThingKind kind) {
    Sim *sim = client->sim;
    AWAIT(shown(client, kind).kind == THING_NONE, 8000);
    return sim_player(client)->hero.health < 100;
}

SCENARIO(a_grave_misses_whoever_is_off_its_mark_on_their_own_screen) {
    SimClient *ada = face_warden(sim, 3, 100);
    await_threat(ada, THING_GRAVE, 60);
    assert_true(is_wounded_by(ada, THING_GRAVE));
    /* She starts so late that she is out with less to spare than her link's delay. */
    await_threat(ada, THING_GRAVE, 32);
    sim_turn_to(ada, 0);
    ada->controls.forward = INPUT_STRIDE;
    AWAIT(shown(ada, THING_GRAVE).age >= 0, 1000);
    Threat grave = shown(ada, THING_GRAVE);
    assert_false(threat_looms_over(&grave, sim_view(ada)->body.position, 0));
    assert_true(threat_looms_over(&grave, sim_view(ada)->body.position, CELLS(0.4)));
    assert_false(is_wounded_by(ada, THING_GRAVE));
}

SCENARIO(the_anglers_lure_spares_a_torch_that_is_shuttered_at_the_last_moment) {
    SimClient *ada = face_warden(sim, 6, 60);
    await_threat(ada, THING_LURE, 5);
    ada->controls.shutter = true;
    assert_false(is_wounded_by(ada, THING_LURE));
    ada->controls.shutter = false;
    await_threat(ada, THING_LURE, 5);
    assert_true(is_wounded_by(ada, THING_LURE));
}

SCENARIO(a_charge_goes_on_after_a_restart_and_ends_where_its_lane_was_shown) {
    SimClient *ada = face_warden(sim, 9, 90);
    await_threat(ada, THING_CHARGE, 70);
    Threat lane = shown(ada, THING_CHARGE);
    sim_stop_server(sim);
    sim_start_server(sim);
    AWAIT(sim_player(ada) && FIGHT->pose == POSE_STRIKING, 20000);
    AWAIT(FIGHT->pose != POSE_STRIKING, 3000);
    assert_true(position_within(
        FIGHT->position, position_add(lane.origin, offset_scale(offset_toward(lane.heading), lane.length)),
        CELLS(0.1)));
    assert_true(sim_player(ada)->hero.health < 100);
    assert_int_equal(JOURNEY(ada).warden_health, WARDEN_FULL_HEALTH * 9 / 10);
}

/* Its wounds heal, since the question is whether there is a way. docs/balance.md says how often a mortal
 * wins. */
static void beat_with_nothing(Sim *sim, int depth) {
    SimClient *ada = face_warden(sim, depth, 100);
    order(ada, "fuel", 0);
    sim_give_brain(ada, BEHAVIOUR_PLAY, 1);
    int exposures = 0;
    for (int tenth = 0; FIGHT->stage == HALL_FIGHT; tenth++) {
        assert_true(tenth < 9000);
        sim_player(ada)->hero.health = 100;
        sim_player(ada)->vitals.fall_tick = 0;
        exposures += FIGHT->is_exposed;
        sim_run_ms(sim, 100);
    }
    assert_true(exposures > 50 && FIGHT->phase == WARDEN_PHASES - 1);
    AWAIT(JOURNEY(ada).is_in_camp, 45000);
    assert_int_equal(JOURNEY(ada).has_won, depth == 12);
}

#define BEATS(name, depth)                                                                                   \
    SCENARIO(name) {                                                                                         \
        beat_with_nothing(sim, depth);                                                                       \
    }

BEATS(a_pistol_and_an_empty_torch_beat_the_sexton, 3)
BEATS(a_pistol_and_an_empty_torch_beat_the_angler, 6)
BEATS(a_pistol_and_an_empty_torch_beat_the_bull, 9)
BEATS(a_pistol_and_an_empty_torch_beat_the_gloam, 12)

/* Staging keeps a run out of the high scores, so the test wipes its traces. */
static SimClient *win(Sim *sim) {
    SimClient *ada = face_warden(sim, 12, 100);
    sim_game(sim)->is_staged = sim_player(ada)->hero.is_staged = false;
    sim_player(ada)->hero.carried_treasure = 50;
    FIGHT->health = 0;
    AWAIT(sim_message(ada, MESSAGE_RUN_STORED) && JOURNEY(ada).hall == HALL_ENDING, 3000);
    const ScoreTable *scores = &sim_message(ada, MESSAGE_RUN_STORED)->scores;
    assert_true(scores->total == 1 && scores->rows[0].is_won && scores->rows[0].score == 50 * 12);
    assert_true(ada->events[EVENT_VICTORY] == 1 && JOURNEY(ada).has_won);
    AWAIT(JOURNEY(ada).hall == HALL_OPEN, 25000);
    return ada;
}

SCENARIO(the_ending_is_a_win_and_the_daylight_leads_to_a_new_run) {
    SimClient *ada = win(sim);
    uint64_t seed = game_seed(sim_game(sim));
    assert_true(
        sim_walk_to(ada, cell_centre(hall_cell(12, 7 * HALL_SIDE + 8)), CELLS(0.3), sim->now + 20 * SECOND));
    assert_true(
        sim_walk_to(ada, cell_centre(hall_cell(12, 2 * HALL_SIDE + 7)), CELLS(0.3), sim->now + 20 * SECOND));
    ada->controls.use = true;
    AWAIT(view_is_home(sim_view(ada)), 8000);
    ada->controls.use = false;
    assert_int_equal(ada->events[EVENT_DEATH], 0);
    client_request(ada->client, (Request){.kind = REQUEST_RESTART});
    AWAIT(JOURNEY(ada).phase == JOURNEY_CAMP, 3000);
    assert_true(JOURNEY(ada).depth == 1 && !JOURNEY(ada).has_won && game_seed(sim_game(sim)) != seed);
}

SCENARIO(a_death_far_below_the_ending_is_still_the_one_run_that_was_won) {
    SimClient *ada = win(sim);
    sim_walk_to(ada, hall_middle(12), 0, sim->now + 20 * SECOND);
    AWAIT(JOURNEY(ada).phase == JOURNEY_CAMP && JOURNEY(ada).depth == 13, 3000);
    order(ada, "depth", 15);
    order(ada, "warden", 100);
    sim_game(sim)->is_staged = sim_player(ada)->hero.is_staged = false;
    sim_player(ada)->hero.score += 1000;
    await_threat(ada, THING_GRAVE, 60);
    assert_true(is_wounded_by(ada, THING_GRAVE));
    assert_true(100 - sim_player(ada)->hero.health > thing_row(THING_GRAVE)->threat.damage);
    AWAIT(sim_message(ada, MESSAGE_RUN_STORED)->scores.own.depth == 15, 200000);
    const ScoreTable *scores = &sim_message(ada, MESSAGE_RUN_STORED)->scores;
    assert_true(scores->total == 1 && scores->count == 1 && scores->own_rank == 1);
    assert_true(scores->rows[0].is_won && scores->rows[0].score == 50 * 12 + 1000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PREPARED(a_grave_misses_whoever_is_off_its_mark_on_their_own_screen),
        PREPARED(the_anglers_lure_spares_a_torch_that_is_shuttered_at_the_last_moment),
        PREPARED(a_charge_goes_on_after_a_restart_and_ends_where_its_lane_was_shown),
        PREPARED(a_pistol_and_an_empty_torch_beat_the_sexton),
        PREPARED(a_pistol_and_an_empty_torch_beat_the_angler),
        PREPARED(a_pistol_and_an_empty_torch_beat_the_bull),
        PREPARED(a_pistol_and_an_empty_torch_beat_the_gloam),
        PREPARED(the_ending_is_a_win_and_the_daylight_leads_to_a_new_run),
        PREPARED(a_death_far_below_the_ending_is_still_the_one_run_that_was_won),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
