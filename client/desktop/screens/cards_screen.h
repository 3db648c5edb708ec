/* The screen on which a player chooses from their offer, and reads the cards of what they have. */
#pragma once

#include "client/desktop/screens/ui_state.h"

/* At the most pressing page. */
void cards_screen_open(UiState *ui);

/* Follows the offer, whichever screen shows: asks for the calling that the command line named, lays a new
 * choice before the player, and gets out of the way of one who is hurt. */
void cards_screen_follow(UiState *ui);

/* `pointer` is in units. */
void cards_screen_take_event(UiState *ui, const SDL_Event *event, Press press, const Canvas *canvas,
                             Point pointer);

void cards_screen_draw(const UiState *ui, const Canvas *canvas);
