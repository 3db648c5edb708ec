#include "server/game/core/projectile.h"

#include "server/game/core/item.h"
#include "server/game/core/player.h"

void projectile_launch(Game *game, Projectile projectile) {
    if (game->projectiles.count < PROJECTILES_MAX) {
        projectile.id = game_new_id(game);
        list_add(&game->projectiles, duplicate(&projectile, sizeof projectile));
    }
}

void projectile_shoot(Game *game, ThingKind kind, Muzzle muzzle, Harm harm, int view_lag) {
    const ProjectileRow *row = &thing_row(kind)->projectile;
    Shot flight = shot_of_flight(row, muzzle.position, muzzle.heading, muzzle.pitch, &game->terrain);
    projectile_launch(
        game, (Projectile){kind, muzzle.position, muzzle.heading, harm.amount, harm.by->id,
                           .range = row->leaves ? MAX(flight.reach, 1) : 0, .with = harm.with,
                           .knock_back = harm.knock_back, .view_lag = view_lag, .colour = harm.by->colour,
                           .piercing.most = weapon_as_built(harm.with, &harm.by->hero.build).pierces});
}

/* Returns whether it was stopped. */
static bool strike_enemies(Game *game, Projectile *projectile, Shot *shot) {
    Player *shooter = id_map_get(&game->player_by_id, projectile->shooter);
    Harm harm = {.amount = projectile->damage,
                 .by = shooter,
                 .with = projectile->with ? projectile->with : projectile->kind,
                 .from = position_add(shot->origin, offset_scale(shot->direction, -FIXED_ONE)),
                 .knock_back = projectile->knock_back};
    return !shooter || shooting_pierce(game, shot, game_tick(game) - MAX(projectile->view_lag, 1), harm,
                                       &projectile->piercing);
}

static bool strike_player(Game *game, const Projectile *projectile, Shot shot) {
    GridMatch near[2 * SQUAD_SIZE];
    Fixed range = shot.reach + MAX(thing_row(projectile->kind)->radius, BODY_RADIUS) + BODY_SPEED_LIMIT;
    size_t count = grid_near(&game->player_grid, shot.origin, range, near, COUNT_OF(near));
    Fixed radius = thing_row(projectile->kind)->radius;
    Player *struck = NULL;
    for (size_t i = 0; i < count; i++) {
        Player *player = game->players.items[near[i].index];
        if (player_is_exposed(game, player) &&
            shot_stop_at_hunter(&shot, player_position(player), radius > 0 ? radius : BODY_RADIUS)) {
            struck = player;
        }
    }
    if (struck) {
        player_hurt(game, struck, projectile->damage, projectile->launcher, shot.origin);
    }
    return struck != NULL;
}

/* Returns whether it flies on. */
static bool fly(Game *game, Projectile *projectile) {
    const ProjectileRow *row = &thing_row(projectile->kind)->projectile;
    Fixed range = projectile->range > 0 ? projectile->range : row->range;
    Shot shot = shot_aim(projectile->position, projectile->heading, 0,
                         MIN(row->speed, range - projectile->flown), &game->terrain);
    bool has_ended = projectile->shooter == 0 ? strike_player(game, projectile, shot)
                                              : strike_enemies(game, projectile, &shot);
    projectile->position = shot_end(&shot);
    projectile->flown += shot.reach;
    return !has_ended && shot.reach == row->speed && projectile->flown < range;
}

static bool would_strike(Game *game, const Projectile *projectile, const Player *player) {
    const ThingRow *row = thing_row(projectile->kind);
    Fixed range = projectile->range > 0 ? projectile->range : row->projectile.range;
    if (projectile->shooter != 0 || !position_within(projectile->position, player_position(player), range)) {
        return false;
    }
    Shot shot =
        shot_aim(projectile->position, projectile->heading, 0, range - projectile->flown, &game->terrain);
    return shot_stop_at_hunter(&shot, player_position(player), row->radius > 0 ? row->radius : BODY_RADIUS);
}

void projectiles_settle(Game *game, Player *player) {
    for (size_t i = game->projectiles.count; i-- > 0;) {
        Projectile *projectile = game->projectiles.items[i];
        if (player_is_exposed(game, player) && would_strike(game, projectile, player)) {
            Projectile spent = *projectile;
            list_remove_at(&game->projectiles, i);
            free(projectile);
            player_hurt(game, player, spent.damage, spent.launcher, spent.position);
        }
    }
}

void projectiles_step(Game *game) {
    for (size_t i = game->projectiles.count; i-- > 0;) {
        Projectile *projectile = game->projectiles.items[i];
        if (!fly(game, projectile)) {
            ThingKind leaves = thing_row(projectile->kind)->projectile.leaves;
            Item *left = leaves ? item_drop(game, leaves, projectile->position) : NULL;
            if (left) {
                left->owner = projectile->shooter;
            }
            list_remove_at(&game->projectiles, i);
            free(projectile);
        }
    }
}
