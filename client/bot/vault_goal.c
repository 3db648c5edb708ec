#include "client/bot/vault_goal.h"

#define BIT(number) (UINT64_C(1) << (number))

/* A door is chosen by its cost, in cells that the bot would walk to avoid it. */
#define TURNING_BACK_COST 14
#define BACKWARD_DOOR_COST 40
#define UNREAD_RUNE_COST 8
#define PLATES_COST 3

#define PLATE_PATIENCE TICKS_FROM_MS(4000)
#define CORNER_TICKS TICKS_FROM_MS(3000)

static const int rune_costs[RUNE_COUNT] = {
    [RUNE_QUIET] = 6,    [RUNE_FIGHT] = 14, [RUNE_TRAP] = 9,       [RUNE_HEALING] = 0, [RUNE_OIL] = 2,
    [RUNE_TREASURE] = 0, [RUNE_KEY] = -4,   [RUNE_WAY_DOWN] = -20, [RUNE_DEATH] = 200};

static int room_at(const VaultLayout *layout, Position place) {
    Cell cell = position_cell(place);
    return cell_equal(sector_of(cell), layout->sector) ? vault_room_at(layout, cell) : -1;
}

static void enter(VaultMemory *memory, int room) {
    if (room >= 0 && !(memory->entered & BIT(room))) {
        memory->entered |= BIT(room);
        memory->newest = (uint8_t)room;
    }
}

/* To be driven past a rune of death in a fight is not to have chosen that way. */
static void visit(VaultMemory *memory, int room) {
    if (room >= 0 && memory->runes[room] != RUNE_DEATH) {
        enter(memory, room);
    }
}

static void read_rune(VaultMemory *memory, const VaultLayout *layout, const ViewEntity *rune) {
    Side side = side_opposite((Side)(((Angle)(rune->heading + ANGLE_QUARTER / 2)) / ANGLE_QUARTER));
    int room = room_at(layout, cell_centre(cell_beside(position_cell(rune->position), side)));
    if (room >= 0) {
        memory->read |= BIT(room);
        memory->runes[room] = rune->look.symbol;
    }
}

void vault_goal_observe(VaultMemory *memory, const View *view, const VaultLayout *layout, bool reads_runes) {
    visit(memory, room_at(layout, view->body.position));
    for (const ViewEntity *thing = view->things; thing < view->things + view->thing_count; thing++) {
        if (bot_goal_is_standing_mate(view, thing)) {
            visit(memory, room_at(layout, thing->position));
        } else if (reads_runes && thing_has(thing->look.kind, FORETELLS)) {
            read_rune(memory, layout, thing);
        }
    }
}

static const ViewEntity *nearest_plate(const View *view, const VaultLayout *layout, int room) {
    Position here = view->body.position;
    const ViewEntity *nearest = NULL;
    for (const ViewEntity *plate = view->things; plate < view->things + view->thing_count; plate++) {
        if (thing_has(plate->look.kind, WORKS_DOORS) && room_at(layout, plate->position) == room &&
            (!nearest || position_square(here, plate->position) < position_square(here, nearest->position))) {
            nearest = plate;
        }
    }
    return nearest;
}

static bool stands_on(const View *view, const ViewEntity *plate, Fixed margin) {
    return position_within(view->body.position, plate->position,
                           thing_row(plate->look.kind)->radius + margin);
}

/* A plate's twin lies in the opposite corner of its room. */
static Position twin_of(const View *view, const ViewEntity *plate) {
    Cell cell = position_cell(plate->position);
    const VaultLayout *layout = maze_vault(view->terrain.maze, cell);
    Area area = layout->rooms[MAX(vault_room_at(layout, cell), 0)];
    int toward = cell_equal(cell, cell_shift(layout->sector, area.x, area.y)) ? 1 : -1;
    return cell_centre(cell_shift(cell, toward * (area.width - 1), toward * (area.height - 1)));
}

