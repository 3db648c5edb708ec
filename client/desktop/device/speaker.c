#include "client/desktop/device/speaker.h"

#include "common/base/util.h"

#define FRAMES_PER_FILL 512
#define FIRST_SEARCH_PERIOD (SECOND / 4)
#define LAST_SEARCH_PERIOD (4 * SECOND)

/* The drivers that say nothing when they fail. PipeWire answers as PulseAudio too. */
#define SOUND_SERVERS "pulseaudio,wasapi,coreaudio"

typedef struct DeviceSearch {
    Sound *sound;
    SDL_AudioDeviceID device; /* The one that was lost, and then the one that was found. */
} DeviceSearch;

static void fill(void *sound, Uint8 *bytes, int size) {
    sound_fill(sound, (float *)bytes, (size_t)size / (2 * sizeof(float)));
}

static SDL_AudioDeviceID open_device(Sound *sound) {
    SDL_AudioSpec wanted = {.freq = SOUND_RATE,
                            .format = AUDIO_F32SYS,
                            .channels = 2,
                            .samples = FRAMES_PER_FILL,
                            .callback = fill,
                            .userdata = sound};
    return SDL_InitSubSystem(SDL_INIT_AUDIO) == 0 ? SDL_OpenAudioDevice(NULL, 0, &wanted, NULL, 0) : 0;
}

bool speaker_open(Speaker *speaker, Problem *problem) {
    speaker->device = open_device(speaker->sound);
    speaker->search_period = FIRST_SEARCH_PERIOD;
    /* While a sound server restarts, another driver could seize the card and lock the server out. */
    speaker->drivers = speaker->device ? SDL_GetCurrentAudioDriver() : SOUND_SERVERS;
    return speaker->device ||
           problem_set(problem, "playing in silence, as no sound device opened: %s", SDL_GetError());
}

/* SDL's connection to a sound server lasts as long as its audio does, so all of that starts again. */
static void search_anew(void *data) {
    DeviceSearch *search = data;
    if (search->device) {
        SDL_CloseAudioDevice(search->device);
    }
    SDL_QuitSubSystem(SDL_INIT_AUDIO);
    search->device = open_device(search->sound);
    /* SDL keeps an error message for each thread, and frees it only for those that it started. */
    SDL_TLSCleanup();
}

void speaker_close(Speaker *speaker) {
    task_finish(&speaker->search);
    SDL_QuitSubSystem(SDL_INIT_AUDIO);
    speaker->device = 0;
}

static void keep_a_device(Speaker *speaker, Micros now) {
    const DeviceSearch *ended = task_result(speaker->search);
    if (ended) {
        speaker->device = ended->device;
        speaker->is_running = false;
        speaker->search_period =
            ended->device ? FIRST_SEARCH_PERIOD : MIN(2 * speaker->search_period, LAST_SEARCH_PERIOD);
        speaker->next_search = now + speaker->search_period;
        task_finish(&speaker->search);
    } else if (!speaker->search && now >= speaker->next_search &&
               (!speaker->device || SDL_GetAudioDeviceStatus(speaker->device) == SDL_AUDIO_STOPPED)) {
        SDL_SetHint(SDL_HINT_AUDIODRIVER, speaker->drivers);
        speaker->search =
            task_start(search_anew, &(DeviceSearch){speaker->sound, speaker->device}, sizeof(DeviceSearch));
        speaker->device = 0;
    }
}

void speaker_run(Speaker *speaker, bool is_running, Micros now) {
    if (is_running && speaker->search_period > 0) {
        keep_a_device(speaker, now);
    }
    if (speaker->device && speaker->is_running != is_running) {
        speaker->is_running = is_running;
        SDL_PauseAudioDevice(speaker->device, !is_running);
    }
}
