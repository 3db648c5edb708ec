#include "common/protocol/world_wire.h"

void wire_cell(Wire *wire, Cell *cell, Cell base) {
    if (!wire_flag(wire, !cell_equal(*cell, base))) {
        *cell = base;
        return;
    }
    WIRE_BITS(wire, cell->x, 32);
    WIRE_BITS(wire, cell->y, 32);
    WIRE_NUMBER(wire, cell->depth, DEPTH_MAX);
}

void wire_maze(Wire *wire, MazeDesc *maze) {
    WIRE_U64(wire, maze->seed);
    WIRE_RANGE(wire, maze->density_x, 0, FIXED_ONE);
    WIRE_RANGE(wire, maze->density_y, 0, FIXED_ONE);
}

static uint64_t wire_door_set(Wire *wire, uint64_t set, uint64_t base) {
    return wire_flag(wire, set != base) ? wire_u64(wire, set) : base;
}

void wire_doors(Wire *wire, VaultDoors *doors, const VaultDoors *base) {
    wire_cell(wire, &doors->sector, base->sector);
    doors->open = wire_door_set(wire, doors->open, base->open);
    doors->locked = wire_door_set(wire, doors->locked, base->locked);
    doors->barred = wire_door_set(wire, doors->barred, base->barred);
    doors->opening = wire_door_set(wire, doors->opening, base->opening);
    WIRE_CHANGE(wire, doors->opening_tick, base->opening_tick, TICK_MAX);
}

/* Bodies move in whole Fixed steps, so the low 16 bits of a coordinate are always zero. */
static uint64_t wire_coordinate(Wire *wire, uint64_t value, uint64_t base) {
    return base + ((uint64_t)wire_signed(wire, (int64_t)(value - base) >> 16, 13) << 16);
}

static void wire_aim(Wire *wire, Angle *heading, int8_t *pitch, Angle base_heading, int8_t base_pitch) {
    bool turned = wire_flag(wire, *heading != base_heading);
    *heading =
        (Angle)(base_heading + (turned ? wire_signed(wire, angle_turn(base_heading, *heading), 9) : 0));
    if (wire_flag(wire, *pitch != base_pitch)) {
        WIRE_RANGE(wire, *pitch, -PITCH_LIMIT, PITCH_LIMIT);
    } else {
        *pitch = base_pitch;
    }
}

void wire_body(Wire *wire, Body *body, const Body *base) {
    body->position.x = wire_coordinate(wire, body->position.x, base->position.x);
    body->position.y = wire_coordinate(wire, body->position.y, base->position.y);
    WIRE_CHANGE(wire, body->position.depth, base->position.depth, DEPTH_MAX);
    WIRE_RANGE(wire, body->velocity.x, -VELOCITY_MAX, VELOCITY_MAX);
    WIRE_RANGE(wire, body->velocity.y, -VELOCITY_MAX, VELOCITY_MAX);
    wire_aim(wire, &body->heading, &body->pitch, base->heading, base->pitch);
    WIRE_CHANGE(wire, body->ammo, base->ammo, UINT16_MAX);
    WIRE_CHANGE(wire, body->cooldown_ticks, base->cooldown_ticks, UINT16_MAX);
    WIRE_CHANGE(wire, body->reload_ticks, base->reload_ticks, UINT16_MAX);
    WIRE_CHANGE(wire, body->ability_ticks, base->ability_ticks, UINT16_MAX);
    WIRE_CHANGE(wire, body->fatigue, base->fatigue, UINT16_MAX);
    WIRE_FLAG(wire, body->is_winded);
    WIRE_FLAG(wire, body->is_shuttered);
    WIRE_FLAG(wire, body->hand);
    WIRE_CHANGE(wire, body->stowed_ammo, base->stowed_ammo, UINT16_MAX);
    WIRE_CHANGE(wire, body->draw_ticks, base->draw_ticks, UINT16_MAX);
}

void wire_input(Wire *wire, Input *input, const Input *base) {
    wire_aim(wire, &input->heading, &input->pitch, base->heading, base->pitch);
    if (wire_flag(wire, input->forward != base->forward || input->strafe != base->strafe ||
                            input->shutter != base->shutter || input->sprint != base->sprint ||
                            input->use != base->use || input->hand != base->hand)) {
        WIRE_RANGE(wire, input->forward, -INPUT_STRIDE, INPUT_STRIDE);
        WIRE_RANGE(wire, input->strafe, -INPUT_STRIDE, INPUT_STRIDE);
        WIRE_FLAG(wire, input->shutter);
        WIRE_FLAG(wire, input->sprint);
        WIRE_FLAG(wire, input->use);
        WIRE_FLAG(wire, input->hand);
    } else {
        input->shutter = base->shutter;
        input->sprint = base->sprint;
        input->use = base->use;
        input->hand = base->hand;
        input->forward = base->forward;
        input->strafe = base->strafe;
    }
    WIRE_FLAG(wire, input->ability);
    WIRE_FLAG(wire, input->reload);
    if (WIRE_FLAG(wire, input->fire)) {
        WIRE_RANGE(wire, input->view_lag, 0, REWIND_MAX_TICKS);
    } else {
        input->view_lag = 0;
    }
}
