/* What a hero is offered, and what comes of picking a card. */
#pragma once

#include "server/game/core/state.h"

/* It follows from the hero and where it stands, so only the relics that were dealt are stored. */
Offer choosing_offer(const Game *game, const Player *player);

/* Returns false, and does nothing, unless the thing is on offer and the hero can pay for it. */
bool choosing_pick(Game *game, Player *player, ThingKind thing);

/* Chooses for somebody who leaves camp without having done so, so that nobody has to be waited for. */
void choosing_settle(Game *game, Player *player);
