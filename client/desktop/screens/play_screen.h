/* The screen that is the game itself: playing, spectating or a replay. All of it needs a visit. */
#pragma once

#include "client/desktop/screens/shell.h"

/* Whether keys, mouse and sticks now move the hero. */
bool play_screen_has_controls(const Shell *shell);

/* Whether the game's clock is stopped, so that nothing moves. */
bool play_screen_stands_still(const Shell *shell);

void play_screen_take_event(Shell *shell, const SDL_Event *event, Press press);

/* Runs the visit, whichever screen shows. It may end the visit. */
void play_screen_update(Shell *shell, Micros elapsed, bool is_seen);

void play_screen_draw(Shell *shell, const Scene *scene, const Canvas *canvas, float frames_per_second);
