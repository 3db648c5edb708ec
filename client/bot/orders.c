#include "client/bot/orders.h"

/* Nobody should be lost for good to an order that their person has forgotten. */
#define STANDING_TICKS TICKS_FROM_MS(60000)
#define RUNNING_TICKS TICKS_FROM_MS(12000)

/* In percent of a torch. */
#define OIL_TO_SPARE 20

static const ViewEntity *find_marker(const View *view, const ViewEntity *owner) {
    const ViewEntity *newest = NULL;
    for (const ViewEntity *thing = view->things; thing < view->things + view->thing_count; thing++) {
        if (thing_has(thing->look.kind, POINTS_OUT) && thing->look.colour == owner->look.colour) {
            newest = thing;
        }
    }
    return newest;
}

static const ViewEntity *find_asker(const Orders *orders, const View *view) {
    for (const ViewEntity *thing = view->things; thing < view->things + view->thing_count; thing++) {
        if (thing->id == orders->asker && thing->position.depth == view->body.position.depth) {
            return thing;
        }
    }
    return NULL;
}

static bool has_fallen_mate(const View *view) {
    for (const ViewEntity *thing = view->things; thing < view->things + view->thing_count; thing++) {
        if (thing->look.is_mate && thing->look.pose == POSE_FALLEN) {
            return true;
        }
    }
    return false;
}

static bool can_spare_oil(const View *view, const ViewEntity *mate) {
    int full = mode_rules(view->status.mode)->torch_fuel_ticks;
    return (int)view->status.journey.fuel_ticks * 100 / full > mate->look.oil + OIL_TO_SPARE;
}

const char *orders_take(Orders *orders, const View *view, Phrase phrase, const ViewEntity *asker) {
    if (phrase.ask == ASK_NOTHING || !asker || view->status.life != LIFE_ALIVE ||
        view->status.journey.is_in_camp) {
        return NULL;
    }
    if (phrase.ask == ASK_DARK || phrase.ask == ASK_LIGHT) {
        orders->torch = phrase.ask;
        orders->torch_until = view->terrain.tick + STANDING_TICKS;
        return phrase.answer;
    }
    if (phrase.ask == ASK_OIL && !can_spare_oil(view, asker)) {
        return "I have none to spare";
    }
    bool stands = phrase.ask == ASK_WAIT || phrase.ask == ASK_GO;
    orders->errand = phrase.ask;
    orders->errand_until = view->terrain.tick + (stands ? STANDING_TICKS : RUNNING_TICKS);
    orders->asker = asker->id;
    orders->post = view->body.position;
    orders->torch = phrase.ask == ASK_FOLLOW ? ASK_NOTHING : orders->torch;
    return phrase.answer;
}

void orders_bend_goal(Orders *orders, const View *view, BotGoal *goal) {
    const Journey *journey = &view->status.journey;
    const ViewEntity *asker = view->terrain.tick < orders->errand_until ? find_asker(orders, view) : NULL;
    if (!asker || has_fallen_mate(view) || (journey->phase == JOURNEY_DEPTH && journey->gloam_seconds == 0)) {
        return;
    }
    /* The marker may come a moment after the words, and goes out long before the order ends. */
    const ViewEntity *marker = orders->errand == ASK_GO ? find_marker(view, asker) : NULL;
    if (marker && orders->errand_until - view->terrain.tick > STANDING_TICKS - TICKS_PER_SECOND) {
        orders->post = marker->position;
    }
    if (orders->errand == ASK_WAIT || orders->errand == ASK_GO) {
        *goal = bot_goal_at(orders->post, FIXED_ONE / 3);
    } else if (orders->errand == ASK_OIL && can_spare_oil(view, asker)) {
        *goal = bot_goal_at(asker->position, FIXED_ONE * 2 / 3);
        goal->action = HAND_SHARE_OIL;
    } else if (orders->errand != ASK_OIL) {
        *goal = bot_goal_beside(view, asker);
        goal->is_following = true;
        goal->is_hurried = goal->is_urgent =
            orders->errand == ASK_COME && !view_sees(view, asker->position, 4 * FIXED_ONE);
    }
}

bool orders_shutter(const Orders *orders, const View *view, bool would) {
    return orders->torch && view->terrain.tick < orders->torch_until ? orders->torch == ASK_DARK : would;
}
