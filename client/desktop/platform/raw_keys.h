/* Key presses as the window system reports them, before an input method has seen them. */
#pragma once

#include <SDL.h>
#include <stdbool.h>

/* Reads an SDL_SYSWMEVENT as the SDL_TEXTINPUT or SDL_KEYDOWN that the key would give with no input method.
 * Returns false unless it is a press of an editing key or of a key that types ASCII. */
bool raw_key_read(const SDL_Event *event, SDL_Event *plain);
