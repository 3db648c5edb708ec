#include "client/bot/journey_goal.h"

#include "client/bot/armoury.h"
#include "client/bot/relic_play.h"
#include "common/world/reaching.h"

#define DETOUR_RANGE (8 * FIXED_ONE)
#define DETOUR_TICKS TICKS_FROM_MS(12000)
#define STRAY_DISTANCE (5 * FIXED_ONE)
#define FOLLOWING_DISTANCE CELLS(1.6)
#define GLOAM_DREAD (5 * FIXED_ONE)
#define RESCUE_RANGE (24 * FIXED_ONE)

/* The compass takes up to this long to follow a change. */
#define COMPASS_LAG TICKS_FROM_MS(600)

/* It goes on alone if the mate whom it follows gets nowhere for this long. */
#define LEADER_PATIENCE TICKS_FROM_MS(12000)

/* It shares with a mate whose torch holds less than this, if its own holds that much more. */
#define SCANT_OIL_PERCENT 25

/* A hoard is worth the Gloam if the hole is this near, and the bot this healthy. */
#define HOARD_RANGE (7 * FIXED_ONE)
#define HOARD_HEALTH_PERCENT 60

/* A party divides between beacons only if each half has somebody to revive the other. */
#define SPLITTING_SIZE 4

static bool is_in_vault(const View *view, Position place) {
    return maze_in_vault(view->terrain.maze, position_cell(place));
}

static bool is_gloam_loose(const View *view) {
    return view->status.journey.phase == JOURNEY_DEPTH && view->status.journey.gloam_seconds == 0;
}

/* By the Gloam, or by a mate who waits in the next camp. */
static bool is_pressed(const View *view) {
    return is_gloam_loose(view) || view->status.journey.ready > 0;
}

static int oil_percent(const View *view) {
    return (int)(view->status.journey.fuel_ticks * 100 /
                 (uint32_t)mode_rules(view->status.mode)->torch_fuel_ticks);
}

static uint32_t shrine_bit(const ViewEntity *shrine) {
    return 1U << shrine->id % 32;
}

void journey_goal_observe(JourneyMemory *memory, View *view, BotHabit habit) {
    seen_map_update(&memory->seen, view);
    memory->bells = perception_bells(view);
    perception_filter(view, &memory->things);
    for (const ViewEntity *thing = view->things; thing < view->things + view->thing_count; thing++) {
        if (thing_has(thing->look.kind, BARGAINS) && offer_has(&view->status.offer, CATEGORY_BARGAIN) &&
            view_sees(view, thing->position, thing_row(thing->look.kind)->radius * 2 / 3)) {
            memory->weighed |= shrine_bit(thing);
        }
    }
    const VaultLayout *layout = maze_vault(view->terrain.maze, position_cell(view->body.position));
    if (layout && view->status.journey.is_gate_open) {
        vault_goal_observe(&memory->vault, view, layout, habit != HABIT_IGNORES_RUNES);
    }
}

BotGoal journey_goal_in_camp(const View *view, bool is_ready) {
    const Rules *rules = mode_rules(view->status.mode);
    BotGoal goal = bot_goal_at(view->body.position, FIXED_ONE);
    goal.action = is_ready ? HAND_READY : HAND_UNREADY;
    bool can_buy = !relic_play_spurns_oil(view) && view->status.sheet.treasure >= rules->oil_price &&
                   (int)view->status.journey.fuel_ticks + rules->bought_fuel_ticks <= rules->fuel_limit_ticks;
    for (const ViewEntity *cask = view->things; can_buy && cask < view->things + view->thing_count; cask++) {
        if (thing_has(cask->look.kind, SELLS_OIL)) {
            goal = bot_goal_at(cask->position, thing_row(cask->look.kind)->radius * 2 / 3);
            goal.action = HAND_BUY_OIL;
        }
    }
    return goal;
}

BotGoal journey_goal_as_wisp(const View *view) {
    const ViewEntity *mate = bot_goal_nearest_mate(view, OFFSET_LIMIT);
    return bot_goal_at(mate ? mate->position : view->body.position, FOLLOWING_DISTANCE);
}

static BotGoal use_at(Position place, Fixed range, HandAction action) {
    BotGoal goal = bot_goal_at(place, range * 2 / 3);
    goal.action = action;
    return goal;
}

static bool is_gloam_near(const View *view) {
    for (const ViewEntity *thing = view->things; thing < view->things + view->thing_count; thing++) {
        if (thing_has(thing->look.kind, DOOMS) &&
            position_within(view->body.position, thing->position, GLOAM_DREAD)) {
            return true;
        }
    }
    return false;
}

