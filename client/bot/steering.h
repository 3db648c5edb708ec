/* A bot's mouse and keys. They carry out its last thought until the next, at a person's pace. */
#pragma once

#include "client/core/client.h"

/* What a bot means to do. */
typedef struct Intent {
    Angle look;
    int8_t pitch;
    Offset walk; /* On the map, of any length. Zero stands still. */
    bool fire, reload, swap, shutter, sprint, use;
    bool ability;
} Intent;

typedef struct Steering {
    Angle heading; /* Where the turns so far have led. Set it afresh from each View. */
    int8_t pitch;
} Steering;

Controls steering_move(Steering *steering, const Intent *intent, Micros elapsed);
