/* Sets the scenes that a staging order cannot: exact places, stocked vaults and meetings with ghosts. These
 * reach into the server, and leave a run fit for the high scores. */
#pragma once

#include "server/game/core/ghosts.h"
#include "server/game/core/hunter.h"
#include "server/game/core/vault.h"
#include "server/game/hunting.h"
#include "tests/sim/sim.h"
#include "tests/support/hunters.h"

/* Moves a player and ends their protection, then runs until their client knows. No stalker is sent after
 * them. */
void stage_place(SimClient *client, Position position, Angle heading);

/* Takes all of a player's health. */
void stage_fell(SimClient *client);

/* Runs until the client shows this stage of life. Returns whether it does. */
bool stage_await_life(SimClient *client, Life life, int64_t milliseconds);

/* A cell in the corridors near the origin that no ghost comes near for this long. */
Cell stage_calm_cell(const Sim *sim, int seconds);

/* The same, with this many more open cells in a line to its east. */
Cell stage_calm_corridor(const Sim *sim, int length, int seconds);

/* Finds a lone ghost, and a place that it will pass `distance` from at the time given. Between now and then
 * the ghost is always in sight from there, or with `hidden` never. */
Position stage_ghost_meeting(const Sim *sim, int milliseconds, Fixed distance, bool hidden, Ghost *ghost);

/* The vault nearest the origin, with nothing in it and no lock, for the test to fill. */
Vault *stage_empty_vault(const Sim *sim);

/* sim_walk_to, for the middle of a cell. */
bool stage_walk_to(SimClient *client, Cell goal);
