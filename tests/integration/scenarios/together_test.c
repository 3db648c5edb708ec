/* Colours, marks, orders to companions, giving up a run, and the pause that an admin calls. */
#include "client/core/pointing.h"
#include "common/content/phrases.h"
#include "server/admin/admin.h"
#include "server/store/recording/recording_file.h"
#include "tests/integration/scenarios/scenario.h"
#include "tests/support/scratch.h"

#include <stdio.h>
#include <string.h>

#define RECORDING "together.rec"

static void say(SimClient *client, const char *text) {
    assert_int_equal(sim_say(client, text, client->sim->now + 5 * SECOND, &(Problem){""}), RESULT_DONE);
}

static void start(Sim *sim, Mode mode) {
    remove(RECORDING);
    strcpy(sim->options.record, RECORDING);
    sim->options.mode = (int)mode;
    sim->options.staging = true;
    sim_start_server(sim);
}

static void assert_recording_verifies(Sim *sim) {
    sim_run_ms(sim, 2000);
    sim_stop_server(sim);
    Verification result;
    Problem problem;
    if (!recording_verify(RECORDING, &result, &problem)) {
        fail_msg("%s", problem.text);
    }
    assert_true(result.is_simulated && result.hashes > 0);
}

static const ViewEntity *find(SimClient *client, ThingKind kind) {
    const View *view = sim_view(client);
    for (size_t i = view->thing_count; i-- > 0;) {
        if (view->things[i].look.kind == kind && view->things[i].id != view->status.subject) {
            return &view->things[i];
        }
    }
    return NULL;
}

static void mark(SimClient *client) {
    client_request(client->client,
                   (Request){.kind = REQUEST_MARK, .mark = pointing_at_aim(sim_view(client))});
}

static bool is_near(SimClient *client, Position place, Fixed range) {
    return position_within(player_position(sim_player(client)), place, range);
}

SCENARIO(a_colour_is_granted_unless_a_squad_mate_has_it) {
    start(sim, MODE_CLASSIC);
    SimClient *ada = JOIN(.name = "ada", .colour_wish = 3);
    SimClient *bob = JOIN(.name = "bob", .colour_wish = 3);
    SimClient *cy = JOIN(.name = "cy");
    SimClient *stranger = JOIN(.name = "dee", .party = "others", .colour_wish = 3);
    assert_int_equal(sim_view(ada)->status.colour, 2);
    assert_int_equal(sim_view(bob)->status.colour, 1);
    assert_int_equal(sim_view(cy)->status.colour, 3);
    assert_int_equal(sim_view(stranger)->status.colour, 2);
    assert_recording_verifies(sim);
}

SCENARIO(a_mark_names_its_target_and_follows_a_hunter_until_it_dies) {
    start(sim, MODE_CLASSIC);
    SimClient *ada = JOIN(.name = "ada");
    SimClient *bob = JOIN(.name = "bob");
    must_stage(ada, "peace");
    char at[64];
    Cell cell = stage_calm_corridor(sim, 5, 20);
    snprintf(at, sizeof at, "at %d,%d", (int32_t)cell.x, (int32_t)cell.y);
    must_stage(ada, at);
    sim_turn_to(ada, 0);
    sim_run_ms(sim, 500);
    mark(ada);
    AWAIT(bob->events[EVENT_MARK] == 1, 1000);
    assert_int_equal(sim_message(bob, MESSAGE_EVENT)->event.thing, THING_MARKER);

    must_stage(ada, "spawn potion 4");
    sim_run_ms(sim, 1100);
    mark(ada);
    AWAIT(bob->events[EVENT_MARK] == 2, 1000);
    assert_int_equal(sim_message(bob, MESSAGE_EVENT)->event.thing, THING_POTION);

    sim_run_ms(sim, 1100);
    must_stage(ada, "spawn stalker 5");
    AWAIT(find(ada, THING_STALKER), 500);
    Position first = find(ada, THING_STALKER)->position;
    mark(ada);
    AWAIT(bob->events[EVENT_MARK] == 3, 1000);
    AWAIT(!position_within(find(ada, THING_STALKER)->position, first, CELLS(2)), 8000);
    assert_int_equal(find(bob, THING_MARKER)->look.target, THING_STALKER);
    assert_true(
        position_within(find(ada, THING_MARKER)->position, find(ada, THING_STALKER)->position, CELLS(0.5)));
    ada->controls.fire = true;
    AWAIT(ada->events[EVENT_KILL] == 1, 6000);
    AWAIT(!find(bob, THING_MARKER), 500);
    assert_recording_verifies(sim);
}

