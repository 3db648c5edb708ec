/* The screen that is the game itself: playing or spectating. */
#pragma once

#include "client/desktop/screens/ui_state.h"

/* Whether the game's clock is stopped, so that nothing moves. */
bool play_screen_is_paused(const UiState *ui);

void play_screen_take_event(UiState *ui, const SDL_Event *event, Press press);

/* The actions that change only what is shown. Unlike the rest, this needs no session. */
void play_screen_take_display_action(UiState *ui, Action action);

/* Runs the session, whichever screen shows. It may end the session. */
void play_screen_update(UiState *ui, Micros elapsed, bool is_seen);

void play_screen_draw(UiState *ui, const Scene *scene, const Canvas *canvas, float frames_per_second);
