#include "client/bot/vault_search.h"

#define BIT(number) (UINT64_C(1) << (number))

static uint64_t revealed_rooms(const VaultLayout *layout, uint64_t opened) {
    uint64_t rooms = BIT(0);
    for (int door = 0; door < layout->passage_count; door++) {
        if (opened & BIT(door)) {
            rooms |= BIT(layout->passages[door].from) | BIT(layout->passages[door].to);
        }
    }
    return rooms;
}

static Cell cell_before(const VaultLayout *layout, Passage passage, int room) {
    Cell cell = cell_shift(layout->sector, passage.doorway.x, passage.doorway.y);
    return passage.from == room ? cell : cell_beside(cell, passage.doorway.side);
}

VaultSearch vault_search_survey(const VaultLayout *layout, const VaultDoors *doors, int room) {
    VaultDoors known = doors ? *doors : (VaultDoors){0};
    VaultSearch vault_search = {.revealed = revealed_rooms(layout, known.open | known.opening),
                                .reachable = BIT(room)};
    uint8_t queue[VAULT_MAX_ROOMS] = {(uint8_t)room};
    for (size_t head = 0, tail = 1; head < tail; head++) {
        for (int door = 0; door < layout->passage_count; door++) {
            Passage passage = layout->passages[door];
            uint8_t beyond = passage.from == queue[head] ? passage.to : passage.from;
            if ((passage.from != queue[head] && passage.to != queue[head]) || known.locked & BIT(door) ||
                vault_search.reachable & BIT(beyond)) {
                continue;
            }
            vault_search.reachable |= BIT(beyond);
            queue[tail++] = beyond;
            if (!vault_search.has_frontier && !(vault_search.revealed & BIT(beyond))) {
                vault_search.has_frontier = true;
                vault_search.frontier = cell_before(layout, passage, queue[head]);
            }
        }
    }
    return vault_search;
}
