#include "server/game/jostling.h"

#include "common/world/ray.h"
#include "server/game/core/knock_back.h"

#define DIRECTIONS 16
#define WALL_CLEARANCE CELLS(0.14)

/* Rounding must not leave it a hair too near. */
#define SPARE CELLS(0.005)

/* No hunter that can be moved is wider. */
#define SEARCH_RANGE CELLS(1)

static bool is_in_a_player(const Game *game, Position place, Fixed distance) {
    GridMatch near[2 * SQUAD_SIZE];
    size_t count = grid_near(&game->player_grid, place, distance + BODY_SPEED_LIMIT, near, COUNT_OF(near));
    for (size_t i = 0; i < count; i++) {
        const Player *player = game->players.items[near[i].index];
        if (player_is_alive(player) && position_within(player_position(player), place, distance)) {
            return true;
        }
    }
    return false;
}

/* Straight away from the player if there is room, and else by the least turn round them. */
static bool make_way(Game *game, Hunter *hunter, Position player) {
    Fixed distance = jostling_distance(hunter->look.kind);
    Angle away = offset_angle(position_offset(player, hunter->position));
    for (int i = 0; i < DIRECTIONS; i++) {
        int steps = (i + 1) / 2 * (i % 2 ? 1 : -1);
        Offset way = offset_toward((Angle)(away + steps * (4 * ANGLE_QUARTER / DIRECTIONS)));
        Position place = position_add(player, offset_scale(way, distance + SPARE));
        if (ray_is_clear(&game->terrain, player, position_add(place, offset_scale(way, WALL_CLEARANCE))) &&
            !is_in_a_player(game, place, distance) && hunter_take_place(game, hunter, place)) {
            hunter_leave_trail(game, hunter);
            return true;
        }
    }
    return false;
}

void jostling_step(Game *game) {
    bool has_moved = false;
    for (size_t i = 0;
         game->rules->hunters_have_tactics && game->hunters.count > 0 && i < game->players.count; i++) {
        const Player *player = game->players.items[i];
        GridMatch near[2 * SQUAD_SIZE];
        size_t count = player_is_alive(player) ? grid_near(&game->hunter_grid, player_position(player),
                                                           SEARCH_RANGE, near, COUNT_OF(near))
                                               : 0;
        for (size_t match = 0; match < count; match++) {
            Hunter *hunter = game->hunters.items[near[match].index];
            has_moved |= hunter->look.pose != POSE_SPENT && hunter_row(hunter)->steadiness_percent < 100 &&
                         hunter_is_within(game, hunter, player, jostling_distance(hunter->look.kind)) &&
                         make_way(game, hunter, player_position(player));
        }
    }
    if (has_moved) {
        hunters_index(game);
    }
}
