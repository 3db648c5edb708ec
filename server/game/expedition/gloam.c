#include "server/game/expedition/gloam.h"

#include "server/game/core/player.h"

#define FIRE_DYING_TICKS TICKS_FROM_MS(3000)

/* It never gets so fast that a client could not show it moving. */
#define SPEED_LIMIT CELLS_PER_SECOND(6)

static Player *nearest_prey(const Game *game) {
    Player *nearest = NULL;
    for (size_t i = 0; i < game->players.count; i++) {
        Player *player = game->players.items[i];
        if (player_is_alive(player) && !player->hero.is_in_camp &&
            (!nearest || position_square(game->expedition.gloam, player_position(player)) <
                             position_square(game->expedition.gloam, player_position(nearest)))) {
            nearest = player;
        }
    }
    return nearest;
}

/* It comes from the side away from the way down, so that fleeing it is also the way on. */
static void loose(Game *game, const Player *prey) {
    Expedition *expedition = &game->expedition;
    Position middle = cell_centre(cell_shift(expedition->plan.vault, SECTOR_SIZE / 2, SECTOR_SIZE / 2));
    Offset away = offset_toward(offset_angle(position_offset(middle, player_position(prey))));
    expedition->gloam =
        position_add(player_position(prey), offset_scale(away, thing_row(THING_GLOAM)->enemy.sight));
    expedition->gloam_id = game_new_id(game);
    game_announce_to_all(game, EVENT_GLOAM, 0, THING_GLOAM);
}

static void put_out_a_brazier(Expedition *expedition) {
    for (int i = 0; i < expedition->plan.fire_count; i++) {
        if (expedition->fires_lit >> i & 1 && !thing_has(expedition->plan.fires[i].kind, NEEDED)) {
            expedition->fires_lit &= ~(1U << i);
            return;
        }
    }
}

void gloam_step(Game *game) {
    Expedition *expedition = &game->expedition;
    const ThingRow *row = thing_row(THING_GLOAM);
    int age = expedition->elapsed_ticks - expedition->gloam_at;
    const Player *prey = age >= 0 && !game->is_peaceful ? nearest_prey(game) : NULL;
    if (!prey) {
        return;
    }
    if (expedition->gloam_id == 0) {
        loose(game, prey);
    }
    if (age % FIRE_DYING_TICKS == 0) {
        put_out_a_brazier(expedition);
    }
    Offset way = position_offset(expedition->gloam, player_position(prey));
    Fixed speed =
        FIXED_RATIO(growth_at(row->enemy.speed, MIN(age / TICKS_PER_SECOND, 3600)), 100 * TICKS_PER_SECOND);
    /* It stops just short, so that its prey sees what has come. */
    if (offset_length(way) > row->radius * 3 / 4) {
        expedition->gloam_heading = offset_angle(way);
        expedition->gloam =
            position_add(expedition->gloam,
                         offset_scale(offset_toward(expedition->gloam_heading), MIN(speed, SPEED_LIMIT)));
    }
    for (size_t i = 0; age % row->enemy.strike_ticks == 0 && i < game->players.count; i++) {
        Player *player = game->players.items[i];
        if (position_within(expedition->gloam, player_position(player), row->radius)) {
            /* No fire keeps it off. */
            player->is_sheltered = false;
            player_hurt(game, player, row->enemy.damage.base, THING_GLOAM, expedition->gloam);
        }
    }
}
