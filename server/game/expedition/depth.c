#include "server/game/expedition/depth.h"

#include "server/game/core/hunter.h"
#include "server/game/core/spawn.h"
#include "server/game/core/torch.h"
#include "server/game/expedition/lost_weapons.h"

/* The ember opens the gate from this near, and the vault is filled for a party that comes this near the open
 * gate. */
#define EMBER_RANGE CELLS(2)
#define FILLING_RANGE CELLS(4)

#define GATE_TO_GLOAM_TICKS TICKS_FROM_MS(60000)

Vault *depth_vault(const Game *game) {
    return vault_find(game, game->expedition.plan.vault);
}

int depth_cold_beacons(const Game *game) {
    const DepthPlan *plan = &game->expedition.plan;
    int cold = 0;
    for (int i = 0; i < plan->fire_count; i++) {
        cold += thing_has(plan->fires[i].kind, NEEDED) && !fire_is_lit(game, i);
    }
    return cold;
}

void depth_place(Game *game, Player *player) {
    Position anchor = cell_centre(game->expedition.plan.landing);
    for (size_t i = game->players.count; i-- > 0;) {
        const Player *mate = game->players.items[i];
        if (mate != player && player_is_alive(mate) && !mate->hero.is_in_camp &&
            mate->hero.world == game->world && player_position(mate).depth == anchor.depth) {
            anchor = player_position(mate);
        }
    }
    player->hero.is_in_camp = false;
    spawn_player(game, player, spawn_near(game, anchor, NULL));
}

void depth_begin(Game *game) {
    Expedition *expedition = &game->expedition;
    const DepthPlan *plan = &expedition->plan;
    const Rules *rules = game->rules;
    game_clear_world(game);
    *expedition = (Expedition){JOURNEY_DEPTH, expedition->depth, .plan = expedition->plan};
    expedition->gloam_at = (rules->gloam_ticks + rules->gloam_ticks_per_step * plan->steps) / 100 *
                           (100 + (rules->gloam_lone_percent - 100) / (int)MAX(game->players.count, 1));
    expedition->is_gate_open = plan->demand == DEMAND_NONE;
    vault_add(game, plan->vault)->doors.barred = UINT64_C(1) << VAULT_GATE;
    for (size_t i = 0; i < plan->oil_count; i++) {
        item_drop(game, THING_OIL, cell_centre(plan->oil[i]));
    }
    lost_weapons_lay(game);
    for (size_t i = 0; i < game->players.count; i++) {
        Player *player = game->players.items[i];
        player->is_ready = false;
        player->next_roamer = 0;
        if (player_is_alive(player)) {
            player->hero.is_in_camp = false;
            spawn_player(game, player, spawn_near(game, cell_centre(plan->landing), NULL));
            game_announce(game, player, EVENT_LANDING, expedition->depth, THING_SKYLIGHT);
        }
        player->party->skylight = cell_centre(plan->landing);
        player->party->skylight_id = i == 0 ? game_new_id(game) : player->party->skylight_id;
    }
}

static bool is_anywhere(const Game *game, ThingKind kind) {
    /* From the end, where what the gate needs was put. */
    for (size_t i = game->items.count; i-- > 0;) {
        if (((const Item *)game->items.items[i])->kind == kind) {
            return true;
        }
    }
    for (size_t i = 0; i < game->players.count; i++) {
        if (((const Player *)game->players.items[i])->carried == kind) {
            return true;
        }
    }
    return false;
}

static bool find_keeper(Game *game) {
    game->expedition.keeper.depth = 0;
    for (size_t i = 0; i < game->hunters.count; i++) {
        const Hunter *hunter = game->hunters.items[i];
        if (hunter->look.pose != POSE_SPENT && thing_has(hunter_row(hunter)->drop, OPENS_GATE)) {
            game->expedition.keeper = hunter->position;
        }
    }
    return game->expedition.keeper.depth > 0;
}

/* Whatever the gate needs is put at its place whenever it is nowhere, so no load or mishap leaves a party
 * stuck. */
static void supply_task(Game *game) {
    const DepthPlan *plan = &game->expedition.plan;
    if (plan->demand == DEMAND_EMBER && !is_anywhere(game, THING_EMBER)) {
        item_drop(game, THING_EMBER, cell_centre(plan->tasks[0]));
    } else if (plan->demand == DEMAND_KEEPER && !find_keeper(game) && !is_anywhere(game, THING_SEAL)) {
        int menace = game->rules->menace_per_depth * (plan->vault.depth - 1) +
                     4 * (int)MIN(game->players.count - 1, 7);
        Hunter *keeper = hunter_spawn(game, THING_KEEPER, plan->tasks[0], menace);
        if (keeper) {
            keeper->is_staged = game->is_peaceful;
        }
    }
}

