/* Burning, stunning and slowing, which heroes' perks do to hunters. */
#pragma once

#include "server/game/core/hunter.h"

/* `damage` is for each second. Fire that is set again starts its time afresh. */
void affliction_ignite(Hunter *hunter, const Player *burner, ThingKind cause, int damage);

/* Each waking hunter within `radius` and in sight. Its row's steadiness takes a share off the time. Returns
 * how many. */
int affliction_stun_around(Game *game, Position centre, Fixed radius, int ticks);

/* Its steadiness takes a share off this too. */
void affliction_slow(Hunter *hunter, int percent, int ticks);

/* Whether it does nothing in this tick. */
bool affliction_holds(const Game *game, const Hunter *hunter);

/* It deals harm, so the hunters' grid must be up to date. */
void afflictions_step(Game *game);

/* Lists the waking hunters within `radius` and in sight, the nearest first. */
#define HUNTERS_IN_SIGHT_MAX 32
size_t hunters_in_sight(const Game *game, Position centre, Fixed radius, Hunter *found[HUNTERS_IN_SIGHT_MAX]);
