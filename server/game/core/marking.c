#include "server/game/core/marking.h"

#include "common/world/shot.h"
#include "server/game/core/hunter.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#define PAUSE_TICKS TICKS_FROM_MS(1000)

/* A client shows a hunter where it was a moment ago, and its own hero a moment ahead. */
#define LAG_ALLOWANCE CELLS(3)
#define NEAR_HUNTERS_MAX 64

MarkOrder marking_order(Mark mark) {
    MarkOrder order = {""};
    Position place = mark_place(mark);
    if (mark.target != THING_NONE) {
        snprintf(order.text, sizeof order.text, "%s %" PRIx32 " %" PRIx64 " %" PRIx64 " %x",
                 thing_row(mark.target)->name, mark.quarry, place.x, place.y, (unsigned)place.depth);
    }
    return order;
}

static uint64_t next_number(char **rest) {
    return *rest ? strtoull(text_split(rest, ' '), NULL, 16) : 0;
}

static Marker read_order(const char *order) {
    MarkOrder copy;
    text_copy(copy.text, sizeof copy.text, order ? order : "");
    char *rest = copy.text;
    Marker marker = {.target = thing_named(text_split(&rest, ' '))};
    marker.quarry = (EntityId)next_number(&rest);
    marker.position.x = next_number(&rest);
    marker.position.y = next_number(&rest);
    marker.position.depth = (Depth)next_number(&rest);
    return marker;
}

void marking_mark(Game *game, Player *player, const char *order) {
    Tick until = game_tick(game) + game->rules->marker_ticks;
    if (!(player_has_run(player) || player_is_moving(player)) || until - player->marker.until < PAUSE_TICKS) {
        return;
    }
    Marker marker = read_order(order);
    if (marker.target == THING_NONE ||
        !position_within(player_position(player), marker.position, VIEW_DISTANCE + LAG_ALLOWANCE)) {
        /* A little short of the wall, so that the marker stands in the open. */
        Shot aim = shot_of_body(&player->hero.body, VIEW_DISTANCE, &game->terrain);
        aim.reach = MAX(aim.reach - BODY_RADIUS, 0);
        marker = (Marker){.position = shot_end(&aim), .target = THING_MARKER};
    }
    marker.id = game_new_id(game);
    marker.until = until;
    player->marker = marker;
    game_announce(game, player, EVENT_MARK, 0, marker.target);
}

void marking_follow(Game *game, Player *player) {
    Marker *marker = &player->marker;
    if (marker->quarry == 0 || game_tick(game) >= marker->until) {
        return;
    }
    GridMatch near[NEAR_HUNTERS_MAX];
    size_t count = grid_near(&game->hunter_grid, marker->position, LAG_ALLOWANCE, near, COUNT_OF(near));
    for (size_t i = 0; i < count; i++) {
        const Hunter *hunter = game->hunters.items[near[i].index];
        if (hunter->id == marker->quarry && hunter->look.pose != POSE_SPENT) {
            marker->position = hunter->position;
            return;
        }
    }
    marker->until = game_tick(game);
}
