/* The chronicle, which shows one depth at a time. */
#pragma once

#include "client/desktop/screens/ui_state.h"

/* Whether there is a run to tell of. */
bool chronicle_screen_is_offered(const UiState *ui);

/* At the latest depth. */
void chronicle_screen_open(UiState *ui);

/* `pointer` is in units. */
void chronicle_screen_take_event(UiState *ui, const SDL_Event *event, Press press, const Canvas *canvas,
                                 Point pointer);
void chronicle_screen_draw(UiState *ui, const Canvas *canvas);
