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
static bool find_item(const Player *player, Traits trait, Fixed range, Cell *found) {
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

static void prefer_nearer(const Player *player, Goal *goal, GoalKind kind, Position place) {
    Position here = player_position(player);
    if (goal->kind == GOAL_NONE ||
        position_square(here, place) < position_square(here, cell_centre(goal->cell))) {
        *goal = (Goal){kind, position_cell(place)};
    }
}

/* A lantern that lies near, or a fire for one that is carried. */
static Goal goal_for_the_dead(const Game *game, const Player *player) {
    const Expedition *expedition = &game->expedition;
    Goal goal = {.kind = GOAL_NONE};
    for (int i = 0; player->hero.lanterns > 0 && player->room < 0 && i < expedition->plan.fire_count; i++) {
        if (expedition->fires_lit >> i & 1 || expedition->gloam_id == 0) {
            prefer_nearer(player, &goal, GOAL_FIRE, cell_centre(expedition->plan.fires[i].cell));
        }
    }
    for (size_t i = 0; player_is_alive(player) && i < game->items.count; i++) {
        const Item *item = game->items.items[i];
        if (thing_has(item->kind, RAISES_DEAD)) {
            prefer_nearer(player, &goal, GOAL_LANTERN, item->position);
        }
    }
    bool is_near = position_within(player_position(player), cell_centre(goal.cell), VIEW_DISTANCE);
    return is_near ? goal : (Goal){.kind = GOAL_NONE};
}

static Goal goal_of_journey(const Game *game, const Player *player) {
    const Expedition *expedition = &game->expedition;
    const DepthPlan *plan = &expedition->plan;
    Goal goal = {.kind = GOAL_NONE};
    for (int i = 0; i < plan->fire_count; i++) {
        if (thing_has(plan->fires[i].kind, NEEDED) && !(expedition->fires_lit >> i & 1)) {
            prefer_nearer(player, &goal, GOAL_BEACON, cell_centre(plan->fires[i].cell));
        }
    }
    for (size_t i = 0; i < game->items.count; i++) {
        const Item *item = game->items.items[i];
        if (thing_has(item->kind, NEEDED) && !thing_has(item->kind, RAISES_DEAD) && !item->spent) {
            prefer_nearer(player, &goal, thing_has(item->kind, CARRIED) ? GOAL_EMBER : GOAL_SEAL,
                          item->position);
        }
    }
    if (expedition->keeper.depth > 0) {
        prefer_nearer(player, &goal, GOAL_KEEPER, expedition->keeper);
    }
    return goal.kind == GOAL_NONE || expedition->is_gate_open ? (Goal){GOAL_VAULT, plan->doorstep} : goal;
}

static Goal roughened(const Player *player, Goal goal) {
    return (Goal){goal.kind, depth_plan_rough_cell(player_position(player), goal.cell)};
}

void compass_update(Game *game, Player *player) {
    if (game->rules->has_camps && (player->hero.is_in_camp || game->expedition.phase != JOURNEY_DEPTH)) {
        player->goal = (Goal){GOAL_NONE, position_cell(player_position(player))};
        return;
    }
    if (find_fallen_mate(player, &player->goal)) {
        return;
    }
    if (game->expedition.fight.stage != HALL_NONE && hall_holds(player_position(player))) {
        player->goal = (Goal){game->expedition.fight.hole_id ? GOAL_HOLE : GOAL_NONE,
                              position_cell(hall_middle(game->expedition.depth))};
        return;
    }
    if (game->rules->has_camps) {
        player->goal = goal_for_the_dead(game, player);
        if (player->goal.kind == GOAL_NONE) {
            player->goal =
                player->room >= 0 ? goal_indoors(player) : roughened(player, goal_of_journey(game, player));
        }
        return;
    }
    if (player->room >= 0) {
        player->goal_sector = player->vault->layout.sector;
        player->goal = goal_indoors(player);
    } else {
        player->goal = goal_outdoors(game, player);
    }
}
