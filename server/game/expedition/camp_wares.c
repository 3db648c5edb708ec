#include "server/game/expedition/camp_wares.h"

/* A weapon costs this much more than it counts for in a chest. */
#define WEAPON_MARKUP 200

static bool is_weapon_of_depth(const ThingRow *row, int depth) {
    return row->category == CATEGORY_WEAPON && depth >= row->spawn.from_depth;
}

/* Enough for a deal that differs from the last, even for one who is alone and is dealt none that needs a
 * mate. */
static bool relics_remain(const Hero *hero) {
    size_t count = 0;
    for (ThingKind kind = 0; kind < THING_KIND_COUNT; kind++) {
        count += thing_is(kind, CATEGORY_RELIC) && !(thing_row(kind)->styles & STYLES_FOR_MATES) &&
                 !build_has(&hero->build, kind);
    }
    return count >= 2 * OFFER_DEALT;
}

static bool is_of_use(const ThingRow *ware, const Hero *hero, const Rules *rules) {
    return (!ware->deals_relics ||
            (ware->ware.needs_relics_on_offer == (hero->dealt[0] != THING_NONE) && relics_remain(hero))) &&
           (ware->ware.flask == 0 || hero->flask < rules->flask_size);
}

void camp_wares_offer(const Game *game, const Hero *hero, Offer *offer) {
    Depth depth = hero->body.position.depth;
    if (depth == 1) {
        return;
    }
    int relics = (int)build_count_of(&hero->build, CATEGORY_RELIC);
    for (ThingKind kind = 0; kind < THING_KIND_COUNT; kind++) {
        if (thing_is(kind, CATEGORY_WARE) && is_of_use(thing_row(kind), hero, game->rules)) {
            offer_add(offer, kind, (uint32_t)growth_at(thing_row(kind)->ware.price, relics));
        }
    }
    ThingKind weapon =
        mode_choose_thing(game->settings.mode, is_weapon_of_depth, depth, hash_add(game_seed(game), depth));
    if (!hero_carries(hero, weapon)) {
        offer_add(offer, weapon, WEAPON_MARKUP + thing_row(weapon)->price);
    }
}
