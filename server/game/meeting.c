#include "server/game/meeting.h"

#include "common/world/ray.h"
#include "server/game/core/ghosts.h"

#define SEARCHES 400
#define WATCHED_TICKS TICKS_FROM_MS(5000)
#define LOOK_TICKS TICKS_FROM_MS(100)
#define TOLERANCE CELLS(0.5)

static bool keeps_in_sight(const Game *game, const Ghost *ghost, Position place, Fixed distance) {
    for (Tick tick = game_tick(game); tick <= game_tick(game) + WATCHED_TICKS; tick += LOOK_TICKS) {
        Position there = ghost_position(ghost, tick);
        if (!position_within(place, there, distance + TOLERANCE) ||
            position_within(place, there, distance - TOLERANCE) ||
            !ray_is_clear(&game->terrain, place, there)) {
            return false;
        }
    }
    return true;
}

static bool find_place(const Game *game, GhostSighting sighting, int cells, Meeting *meeting) {
    for (int y = -cells; y <= cells; y++) {
        for (int x = -cells; x <= cells; x++) {
            Cell cell = cell_shift(position_cell(sighting.position), x, y);
            Position place = cell_centre(cell);
            if (keeps_in_sight(game, &sighting.ghost, place, cells * FIXED_ONE) &&
                !maze_in_vault(game->terrain.maze, cell)) {
                *meeting =
                    (Meeting){sighting.ghost, place, offset_angle(position_offset(place, sighting.position))};
                return true;
            }
        }
    }
    return false;
}

bool meeting_find(const Game *game, Position near, ThingKind kind, int cells, Meeting *meeting) {
    for (int search = 0; search < SEARCHES; search++) {
        GhostSighting found[GHOSTS_NEAR_MAX];
        size_t count =
            ghosts_near(game_seed(game), near, VIEW_DISTANCE, game_tick(game), found, COUNT_OF(found));
        for (size_t i = 0; i < count; i++) {
            if (ghosts_state(game, &found[i].ghost).kind == kind &&
                find_place(game, found[i], cells, meeting)) {
                return true;
            }
        }
        near = position_add(near, (Offset){2 * VIEW_DISTANCE, 0});
    }
    return false;
}
