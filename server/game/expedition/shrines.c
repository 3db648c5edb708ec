#include "server/game/expedition/shrines.h"

#include "common/world/ray.h"

uint8_t shrines_spent(const Game *game, const Hero *hero) {
    uint8_t spent = 0;
    for (int i = 0; i < PLAN_SHRINES_MAX; i++) {
        spent |= (uint8_t)((hero->bargained_at[i] == game->expedition.depth) << i);
    }
    return spent;
}

int shrines_at_hand(const Game *game, const Player *player) {
    const DepthPlan *plan = &game->expedition.plan;
    for (int i = 0; i < plan->shrine_count; i++) {
        Position place = cell_centre(plan->shrines[i]);
        if (position_within(player_position(player), place, thing_row(THING_WAYSIDE_SHRINE)->radius) &&
            !(shrines_spent(game, &player->hero) >> i & 1) &&
            ray_is_clear(&game->terrain, player_position(player), place)) {
            return i;
        }
    }
    return -1;
}

/* Each bargain draws a lot, and the lowest are offered, so one that is left out moves none of the others. */
void shrines_offer(const Game *game, const Hero *hero, int shrine, Offer *offer) {
    uint64_t seed = hash_add(game_seed(game), cell_key(game->expedition.plan.shrines[shrine]));
    for (int count = 0; count < SHRINE_BARGAINS; count++) {
        ThingKind best = THING_NONE;
        for (ThingKind kind = 0; kind < THING_KIND_COUNT; kind++) {
            if (thing_is(kind, CATEGORY_BARGAIN) && !build_has(&hero->build, kind) &&
                !offer_find(offer, kind) && (!thing_lasts(kind) || build_count(&hero->build) < BUILD_SIZE) &&
                (best == THING_NONE || hash_add(seed, kind) < hash_add(seed, best))) {
                best = kind;
            }
        }
        offer_add(offer, best, thing_row(best)->price);
    }
}
