/* Game actions go by a key's place. Editing and menus go by what the layout says that it means. */
#pragma once

#include <SDL.h>

/* The keypad's keys give the main keys that they stand for. A letter of another script gives the Latin one in
 * its place, so that Ctrl+V pastes on a Russian keyboard. */
SDL_Keycode key_meaning(const SDL_Keysym *key);
