#include "server/game/core/ghosts.h"

#include "common/world/ghost_file.h"
#include "common/world/ray.h"
#include "server/game/core/perk_wounds.h"
#include "server/game/core/torch.h"

const ActiveGhost *ghosts_find(const Game *game, const Ghost *ghost) {
    return id_map_get(&game->ghost_by_key, ghost->key);
}

GhostState ghosts_state(const Game *game, const Ghost *ghost) {
    const ActiveGhost *active = ghosts_find(game, ghost);
    return active ? ghost_state_at(active->state, game_tick(game))
                  : ghost_undisturbed(ghost, game->settings.mode, game_tick(game));
}

static ActiveGhost *disturb(Game *game, const Ghost *ghost) {
    ActiveGhost *active = id_map_get(&game->ghost_by_key, ghost->key);
    if (!active) {
        active = allocate(1, sizeof *active);
        *active = (ActiveGhost){.ghost = *ghost,
                                .state = ghost_undisturbed(ghost, game->settings.mode, game_tick(game)),
                                .last_hit = -REWIND_MAX_TICKS};
        active->whereabouts = ghosts_place(game, ghost);
        id_map_put(&game->ghost_by_key, ghost->key, active);
        list_add(&game->active_ghosts, active);
    }
    return active;
}

static bool is_at_peace(const Game *game, const Ghost *ghost) {
    return game->is_peaceful && ghost->key != game->staged_ghost;
}

bool ghosts_set_off(Game *game, const Ghost *ghost, const Player *provoker) {
    GhostState state = ghosts_state(game, ghost);
    if (!ghost_can_attack(state, game_tick(game))) {
        return false;
    }
    ActiveGhost *active = disturb(game, ghost);
    active->state = ghost_start_attack(state, game_tick(game));
    active->provoker = provoker ? provoker->id : 0;
    return true;
}

/* The furthest from its own place that it can do anything to a player. */
static Fixed reach_of(ThingKind kind) {
    const ThingRow *row = thing_row(kind);
    return row->ghost.thirst > 0 ? row->ghost.sight
                                 : MAX(row->ghost.burst_radius, row->radius + ghost_file_reach(kind));
}

/* Beyond this, no ghost of the game's mode notices the player or comes within `margin` of its reach. */
static Fixed scanning_range(const Game *game, const Player *player, Fixed margin) {
    Fixed range = 0;
    for (ThingKind kind = THING_NONE; kind < THING_KIND_COUNT; kind++) {
        const ThingRow *row = thing_row(kind);
        if (row->category == CATEGORY_GHOST && row->spawn.modes >> game->settings.mode & 1) {
            Fixed noticing = player_noticed_within(player, row->ghost.sight, 0);
            range = MAX(range, MAX(reach_of(kind) + margin, noticing));
        }
    }
    return range;
}

void ghosts_scan(Game *game, Player *player) {
    player->near_ghost_count = 0;
    player->sees_veiled = false;
    if ((game->is_peaceful && !game->staged_ghost) || player->hero.is_in_camp) {
        return;
    }
    Tick tick = game_tick(game);
    Position here = player_position(player);
    BodyStats stats = player_stats(game, player);
    /* Whatever is this far out of its reach now cannot touch before the next scan. */
    Fixed margin = BODY_RADIUS + SCAN_TICKS * (GHOST_SPEED_LIMIT + MAX(stats.speed, stats.sprint_speed));
    Fixed range = scanning_range(game, player, margin);
    GhostSighting near[GHOSTS_NEAR_MAX];
    size_t count = ghosts_around(game, here, range, near);
    for (size_t i = 0; i < count; i++) {
        const Ghost *ghost = &near[i].ghost;
        GhostState state = ghosts_state(game, ghost);
        if (is_at_peace(game, ghost)) {
            continue;
        }
        Fixed own_sight = thing_row(state.kind)->ghost.sight;
        if (player_is_exposed(game, player) && ghost_can_attack(state, tick) &&
            (!thing_has(state.kind, SEEKS_FLAME) || torch_is_burning(player)) &&
            position_within(here, near[i].position,
                            player_noticed_within(player, own_sight, game->rules->shuttered_ghost_sight)) &&
            ray_is_clear(&game->terrain, here, near[i].position)) {
            ghosts_set_off(game, ghost, player);
        }
        player->sees_veiled |= thing_has(state.kind, NEEDS_SECOND_LIGHT) && ghost_is_solid(state) &&
                               position_within(here, near[i].position, own_sight) &&
                               ray_is_clear(&game->terrain, here, near[i].position);
        if (position_within(here, near[i].position, reach_of(state.kind) + margin) &&
            player->near_ghost_count < NEAR_GHOSTS_MAX) {
            player->near_ghosts[player->near_ghost_count++] = *ghost;
        }
    }
}

static void drink_from(Game *game, Player *player, const Ghost *ghost, ThingKind kind) {
    const GhostRow *row = &thing_row(kind)->ghost;
    Tick tick = game_tick(game);
    Position mouth = ghosts_place(game, ghost);
    if (!torch_is_burning(player) || !position_within(player_position(player), mouth, row->sight) ||
        !ray_is_clear(&game->terrain, player_position(player), mouth)) {
        return;
    }
    if (tick - player->drained_at > TICKS_PER_SECOND) {
        game_announce(game, player, EVENT_DRAINED, 0, kind);
    }
    player->drained_at = tick;
    int32_t before = player->hero.fuel_ticks;
    torch_spend(player, row->thirst);
    disturb(game, ghost)->drunk_fuel += before - player->hero.fuel_ticks;
}

