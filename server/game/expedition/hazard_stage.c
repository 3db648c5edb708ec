#include "server/game/expedition/hazard_stage.h"

#include "common/world/hazard.h"

#include <stdlib.h>

#define SEARCH_REACH 48

static bool has_approach(Maze *maze, Cell hazard, int cells, HazardStage *stage) {
    Side back = side_opposite(stage->facing);
    bool is_clear = maze_edge(maze, hazard, stage->facing) == EDGE_OPEN;
    stage->cell = hazard;
    for (int i = 0; i < cells; i++) {
        is_clear &= maze_edge(maze, stage->cell, back) == EDGE_OPEN;
        stage->cell = cell_beside(stage->cell, back);
        is_clear &= !maze_has_hazard(maze, stage->cell);
    }
    return is_clear;
}

static bool is_by_a_fire(const DepthPlan *plan, Cell cell) {
    bool is_near = false;
    for (size_t i = 0; i < plan->fire_count; i++) {
        is_near |= position_within(cell_centre(cell), cell_centre(plan->fires[i].cell),
                                   CELLS(HAZARD_STAGE_CELLS_MAX + 1));
    }
    return is_near;
}

bool hazard_stage_find(const Game *game, int cells, HazardStage *stage) {
    Maze *maze = game->terrain.maze;
    const DepthPlan *plan = &game->expedition.plan;
    int nearest = INT32_MAX;
    for (int y = -SEARCH_REACH; y <= SEARCH_REACH; y++) {
        for (int x = -SEARCH_REACH; x <= SEARCH_REACH; x++) {
            Cell cell = cell_shift(plan->landing, x, y);
            for (Side side = 0; side < SIDE_COUNT && abs(x) + abs(y) < nearest && maze_has_hazard(maze, cell);
                 side++) {
                HazardStage found = {.facing = side};
                if (has_approach(maze, cell, cells, &found) && !maze_in_vault(maze, cell) &&
                    !is_by_a_fire(plan, cell)) {
                    nearest = abs(x) + abs(y);
                    *stage = found;
                }
            }
        }
    }
    return nearest < INT32_MAX;
}
