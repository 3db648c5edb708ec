/* Turns a room's health score into guards that cost an ordinary player about that much. */
#pragma once

#include "server/game/core/vault.h"

/* Puts in the world those of a room's guards that are alive and not there already. */
void guards_post(Game *game, Vault *vault, int index);
