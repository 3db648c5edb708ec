#include "client/bot/goal.h"

#include "client/bot/follow.h"
#include "client/bot/vault_search.h"

#define REMEDY_RANGE (8 * FIXED_ONE)
#define ESCORT_DISTANCE (2 * FIXED_ONE)
#define STRAY_DISTANCE (5 * FIXED_ONE)
#define WANDER_CELLS 4
#define WANDER_TRIES 8

/* With less of its health left than this, it gives up the search for treasure. */
#define DESPERATE_PERCENT 25

static const uint32_t pitfalls = HURTS | DESCENDS;

static int health_percent(const View *view) {
    const Vitals *vitals = &view->status.vitals;
    return (vitals->health + vitals->flask) * 100 / MAX(view->status.sheet.full_health, 1);
}

static bool find_rescue(const View *view, BotGoal *bot_goal) {
    int64_t nearest = fixed_square(VIEW_DISTANCE);
    bool found = false;
    for (size_t i = 0; i < view->thing_count; i++) {
        const ViewEntity *mate = &view->things[i];
        if (mate->look.is_mate && mate->look.pose == POSE_FALLEN &&
            position_square(view->body.position, mate->position) < nearest) {
            nearest = position_square(view->body.position, mate->position);
            *bot_goal = (BotGoal){mate->position, mode_rules(view->status.mode)->revival_range * 3 / 4, true,
                                  pitfalls};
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
        return health_percent(view) < (thing_has(kind, REFILLS) ? 80 : 110) ? REMEDY_RANGE : 0;
    }
    return thing_has(kind, TREASURE) ? VIEW_DISTANCE : 0;
}

/* It keeps to its choice, as the way to one thing may lead nearer to another. */
static const ViewEntity *choose_item(Quest *quest, const View *view) {
    const ViewEntity *best = NULL;
    int64_t nearest = INT64_MAX;
    for (size_t i = 0; i < view->thing_count; i++) {
        const ViewEntity *thing = &view->things[i];
        Fixed range = appeal(view, thing);
        int64_t square = thing->id == quest->item ? 0 : position_square(view->body.position, thing->position);
        if (range > 0 && square <= fixed_square(range) && square < nearest) {
            nearest = square;
            best = thing;
        }
        quest->has_looted |= thing_has(thing->look.kind, TREASURE) && thing->look.pose == POSE_SPENT;
    }
    quest->item = best ? best->id : 0;
    return best;
}

static BotGoal walk_to(Position place) {
    return (BotGoal){.place = place, .shunned = pitfalls};
}

/* It makes for the last room. If that yields no treasure, or is locked away, it opens one door after another.
 */
static BotGoal search_vault(Quest *quest, const View *view, const VaultLayout *layout, int room) {
    const ViewEntity *item = choose_item(quest, view);
    if (item) {
        return walk_to(item->position);
    }
    if (view->status.goal.kind == GOAL_KEY) {
        return walk_to(cell_centre(view->status.goal.cell));
    }
    int last = layout->room_count - 1;
    VaultSearch vault_search =
        vault_search_survey(layout, view->terrain.find_doors(view->terrain.door_owner, layout->sector), room);
    quest->has_found_hole |= vault_search.revealed >> last & 1;
    bool is_content = quest->has_looted || health_percent(view) < DESPERATE_PERCENT;
    bool must_search = !(vault_search.reachable >> last & 1) || (quest->has_found_hole && !is_content);
    if (must_search && vault_search.has_frontier) {
        return walk_to(cell_centre(vault_search.frontier));
    }
    return (BotGoal){.place = cell_centre(vault_room_middle(layout, last)), .shunned = HURTS};
}

BotGoal bot_goal_to_win(Quest *quest, const View *view) {
    BotGoal rescue;
    if (find_rescue(view, &rescue)) {
        return rescue;
    }
    Cell cell = position_cell(view->body.position);
    if (maze_in_vault(view->terrain.maze, cell)) {
        VaultLayout layout = *maze_vault(view->terrain.maze, cell);
        return search_vault(quest, view, &layout, vault_room_at(&layout, cell));
    }
    return walk_to(view->status.goal.kind == GOAL_NONE ? view->body.position
                                                       : cell_centre(view->status.goal.cell));
}

BotGoal bot_goal_to_escort(const View *view, const ViewEntity *leader) {
    BotGoal bot_goal = walk_to(view->body.position);
    if (find_rescue(view, &bot_goal)) {
        return bot_goal;
    }
    /* Remedies are the person's, unless the need is great. */
    bool is_needy = health_percent(view) < 40;
    bot_goal.shunned |= is_needy ? 0 : HEALS;
    for (size_t i = 0; is_needy && i < view->thing_count; i++) {
        const ViewEntity *thing = &view->things[i];
        if (thing_has(thing->look.kind, HEALS) && appeal(view, thing) > 0 &&
            position_within(leader ? leader->position : view->body.position, thing->position,
                            STRAY_DISTANCE)) {
            return walk_to(thing->position);
        }
    }
    if (leader && leader->look.pose != POSE_SPENT && follow_is_in_way(view, leader)) {
        bot_goal.place = follow_choose(view, leader);
        bot_goal.near_enough = FIXED_ONE / 5;
        bot_goal.is_urgent = true;
    } else if (leader && leader->position.depth == view->body.position.depth) {
        /* Each keeps a distance of its own, so that they do not stand in one spot. */
        bot_goal.place = leader->position;
        bot_goal.near_enough = ESCORT_DISTANCE - FIXED_ONE / 2 + view->status.colour % 4 * FIXED_ONE / 2;
        bot_goal.is_urgent = !position_within(view->body.position, leader->position, STRAY_DISTANCE);
    }
    return bot_goal;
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

BotGoal bot_goal_to_wander(const View *view, bool gathers, Random *random) {
    const ViewEntity *first = bot_goal_first_mate(view, true);
    Cell anchor = position_cell(first ? first->position : view->body.position);
    if (gathers && view->status.goal.kind == GOAL_VAULT) {
        anchor = view->status.goal.cell;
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
    return (BotGoal){.place = cell_centre(anchor), .is_urgent = true, .shunned = pitfalls};
}
