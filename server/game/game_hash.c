/* A game as one number, by which a playback sees that it has gone another way. */
#include "server/game/core/ghosts.h"
#include "server/game/core/hunter.h"
#include "server/game/core/projectile.h"
#include "server/game/game.h"

#define HASH_ALL(hash, ...)                                                                                  \
    hash_values(hash, (const uint64_t[]){__VA_ARGS__}, COUNT_OF(((const uint64_t[]){__VA_ARGS__})))

static uint64_t hash_values(uint64_t hash, const uint64_t *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        hash = hash_add(hash, values[i]);
    }
    return hash;
}

static uint64_t hash_player(uint64_t hash, const Player *player) {
    const Hero *hero = &player->hero;
    const Body *body = &hero->body;
    for (size_t i = build_count(&hero->build); i-- > 0;) {
        hash = hash_add(hash, hero->build.kinds[i]);
    }
    return HASH_ALL(hash, player->id, player->party_index, (uint64_t)player->vitals.stage_end,
                    (uint64_t)player->next_roamer, player->vitals.outcome, cell_key(player->goal.cell),
                    hero->life, (uint64_t)hero->fuel_ticks, hero->carried_treasure, (uint64_t)hero->health,
                    (uint64_t)hero->flask, hero->experience, hero->kills, (uint64_t)hero->score,
                    (uint64_t)hero->treasure, body->position.x, body->position.y, body->position.depth,
                    body->heading, body->ability_ticks, body->ammo, body->cooldown_ticks, body->reload_ticks);
}

static uint64_t hash_item(uint64_t hash, const Item *item) {
    return HASH_ALL(hash, item->id, item->amount, item->spent, item->noticed, (uint64_t)item->dry_until);
}

static uint64_t hash_vault(uint64_t hash, const Vault *vault) {
    for (const Room *room = vault->rooms; room < vault->rooms + vault->layout.room_count; room++) {
        hash = HASH_ALL(hash_item(hash, &room->item), room->revealed, room->guards, room->guards_slain);
    }
    return HASH_ALL(hash, vault->doors.open, vault->doors.opening, vault->doors.locked);
}

uint64_t game_hash(const Game *game) {
    uint64_t hash =
        HASH_ALL(0, game->world, (uint64_t)game_tick(game), game->random.state, game->shared->last_id,
                 game->is_peaceful, game->expedition.phase, game->expedition.fires_lit,
                 (uint64_t)game->expedition.elapsed_ticks, game->expedition.gloam.x,
                 (uint64_t)game->expedition.fight.health, game->expedition.fight.threat_count);
    for (size_t i = 0; i < game->players.count; i++) {
        hash = hash_player(hash, game->players.items[i]);
    }
    for (size_t i = 0; i < game->vaults.count; i++) {
        hash = hash_vault(hash, game->vaults.items[i]);
    }
    for (size_t i = 0; i < game->items.count; i++) {
        hash = hash_item(hash, game->items.items[i]);
    }
    for (size_t i = 0; i < game->projectiles.count; i++) {
        const Projectile *projectile = game->projectiles.items[i];
        hash = HASH_ALL(hash, projectile->id, projectile->position.x, projectile->position.y);
    }
    for (size_t i = 0; i < game->hunters.count; i++) {
        const Hunter *hunter = game->hunters.items[i];
        hash = HASH_ALL(hash, hunter->id, hunter->position.x, hunter->position.y, hunter->heading,
                        hunter->look.pose, (uint64_t)hunter->health, hunter->prey);
    }
    for (size_t i = 0; i < game->active_ghosts.count; i++) {
        const ActiveGhost *active = game->active_ghosts.items[i];
        hash = HASH_ALL(hash, active->ghost.key, active->state.pose, (uint64_t)active->state.start,
                        active->state.life);
    }
    return hash;
}
