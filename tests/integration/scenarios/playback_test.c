/* A recording shows what the server had, from any player's eyes, and however the moment was reached. */
#include "client/core/playback.h"
#include "common/protocol/recording/chunk.h"
#include "common/protocol/recording/writer.h"
#include "server/game/core/ghosts.h"
#include "server/game/visible.h"
#include "tests/integration/scenarios/scenario.h"
#include "tests/support/scratch.h"

#include <string.h>
#include <unistd.h>

#define FILE_NAME "game.rec"
#define SAMPLES GLOAM_SOURCE_DIR "/tests/samples/"
#define TRUTH_PERIOD 46
#define TRUTHS_MAX 400

/* What there was to see around one player at one tick. */
typedef struct Truth {
    Tick tick;
    Status status;
    size_t hunter_count, ghost_count;
    Entity hunters[64];
    ViewGhost ghosts[GHOSTS_NEAR_MAX];
} Truth;

static Truth truths[TRUTHS_MAX];
static size_t truth_count;
static View view;

static void note_hunter(void *owner, Entity entity, Position position) {
    Truth *truth = owner;
    if (position_within(position, truth->status.body.position, VIEW_DISTANCE - CELLS(1))) {
        assert_true(truth->hunter_count < COUNT_OF(truth->hunters));
        truth->hunters[truth->hunter_count++] = entity;
    }
}

static void note_truth(const Game *game, const Player *player) {
    Truth *truth = &truths[truth_count++];
    Tick tick = game_tick(game);
    *truth = (Truth){.tick = tick, .status = visible_status(game, player)};
    visible_list(game, VISIBLE_HUNTERS, note_hunter, truth);
    for (size_t i = 0; i < game->active_ghosts.count; i++) {
        const Ghost *ghost = &((const ActiveGhost *)game->active_ghosts.items[i])->ghost;
        GhostState state = ghosts_state(game, ghost);
        if (position_within(ghost_position(ghost, tick), player_position(player), VIEW_DISTANCE - CELLS(1))) {
            truth->ghosts[truth->ghost_count++] =
                (ViewGhost){*ghost, .state = state, .radius = ghost_radius(ghost, state, tick)};
        }
    }
}

static bool go_on(void *owner, int percent) {
    (void)owner;
    assert_between(percent, 0, 100);
    return true;
}

static Playback *open_file(const char *path) {
    Problem problem = {""};
    FILE *stream = recording_open_converted(path, go_on, NULL, &problem);
    Playback *playback = stream ? playback_open(stream, path, &problem) : NULL;
    assert_string_equal(problem.text, "");
    return playback;
}

/* Records three minutes of two bots, and notes the truth about the second. */
static void record(Sim *sim) {
    unlink(FILE_NAME);
    strcpy(sim->options.record, FILE_NAME);
    sim_start_server(sim);
    Tick first = game_tick(sim_game(sim));
    sim_give_brain(JOIN(.name = "ada"), BEHAVIOUR_PLAY, 1);
    SimClient *bob = sim_give_brain(JOIN(.name = "bob"), BEHAVIOUR_PLAY, 2);
    truth_count = 0;
    for (Tick last = 0; game_tick(sim_game(sim)) - first < 180 * TICKS_PER_SECOND; sim_run_ms(sim, 5)) {
        Tick tick = game_tick(sim_game(sim));
        if (tick >= last + TRUTH_PERIOD && (tick - first) % 2 == 0) {
            note_truth(sim_game(sim), sim_player(bob));
            last = tick;
        }
    }
    sim_run_ms(sim, 100);
    sim_stop_server(sim);
    assert_true(truth_count > 100);
}

static const ViewEntity *viewed(EntityId id) {
    for (size_t i = 0; i < view.thing_count; i++) {
        if (view.things[i].id == id) {
            return &view.things[i];
        }
    }
    fail_msg("thing %u is not in view", id);
    abort();
}

static void check_ghost(const ViewGhost *ghost) {
    size_t i = 0;
    while (i < view.ghost_count && view.ghosts[i].ghost.key != ghost->ghost.key) {
        i++;
    }
    assert_true(i < view.ghost_count);
    assert_int_equal(view.ghosts[i].state.pose, ghost->state.pose);
    assert_int_equal(view.ghosts[i].state.start, ghost->state.start);
    assert_between(view.ghosts[i].radius - ghost->radius, -CELLS(0.004), CELLS(0.004));
}

