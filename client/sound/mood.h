/* Chooses the music for what the player is going through. */
#pragma once

#include "client/sound/music.h"

Mood mood_of_view(const View *view);