/* With the Gloam at hand no revival could be finished, and the fallen are saved by whoever gets down the
 * hole. */
static bool find_mate_in_need(const View *view, BotGoal *goal) {
    if (is_gloam_near(view)) {
        return false;
    }
    const Rules *rules = mode_rules(view->status.mode);
    int64_t nearest = fixed_square(RESCUE_RANGE);
    bool found = false;
    for (const ViewEntity *mate = view->things; mate < view->things + view->thing_count; mate++) {
        int64_t square = position_square(view->body.position, mate->position);
        if (mate->look.is_mate && mate->look.pose == POSE_FALLEN && square < nearest) {
            nearest = square;
            *goal = use_at(mate->position, rules->revival_range, HAND_REVIVE);
            goal->is_hurried = found = true;
        }
    }
    const ViewEntity *mate = found ? NULL : bot_goal_nearest_mate(view, STRAY_DISTANCE);
    if (mate && mate->look.oil < SCANT_OIL_PERCENT &&
        oil_percent(view) > mate->look.oil + SCANT_OIL_PERCENT && !view->status.journey.is_carrying &&
        !is_gloam_loose(view) && ray_is_clear(&view->terrain, view->body.position, mate->position)) {
        *goal = use_at(mate->position, FIXED_ONE, HAND_SHARE_OIL);
        return true;
    }
    return found;
}

static bool find_lantern_work(const View *view, BotGoal *goal) {
    Goal compass = view->status.goal;
    if ((compass.kind != GOAL_LANTERN && compass.kind != GOAL_FIRE) || is_pressed(view)) {
        return false;
    }
    *goal = compass.kind == GOAL_FIRE ? use_at(cell_centre(compass.cell), FIXED_ONE, HAND_KINDLE)
                                      : bot_goal_at(cell_centre(compass.cell), 0);
    for (const ViewEntity *thing = view->things; thing < view->things + view->thing_count; thing++) {
        if (compass.kind == GOAL_LANTERN && thing_has(thing->look.kind, RAISES_DEAD) &&
            cell_equal(position_cell(thing->position), compass.cell)) {
            goal->place = thing->position;
        }
    }
    return true;
}

/* Whatever a person might want is left to them, unless the need is great. */
static bool wants(const View *view, const ViewEntity *thing, bool defers) {
    ThingKind kind = thing->look.kind;
    const Journey *journey = &view->status.journey;
    if (thing_has(kind, IS_FIRE)) {
        bool has_use = journey->torch == TORCH_SNUFFED || (!defers && oil_percent(view) > 120);
        return thing->look.pose == POSE_SPENT && view_sees(view, thing->position, DETOUR_RANGE) &&
               (thing_has(kind, NEEDED)
                    ? !defers
                    : has_use && oil_percent(view) > SCANT_OIL_PERCENT && !journey->is_carrying &&
                          position_within(view->body.position, thing->position, CELLS(3)));
    }
    if (thing_has(kind, BARGAINS)) {
        return thing->look.pose == POSE_READY && !is_pressed(view) && !journey->is_carrying;
    }
    if (thing->look.pose != POSE_READY || !thing_is(kind, CATEGORY_ITEM)) {
        return false;
    }
    if (thing_has(kind, HEALS)) {
        return bot_goal_health_percent(view) < (defers ? 40 : thing_has(kind, REFILLS) ? 80 : 110);
    }
    if (thing_has(kind, FUELS)) {
        return !relic_play_spurns_oil(view) && oil_percent(view) < (defers ? SCANT_OIL_PERCENT : 75);
    }
    if (thing_has(kind, ALARMS)) {
        return !defers && bot_goal_health_percent(view) >= HOARD_HEALTH_PERCENT &&
               is_in_vault(view, thing->position) &&
               position_within(
                   thing->position,
                   cell_centre(vault_hole(maze_vault(view->terrain.maze, position_cell(thing->position)))),
                   HOARD_RANGE);
    }
    return !defers && thing_has(kind, TREASURE | UNLOCKS);
}

/* A companion takes only one that its person has stood by and walked away from. */
static bool wants_weapon(JourneyMemory *memory, const View *view, const ViewEntity *thing,
                         const ViewEntity *person) {
    if (person && position_within(person->position, thing->position, REACHING_RANGE + FIXED_ONE)) {
        memory->passed_over = thing->id;
        return false;
    }
    return (!person || memory->passed_over == thing->id) && !view->status.journey.is_carrying &&
           armoury_wants(view, thing->look.kind);
}