SCENARIO(a_mark_keeps_up_a_disguise_and_a_far_one_is_only_a_place) {
    start(sim, MODE_CLASSIC);
    SimClient *ada = JOIN(.name = "ada");
    ViewEntity mimic = {.id = 9, .look = {.kind = THING_MIMIC, .pose = POSE_ASLEEP}};
    assert_int_equal(pointing_at(&mimic).target, THING_CHEST);
    Position far = position_add(sim_view(ada)->body.position, (Offset){CELLS(40), 0});
    client_request(ada->client, (Request){.kind = REQUEST_MARK, .mark = mark_at(THING_CHEST, 0, far)});
    AWAIT(find(ada, THING_MARKER), 1000);
    assert_int_equal(find(ada, THING_MARKER)->look.target, THING_MARKER);
    assert_true(is_near(ada, find(ada, THING_MARKER)->position, VIEW_DISTANCE));
}

SCENARIO(a_shut_door_can_be_marked) {
    start(sim, MODE_CLASSIC);
    SimClient *ada = JOIN(.name = "ada");
    const VaultLayout *layout = &stage_empty_vault(sim)->layout;
    Position door = vault_door_position(layout, 0);
    Passage passage = layout->passages[0];
    Angle through = (Angle)(passage.doorway.side * ANGLE_QUARTER);
    stage_place(ada, position_add(vault_door_position(layout, 0), (Offset){CELLS(4), CELLS(4)}), through);
    /* From nearer than a hero can stand without opening it. */
    View view = *sim_view(ada);
    view.body.position = position_add(door, offset_scale(offset_toward(through), -CELLS(0.5)));
    Mark mark = pointing_at_aim(&view);
    assert_int_equal(mark.target, THING_DOOR);
    assert_true(position_within(mark_place(mark), door, CELLS(0.5)));
}

static SimClient *join_companion(Sim *sim) {
    SimClient *wick = sim_give_brain(JOIN(.name = "Wick"), BEHAVIOUR_PLAY, 1);
    bot_destroy(wick->bot);
    wick->bot = bot_create(&(BotDesc){.client = wick->client,
                                      .scratch = sim->scratch,
                                      .is_companion = true,
                                      .answers = true,
                                      .leader = "ada"});
    return wick;
}

/* At peace, in the first depth. */
static SimClient *set_out(Sim *sim, SimClient **companion) {
    start(sim, MODE_EXPEDITION);
    SimClient *ada = JOIN(.name = "ada");
    *companion = join_companion(sim);
    must_stage(ada, "peace");
    ada->controls.use = true;
    AWAIT(!sim_view(ada)->status.journey.is_in_camp, 10000);
    ada->controls.use = false;
    sim_run_ms(sim, 1000);
    return ada;
}

static bool heard(SimClient *client, const char *words) {
    return strcmp(sim_message(client, MESSAGE_CHAT)->chat.text, words) == 0;
}

SCENARIO(a_companion_waits_follows_and_goes_where_it_is_sent) {
    SimClient *wick;
    SimClient *ada = set_out(sim, &wick);
    Position post = player_position(sim_player(wick));
    say(ada, "wait here!");
    AWAIT(heard(ada, "Holding here"), 1000);
    Position far = cell_centre(sim_view(ada)->plan->tasks[0]);
    while (is_near(ada, post, CELLS(7))) {
        sim_walk_to(ada, far, CELLS(1), sim->now + SECOND);
    }
    sim_run_ms(sim, 3000);
    assert_true(is_near(wick, post, CELLS(1)));
    say(ada, "Follow me");
    AWAIT(is_near(wick, player_position(sim_player(ada)), CELLS(3)), 30000);
    client_request(ada->client, (Request){.kind = REQUEST_MARK, .mark = mark_at(THING_MARKER, 0, post)});
    say(ada, "Go there");
    AWAIT(is_near(wick, post, CELLS(0.5)), 30000);
    say(ada, "Help me");
    AWAIT(is_near(wick, player_position(sim_player(ada)), CELLS(3)), 30000);
}

