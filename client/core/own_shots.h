/* Shows a player's own shots at once, and checks what they seemed to hit against the server's verdict. */
#pragma once

#include "client/core/client_world.h"

/* What a shot from `body` in that tick meets, among the things on the screen now. Its age is 0. */
ViewShot own_shots_trace(const ClientWorld *world, const Body *body, Tick tick);

/* For a shot in the newest predicted tick. */
void own_shots_note(ClientWorld *world, ClientCounts *counts);

/* For a new snapshot. `earlier_shot` is the shot tick of the one before. */
void own_shots_judge(ClientWorld *world, Tick earlier_shot, ClientCounts *counts);
