/* Passages are listed in the order of the rooms that they leave, so one pass over them follows every path. */
#include "server/vault/routes.h"

#include <assert.h>

#define ROOM(index) ((RoomSet)1 << (index))

/* More health than anybody has. */
#define HOPELESS (INT32_MAX / 2)

RoomSet routes_next_rooms(const VaultLayout *layout, RoomSet rooms) {
    RoomSet next = 0;
    for (const Passage *passage = layout->passages; passage < layout->passages + layout->passage_count;
         passage++) {
        next |= (rooms >> passage->from & 1) << passage->to;
    }
    return next;
}

static int draw_room(RoomSet rooms, Random *random) {
    for (uint32_t skipped = random_below(random, (uint32_t)__builtin_popcountll(rooms)); skipped > 0;
         skipped--) {
        rooms &= rooms - 1;
    }
    return __builtin_ctzll(rooms);
}

RoomSet routes_draw_path(const VaultLayout *layout, Random *random) {
    RoomSet path = ROOM(0);
    for (int room = 0; room < layout->room_count - 1; path |= ROOM(room)) {
        room = draw_room(routes_next_rooms(layout, ROOM(room)), random);
    }
    return path;
}

/* The rooms that can be reached without entering a deadly one. Empty if one of them has no such way on. */
static RoomSet reach_around(const VaultLayout *layout, RoomSet deadly) {
    assert(layout->room_count > 0);
    RoomSet reached = ROOM(0);
    RoomSet leading_on = ROOM(layout->room_count - 1);
    for (const Passage *passage = layout->passages; passage < layout->passages + layout->passage_count;
         passage++) {
        if (reached & ROOM(passage->from) && !(deadly & ROOM(passage->to))) {
            reached |= ROOM(passage->to);
            leading_on |= ROOM(passage->from);
        }
    }
    return reached & ~leading_on ? 0 : reached;
}

/* One branch of a room that can be made deadly too, or none. */
static RoomSet draw_deadly_branch(const VaultLayout *layout, RoomSet deadly, int fork, Random *random) {
    for (RoomSet branches = routes_next_rooms(layout, ROOM(fork)) & ~deadly; branches;) {
        RoomSet branch = ROOM(draw_room(branches, random));
        if (reach_around(layout, deadly | branch) & ROOM(fork)) {
            return branch;
        }
        branches &= ~branch;
    }
    return 0;
}

bool routes_plan_deadly_rooms(const VaultLayout *layout, int32_t percent, Random *random,
                              RoomPlacement *places) {
    if (percent <= 0) {
        return false;
    }
    RoomSet deadly = 0;
    for (int room = 0; room < layout->room_count; room++) {
        if (random_percent(random, (uint32_t)percent)) {
            deadly |= draw_deadly_branch(layout, deadly, room, random);
        }
    }
    for (int room = 0; !deadly && room < layout->room_count; room++) {
        deadly = draw_deadly_branch(layout, 0, room, random);
    }
    RoomSet safe = reach_around(layout, deadly);
    for (int room = 0; room < layout->room_count; room++) {
        places[room] = safe & ROOM(room) ? PLACE_ANYWHERE : deadly & ROOM(room) ? PLACE_DEADLY : PLACE_BEYOND;
    }
    return deadly != 0;
}

/* For each room, the rooms of the path from it to the exit that takes the least health to survive. */
static void find_easiest_ways(const VaultLayout *layout, const int32_t *gains, HealthBudget budget,
                              RoomSet *ways) {
    int32_t need_after[VAULT_MAX_ROOMS];
    for (int room = 0; room < layout->room_count; room++) {
        need_after[room] = room == layout->room_count - 1 ? budget.fatal + 1 : HOPELESS;
        ways[room] = ROOM(room);
    }
    for (int i = layout->passage_count; i-- > 0;) {
        Passage passage = layout->passages[i];
        /* No potion gives more than the ceiling, so such a way is worse than any that can be survived. */
        int32_t need = need_after[passage.to] > budget.ceiling
                           ? HOPELESS - 1
                           : MAX(need_after[passage.to] - gains[passage.to], budget.fatal + 1);
        if (need < need_after[passage.from]) {
            need_after[passage.from] = need;
            ways[passage.from] = ROOM(passage.from) | ways[passage.to];
        }
    }
}

static bool every_path_survives(const VaultLayout *layout, const int32_t *gains, HealthBudget budget,
                                RoomSet rooms) {
    int32_t worst[VAULT_MAX_ROOMS] = {MIN(budget.start + gains[0], budget.ceiling)};
    for (int room = 1; room < layout->room_count; room++) {
        worst[room] = budget.ceiling;
    }
    bool survives = worst[0] > budget.fatal;
    for (int i = 0; survives && i < layout->passage_count; i++) {
        Passage passage = layout->passages[i];
        if (rooms & ROOM(passage.from) && rooms & ROOM(passage.to)) {
            worst[passage.to] = MIN(worst[passage.to], worst[passage.from] + gains[passage.to]);
            survives = worst[passage.to] > budget.fatal;
        }
    }
    return survives;
}

RoomSet routes_find_safe_rooms(const VaultLayout *layout, const int32_t *gains, HealthBudget budget) {
    RoomSet ways[VAULT_MAX_ROOMS];
    find_easiest_ways(layout, gains, budget, ways);
    RoomSet safe = 0;
    for (int room = 0; room < layout->room_count; room++) {
        bool is_next = !(safe & ROOM(room)) && (room == 0 || routes_next_rooms(layout, safe) & ROOM(room));
        if (is_next && every_path_survives(layout, gains, budget, safe | ways[room])) {
            safe |= ways[room];
        }
    }
    return safe;
}
