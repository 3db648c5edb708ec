#include "server/game/core/compass.h"

#include "server/game/core/vault.h"

/* Another vault has to be this much nearer before the compass swings to it. */
#define LOYALTY (12 * FIXED_ONE)

/* Of two rooms' items, the compass prefers the nearer; beyond this, a chest is not worth turning back for. */
#define CHEST_RANGE (7 * FIXED_ONE)

static bool find_fallen_mate(const Player *player, Goal *goal) {
    Player *const *squad = player_squad(player);
    for (size_t i = 0; i < SQUAD_SIZE; i++) {
        if (squad[i] && squad[i] != player && squad[i]->hero.life == LIFE_FALLEN &&
            position_within(player_position(player), player_position(squad[i]), VIEW_DISTANCE)) {
            *goal = (Goal){GOAL_REVIVE, position_cell(player_position(squad[i]))};
            return true;
        }
    }
    return false;
}

/* The nearest room within range that is known to hold such an item, and has not been emptied. */
static bool find_item(const Player *player, Trait trait, Fixed range, Cell *found) {
    const Vault *vault = player->vault;
    int64_t nearest = fixed_square(range);
    bool any = false;
    for (int room = 0; room < vault->layout.room_count; room++) {
        Cell middle = vault_room_middle(&vault->layout, room);
        int64_t square = position_square(player_position(player), cell_centre(middle));
        if (thing_has(vault->rooms[room].item.kind, trait) && vault->rooms[room].revealed &&
            !vault->rooms[room].item.spent && square < nearest) {
            nearest = square;
            *found = middle;
            any = true;
        }
    }
    return any;
}

static Goal goal_indoors(const Player *player) {
    const Vault *vault = player->vault;
    Goal goal = {GOAL_HOLE, vault_hole(&vault->layout)};
    if (vault->doors.locked && find_item(player, UNLOCKS, OFFSET_LIMIT, &goal.cell)) {
        goal.kind = GOAL_KEY;
    } else if (find_item(player, TREASURE, CHEST_RANGE, &goal.cell)) {
        goal.kind = GOAL_CHEST;
    }
    return goal;
}

static Fixed distance_to_vault(const Game *game, const Player *player, Cell sector) {
    const Vault *vault = vault_find(game, sector);
    if (sector.depth != player_position(player).depth || (vault && vault->sealed)) {
        return OFFSET_LIMIT;
    }
    Position middle = cell_corner(cell_shift(sector, SECTOR_SIZE / 2, SECTOR_SIZE / 2));
    return offset_length(position_offset(player_position(player), middle));
}

static Goal goal_outdoors(Game *game, Player *player) {
    Cell cell = position_cell(player_position(player));
    Fixed nearest = distance_to_vault(game, player, player->goal_sector) - LOYALTY;
    if (nearest > SECTOR_SIZE / 2 * FIXED_ONE) {
        for (int i = 0; i < 9; i++) {
            Cell square = cell_shift(cell, (i % 3 - 1) * VAULT_SPACING, (i / 3 - 1) * VAULT_SPACING);
            Cell sector = vault_site(game_seed(game), square);
            Fixed distance = distance_to_vault(game, player, sector);
            if (distance < nearest) {
                nearest = distance;
                player->goal_sector = sector;
            }
        }
    }
    if (player->goal_sector.depth != cell.depth) {
        return (Goal){GOAL_NONE, cell};
    }
    /* Just inside the gate, so that following the compass leads through it. */
    const VaultLayout *layout = maze_vault(game->terrain.maze, player->goal_sector);
    return (Goal){GOAL_VAULT, cell_beside(vault_doorstep(layout), layout->gate.side)};
}

void compass_update(Game *game, Player *player) {
    if (find_fallen_mate(player, &player->goal)) {
        return;
    }
    if (player->room >= 0) {
        player->goal_sector = player->vault->layout.sector;
        player->goal = goal_indoors(player);
    } else {
        player->goal = goal_outdoors(game, player);
    }
}