/* Of two who crowd onto one plate, the one further from its middle moves on. */
static bool is_held_for_viewer(const View *view, const ViewEntity *plate) {
    Position here = view->body.position;
    int64_t nearer = MIN(position_square(here, plate->position), fixed_square(FIXED_ONE));
    for (const ViewEntity *mate = view->things; mate < view->things + view->thing_count; mate++) {
        if (bot_goal_is_standing_mate(view, mate) &&
            position_square(mate->position, plate->position) < nearer) {
            return true;
        }
    }
    /* A torch that was left in another room is of no use here. Word of a plate's rising comes a step late. */
    const VaultLayout *layout = maze_vault(view->terrain.maze, position_cell(plate->position));
    return room_at(layout, here) == room_at(layout, plate->position) &&
           (view->status.journey.torch == TORCH_PLANTED || !stands_on(view, plate, FIXED_ONE / 2));
}

bool vault_goal_second_plate(const View *view, BotGoal *goal) {
    for (const ViewEntity *plate = view->things; plate < view->things + view->thing_count; plate++) {
        if (thing_has(plate->look.kind, WORKS_DOORS) && plate->look.pose == POSE_SPENT &&
            maze_in_vault(view->terrain.maze, position_cell(plate->position)) &&
            is_held_for_viewer(view, plate)) {
            *goal = bot_goal_at(twin_of(view, plate), FIXED_ONE / 4);
            return true;
        }
    }
    return false;
}

/* It gives a mate a moment to take the other plate, and then plants its torch. */
static BotGoal hold_plates(VaultMemory *memory, const View *view, const ViewEntity *plate) {
    BotGoal goal = bot_goal_at(plate->position, FIXED_ONE / 4);
    if (!stands_on(view, plate, -FIXED_ONE / 4)) {
        memory->on_plate_since = view->terrain.tick;
    } else if (!bot_goal_nearest_mate(view, VIEW_DISTANCE / 2) ||
               view->terrain.tick - memory->on_plate_since > PLATE_PATIENCE) {
        goal.action = HAND_PLANT;
    }
    vault_goal_second_plate(view, &goal);
    return goal;
}

/* The nearest cell of these rooms that has not been seen. */
static bool find_unseen(const SeenMap *seen, const View *view, const VaultLayout *layout, uint64_t rooms,
                        BotGoal *goal) {
    int64_t nearest = INT64_MAX;
    for (int room = 0; room < layout->room_count; room++) {
        Area area = layout->rooms[room];
        for (int i = 0; rooms & BIT(room) && i < area.width * area.height; i++) {
            Cell cell = cell_shift(layout->sector, area.x + i % area.width, area.y + i / area.width);
            if (!seen_map_has(seen, cell) &&
                position_square(view->body.position, cell_centre(cell)) < nearest) {
                nearest = position_square(view->body.position, cell_centre(cell));
                *goal = bot_goal_at(cell_centre(cell), 0);
            }
        }
    }
    return nearest < INT64_MAX;
}

/* Either guards or plates bar the door. Failing sight of them, it walks the room from corner to corner. */
static BotGoal unbar(VaultMemory *memory, const SeenMap *seen, const View *view, const VaultLayout *layout,
                     int room) {
    const ViewEntity *plate = nearest_plate(view, layout, room);
    Area area = layout->rooms[room];
    int corner = (int)(view->terrain.tick / CORNER_TICKS % 4);
    BotGoal goal = bot_goal_at(cell_centre(cell_shift(layout->sector, area.x + corner / 2 * (area.width - 1),
                                                      area.y + (corner + 1) / 2 % 2 * (area.height - 1))),
                               0);
    if (plate) {
        return hold_plates(memory, view, plate);
    }
    find_unseen(seen, view, layout, BIT(room), &goal);
    return goal;
}

typedef struct DoorChoice {
    int cost, room;
    Cell before, beyond;
    bool is_barred;
} DoorChoice;