static void step_gate(Game *game) {
    Expedition *expedition = &game->expedition;
    bool is_met = expedition->plan.demand == DEMAND_BEACONS && depth_cold_beacons(game) == 0;
    for (size_t i = 0; i < game->players.count; i++) {
        Player *player = game->players.items[i];
        if (thing_has(player->carried, NEEDED) &&
            position_within(player_position(player), cell_centre(expedition->plan.doorstep), EMBER_RANGE)) {
            player->carried = THING_NONE;
            is_met = true;
        }
    }
    expedition->is_gate_open = is_met;
    if (is_met) {
        game_announce_to_all(game, EVENT_GATE, 0, THING_BEACON);
    } else {
        supply_task(game);
    }
}

static void fill_for_party(Game *game, Vault *vault) {
    VaultParty party = {0};
    bool is_near = false;
    for (size_t i = 0; i < game->players.count; i++) {
        const Player *player = game->players.items[i];
        if (player_is_alive(player)) {
            party.size++;
            party.health += player->hero.health + player->hero.flask;
            party.oil_seconds += player->hero.fuel_ticks / TICKS_PER_SECOND;
            is_near |= position_within(player_position(player), cell_centre(game->expedition.plan.doorstep),
                                       FILLING_RANGE);
        }
    }
    if (is_near) {
        party.health /= party.size;
        party.oil_seconds /= party.size;
        vault_fill_for(game, vault, &party);
        vault->doors.barred = 0;
        if (game_tier_has(game, GATES_WAKE_THE_GLOAM)) {
            Expedition *expedition = &game->expedition;
            expedition->gloam_at = MIN(expedition->gloam_at, expedition->elapsed_ticks + GATE_TO_GLOAM_TICKS);
        }
    }
}

static bool is_held(const Game *game, Position plate) {
    Fixed radius = thing_row(THING_PLATE)->radius;
    for (size_t i = 0; i < game->players.count; i++) {
        const Player *player = game->players.items[i];
        if ((player_has_run(player) && position_within(player_position(player), plate, radius)) ||
            (player->planted_torch && position_within(player->planted_torch->position, plate, radius))) {
            return true;
        }
    }
    return false;
}

static void step_doors(Game *game, Vault *vault) {
    vault->plates_held[0] = vault->plates_held[1] = 0;
    for (int room = 0; vault->plated && room < vault->layout.room_count; room++) {
        for (int plate = 0; plate < 2 && vault->rooms[room].revealed && vault_has_plates(vault, room);
             plate++) {
            vault->plates_held[plate] |= (uint64_t)is_held(game, vault_plate(vault, room, plate)) << room;
        }
    }
    uint64_t guarded = 0;
    uint64_t bypassed = 0; /* Doors into rooms that are open already. */
    uint64_t plated = vault->plated;
    for (int door = 0; door < vault->layout.passage_count; door++) {
        int from = vault->layout.passages[door].from;
        const Room *room = &vault->rooms[from];
        vault->plated &= ~(((vault->plates_held[0] & vault->plates_held[1]) >> from & 1) << door);
        /* Nobody is shut in or out by a room that they have not opened. */
        guarded |= (uint64_t)(game->rules->guards_hold_doors && !game->is_peaceful && room->revealed &&
                              room->guards_slain < room->guards)
                   << door;
        /* A door has no rune on its far side, so it cannot be opened from there. */
        bool is_bypassed = vault->rooms[vault->layout.passages[door].to].revealed;
        bypassed |= (uint64_t)is_bypassed << door;
        guarded |= (uint64_t)(is_bypassed && !room->revealed) << door;
    }
    uint64_t barred = (guarded | vault->plated) & ~(vault->doors.open | vault->doors.opening);
    if (vault->doors.barred & ~barred & ~bypassed || plated != vault->plated) {
        game_announce_to_all(game, EVENT_UNBARRED, 0, THING_PLATE);
    }
    vault->doors.barred = barred;
}

void depth_step(Game *game) {
    game->expedition.elapsed_ticks += game->expedition.elapsed_ticks < INT32_MAX / 2;
    Vault *vault = depth_vault(game);
    if (!vault) {
        return;
    }
    if (!game->expedition.is_gate_open) {
        step_gate(game);
    } else if (vault->doors.barred >> VAULT_GATE) {
        fill_for_party(game, vault);
    } else {
        step_doors(game, vault);
    }
}
