#include "server/game/core/item.h"

Item *item_drop(Game *game, ThingKind kind, Position position) {
    /* What the way on depends on is never refused, and there are few of those. */
    if (game->items.count >= LOOSE_ITEMS_MAX && !thing_has(kind, NEEDED)) {
        return NULL;
    }
    Item *item = allocate(1, sizeof *item);
    *item = (Item){game_new_id(game), kind,
                   position,          (uint16_t)thing_row(kind)->item.amount,
                   .noticed = true,   .dropped_at = game_tick(game)};
    list_add(&game->items, item);
    list_add(&game->near_items, item);
    return item;
}

bool item_is_visible(const Item *item) {
    return item->kind != THING_NONE && (item->noticed || !thing_has(item->kind, HIDDEN)) &&
           (!item->spent || thing_has(item->kind, STAYS));
}
