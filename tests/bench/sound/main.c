/* Plays staged scenes one after another, or a recording, into a WAV file, and times them. */
#include "client/core/playback.h"
#include "client/sound/bells.h"
#include "common/content/strata.h"
#include "common/os/clock.h"
#include "tests/support/classic.h"
#include "tests/unit/sound/stage.h"

#include <stdio.h>
#include <string.h>

#define MUSIC_SECONDS 16
#define SCENE_SECONDS 4
#define SCENE_TICKS (SCENE_SECONDS * TICKS_PER_SECOND)

/* A WAV file holds less than 4 GiB. */
#define LONGEST_TICKS ((Tick)3 * 3600 * TICKS_PER_SECOND)

typedef enum Act {
    ACT_NOTHING,
    ACT_MUTTER,
    ACT_SWELL,
    ACT_FIRE,
    ACT_FIGHT,
    ACT_CROWD,
    ACT_QUIET, /* From here on they are in an expedition. */
    ACT_WAVE,
    ACT_CAMP,
    ACT_SPUTTER,
    ACT_BELL,
    ACT_SHADE,
    ACT_KEEPER,
    ACT_GLOAM,
} Act;

static const struct {
    const char *name;
    Act act;
    int east, south;
    bool walled;
    Depth depth;
} scenes[] = {
    {"depth 1", ACT_NOTHING, 0, 0, false, 1},     {"depth 9", ACT_NOTHING, 0, 0, false, 9},
    {"hunter ahead", ACT_MUTTER, 1, 0, false, 1}, {"hunter behind", ACT_MUTTER, -1, 0, false, 1},
    {"hunter left", ACT_MUTTER, 0, -1, false, 1}, {"hunter walled", ACT_MUTTER, 1, 0, true, 1},
    {"hunter at 6", ACT_MUTTER, 6, 0, false, 1},  {"ghost attack", ACT_SWELL, 2, 0, false, 1},
    {"own weapon", ACT_FIRE, 0, 0, false, 1},     {"guard's life", ACT_FIGHT, 2, 0, false, 1},
    {"64 firing", ACT_CROWD, 0, 0, true, 1},      {"quiet", ACT_QUIET, 0, 0, false, 1},
    {"wave", ACT_WAVE, 0, 0, false, 1},           {"camp", ACT_CAMP, 1, 0, false, 1},
    {"sputtering", ACT_SPUTTER, 0, 0, false, 1},  {"bell at 3", ACT_BELL, 3, 0, false, 1},
    {"bell 15 left", ACT_BELL, 0, -15, true, 1},  {"bell 40 left", ACT_BELL, 0, -40, true, 1},
    {"shade at 3", ACT_SHADE, 3, 0, false, 1},    {"keeper at 3", ACT_KEEPER, 3, 0, false, 1},
    {"Gloam at 12", ACT_GLOAM, 12, 0, true, 1},   {"Gloam at 2", ACT_GLOAM, 2, 0, true, 1},
};

static void set_expedition_scene(Stage *stage, Act act, int east, int south) {
    static const ThingKind things[] = {[ACT_CAMP] = THING_CAMPFIRE,
                                       [ACT_SHADE] = THING_SHADE,
                                       [ACT_KEEPER] = THING_KEEPER,
                                       [ACT_GLOAM] = THING_GLOAM};
    Journey *journey = &stage->view.status.journey;
    stage->view.terrain.tick = 4 * BELL_ROUND_TICKS - 10;
    journey->is_wave = act == ACT_WAVE;
    journey->is_in_camp = act == ACT_CAMP;
    journey->fuel_ticks = act == ACT_SPUTTER ? TICKS_FROM_MS(5000) : journey->fuel_ticks;
    journey->gloam_seconds = act == ACT_GLOAM ? 0 : journey->gloam_seconds;
    if (act == ACT_BELL) {
        stage_add_task(stage, DEMAND_BEACONS, east, south);
    } else if (things[act] != THING_NONE) {
        stage_add(stage, things[act], east, south);
    }
}

static void act_out(Stage *stage, Act act, int east, int south, int tick) {
    View *view = &stage->view;
    if (tick == 0 && (act == ACT_MUTTER || act == ACT_FIGHT)) {
        stage_add(stage, THING_GUARD, east, south);
    } else if (tick == 0 && act == ACT_SWELL) {
        stage_add_swelling_ghost(stage, east, south);
    } else if (tick == 0 && act == ACT_CROWD) {
        stage_add_crowd(stage);
    } else if (tick == 0 && act >= ACT_QUIET) {
        set_expedition_scene(stage, act, east, south);
    }
    if (act == ACT_FIRE && classic_body_step(&view->body, (Input){.fire = tick > 0}, &view->terrain)) {
        view->shot = (ViewShot){.hit = true};
    } else if (act == ACT_FIGHT) {
        static const Pose poses[] = {POSE_ASLEEP,     POSE_READY,    POSE_READY,
                                     POSE_WINDING_UP, POSE_STRIKING, POSE_SPENT};
        view->things[0].look.pose = (uint8_t)poses[MIN(tick / STALKER->wind_up_ticks, 5)];
    }
}

