#include "server/game/expedition/hazards.h"

#include "common/world/hazard.h"
#include "server/game/core/harm.h"
#include "server/game/core/hearing.h"
#include "server/game/core/player.h"
#include "server/game/core/torch.h"

/* Slower than this, a hero only shifts their feet. */
#define SPLASHING_SPEED CELLS_PER_SECOND(0.5)

/* Finds the hazard that hurts a place in this tick. */
static bool find_blow(const Game *game, ThingKind kind, Position place, Position *source) {
    const ThingRow *row = thing_row(kind);
    Cell cell;
    if (row->hazard.damage == 0 || !hazard_find(&game->terrain, place, row->radius, &cell)) {
        return false;
    }
    *source = cell_centre(cell);
    return hazard_moment(&row->hazard, game_seed(game), cell, game_tick(game)).hurts;
}

static void touch_hero(Game *game, ThingKind kind, Player *player) {
    const HazardRow *row = &thing_row(kind)->hazard;
    Position place = player_position(player);
    Position source;
    if (hazard_is_flooded(game->terrain.maze, place) &&
        offset_square(player->hero.body.velocity) > fixed_square(SPLASHING_SPEED)) {
        hearing_make_noise(game, player, place, row->noise);
    }
    if (find_blow(game, kind, place, &source)) {
        if (row->snuffs) {
            torch_snuff(game, player);
        }
        player_hurt(game, player, row->damage, kind, source);
    }
}

/* Whoever led a hunter there has the credit. */
static void touch_hunter(Game *game, ThingKind kind, Hunter *hunter) {
    Harm harm = {.amount = thing_row(kind)->hazard.enemy_damage, .with = kind, .is_quiet = true};
    if (look_can_be_shot(hunter->look) && find_blow(game, kind, hunter->position, &harm.from)) {
        harm.by = id_map_get(&game->player_by_id, hunter->prey);
        harm_deal(game, (Victim){.hunter = hunter}, harm);
    }
}

void hazards_step(Game *game) {
    if (game_tick(game) % BEAT_TICKS != 0 || (game->is_peaceful && !game->has_staged_hazard)) {
        return;
    }
    ThingKind kind = hazard_kind(game->terrain.maze, game->expedition.depth);
    for (size_t i = 0; i < game->players.count; i++) {
        if (player_is_exposed(game, game->players.items[i])) {
            touch_hero(game, kind, game->players.items[i]);
        }
    }
    for (size_t i = 0; i < game->hunters.count; i++) {
        touch_hunter(game, kind, game->hunters.items[i]);
    }
}
