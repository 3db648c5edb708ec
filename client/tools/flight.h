/* The scenes that `gloam bench` draws: a camera on the move, with company. */
#pragma once

#include "common/render/scene.h"

typedef enum FlightKind {
    FLIGHT_ORDINARY, /* A fight on the move: a teammate, a hunter and a ghost ahead, and the weapon firing. */
    FLIGHT_GHOST,    /* The same, inside a bursting ghost. */
    FLIGHT_CROWD,    /* 64 players, all in view on an open floor. */
    FLIGHT_CORRIDOR, /* The same fight, looking down a corridor that outruns the torch. */
} FlightKind;

typedef struct Flight Flight;

Flight *flight_create(FlightKind kind, uint64_t seed);
void flight_destroy(Flight *flight);

/* Moves on by a thirtieth of a second. The scene lasts until the next call. */
Scene *flight_next(Flight *flight);
