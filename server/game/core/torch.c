#include "server/game/core/torch.h"

#include "common/world/hazard.h"
#include "common/world/ray.h"
#include "server/game/core/effect.h"
#include "server/game/core/item.h"
#include "server/game/core/ward.h"

#define RELIGHTING_RANGE CELLS(1.3)
#define SHELTER_MARGIN CELLS(0.5)

/* A shot gives a sheltered player away for this long. */
#define EXPOSURE_TICKS TICKS_FROM_MS(3000)

/* In percent a tick. */
#define DIMMING_STEP 4

#define SOURCES_MAX 64

bool torch_is_burning(const Player *player) {
    const Hero *hero = &player->hero;
    return player_has_run(player) && hero->fuel_ticks > 0 && !hero->is_snuffed && !hero->body.is_shuttered &&
           !player->planted_torch && player->carried == THING_NONE;
}

Fixed torch_reach(const Game *game, const Player *player) {
    if (!player_has_run(player)) {
        return player->hero.life == LIFE_WISP ? thing_row(THING_WISP)->light : 0;
    }
    if (player->carried != THING_NONE) {
        return thing_row(player->carried)->light;
    }
    return player->hero.body.is_shuttered
               ? 0
               : light_dimmed(game->rules,
                              light_hero_reach(game->rules, &player->hero.build,
                                               torch_is_burning(player) ? player->hero.fuel_ticks : 0),
                              player->dimming);
}

int fire_near(const Game *game, Position place, Fixed margin) {
    const DepthPlan *plan = &game->expedition.plan;
    for (int i = 0; i < plan->fire_count; i++) {
        Position fire = cell_centre(plan->fires[i].cell);
        if (position_within(place, fire, thing_row(plan->fires[i].kind)->radius + margin) &&
            ray_is_clear(&game->terrain, place, fire)) {
            return i;
        }
    }
    return -1;
}

static bool is_by_a_flame(const Game *game, const Player *player) {
    GridMatch near[2 * SQUAD_SIZE];
    size_t count =
        grid_near(&game->player_grid, player_position(player), RELIGHTING_RANGE, near, COUNT_OF(near));
    for (size_t i = 0; i < count; i++) {
        const Player *mate = game->players.items[near[i].index];
        if ((torch_is_burning(mate) || mate->carried != THING_NONE) &&
            ray_is_clear(&game->terrain, player_position(player), player_position(mate))) {
            return true;
        }
    }
    return false;
}

void torch_step(Game *game, Player *player) {
    Hero *hero = &player->hero;
    int dimming = player->dimming + (game_tick(game) < player->dimmed_until ? DIMMING_STEP : -DIMMING_STEP);
    player->dimming = (uint8_t)CLAMP(dimming, 0, 100);
    bool is_by_a_fire =
        hero->is_in_camp || fire_is_lit(game, fire_near(game, player_position(player), SHELTER_MARGIN));
    player->is_sheltered = hero->is_in_camp || (is_by_a_fire && !hall_holds(player_position(player)) &&
                                                game_tick(game) - player->vitals.shot_tick > EXPOSURE_TICKS);
    if (!hero->is_in_camp && (torch_is_burning(player) || player->planted_torch)) {
        /* The hero's age carries the fractions from one tick to the next. */
        int32_t tick = (int32_t)(hero->age % 100);
        int percent = hero_perk(hero, PERK_OIL_BURN_PERCENT);
        torch_spend(player, perk_scale(tick + 1, percent) - perk_scale(tick, percent));
    }
    if (hero->is_snuffed && (is_by_a_fire || is_by_a_flame(game, player))) {
        hero->is_snuffed = false;
        game_announce(game, player, EVENT_RELIT, 0, THING_TORCH);
    }
}

void torch_snuff(Game *game, Player *player) {
    if (rules_are_dark(game->rules) && !ward_covers(game, player) && torch_is_burning(player)) {
        player->hero.is_snuffed = true;
        game_announce(game, player, EVENT_SNUFFED, 0, THING_TORCH);
    }
}

int32_t torch_refuel(const Game *game, Player *player, int32_t ticks) {
    int32_t taken = CLAMP(game->rules->torch_fuel_ticks - player->hero.fuel_ticks, 0, ticks);
    player->hero.fuel_ticks += taken;
    return taken;
}

void torch_spend(Player *player, int32_t ticks) {
    player->hero.fuel_ticks = MAX(player->hero.fuel_ticks - ticks, 0);
}

bool game_is_lit_besides(const Game *game, Position place, const Player *ignored) {
    LightSource sources[SOURCES_MAX];
    GridMatch near[SOURCES_MAX - PLAN_FIRES_MAX - SQUAD_SIZE];
    size_t count = grid_near(&game->player_grid, place, LIGHT_REACH_MAX, near, COUNT_OF(near));
    for (size_t i = 0; i < count; i++) {
        const Player *player = game->players.items[near[i].index];
        sources[i] =
            (LightSource){player_position(player), player == ignored ? 0 : torch_reach(game, player)};
    }
    const DepthPlan *plan = &game->expedition.plan;
    for (int i = 0; i < plan->fire_count; i++) {
        if (fire_is_lit(game, i)) {
            sources[count++] =
                (LightSource){cell_centre(plan->fires[i].cell), thing_row(plan->fires[i].kind)->light};
        }
    }
    for (size_t i = 0; i < game->items.count && count < SOURCES_MAX; i++) {
        const Item *item = game->items.items[i];
        if (thing_row(item->kind)->light > 0 && item_is_visible(item) &&
            position_within(item->position, place, LIGHT_REACH_MAX)) {
            sources[count++] = (LightSource){item->position, thing_row(item->kind)->light};
        }
    }
    for (size_t i = 0; i < game->effects.count && count < SOURCES_MAX; i++) {
        const Effect *effect = game->effects.items[i];
        sources[count++] = (LightSource){effect->position, thing_row(effect->kind)->light};
    }
    count += hazard_lights_near(&game->terrain, place, sources + count, SOURCES_MAX - count);
    return light_at(game->rules, &game->terrain, sources, count, place) >= LIGHT_LIT;
}
