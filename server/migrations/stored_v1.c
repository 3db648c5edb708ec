/* Every number here is part of the format, and follows no constant of the live game. */
#include "server/migrations/stored_v1.h"

#include <string.h>

#define TICK_HIGHEST (INT64_C(1) << 40)
#define SCORE_HIGHEST (INT64_C(1) << 50)

/* Of the text of 0.1.0's built-in vault rules, which every save held a copy of. */
#define BUILT_IN_RULES_HASH UINT64_C(0x94c72362b9bca947)

typedef struct Reader {
    const uint8_t *bytes;
    size_t size, position; /* In bits, the lowest of each byte first. */
    bool failed;
} Reader;

static uint64_t read_bits(Reader *reader, int count) {
    uint64_t value = 0;
    reader->failed |= reader->position + (size_t)count > reader->size;
    for (int bit = 0; bit < count && !reader->failed; bit++, reader->position++) {
        value |= (uint64_t)(reader->bytes[reader->position / 8] >> reader->position % 8 & 1) << bit;
    }
    return value;
}

static int64_t within(Reader *reader, int64_t value, int64_t lowest, int64_t highest) {
    reader->failed |= value < lowest || value > highest;
    return reader->failed ? lowest : value;
}

static int64_t read_range(Reader *reader, int bits, int64_t lowest, int64_t highest) {
    return within(reader, lowest + (int64_t)read_bits(reader, bits), lowest, highest);
}

/* An exponential Golomb code, with the sign in its lowest bit. */
static int64_t read_signed(Reader *reader, int order) {
    int bits = order;
    while (!read_bits(reader, 1) && !reader->failed) {
        reader->failed |= ++bits > 56;
    }
    uint64_t folded = (read_bits(reader, bits) | UINT64_C(1) << bits) - (UINT64_C(1) << order);
    return (int64_t)(folded >> 1 ^ (0 - (folded & 1)));
}

static int64_t read_number(Reader *reader, int64_t highest) {
    return within(reader, read_bits(reader, 1) ? read_signed(reader, 3) : 0, 0, highest);
}

/* `text` has room for `longest` bytes and a zero. */
static void read_text(Reader *reader, char *text, int bits, int64_t longest) {
    int64_t length = read_range(reader, bits, 0, longest);
    for (int64_t i = 0; i < length; i++) {
        text[i] = (char)read_range(reader, 8, 0, 255);
    }
    text[length] = '\0';
    reader->failed |= strlen(text) != (size_t)length;
}

static bool has_ended(Reader *reader) {
    return reader->size - reader->position < 8 &&
           read_bits(reader, (int)(reader->size - reader->position)) == 0 && !reader->failed;
}

bool stored_v1_is(const uint8_t *bytes, size_t size) {
    return size > 0 && bytes[0] == 1;
}

bool stored_v1_hero(const uint8_t *bytes, size_t size, Hero *hero) {
    static const Life lives[] = {LIFE_ALIVE, LIFE_FALLEN, LIFE_DEAD, LIFE_WAITING};
    Reader *reader = &(Reader){bytes, 8 * size, .position = 8};
    Body *body = &hero->body;
    hero->world = read_bits(reader, 64);
    hero->life = lives[read_bits(reader, 2)];
    body->position.x = (uint64_t)read_signed(reader, 13) << 16;
    body->position.y = (uint64_t)read_signed(reader, 13) << 16;
    body->position.depth = (Depth)within(reader, read_number(reader, 9999), 1, 9999);
    body->velocity.x = (Fixed)read_range(reader, 13, -2957, 2957);
    body->velocity.y = (Fixed)read_range(reader, 13, -2957, 2957);
    body->heading = (Angle)(read_bits(reader, 1) ? read_signed(reader, 9) : 0);
    body->pitch = (int8_t)(read_bits(reader, 1) ? read_range(reader, 7, -63, 63) : 0);
    body->ammo = (uint16_t)read_range(reader, 4, 0, 8);
    body->cooldown_ticks = (uint16_t)read_bits(reader, 4);
    body->reload_ticks = (uint16_t)read_number(reader, 78);
    hero->health = (int16_t)read_number(reader, 10000);
    hero->flask = (int16_t)read_number(reader, 10000);
    hero->level = (uint16_t)read_range(reader, 9, 1, 500);
    hero->experience = (uint32_t)read_number(reader, 30 * 500 * 501);
    hero->kills = (uint32_t)read_number(reader, UINT32_MAX);
    hero->score = read_number(reader, SCORE_HIGHEST);
    hero->treasure = read_number(reader, SCORE_HIGHEST);
    hero->age = read_number(reader, TICK_HIGHEST);
    char party[49];
    read_text(reader, party, 6, 48);
    text_clean(hero->party, sizeof hero->party, party);
    return has_ended(reader);
}

