/* Something that lies in the maze to be walked over, in a room of a vault or anywhere else. */
#pragma once

#include "server/game/core/state.h"

#define LOOSE_ITEMS_MAX 4096

struct Item {
    EntityId id;
    ThingKind kind; /* THING_NONE in a room that has no item. */
    Position position;
    uint16_t amount; /* Of healing, harm or treasure. */
    ThingKind holds; /* What it leaves behind when it is opened. */
    bool spent;      /* Taken, or made harmless. */
    bool noticed;    /* Matters only if it is HIDDEN. */
    Tick dry_until;  /* If it REFILLS. */
    Tick dropped_at; /* If it belongs to no room. */
    /* It does nothing until everybody has stepped away from it, as after an exchange of weapons. */
    bool is_underfoot;
    EntityId owner; /* Of a flare, or 0. It is not saved. */
};

/* Puts one in plain view, with its row's amount. NULL if there are too many already. */
Item *item_drop(Game *game, ThingKind kind, Position position);

/* Whether anybody can see it, once its room is open. */
bool item_is_visible(const Item *item);
