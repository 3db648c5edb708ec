#include "server/game/chase.h"

#include "common/world/hazard.h"
/* A path is kept at least this long, even though the prey has moved. */
#define SEARCH_PAUSE_TICKS TICKS_FROM_MS(400)
#define FAILURE_PAUSE_TICKS TICKS_FROM_MS(2000)

#define FLIGHT_MARGIN 4

/* In 2^16 parts of a turn a tick. */
#define TURN_RATE 1500

static Hunter *holder(const Game *game, Cell cell) {
    return id_map_get(&game->hunter_by_cell, cell_key(cell));
}

static bool can_enter(const Game *game, const Hunter *hunter, Side side) {
    Cell cell = cell_beside(hunter->cell, side);
    return !terrain_blocks(&game->terrain, hunter->cell, side) && hunter_may_enter(game, hunter, cell) &&
           !holder(game, cell);
}

/* Searches from the prey's end, so that the way back from the hunter is the way to go. */
static void search(Game *game, Hunter *hunter, Cell goal) {
    bool found =
        path_search_start(game->path_search, &game->terrain, goal,
                          window_around(hunter->cell, goal, CHASE_FIRST_MARGIN << hunter->widenings)) &&
        path_search_reach(game->path_search, hunter->cell);
    game->search_budget -= (int32_t)path_search_size(game->path_search);
    hunter->prey_cell = goal;
    hunter->path_length = 0;
    if (!found) {
        bool can_widen = hunter->widenings < CHASE_WIDENINGS_MAX;
        hunter->widenings = can_widen ? (uint8_t)(hunter->widenings + 1) : 0;
        hunter->next_search = game_tick(game) + (can_widen ? 0 : FAILURE_PAUSE_TICKS);
        return;
    }
    hunter->next_search = game_tick(game) + SEARCH_PAUSE_TICKS;
    hunter->path_length = (uint8_t)MIN(path_search_steps(game->path_search, hunter->cell), PATH_STEPS);
    Cell cell = hunter->cell;
    for (size_t i = hunter->path_length; i-- > 0;) {
        hunter->path[i] = (uint8_t)path_search_way_back(game->path_search, cell);
        cell = cell_beside(cell, hunter->path[i]);
    }
}

static void set_out(Game *game, Hunter *hunter, Cell next) {
    hunter->next = next;
    id_map_put(&game->hunter_by_cell, cell_key(next), hunter);
}

/* Across open floor, two steps at right angles become one diagonal. */
static bool cut_corner(Game *game, Hunter *hunter, Side first, Side second) {
    Cell beyond = cell_beside(cell_beside(hunter->cell, first), second);
    Cell corner = cell_shift(hunter->cell, first == SIDE_EAST || second == SIDE_EAST,
                             first == SIDE_SOUTH || second == SIDE_SOUTH);
    if (first % 2 == second % 2 || maze_has_post(game->terrain.maze, corner) ||
        !can_enter(game, hunter, first) || !can_enter(game, hunter, second) || holder(game, beyond)) {
        return false;
    }
    set_out(game, hunter, beyond);
    return true;
}

/* With no path to follow, it closes the gap along either axis that is free. */
static void close_gap(Game *game, Hunter *hunter, Cell goal) {
    int32_t dx = (int32_t)(goal.x - hunter->cell.x);
    int32_t dy = (int32_t)(goal.y - hunter->cell.y);
    Side along_x = dx > 0 ? SIDE_EAST : SIDE_WEST;
    Side along_y = dy > 0 ? SIDE_SOUTH : SIDE_NORTH;
    bool x_free = dx != 0 && can_enter(game, hunter, along_x);
    bool y_free = dy != 0 && can_enter(game, hunter, along_y);
    if (x_free || y_free) {
        bool takes_x = x_free && (!y_free || random_percent(&game->random, 50));
        hunter->path_length = 0;
        set_out(game, hunter, cell_beside(hunter->cell, takes_x ? along_x : along_y));
    }
}

static void follow_path(Game *game, Hunter *hunter, const Player *prey) {
    Side first = hunter->path[hunter->path_length - 1];
    if (hunter->path_length >= 2 && cut_corner(game, hunter, first, hunter->path[hunter->path_length - 2])) {
        hunter->path_length = (uint8_t)(hunter->path_length - 2);
    } else if (can_enter(game, hunter, first)) {
        hunter->path_length--;
        set_out(game, hunter, cell_beside(hunter->cell, first));
    } else {
        /* A sleeper in the way joins the chase. */
        Hunter *other = holder(game, cell_beside(hunter->cell, first));
        if (other && (hunter_is_dozing(other) || look_is_disguised(other->look))) {
            hunter_wake(game, other, prey);
        }
        close_gap(game, hunter, position_cell(player_position(prey)));
    }
}

static void choose_step(Game *game, Hunter *hunter, const Player *prey) {
    Cell goal = position_cell(player_position(prey));
    bool may_search = game_tick(game) >= hunter->next_search;
    if (may_search && game->search_budget > 0 &&
        (hunter->path_length == 0 || !cell_equal(goal, hunter->prey_cell))) {
        search(game, hunter, goal);
    }
    if (hunter->path_length > 0) {
        follow_path(game, hunter, prey);
    } else if (!may_search) {
        close_gap(game, hunter, goal);
    }
}

bool chase_settle(Game *game, Hunter *hunter) {
    if (cell_equal(hunter->cell, hunter->next)) {
        return true;
    }
    Offset rest = position_offset(hunter->position, cell_centre(hunter->next));
    Fixed distance = offset_length(rest);
    Fixed speed = hazard_enemy_speed(game->terrain.maze, hunter->position, hunter->speed);
    if (distance > speed) {
        int32_t turn = angle_turn(hunter->heading, offset_angle(rest));
        hunter->heading = (Angle)(hunter->heading + CLAMP(turn, -TURN_RATE, TURN_RATE));
        hunter->position = position_add(hunter->position, offset_scale(rest, fixed_div(speed, distance)));
        return false;
    }
    id_map_remove(&game->hunter_by_cell, cell_key(hunter->cell));
    hunter->cell = hunter->next;
    hunter->position = cell_centre(hunter->cell);
    return true;
}

void chase_step(Game *game, Hunter *hunter, const Player *prey) {
    if (chase_settle(game, hunter)) {
        choose_step(game, hunter, prey);
    }
}

bool chase_flee(Game *game, Hunter *hunter, const Player *prey) {
    if (!chase_settle(game, hunter)) {
        return true;
    }
    Cell threat = position_cell(player_position(prey));
    Window window = window_around(hunter->cell, threat, FLIGHT_MARGIN);
    if (!path_search_start(game->path_search, &game->terrain, threat, window) ||
        !path_search_reach(game->path_search, hunter->cell)) {
        return false;
    }
    /* Of the cells beside it, those that the search has not yet reached are further from the prey. */
    int steps = path_search_steps(game->path_search, hunter->cell);
    uint32_t first = random_below(&game->random, SIDE_COUNT);
    for (uint32_t i = 0; i < SIDE_COUNT; i++) {
        Side side = (Side)((first + i) % SIDE_COUNT);
        int further = path_search_steps(game->path_search, cell_beside(hunter->cell, side));
        if (can_enter(game, hunter, side) && (further < 0 || further > steps)) {
            set_out(game, hunter, cell_beside(hunter->cell, side));
            return true;
        }
    }
    return false;
}
