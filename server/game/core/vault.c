#include "server/game/core/vault.h"

/* Far enough that a door is open, on every client too, before a walker reaches it. */
#define DOOR_RANGE FIXED_RATIO(22, 10)

Vault *vault_find(const Game *game, Cell sector) {
    return id_map_get(&game->vault_by_sector, cell_key(sector));
}

const VaultDoors *vault_find_doors(const void *game, Cell sector) {
    const Vault *vault = vault_find(game, sector);
    return vault ? &vault->doors : NULL;
}

Vault *vault_add(Game *game, Cell sector) {
    Vault *vault = allocate(1, sizeof *vault);
    vault->layout = *maze_vault(game->terrain.maze, sector);
    vault->doors.sector = sector;
    vault->last_visit = game_tick(game);
    vault->hole_id = game_new_id(game);
    for (int room = 0; room < vault->layout.room_count; room++) {
        vault->rooms[room].item =
            (Item){game_new_id(game), .position = cell_centre(vault_room_middle(&vault->layout, room))};
    }
    for (int sign = 0; game->rules->has_runes && sign < VAULT_MAX_PASSAGES + 2 * VAULT_MAX_ROOMS; sign++) {
        EntityId id = game_new_id(game);
        vault->first_sign_id = sign == 0 ? id : vault->first_sign_id;
    }
    id_map_put(&game->vault_by_sector, cell_key(sector), vault);
    list_add(&game->vaults, vault);
    return vault;
}

void vault_stock(Vault *vault, int index, RoomContent content) {
    Room *room = &vault->rooms[index];
    int amount = content.item == THING_NONE ? 0 : content.value + content.oil + abs(content.health);
    room->item.kind = content.item;
    room->item.amount = (uint16_t)(amount > 0 ? amount : thing_row(content.item)->item.amount);
    room->item.holds = content.holds;
    room->rune = content.rune;
    memcpy(room->guard_kinds, content.guard_kinds, sizeof room->guard_kinds);
    room->guards = content.monsters;
    room->guard_cost = content.monsters ? (uint16_t)MAX(-content.health, 1) : 0;
}

void vault_fill_for(Game *game, Vault *vault, const VaultParty *party) {
    /* Counting refills by the clock gives each a new filling with nothing to remember. */
    uint32_t refills = party ? 0 : (uint32_t)(game_tick(game) / game->rules->refill_ticks);
    VaultFilling filling;
    bool is_filled = vault_fill(game->vault_rules, &vault->layout, game_seed(game), refills, party, &filling);
    /* A party has no other vault to turn to, so one that cannot be filled stands empty. */
    vault->sealed = !is_filled && !party;
    vault->doors.locked = is_filled ? filling.locked : (uint64_t)vault->sealed << VAULT_GATE;
    vault->plated = filling.plated;
    for (int room = 0; room < vault->layout.room_count; room++) {
        vault_stock(vault, room, filling.rooms[room]);
        /* In the dark it is light, and no roll of the dice, that shows a trap. */
        vault->rooms[room].item.noticed = rules_are_dark(game->rules);
    }
}

Vault *vault_awaken(Game *game, Cell sector) {
    if (game->last_fill == game_tick(game)) {
        return NULL;
    }
    game->last_fill = game_tick(game);
    Vault *vault = vault_add(game, sector);
    vault_fill_for(game, vault, NULL);
    return vault;
}

Fixed vault_item_radius(const Game *game, const Vault *vault, int room) {
    ThingKind kind = vault->rooms[room].item.kind;
    Area area = vault->layout.rooms[room];
    bool has_wires = rules_are_dark(game->rules) && thing_has(kind, HIDDEN);
    return MAX(thing_row(kind)->radius,
               has_wires ? (MIN(area.width, area.height) - 1) / 2 * FIXED_ONE - CELLS(0.2) : 0);
}

Position vault_plate(const Vault *vault, int room, int plate) {
    Area area = vault->layout.rooms[room];
    return cell_centre(cell_shift(vault->layout.sector, area.x + plate * (area.width - 1),
                                  area.y + plate * (area.height - 1)));
}

bool vault_has_plates(const Vault *vault, int room) {
    for (int door = 0; vault->plated >> door != 0 && door < vault->layout.passage_count; door++) {
        if (vault->plated >> door & 1 && vault->layout.passages[door].from == room) {
            return true;
        }
    }
    return false;
}

bool vault_open_door(const Game *game, const Player *player, int door) {
    Vault *vault = player->vault;
    VaultDoors *doors = &vault->doors;
    uint64_t bit = UINT64_C(1) << door;
    if ((doors->open | doors->opening | doors->locked | doors->barred) & bit ||
        !position_within(player_position(player), vault_door_position(&vault->layout, door), DOOR_RANGE)) {
        return false;
    }
    /* Doors share one opening time, so a batch must finish before the next begins. */
    Tick opening_tick = game_tick(game) + TELEGRAPH_TICKS;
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

bool vault_has_closed_on(Game *game, Position position) {
    Cell cell = position_cell(position);
    if (!maze_in_vault(game->terrain.maze, cell)) {
        /* A gate may have shut across someone who stood in it. */
        const VaultLayout *layout = maze_vault(game->terrain.maze, cell);
        return layout && !vault_find(game, sector_of(cell)) && cell_equal(cell, vault_doorstep(layout));
    }
    const Vault *vault = vault_find(game, sector_of(cell));
    return !vault || !vault->rooms[vault_room_at(&vault->layout, cell)].revealed;
}
