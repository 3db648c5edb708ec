/* Mends two faults in how keys come from IBus through SDL.
 *
 * A key that ends a composition arrives before the composed text does, so it is held until that text has
 * come. And IBus's Korean engine claims every key, then hands back those that it has no use for by a message
 * that SDL ignores. Those keys are made again from the window system's own reports. */
#pragma once

#include <SDL.h>
#include <stdbool.h>

#define HELD_KEYS_MAX 16

typedef struct HeldKey {
    SDL_Event event;
    bool was_claimed; /* SDL never gave it, so the input method may have used it. */
} HeldKey;

/* A batch is the events of one reading of the queue. */
typedef struct KeyBatch {
    HeldKey keys[HELD_KEYS_MAX];
    size_t count, released;
    bool awaits_press; /* The last event was the window system's report of the last key held. */
    bool awaits_text;  /* The last event was SDL's own report of a key. */
    bool began_composing, had_composition, has_letter, has_korean, has_other_text;
} KeyBatch;

/* It starts as zeros. */
typedef struct InputMethod {
    bool is_composing;
    bool keeps_keys;        /* It has taken letters and made no Korean of them, so what it claims, it uses. */
    SDL_Keycode unreported; /* The last key, if SDL gave it with no report before it. */
    KeyBatch batch;
} InputMethod;

/* Takes every event while there is somewhere to type. Returns whether it has held the event back. */
bool input_method_hold(InputMethod *method, const SDL_Event *event);

/* When the queue is empty, gives the held keys one at a time. It must be called until it returns false. */
bool input_method_release(InputMethod *method, SDL_Event *event);
