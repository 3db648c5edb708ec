#include "client/bot/buttons.h"

#include "client/bot/answers.h"

/* Long enough for the server's answer to a press to have come. */
#define ANSWER_TICKS TICKS_FROM_MS(500)

/* Nobody works a shutter faster, and a fight is not over the moment that nothing shows. */
#define SHUTTER_TICKS TICKS_FROM_MS(450)
#define ALARM_TICKS TICKS_FROM_MS(1500)

#define GHOST_EARSHOT CELLS(2.5)
#define GHOST_MARGIN CELLS(1.5)

bool buttons_use(BotButtons *buttons, const View *view, HandAction wanted) {
    const Journey *journey = &view->status.journey;
    bool is_answered = view->terrain.tick - buttons->use_changed_at >= ANSWER_TICKS;
    /* The key does one thing for each press. */
    bool uses = wanted != HAND_NONE && journey->action == wanted &&
                (buttons->is_using ? !is_answered || journey->action_percent > 0 : is_answered);
    if (uses != buttons->is_using) {
        buttons->is_using = uses;
        buttons->use_changed_at = view->terrain.tick;
    }
    return uses;
}

/* A sleeper is better slipped past, and only what light freezes is worth a light before it comes into view.
 */
static bool needs_light(const View *view, const ViewEntity *thing, bool is_following) {
    return look_can_be_shot(thing->look) && thing->look.pose != POSE_ASLEEP &&
           (thing_has(thing->look.kind, FREEZES_IN_LIGHT) ||
            view_sees(view, thing->position, VIEW_DISTANCE)) &&
           !(is_following && light_at(mode_rules(view->status.mode), &view->terrain, view->lights + 1,
                                      view->light_count - 1, thing->position) >= LIGHT_LIT);
}

static bool is_enemy_about(const View *view, bool is_following) {
    for (const ViewEntity *thing = view->things; thing < view->things + view->thing_count; thing++) {
        if (needs_light(view, thing, is_following)) {
            return true;
        }
    }
    return false;
}

static bool is_ghost_about(const View *view) {
    for (const ViewGhost *ghost = view->ghosts; ghost < view->ghosts + view->ghost_count; ghost++) {
        if (ghost_is_solid(ghost->state) &&
            (position_within(view->body.position, ghost->position, GHOST_EARSHOT) ||
             view_sees(view, ghost->position, thing_row(ghost->state.kind)->ghost.sight + GHOST_MARGIN))) {
            return true;
        }
    }
    return false;
}

bool buttons_shutter(BotButtons *buttons, const View *view, bool knows_the_way, bool is_following) {
    Tick tick = view->terrain.tick;
    if (answers_hides_flame(view)) {
        buttons->is_shuttered = true;
        buttons->shutter_rests_until = tick + ALARM_TICKS;
    } else if (is_enemy_about(view, is_following)) {
        buttons->is_shuttered = false;
        buttons->shutter_rests_until = tick + ALARM_TICKS;
    } else if (tick >= buttons->shutter_rests_until) {
        const Journey *journey = &view->status.journey;
        /* The last of the oil is kept for the vault's traps and runes. */
        bool is_saving = (int)journey->fuel_ticks < mode_rules(view->status.mode)->torch_fading_ticks;
        bool shutters = !maze_in_vault(view->terrain.maze, position_cell(view->body.position)) &&
                        (knows_the_way || is_saving || is_ghost_about(view));
        buttons->shutter_rests_until = shutters == buttons->is_shuttered ? tick : tick + SHUTTER_TICKS;
        buttons->is_shuttered = shutters;
    }
    return buttons->is_shuttered;
}