static void check_view(const Playback *playback, const Truth *truth) {
    playback_view(playback, &view);
    assert_int_equal(view.status.subject, truth->status.subject);
    if (view.status.vitals.placements != truth->status.vitals.placements) {
        return;
    }
    assert_true(position_within(view.body.position, truth->status.body.position, CELLS(0.001)));
    assert_between(angle_turn(view.body.heading, truth->status.body.heading), -8, 8);
    assert_int_equal(view.body.ammo, truth->status.body.ammo);
    for (const Entity *hunter = truth->hunters; hunter < truth->hunters + truth->hunter_count; hunter++) {
        const ViewEntity *shown = viewed(hunter->id);
        assert_memory_equal(&shown->look, &hunter->look, sizeof(Look));
        assert_true(position_within(shown->position, entity_position(hunter, shown->position), CELLS(0.01)));
    }
    for (size_t i = 0; i < truth->ghost_count; i++) {
        check_ghost(&truth->ghosts[i]);
    }
}

static Playback *open_as_bob(void) {
    Playback *playback = open_file(FILE_NAME);
    playback_seek(playback, fractional_tick(truths[0].tick));
    playback_watch_another(playback, false);
    return playback;
}

SCENARIO(playing_and_seeking_both_show_what_the_server_had) {
    record(sim);
    Playback *playback = open_as_bob();
    size_t hunters = 0;
    size_t ghosts = 0;
    for (const Truth *truth = truths; truth < truths + truth_count; truth++) {
        playback_play(playback, fractional_tick(truth->tick) - playback_moment(playback));
        check_view(playback, truth);
        hunters += truth->hunter_count;
        ghosts += truth->ghost_count;
    }
    assert_true(hunters > 100 && ghosts > 100);
    Random random = {1};
    for (size_t i = 0; i < truth_count; i++) {
        const Truth *truth = &truths[random_below(&random, (uint32_t)truth_count)];
        playback_seek(playback, fractional_tick(truth->tick));
        check_view(playback, truth);
    }
    assert_string_equal(playback_player_name(playback, view.status.subject), "bob");
    assert_int_equal(playback_scores(playback).total, 2);
    playback_close(playback);
}

/* This fails if a field is added to Status, and not to the recording's table of players. */
SCENARIO(all_that_a_status_sends_is_recorded) {
    record(sim);
    Playback *playback = open_as_bob();
    for (const Truth *truth = truths + 1; truth < truths + truth_count; truth++) {
        /* A view has the status of the next frame. */
        playback_seek(playback, fractional_tick(truth->tick - 1));
        playback_view(playback, &view);
        Status statuses[] = {truth->status, view.status};
        statuses[1].body.position = statuses[0].body.position;
        statuses[1].body.velocity = statuses[0].body.velocity;
        statuses[1].body.heading = statuses[0].body.heading;
        uint8_t bytes[2][1024] = {0};
        for (size_t i = 0; i < 2; i++) {
            Wire wire = wire_writer(bytes[i], sizeof bytes[i]);
            wire_status(&wire, &statuses[i], &(Status){0});
            assert_true(wire_finish(&wire) > 0);
        }
        assert_memory_equal(bytes[0], bytes[1], sizeof bytes[0]);
    }
    playback_close(playback);
}

SCENARIO(damage_costs_only_its_own_segment) {
    record(sim);
    Problem problem;
    size_t size;
    char *bytes = file_read(FILE_NAME, 1 << 20, &size, &problem);
    size_t at = RECORDING_PREAMBLE_SIZE;
    for (ChunkHead head;
         chunk_head_read(&head, (uint8_t *)bytes + at) && head.ticks < 95 * TICKS_PER_SECOND;) {
        at += CHUNK_HEAD_SIZE + head.size;
    }
    bytes[at + CHUNK_HEAD_SIZE] ^= 1;
    assert_true(file_replace(FILE_NAME, bytes, size, &problem));
    free(bytes);
    Playback *playback = open_as_bob();
    const PlaybackInfo *info = playback_info(playback);
    int played = 0;
    for (; whole_tick(playback_moment(playback)) < info->last_tick; played++) {
        playback_play(playback, fractional_tick(1));
    }
    assert_true(info->is_damaged);
    assert_between(played, 173 * TICKS_PER_SECOND, 175 * TICKS_PER_SECOND);
    playback_close(playback);
}

SCENARIO(a_recording_stays_under_2_mb_for_a_player_hour) {
    record(sim);
    size_t size;
    free(file_read(FILE_NAME, 1 << 20, &size, &(Problem){0}));
    assert_between((int64_t)size * 10, 100000, 2000000);
}

static void write_bytes(void *stream, const uint8_t *bytes, size_t size) {
    assert_int_equal(fwrite(bytes, 1, size, stream), size);
}

