/* Listens to a bot that plays a real expedition, and then to the recording of it. */
#include "client/core/playback.h"
#include "tests/integration/scenarios/scenario.h"
#include "tests/support/scratch.h"
#include "tests/unit/sound/stage.h"

#include <math.h>
#include <string.h>

#define FILE_NAME "game.rec"
#define SECONDS_PLAYED 90

typedef struct Listener {
    Sound *sound;
    Tick first_tick;
    float power[SECONDS_PLAYED][2]; /* In each second of the game, for each ear. */
    float peak;
    int wave_ticks;
} Listener;

static void listen_to(Listener *listener, const View *view) {
    float samples[2 * TICK_FRAMES];
    sound_update(listener->sound, view);
    sound_fill(listener->sound, samples, TICK_FRAMES);
    Tick tick = view->terrain.tick - listener->first_tick;
    if (tick < 0 || tick >= SECONDS_PLAYED * TICKS_PER_SECOND) {
        return;
    }
    listener->wave_ticks += view->status.journey.is_wave;
    for (int i = 0; i < 2 * TICK_FRAMES; i++) {
        listener->power[tick / TICKS_PER_SECOND][i % 2] += samples[i] * samples[i];
        listener->peak = MAX(listener->peak, fabsf(samples[i]));
    }
}

static void hear_message(SimClient *client, const ServerMessage *message) {
    const Listener *listener = client->desc.owner;
    if (message->kind == MESSAGE_EVENT) {
        sound_event(listener->sound, &message->event);
    }
}

static void listen_live(Sim *sim, Listener *listener) {
    sim->options.mode = MODE_EXPEDITION;
    strcpy(sim->options.record, FILE_NAME);
    sim_start_server(sim);
    SimClient *ada = JOIN(.name = "ada", .frame = SIM_FRAME, .on_message = hear_message, .owner = listener);
    sim_give_brain(ada, BEHAVIOUR_PLAY, 1);
    listener->first_tick = game_tick(sim_game(sim)) + TICKS_PER_SECOND;
    for (int frame = 0; frame < (SECONDS_PLAYED + 2) * TICKS_PER_SECOND; frame++) {
        SIM_RUN_BY(sim, false, sim->now + SIM_FRAME);
        listen_to(listener, sim_view(ada));
    }
    assert_true(ada->events[EVENT_LANDING] > 0);
    sim_stop_server(sim);
}

static void listen_to_recording(Listener *listener) {
    static View view;
    Problem problem = {""};
    Playback *playback = playback_open(fopen(FILE_NAME, "rb"), FILE_NAME, &problem);
    assert_string_equal(problem.text, "");
    while (playback_moment(playback) < fractional_tick(playback_info(playback)->last_tick)) {
        playback_play(playback, fractional_tick(1));
        for (Event event; playback_next_event(playback, &event);) {
            sound_event(listener->sound, &event);
        }
        playback_view(playback, &view);
        listen_to(listener, &view);
    }
    playback_close(playback);
}

SCENARIO(a_recording_sounds_like_the_game) {
    Listener live = {.sound = sound_create()};
    listen_live(sim, &live);
    Listener replay = {.sound = sound_create(), .first_tick = live.first_tick};
    listen_to_recording(&replay);
    sound_destroy(live.sound);
    sound_destroy(replay.sound);

    /* Noise differs from one playing to the next, so the measure is how much one second differs from another.
     */
    float apart = 0;
    float unrelated = 0;
    for (int second = 0; second < SECONDS_PLAYED; second++) {
        for (int ear = 0; ear < 2; ear++) {
            float heard = live.power[second][ear];
            apart += fabsf(10 * log10f(heard / replay.power[second][ear])) / (2 * SECONDS_PLAYED);
            unrelated += fabsf(10 * log10f(heard / replay.power[(second + 7) % SECONDS_PLAYED][ear])) /
                         (2 * SECONDS_PLAYED);
        }
    }
    print_message("the same seconds are %.2f dB apart, and others %.2f dB\n", (double)apart,
                  (double)unrelated);
    assert_true(apart < 1.5F && apart < unrelated / 3);
    assert_true(live.peak < .91F);
    assert_between(live.wave_ticks, TICKS_PER_SECOND, SECONDS_PLAYED * TICKS_PER_SECOND * 3 / 4);
    assert_between(replay.wave_ticks - live.wave_ticks, -20, 20);
}

int main(void) {
    const struct CMUnitTest tests[] = {PREPARED(a_recording_sounds_like_the_game)};
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
