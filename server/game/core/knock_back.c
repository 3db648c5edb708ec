#include "server/game/core/knock_back.h"

/* A slide of at least this length ends a wind-up. */
#define STAGGERING_DISTANCE CELLS(0.4)

/* Each tick covers this share of what is left, so that a slide slows to its end. */
#define EASING 5
#define LEAST_STEP CELLS(0.01)

void knock_back_start(Game *game, Hunter *hunter, Position from, Fixed distance) {
    distance = distance / 100 * (100 - hunter_row(hunter)->steadiness_percent);
    if (distance <= 0 || hunter->look.pose == POSE_SPENT) {
        return;
    }
    hunter->slide_heading = offset_angle(position_offset(from, hunter->position));
    hunter->slide += distance;
    if (hunter->look.pose == POSE_WINDING_UP && hunter->slide >= STAGGERING_DISTANCE) {
        hunter_set_pose(game, hunter, POSE_READY);
    }
}

/* Gives up the cells that it holds for this one, if it may stand there. */
static bool take_cell(Game *game, Hunter *hunter, Cell cell) {
    const Hunter *holder = id_map_get(&game->hunter_by_cell, cell_key(cell));
    if ((holder && holder != hunter) || !hunter_may_enter(game, hunter, cell)) {
        return false;
    }
    id_map_remove(&game->hunter_by_cell, cell_key(hunter->cell));
    id_map_remove(&game->hunter_by_cell, cell_key(hunter->next));
    id_map_put(&game->hunter_by_cell, cell_key(cell), hunter);
    hunter->cell = hunter->next = cell;
    hunter->path_length = 0;
    hunter->next_search = 0;
    return true;
}

bool hunter_take_place(Game *game, Hunter *hunter, Position place) {
    bool is_free = take_cell(game, hunter, position_cell(place));
    hunter->position = is_free ? place : hunter->position;
    return is_free;
}

bool hunter_slide(Game *game, Hunter *hunter, Offset step) {
    return hunter_take_place(game, hunter,
                             body_keep_off_walls(position_add(hunter->position, step), step, &game->terrain));
}

bool knock_back_step(Game *game, Hunter *hunter) {
    if (hunter->slide <= 0 || hunter->look.pose == POSE_SPENT) {
        return false;
    }
    Fixed length = CLAMP(hunter->slide / EASING, LEAST_STEP, KNOCK_BACK_SPEED);
    bool is_free = hunter_slide(game, hunter, offset_scale(offset_toward(hunter->slide_heading), length));
    hunter->slide = is_free ? MAX(hunter->slide - length, 0) : 0;
    hunter->is_leaping = false;
    return true;
}
