/* Keeps peaks below full scale without distorting them, by looking one block ahead. */
#pragma once

#include "client/sound/block.h"

/* All zero is at rest. */
typedef struct Limiter {
    Block waiting;
    float waiting_cut; /* The share of its level that the waiting block must lose. */
    float cut;
} Limiter;

/* Takes a block, and puts the previous one in its place. */
void limiter_render(Limiter *limiter, Block *block);
