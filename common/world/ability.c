#include "common/world/ability.h"

#include "common/world/ray.h"

bool ability_can_pass(Maze *maze, Cell cell, Side side) {
    return maze_edge(maze, cell, side) == EDGE_WALL && !maze_in_vault(maze, cell) &&
           !maze_in_vault(maze, cell_beside(cell, side));
}

bool ability_find_step(const Body *body, const Terrain *terrain, Position *end) {
    Offset ahead = offset_toward(body->heading);
    Ray ray = ray_start(terrain, body->position, ahead, WALL_STEP_REACH);
    RayHit hit;
    if (!ray_next(&ray, &hit) || maze_in_vault(terrain->maze, position_cell(body->position))) {
        return false;
    }
    Position face = position_add(body->position, offset_scale(ahead, hit.distance));
    if (!ability_can_pass(terrain->maze, position_cell(face), hit.heading)) {
        return false;
    }
    Cell beyond = cell_beside(position_cell(face), hit.heading);
    Offset within = position_offset(cell_corner(beyond), face);
    *end = position_add(cell_corner(beyond), (Offset){CLAMP(within.x, BODY_RADIUS, FIXED_ONE - BODY_RADIUS),
                                                      CLAMP(within.y, BODY_RADIUS, FIXED_ONE - BODY_RADIUS)});
    return true;
}

void ability_step(Body *body, Input input, const BodyStats *stats, const Terrain *terrain) {
    if (body->ability_ticks > 0) {
        body->ability_ticks--;
    } else if (input.ability && stats->abilities & CAN_USE_ABILITY &&
               (!(stats->abilities & STEPS_THROUGH_WALLS) ||
                ability_find_step(body, terrain, &body->position))) {
        body->ability_ticks = (uint16_t)stats->ability_ticks;
    }
}
