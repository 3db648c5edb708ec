/* Where everything stands in one depth of an expedition. It follows from the maze and the depth alone, so
 * both ends work it out, and none of it is sent. */
#pragma once

#include "common/content/things.h"
#include "common/world/maze.h"

#define PLAN_FIRES_MAX 32
#define PLAN_OIL_MAX 24
#define PLAN_TASKS_MAX 3
#define PLAN_REMAINS_MAX 4
#define PLAN_SHRINES_MAX 2

/* How far the party lands from the vault's gate, in steps. */
#define LANDING_NEAREST 60
#define LANDING_FURTHEST 120

/* What the vault's gate needs. A warden's depth asks nothing, to leave time for the fight. */
typedef enum GateDemand { DEMAND_BEACONS, DEMAND_EMBER, DEMAND_KEEPER, DEMAND_NONE, DEMAND_COUNT } GateDemand;

typedef struct PlanFire {
    Cell cell;
    ThingKind kind;
} PlanFire;

typedef struct DepthPlan {
    Cell vault;    /* Its sector. */
    Cell doorstep; /* In front of its gate. */
    Cell landing;
    GateDemand demand;
    /* The beacons, the ember's shrine or the keeper's lair, in the order of the planned way. */
    Cell tasks[PLAN_TASKS_MAX];
    uint8_t task_count, fire_count, oil_count;
    int steps;                      /* Of that way: from the landing, by each task, to the gate. */
    PlanFire fires[PLAN_FIRES_MAX]; /* The beacons come first, or else a hall's fires. */
    Cell oil[PLAN_OIL_MAX];
    Cell remains[PLAN_REMAINS_MAX]; /* Of lost adventurers, in the order of the planned way. */
    uint8_t remains_count;
    Cell shrines[PLAN_SHRINES_MAX]; /* Wayside ones, a few steps off the way. */
    uint8_t shrine_count;

    /* The camp before this depth is a room, far away, whose doors never open. */
    Cell camp_fire, camp_cask;
} DepthPlan;

#define PLAN_PATCH_SIDE 8

static inline Cell depth_plan_patch_middle(Cell cell) {
    return (Cell){cell.x / PLAN_PATCH_SIDE * PLAN_PATCH_SIDE + PLAN_PATCH_SIDE / 2,
                  cell.y / PLAN_PATCH_SIDE * PLAN_PATCH_SIDE + PLAN_PATCH_SIDE / 2, cell.depth};
}

/* What a compass or a bell tells of a place. From afar, that is only the patch of the maze that holds it. */
static inline Cell depth_plan_rough_cell(Position from, Cell cell) {
    return position_within(from, cell_centre(cell), PLAN_PATCH_SIDE * FIXED_ONE)
               ? cell
               : depth_plan_patch_middle(cell);
}

/* Takes a millisecond or two. */
DepthPlan depth_plan_make(MazeDesc maze, Depth depth);
