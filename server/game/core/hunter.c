#include "server/game/core/hunter.h"
#include "server/game/core/fight.h"

#include "server/game/core/player.h"

#include "common/world/ray.h"

/* For which a wound keeps a hunter from calling others. */
#define SILENCE_TICKS TICKS_FROM_MS(2500)

static Footprint footprint(Position position) {
    return (Footprint){(uint32_t)(position.x >> 16), (uint32_t)(position.y >> 16)};
}

void hunter_leave_trail(const Game *game, Hunter *hunter) {
    hunter->trail[(uint64_t)game_tick(game) % TRAIL_TICKS] = footprint(hunter->position);
}

Position hunter_position_at(const Hunter *hunter, Tick tick) {
    Footprint now = footprint(hunter->position);
    Footprint then = hunter->trail[(uint64_t)tick % TRAIL_TICKS];
    return position_add(hunter->position, (Offset){(Fixed)(then.x - now.x), (Fixed)(then.y - now.y)});
}

void hunter_set_pose(const Game *game, Hunter *hunter, Pose pose) {
    hunter->look.pose = (uint8_t)pose;
    hunter->pose_tick = game_tick(game);
}

Hunter *hunter_spawn(Game *game, ThingKind kind, Cell cell, int menace) {
    if (id_map_get(&game->hunter_by_cell, cell_key(cell))) {
        return NULL;
    }
    const EnemyRow *row = &thing_row(kind)->enemy;
    const VaultLayout *layout = maze_vault(game->terrain.maze, cell);
    Fixed speed = FIXED_RATIO(growth_at(row->speed, menace), 100 * TICKS_PER_SECOND);
    Hunter *hunter = allocate(1, sizeof *hunter);
    *hunter = (Hunter){.id = game_new_id(game),
                       .look = {.kind = (uint8_t)kind, .pose = POSE_ASLEEP, .health = LOOK_FULL_HEALTH},
                       .position = cell_centre(cell),
                       .heading = (Angle)random_next(&game->random),
                       .damage = (int16_t)MIN(growth_at(row->damage, menace), HEALTH_MAX),
                       .speed = MIN(speed, game->rules->enemy_speed_limit),
                       .room = layout ? vault_room_at(layout, cell) : -1,
                       .cell = cell,
                       .next = cell};
    hunter->health = hunter->full_health = (int16_t)CLAMP(growth_at(row->health, menace), 1, HEALTH_MAX);
    for (size_t i = 0; i < TRAIL_TICKS; i++) {
        hunter->trail[i] = footprint(hunter->position);
    }
    id_map_put(&game->hunter_by_cell, cell_key(cell), hunter);
    list_add(&game->hunters, hunter);
    return hunter;
}

static void leave_post(Game *game, const Hunter *hunter, bool is_slain) {
    id_map_remove(&game->hunter_by_cell, cell_key(hunter->cell));
    id_map_remove(&game->hunter_by_cell, cell_key(hunter->next));
    if (hunter->vault) {
        Room *room = &hunter->vault->rooms[hunter->room];
        room->guards_posted--;
        room->guards_slain = (uint8_t)(room->guards_slain + is_slain);
    }
}

void hunter_remove(Game *game, size_t index) {
    Hunter *hunter = game->hunters.items[index];
    if (hunter->look.pose != POSE_SPENT) {
        leave_post(game, hunter, false);
    }
    list_remove_at(&game->hunters, index);
    free(hunter);
}

void hunters_dismiss(Game *game, const Vault *vault) {
    for (size_t i = game->hunters.count; i-- > 0;) {
        if (((const Hunter *)game->hunters.items[i])->vault == vault) {
            hunter_remove(game, i);
        }
    }
}

void hunters_index(Game *game) {
    grid_reset(&game->hunter_grid, game->hunters.count, GRID_SIDE);
    for (size_t i = 0; i < game->hunters.count; i++) {
        grid_add(&game->hunter_grid, ((const Hunter *)game->hunters.items[i])->position);
    }
}

void hunter_wake(const Game *game, Hunter *hunter, const Player *prey) {
    hunter->prey = prey->id;
    hunter->last_seen = game_tick(game);
    if (hunter->look.pose == POSE_ASLEEP) {
        hunter_set_pose(game, hunter, POSE_READY);
        hunter->path_length = hunter->widenings = 0;
        hunter->next_search = 0;
    }
}

void hunter_hit(Game *game, Hunter *hunter, Player *shooter, int damage) {
    ThingKind kind = hunter->look.kind;
    damage = thing_is_warden(kind) ? fight_harm_warden(game, shooter, damage) : damage;
    hunter->health = (int16_t)MAX(hunter->health - damage, 0);
    hunter->look.health = look_health(hunter->health, hunter->full_health);
    if (hunter->health > 0) {
        if (hunter->look.pose == POSE_WINDING_UP && hunter_row(hunter)->call_range > 0) {
            hunter_set_pose(game, hunter, POSE_READY);
            hunter->next_attack = game_tick(game) + SILENCE_TICKS;
        }
        if (shooter && thing_has(kind, ROAMS | FLEES) && hunter->look.pose != POSE_WINDING_UP) {
            hunter_wake(game, hunter, shooter);
        }
        return;
    }
    hunter_set_pose(game, hunter, POSE_SPENT);
    hunter->prey = shooter ? shooter->id : 0;
    leave_post(game, hunter, true);
    if (hunter_row(hunter)->drop != THING_NONE) {
        item_drop(game, hunter_row(hunter)->drop, hunter->position);
    }
    if (shooter) {
        shooter->hero.kills += shooter->hero.kills < UINT32_MAX;
        game_announce(game, shooter, EVENT_KILL, player_earn(game, shooter, thing_row(kind)->points), kind);
    }
}

bool hunter_may_enter(const Game *game, const Hunter *hunter, Cell cell) {
    if (!thing_has(hunter->look.kind, KEEPS_TO_ROOM) && !hunter->vault) {
        return true;
    }
    const VaultLayout *layout = maze_vault(game->terrain.maze, cell);
    return (layout ? vault_room_at(layout, cell) : -1) == hunter->room;
}

bool hunter_is_dozing(const Hunter *hunter) {
    return hunter->look.pose == POSE_ASLEEP && thing_has(hunter->look.kind, ROAMS) &&
           !look_is_disguised(hunter->look);
}

bool hunter_is_within(const Game *game, const Hunter *hunter, const Player *player, Fixed range) {
    return position_within(hunter->position, player_position(player), range) &&
           ray_is_clear(&game->terrain, hunter->position, player_position(player));
}
