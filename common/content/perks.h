/* Named amounts that change the rules for one hero. A rule asks for an amount, never for what gave it. */
#pragma once

#include "common/base/util.h"

typedef enum Perk {
#define PERK(id, ...) PERK_##id,
#include "common/content/perks.def"
    PERK_COUNT
} Perk;

typedef struct Perks {
    int16_t amounts[PERK_COUNT];
} Perks;

/* For a row: `.perks = PERKS([PERK_HEALTH] = 20, [PERK_SPEED_PERCENT] = -5)`. */
#define PERKS(...)                                                                                           \
    {                                                                                                        \
        { __VA_ARGS__ }                                                                                      \
    }

/* Room for what any row's perks come to in words. */
#define PERKS_TEXT_SIZE 320

const char *perk_name(Perk perk);

/* A sentence for each amount that is not 0. */
void perks_describe(const Perks *perks, char text[PERKS_TEXT_SIZE]);

/* `value`, raised or lowered by a percentage. No pile of losses takes away more than nine tenths. */
static inline int32_t perk_scale(int32_t value, int percent) {
    return (int32_t)((int64_t)value * MAX(100 + percent, 10) / 100);
}
