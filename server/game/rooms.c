#include "server/game/rooms.h"
#include "server/game/expedition/hall_visit.h"

#include "server/game/core/hunter.h"
#include "server/game/expedition/camp.h"
#include "server/game/guards.h"
#include "server/game/run.h"
#include "server/game/touching.h"

#define AWAKEN_RANGE (8 * FIXED_ONE)
#define GUARD_POST_RANGE (18 * FIXED_ONE)

void rooms_scan(Game *game, Player *player) {
    Position here = player_position(player);
    Cell sector = sector_of(position_cell(here));
    Vault *vault = vault_find(game, sector);
    /* An expedition has one vault in each depth, and the others stay shut. */
    const VaultLayout *layout =
        vault || game->rules->has_camps ? NULL : maze_vault(game->terrain.maze, sector);
    if (layout && position_within(here, cell_centre(vault_doorstep(layout)), AWAKEN_RANGE)) {
        vault = vault_awaken(game, sector);
    }
    if (vault != player->vault) {
        player->vault = vault;
        player->room = -1;
    }
    for (int room = 0; vault && room < vault->layout.room_count; room++) {
        if (vault->rooms[room].revealed &&
            position_within(here, vault->rooms[room].item.position, GUARD_POST_RANGE)) {
            guards_post(game, vault, room);
        }
    }
}

static void open_into(Game *game, const Player *player, int door, int room) {
    if (vault_open_door(game, player, door)) {
        player->vault->rooms[room].revealed = true;
        guards_post(game, player->vault, room);
    }
}

static void open_doors(Game *game, const Player *player) {
    const VaultLayout *layout = &player->vault->layout;
    if (player->room < 0) {
        open_into(game, player, VAULT_GATE, 0);
        return;
    }
    for (int door = 0; door < layout->passage_count; door++) {
        Passage passage = layout->passages[door];
        if (passage.from == player->room || passage.to == player->room) {
            open_into(game, player, door, passage.from == player->room ? passage.to : passage.from);
        }
    }
}

void rooms_step(Game *game, Player *player) {
    Vault *vault = player->vault;
    if (!vault) {
        return;
    }
    int previous = player->room;
    player->room = vault_room_at(&vault->layout, position_cell(player_position(player)));
    if (game_is_turn(game, player->slot, 3)) {
        open_doors(game, player);
    }
    if (player->room < 0) {
        return;
    }
    Item *item = &vault->rooms[player->room].item;
    touching_room_item(game, player, item, player->room != previous);
    if (player->room == vault->layout.room_count - 1 &&
        position_within(player_position(player), item->position, thing_row(THING_HOLE)->radius)) {
        (hall_visit_is_due(game)  ? hall_visit_enter
         : game->rules->has_camps ? camp_enter
                                  : run_descend)(game, player);
    }
}

void rooms_forget_vaults(Game *game) {
    if (game->rules->has_camps || !game_is_turn(game, 0, TICKS_PER_SECOND)) {
        return;
    }
    /* The fallen and the dead count as visitors too. */
    for (size_t i = 0; i < game->players.count; i++) {
        Vault *vault = vault_find(game, sector_of(position_cell(player_position(game->players.items[i]))));
        if (vault) {
            vault->last_visit = game_tick(game);
        }
    }
    for (size_t i = game->vaults.count; i-- > 0;) {
        Vault *vault = game->vaults.items[i];
        if (game_tick(game) - vault->last_visit >= game->rules->refill_ticks) {
            hunters_dismiss(game, vault);
            id_map_remove(&game->vault_by_sector, cell_key(vault->layout.sector));
            list_remove_at(&game->vaults, i);
            free(vault);
        }
    }
}
