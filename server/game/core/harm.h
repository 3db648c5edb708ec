/* The one way by which anything hurts a hunter or a ghost. */
#pragma once

#include "server/game/core/hunter.h"

typedef struct Harm {
    int amount;
    Player *by;       /* Who has the credit. NULL for nobody. */
    ThingKind with;   /* A weapon, or whatever else did it, such as a ghost or a flare. */
    Position from;    /* It knocks its victim away from here. */
    Fixed knock_back; /* How far, before the victim's steadiness. */
    bool is_quiet;    /* Its dealer gets no EVENT_HIT, as for a fire that burns on. */
    bool covers_area; /* See defences.h. Harm that is dealt around a place always does. */
    bool has_bounced;
} Harm;

/* One of the two is set. */
typedef struct Victim {
    Hunter *hunter;
    const Ghost *ghost;
} Victim;

/* Does nothing to a dead hunter, or to a ghost that is not solid. Returns whether it killed or banished. */
bool harm_deal(Game *game, Victim victim, Harm harm);

/* The same for each hunter that can be shot and each ghost within `radius` of `harm.from`, unless a wall is
 * between. Returns how many it reached. */
int harm_deal_around(Game *game, Fixed radius, Harm harm);

/* The same for hunters alone, leaving out `spared`, which may be NULL. */
int harm_hunters_around(Game *game, Fixed radius, Harm harm, const Hunter *spared);
