#include "server/game/core/projectile.h"

#include "server/game/core/player.h"
#include "server/game/core/shooting.h"

void projectile_launch(Game *game, Projectile projectile) {
    if (game->projectiles.count < PROJECTILES_MAX) {
        projectile.id = game_new_id(game);
        list_add(&game->projectiles, duplicate(&projectile, sizeof projectile));
    }
}

static bool strike_player(Game *game, const Projectile *projectile, Shot shot) {
    GridMatch near[2 * SQUAD_SIZE];
    Fixed range = shot.reach + BODY_RADIUS + BODY_SPEED_LIMIT;
    size_t count = grid_near(&game->player_grid, shot.origin, range, near, COUNT_OF(near));
    Player *struck = NULL;
    for (size_t i = 0; i < count; i++) {
        Player *player = game->players.items[near[i].index];
        if (player_is_exposed(game, player) &&
            shot_stop_at_hunter(&shot, player_position(player), BODY_RADIUS)) {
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
    Shot shot = shot_aim(projectile->position, projectile->heading, 0, row->speed, &game->terrain);
    Player *shooter = id_map_get(&game->player_by_id, projectile->shooter);
    bool has_ended = projectile->shooter == 0
                         ? strike_player(game, projectile, shot)
                         : !shooter || shooting_judge(game, shooter, shot, game_tick(game),
                                                      projectile->damage) == SHOT_HIT;
    projectile->position = shot_end(&shot);
    projectile->flown += shot.reach;
    return !has_ended && shot.reach == row->speed && projectile->flown < row->range;
}

void projectiles_step(Game *game) {
    for (size_t i = game->projectiles.count; i-- > 0;) {
        Projectile *projectile = game->projectiles.items[i];
        if (!fly(game, projectile)) {
            list_remove_at(&game->projectiles, i);
            free(projectile);
        }
    }
}
