#include "server/game/core/perk_use.h"

#define QUIET_TICKS TICKS_FROM_MS(2000)
#define LONG_QUIET_TICKS TICKS_FROM_MS(12000)

static void announce(Game *game, Player *player, Perk perk, uint16_t quiet_ticks) {
    const Build *build = &player->hero.build;
    for (size_t i = build_count(build); i-- > 0;) {
        ThingKind kind = build->kinds[i];
        if (thing_is(kind, CATEGORY_RELIC) && thing_row(kind)->perks.amounts[perk] != 0 &&
            player->perks.quiet_ticks[i] == 0) {
            player->perks.quiet_ticks[i] = quiet_ticks;
            game_announce(game, player, EVENT_RELIC, 0, kind);
        }
    }
}

void perk_announce(Game *game, Player *player, Perk perk) {
    announce(game, player, perk, QUIET_TICKS);
}

void perk_announce_seldom(Game *game, Player *player, Perk perk) {
    announce(game, player, perk, LONG_QUIET_TICKS);
}

int perk_use_if(Game *game, Player *player, Perk perk, bool condition) {
    int amount = condition ? player_perk(player, perk) : 0;
    if (amount != 0) {
        perk_announce(game, player, perk);
    }
    return amount;
}

bool player_is_apart(const Game *game, const Player *player) {
    GridMatch near[2 * SQUAD_SIZE];
    size_t count =
        grid_near(&game->player_grid, player_position(player), CELLS(APART_CELLS), near, COUNT_OF(near));
    for (size_t i = 0; i < count; i++) {
        if (player_is_mate_of(game->players.items[near[i].index], player)) {
            return false;
        }
    }
    return true;
}

int player_heal(const Game *game, Player *player, int amount) {
    return player_is_alive(player) && player->vitals.fall_tick == 0
               ? hero_heal(&player->hero, game->rules, amount)
               : 0;
}
