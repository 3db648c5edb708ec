/* A board is one table of high scores. Runs are compared only with those of the same mode, tier and day. */
#pragma once

#include "common/content/daily.h"
#include "common/content/modes.h"
#include "common/content/tiers.h"

typedef struct Board {
    Mode mode;
    Tier tier;
    Day day;
} Board;

typedef struct BoardText {
    char text[64];
} BoardText;

static inline bool board_equal(Board a, Board b) {
    return a.mode == b.mode && a.tier == b.tier && a.day == b.day;
}

/* As it is stored: "classic", "expedition/thirst" or "expedition/normal/2027-01-04". */
BoardText board_name(Board board);

/* False if the name is not one that this release would give. */
bool board_parse(const char *name, Board *board);

/* As players read it: "Classic", "Expedition, tier 2: Thirst" or "Daily maze of 2027-01-04". */
BoardText board_title(Board board);
