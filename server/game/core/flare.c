#include "server/game/core/flare.h"

#include "server/game/core/ghosts.h"
#include "server/game/core/harm.h"
#include "server/game/core/projectile.h"

void flare_launch(Game *game, Player *owner, Angle heading, int pitch) {
    Harm harm = {.amount = hero_damage(&owner->hero, THING_FLARE), .by = owner, .with = THING_FLARE};
    projectile_shoot(game, THING_FIREBALL, (Muzzle){player_position(owner), heading, pitch}, harm, 0);
}

void flare_light(Game *game, const Player *owner, Position place) {
    Item *flare = item_drop(game, THING_FLARE, place);
    if (flare) {
        flare->owner = owner ? owner->id : 0;
    }
}

static void burn(Game *game, const Item *flare) {
    const ThingRow *row = thing_row(flare->kind);
    Player *owner = id_map_get(&game->player_by_id, flare->owner);
    int damage = owner ? hero_damage(&owner->hero, flare->kind) : row->weapon.damage.base;
    harm_deal_around(
        game, row->radius,
        (Harm){
            .amount = damage, .by = owner, .with = flare->kind, .from = flare->position, .is_quiet = true});
    ghosts_lure(game, flare->position, owner);
}

void flares_step(Game *game) {
    if (!game_is_turn(game, game->number, FLARE_PULSE_TICKS)) {
        return;
    }
    for (size_t i = 0; i < game->items.count; i++) {
        Item *item = game->items.items[i];
        int burn_ticks = thing_row(item->kind)->item.burn_ticks;
        if (burn_ticks > 0 && !item->spent) {
            burn(game, item);
            item->spent = game_tick(game) - item->dropped_at >= burn_ticks;
        }
    }
}
