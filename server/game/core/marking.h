/* The markers by which a player points things out to their squad. */
#pragma once

#include "common/protocol/mark.h"
#include "server/game/core/state.h"

/* A mark as a command carries it. */
typedef struct MarkOrder {
    char text[112];
} MarkOrder;

MarkOrder marking_order(Mark mark);

/* `order` may be NULL. Without a target that is in view, it marks the place aimed at. */
void marking_mark(Game *game, Player *player, const char *order);

/* Keeps a marker on its hunter, and ends it with that hunter. */
void marking_follow(Game *game, Player *player);