/* Nothing is worth a room that the party has not chosen to enter. */
static bool is_within_bounds(const JourneyMemory *memory, const View *view, Position place) {
    Cell cell = position_cell(place);
    const VaultLayout *layout = maze_vault(view->terrain.maze, cell);
    int room = layout ? vault_room_at(layout, cell) : -1;
    return room < 0 ? !is_in_vault(view, view->body.position) : memory->vault.entered >> room & 1;
}

/* It keeps to its choice, as the way to one thing may lead nearer to another. */
static bool find_detour(JourneyMemory *memory, const View *view, const ViewEntity *person, BotGoal *goal) {
    const ViewEntity *best = NULL;
    int64_t nearest = fixed_square(is_pressed(view) ? CELLS(2) : DETOUR_RANGE);
    for (const ViewEntity *thing = view->things; thing < view->things + view->thing_count; thing++) {
        int64_t square =
            thing->id == memory->detour ? 0 : position_square(view->body.position, thing->position);
        if (square < nearest && thing->id != memory->abandoned &&
            !(thing_has(thing->look.kind, BARGAINS) && memory->weighed & shrine_bit(thing)) &&
            (thing_is(thing->look.kind, CATEGORY_WEAPON) ? wants_weapon(memory, view, thing, person)
                                                         : wants(view, thing, person)) &&
            (thing->id == memory->detour || view_sees(view, thing->position, DETOUR_RANGE)) &&
            is_within_bounds(memory, view, thing->position) &&
            (!person || position_within(person->position, thing->position, STRAY_DISTANCE))) {
            nearest = square;
            best = thing;
        }
    }
    if (best && best->id != memory->detour) {
        memory->detour_until = view->terrain.tick + DETOUR_TICKS;
    }
    memory->detour = best ? best->id : 0;
    if (best) {
        memory->abandoned = view->terrain.tick > memory->detour_until ? best->id : memory->abandoned;
        *goal = thing_has(best->look.kind, IS_FIRE) ? use_at(best->position, FIXED_ONE, HAND_KINDLE)
                                                    : bot_goal_at(best->position, 0);
        if (thing_is(best->look.kind, CATEGORY_WEAPON)) {
            *goal = use_at(best->position, REACHING_RANGE, HAND_TAKE_WEAPON);
            goal->weapon = best->look.kind;
        }
        goal->avoided_traits &= ~thing_row(best->look.kind)->traits;
    }
    return best;
}

/* How many mates stand, and how many of those come before the viewer in the party. */
static int count_standing(const View *view, int *rank) {
    int count = 1;
    *rank = 0;
    for (const ViewEntity *mate = view->things; mate < view->things + view->thing_count; mate++) {
        count += bot_goal_is_standing_mate(view, mate);
        *rank += bot_goal_is_standing_mate(view, mate) && mate->look.colour < view->status.colour;
    }
    return count;
}

static bool is_patch_middle(Cell cell) {
    return cell_equal(cell, depth_plan_patch_middle(cell));
}

static bool keeps_target(const JourneyMemory *memory, const View *view) {
    Goal target = memory->target;
    Cell pointed = view->status.goal.cell;
    if (target.kind == GOAL_BEACON) {
        return !is_patch_middle(target.cell) || is_patch_middle(pointed) ||
               (memory->has_split && !cell_equal(depth_plan_patch_middle(pointed), target.cell));
    }
    return cell_equal(pointed, depth_plan_patch_middle(target.cell)) &&
           !position_within(view->body.position, cell_centre(target.cell), FIXED_ONE);
}

/* The compass swings to whichever beacon is nearest, and forgets a place that it has been near. The bot does
 * neither. */
static void update_target(JourneyMemory *memory, const View *view) {
    Goal compass = view->status.goal;
    if (compass.kind == GOAL_REVIVE || compass.kind == GOAL_LANTERN || compass.kind == GOAL_FIRE) {
        return;
    }
    uint32_t beacons = view->status.journey.fires_lit & ((1U << PLAN_TASKS_MAX) - 1);
    if (compass.kind != memory->target.kind || beacons != memory->fires_lit) {
        memory->fires_lit = beacons;
        memory->settles_at = view->terrain.tick + COMPASS_LAG;
        memory->has_split = false;
    }
    bool is_settled = view->terrain.tick >= memory->settles_at;
    memory->target = is_settled && keeps_target(memory, view) ? memory->target : compass;
    int rank;
    if (compass.kind != GOAL_BEACON || !is_settled || memory->has_split ||
        count_standing(view, &rank) < SPLITTING_SIZE || rank % 4 < 2) {
        return;
    }
    for (size_t i = 0; i < memory->bells.count && is_patch_middle(compass.cell); i++) {
        if (!cell_equal(memory->bells.patches[i], compass.cell)) {
            memory->target.cell = memory->bells.patches[i];
            memory->has_split = true;
        }
    }
}

