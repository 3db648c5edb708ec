/* What a hero is offered, and what comes of picking a card. */
#pragma once

#include "server/game/core/state.h"

/* It follows from the hero and where it stands, so only the relics that were dealt are stored. */
Offer choosing_offer(const Game *game, const Player *player);

/* Returns false, and does nothing, unless the thing is on offer and the hero can pay for it. */
bool choosing_pick(Game *game, Player *player, ThingKind thing);

/* Gives what a card gives, whether or not it is on offer, and takes no treasure for it. */
void choosing_grant(Game *game, Player *player, Card card);

/* Gives a hero who has no calling the one that their party has least of. They may change it until they use
 * it. */
void choosing_lend_calling(Game *game, Player *player);

/* Outside a camp nobody has time to choose a relic, so the first that is dealt is taken at once. */
void choosing_step(Game *game, Player *player);

/* Chooses for somebody who leaves camp without having done so, so that nobody has to be waited for. */
void choosing_settle(Game *game, Player *player);

/* Whether choosing_pick would take it. */
bool choosing_can_pick(const Game *game, const Player *player, ThingKind thing);
