/* Stops the world for everybody. No tick runs, so the rules and recordings know nothing of it. */
#pragma once

#include "server/clients/clients.h"

/* `ticket` is the caller's. If they are in the game, the pause ends when they leave it. */
void pause_begin(Server *server, const char *name, uint64_t ticket);

/* The world moves again after a countdown. */
void pause_end(Server *server);

/* Tells the clients, and keeps their links alive. Returns whether the world still stands. */
bool pause_step(Server *server);
