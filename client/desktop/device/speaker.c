#include "client/desktop/device/speaker.h"

#define FRAMES_PER_FILL 512

static void fill(void *sound, Uint8 *bytes, int size) {
    sound_fill(sound, (float *)bytes, (size_t)size / (2 * sizeof(float)));
}

bool speaker_open(Speaker *speaker, Problem *problem) {
    SDL_AudioSpec wanted = {.freq = SOUND_RATE,
                            .format = AUDIO_F32SYS,
                            .channels = 2,
                            .samples = FRAMES_PER_FILL,
                            .callback = fill,
                            .userdata = speaker->sound};
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) == 0) {
        speaker->device = SDL_OpenAudioDevice(NULL, 0, &wanted, NULL, 0);
    }
    return speaker->device ||
           problem_set(problem, "playing in silence, as no sound device opened: %s", SDL_GetError());
}

void speaker_close(Speaker *speaker) {
    if (speaker->device) {
        SDL_CloseAudioDevice(speaker->device);
    }
}

void speaker_run(Speaker *speaker, bool is_running) {
    if (speaker->device && speaker->is_running != is_running) {
        speaker->is_running = is_running;
        SDL_PauseAudioDevice(speaker->device, !is_running);
    }
}
