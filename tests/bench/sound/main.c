/* Plays staged scenes one after another into a WAV file, and times them: bench-sound FILE.wav */
#include "common/os/clock.h"
#include "tests/support/classic.h"
#include "tests/unit/sound/stage.h"

#include <stdio.h>
#include <string.h>

#define SCENE_SECONDS 4
#define SCENE_TICKS (SCENE_SECONDS * TICKS_PER_SECOND)

typedef enum Act { ACT_NOTHING, ACT_MUTTER, ACT_SWELL, ACT_FIRE, ACT_FIGHT, ACT_CROWD } Act;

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
    {"64 firing", ACT_CROWD, 0, 0, true, 1},
};

static void act_out(Stage *stage, Act act, int east, int south, int tick) {
    View *view = &stage->view;
    if (tick == 0 && (act == ACT_MUTTER || act == ACT_FIGHT)) {
        stage_add(stage, THING_GUARD, east, south);
    } else if (tick == 0 && act == ACT_SWELL) {
        stage_add_swelling_ghost(stage, east, south);
    } else if (tick == 0 && act == ACT_CROWD) {
        stage_add_crowd(stage);
    }
    if (act == ACT_FIRE && classic_body_step(&view->body, (Input){.fire = tick > 0}, &view->terrain)) {
        view->shot = (ViewShot){.hit = true};
    } else if (act == ACT_FIGHT) {
        static const Pose poses[] = {POSE_ASLEEP,     POSE_READY,    POSE_READY,
                                     POSE_WINDING_UP, POSE_STRIKING, POSE_SPENT};
        view->things[0].look.pose = poses[MIN(tick / STALKER->wind_up_ticks, 5)];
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

int main(int argc, char **argv) {
    if (argc != 2) {
        fputs("usage: bench-sound FILE.wav\n", stderr);
        return 2;
    }
    FILE *out = fopen(argv[1], "wb");
    if (!out) {
        perror(argv[1]);
        return 1;
    }
    Micros start = clock_cpu();
    sound_destroy(sound_create());
    printf("creation: %.2f ms\n", (double)(clock_cpu() - start) / MILLISECOND);
    write_header(out, COUNT_OF(scenes) * SCENE_SECONDS * SOUND_RATE * 2 * sizeof(float));
    for (size_t i = 0; i < COUNT_OF(scenes); i++) {
        Stage *stage = stage_create(scenes[i].walled);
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
    return fclose(out) != 0;
}
