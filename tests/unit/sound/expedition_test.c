/* What a player in the dark must be able to tell by ear. */
#include "client/sound/bells.h"
#include "tests/support/test.h"
#include "tests/unit/sound/stage.h"

#include <math.h>
#include <string.h>

#define SECONDS(count) ((count)*TICKS_PER_SECOND)

/* Far below anything that could be heard. */
#define NOTHING (-100)

#define assert_louder(louder, softer, decibels)                                                              \
    assert_between((int)floorf((louder) - (softer)), decibels, 400)

/* Two stages that begin alike. Whatever `changed` plays and `plain` does not is due to what a test changed.
 */
typedef struct Pair {
    Stage *changed, *plain;
} Pair;

static Pair pair_create(bool walled) {
    Pair pair = {stage_create_expedition(walled), stage_create_expedition(walled)};
    stage_step(pair.changed);
    stage_step(pair.plain);
    return pair;
}

static Levels pair_finish(Pair pair, int ticks) {
    Levels levels = stage_listen_beside(pair.changed, pair.plain, ticks);
    stage_destroy(pair.changed);
    stage_destroy(pair.plain);
    return levels;
}

static Levels finish(Stage *stage, int ticks) {
    Levels levels = stage_listen(stage, ticks);
    stage_destroy(stage);
    return levels;
}

static Levels hear_round(Pair pair) {
    return pair_finish(pair, BELL_ROUND_TICKS);
}

static Levels hear_bell(GateDemand demand, int east, int south) {
    Pair pair = pair_create(true);
    stage_add_task(pair.changed, demand, east, south);
    return hear_round(pair);
}

TEST(a_bell_can_be_steered_by_through_any_walls) {
    for (GateDemand demand = DEMAND_BEACONS; demand <= DEMAND_EMBER; demand++) {
        float nearer = 0;
        for (int cells = 5; cells <= 45; cells += 20) {
            Levels left = hear_bell(demand, 0, -cells);
            Levels right = hear_bell(demand, 0, cells);
            Levels ahead = hear_bell(demand, cells, 0);
            Levels behind = hear_bell(demand, -cells, 0);
            assert_louder(left.left, left.right, 6);
            assert_louder(right.right, right.left, 6);
            assert_true(fabsf(ahead.left - ahead.right) < 2);
            assert_louder(ahead.treble, behind.treble, 4);
            assert_louder(nearer, ahead.both, 4);
            assert_louder(ahead.peak, -40, 0);
            nearer = ahead.both;
        }
    }
}

TEST(a_lit_beacon_stops_ringing_and_the_other_goes_on) {
    for (uint32_t lit = 1; lit <= 3; lit++) {
        Pair pair = pair_create(true);
        stage_add_task(pair.changed, DEMAND_BEACONS, 0, -20);
        stage_add_task(pair.changed, DEMAND_BEACONS, 0, 20);
        pair.changed->view.status.journey.fires_lit = lit;
        Levels levels = hear_round(pair);
        if (lit == 3) {
            assert_louder(NOTHING, levels.peak, 0);
        } else {
            assert_louder(lit == 1 ? levels.right : levels.left, lit == 1 ? levels.left : levels.right, 6);
        }
    }
}

TEST(the_gate_rings_in_place_of_the_shrine_once_it_is_wanted) {
    enum { AT_SHRINE, WITH_MATE, GATE_OPEN, DROPPED, CASE_COUNT };
    for (int which = 0; which < CASE_COUNT; which++) {
        Pair pair = pair_create(true);
        Stage *stage = pair.changed;
        stage_add_task(stage, DEMAND_EMBER, 0, -20);
        stage->plan.doorstep = stage_cell(stage, 0, 20);
        stage_add(stage, THING_PLAYER, 30, 0)->look.carried = which == WITH_MATE ? THING_EMBER : THING_NONE;
        stage->view.status.journey.is_gate_open = which == GATE_OPEN;
        stage->view.status.goal = (Goal){GOAL_EMBER, stage_cell(stage, 3, which == DROPPED ? 10 : -23)};
        Levels levels = hear_round(pair);
        if (which == DROPPED) {
            assert_louder(NOTHING, levels.peak, 0);
        } else if (which == AT_SHRINE) {
            assert_louder(levels.left, levels.right, 6);
        } else {
            assert_louder(levels.right, levels.left, 6);
        }
    }
}

