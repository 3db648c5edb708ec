/* Which weapon to hold, and which to take up. A bot judges a weapon by its row alone. */
#pragma once

#include "client/bot/combat.h"

/* What a weapon is wanted for. */
typedef struct Fight {
    Fixed distance, radius; /* Of the target. */
    int in_line;            /* Other hunters that a shot at it would go on to meet. */
    int beside;             /* Other hunters that stand as near as it does, if it is close. */
    bool is_asleep, is_swelling;
    bool wants_light; /* It would be frozen or laid open by more light than it has. */
    bool is_short_of_oil;
} Fight;

/* Roughly the harm that it would do in the next few seconds, less its costs. It has `ammo` loaded, and cannot
 * fire for `delay_ticks`. */
int armoury_worth(ThingKind kind, const Build *build, const Fight *fight, int ammo, int delay_ticks);

/* Whether taking it up would leave the hero better armed. */
bool armoury_wants(const View *view, ThingKind lying);

/* Whether the weapon in hand is the one to give up for it. */
bool armoury_is_ready_to_take(const View *view, ThingKind lying);

/* Whether the stowed weapon should be in hand: for the aim's target, for taking up `lying` if that is not
 * THING_NONE, or else to be loaded. */
bool armoury_prefers_stowed(const View *view, const Aim *aim, ThingKind lying);

/* Whether the weapon in hand could reach the aim's target from here. */
bool armoury_reaches(const View *view, const Aim *aim);