/* The first mate who stands near, or after a split the one just before the viewer. NULL if it is to lead. */
static const ViewEntity *choose_leader(JourneyMemory *memory, const View *view) {
    const ViewEntity *leader = NULL;
    int rank;
    count_standing(view, &rank);
    for (const ViewEntity *mate = view->things; mate < view->things + view->thing_count; mate++) {
        if (bot_goal_is_standing_mate(view, mate) && mate->look.colour < view->status.colour &&
            (!leader || (mate->look.colour < leader->look.colour) != memory->has_split)) {
            leader = mate;
        }
    }
    if (!leader || (memory->has_split && rank % 2 == 0) || view->status.journey.is_carrying) {
        return NULL;
    }
    if (!position_within(leader->position, memory->leader_was, 2 * FIXED_ONE)) {
        memory->leader_was = leader->position;
        memory->leader_moved_at = view->terrain.tick;
    }
    return view->terrain.tick - memory->leader_moved_at < LEADER_PATIENCE &&
                   position_within(view->body.position, leader->position, VIEW_DISTANCE)
               ? leader
               : NULL;
}

static BotGoal lead(JourneyMemory *memory, const View *view) {
    Position here = view->body.position;
    if (is_in_vault(view, here)) {
        VaultLayout layout = *maze_vault(view->terrain.maze, position_cell(here));
        return vault_goal_onward(&memory->vault, &memory->seen, view, &layout);
    }
    Cell cell = memory->target.kind == GOAL_NONE ? position_cell(here) : memory->target.cell;
    for (Side side = 0; view->status.journey.is_gate_open && side < SIDE_COUNT; side++) {
        if (seen_map_has(&memory->seen, cell) && maze_edge(view->terrain.maze, cell, side) == EDGE_DOOR &&
            !terrain_door(&view->terrain, cell, side).barred) {
            return bot_goal_at(cell_centre(cell_beside(cell, side)), 0);
        }
    }
    BotGoal goal = bot_goal_at(cell_centre(cell), 0);
    goal.action = memory->target.kind == GOAL_EMBER ? HAND_TAKE_UP : HAND_NONE;
    goal.must_fight = memory->target.kind == GOAL_KEEPER && position_within(here, goal.place, DETOUR_RANGE);
    return memory->target.kind == GOAL_BEACON && view_sees(view, goal.place, FIXED_ONE)
               ? use_at(goal.place, FIXED_ONE, HAND_KINDLE)
               : goal;
}

static BotGoal follow(const View *view, const ViewEntity *leader, bool is_person) {
    BotGoal goal =
        is_person ? bot_goal_beside(view, leader) : bot_goal_at(leader->position, FOLLOWING_DISTANCE);
    goal.avoided_traits |= is_person ? HEALS | FUELS : 0;
    goal.is_hurried = !position_within(view->body.position, leader->position, STRAY_DISTANCE - FIXED_ONE);
    goal.is_following = true;
    goal.wants_light = is_person && leader->look.light > 0;
    vault_goal_second_plate(view, &goal);
    return goal;
}

BotGoal journey_goal_in_depth(JourneyMemory *memory, const View *view, BotHabit habit,
                              const ViewEntity *person) {
    const Journey *journey = &view->status.journey;
    person = person && bot_goal_is_standing_mate(view, person) ? person : NULL;
    update_target(memory, view);
    BotGoal goal;
    bool helps = habit != HABIT_NEVER_HELPS;
    if (!(helps && find_mate_in_need(view, &goal)) &&
        !(helps && (!person || journey->lanterns > 0) && find_lantern_work(view, &goal)) &&
        !find_detour(memory, view, person, &goal)) {
        const ViewEntity *leader = person && !journey->is_carrying ? person : choose_leader(memory, view);
        goal = leader ? follow(view, leader, leader == person) : lead(memory, view);
    }
    BotGoal plate;
    if (goal.action == HAND_NONE && journey->torch != TORCH_BURNING) {
        goal.action = journey->torch == TORCH_SNUFFED         ? HAND_RELIGHT
                      : vault_goal_second_plate(view, &plate) ? HAND_NONE
                                                              : HAND_RECALL;
    }
    goal.is_hurried |= is_pressed(view);
    goal.is_urgent |= is_gloam_near(view) && !goal.must_fight;
    return goal;
}