TEST(a_clock_that_slips_back_rings_no_bell_twice) {
    float levels[2];
    for (int slip = 0; slip < 2; slip++) {
        Stage *stage = stage_create_expedition(false);
        stage_add_task(stage, DEMAND_BEACONS, 3, 0);
        stage->view.terrain.tick = 4 * BELL_ROUND_TICKS - 3;
        stage_listen(stage, 4);
        stage->view.terrain.tick -= 3 * slip;
        levels[slip] = finish(stage, 60).both;
    }
    assert_true(fabsf(levels[0] - levels[1]) < .1F);
}

static Levels hear_change_of_pose(ThingKind kind, Pose before, Pose after, int ticks) {
    Pair pair = pair_create(false);
    ViewEntity *seen = stage_add(pair.changed, kind, 0, -2);
    seen->look.pose = (uint8_t)before;
    stage_listen_beside(pair.changed, pair.plain, 1);
    seen->look.pose = (uint8_t)after;
    return pair_finish(pair, ticks);
}

TEST(a_shade_is_heard_unless_it_is_frozen) {
    assert_louder(NOTHING, hear_change_of_pose(THING_SHADE, POSE_FROZEN, POSE_FROZEN, 60).peak, 0);
    Levels moving = hear_change_of_pose(THING_SHADE, POSE_READY, POSE_READY, 60);
    assert_louder(moving.left, finish(stage_create_expedition(false), 60).left, 10);
    assert_louder(moving.left, moving.right, 6);
    assert_louder(hear_change_of_pose(THING_SHADE, POSE_FROZEN, POSE_READY, 12).peak,
                  hear_change_of_pose(THING_SHADE, POSE_READY, POSE_READY, 12).peak, 2);
}

TEST(each_enemy_warns_early_in_its_wind_up) {
    float quiet = finish(stage_create_expedition(false), 60).both;
    for (ThingKind kind = 1; kind < THING_KIND_COUNT; kind++) {
        /* A warden has no wind-up of its own: its threats give the warning. */
        if (thing_is(kind, CATEGORY_ENEMY) && !thing_is_warden(kind)) {
            int ticks = thing_row(kind)->enemy.wind_up_ticks / 2;
            assert_louder(hear_change_of_pose(kind, POSE_FROZEN, POSE_WINDING_UP, ticks).both, quiet, 15);
        }
    }
}

#define BANDS 96

/* In dB from their mean, in bands from 35 Hz to 5.5 kHz. */
typedef struct Spectrum {
    float bands[BANDS];
} Spectrum;

static Spectrum spectrum_of(ThingKind kind, int wait_ticks) {
    Stage *stage = stage_create_expedition(false);
    if (thing_is(kind, CATEGORY_GHOST)) {
        stage->view.ghosts[stage->view.ghost_count++] =
            (ViewGhost){.position = cell_centre(stage_cell(stage, 1, 0)),
                        .state = {.kind = kind,
                                  .pose = thing_row(kind)->ghost.walkers ? POSE_ASLEEP : POSE_READY,
                                  .life = LOOK_FULL_HEALTH}};
    } else {
        stage_add(stage, kind, 1, 0);
    }
    stage_listen(stage, wait_ticks);
    float tuning[BANDS];
    float low[BANDS] = {0};
    float band[BANDS] = {0};
    float power[BANDS] = {0};
    for (int i = 0; i < BANDS; i++) {
        tuning[i] = 2 * sinf(HALF_TURN * 35 * exp2f((float)i / 13) / SOUND_RATE);
    }
    for (int tick = 0; tick < SECONDS(6); tick++) {
        stage_step(stage);
        for (int frame = 0; frame < TICK_FRAMES; frame++) {
            for (int i = 0; i < BANDS; i++) {
                low[i] += tuning[i] * band[i];
                band[i] += tuning[i] * (stage->samples[2 * frame] - low[i] - band[i] / 16);
                power[i] += band[i] * band[i];
            }
        }
    }
    stage_destroy(stage);
    Spectrum spectrum;
    float mean = 0;
    for (int i = 0; i < BANDS; i++) {
        spectrum.bands[i] = 10 * log10f(power[i]);
        mean += spectrum.bands[i] / BANDS;
    }
    for (int i = 0; i < BANDS; i++) {
        spectrum.bands[i] -= mean;
    }
    return spectrum;
}