SCENARIO(a_companion_works_its_torch_and_shares_its_oil_when_asked) {
    SimClient *wick;
    SimClient *ada = set_out(sim, &wick);
    const Body *body = &sim_player(wick)->hero.body;
    say(ada, "Shutter up");
    sim_run_ms(sim, 2000);
    assert_true(body->is_shuttered);
    ada->controls.shutter = true;
    say(ada, "More light");
    sim_run_ms(sim, 2000);
    assert_false(body->is_shuttered);
    say(ada, "I need oil");
    AWAIT(heard(ada, "I have none to spare"), 1000);
    sim_player(ada)->hero.fuel_ticks /= 2;
    sim_run_ms(sim, 5000);
    assert_int_equal(ada->events[EVENT_OIL], 0);
    say(ada, "I need oil");
    AWAIT(ada->events[EVENT_OIL] == 1, 10000);
}

SCENARIO(a_bot_that_is_a_wisp_marks_a_hunter) {
    SimClient *wick;
    SimClient *ada = set_out(sim, &wick);
    sim_player(wick)->hero.life = LIFE_WISP;
    sim_run_ms(sim, 500);
    must_stage(ada, "spawn stalker 3");
    AWAIT(find(ada, THING_MARKER) && find(ada, THING_MARKER)->look.target == THING_STALKER, 10000);
    assert_int_equal(find(ada, THING_MARKER)->look.colour, sim_player(wick)->colour);
}

static void give_up(SimClient *client) {
    client_request(client->client, (Request){.kind = REQUEST_GIVE_UP});
    sim_run_ms(client->sim, 1000);
}

SCENARIO(a_party_gives_up_its_run_only_when_all_its_people_agree) {
    SimClient *wick;
    SimClient *ada = set_out(sim, &wick);
    SimClient *bob = JOIN(.name = "bob");
    ada->controls.turn = bob->controls.turn = 9;
    uint64_t seed = sim_view(ada)->status.maze.seed;
    give_up(ada);
    assert_contains(sim_message(bob, MESSAGE_CHAT)->chat.text, "asks to give up");
    sim_run_ms(sim, 31000);
    give_up(bob);
    assert_int_equal(sim_view(ada)->status.maze.seed, seed);
    give_up(ada);
    assert_int_not_equal(sim_view(bob)->status.maze.seed, seed);
    assert_true(sim_is_alive(ada) && sim_is_alive(bob) && sim_is_alive(wick));
    assert_true(sim_view(ada)->status.journey.is_in_camp && sim_view(bob)->status.journey.is_in_camp);
    assert_recording_verifies(sim);
}

SCENARIO(a_run_is_not_given_up_behind_the_back_of_a_mate_who_is_reconnecting) {
    SimClient *wick;
    SimClient *ada = set_out(sim, &wick);
    JOIN(.name = "bob")->is_stalled = true;
    sim_run_ms(sim, 5000);
    uint64_t seed = sim_view(ada)->status.maze.seed;
    give_up(ada);
    assert_int_equal(sim_view(ada)->status.maze.seed, seed);
}

SCENARIO(in_classic_a_player_gives_up_alone_and_the_run_is_stored) {
    SimClient *ada = JOIN(.name = "ada");
    SimClient *bob = JOIN(.name = "bob");
    sim_player(ada)->hero.score = 120;
    sim_player(bob)->hero.score = 70;
    give_up(ada);
    AWAIT(sim_is_alive(ada) && sim_message(ada, MESSAGE_RUN_STORED), 30000);
    assert_int_equal(sim_message(ada, MESSAGE_RUN_STORED)->scores.own.score, 120);
    assert_int_equal(sim_player(ada)->hero.score, 0);
    assert_int_equal(sim_player(bob)->hero.score, 70);
}

