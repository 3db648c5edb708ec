#include "server/game/guards.h"

#include "server/game/core/hunter.h"

static const int8_t posts[][2] = {{0, 0}, {1, 1}, {-1, -1}, {1, -1}, {-1, 1}, {1, 0}, {-1, 0}};

static bool guards_at_cost(const ThingRow *row, int cost) {
    return row->traits & KEEPS_TO_ROOM && cost >= row->spawn.least_cost &&
           (row->spawn.most_cost == 0 || cost <= row->spawn.most_cost);
}

void guards_post(Game *game, Vault *vault, int index) {
    if (game->is_peaceful) {
        return;
    }
    Room *room = &vault->rooms[index];
    for (size_t i = 0; i < COUNT_OF(posts) && room->guards_posted + room->guards_slain < room->guards; i++) {
        /* The same post of the same room always gets the same kind. */
        Cell cell = cell_shift(position_cell(room->item.position), posts[i][0], posts[i][1]);
        ThingKind kind =
            mode_choose_thing(game->settings.mode, guards_at_cost, room->guard_cost / room->guards,
                              hash_add(game->world, cell_key(cell)));
        ThingKind named = room->guard_kinds[room->guards_posted + room->guards_slain];
        Hunter *guard = hunter_spawn(game, named != THING_NONE ? named : kind, cell, 0);
        if (!guard) {
            continue;
        }
        GuardStrength strength = game->rules->guard_strengths[room->guards];
        int percent = growth_at(game->rules->guard_health_percent, MAX(cell.depth - 2, 0));
        int damage = (room->guard_cost * 100 + strength.blows_percent / 2) / strength.blows_percent;
        guard->health = guard->full_health = (int16_t)(strength.health * percent / 100);
        guard->damage = (int16_t)CLAMP(damage, 1, HEALTH_MAX);
        guard->vault = vault;
        guard->room = index;
        room->guards_posted++;
    }
}
