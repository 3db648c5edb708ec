#include "client/bot/hazard_timing.h"

#include "common/world/hazard.h"

/* A thought takes a tenth of a second to act on, and a body a little longer to stop. */
#define INSIDE_MARGIN CELLS(0.12)
#define STOPPING_DISTANCE CELLS(0.65)

#define STRIDE CELLS(0.8)

static Position ahead(const View *view, Angle way, Fixed distance) {
    return position_add(view->body.position, offset_scale(offset_toward(way), distance));
}

/* Of the eight ways, the open one that ends furthest from the danger. */
static Offset way_out(const View *view, Position danger) {
    Offset best = {0};
    int64_t furthest = -1;
    for (int eighth = 0; eighth < 8; eighth++) {
        Angle way = (Angle)(eighth * ANGLE_QUARTER / 2);
        Position end = ahead(view, way, STRIDE);
        if (position_square(end, danger) > furthest &&
            ray_is_clear(&view->terrain, view->body.position, end)) {
            furthest = position_square(end, danger);
            best = offset_toward(way);
        }
    }
    return best;
}

static Offset walk_by(const View *view, const ViewEntity *hazard, Offset walk) {
    const ThingRow *row = thing_row(hazard->look.kind);
    Position here = view->body.position;
    bool is_walking = walk.x != 0 || walk.y != 0;
    /* What pulls must be given a wider berth, and cannot be crossed while it does. */
    Fixed reach = row->radius + (row->hazard.pull > 0 ? STOPPING_DISTANCE : INSIDE_MARGIN);
    if (!view_sees(view, hazard->position, reach + STOPPING_DISTANCE)) {
        return walk;
    }
    if (position_within(here, hazard->position, reach)) {
        bool has_time = hazard->look.pose == POSE_WINDING_UP && hazard->pose_age < BEAT_TICKS;
        return is_walking && has_time && row->hazard.pull == 0 ? walk : way_out(view, hazard->position);
    }
    bool leads_in = is_walking && position_within(ahead(view, offset_angle(walk), STOPPING_DISTANCE),
                                                  hazard->position, reach);
    return leads_in ? (Offset){0} : walk;
}

Offset hazard_timing_walk(const View *view, Offset walk, bool is_heedless) {
    for (const ViewEntity *thing = view->things; thing < view->things + view->thing_count; thing++) {
        if (thing_row(thing->look.kind)->hazard.damage > 0 &&
            (thing->look.pose == POSE_STRIKING || (thing->look.pose == POSE_WINDING_UP && !is_heedless))) {
            walk = walk_by(view, thing, walk);
        }
    }
    return walk;
}

Offset hazard_timing_way_ashore(const View *view) {
    Maze *maze = view->terrain.maze;
    Position here = view->body.position;
    for (Side side = 0; side < SIDE_COUNT && hazard_is_flooded(maze, here); side++) {
        Position beside = cell_centre(cell_beside(position_cell(here), side));
        if (!hazard_is_flooded(maze, beside) && ray_is_clear(&view->terrain, here, beside)) {
            return position_offset(here, beside);
        }
    }
    return (Offset){0};
}
