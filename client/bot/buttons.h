/* A bot's use key and shutter. */
#pragma once

#include "client/bot/goal.h"

/* All zero has the key up and the torch open. */
typedef struct BotButtons {
    bool is_using, is_shuttered;
    Tick use_changed_at;
    Tick shutter_rests_until;
} BotButtons;

/* Whether to hold the use key, so as to do this as soon as it is on offer. */
bool buttons_use(BotButtons *buttons, const View *view, HandAction wanted);

/* Light is for enemies, vaults and new ground. It hides from ghosts, and saves oil where it `knows_the_way`.
 * One who `is_following` fights by a mate's light.
 */
bool buttons_shutter(BotButtons *buttons, const View *view, bool knows_the_way, bool is_following);