static bool is_paused(SimClient *client) {
    return sim_state(client)->pause.is_on;
}

SCENARIO(a_long_pause_costs_nobody_anything_and_is_not_in_the_recording) {
    SimClient *wick;
    SimClient *ada = set_out(sim, &wick);
    SimClient *bob = JOIN(.name = "bob", .link = BAD_LINK);
    SimClient *cy = JOIN(.name = "cy");
    SimClient *watcher = JOIN(.name = "eye", .role = ROLE_SPECTATOR);
    must_stage(ada, "spawn stalker 1");
    cy->is_stalled = true;
    admin_run_locally(sim->server, "console", "pause");
    AWAIT(is_paused(ada) && is_paused(bob) && is_paused(watcher), 2000);
    Hero before = sim_player(ada)->hero;
    Tick tick = game_tick(sim_game(sim));
    Position shown = sim_view(bob)->body.position;
    bob->controls.forward = INPUT_STRIDE;
    give_up(ada);
    sim_run_ms(sim, 200000);
    SimClient *late = JOIN(.name = "dee", .link = BAD_LINK);
    AWAIT(sim_is_joined(late) && is_paused(late), 3000);
    say(late, "hello");
    AWAIT(heard(ada, "hello"), 2000);
    assert_int_equal(game_tick(sim_game(sim)), tick);
    assert_memory_equal(&sim_player(ada)->hero, &before, sizeof before);
    assert_true(position_equal(sim_view(bob)->body.position, shown));
    assert_int_equal(sim->server->reservations.count, 1);

    admin_run_locally(sim->server, "console", "resume");
    AWAIT(sim_state(ada)->pause.seconds_left == 1, 3000);
    assert_int_equal(game_tick(sim_game(sim)), tick);
    AWAIT(!is_paused(ada) && !is_paused(bob) && !is_paused(late), 3000);
    sim_run_ms(sim, 2000);
    assert_between(game_tick(sim_game(sim)) - tick, 2 * TICKS_PER_SECOND, 4 * TICKS_PER_SECOND);
    assert_false(position_equal(player_position(sim_player(bob)), shown));
    assert_between(sim_view(late)->snapshot_tick - tick, TICKS_PER_SECOND, 4 * TICKS_PER_SECOND);
    assert_int_equal(sim_state(bob)->counts.resumptions + sim_state(watcher)->counts.resumptions, 0);
    assert_recording_verifies(sim);
}

SCENARIO(only_an_admin_can_pause_and_their_pause_ends_when_they_leave) {
    SimClient *host = JOIN(.name = "host", .key = &sim->owner);
    SimClient *bob = JOIN(.name = "bob");
    assert_int_equal(sim_say(bob, "/pause", sim->now + SECOND, &(Problem){""}), RESULT_REFUSED);
    say(host, "/pause");
    AWAIT(is_paused(bob), 1000);
    assert_string_equal(sim_state(bob)->pause.name, "host");
    sim_leave(host);
    AWAIT(!is_paused(bob), 4000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PREPARED(a_colour_is_granted_unless_a_squad_mate_has_it),
        PREPARED(a_mark_names_its_target_and_follows_a_hunter_until_it_dies),
        PREPARED(a_mark_keeps_up_a_disguise_and_a_far_one_is_only_a_place),
        PREPARED(a_shut_door_can_be_marked),
        PREPARED(a_companion_waits_follows_and_goes_where_it_is_sent),
        PREPARED(a_companion_works_its_torch_and_shares_its_oil_when_asked),
        PREPARED(a_bot_that_is_a_wisp_marks_a_hunter),
        PREPARED(a_party_gives_up_its_run_only_when_all_its_people_agree),
        PREPARED(a_run_is_not_given_up_behind_the_back_of_a_mate_who_is_reconnecting),
        RUNNING(in_classic_a_player_gives_up_alone_and_the_run_is_stored),
        PREPARED(a_long_pause_costs_nobody_anything_and_is_not_in_the_recording),
        RUNNING(only_an_admin_can_pause_and_their_pause_ends_when_they_leave),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