static float spectrum_distance(const Spectrum *a, const Spectrum *b) {
    float sum = 0;
    for (int i = 0; i < BANDS; i++) {
        sum += (a->bands[i] - b->bands[i]) * (a->bands[i] - b->bands[i]);
    }
    return sqrtf(sum / BANDS);
}

/* Each differs from every other by more than twice what it differs from itself at another time. */
TEST(no_two_enemies_share_a_voice) {
    Spectrum voices[THING_KIND_COUNT];
    float own_change[THING_KIND_COUNT];
    ThingKind kinds[THING_KIND_COUNT];
    size_t count = 0;
    for (ThingKind kind = 1; kind < THING_KIND_COUNT; kind++) {
        if (thing_is(kind, CATEGORY_GHOST) || thing_row(kind)->enemy.damage.base > 0) {
            Spectrum later = spectrum_of(kind, SECONDS(7));
            voices[count] = spectrum_of(kind, SECONDS(1));
            own_change[count] = spectrum_distance(&voices[count], &later);
            kinds[count++] = kind;
        }
    }
    assert_true(count >= 7);
    for (size_t a = 0; a < count; a++) {
        for (size_t b = 0; b < count; b++) {
            float distance = spectrum_distance(&voices[a], &voices[b]);
            if (a != b && distance < 2 * own_change[a]) {
                fail_msg("%s is %.1f dB from %s, and %.1f dB from itself", thing_row(kinds[a])->name,
                         (double)distance, thing_row(kinds[b])->name, (double)own_change[a]);
            }
        }
    }
}

TEST(the_gloam_grows_as_it_comes_through_the_walls) {
    float further = finish(stage_create_expedition(true), SECONDS(2)).both;
    for (int cells = 14; cells > 0; cells -= 6) {
        Stage *stage = stage_create_expedition(true);
        stage_add(stage, THING_GLOAM, 0, cells);
        Levels levels = finish(stage, SECONDS(2));
        assert_louder(levels.both, further, 3);
        assert_louder(levels.right, levels.left, 4);
        further = levels.both;
    }
}

TEST(fires_plates_and_wires_are_heard_where_they_change) {
    const ThingKind kinds[] = {THING_BRAZIER, THING_BEACON, THING_PLATE, THING_TRAP};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        float steady = hear_change_of_pose(kinds[i], POSE_READY, POSE_READY, 30).both;
        Levels spent = hear_change_of_pose(kinds[i], POSE_READY, POSE_SPENT, 30);
        assert_louder(spent.both, MAX(steady, -45), 6);
        assert_louder(spent.left, spent.right, 3);
        assert_louder(NOTHING, hear_change_of_pose(kinds[i], POSE_SPENT, POSE_SPENT, 30).peak, 0);
        if (!thing_has(kinds[i], HURTS)) {
            assert_louder(hear_change_of_pose(kinds[i], POSE_SPENT, POSE_READY, 30).both, MAX(steady, -45),
                          6);
        }
    }
}

TEST(a_fallen_mate_calls_only_in_the_dark) {
    Levels dark = hear_change_of_pose(THING_PLAYER, POSE_READY, POSE_FALLEN, SECONDS(2));
    assert_louder(dark.left, MAX(dark.right, -50), 6);
    Pair classic = {stage_create(false), stage_create(false)};
    stage_add(classic.changed, THING_PLAYER, 0, -2)->look.pose = POSE_FALLEN;
    stage_add(classic.changed, THING_TRAP, 0, -2);
    assert_louder(NOTHING, pair_finish(classic, 60).peak, 0);
}

TEST(the_shutter_and_ember_of_a_mate_come_from_their_side) {
    for (int carries = 0; carries < 2; carries++) {
        Pair pair = pair_create(false);
        ViewEntity *mate = stage_add(pair.changed, THING_PLAYER, 0, 2);
        mate->look.light = 40;
        assert_louder(NOTHING, stage_listen_beside(pair.changed, pair.plain, 10).peak, 0);
        mate->look.light = carries ? 40 : 0;
        mate->look.carried = carries ? THING_EMBER : THING_NONE;
        Levels levels = pair_finish(pair, 40);
        assert_louder(levels.peak, -35, 0);
        assert_louder(levels.right, levels.left, 4);
    }
}

