#include "server/game/guards.h"

#include "server/game/core/hunter.h"
#include "server/game/core/player.h"

/* Endless play goes far deeper than any blow need grow. */
#define DAMAGE_DEPTHS_MAX 100

static const int8_t posts[][2] = {{0, 0}, {1, 1}, {-1, -1}, {1, -1}, {-1, 1}, {1, 0}, {-1, 0}};

static bool guards_at_cost(const ThingRow *row, int cost) {
    return row->traits & KEEPS_TO_ROOM && cost >= row->spawn.least_cost &&
           (row->spawn.most_cost == 0 || cost <= row->spawn.most_cost);
}

static int count_mates(const Game *game) {
    int standing = 0;
    for (size_t i = 0; i < game->players.count && standing < VAULT_PARTY_MAX; i++) {
        standing += player_is_alive(game->players.items[i]);
    }
    return MAX(standing - 1, 0);
}

typedef struct GuardShare {
    int health_percent, damage_percent;
} GuardShare;

/* Guards that the rules name share their room's strength in the proportions of their rows. */
static GuardShare share_of(const Room *room, ThingKind named) {
    int count = 0;
    int health = 0;
    int damage = 0;
    for (int i = 0; i < room->guards; i++) {
        count += room->guard_kinds[i] != THING_NONE;
        health += thing_row(room->guard_kinds[i])->enemy.health.base;
        damage += thing_row(room->guard_kinds[i])->enemy.damage.base;
    }
    const EnemyRow *row = &thing_row(named)->enemy;
    return named == THING_NONE ? (GuardShare){100, 100}
                               : (GuardShare){100 * count * row->health.base / MAX(health, 1),
                                              100 * count * row->damage.base / MAX(damage, 1)};
}

/* A party fires more shots, so its guards must take more to land as many blows. */
static void arm(const Game *game, Hunter *guard, const Room *room, GuardShare share) {
    const Rules *rules = game->rules;
    GuardStrength strength = rules->guard_strengths[room->guards];
    int percent = growth_at(rules->guard_health_percent, MAX(guard->cell.depth - 2, 0));
    int health = strength.health * percent / 100 * share.health_percent / 100;
    health += health * rules->guard_health_percent_per_mate * count_mates(game) / 100;
    int kept_percent = rules->hunters_have_tactics ? hunter_row(guard)->room_health_percent : 0;
    health = kept_percent > 0 ? health * kept_percent / 100 : health;
    int damage =
        (room->guard_cost * share.damage_percent + strength.blows_percent / 2) / strength.blows_percent;
    if (rules->guard_blow_limit > 0 && damage > rules->guard_blow_limit) {
        health = MIN(health, HEALTH_MAX) * damage / rules->guard_blow_limit;
        damage = rules->guard_blow_limit;
    }
    damage +=
        damage * rules->guard_damage_percent_per_depth * MIN(guard->cell.depth - 1, DAMAGE_DEPTHS_MAX) / 100;
    guard->health = guard->full_health = (int16_t)CLAMP(health, 1, HEALTH_MAX);
    guard->damage = (int16_t)CLAMP(damage, 1, HEALTH_MAX);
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
        arm(game, guard, room, share_of(room, named));
        guard->vault = vault;
        guard->room = index;
        room->guards_posted++;
    }
}
