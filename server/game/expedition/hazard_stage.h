/* Finds a hazard for a test to stand a hero by. */
#pragma once

#include "server/game/core/state.h"

#define HAZARD_STAGE_CELLS_MAX 3

typedef struct HazardStage {
    Cell cell;
    Side facing;
} HazardStage;

/* A place so many cells short of one of the hazards nearest the landing, with a straight, clear way to it and
 * a cell past it. Returns false if the depth has none. */
bool hazard_stage_find(const Game *game, int cells, HazardStage *stage);