/* Stereo floats, from a little-endian machine. */
static void write_header(FILE *out, uint32_t bytes) {
    uint32_t words[] = {0, bytes + 40, 0,    0, 20, 3 | 2 << 16, SOUND_RATE, SOUND_RATE * 8, 8 | 32 << 16,
                        0, 0,          bytes};
    memcpy(&words[0], (char[]){"RIFF"}, 4);
    memcpy(&words[2], (char[]){"WAVEfmt "}, 8);
    memcpy(&words[10], (char[]){"data"}, 4);
    fwrite(words, sizeof words, 1, out);
}

static void play_scenes(FILE *out) {
    Micros start = clock_cpu();
    sound_destroy(sound_create());
    printf("creation: %.2f ms\n", (double)(clock_cpu() - start) / MILLISECOND);
    write_header(out, (COUNT_OF(scenes) * SCENE_SECONDS + (size_t)(STRATUM_COUNT - 1) * 2 * MUSIC_SECONDS) *
                          SOUND_RATE * 2 * sizeof(float));
    for (size_t i = 0; i < COUNT_OF(scenes); i++) {
        Stage *stage =
            (scenes[i].act >= ACT_QUIET ? stage_create_expedition : stage_create)(scenes[i].walled);
        stage->view.body.position.depth = scenes[i].depth;
        Micros spent = 0;
        for (int tick = 0; tick < SCENE_TICKS; tick++) {
            act_out(stage, scenes[i].act, scenes[i].east, scenes[i].south, tick);
            start = clock_cpu();
            stage_step(stage);
            spent += clock_cpu() - start;
            fwrite(stage->samples, sizeof stage->samples, 1, out);
        }
        printf("%2zu s  %-14s %.2f%% of a core\n", i * SCENE_SECONDS, scenes[i].name,
               100.0 * (double)spent / SECOND / SCENE_SECONDS);
        stage_destroy(stage);
    }
}

/* Plays a stratum's music alone: calm, and then in a wave. */
static void play_music(Stratum stratum, FILE *out) {
    Stage *stage = stage_create_expedition(false);
    stage->view.body.position.depth =
        (Depth)(stratum * (unsigned)mode_rules(stage->view.status.mode)->stratum_depths);
    sound_set_volumes(stage->sound, (Volumes){.all = 1, .music = 1});
    for (int is_wave = 0; is_wave < 2; is_wave++) {
        stage->view.status.journey.is_wave = (uint8_t)is_wave;
        long second = ftell(out) / (long)(sizeof stage->samples * TICKS_PER_SECOND);
        Micros start = clock_cpu();
        for (int tick = 0; tick < MUSIC_SECONDS * TICKS_PER_SECOND; tick++) {
            stage_step(stage);
            fwrite(stage->samples, sizeof stage->samples, 1, out);
        }
        printf("%2ld s  music of the %s, %s %.2f%% of a core\n", second, stratum_row(stratum)->name,
               is_wave ? "in a wave" : "calm",
               100.0 * (double)(clock_cpu() - start) / SECOND / MUSIC_SECONDS);
    }
    stage_destroy(stage);
}

/* Through the eyes of its first player. Each event is listed, to be found in the sound. */
static void play_recording(Playback *playback, FILE *out) {
    static View view;
    float samples[2 * TICK_FRAMES];
    Sound *sound = sound_create();
    sound_set_volumes(sound, (Volumes){1, 1, 1, 1});
    Tick ticks =
        CLAMP(playback_info(playback)->last_tick - playback_info(playback)->first_tick, 1, LONGEST_TICKS);
    write_header(out, (uint32_t)((size_t)ticks * sizeof samples));
    Micros spent = 0;
    for (Tick tick = 0; tick < ticks; tick++) {
        playback_play(playback, fractional_tick(1));
        playback_view(playback, &view);
        for (Event event; playback_next_event(playback, &event);) {
            printf("%7.2f s  %s %s\n", (double)tick / TICKS_PER_SECOND, event_name(event.kind), event.name);
            sound_event(sound, &event);
        }
        Micros start = clock_cpu();
        sound_update(sound, &view);
        sound_fill(sound, samples, TICK_FRAMES);
        spent += clock_cpu() - start;
        fwrite(samples, sizeof samples, 1, out);
    }
    printf("%.2f%% of a core\n", 100.0 * (double)spent / SECOND * TICKS_PER_SECOND / (double)ticks);
    sound_destroy(sound);
}

static Playback *open_recording(const char *path) {
    Problem problem = {""};
    FILE *stream = fopen(path, "rb");
    Playback *playback = stream ? playback_open(stream, path, &problem) : NULL;
    if (!stream) {
        perror(path);
    } else if (!playback) {
        fprintf(stderr, "%s\n", problem.text);
    }
    return playback;
}

int main(int argc, char **argv) {
    if (argc != 2 && argc != 3) {
        fputs("usage: bench-sound FILE.wav [RECORDING]\n", stderr);
        return 2;
    }
    Playback *playback = argc == 3 ? open_recording(argv[2]) : NULL;
    if (argc == 3 && !playback) {
        return 1;
    }
    FILE *out = fopen(argv[1], "wb");
    if (!out) {
        perror(argv[1]);
    } else if (playback) {
        play_recording(playback, out);
    } else {
        play_scenes(out);
        for (Stratum stratum = STRATUM_NONE + 1; stratum < STRATUM_COUNT; stratum++) {
            play_music(stratum, out);
        }
    }
    playback_close(playback);
    return !out || fclose(out) != 0;
}
