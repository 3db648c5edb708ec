/* Marking and the quick-chat wheel. They share a button, so that a mouse with three has both: a tap marks,
 * and holding it opens the wheel. */
#pragma once

#include "client/desktop/screens/ui_state.h"

/* Returns whether the event was for them. */
bool wheel_controls_take_event(UiState *ui, const SDL_Event *event, Press press);

/* While the wheel is open, it takes the movement of the mouse and the right stick. */
void wheel_controls_update(UiState *ui);
