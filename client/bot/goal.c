#include "client/bot/goal.h"

#include <stdlib.h>

#define REMEDY_RANGE (8 * FIXED_ONE)
#define ESCORT_DISTANCE (2 * FIXED_ONE)
#define STRAY_DISTANCE (5 * FIXED_ONE)
#define WANDER_CELLS 4
#define WANDER_TRIES 8

/* With less of its health left than this, it gives up the search for treasure. */
#define DESPERATE_PERCENT 25

static const uint32_t pitfalls = HURTS | DESCENDS | ALARMS;

int bot_goal_health_percent(const View *view) {
    const Vitals *vitals = &view->status.vitals;
    return (vitals->health + vitals->flask) * 100 / MAX(view->status.sheet.full_health, 1);
}

BotGoal bot_goal_at(Position place, Fixed near_enough) {
    return (BotGoal){.place = place, .near_enough = near_enough, .avoided_traits = pitfalls};
}

bool bot_goal_is_standing_mate(const View *view, const ViewEntity *thing) {
    return thing_is(thing->look.kind, CATEGORY_PLAYER) && !thing_has(thing->look.kind, BODILESS) &&
           thing->look.is_mate && thing->look.pose != POSE_FALLEN && thing->look.pose != POSE_SPENT &&
           thing->position.depth == view->body.position.depth;
}

const ViewEntity *bot_goal_nearest_mate(const View *view, Fixed range) {
    const ViewEntity *nearest = NULL;
    int64_t least = fixed_square(range);
    for (const ViewEntity *mate = view->things; mate < view->things + view->thing_count; mate++) {
        if (bot_goal_is_standing_mate(view, mate) &&
            position_square(view->body.position, mate->position) < least) {
            least = position_square(view->body.position, mate->position);
            nearest = mate;
        }
    }
    return nearest;
}

static bool find_rescue(const View *view, BotGoal *goal) {
    int64_t nearest = fixed_square(VIEW_DISTANCE);
    bool found = false;
    for (size_t i = 0; i < view->thing_count; i++) {
        const ViewEntity *mate = &view->things[i];
        if (mate->look.is_mate && mate->look.pose == POSE_FALLEN &&
            position_square(view->body.position, mate->position) < nearest) {
            nearest = position_square(view->body.position, mate->position);
            *goal = bot_goal_at(mate->position, mode_rules(view->status.mode)->revival_range * 3 / 4);
            goal->is_urgent = true;
            found = true;
        }
    }
    return found;
}

/* How far it would go for a thing. 0 if it has no use for it. */
static Fixed appeal(const View *view, const ViewEntity *thing) {
    ThingKind kind = thing->look.pose == POSE_READY ? thing->look.kind : THING_NONE;
    if (thing_has(kind, HEALS)) {
        /* What a spring has to spare is wasted, but a potion's goes into the flask. */
        return bot_goal_health_percent(view) < (thing_has(kind, REFILLS) ? 80 : 110) ? REMEDY_RANGE : 0;
    }
    return thing_has(kind, TREASURE) ? VIEW_DISTANCE : 0;
}

/* It keeps to its choice, as the way to one thing may lead nearer to another. */
static const ViewEntity *choose_item(BotProgress *progress, const View *view) {
    const ViewEntity *best = NULL;
    int64_t nearest = INT64_MAX;
    for (size_t i = 0; i < view->thing_count; i++) {
        const ViewEntity *thing = &view->things[i];
        Fixed range = appeal(view, thing);
        int64_t square =
            thing->id == progress->item ? 0 : position_square(view->body.position, thing->position);
        if (range > 0 && square <= fixed_square(range) && square < nearest) {
            nearest = square;
            best = thing;
        }
        progress->has_looted |= thing_has(thing->look.kind, TREASURE) && thing->look.pose == POSE_SPENT;
    }
    progress->item = best ? best->id : 0;
    return best;
}

static BotGoal walk_to(Position place) {
    return bot_goal_at(place, 0);
}

/* What a vault's doors tell of how far it has been explored. */
typedef struct VaultSearch {
    uint64_t revealed;  /* Rooms that a door has been opened into. */
    uint64_t reachable; /* Rooms that no lock bars. */
    bool has_frontier;
    Cell frontier; /* Just before the nearest door that would reveal another room. */
} VaultSearch;

#define BIT(number) (UINT64_C(1) << (number))

