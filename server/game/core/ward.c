#include "server/game/core/ward.h"

#include "common/world/ray.h"

/* Of several, the strongest. */
static Item *ward_over(const Game *game, Position place) {
    Item *best = NULL;
    for (size_t i = 0; i < game->near_items.count; i++) {
        Item *item = game->near_items.items[i];
        const ThingRow *row = thing_row(item->kind);
        if (row->item.ward_ticks > 0 && !item->spent && (!best || item->amount > best->amount) &&
            position_within(place, item->position, row->radius) &&
            ray_is_clear(&game->terrain, place, item->position)) {
            best = item;
        }
    }
    return best;
}

bool ward_covers(const Game *game, const Player *player) {
    return ward_over(game, player_position(player)) != NULL;
}

bool ward_stops(Game *game, const Player *player, int damage, ThingKind cause) {
    bool is_attack = thing_is(cause, CATEGORY_ENEMY) || thing_is(cause, CATEGORY_GHOST);
    Item *ward = is_attack ? ward_over(game, player_position(player)) : NULL;
    if (ward) {
        ward->amount = (uint16_t)MAX(ward->amount - damage, 0);
        game_announce(game, player, EVENT_WARDED, damage, ward->kind);
    }
    return ward != NULL;
}

void wards_step(Game *game) {
    /* One that covers nobody may burn a moment longer. */
    const List *items = game_is_turn(game, game->number, SCAN_TICKS) ? &game->items : &game->near_items;
    for (size_t i = 0; i < items->count; i++) {
        Item *item = items->items[i];
        int ticks = thing_row(item->kind)->item.ward_ticks;
        item->spent |= ticks > 0 && (item->amount == 0 || game_tick(game) - item->dropped_at >= ticks);
    }
}
