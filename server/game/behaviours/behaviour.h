/* What a row's numbers cannot say. A row names its behaviour by a word, and a file here defines
 * behaviour_WORD. */
#pragma once

#include "server/game/core/hunter.h"
#include "server/game/core/player.h"

/* Each category needs its own function, and may leave the others out. */
typedef struct Behaviour {
    /* An enemy, at the end of its wind-up. */
    void (*strike)(Game *game, Hunter *hunter, Player *prey);
    /* Optional: an enemy, in each tick of its strike. Its prey may be NULL. */
    void (*follow_through)(Game *game, Hunter *hunter, Player *prey);
    /* A weapon, in the tick in which it fires. */
    void (*fire)(Game *game, Player *player);
    /* An item or a lying weapon, in each tick in which a living player is on it, until it is spent. */
    void (*touch)(Game *game, Player *player, Item *item);
} Behaviour;

const Behaviour *behaviour_of(ThingKind kind);

/* In the tick in which a player's weapon fires: its behaviour, its noise and its cost in oil. */
void behaviour_fire_weapon(Game *game, Player *player);

/* The touch of any weapon. Where heroes carry two it does nothing, as they take one on purpose. */
void behaviour_touch_weapon(Game *game, Player *player, Item *item);

/* The one in hand is stowed if there is room, and otherwise left where the player stands. */
void behaviour_take_weapon(Game *game, Player *player, Item *item);

/* The plain strike of a hunter: it lands if the prey is still within its row's reach. */
void behaviour_strike_in_reach(Game *game, Hunter *hunter, Player *prey);
