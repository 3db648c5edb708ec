/* A game as one number, by which a playback sees that it has gone another way. */
#include "server/migrations/game_v1/ghosts.h"
#include "server/migrations/game_v1/hunter.h"
#include "server/migrations/game_v1/save.h"

#define HASH_ALL(hash, ...)                                                                                  \
    hash_values(hash, (const uint64_t[]){__VA_ARGS__}, COUNT_OF(((const uint64_t[]){__VA_ARGS__})))

static uint64_t hash_values(uint64_t hash, const uint64_t *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        hash = hash_add(hash, values[i]);
    }
    return hash;
}

static uint64_t hash_player(uint64_t hash, Player *player) {
    uint8_t bytes[HERO_BYTES_LIMIT];
    Wire wire = v1_wire_writer(bytes, sizeof bytes);
    v1_wire_hero(&wire, &player->hero);
    return HASH_ALL(hash_bytes(hash, bytes, v1_wire_finish(&wire)), player->id, player->seat,
                    (uint64_t)player->stage_end, (uint64_t)player->next_stalker, player->outcome,
                    cell_key(player->goal.cell));
}

uint64_t v1_game_hash(Game *game) {
    size_t size;
    uint8_t *saved = v1_game_save(game, &size);
    uint64_t hash = hash_bytes(0, saved, size);
    free(saved);
    for (size_t i = 0; i < game->players.count; i++) {
        hash = hash_player(hash, game->players.items[i]);
    }
    for (size_t i = 0; i < game->hunters.count; i++) {
        const Hunter *hunter = game->hunters.items[i];
        hash = HASH_ALL(hash, hunter->id, hunter->position.x, hunter->position.y, hunter->heading,
                        hunter->pose, (uint64_t)hunter->health, hunter->prey);
    }
    for (size_t i = 0; i < game->haunts.count; i++) {
        const Haunt *haunt = game->haunts.items[i];
        hash = HASH_ALL(hash, haunt->ghost.key, haunt->state.phase, (uint64_t)haunt->state.start,
                        haunt->state.life);
    }
    return hash;
}

uint32_t v1_chunk_checksum(const uint8_t *bytes, size_t size) {
    return (uint32_t)hash_bytes(size, bytes, size);
}
