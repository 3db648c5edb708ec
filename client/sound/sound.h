/* Everything that the player hears, made by code as it is played.
 *
 * sound_fill belongs to the audio thread and every other call to the frame thread. The caller needs no lock,
 * and neither thread ever waits for the other. Nothing piles up if sound_fill is never called. */
#pragma once

#include "client/core/view.h"

/* Frames a second. A frame is two floats from -1 to 1: left, then right. */
#define SOUND_RATE 48000

typedef enum Click {
    CLICK_MOVE, /* To another item, or another value of a setting. */
    CLICK_ACCEPT,
    CLICK_BACK,
    CLICK_REFUSE,
    CLICK_CHAT, /* A line has arrived. */
    CLICK_COUNT,
} Click;

/* Each from 0 to 1, as a slider shows it. */
typedef struct Volumes {
    float all, effects, ambience, music;
} Volumes;

typedef struct Sound Sound;
typedef struct Captions Captions;

/* Silent, with the music off and all else at full volume. */
Sound *sound_create(void);

/* Stop the audio thread first. */
void sound_destroy(Sound *sound);

/* Call once a frame. Keeps no pointer into the view. NULL fades the world out, for a menu, a pause or a
 * window that has stopped drawing; clicks still sound. */
void sound_update(Sound *sound, const View *view);

/* In place of sound_update, for the menus outside a game. */
void sound_play_title(Sound *sound);

/* As of the last update. */
const Captions *sound_captions(const Sound *sound);

void sound_event(Sound *sound, const Event *event);
void sound_click(Sound *sound, Click click);

void sound_set_volumes(Sound *sound, Volumes volumes);

/* Writes any number of frames. Never allocates. */
void sound_fill(Sound *sound, float *samples, size_t frame_count);
