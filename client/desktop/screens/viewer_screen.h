/* The screen of a recording being watched. */
#pragma once

#include "client/desktop/screens/ui_state.h"

/* Whether the picture changes without any input. */
bool viewer_screen_moves(const UiState *ui);

/* The canvas has its normal size, and the pointer is in its units. */
void viewer_screen_take_event(UiState *ui, const SDL_Event *event, Press press, const Canvas *canvas,
                              Point pointer);
void viewer_screen_update(UiState *ui, const Canvas *canvas, Micros elapsed, bool is_seen);
void viewer_screen_draw(UiState *ui, const Scene *scene, const Canvas *canvas, float frames_per_second);
