/* What a row's numbers cannot say. A row names its behaviour by a word, and a file here defines
 * behaviour_WORD. */
#pragma once

#include "server/game/core/hunter.h"
#include "server/game/core/player.h"

/* Each category needs its own function, and may leave the others out. */
typedef struct Behaviour {
    /* An enemy, at the end of its wind-up. */
    void (*strike)(Game *game, Hunter *hunter, Player *prey);
    /* A weapon, in the tick in which it fires. */
    void (*fire)(Game *game, Player *player);
    /* An item or a lying weapon, in each tick in which a living player is on it, until it is spent. */
    void (*touch)(Game *game, Player *player, Item *item);
} Behaviour;

const Behaviour *behaviour_of(ThingKind kind);

/* The touch of any weapon: it is exchanged for the one in hand. */
void behaviour_take_weapon(Game *game, Player *player, Item *item);