TEST(a_ghost_is_shown_as_it_was_even_if_no_rule_would_have_it_so) {
    FILE *stream = tmpfile();
    RecordingWriter *writer = recording_writer_create(&(RecordingWriterDesc){
        &recording_schema, {.generator = 1, .first_tick = 9000}, .output = write_bytes, .owner = stream});
    RecordedPlayer player = {.status.body.position = cell_centre((Cell){.depth = 1}), .name = "ada"};
    GhostSighting near;
    assert_int_equal(ghosts_near(0, player.status.body.position, CELLS(10), 9000, &near, 1), 1);
    RecordedGhost swelling_for_minutes = {{THING_DRIFTER, POSE_SWELLING, 100, 50}, .radius = CELLS(3)};
    for (int tick = 0; tick < 10; tick += TICKS_PER_FRAME) {
        recording_put_row(writer, TABLE_PLAYERS, 1, &player);
        recording_put_row(writer, TABLE_GHOSTS, near.ghost.key, &swelling_for_minutes);
        recording_write_frame(writer);
        while (!recording_write_step(writer)) {
        }
    }
    recording_writer_finish(writer, true);
    rewind(stream);
    Playback *playback = playback_open(stream, "made up", &(Problem){0});
    playback_view(playback, &view);
    check_ghost(&(ViewGhost){near.ghost, .state = swelling_for_minutes.state, .radius = CELLS(3)});
    playback_close(playback);
}

/* Each line of the sample's events is a tick, a kind, an amount and a name. */
static void check_marks(const PlaybackInfo *info, const char *events_path) {
    FILE *events = fopen(events_path, "r");
    size_t count = 0;
    for (char line[160]; fgets(line, sizeof line, events);) {
        const RecordedEvent *mark = &info->marks[MIN(count, info->mark_count - 1)];
        char marked[sizeof line];
        snprintf(marked, sizeof marked, "%ld %s %ld %s\n", (long)mark->tick, event_name(mark->kind),
                 (long)mark->amount, mark->name);
        bool is_due = strstr(line, " descent ") || strstr(line, " death ") || strstr(line, " joined ");
        assert_true(!is_due || strcmp(line, marked) == 0);
        count += strcmp(line, marked) == 0;
    }
    assert_int_equal(count, info->mark_count);
    fclose(events);
}

/* Plays it through, and checks that it shows a whole game: enemies, ghosts, vaults and descents. */
static void check_sample(Playback *playback) {
    const PlaybackInfo *info = playback_info(playback);
    uint32_t kinds[THING_KIND_COUNT] = {0};
    uint32_t poses[POSE_COUNT] = {0};
    int descents = 0;
    while (whole_tick(playback_moment(playback)) < info->last_tick) {
        playback_play(playback, fractional_tick(10));
        playback_view(playback, &view);
        for (size_t i = 0; i < view.thing_count; i++) {
            kinds[view.things[i].look.kind]++;
        }
        for (size_t i = 0; i < view.ghost_count; i++) {
            poses[view.ghosts[i].state.pose]++;
        }
        for (Event event; playback_next_event(playback, &event);) {
            descents += event.kind == EVENT_DESCENT;
            assert_true(event.kind != EVENT_DESCENT || event.amount == view.body.position.depth);
        }
    }
    static const ThingKind met[] = {THING_PLAYER, THING_STALKER, THING_GUARD,   THING_CHEST,
                                    THING_POTION, THING_HOLE,    THING_SKYLIGHT};
    for (size_t i = 0; i < COUNT_OF(met); i++) {
        assert_true(kinds[met[i]] > 0);
    }
    assert_true(descents > 0 && poses[POSE_SWELLING] > 0 && poses[POSE_BANISHED] > 0);
    assert_false(info->is_cut_short || info->is_damaged);
}

TEST(a_recording_from_0_1_0_is_converted_and_shown) {
    Playback *playback = open_file(SAMPLES "0.1.0/recordings/deep.rec");
    check_marks(playback_info(playback), SAMPLES "0.1.0/recordings/deep.events");
    check_sample(playback);
    playback_close(playback);
}

/* The sample must never be made again: it stands for what users have recorded. */
TEST(a_kept_recording_of_format_2_is_shown_whatever_the_rules) {
    const char *path = GLOAM_SOURCE_DIR "/tests/integration/scenarios/format_2.rec";
    Verification result;
    assert_true(recording_verify(path, &result, &(Problem){0}));
    assert_int_equal(result.joins, 2);
    Playback *playback = open_file(path);
    check_sample(playback);
    playback_close(playback);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PREPARED(playing_and_seeking_both_show_what_the_server_had),
        PREPARED(all_that_a_status_sends_is_recorded),
        PREPARED(damage_costs_only_its_own_segment),
        PREPARED(a_recording_stays_under_2_mb_for_a_player_hour),
        cmocka_unit_test(a_ghost_is_shown_as_it_was_even_if_no_rule_would_have_it_so),
        cmocka_unit_test(a_recording_from_0_1_0_is_converted_and_shown),
        cmocka_unit_test(a_kept_recording_of_format_2_is_shown_whatever_the_rules),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
