#include "server/game/game.h"

#include "common/content/player_colours.h"
#include "server/game/arrival.h"
#include "server/game/behaviours/behaviour.h"
#include "server/game/core/absence.h"
#include "server/game/core/affliction.h"
#include "server/game/core/burst.h"
#include "server/game/core/compass.h"
#include "server/game/core/effect.h"
#include "server/game/core/flare.h"
#include "server/game/core/ghosts.h"
#include "server/game/core/leader.h"
#include "server/game/core/marking.h"
#include "server/game/core/player_index.h"
#include "server/game/core/projectile.h"
#include "server/game/expedition/choosing.h"
#include "server/game/expedition/expedition.h"
#include "server/game/expedition/falling.h"
#include "server/game/giving_up.h"
#include "server/game/hunting.h"
#include "server/game/roamers.h"
#include "server/game/rooms.h"
#include "server/game/run.h"
#include "server/game/staging.h"
#include "server/game/touching.h"

#include <string.h>

/* The widest search: a hunter and its prey a view apart, and the widest margin. */
#define PATH_SEARCH_SIDE 64

/* A party keeps to the surroundings of one vault. */
#define PARTY_CACHED_SECTORS 64

bool game_set_vault_rules(Game *game, const char *text, const char *name, Problem *problem) {
    const char *source = text ? text : vault_rules_default_text(game->settings.mode);
    VaultRules *rules = vault_rules_create(game->settings.mode, source, strlen(source), name, problem);
    if (!rules) {
        return false;
    }
    char *copy = text ? duplicate(text, strlen(text) + 1) : NULL;
    vault_rules_destroy(game->vault_rules);
    free(game->settings.vault_rules);
    game->vault_rules = rules;
    game->settings.vault_rules = copy;
    return true;
}

Game *game_create(const GameDesc *desc, Problem *problem) {
    Game *game = allocate(1, sizeof *game);
    game->settings = desc->settings;
    game->settings.vault_rules = NULL;
    if (!game_set_vault_rules(game, desc->settings.vault_rules, desc->vault_rules_name, problem)) {
        free(game);
        return NULL;
    }
    game->rules = mode_rules(desc->settings.mode);
    game->cached_sectors = 64 + 2 * desc->expected_players;
    game->round = desc->earlier_rounds % UINT32_MAX + 1;
    game->terrain = (Terrain){.find_doors = vault_find_doors, .door_owner = game, .tick = MAX(desc->tick, 1)};
    game->path_search = path_search_create(PATH_SEARCH_SIDE);
    game->shared = allocate(1, sizeof *game->shared);
    game->shared->host_settings = &game->settings;
    game->slots = game->shared->slots;
    game_set_maze(game, desc->settings.maze);
    return game;
}

Game *game_create_beside(Game *common, uint32_t number, uint32_t round, MazeDesc maze) {
    Game *game = allocate(1, sizeof *game);
    *game = (Game){.number = number,
                   .shared = common->shared,
                   .settings = common->settings,
                   .rules = common->rules,
                   .vault_rules = vault_rules_share(common->vault_rules),
                   .cached_sectors = PARTY_CACHED_SECTORS,
                   .round = round,
                   .terrain = {.find_doors = vault_find_doors, .door_owner = game, .tick = game_tick(common)},
                   .slots = common->slots,
                   .path_search = common->path_search};
    game->settings.vault_rules = NULL;
    game_set_maze(game, maze);
    return game;
}

static void free_lent_parts(Game *game) {
    path_search_destroy(game->path_search);
    free(game->shared->players.items);
    id_map_free(&game->shared->player_by_id);
    free(game->shared->events.events);
    free(game->shared);
}

void game_destroy(Game *game) {
    if (!game) {
        return;
    }
    for (size_t i = 0; i < game->parties.count; i++) {
        party_destroy(game->parties.items[i]);
    }
    game_clear_world(game);
    maze_destroy(game->terrain.maze);
    list_free(&game->players);
    free(game->parties.items);
    id_map_free(&game->player_by_id);
    id_map_free(&game->party_by_name);
    grid_free(&game->player_grid);
    free(game->near_items.items);
    vault_rules_destroy(game->vault_rules);
    free(game->settings.vault_rules);
    if (game->number == 0) {
        free_lent_parts(game);
    }
    free(game);
}

static void join(Game *game, const GameCommand *command) {
    run_join(game, command->slot, command->arrival);
    Player *player = game->slots[command->slot];
    player->game = game;
    party_give_colour(player, player_colour_named(command->order));
    list_add(&game->shared->players, player);
    id_map_put(&game->shared->player_by_id, player->id, player);
}

