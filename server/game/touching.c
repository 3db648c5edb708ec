#include "server/game/touching.h"

#include "common/world/ray.h"
#include "server/game/behaviours/behaviour.h"
#include "server/game/core/vault.h"

/* How far a player may go before the near items are listed again. */
#define STRAYING_RANGE CELLS(2)

static void step_item(Game *game, Item *item, Player *player, Fixed range) {
    if (player_is_alive(player) && !item->spent && !item->is_underfoot &&
        position_within(player_position(player), item->position, range)) {
        behaviour_of(item->kind)->touch(game, player, item);
    }
}

void touching_room_item(Game *game, Player *player, Item *item, bool just_entered) {
    if (item->kind == THING_NONE || item->spent) {
        return;
    }
    bool is_hidden = thing_has(item->kind, HIDDEN) && !item->noticed;
    if (is_hidden && just_entered &&
        random_percent(&game->random, hero_sheet(&player->hero, game->rules).notice_percent)) {
        item->noticed = true;
        game_announce(game, player, EVENT_TRAP_NOTICED, 0, item->kind);
    }
    /* A hidden trap has wires across most of its room. Once noticed, only the thing itself is dangerous. */
    Area area = player->vault->layout.rooms[player->room];
    Fixed wires = MIN(area.width, area.height) * FIXED_ONE / 2 - BODY_RADIUS / 2;
    step_item(game, item, player,
              is_hidden && !item->noticed ? wires : vault_item_radius(game, player->vault, player->room));
}

static bool is_gone(const Game *game, const Item *item) {
    return !item_is_visible(item) ||
           (!game->rules->has_camps && game_tick(game) - item->dropped_at >= game->rules->refill_ticks);
}

static bool has_anybody_strayed(const Game *game) {
    for (size_t i = 0; i < game->players.count; i++) {
        const Player *player = game->players.items[i];
        if (!position_within(player_position(player), player->items_found_from, STRAYING_RANGE)) {
            return true;
        }
    }
    return false;
}

void touching_find_near_items(Game *game) {
    if (game->items.count == 0 ||
        !(game_is_turn(game, game->number, TICKS_PER_SECOND) || has_anybody_strayed(game))) {
        return;
    }
    for (size_t i = 0; i < game->players.count; i++) {
        Player *player = game->players.items[i];
        player->items_found_from = player_position(player);
    }
    game->near_items.count = 0;
    for (size_t i = 0; i < game->items.count; i++) {
        Item *item = game->items.items[i];
        Fixed range = thing_row(item->kind)->radius + STRAYING_RANGE + FIXED_ONE;
        /* Those that are due for a change are listed too, wherever they lie. */
        if (item->is_underfoot || is_gone(game, item) ||
            grid_near(&game->player_grid, item->position, range, &(GridMatch){0}, 1) > 0) {
            list_add(&game->near_items, item);
        }
    }
}

void touching_step_loose_items(Game *game) {
    for (size_t i = game->near_items.count; i-- > 0;) {
        Item *item = game->near_items.items[i];
        Fixed radius = thing_row(item->kind)->radius;
        GridMatch near[2 * SQUAD_SIZE];
        size_t count = grid_near(&game->player_grid, item->position, radius, near, COUNT_OF(near));
        item->is_underfoot &= count > 0 || item->dropped_at == game_tick(game);
        for (size_t match = 0; match < count; match++) {
            Player *player = game->players.items[near[match].index];
            if (ray_is_clear(&game->terrain, item->position, player_position(player))) {
                step_item(game, item, player, radius);
            }
        }
        if (is_gone(game, item)) {
            list_remove_at(&game->near_items, i);
            list_remove(&game->items, item);
            free(item);
        }
    }
}