/* A click would be sharper than the bell was before it began to die away. */
TEST(turning_about_under_a_bell_makes_no_click) {
    Pair pair = pair_create(false);
    stage_add_task(pair.changed, DEMAND_BEACONS, 0, 3);
    pair.changed->view.terrain.tick = pair.plain->view.terrain.tick = 4 * BELL_ROUND_TICKS - 2;
    stage_listen_beside(pair.changed, pair.plain, 20);
    float still = stage_listen_beside(pair.changed, pair.plain, 1).sharpest;
    for (int tick = 0; tick < 40; tick++) {
        pair.changed->view.body.heading = (Angle)(tick / 4 * 3 * ANGLE_QUARTER);
        assert_louder(still, stage_listen_beside(pair.changed, pair.plain, 1).sharpest, -1);
    }
    pair_finish(pair, 1);
}

TEST(the_shutter_is_heard_in_the_frame_that_predicts_it) {
    Stage *stage = stage_create_expedition(false);
    for (int press = 0; press < 2; press++) {
        stage_listen(stage, 60);
        float quiet = stage_listen(stage, 10).peak;
        stage->view.body.is_shuttered = press == 0;
        assert_louder(stage_listen(stage, 1).peak, quiet, 12);
    }
    stage_destroy(stage);
}

static float hear_torch(uint32_t fuel_seconds, bool is_shuttered, TorchState torch) {
    Stage *stage = stage_create_expedition(false);
    stage->view.status.journey.fuel_ticks = SECONDS(fuel_seconds);
    stage->view.status.journey.torch = (uint8_t)torch;
    stage->view.body.is_shuttered = is_shuttered;
    return finish(stage, SECONDS(3)).treble;
}

TEST(a_torch_sputters_more_and_more_but_only_while_it_burns) {
    float full = hear_torch(100, false, TORCH_BURNING);
    float low = hear_torch(19, false, TORCH_BURNING);
    assert_louder(low, full, 6);
    assert_louder(hear_torch(1, false, TORCH_BURNING), low, 3);
    assert_louder(full, hear_torch(1, true, TORCH_BURNING), 0);
    assert_louder(full, hear_torch(1, false, TORCH_SNUFFED), 0);
    assert_louder(full, hear_torch(0, false, TORCH_BURNING), 0);
}

