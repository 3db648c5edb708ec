#include "server/game/core/perk_wounds.h"

#include "server/game/core/effect.h"
#include "server/game/core/perk_use.h"
#include "server/game/core/torch.h"

/* One burst lasts for many ticks, and feeds a torch once. */
#define BURST_PAUSE_TICKS TICKS_FROM_MS(1000)

/* Only the first mate who can bear it takes a share, so that no number of them makes anybody immune. */
static int share_with_mate(Game *game, const Player *player, int damage) {
    GridMatch near[2 * SQUAD_SIZE];
    size_t count =
        grid_near(&game->player_grid, player_position(player), CELLS(FAR_CELLS), near, COUNT_OF(near));
    for (size_t i = 0; i < count; i++) {
        Player *mate = game->players.items[near[i].index];
        int spared = MIN(damage * player_perk(mate, PERK_SHIELDING_PERCENT) / 100, damage);
        if (spared > 0 && player_is_mate_of(mate, player) && mate->hero.health > MAX(spared / 2, 1)) {
            mate->hero.health = (int16_t)(mate->hero.health - spared / 2);
            perk_announce(game, mate, PERK_SHIELDING_PERCENT);
            effect_show_between(game, THING_ARC, player_position(player), player_position(mate));
            return damage - spared;
        }
    }
    return damage;
}

static int pay_in_oil(Game *game, Player *player, int damage) {
    const int price = OIL_SECONDS_PER_WOUND * TICKS_PER_SECOND;
    int paid = MIN(damage * MIN(player_perk(player, PERK_OIL_ARMOUR_PERCENT), 100) / 100,
                   player->hero.fuel_ticks / price);
    if (paid > 0) {
        torch_spend(player, paid * price);
        perk_announce(game, player, PERK_OIL_ARMOUR_PERCENT);
    }
    return damage - paid;
}

int perk_wounds_soften(Game *game, Player *player, int damage) {
    if (!game->rules->has_camps) {
        return damage;
    }
    PerkState *state = &player->perks;
    bool has_shell = state->unhurt_ticks >= player_perk(player, PERK_SHELL_SECONDS) * TICKS_PER_SECOND;
    state->unhurt_ticks = 0;
    /* Thorns answer the whole blow, so that armour never blunts them. */
    state->thorn_damage =
        MIN(state->thorn_damage + damage * player_perk(player, PERK_THORNS_PERCENT) / 100, HEALTH_MAX);
    if (perk_use_if(game, player, PERK_SHELL_SECONDS, has_shell) > 0) {
        return 0;
    }
    damage = perk_scale(damage,
                        -perk_use_if(game, player, PERK_APART_ARMOUR_PERCENT, player_is_apart(game, player)));
    return pay_in_oil(game, player, share_with_mate(game, player, damage));
}

bool perk_wounds_absorb_burst(Game *game, Player *player) {
    int seconds = perk_use_if(game, player, PERK_BURST_OIL, true);
    if (seconds > 0 && player->perks.burst_pause_ticks == 0) {
        player->perks.burst_pause_ticks = BURST_PAUSE_TICKS;
        torch_refuel(game, player, seconds * TICKS_PER_SECOND);
    }
    return seconds > 0;
}

void perk_wounds_rally(Game *game, Player *reviver, Player *revived) {
    int healing = perk_use_if(game, reviver, PERK_RALLY_HEALING, true);
    if (healing > 0) {
        player_heal(game, reviver, healing);
        player_heal(game, revived, healing);
        reviver->perks.has_rallied = true;
    }
}
