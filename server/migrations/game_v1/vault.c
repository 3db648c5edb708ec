#include "server/migrations/game_v1/vault.h"

#include "server/migrations/game_v1/guards.h"
#include "server/migrations/game_v1/hunter.h"

/* Far enough that a door is open, on every client too, before a walker reaches it. */
#define DOOR_RANGE FIXED_RATIO(22, 10)

Vault *v1_vault_find(const Game *game, Cell sector) {
    return id_map_get(&game->vault_by_sector, cell_key(sector));
}

const VaultDoors *v1_vault_find_doors(const void *game, Cell sector) {
    const Vault *vault = v1_vault_find(game, sector);
    return vault ? &vault->doors : NULL;
}

Vault *v1_vault_add(Game *game, Cell sector) {
    Vault *vault = allocate(1, sizeof *vault);
    vault->layout = *maze_vault(game->terrain.maze, sector);
    vault->doors.sector = sector;
    vault->last_visit = game_tick(game);
    vault->hole_id = v1_game_new_id(game);
    for (int room = 0; room < vault->layout.room_count; room++) {
        vault->rooms[room].id = v1_game_new_id(game);
    }
    id_map_put(&game->vault_by_sector, cell_key(sector), vault);
    list_add(&game->vaults, vault);
    return vault;
}

Vault *v1_vault_awaken(Game *game, Cell sector) {
    if (game->last_fill == game_tick(game)) {
        return NULL;
    }
    game->last_fill = game_tick(game);
    Vault *vault = v1_vault_add(game, sector);
    /* Counting refills by the clock gives each a new filling with nothing to remember. */
    uint32_t refills = (uint32_t)(game_tick(game) / REFILL_TICKS);
    vault->sealed = !v1_vault_fill(game->rules, &vault->layout, maze_desc(game->terrain.maze).seed, refills,
                                   &vault->filling);
    if (vault->sealed) {
        vault->filling = (VaultFilling){.locked = UINT64_C(1) << VAULT_GATE};
    }
    vault->doors.locked = vault->filling.locked;
    return vault;
}

static void reveal(Game *game, Vault *vault, int room) {
    vault->rooms[room].revealed = true;
    v1_guards_post(game, vault, room);
}

static bool begin_opening(Game *game, Vault *vault, const Player *player, int door) {
    VaultDoors *doors = &vault->doors;
    uint64_t bit = UINT64_C(1) << door;
    if ((doors->open | doors->opening | doors->locked) & bit ||
        !position_within(player_position(player), vault_door_position(&vault->layout, door), DOOR_RANGE)) {
        return false;
    }
    /* Doors share one opening time, so a batch must finish before the next begins. */
    Tick opening_tick = game_tick(game) + V1_NOTICE_TICKS;
    if (doors->opening_tick != opening_tick) {
        if (game_tick(game) < doors->opening_tick) {
            return false;
        }
        doors->open |= doors->opening;
        doors->opening = 0;
        doors->opening_tick = opening_tick;
    }
    doors->opening |= bit;
    return true;
}

void v1_vault_open_doors(Game *game, const Player *player) {
    Vault *vault = player->vault;
    if (player->room < 0) {
        if (begin_opening(game, vault, player, VAULT_GATE)) {
            reveal(game, vault, 0);
        }
        return;
    }
    for (int door = 0; door < vault->layout.passage_count; door++) {
        Passage passage = vault->layout.passages[door];
        if ((passage.from == player->room || passage.to == player->room) &&
            begin_opening(game, vault, player, door)) {
            reveal(game, vault, passage.from == player->room ? passage.to : passage.from);
        }
    }
}

bool v1_vault_has_closed_on(Game *game, Position position) {
    Cell cell = position_cell(position);
    if (!maze_in_vault(game->terrain.maze, cell)) {
        /* A gate may have shut across someone who stood in it. */
        const VaultLayout *layout = maze_vault(game->terrain.maze, cell);
        return layout && !v1_vault_find(game, sector_of(cell)) && cell_equal(cell, vault_doorstep(layout));
    }
    const Vault *vault = v1_vault_find(game, sector_of(cell));
    return !vault || !vault->rooms[vault_room_at(&vault->layout, cell)].revealed;
}

void v1_vaults_step(Game *game) {
    if (!game_is_turn(game, 0, TICKS_PER_SECOND)) {
        return;
    }
    /* The fallen and the dead count as visitors too. */
    for (size_t i = 0; i < game->players.count; i++) {
        Vault *vault = v1_vault_find(game, sector_of(position_cell(player_position(game->players.items[i]))));
        if (vault) {
            vault->last_visit = game_tick(game);
        }
    }
    for (size_t i = game->vaults.count; i-- > 0;) {
        Vault *vault = game->vaults.items[i];
        if (game_tick(game) - vault->last_visit >= REFILL_TICKS) {
            v1_hunters_dismiss(game, vault);
            id_map_remove(&game->vault_by_sector, cell_key(vault->layout.sector));
            list_remove_at(&game->vaults, i);
            free(vault);
        }
    }
}
