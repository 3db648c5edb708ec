#include "server/game/core/ghosts.h"

#include "common/world/ray.h"
#include "server/game/core/torch.h"

const ActiveGhost *ghosts_find(const Game *game, const Ghost *ghost) {
    return id_map_get(&game->ghost_by_key, ghost->key);
}

GhostState ghosts_state(const Game *game, const Ghost *ghost) {
    const ActiveGhost *active = ghosts_find(game, ghost);
    return active ? ghost_state_at(active->state, game_tick(game))
                  : ghost_undisturbed(ghost, game->settings.mode);
}

static ActiveGhost *disturb(Game *game, const Ghost *ghost) {
    ActiveGhost *active = id_map_get(&game->ghost_by_key, ghost->key);
    if (!active) {
        active = allocate(1, sizeof *active);
        *active = (ActiveGhost){.ghost = *ghost,
                                .state = ghost_undisturbed(ghost, game->settings.mode),
                                .last_hit = -REWIND_MAX_TICKS};
        active->whereabouts = ghost_position(ghost, game_tick(game));
        id_map_put(&game->ghost_by_key, ghost->key, active);
        list_add(&game->active_ghosts, active);
    }
    return active;
}

void ghosts_scan(Game *game, Player *player) {
    player->near_ghost_count = 0;
    if (game->is_peaceful || player->hero.is_in_camp) {
        return;
    }
    Tick tick = game_tick(game);
    Position here = player_position(player);
    BodyStats stats = player_stats(game, player);
    /* Whatever is further than this now cannot touch before the next scan. */
    Fixed touch_range = THING_GREATEST(CATEGORY_GHOST, ghost.burst_radius) + BODY_RADIUS +
                        SCAN_TICKS * (GHOST_SPEED_LIMIT + MAX(stats.speed, stats.sprint_speed));
    Fixed range =
        MAX(touch_range, player_noticed_within(player, THING_GREATEST(CATEGORY_GHOST, ghost.sight), 0));
    GhostSighting near[GHOSTS_NEAR_MAX];
    size_t count = ghosts_near(game_seed(game), here, range, tick, near, COUNT_OF(near));
    for (size_t i = 0; i < count; i++) {
        const Ghost *ghost = &near[i].ghost;
        GhostState state = ghosts_state(game, ghost);
        if (player_is_exposed(game, player) && ghost_can_attack(state, tick) &&
            position_within(here, near[i].position,
                            player_noticed_within(player, thing_row(state.kind)->ghost.sight,
                                                  game->rules->shuttered_ghost_sight)) &&
            ray_is_clear(&game->terrain, here, near[i].position)) {
            disturb(game, ghost)->state = ghost_start_attack(state, tick);
        }
        if (position_within(here, near[i].position, touch_range) &&
            player->near_ghost_count < NEAR_GHOSTS_MAX) {
            player->near_ghosts[player->near_ghost_count++] = *ghost;
        }
    }
}

void ghosts_touch(Game *game, Player *player) {
    Tick tick = game_tick(game);
    if (game->is_peaceful || tick < player->next_ghost_hurt || !player_is_exposed(game, player)) {
        return;
    }
    Position here = player_position(player);
    for (size_t i = 0; i < player->near_ghost_count; i++) {
        const Ghost *ghost = &player->near_ghosts[i];
        GhostState state = ghosts_state(game, ghost);
        Position centre = ghost_position(ghost, tick);
        if (ghost_is_solid(state) && position_within(here, centre, ghost_radius(ghost, state, tick)) &&
            ray_is_clear(&game->terrain, here, centre)) {
            const GhostRow *row = &thing_row(state.kind)->ghost;
            int damage =
                growth_at(state.pose == POSE_BURSTING ? row->burst_damage : row->touch_damage, here.depth);
            player->next_ghost_hurt = tick + row->hurt_pause_ticks;
            player_hurt(game, player, damage, state.kind, centre);
            player->vitals.hurt.ghost_tag = ghost->tag;
            if (state.pose == POSE_BURSTING) {
                torch_snuff(game, player);
            }
            return;
        }
    }
}

void ghosts_hit(Game *game, const Ghost *ghost, Player *shooter, int damage) {
    Tick tick = game_tick(game);
    GhostState state = ghosts_state(game, ghost);
    ActiveGhost *active = disturb(game, ghost);
    if (tick - active->last_hit > REWIND_MAX_TICKS) {
        active->unhit = state;
    }
    active->last_hit = tick;
    active->last_shooter = shooter ? shooter->id : 0;
    active->state = ghost_drain(state, damage, tick);
    if (shooter && active->state.pose == POSE_BANISHED) {
        game_announce(game, shooter, EVENT_BANISH, player_earn(game, shooter, thing_row(state.kind)->points),
                      state.kind);
    }
}

void ghosts_step(Game *game) {
    Tick tick = game_tick(game);
    if (!game_is_turn(game, 0, SCAN_TICKS)) {
        return;
    }
    for (size_t i = game->active_ghosts.count; i-- > 0;) {
        ActiveGhost *active = game->active_ghosts.items[i];
        active->whereabouts = ghost_position(&active->ghost, tick);
        if (ghost_is_settled(ghost_state_at(active->state, tick), tick)) {
            id_map_remove(&game->ghost_by_key, active->ghost.key);
            list_remove_at(&game->active_ghosts, i);
            free(active);
        }
    }
}
