#include "client/bots/survey.h"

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

Survey survey_vault(const VaultLayout *layout, const VaultDoors *doors, int room) {
    VaultDoors known = doors ? *doors : (VaultDoors){0};
    Survey survey = {.revealed = revealed_rooms(layout, known.open | known.opening), .reachable = BIT(room)};
    uint8_t queue[VAULT_MAX_ROOMS] = {(uint8_t)room};
    for (size_t head = 0, tail = 1; head < tail; head++) {
        for (int door = 0; door < layout->passage_count; door++) {
            Passage passage = layout->passages[door];
            uint8_t beyond = passage.from == queue[head] ? passage.to : passage.from;
            if ((passage.from != queue[head] && passage.to != queue[head]) || known.locked & BIT(door) ||
                survey.reachable & BIT(beyond)) {
                continue;
            }
            survey.reachable |= BIT(beyond);
            queue[tail++] = beyond;
            if (!survey.has_frontier && !(survey.revealed & BIT(beyond))) {
                survey.has_frontier = true;
                survey.frontier = cell_before(layout, passage, queue[head]);
            }
        }
    }
    return survey;
}