static uint64_t revealed_rooms(const VaultLayout *layout, uint64_t opened) {
    uint64_t rooms = BIT(0);
    for (int door = 0; door < layout->passage_count; door++) {
        if (opened & BIT(door)) {
            rooms |= BIT(layout->passages[door].from) | BIT(layout->passages[door].to);
        }
    }
    return rooms;
}

static Cell cell_before(const VaultLayout *layout, Passage passage, int room) {
    Cell cell = cell_shift(layout->sector, passage.doorway.x, passage.doorway.y);
    return passage.from == room ? cell : cell_beside(cell, passage.doorway.side);
}

/* As seen from `room`. `doors` is NULL if all are shut. */
static VaultSearch explore_vault(const VaultLayout *layout, const VaultDoors *doors, int room) {
    VaultDoors known = doors ? *doors : (VaultDoors){0};
    VaultSearch search = {.revealed = revealed_rooms(layout, known.open | known.opening),
                          .reachable = BIT(room)};
    uint8_t queue[VAULT_MAX_ROOMS] = {(uint8_t)room};
    for (size_t head = 0, tail = 1; head < tail; head++) {
        for (int door = 0; door < layout->passage_count; door++) {
            Passage passage = layout->passages[door];
            uint8_t beyond = passage.from == queue[head] ? passage.to : passage.from;
            if ((passage.from != queue[head] && passage.to != queue[head]) || known.locked & BIT(door) ||
                search.reachable & BIT(beyond)) {
                continue;
            }
            search.reachable |= BIT(beyond);
            queue[tail++] = beyond;
            if (!search.has_frontier && !(search.revealed & BIT(beyond))) {
                search.has_frontier = true;
                search.frontier = cell_before(layout, passage, queue[head]);
            }
        }
    }
    return search;
}

/* It makes for the last room. If that yields no treasure, or is locked away, it opens one door after another.
 */
static BotGoal search_vault(BotProgress *progress, const View *view, const VaultLayout *layout, int room) {
    const ViewEntity *item = choose_item(progress, view);
    if (item) {
        return walk_to(item->position);
    }
    if (view->status.goal.kind == GOAL_KEY) {
        return walk_to(cell_centre(view->status.goal.cell));
    }
    int last = layout->room_count - 1;
    VaultSearch search =
        explore_vault(layout, view->terrain.find_doors(view->terrain.door_owner, layout->sector), room);
    progress->has_found_hole |= search.revealed >> last & 1;
    bool is_content = progress->has_looted || bot_goal_health_percent(view) < DESPERATE_PERCENT;
    bool must_search = !(search.reachable >> last & 1) || (progress->has_found_hole && !is_content);
    if (must_search && search.has_frontier) {
        return walk_to(cell_centre(search.frontier));
    }
    return (BotGoal){.place = cell_centre(vault_room_middle(layout, last)), .avoided_traits = HURTS};
}

BotGoal bot_goal_to_win(BotProgress *progress, const View *view) {
    BotGoal rescue;
    if (find_rescue(view, &rescue)) {
        return rescue;
    }
    Cell cell = position_cell(view->body.position);
    if (maze_in_vault(view->terrain.maze, cell)) {
        VaultLayout layout = *maze_vault(view->terrain.maze, cell);
        return search_vault(progress, view, &layout, vault_room_at(&layout, cell));
    }
    return walk_to(view->status.goal.kind == GOAL_NONE ? view->body.position
                                                       : cell_centre(view->status.goal.cell));
}

#define ELBOW_ROOM FIXED_RATIO(6, 10)
#define FOLLOW_DISTANCE FIXED_RATIO(12, 10)

/* The wedge to keep clear. It is narrower than the picture, so that mates still show at its sides. */
#define WEDGE_HALF_WIDTH FIXED_RATIO(3, 10)
#define WEDGE_SPREAD FIXED_RATIO(3, 10)

/* Whether the viewer is in the middle of the leader's picture, or on top of them. */
static bool blocks_view(const View *view, const ViewEntity *leader) {
    Position here = view->body.position;
    if (!position_within(leader->position, here, VIEW_DISTANCE) ||
        !ray_is_clear(&view->terrain, leader->position, here)) {
        return false;
    }
    Offset apart = position_offset(leader->position, here);
    Offset gaze = offset_toward(leader->heading);
    Fixed ahead = fixed_mul(apart.x, gaze.x) + fixed_mul(apart.y, gaze.y);
    Fixed aside = abs(fixed_mul(apart.y, gaze.x) - fixed_mul(apart.x, gaze.y));
    return position_within(leader->position, here, ELBOW_ROOM) ||
           (ahead > 0 && aside < WEDGE_HALF_WIDTH + fixed_mul(ahead, WEDGE_SPREAD));
}

