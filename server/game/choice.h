/* Which party somebody who arrives belongs in, among those of all the worlds. */
#pragma once

#include "server/game/worlds.h"

typedef struct PartyWish {
    const Arrival *arrival; /* Its party is the name that they gave, if any. */
    bool joins_anyway;      /* See Hello. */
    bool is_public;
    const Player *host; /* Whose program the server runs in, or NULL. */
    /* A world's clock stands still while it is empty, so only the caller can tell whether those whom an empty
     * party awaits may yet come. */
    bool links_may_return;
} PartyWish;

typedef enum ChoiceResult {
    CHOICE_MADE,
    CHOICE_FULL,
    CHOICE_NEEDS_CONSENT,
    CHOICE_LEAVES_DEEPER_RUN,
} ChoiceResult;

/* A party and its world. Both are NULL if there is none. They last until the worlds next change. */
typedef struct PartyPlace {
    const Game *game;
    const Party *party;
} PartyPlace;

typedef struct PartyChoice {
    ChoiceResult result;
    PartyPlace place;     /* None for a party that is yet to be formed. */
    char name[NAME_SIZE]; /* For the Arrival. */
    PartyPlace left;      /* Where there are camps: the party that keeps the run which they are leaving. */
} PartyChoice;

PartyPlace choice_find_party(const Worlds *worlds, const char *name);

PartyChoice choice_of_party(const Worlds *worlds, const PartyWish *wish);
