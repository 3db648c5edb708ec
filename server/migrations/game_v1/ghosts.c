#include "server/migrations/game_v1/ghosts.h"

#include "server/migrations/game_v1/ray.h"

#define NOTICE_RANGE FIXED_RATIO(45, 10)
#define HURT_PAUSE_TICKS TICKS_FROM_MS(350)
#define BANISH_POINTS 5

/* Whatever is further than this at one scan cannot touch before the next. */
#define TOUCH_RANGE (GHOST_BURST_RADIUS + SCAN_TICKS * (V1_GHOST_SPEED_LIMIT + BODY_SPEED) + BODY_RADIUS)

_Static_assert(TOUCH_RANGE <= NOTICE_RANGE, "one search must serve both");

const Haunt *v1_ghosts_find(const Game *game, const Ghost *ghost) {
    return id_map_get(&game->haunt_by_ghost, ghost->key);
}

GhostState v1_ghosts_state(const Game *game, const Ghost *ghost) {
    const Haunt *haunt = v1_ghosts_find(game, ghost);
    return haunt ? v1_ghost_state_at(haunt->state, game_tick(game)) : GHOST_UNDISTURBED;
}

static Haunt *disturb(Game *game, const Ghost *ghost) {
    Haunt *haunt = id_map_get(&game->haunt_by_ghost, ghost->key);
    if (!haunt) {
        haunt = allocate(1, sizeof *haunt);
        *haunt = (Haunt){.ghost = *ghost, .state = GHOST_UNDISTURBED, .last_hit = -REWIND_MAX_TICKS};
        haunt->whereabouts = ghost_position(ghost, game_tick(game));
        id_map_put(&game->haunt_by_ghost, ghost->key, haunt);
        list_add(&game->haunts, haunt);
    }
    return haunt;
}

void v1_ghosts_scan(Game *game, Player *player) {
    Tick tick = game_tick(game);
    Position here = player_position(player);
    GhostSighting near[V1_GHOSTS_NEAR_MAX];
    size_t count =
        ghosts_near(maze_desc(game->terrain.maze).seed, here, NOTICE_RANGE, tick, near, COUNT_OF(near));
    player->near_ghost_count = 0;
    for (size_t i = 0; i < count; i++) {
        const Ghost *ghost = &near[i].ghost;
        GhostState state = v1_ghosts_state(game, ghost);
        if (player_is_exposed(game, player) && v1_ghost_can_attack(state, tick) &&
            v1_ray_is_clear(&game->terrain, here, near[i].position)) {
            disturb(game, ghost)->state = v1_ghost_start_attack(state, tick);
        }
        if (position_within(here, near[i].position, TOUCH_RANGE) &&
            player->near_ghost_count < NEAR_GHOSTS_MAX) {
            player->near_ghosts[player->near_ghost_count++] = *ghost;
        }
    }
}

void v1_ghosts_touch(Game *game, Player *player) {
    Tick tick = game_tick(game);
    if (tick < player->next_ghost_hurt || !player_is_exposed(game, player)) {
        return;
    }
    Position here = player_position(player);
    for (size_t i = 0; i < player->near_ghost_count; i++) {
        const Ghost *ghost = &player->near_ghosts[i];
        GhostState state = v1_ghosts_state(game, ghost);
        Position centre = ghost_position(ghost, tick);
        if (v1_ghost_is_solid(state) && position_within(here, centre, v1_ghost_radius(ghost, state, tick)) &&
            v1_ray_is_clear(&game->terrain, here, centre)) {
            int damage = state.phase == GHOST_BURSTING ? 8 + 2 * here.depth : 3 + here.depth / 2;
            player->next_ghost_hurt = tick + HURT_PAUSE_TICKS;
            v1_player_hurt(game, player, damage, HARM_GHOST, centre);
            player->hurt.ghost_tag = ghost->tag;
            return;
        }
    }
}

void v1_ghosts_hit(Game *game, const Ghost *ghost, Player *shooter, int damage) {
    Tick tick = game_tick(game);
    GhostState state = v1_ghosts_state(game, ghost);
    Haunt *haunt = disturb(game, ghost);
    if (tick - haunt->last_hit > REWIND_MAX_TICKS) {
        haunt->unhit = state;
    }
    haunt->last_hit = tick;
    haunt->last_shooter = shooter->id;
    haunt->state = v1_ghost_drain(state, damage, tick);
    if (haunt->state.phase == GHOST_BANISHED) {
        v1_game_announce(game, shooter, EVENT_BANISH, v1_player_earn(game, shooter, BANISH_POINTS));
    }
}

void v1_ghosts_step(Game *game) {
    Tick tick = game_tick(game);
    if (!game_is_turn(game, 0, SCAN_TICKS)) {
        return;
    }
    for (size_t i = game->haunts.count; i-- > 0;) {
        Haunt *haunt = game->haunts.items[i];
        haunt->whereabouts = ghost_position(&haunt->ghost, tick);
        if (v1_ghost_is_settled(v1_ghost_state_at(haunt->state, tick), tick)) {
            id_map_remove(&game->haunt_by_ghost, haunt->ghost.key);
            list_remove_at(&game->haunts, i);
            free(haunt);
        }
    }
}