static void hurt_if_inside(Game *game, Player *player, const Ghost *ghost, GhostState state) {
    Tick tick = game_tick(game);
    Position here = player_position(player);
    Position centre = thing_row(state.kind)->ghost.walkers > 0
                          ? ghost_file_nearest(ghost, state.kind, tick, here)
                          : ghosts_place(game, ghost);
    if (!position_within(here, centre, ghost_radius(ghost, state, tick)) ||
        !ray_is_clear(&game->terrain, here, centre)) {
        return;
    }
    const GhostRow *row = &thing_row(state.kind)->ghost;
    bool is_blast = ghost_is_blasting(state);
    player->next_ghost_hurt = tick + row->hurt_pause_ticks;
    if (is_blast && game->rules->bursts_spread) {
        player->next_ghost_hurt = MAX(player->next_ghost_hurt, state.start + row->burst_ticks);
    }
    if (is_blast && perk_wounds_absorb_burst(game, player)) {
        return;
    }
    player_hurt(game, player, growth_at(is_blast ? row->burst_damage : row->touch_damage, here.depth),
                state.kind, centre);
    player->vitals.hurt.ghost_tag = ghost->tag;
    if (is_blast) {
        torch_snuff(game, player);
    }
}

void ghosts_touch(Game *game, Player *player) {
    for (size_t i = 0; i < player->near_ghost_count && player_is_exposed(game, player); i++) {
        const Ghost *ghost = &player->near_ghosts[i];
        GhostState state = ghosts_state(game, ghost);
        if (is_at_peace(game, ghost)) {
            continue;
        }
        if (ghost_is_drinking(state)) {
            drink_from(game, player, ghost, state.kind);
        }
        if (game_tick(game) >= player->next_ghost_hurt && ghost_hurts(state)) {
            hurt_if_inside(game, player, ghost, state);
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
        int32_t seconds =
            active->drunk_fuel > 0 ? torch_refuel(game, shooter, active->drunk_fuel) / TICKS_PER_SECOND : 0;
        active->drunk_fuel = 0;
        if (seconds > 0) {
            game_announce(game, shooter, EVENT_OIL, seconds, THING_OIL);
        }
        game_announce(game, shooter, EVENT_BANISH, player_earn(game, shooter, thing_row(state.kind)->points),
                      state.kind);
    }
}

Position ghosts_place(const Game *game, const Ghost *ghost) {
    const ActiveGhost *active = ghosts_find(game, ghost);
    return ghost_place(ghost, active ? active->shove : (GhostShove){0}, game_tick(game));
}

size_t ghosts_around(const Game *game, Position centre, Fixed range, GhostSighting found[GHOSTS_NEAR_MAX]) {
    Tick tick = game_tick(game);
    if (tick >= game->shoves_end) {
        return ghosts_near(game_seed(game), centre, range, tick, found, GHOSTS_NEAR_MAX);
    }
    size_t count =
        ghosts_near(game_seed(game), centre, range + GHOST_SHOVE_MAX, tick, found, GHOSTS_NEAR_MAX);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        found[kept] = (GhostSighting){found[i].ghost, ghosts_place(game, &found[i].ghost)};
        kept += position_within(centre, found[kept].position, range);
    }
    return kept;
}

void ghosts_shove(Game *game, const Ghost *ghost, const Player *batter, Angle heading, Fixed distance) {
    ActiveGhost *active = disturb(game, ghost);
    active->shove = ghost_shove_add(active->shove, game_tick(game), heading, distance);
    active->provoker = batter->id;
    game->shoves_end = game_tick(game) + GHOST_SHOVE_TICKS;
}

void ghosts_lure(Game *game, Position place, const Player *owner) {
    GhostSighting near[GHOSTS_NEAR_MAX];
    size_t count = ghosts_around(game, place, THING_GREATEST(CATEGORY_GHOST, ghost.sight), near);
    for (size_t i = 0; i < count; i++) {
        const Ghost *ghost = &near[i].ghost;
        if (position_within(place, near[i].position,
                            thing_row(ghosts_state(game, ghost).kind)->ghost.sight) &&
            ray_is_clear(&game->terrain, place, near[i].position)) {
            ghosts_set_off(game, ghost, owner);
        }
    }
}

void ghosts_step(Game *game) {
    Tick tick = game_tick(game);
    if (!game_is_turn(game, 0, SCAN_TICKS)) {
        return;
    }
    for (size_t i = game->active_ghosts.count; i-- > 0;) {
        ActiveGhost *active = game->active_ghosts.items[i];
        active->whereabouts = ghosts_place(game, &active->ghost);
        if (ghost_is_settled(ghost_state_at(active->state, tick), tick) &&
            ghost_shove_is_over(active->shove, tick)) {
            id_map_remove(&game->ghost_by_key, active->ghost.key);
            list_remove_at(&game->active_ghosts, i);
            free(active);
        }
    }
}