static void leave(Game *game, Player *player, bool link_failed) {
    list_remove(&game->shared->players, player);
    id_map_remove(&game->shared->player_by_id, player->id);
    run_leave(game, player, link_failed);
}

bool game_apply(Game *game, const GameCommand *command) {
    game->is_changed = true;
    if (command->kind == COMMAND_NEW_ROUND) {
        run_new_round(game);
        return true;
    }
    Player *player = game->slots[command->slot];
    if (command->kind == COMMAND_STAGE) {
        bool is_allowed = staging_check(game, player, command->order, &(Problem){""});
        if (is_allowed) {
            staging_apply(game, player, command->order);
        }
        return is_allowed;
    }
    if ((player == NULL) != (command->kind == COMMAND_JOIN)) {
        return false;
    }
    switch (command->kind) {
    case COMMAND_INPUT:
        player->last_active =
            input_equal(player->input, command->input) ? player->last_active : game_tick(game);
        player->last_input = game_tick(game);
        player->input = command->input;
        break;
    case COMMAND_JOIN:
        join(game, command);
        break;
    case COMMAND_LEAVE:
    case COMMAND_DROP:
        leave(game, player, command->kind == COMMAND_DROP);
        break;
    case COMMAND_SETTLE:
        run_settle(game, player);
        break;
    case COMMAND_FOLLOW:
        return arrival_follow(game, player);
    case COMMAND_LEAD:
        return leader_apply(game, player, command->order);
    case COMMAND_CHOOSE:
        return choosing_pick(game, player, thing_named(command->order));
    case COMMAND_RESTART:
        run_restart(game, player);
        break;
    case COMMAND_MARK:
        marking_mark(game, player, command->order);
        break;
    case COMMAND_GIVE_UP:
        giving_up_ask(game, player);
        break;
    case COMMAND_NEW_ROUND:
    case COMMAND_STAGE:
    case COMMAND_KIND_COUNT:
        break;
    }
    return true;
}

/* Trying it out in camp commits nobody. */
static void use_ability(Game *game, Player *player) {
    Hero *hero = &player->hero;
    hero->is_calling_settled |= !hero->is_in_camp;
    game_announce(game, player, EVENT_ABILITY, 0, THING_NONE);
    behaviour_of(build_calling(&hero->build))->fire(game, player);
}

static void step_alive(Game *game, Player *player) {
    Hero *hero = &player->hero;
    uint16_t ability_ticks = hero->body.ability_ticks;
    hero->age += hero->age < TICK_MAX;
    BodyStats stats = player_stats(game, player);
    if (hero_step(hero, player->input, &stats, &game->terrain)) {
        behaviour_fire_weapon(game, player);
    }
    if (hero->body.ability_ticks > ability_ticks) {
        use_ability(game, player);
    }
    hero_sip_flask(hero, game->rules);
    if (game->rules->has_camps) {
        expedition_step_player(game, player);
    }
    if (game_is_turn(game, player->slot, SCAN_TICKS)) {
        ghosts_scan(game, player);
        rooms_scan(game, player);
        roamers_scan(game, player);
        compass_update(game, player);
    }
    rooms_step(game, player);
    ghosts_touch(game, player);
}

static void step_player(Game *game, Player *player) {
    if (game_tick(game) == player->vitals.fall_tick) {
        run_fall(game, player);
    } else if (player_is_alive(player)) {
        step_alive(game, player);
    } else if (game->rules->has_camps && (player_has_run(player) || player_is_moving(player))) {
        falling_step(game, player);
        if (game_is_turn(game, player->slot, SCAN_TICKS)) {
            compass_update(game, player);
        }
    } else {
        run_step_downed(game, player);
    }
    marking_follow(game, player);
    player->input.ability = player->input.fire = player->input.reload = false;
}

void game_step(Game *game) {
    game->terrain.tick++;
    game->is_changed = true;
    absence_step(game);
    game_index_players(game);
    touching_find_near_items(game);
    for (size_t i = 0; i < game->players.count; i++) {
        step_player(game, game->players.items[i]);
    }
    if (game->rules->has_camps) {
        expedition_step(game);
    }
    touching_step_loose_items(game);
    rooms_forget_vaults(game);
    hunting_step(game);
    projectiles_step(game);
    flares_step(game);
    bursts_step(game);
    ghosts_step(game);
    if (game->rules->has_camps) {
        afflictions_step(game);
        effects_step(game);
    }
}

GameEvents game_take_events(Game *game) {
    GameEvents events = game->shared->events;
    game->shared->events.count = 0;
    return events;
}
