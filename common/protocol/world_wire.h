/* The world's own types on a Wire. */
#pragma once

#include "common/protocol/wire.h"
#include "common/world/body.h"

/* The tick nearest to `near` that ends in these 16 bits. */
static inline Tick tick_from_low_bits(uint16_t low_bits, Tick near) {
    return near + (int16_t)(uint16_t)(low_bits - (uint16_t)near);
}

void wire_maze(Wire *wire, MazeDesc *maze);

/* These write what differs from `base`, which may be all zero. */
void wire_cell(Wire *wire, Cell *cell, Cell base);
void wire_doors(Wire *wire, VaultDoors *doors, const VaultDoors *base);
void wire_body(Wire *wire, Body *body, const Body *base);
void wire_input(Wire *wire, Input *input, const Input *base);
