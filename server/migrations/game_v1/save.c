#include "server/migrations/game_v1/save.h"

#include "server/migrations/game_v1/vault.h"

#include <assert.h>
#include <string.h>

#define SAVE_FORMAT 1

/* Generous bounds. */
#define VAULTS_MAX 65536
#define HEAD_BYTES 256
#define VAULT_BYTES (64 + 32 * VAULT_MAX_ROOMS)

typedef struct SaveHead {
    uint32_t generator;
    GameSettings settings;
    MazeDesc maze; /* Of this round. */
    uint32_t round;
    Tick tick;
} SaveHead;

static void wire_head(Wire *wire, SaveHead *head, char *rules) {
    WIRE_BITS(wire, head->generator, 16);
    v1_wire_maze(wire, &head->settings.maze);
    WIRE_RANGE(wire, head->settings.party_size, 1, PLAYER_SLOTS);
    v1_wire_text(wire, rules, VAULT_RULES_LIMIT + 1);
    v1_wire_maze(wire, &head->maze);
    WIRE_RANGE(wire, head->round, 1, UINT32_MAX);
    WIRE_NUMBER(wire, head->tick, TICK_MAX);
    /* Any game that is loaded must have time left to run. */
    wire_require(wire, !wire_is_reading(wire) || head->tick <= TICK_MAX / 2);
}

static void wire_room(Wire *wire, RoomContent *content, Room *room) {
    WIRE_RANGE(wire, content->kind, 0, ROOM_KIND_COUNT - 1);
    WIRE_RANGE(wire, content->health, INT16_MIN, INT16_MAX);
    WIRE_RANGE(wire, content->monsters, 0, ROOM_MAX_MONSTERS);
    wire_require(wire, content->kind != ROOM_GUARDS || content->monsters > 0);
    WIRE_NUMBER(wire, content->value, UINT16_MAX);
    WIRE_FLAG(wire, room->revealed);
    WIRE_FLAG(wire, room->spent);
    WIRE_FLAG(wire, room->noticed);
    WIRE_RANGE(wire, room->guards_slain, 0, ROOM_MAX_MONSTERS);
    WIRE_NUMBER(wire, room->dry_until, TICK_MAX);
}

static void wire_vault(Wire *wire, Game *game, Vault *vault) {
    VaultDoors doors = vault ? vault->doors : (VaultDoors){0};
    v1_wire_doors(wire, &doors, &(VaultDoors){0});
    if (!vault) {
        wire_require(
            wire, doors.sector.depth >= 1 && !v1_vault_find(game, doors.sector) &&
                      cell_equal(vault_site(maze_desc(game->terrain.maze).seed, doors.sector), doors.sector));
        if (wire->failed) {
            return;
        }
        vault = v1_vault_add(game, doors.sector);
        vault->doors = doors;
    }
    WIRE_FLAG(wire, vault->sealed);
    WIRE_NUMBER(wire, vault->last_visit, TICK_MAX);
    for (int room = 0; room < vault->layout.room_count; room++) {
        wire_room(wire, &vault->filling.rooms[room], &vault->rooms[room]);
    }
}

static void wire_round(Wire *wire, Game *game) {
    WIRE_U64(wire, game->random.state);
    WIRE_BITS(wire, game->starts, 32);
    WIRE_BITS(wire, game->open_parties, 32);
    uint32_t count = wire_bits(wire, (uint32_t)game->vaults.count, 32);
    wire_require(wire, count <= VAULTS_MAX || !wire_is_reading(wire));
    for (size_t i = 0; i < count && !wire->failed; i++) {
        wire_vault(wire, game, wire_is_reading(wire) ? NULL : game->vaults.items[i]);
    }
}

uint8_t *v1_game_save(Game *game, size_t *size) {
    size_t capacity = HEAD_BYTES + strlen(game->rules_text) + game->vaults.count * VAULT_BYTES;
    Wire wire = v1_wire_writer(reallocate(NULL, capacity, 1), capacity);
    SaveHead head = {V1_GENERATOR_VERSION, game->settings, maze_desc(game->terrain.maze), game->round,
                     game_tick(game)};
    wire_bits(&wire, SAVE_FORMAT, 16);
    wire_head(&wire, &head, game->rules_text);
    wire_round(&wire, game);
    *size = v1_wire_finish(&wire);
    assert(*size > 0);
    return wire.out;
}

Game *v1_game_load(const uint8_t *bytes, size_t size) {
    Wire wire = v1_wire_reader(bytes, size);
    SaveHead head = {0};
    char *rules = allocate(VAULT_RULES_LIMIT + 1, 1);
    wire_require(&wire, wire_bits(&wire, 0, 16) == SAVE_FORMAT);
    wire_head(&wire, &head, rules);
    head.settings.rules = rules;
    bool has_head = !wire.failed && head.generator == V1_GENERATOR_VERSION;
    Game *game = has_head ? v1_game_create(head.settings, head.round, head.tick) : NULL;
    free(rules);
    if (game) {
        v1_game_set_maze(game, head.maze);
        wire_round(&wire, game);
        v1_wire_finish(&wire);
    }
    if (wire.failed) {
        v1_game_destroy(game);
        return NULL;
    }
    return game;
}
