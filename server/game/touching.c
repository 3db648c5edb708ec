#include "server/game/touching.h"

#include "common/world/ray.h"
#include "server/game/behaviours/behaviour.h"
#include "server/game/core/vault.h"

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

void touching_step_loose_items(Game *game) {
    for (size_t i = game->items.count; i-- > 0;) {
        Item *item = game->items.items[i];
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
        if (!item_is_visible(item) ||
            (!game->rules->has_camps && game_tick(game) - item->dropped_at >= game->rules->refill_ticks)) {
            list_remove_at(&game->items, i);
            free(item);
        }
    }
}