static MazeDesc read_maze(Reader *reader) {
    MazeDesc maze = {.seed = read_bits(reader, 64)};
    maze.density_x = (Fixed)read_range(reader, 17, 0, 65536);
    maze.density_y = (Fixed)read_range(reader, 17, 0, 65536);
    return maze;
}

static void read_room(Reader *reader, Vault *vault, int index) {
    static const char *const items[] = {"", "", "trap", "potion", "spring", "key", "chest"};
    int64_t kind = read_range(reader, 3, 0, 6);
    RoomContent content = {.item = thing_named(items[kind])};
    content.health = (int16_t)read_range(reader, 16, INT16_MIN, INT16_MAX);
    content.monsters = (uint8_t)within(reader, read_range(reader, 3, 0, 4), kind == 1, 4);
    content.value = (uint16_t)read_number(reader, UINT16_MAX);
    vault_stock(vault, index, content);
    Room *room = &vault->rooms[index];
    room->revealed = read_bits(reader, 1);
    room->item.spent = read_bits(reader, 1);
    room->item.noticed = read_bits(reader, 1);
    room->guards_slain = (uint8_t)read_range(reader, 3, 0, 4);
    room->item.dry_until = read_number(reader, TICK_HIGHEST);
}

static void read_vault(Reader *reader, Vault *vault, uint64_t seed) {
    VaultDoors *doors = &vault->doors;
    reader->failed |= !read_bits(reader, 1);
    doors->sector.x = (uint32_t)read_bits(reader, 32);
    doors->sector.y = (uint32_t)read_bits(reader, 32);
    doors->sector.depth = (Depth)within(reader, read_number(reader, 9999), 1, 9999);
    doors->open = read_bits(reader, 1) ? read_bits(reader, 64) : 0;
    doors->locked = read_bits(reader, 1) ? read_bits(reader, 64) : 0;
    doors->opening = read_bits(reader, 1) ? read_bits(reader, 64) : 0;
    doors->opening_tick = read_number(reader, TICK_HIGHEST);
    vault->sealed = read_bits(reader, 1);
    vault->last_visit = read_number(reader, TICK_HIGHEST);
    vault_layout_generate(&vault->layout, seed, vault_site(seed, doors->sector));
    for (int room = 0; room < vault->layout.room_count; room++) {
        read_room(reader, vault, room);
    }
}

bool stored_v1_world(const uint8_t *bytes, size_t size, SavedWorld *world) {
    Reader *reader = &(Reader){bytes, 8 * size, 0, false};
    GameSettings *settings = &world->settings;
    within(reader, (int64_t)read_bits(reader, 32), 0x10001, 0x10001); /* The format and the generator. */
    settings->mode = MODE_CLASSIC;
    settings->maze = read_maze(reader);
    settings->party_size = (uint16_t)read_range(reader, 12, 1, 4096);
    char *rules = allocate(65536 + 1, 1);
    read_text(reader, rules, 17, 65536);
    bool is_built_in = hash_bytes(0, rules, strlen(rules)) == BUILT_IN_RULES_HASH;
    settings->vault_rules = is_built_in ? NULL : duplicate(rules, strlen(rules) + 1);
    free(rules);
    world->maze = read_maze(reader);
    world->round = (uint32_t)read_range(reader, 32, 1, UINT32_MAX);
    world->tick = read_number(reader, TICK_HIGHEST);
    world->random.state = read_bits(reader, 64);
    world->starts = (uint32_t)read_bits(reader, 32);
    world->open_parties = (uint32_t)read_bits(reader, 32);
    for (uint64_t count = read_bits(reader, 32); count > 0 && !reader->failed; count--) {
        Vault *vault = allocate(1, sizeof *vault);
        list_add(&world->vaults, vault);
        read_vault(reader, vault, world->maze.seed);
    }
    return has_ended(reader);
}
