#include "client/desktop/hud/hints.h"

#include <stdlib.h>

#define NOTICING_RANGE (6 * FIXED_ONE)

/* A hint that is cut short sooner than this is given again. */
#define READING_TIME (3 * SECOND)

typedef struct Lesson {
    const char *words;
    Action actions[2];
    size_t action_count;
    bool is_about_a_thing; /* It gives the words of that thing's row. */
    bool is_urgent;        /* Its moment is soon over, so it does not wait for another to be read. */
} Lesson;

static const Lesson lessons[HINT_COUNT] = {
#define LESSON(id, name, ...) [HINT_##id] = {__VA_ARGS__},
#include "client/desktop/hud/lessons.def"
};

static bool is_in_front(const View *view, Position place) {
    return abs(view_turn_to(view, place)) < ANGLE_QUARTER / 2 && view_sees(view, place, NOTICING_RANGE);
}

static void consider(const Hints *hints, const View *view, ThingKind kind, Position position,
                     ThingKind subjects[HINT_COUNT]) {
    bool is_danger = thing_row(kind)->hazard.damage > 0 || thing_has(kind, HURTS | DESCENDS | ALARMS) ||
                     thing_is(kind, CATEGORY_ENEMY) || thing_is(kind, CATEGORY_GHOST);
    if (thing_row(kind)->hint && !hints->known.things[kind] && is_in_front(view, position)) {
        subjects[is_danger ? HINT_DANGER : HINT_ITEM] = kind;
    }
}

static void find_subjects(const Hints *hints, const View *view, ThingKind subjects[HINT_COUNT]) {
    for (const ViewEntity *thing = view->things; thing < view->things + view->thing_count; thing++) {
        /* A fire matters most while it is cold. */
        bool is_of_use = thing->look.pose != POSE_SPENT || thing_has(thing->look.kind, IS_FIRE);
        /* A camp has nothing to offer until there is treasure to spend. */
        is_of_use &= !view->status.journey.is_in_camp ||
                     view->status.sheet.treasure >= mode_rules(view->status.mode)->oil_price;
        is_of_use &= !look_is_disguised(thing->look);
        if (is_of_use && (view->light_count == 0 || thing->light >= LIGHT_LIT)) {
            consider(hints, view, thing->look.kind, thing->position, subjects);
        }
    }
    for (const ViewGhost *ghost = view->ghosts; ghost < view->ghosts + view->ghost_count; ghost++) {
        consider(hints, view, ghost->radius > 0 ? ghost->state.kind : THING_NONE, ghost->position, subjects);
    }
}

static bool has_mate(const View *view) {
    for (const ViewEntity *thing = view->things; thing < view->things + view->thing_count; thing++) {
        if (thing->look.is_mate && thing->id != view->status.subject) {
            return true;
        }
    }
    return false;
}

/* The lessons about light are paced by the oil that has been burnt, so that they do not all come at once. */
static Hint most_pressing(const Hints *hints, const View *view, ThingKind *subject) {
    const Status *status = &view->status;
    const Journey *journey = &status->journey;
    const Rules *rules = mode_rules(status->mode);
    bool is_out = !journey->is_in_camp;
    bool is_in_dark = is_out && rules_are_dark(rules);
    int burnt_seconds =
        is_in_dark ? (rules->torch_fuel_ticks - (int)journey->fuel_ticks) / TICKS_PER_SECOND : 0;
    const bool applies[HINT_COUNT] = {
        [HINT_SNUFFED] = journey->torch == TORCH_SNUFFED,
        [HINT_SHUTTERED] = is_in_dark && view->body.is_shuttered,
        [HINT_WALK] = true,
        [HINT_PREMISE] = journey->is_in_camp,
        [HINT_FIRE] = is_out,
        [HINT_SWAP] = status->stats.stowed.kind != THING_NONE,
        [HINT_GLOAM_NEAR] =
            is_out && journey->gloam_seconds > 0 && journey->gloam_seconds <= GLOAM_WARNING_SECONDS,
        [HINT_LOW_OIL] =
            is_in_dark &&
            (int)journey->fuel_ticks<rules->torch_fading_ticks * 3 / 4, [HINT_TREASURE] =
                                                                            journey->carried_treasure> 0,
        [HINT_DOORS] = is_out && maze_in_vault(view->terrain.maze, position_cell(view->body.position)),
        [HINT_COMPASS] = !rules->has_camps && status->goal.kind == GOAL_VAULT,
        [HINT_BEARING] = is_out && rules->has_camps,
        [HINT_ABILITY] = is_out && status->stats.abilities & CAN_USE_ABILITY,
        [HINT_CARDS] = is_out && build_count_of(&status->build, CATEGORY_RELIC) > 0,
        [HINT_SHUTTER] = burnt_seconds >= 15 && !hints->known.lessons[HINT_SHUTTERED],
        [HINT_SPRINT] = burnt_seconds >= 45 && status->stats.sprint_ticks > 0,
        [HINT_PANELS] = !rules_are_dark(rules) || burnt_seconds >= 30,
        [HINT_PARTY] = has_mate(view)};
    ThingKind subjects[HINT_COUNT] = {0};
    find_subjects(hints, view, subjects);
    for (Hint hint = HINT_DANGER; hint < HINT_COUNT; hint++) {
        if (subjects[hint] || (applies[hint] && !hints->known.lessons[hint])) {
            *subject = subjects[hint];
            return hint;
        }
    }
    return HINT_NONE;
}

