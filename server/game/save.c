#include "server/game/save.h"

#include "server/game/core/absence.h"

#include <string.h>

static List copy_list(const List *list, size_t item_size) {
    List copy = {0};
    for (size_t i = 0; i < list->count; i++) {
        list_add(&copy, duplicate(list->items[i], item_size));
    }
    return copy;
}

SavedWorld *saved_world_copy(const SavedWorld *world) {
    SavedWorld *copy = duplicate(world, sizeof *world);
    const char *rules = world->settings.vault_rules;
    copy->settings.vault_rules = rules ? duplicate(rules, strlen(rules) + 1) : NULL;
    copy->vaults = copy_list(&world->vaults, sizeof(Vault));
    copy->items = copy_list(&world->items, sizeof(Item));
    copy->parties = (List){0};
    for (size_t i = 0; i < world->parties.count; i++) {
        list_add(&copy->parties, party_copy(world->parties.items[i]));
    }
    return copy;
}

void saved_world_destroy(SavedWorld *world) {
    if (world) {
        free(world->settings.vault_rules);
        list_free(&world->vaults);
        list_free(&world->items);
        for (size_t i = 0; i < world->parties.count; i++) {
            party_destroy(world->parties.items[i]);
        }
        free(world->parties.items);
        free(world);
    }
}

SavedWorld *game_save(const Game *game) {
    SavedWorld *world = saved_world_copy(&(SavedWorld){
        game->settings, maze_desc(game->terrain.maze), game->round, game_tick(game), game->random,
        game->starts, game->open_parties, game->is_staged, game->is_peaceful, game->expedition, game->vaults,
        game->items, .number = game->number, .common_round = game->common_round});
    for (size_t i = 0; i < game->parties.count; i++) {
        list_add(&world->parties, absence_save(game, game->parties.items[i]));
    }
    return world;
}

static bool load_vault(Game *game, const Vault *saved) {
    Cell sector = saved->doors.sector;
    if (vault_find(game, sector) || !cell_equal(vault_site(game_seed(game), sector), sector)) {
        return false;
    }
    Vault *vault = vault_add(game, sector);
    vault->doors = saved->doors;
    vault->sealed = saved->sealed;
    vault->plated = saved->plated;
    vault->last_visit = saved->last_visit;
    for (int i = 0; i < vault->layout.room_count; i++) {
        Room room = saved->rooms[i];
        room.item.id = vault->rooms[i].item.id;
        room.item.position = vault->rooms[i].item.position;
        room.guards_posted = 0;
        vault->rooms[i] = room;
    }
    return saved->layout.room_count == vault->layout.room_count;
}

/* Destroys the game if the world is not sound. */
static Game *restore(Game *game, const SavedWorld *world) {
    game->random = world->random;
    game->starts = world->starts;
    game->open_parties = world->open_parties;
    game->is_staged = world->is_staged;
    game->is_peaceful = world->is_peaceful;
    Expedition *expedition = &game->expedition;
    *expedition = world->expedition;
    expedition->plan = expedition->next = (DepthPlan){0};
    expedition->gloam_id = expedition->gloam_id ? game_new_id(game) : 0;
    /* It must have time left to run. */
    bool is_sound = world->tick <= TICK_MAX / 2;
    Fight *fight = &expedition->fight;
    is_sound &= fight->stage == HALL_NONE ||
                (fight->position.depth == expedition->depth && hall_holds(fight->position));
    fight->hole_id = fight->dawn_id = 0;
    for (size_t i = 0; i < fight->threat_count; i++) {
        fight->threats[i].id = 0;
    }
    for (size_t i = 0; is_sound && i < world->vaults.count; i++) {
        is_sound = load_vault(game, world->vaults.items[i]);
    }
    for (size_t i = 0; i < world->items.count; i++) {
        Item saved = *(const Item *)world->items.items[i];
        Item *item = saved.kind == THING_NONE ? NULL : item_drop(game, saved.kind, saved.position);
        if (item) {
            saved.id = item->id;
            *item = saved;
        }
    }
    for (size_t i = 0; is_sound && i < world->parties.count; i++) {
        is_sound = absence_load(game, world->parties.items[i]);
    }
    if (!is_sound) {
        game_destroy(game);
        return NULL;
    }
    return game;
}

Game *game_load(const SavedWorld *world, uint32_t expected_players, Problem *problem) {
    GameDesc desc = {world->settings, "the saved vault rules", world->round - 1, world->tick,
                     expected_players};
    Game *game = game_create(&desc, problem);
    if (!game) {
        return NULL;
    }
    game_set_maze(game, world->maze);
    if (!restore(game, world)) {
        problem_set(problem, "the saved game is damaged; restore it from a backup");
        return NULL;
    }
    game_wake(game, game_tick(game));
    return game;
}

Game *game_load_beside(Game *common, const SavedWorld *world) {
    Game *game = game_create_beside(common, world->number, world->round, world->maze);
    game->terrain.tick = MAX(world->tick, 1);
    game->common_round = world->common_round;
    if (world->expedition.phase == JOURNEY_DEPTH || world->expedition.depth > 1) {
        game->settings.tier = world->settings.tier;
    }
    return restore(game, world);
}
