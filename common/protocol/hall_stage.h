/* How far a party has got with a warden. */
#pragma once

#include "common/base/tick.h"

/* Recordings hold these numbers, so a new one goes last. */
typedef enum HallStage {
    HALL_NONE,
    HALL_GATHERING, /* Somebody has come down, and the warden sleeps until the rest have. */
    HALL_FIGHT,
    HALL_ENDING, /* The last warden has fallen, and the day breaks. */
    HALL_OPEN,   /* The warden is down, and the way down is open. */
    HALL_STAGE_COUNT,
} HallStage;

#define WARDEN_FULL_HEALTH 10000

#define ENDING_TICKS TICKS_FROM_MS(22000)