/* Things that share a hint are learnt together. */
static void note_as_read(Hints *hints, const Rules *rules) {
    const char *words = rules_hint(rules, hints->subject);
    hints->known.lessons[hints->showing] = !lessons[hints->showing].is_about_a_thing;
    for (ThingKind kind = 0; words && kind < THING_KIND_COUNT; kind++) {
        hints->known.things[kind] |= rules_hint(rules, kind) && strcmp(rules_hint(rules, kind), words) == 0;
    }
}

void hints_update(Hints *hints, const View *view, bool is_seen, Micros now) {
    /* With no camps, whoever has come past the first depth has met all there is. */
    const Rules *rules = mode_rules(view->status.mode);
    bool knows_all = !rules->has_camps && view->body.position.depth > 1;
    /* What was in front of the player has gone. */
    bool has_moved = hints->arrivals != view->arrivals && hints->subject != THING_NONE;
    hints->arrivals = view->arrivals;
    if (!is_seen || has_moved || view->status.life != LIFE_ALIVE || knows_all) {
        hints->showing = HINT_NONE;
        return;
    }
    Micros age = now - hints->shown_at;
    if (hints->showing != HINT_NONE && age >= READING_TIME) {
        note_as_read(hints, rules);
    }
    ThingKind subject = THING_NONE;
    Hint next = most_pressing(hints, view, &subject);
    bool cannot_wait = next == HINT_DANGER || lessons[next].is_urgent;
    bool interrupts = next != HINT_NONE && (age >= READING_TIME ? next < hints->showing || cannot_wait
                                                                : cannot_wait && hints->showing > HINT_WALK);
    if (hints->showing == HINT_NONE || age >= HINT_TIME || interrupts) {
        hints->showing = next;
        hints->subject = subject;
        hints->subject_words = rules_hint(rules, subject);
        hints->shown_at = now;
    }
}

void hints_draw(const Hints *hints, const HudContext *context) {
    if (hints->showing == HINT_NONE) {
        return;
    }
    const Inputs *inputs = context->inputs;
    const char *words = hints->subject ? hints->subject_words : lessons[hints->showing].words;
    const Action *actions = lessons[hints->showing].actions;
    float opacity = 3 * seconds_of(hints->shown_at + HINT_TIME - context->now);
    /* Low, as what it speaks of often lies on the floor ahead. */
    Point at = {hud_centre(context).x, context->canvas->height - 98};
    float width = words ? font_width(context->canvas, words, 16) : 240;
    at = occupancy_place(context->canvas, at, box_round(at, width + (words ? 0 : 140), 30));
    canvas_band(context->canvas, box_round(at, width, 30), colour_faded(INK_BAND, opacity));
    if (words && lessons[hints->showing].action_count > 0) {
        KeyLabel key = inputs_label(inputs, actions[0]);
        key_hints_draw(context->canvas, at, ALIGN_CENTRE, opacity, &(KeyHint){key.text, words}, 1);
    } else if (words) {
        font_line(context->canvas, at,
                  (TextStyle){16, colour_faded(INK_PARCHMENT, opacity), ALIGN_CENTRE,
                              .limit = context->canvas->width},
                  "%s", words);
    } else if (hints->showing == HINT_WALK) {
        KeyLabel keys = inputs_walking_label(inputs);
        KeyHint pair[] = {{keys.text, "Walk"}, {inputs->prefers_gamepad ? "Right stick" : "Mouse", "Look"}};
        key_hints_draw(context->canvas, at, ALIGN_CENTRE, opacity, pair, COUNT_OF(pair));
    } else {
        KeyLabel keys[] = {inputs_label(inputs, actions[0]), inputs_label(inputs, actions[1])};
        KeyHint pair[] = {{keys[0].text, action_label(actions[0])}, {keys[1].text, action_label(actions[1])}};
        key_hints_draw(context->canvas, at, ALIGN_CENTRE, opacity, pair, COUNT_OF(pair));
    }
}