/* A spot behind or beside the leader, with no wall between. Each party index has a favourite. */
static Position spot_near(const View *view, const ViewEntity *leader) {
    /* In sixteenths of a turn from the leader's gaze. */
    static const int bearings[] = {6, 10, 4, 12, 8};
    Offset best = {0};
    Fixed most_room = 0;
    for (size_t i = 0; i < COUNT_OF(bearings) && most_room < FOLLOW_DISTANCE; i++) {
        int bearing = bearings[(view->status.colour + i) % COUNT_OF(bearings)];
        Offset direction = offset_toward((Angle)(leader->heading + bearing * ANGLE_QUARTER / 4));
        Ray ray = ray_start(&view->terrain, leader->position, direction, FOLLOW_DISTANCE + BODY_RADIUS);
        RayHit hit;
        Fixed room = ray_next(&ray, &hit) ? hit.distance - BODY_RADIUS : FOLLOW_DISTANCE;
        if (room > most_room) {
            most_room = room;
            best = offset_scale(direction, room);
        }
    }
    return position_add(leader->position, best);
}

BotGoal bot_goal_beside(const View *view, const ViewEntity *leader) {
    BotGoal goal = walk_to(view->body.position);
    if (leader->look.pose != POSE_SPENT && blocks_view(view, leader)) {
        goal.place = spot_near(view, leader);
        goal.near_enough = FIXED_ONE / 5;
        goal.is_urgent = true;
    } else if (leader->position.depth == view->body.position.depth) {
        /* Each keeps a distance of its own, so that they do not stand in one spot. */
        goal.place = leader->position;
        goal.near_enough = ESCORT_DISTANCE - FIXED_ONE / 2 + view->status.colour % 4 * FIXED_ONE / 2;
        goal.is_urgent = !position_within(view->body.position, leader->position, STRAY_DISTANCE);
    }
    return goal;
}

BotGoal bot_goal_to_escort(const View *view, const ViewEntity *leader) {
    BotGoal goal = walk_to(view->body.position);
    if (find_rescue(view, &goal)) {
        return goal;
    }
    /* Remedies are the person's, unless the need is great. */
    bool is_needy = bot_goal_health_percent(view) < 40;
    goal.avoided_traits |= is_needy ? 0 : HEALS;
    for (size_t i = 0; is_needy && i < view->thing_count; i++) {
        const ViewEntity *thing = &view->things[i];
        if (thing_has(thing->look.kind, HEALS) && appeal(view, thing) > 0 &&
            position_within(leader ? leader->position : view->body.position, thing->position,
                            STRAY_DISTANCE)) {
            return walk_to(thing->position);
        }
    }
    BotGoal beside = leader ? bot_goal_beside(view, leader) : goal;
    beside.avoided_traits = goal.avoided_traits;
    return beside;
}

const ViewEntity *bot_goal_first_mate(const View *view, bool must_live) {
    const ViewEntity *first = NULL;
    for (size_t i = 0; i < view->thing_count; i++) {
        const ViewEntity *mate = &view->things[i];
        if (thing_is(mate->look.kind, CATEGORY_PLAYER) && mate->look.is_mate &&
            !(must_live && mate->look.pose == POSE_SPENT) &&
            mate->position.depth == view->body.position.depth &&
            mate->look.colour < (first ? first->look.colour : view->status.colour)) {
            first = mate;
        }
    }
    return first;
}

BotGoal bot_goal_to_wander(const View *view, const Cell *gathering, Random *random) {
    const ViewEntity *first = bot_goal_first_mate(view, true);
    Cell anchor = position_cell(first ? first->position : view->body.position);
    if (gathering) {
        anchor = *gathering;
    }
    if (maze_in_vault(view->terrain.maze, anchor)) {
        anchor = vault_doorstep(maze_vault(view->terrain.maze, anchor));
    }
    for (int i = 0; i < WANDER_TRIES; i++) {
        int32_t dx = random_between(random, -WANDER_CELLS, WANDER_CELLS);
        Cell cell = cell_shift(anchor, dx, random_between(random, -WANDER_CELLS, WANDER_CELLS));
        if (!maze_in_vault(view->terrain.maze, cell) &&
            !position_within(view->body.position, cell_centre(cell), FIXED_ONE)) {
            anchor = cell;
            break;
        }
    }
    return (BotGoal){.place = cell_centre(anchor), .is_urgent = true, .avoided_traits = pitfalls};
}