/* The field takes the value, or with `ends` has it from the start and then loses it. */
#define CHANGE(field, value, ...)                                                                            \
    { #field, offsetof(View, field), sizeof((View *)0)->field, value, __VA_ARGS__ }

TEST(what_the_status_shows_is_heard) {
    static const struct {
        const char *name;
        size_t offset, size;
        uint8_t value;
        bool ends;
        HandAction action;
    } changes[] = {
        CHANGE(status.journey.torch, TORCH_PLANTED, .ends = false),
        CHANGE(status.journey.torch, TORCH_PLANTED, .ends = true),
        CHANGE(status.journey.fuel_ticks, 0, .ends = false),
        CHANGE(status.journey.is_carrying, 1, .ends = true),
        CHANGE(status.journey.is_ready, 1, .ends = true),
        CHANGE(status.journey.countdown_ticks, 250, .ends = false),
        CHANGE(status.journey.countdown_ticks, 250, .ends = true),
        CHANGE(status.journey.countdown_ticks, 100, .ends = false),
        CHANGE(status.journey.action_percent, 50, .action = HAND_KINDLE),
        CHANGE(status.journey.action_percent, 50, .action = HAND_RELIGHT),
        CHANGE(status.journey.action_percent, 50, .action = HAND_REVIVE),
        CHANGE(status.journey.action_percent, 50, .action = HAND_SHARE_OIL),
        CHANGE(body.is_winded, 1, .ends = false),
        CHANGE(body.fatigue, 250, .ends = false),
    };
    for (size_t i = 0; i < COUNT_OF(changes); i++) {
        Stage *stage = stage_create_expedition(false);
        uint8_t *field = (uint8_t *)&stage->view + changes[i].offset;
        stage->view.status.journey.action = (uint8_t)changes[i].action;
        *field = changes[i].ends ? changes[i].value : *field;
        float before = stage_listen(stage, 40).peak;
        memset(field, 0, changes[i].size);
        *field = changes[i].ends ? 0 : changes[i].value;
        float after = finish(stage, 40).peak;
        if (after < before + 6) {
            fail_msg("change %zu, of %s, goes from %.0f to %.0f dB", i, changes[i].name, (double)before,
                     (double)after);
        }
    }
}

TEST(a_sprint_is_louder_than_a_walk_and_a_wisp_has_no_feet) {
    float peaks[3];
    for (int pace = 0; pace < 3; pace++) {
        Stage *stage = stage_create_expedition(false);
        View *view = &stage->view;
        view->body.fatigue = 10;
        view->body.velocity.x = pace == 1 ? view->status.stats.sprint_speed : view->status.stats.speed;
        view->status.life = pace == 2 ? LIFE_WISP : LIFE_ALIVE;
        stage_step(stage);
        view->walked = 1;
        peaks[pace] = finish(stage, 6).peak;
    }
    assert_louder(peaks[1], peaks[0], 3);
    assert_louder(peaks[0], peaks[2], 12);
}

static Levels hear_fallen(int seconds_left, int revival_ticks) {
    Stage *stage = stage_create_expedition(false);
    Status *status = &stage->view.status;
    status->life = LIFE_FALLEN;
    status->journey.falls = 1;
    status->vitals.stage_end = SECONDS(seconds_left);
    status->vitals.revival_ticks = (uint16_t)revival_ticks;
    /* Between two beats of the heart. */
    stage_listen(stage, 50);
    return finish(stage, 25);
}

TEST(the_fallen_hear_their_time_run_out_and_help_arrive) {
    assert_louder(hear_fallen(2, 0).both, hear_fallen(28, 0).both, 6);
    assert_louder(hear_fallen(28, 90).both, hear_fallen(28, 0).both, 10);
}

TEST(the_ambience_follows_a_wave_and_settles_after_it) {
    Stage *stage = stage_create_expedition(false);
    Journey *journey = &stage->view.status.journey;
    stage_listen(stage, SECONDS(2));
    float quiet = stage_listen(stage, SECONDS(4)).both;
    journey->is_wave = true;
    float onset = stage_listen(stage, SECONDS(2)).both;
    stage_listen(stage, SECONDS(3));
    float wave = stage_listen(stage, SECONDS(4)).both;
    journey->is_wave = false;
    stage_listen(stage, SECONDS(6));
    float after = stage_listen(stage, SECONDS(4)).both;
    journey->gloam_seconds = 3;
    float foreboding = finish(stage, SECONDS(4)).both;
    assert_louder(wave, quiet, 6);
    assert_louder(onset, wave, 3);
    assert_true(fabsf(after - quiet) < 3);
    assert_louder(foreboding, quiet, 6);
}

TEST(camp_has_no_bells_pressure_or_dread) {
    Pair pair = {stage_create_expedition(false), stage_create_expedition(false)};
    Journey *journey = &pair.changed->view.status.journey;
    journey->is_in_camp = pair.plain->view.status.journey.is_in_camp = true;
    journey->is_wave = true;
    journey->gloam_seconds = 0;
    stage_add_task(pair.changed, DEMAND_BEACONS, 5, 0);
    assert_louder(NOTHING, hear_round(pair).peak, 0);
}

static const VaultDoors *find_doors(const void *owner, Cell sector) {
    const VaultDoors *doors = owner;
    return cell_equal(doors->sector, sector) ? doors : NULL;
}

TEST(bars_and_the_gate_are_heard) {
    Stage *stage = stage_create_expedition(false);
    View *view = &stage->view;
    VaultDoors doors = {.sector = vault_site(1, (Cell){0, 0, 1}), .opening_tick = TICK_MAX};
    view->terrain.find_doors = find_doors;
    view->terrain.door_owner = &doors;
    view->body.position = cell_centre(vault_doorstep(maze_vault(view->terrain.maze, doors.sector)));
    float quiet = stage_listen(stage, SECONDS(2)).both;
    for (int change = 0; change < 3; change++) {
        doors.barred = (uint64_t)(change == 0) << VAULT_GATE;
        doors.opening = (uint64_t)(change == 2) << VAULT_GATE;
        assert_louder(stage_listen(stage, 40).both, quiet, 12);
        stage_listen(stage, SECONDS(3));
    }
    stage_destroy(stage);
}

TEST(each_event_of_an_expedition_sounds_like_no_other) {
    static const Event events[] = {
        {.kind = EVENT_ROUND},
        {.kind = EVENT_LEVEL},
        {.kind = EVENT_REVIVAL},
        {.kind = EVENT_DEATH},
        {.kind = EVENT_TRAP_DISARMED},
        {.kind = EVENT_SPRING, .thing = THING_SPRING},
        {.kind = EVENT_KEY, .thing = THING_KEY},
        {.kind = EVENT_CHEST, .thing = THING_CHEST},
        {.kind = EVENT_DESCENT, .thing = THING_SKYLIGHT},
        {.kind = EVENT_CHEST, .thing = THING_HOARD},
        {.kind = EVENT_CAMP, .thing = THING_CAMPFIRE},
        {.kind = EVENT_READY, .thing = THING_CAMPFIRE},
        {.kind = EVENT_LANDING, .thing = THING_SKYLIGHT},
        {.kind = EVENT_OIL, .thing = THING_OIL},
        {.kind = EVENT_OIL, .thing = THING_CASK},
        {.kind = EVENT_SNUFFED, .thing = THING_TORCH},
        {.kind = EVENT_RELIT, .thing = THING_TORCH},
        {.kind = EVENT_KINDLED, .thing = THING_BRAZIER},
        {.kind = EVENT_KINDLED, .thing = THING_BEACON},
        {.kind = EVENT_TAKE_UP, .thing = THING_EMBER},
        {.kind = EVENT_TAKE_UP, .thing = THING_SEAL},
        {.kind = EVENT_TAKE_UP, .thing = THING_LANTERN},
        {.kind = EVENT_GATE, .thing = THING_BEACON},
        {.kind = EVENT_UNBARRED, .thing = THING_PLATE},
        {.kind = EVENT_GLOAM, .thing = THING_GLOAM},
        {.kind = EVENT_WISP, .thing = THING_SHADE},
        {.kind = EVENT_RETURN, .thing = THING_LANTERN},
        {.kind = EVENT_RISE, .thing = THING_LANTERN},
    };
    Levels levels[COUNT_OF(events)];
    for (size_t i = 0; i < COUNT_OF(events); i++) {
        Stage *stage = stage_create_expedition(false);
        stage->is_paused = true;
        sound_event(stage->sound, &events[i]);
        levels[i] = finish(stage, SECONDS(1));
        assert_between((int)levels[i].peak, -26, -1);
        for (size_t other = 0; other < i; other++) {
            assert_true(levels[i].both != levels[other].both);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bell_can_be_steered_by_through_any_walls),
        cmocka_unit_test(a_lit_beacon_stops_ringing_and_the_other_goes_on),
        cmocka_unit_test(the_gate_rings_in_place_of_the_shrine_once_it_is_wanted),
        cmocka_unit_test(a_clock_that_slips_back_rings_no_bell_twice),
        cmocka_unit_test(a_shade_is_heard_unless_it_is_frozen),
        cmocka_unit_test(each_enemy_warns_early_in_its_wind_up),
        cmocka_unit_test(no_two_enemies_share_a_voice),
        cmocka_unit_test(the_gloam_grows_as_it_comes_through_the_walls),
        cmocka_unit_test(fires_plates_and_wires_are_heard_where_they_change),
        cmocka_unit_test(a_fallen_mate_calls_only_in_the_dark),
        cmocka_unit_test(the_shutter_and_ember_of_a_mate_come_from_their_side),
        cmocka_unit_test(turning_about_under_a_bell_makes_no_click),
        cmocka_unit_test(the_shutter_is_heard_in_the_frame_that_predicts_it),
        cmocka_unit_test(a_torch_sputters_more_and_more_but_only_while_it_burns),
        cmocka_unit_test(what_the_status_shows_is_heard),
        cmocka_unit_test(a_sprint_is_louder_than_a_walk_and_a_wisp_has_no_feet),
        cmocka_unit_test(the_fallen_hear_their_time_run_out_and_help_arrive),
        cmocka_unit_test(the_ambience_follows_a_wave_and_settles_after_it),
        cmocka_unit_test(camp_has_no_bells_pressure_or_dread),
        cmocka_unit_test(bars_and_the_gate_are_heard),
        cmocka_unit_test(each_event_of_an_expedition_sounds_like_no_other),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
