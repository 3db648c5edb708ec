/* A party's world while nobody is in it. */
#include "server/game/core/ghosts.h"
#include "server/game/core/hunter.h"
#include "server/game/game.h"

void game_sleep(Game *game) {
    if (game->number != 0) {
        MazeDesc maze = maze_desc(game->terrain.maze);
        maze_destroy(game->terrain.maze);
        game->terrain.maze = maze_create(maze, game->cached_sectors);
        grid_free(&game->player_grid);
    }
}

static void delay_item(Item *item, Tick ticks) {
    item->dry_until += item->dry_until ? ticks : 0;
    item->dropped_at += ticks;
}

static void delay_vault(Vault *vault, Tick ticks) {
    vault->doors.opening_tick += vault->doors.opening ? ticks : 0;
    vault->last_visit += ticks;
    for (int room = 0; room < vault->layout.room_count; room++) {
        delay_item(&vault->rooms[room].item, ticks);
    }
}

static void delay_hunter(Hunter *hunter, Tick ticks) {
    hunter->pose_tick += ticks;
    hunter->last_seen += ticks;
    hunter->next_search += ticks;
}

static void delay_ghost(ActiveGhost *active, Tick ticks) {
    active->state.start += ticks;
    active->unhit.start += ticks;
    active->last_hit += ticks;
}

void game_wake(Game *game, Tick now) {
    Tick slept = now - game_tick(game);
    game->terrain.tick = now;
    for (size_t i = 0; i < game->vaults.count; i++) {
        delay_vault(game->vaults.items[i], slept);
    }
    for (size_t i = 0; i < game->items.count; i++) {
        delay_item(game->items.items[i], slept);
    }
    for (size_t i = 0; i < game->hunters.count; i++) {
        delay_hunter(game->hunters.items[i], slept);
    }
    for (size_t i = 0; i < game->active_ghosts.count; i++) {
        delay_ghost(game->active_ghosts.items[i], slept);
    }
    Expedition *expedition = &game->expedition;
    if (expedition->phase != JOURNEY_NONE && expedition->plan.vault.depth == 0) {
        expedition->plan = depth_plan_make(maze_desc(game->terrain.maze), MAX(expedition->depth, 1));
    }
}
