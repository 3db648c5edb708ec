#include "server/game/expedition/camp.h"

#include "server/game/core/absence.h"
#include "server/game/core/player.h"
#include "server/game/expedition/choosing.h"
#include "server/game/expedition/depth.h"
#include "server/game/expedition/relics.h"

#define FIRESIDE CELLS(1.1)

void camp_pitch(Game *game, Depth depth) {
    Expedition *expedition = &game->expedition;
    DepthPlan plan = expedition->next.vault.depth == depth
                         ? expedition->next
                         : depth_plan_make(maze_desc(game->terrain.maze), depth);
    game_clear_world(game);
    *expedition = (Expedition){JOURNEY_CAMP, depth, .plan = plan};
}

static Depth depth_below(const Game *game) {
    return (Depth)MIN(game->expedition.depth + 1, DEPTH_MAX);
}

static void mend(const Game *game, Hero *hero) {
    hero->life = LIFE_ALIVE;
    hero->health = hero_full_health(hero, game->rules);
    if (!game_tier_has(game, CAMPS_GIVE_NO_OIL)) {
        hero->fuel_ticks = MAX(hero->fuel_ticks, game->rules->torch_fuel_ticks);
    }
    hero->is_snuffed = false;
    hero->is_in_camp = true;
    hero->falls = game_tier_has(game, FALLS_LEAVE_SCARS) ? hero->falls : 0;
    hero->lanterns = 0;
    hero->carried_treasure = 0;
    hero_arm(hero, game->rules, hero->weapon);
    hero->body.stowed_ammo = (uint16_t)hero_stats(hero, game->rules).stowed.magazine;
}

void camp_plan_next(Game *game) {
    Expedition *expedition = &game->expedition;
    if (expedition->phase != JOURNEY_CAMP && expedition->next.vault.depth == 0) {
        expedition->next = depth_plan_make(maze_desc(game->terrain.maze), depth_below(game));
    }
}

void camp_place(Game *game, Player *player) {
    const Expedition *expedition = &game->expedition;
    camp_plan_next(game);
    const DepthPlan *plan = expedition->phase == JOURNEY_CAMP ? &expedition->plan : &expedition->next;
    player_empty_hands(game, player);
    mend(game, &player->hero);
    player->is_ready = false;
    player->last_active = game_tick(game);
    player->vitals.revival_ticks = 0;
    /* Three eighths of a turn apart, so that the first few stand well round the fire. */
    Angle angle =
        (Angle)(player->party_index * 3 * (ANGLE_QUARTER / 2) + player->party_index / SQUAD_SIZE * 3000);
    player_place(game, player,
                 position_add(cell_centre(plan->camp_fire), offset_scale(offset_toward(angle), FIRESIDE)),
                 (Angle)(angle + ANGLE_HALF));
    player->vitals.stage_end = 0;
    relics_arrive(game, player);
}

void camp_bank_treasure(Game *game, Player *player) {
    uint32_t treasure = player->hero.carried_treasure;
    const List *seats = &player->party->seats;
    for (size_t i = 0; i < seats->count; i++) {
        Seat *seat = seats->items[i];
        Hero *hero = seat->player ? &seat->player->hero : &seat->hero;
        if (seat->player || seat_is_awaited(game, seat)) {
            hero->treasure = MIN(hero->treasure + treasure, SCORE_MAX);
        }
    }
    player_earn(game, player, MIN(treasure, UINT16_MAX));
    player->hero.carried_treasure = 0;
}

void camp_enter(Game *game, Player *player) {
    uint32_t treasure = player->hero.carried_treasure;
    camp_bank_treasure(game, player);
    camp_place(game, player);
    game_announce(game, player, EVENT_CAMP, treasure, THING_CAMPFIRE);
}

/* How many living members' links have failed so lately that they are not yet idlers. */
static int count_expected(const Game *game, bool in_camp) {
    const Party *party = game->parties.items[0];
    int count = 0;
    for (size_t i = 0; game_tick(game) < party->kept_until && i < party->seats.count; i++) {
        const Seat *seat = party->seats.items[i];
        const Hero *hero = &seat->hero;
        count += absence_is_within(game, seat, game->rules->idle_ticks) && hero->life == LIFE_ALIVE &&
                 hero->world == game->world && hero->is_in_camp == in_camp && !seat->is_left_behind &&
                 hero->body.position.depth == game->expedition.depth;
    }
    return count;
}

static void step_in_camp(Game *game) {
    Expedition *expedition = &game->expedition;
    int present = count_expected(game, true);
    expedition->awaited = (uint16_t)present;
    for (size_t i = 0; i < game->players.count; i++) {
        const Player *player = game->players.items[i];
        present += player_is_alive(player);
        expedition->ready = (uint16_t)(expedition->ready + player->is_ready);
        expedition->awaited =
            (uint16_t)(expedition->awaited +
                       (player->is_ready || (player_is_alive(player) && !player_is_idle(game, player))));
    }
    int longest =
        expedition->ready == present ? game->rules->leaving_ticks : game->rules->leaving_without_all_ticks;
    if (2 * expedition->ready <= expedition->awaited) {
        expedition->countdown_ticks = 0;
    } else if (expedition->countdown_ticks == 0 || expedition->countdown_ticks > longest) {
        expedition->countdown_ticks = longest;
    } else if (--expedition->countdown_ticks == 0) {
        for (size_t i = 0; i < game->players.count; i++) {
            choosing_settle(game, game->players.items[i]);
        }
        depth_begin(game);
    }
}

/* Whoever stands in the maze is waited for. The fallen and the dead come along with the last of them. */
static void step_in_depth(Game *game) {
    Expedition *expedition = &game->expedition;
    int active_above = count_expected(game, false);
    expedition->awaited = (uint16_t)active_above;
    for (size_t i = 0; i < game->players.count; i++) {
        const Player *player = game->players.items[i];
        expedition->ready = (uint16_t)(expedition->ready + player->hero.is_in_camp);
        expedition->awaited = (uint16_t)(expedition->awaited + player_is_alive(player));
        active_above += player_is_alive(player) && !player->hero.is_in_camp && !player_is_idle(game, player);
    }
    if (expedition->ready == 0) {
        return;
    }
    /* Idlers are fetched, after a countdown that any of them can stop by moving. */
    int longest = expedition->ready == expedition->awaited ? 1 : game->rules->leaving_without_all_ticks;
    if (active_above > 0) {
        expedition->countdown_ticks = 0;
        return;
    }
    expedition->countdown_ticks =
        expedition->countdown_ticks == 0 ? longest : MIN(expedition->countdown_ticks, longest);
    if (--expedition->countdown_ticks > 0) {
        return;
    }
    camp_pitch(game, depth_below(game));
    for (size_t i = 0; i < game->players.count; i++) {
        Player *player = game->players.items[i];
        bool was_down = !player_is_alive(player);
        if (!player_has_run(player) && !player_is_moving(player)) {
            continue;
        }
        if (!player->hero.is_in_camp) {
            camp_place(game, player);
        }
        if (was_down) {
            game_announce(game, player, EVENT_RETURN, 0, THING_CAMPFIRE);
        }
        game_announce(game, player, EVENT_DESCENT, expedition->depth, THING_SKYLIGHT);
    }
}

void camp_step(Game *game) {
    game->expedition.ready = game->expedition.awaited = 0;
    (game->expedition.phase == JOURNEY_CAMP ? step_in_camp : step_in_depth)(game);
}
