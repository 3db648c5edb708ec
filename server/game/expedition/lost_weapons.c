#include "server/game/expedition/lost_weapons.h"

#include "server/game/core/item.h"

#define CHOICE_TRIES 16
#define LEAST_WEAPONS 2

static bool is_weapon_of_depth(const ThingRow *row, int depth) {
    return row->category == CATEGORY_WEAPON && depth >= row->spawn.from_depth;
}

void lost_weapons_lay(Game *game) {
    const DepthPlan *plan = &game->expedition.plan;
    size_t count = MIN(LEAST_WEAPONS + game->players.count / 2, plan->remains_count);
    bool is_laid[THING_KIND_COUNT] = {[THING_NONE] = true};
    uint64_t roll = hash_add(game_seed(game), cell_key(plan->landing));
    for (size_t laid = 0, tries = 0; laid < count && tries < CHOICE_TRIES * count; tries++) {
        ThingKind kind = mode_choose_thing(game->settings.mode, is_weapon_of_depth, plan->vault.depth,
                                           hash_add(roll, tries));
        if (!is_laid[kind]) {
            is_laid[kind] = true;
            item_drop(game, kind, cell_centre(plan->remains[laid++]));
        }
    }
}