static int cells_between(Cell a, Cell b) {
    return offset_length(position_offset(cell_centre(a), cell_centre(b))) / FIXED_ONE;
}

/* Costs count from the newest room, and not from the bot, so that walking to a door never changes the choice.
 */
static DoorChoice choose_door(const VaultMemory *memory, const SeenMap *seen, const View *view,
                              const VaultLayout *layout) {
    DoorChoice best = {.cost = INT32_MAX};
    Cell origin = vault_room_middle(layout, memory->newest);
    for (int door = 0; door < layout->passage_count; door++) {
        Passage passage = layout->passages[door];
        Cell inner = cell_shift(layout->sector, passage.doorway.x, passage.doorway.y);
        Cell outer = cell_beside(inner, passage.doorway.side);
        bool is_onward = memory->entered & BIT(passage.from);
        DoorChoice choice = {0, is_onward ? passage.from : passage.to, is_onward ? inner : outer,
                             is_onward ? outer : inner, false};
        if (is_onward == (bool)(memory->entered & BIT(passage.to)) || !seen_map_has(seen, choice.before)) {
            continue;
        }
        DoorState state = terrain_door(&view->terrain, inner, passage.doorway.side);
        int next = is_onward ? passage.to : passage.from;
        choice.is_barred = state.barred;
        choice.cost =
            (memory->read & BIT(next) ? rune_costs[memory->runes[next]] : UNREAD_RUNE_COST) +
            (choice.room == memory->newest ? 0 : TURNING_BACK_COST + cells_between(origin, choice.before)) +
            (is_onward ? 0 : BACKWARD_DOOR_COST) + (state.barred ? PLATES_COST : 0) +
            cells_between(choice.beyond, view->status.goal.cell) / 2;
        if (!state.locked && (is_onward || !state.barred) && choice.cost < best.cost) {
            best = choice;
        }
    }
    return best;
}

BotGoal vault_goal_onward(VaultMemory *memory, const SeenMap *seen, const View *view,
                          const VaultLayout *layout) {
    int room = MAX(room_at(layout, view->body.position), 0);
    BotGoal goal = bot_goal_at(view->body.position, FIXED_ONE);
    DoorChoice door = choose_door(memory, seen, view, layout);
    if (!(memory->entered & BIT(room))) {
        if (door.cost < INT32_MAX && room_at(layout, cell_centre(door.beyond)) != room) {
            goal = bot_goal_at(cell_centre(door.before), 0);
            goal.is_urgent = goal.is_hurried = true;
            return goal;
        }
        enter(memory, room);
    }
    for (const ViewEntity *thing = view->things; thing < view->things + view->thing_count; thing++) {
        if (thing_is(thing->look.kind, CATEGORY_ENEMY) && room_at(layout, thing->position) == room) {
            goal = bot_goal_at(thing->position, 3 * FIXED_ONE);
            goal.must_fight = true;
            return goal;
        }
    }
    /* The compass leads to the hole, and to a key, exactly. */
    Cell pointed = view->status.goal.kind == GOAL_KEY ? view->status.goal.cell : vault_hole(layout);
    int pointed_room = room_at(layout, cell_centre(pointed));
    if (pointed_room >= 0 && memory->entered & BIT(pointed_room)) {
        return (BotGoal){.place = cell_centre(pointed), .avoided_traits = HURTS};
    }
    bool is_poor =
        door.cost == INT32_MAX || door.room != memory->newest || door.cost > rune_costs[RUNE_DEATH] / 2;
    if (is_poor && (find_unseen(seen, view, layout, BIT(memory->newest), &goal) || door.cost == INT32_MAX)) {
        find_unseen(seen, view, layout, door.cost == INT32_MAX ? memory->entered : 0, &goal);
        return goal;
    }
    if (door.is_barred && door.room == room) {
        return unbar(memory, seen, view, layout, room);
    }
    return bot_goal_at(cell_centre(door.is_barred ? door.before : door.beyond), 0);
}
