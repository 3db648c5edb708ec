#include "client/core/view_hazards.h"

#include "common/world/hazard.h"

#define HAZARD_RANGE CELLS(13)
#define FLOOD_RANGE CELLS(6)
#define CELLS_PER_DRIP 9

#define WADING_DEPTH 0.07F
#define SHELF CELLS(0.4)

/* Ids repeat after this many cells, which is further than anybody sees. */
#define ID_SIDE 64
#define FIRST_ID (PLAN_ENTITY_ID + 0x8000)

ViewEntity view_hazard(const Terrain *terrain, Cell cell) {
    ThingKind kind = hazard_kind(terrain->maze, cell.depth);
    const HazardRow *row = &thing_row(kind)->hazard;
    HazardMoment moment = hazard_moment(row, maze_desc(terrain->maze).seed, cell, terrain->tick);
    return (ViewEntity){
        .id = FIRST_ID + cell.y % ID_SIDE * ID_SIDE + cell.x % ID_SIDE,
        .look = {.kind = (uint8_t)kind,
                 .pose = (uint8_t)moment.pose,
                 .light = moment.pose == POSE_STRIKING ? (uint8_t)(row->light / LOOK_STEP) : 0},
        .position = cell_centre(cell),
        .heading = hazard_heading(terrain->maze, cell),
        .pose_age = (float)moment.age,
        .hurt_age = LONG_AGO,
        .shot_age = LONG_AGO};
}

size_t view_list_hazards(Maze *maze, Position place, Cell cells[HAZARDS_SHOWN_MAX]) {
    if (hazard_kind(maze, place.depth) == THING_NONE) {
        return 0;
    }
    bool floods = hazard_floods(hazard_row(maze, place.depth));
    size_t count = hazards_near(maze, place, floods ? FLOOD_RANGE : HAZARD_RANGE, cells, HAZARDS_SHOWN_MAX);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (!floods || place_hash(maze_desc(maze).seed, PURPOSE_HAZARDS, cells[i]) % CELLS_PER_DRIP == 0) {
            cells[kept++] = cells[i];
        }
    }
    return kept;
}

void view_add_hazards(View *view) {
    Cell cells[HAZARDS_SHOWN_MAX];
    size_t count = view->status.journey.is_in_camp
                       ? 0
                       : view_list_hazards(view->terrain.maze, view->body.position, cells);
    for (size_t i = 0; i < count && view->thing_count < VIEW_ENTITIES_MAX; i++) {
        view->things[view->thing_count++] = view_hazard(&view->terrain, cells[i]);
    }
}

float view_wading_depth(const View *view) {
    Maze *maze = view->terrain.maze;
    Position here = view->body.position;
    if (!hazard_is_flooded(maze, here)) {
        return 0;
    }
    Cell cell = position_cell(here);
    Offset within = position_in_cell(here);
    const Fixed gaps[SIDE_COUNT] = {FIXED_ONE - within.x, FIXED_ONE - within.y, within.x, within.y};
    Fixed from_shore = SHELF;
    for (Side side = 0; side < SIDE_COUNT; side++) {
        if (maze_edge(maze, cell, side) == EDGE_OPEN && !maze_has_hazard(maze, cell_beside(cell, side))) {
            from_shore = MIN(from_shore, gaps[side]);
        }
    }
    return WADING_DEPTH * fixed_cells(fixed_div(from_shore, SHELF));
}
