#include "server/migrations/game_v1/guards.h"

#include "server/migrations/game_v1/hunter.h"

/* A lone guard that is to cost this much is a brute. */
#define BRUTE_COST 18

typedef struct Strength {
    int16_t health;
    int16_t blows_percent; /* How many blows the room's guards land on an ordinary bot in all. */
} Strength;

/* By the number of guards. The more there are, the longer the last of them has to strike. */
static const Strength strengths[ROOM_MAX_MONSTERS + 1] = {
    {0}, {200, 105}, {125, 195}, {100, 288}, {100, 470}};

static const int8_t posts[][2] = {{0, 0}, {1, 1}, {-1, -1}, {1, -1}, {-1, 1}, {1, 0}, {-1, 0}};

/* Heroes hit harder by the time they get deep, and a room must still cost its score. */
static int toughness_percent(Depth depth) {
    return 100 + 3 * CLAMP(depth - 2, 0, 8);
}

void v1_guards_post(Game *game, Vault *vault, int room) {
    RoomContent content = vault->filling.rooms[room];
    if (content.kind != ROOM_GUARDS) {
        return;
    }
    int cost = MAX(-content.health, 1);
    bool is_brute = cost >= BRUTE_COST * content.monsters;
    Strength strength = strengths[content.monsters];
    HunterDesc desc = {
        .breed = is_brute ? BREED_BRUTE : BREED_GUARD,
        .health = (int16_t)(strength.health * toughness_percent(vault->layout.sector.depth) / 100),
        .damage =
            (int16_t)CLAMP((cost * 100 + strength.blows_percent / 2) / strength.blows_percent, 1, HEALTH_MAX),
        .speed = FIXED_RATIO(22, 10 * TICKS_PER_SECOND),
        .vault = vault,
        .room = room};
    const Room *state = &vault->rooms[room];
    for (size_t i = 0; i < COUNT_OF(posts) && state->guards_posted + state->guards_slain < content.monsters;
         i++) {
        desc.cell = cell_shift(vault_room_middle(&vault->layout, room), posts[i][0], posts[i][1]);
        v1_hunter_spawn(game, &desc);
    }
}
