#include "client/bot/relic_play.h"

#include "client/bot/relic_choice.h"
#include "common/content/perk_terms.h"

#define SHUTTER_TICKS TICKS_FROM_MS(450)

/* A shot by ear is good enough at this range. */
#define BLIND_RANGE CELLS(2.5)

#define CHARGING_RANGE CELLS(3)

/* It spends no oil on a perk once it has less than this. */
#define OIL_RESERVE_TICKS TICKS_FROM_MS(30000)

static int perk_of(const View *view, Perk perk) {
    return build_perk(&view->status.build, perk);
}

void relic_play_bend_goal(const View *view, BotGoal *goal) {
    if (goal->is_following && goal->near_enough > FIXED_ONE &&
        relic_choice_leaning(&view->status) & STYLE_APART) {
        goal->near_enough = CELLS(APART_CELLS + 1);
        goal->is_hurried &= !position_within(view->body.position, goal->place, CELLS(2 * APART_CELLS));
    }
}

bool relic_play_spurns_oil(const View *view) {
    return perk_of(view, PERK_LOW_OIL_DAMAGE_PERCENT) > 0 &&
           view->status.journey.fuel_ticks > OIL_RESERVE_TICKS;
}

static bool is_hunter_near(const View *view, Fixed range, Traits traits) {
    for (const ViewEntity *thing = view->things; thing < view->things + view->thing_count; thing++) {
        if (look_can_be_shot(thing->look) && thing->look.pose != POSE_ASLEEP &&
            (thing_row(thing->look.kind)->traits & traits) == traits &&
            view_sees(view, thing->position, range)) {
            return true;
        }
    }
    return false;
}

static bool is_lit_by_others(const View *view, Position place) {
    return light_at(mode_rules(view->status.mode), &view->terrain, view->lights + 1, view->light_count - 1,
                    place) >= LIGHT_LIT;
}

static bool can_warm_anybody(const View *view) {
    const ViewEntity *mate = bot_goal_nearest_mate(view, CELLS(NEAR_CELLS));
    return mate && (mate->look.health < LOOK_FULL_HEALTH || bot_goal_health_percent(view) < 100);
}

static bool wants_shutter(const RelicPlay *play, const View *view, const Aim *aim, bool otherwise) {
    int fuel = (int)view->status.journey.fuel_ticks;
    bool is_charged =
        play->is_shuttered && view->terrain.tick - play->changed_at > FLASH_CHARGE_SECONDS * TICKS_PER_SECOND;
    if (is_charged && perk_of(view, PERK_FLASH_SECONDS) > 0 && is_hunter_near(view, VIEW_DISTANCE, 0)) {
        return !is_hunter_near(view, CELLS(FAR_CELLS - 1), 0);
    }
    if (is_hunter_near(view, VIEW_DISTANCE, FREEZES_IN_LIGHT)) {
        return otherwise;
    }
    if (aim->target != 0) {
        bool can_aim = position_within(view->body.position, aim->position, BLIND_RANGE) ||
                       is_lit_by_others(view, aim->position);
        return otherwise || (can_aim && perk_of(view, PERK_SHUTTERED_DAMAGE_PERCENT) > 0 &&
                             relic_choice_leaning(&view->status) & STYLE_DARK);
    }
    bool burns_down =
        perk_of(view, PERK_LOW_OIL_DAMAGE_PERCENT) > 0 && fuel >= LOW_OIL_SECONDS * TICKS_PER_SECOND;
    bool warms = perk_of(view, PERK_LIGHT_HEALING) > 0 && fuel > OIL_RESERVE_TICKS && can_warm_anybody(view);
    return otherwise && !burns_down && !warms;
}

bool relic_play_shutter(RelicPlay *play, const View *view, const Aim *aim, bool otherwise) {
    bool wanted = wants_shutter(play, view, aim, otherwise);
    if (wanted != play->is_shuttered &&
        (wanted == otherwise || view->terrain.tick - play->changed_at >= SHUTTER_TICKS)) {
        *play = (RelicPlay){wanted, view->terrain.tick};
    }
    return play->is_shuttered;
}

void relic_play_charge(const View *view, const Aim *aim, Intent *intent) {
    if (perk_of(view, PERK_RAMMING) <= 0 || view->body.is_winded || !aim_is_engaged(aim, view)) {
        return;
    }
    for (const ViewEntity *thing = view->things; thing < view->things + view->thing_count; thing++) {
        if (thing->id == aim->target && thing->look.pose != POSE_ASLEEP &&
            thing_row(thing->look.kind)->enemy.steadiness_percent < 50 &&
            position_within(view->body.position, thing->position, CHARGING_RANGE)) {
            intent->walk = position_offset(view->body.position, thing->position);
            intent->sprint = true;
        }
    }
}
