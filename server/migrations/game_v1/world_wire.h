/* The world's own types on a Wire: for saves and recordings. */
#pragma once

#include "server/migrations/game_v1/body.h"
#include "server/migrations/game_v1/wire.h"

void v1_wire_maze(Wire *wire, MazeDesc *maze);

/* These write what differs from `base`, which may be all zero. */
void v1_wire_cell(Wire *wire, Cell *cell, Cell base);
void v1_wire_doors(Wire *wire, VaultDoors *doors, const VaultDoors *base);
void v1_wire_body(Wire *wire, Body *body, const Body *base);
void v1_wire_input(Wire *wire, Input *input, const Input *base);
