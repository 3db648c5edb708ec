#include "client/desktop/hud/hints.h"

#include <stdlib.h>

#define NOTICING_RANGE (6 * FIXED_ONE)

/* A hint that is cut short sooner than this is given again. */
#define READING_TIME (3 * SECOND)

static const struct {
    const char *words;
    Action actions[2];
} lessons[HINT_COUNT] = {
    [HINT_FIRE] = {.actions = {ACTION_FIRE, ACTION_RELOAD}},
    [HINT_DOORS] = {.words = "Doors open as you come near. The hole down is in the vault's last room"},
    [HINT_COMPASS] = {.words = "Follow the diamond on the compass to a vault and its treasure"},
    [HINT_PANELS] = {.actions = {ACTION_MAP, ACTION_SHEET}},
    [HINT_PARTY] = {.actions = {ACTION_MARK, ACTION_CHAT}},
};

static bool is_in_front(const View *view, Position place) {
    return abs(view_turn_to(view, place)) < ANGLE_QUARTER / 2 && view_sees(view, place, NOTICING_RANGE);
}

static void consider(const Hints *hints, const View *view, ThingKind kind, Position position,
                     ThingKind subjects[HINT_COUNT]) {
    Hint hint = thing_can_lie(kind) && !thing_has(kind, HURTS) ? HINT_ITEM : HINT_DANGER;
    if (thing_row(kind)->hint && !hints->is_known[kind] && is_in_front(view, position)) {
        subjects[hint] = kind;
    }
}

static Hint most_pressing(const Hints *hints, const View *view, ThingKind *subject) {
    ThingKind subjects[HINT_COUNT] = {0};
    bool applies[HINT_COUNT] = {[HINT_WALK] = true,
                                [HINT_FIRE] = true,
                                [HINT_DOORS] =
                                    maze_in_vault(view->terrain.maze, position_cell(view->body.position)),
                                [HINT_COMPASS] = view->status.goal.kind == GOAL_VAULT,
                                [HINT_PANELS] = true};
    for (const ViewEntity *thing = view->things; thing < view->things + view->thing_count; thing++) {
        consider(hints, view, thing->look.pose == POSE_SPENT ? THING_NONE : thing->look.kind, thing->position,
                 subjects);
        applies[HINT_PARTY] |= thing->look.is_mate && thing->id != view->status.subject;
    }
    for (const ViewGhost *ghost = view->ghosts; ghost < view->ghosts + view->ghost_count; ghost++) {
        consider(hints, view, ghost->radius > 0 ? ghost->state.kind : THING_NONE, ghost->position, subjects);
    }
    for (Hint hint = HINT_DANGER; hint < HINT_COUNT; hint++) {
        if (subjects[hint] || (applies[hint] && !hints->is_taught[hint])) {
            *subject = subjects[hint];
            return hint;
        }
    }
    return HINT_NONE;
}

/* Things that share a hint are learnt together. */
static void note_as_read(Hints *hints) {
    const char *words = thing_row(hints->subject)->hint;
    hints->is_taught[hints->showing] = true;
    for (ThingKind kind = 0; words && kind < THING_KIND_COUNT; kind++) {
        hints->is_known[kind] |= thing_row(kind)->hint && strcmp(thing_row(kind)->hint, words) == 0;
    }
}

void hints_update(Hints *hints, const View *view, Micros now) {
    /* Whoever has come further knows all this. */
    if (view->status.life != LIFE_ALIVE || view->body.position.depth > 1) {
        hints->showing = HINT_NONE;
        return;
    }
    Micros age = now - hints->shown_at;
    if (hints->showing != HINT_NONE && age >= READING_TIME) {
        note_as_read(hints);
    }
    ThingKind subject = THING_NONE;
    Hint next = most_pressing(hints, view, &subject);
    bool interrupts =
        next != HINT_NONE && (age >= READING_TIME ? next < hints->showing || next == HINT_DANGER
                                                  : next == HINT_DANGER && hints->showing > HINT_WALK);
    if (hints->showing == HINT_NONE || age >= HINT_TIME || interrupts) {
        hints->showing = next;
        hints->subject = subject;
        hints->shown_at = now;
    }
}

static KeyLabel walking_keys(const Inputs *inputs) {
    KeyLabel keys = {"Left stick"};
    if (!inputs->prefers_gamepad) {
        snprintf(keys.text, sizeof keys.text, "%.14s %.14s %.14s %.14s",
                 inputs_label(inputs, ACTION_FORWARD).text, inputs_label(inputs, ACTION_LEFT).text,
                 inputs_label(inputs, ACTION_BACK).text, inputs_label(inputs, ACTION_RIGHT).text);
    }
    return keys;
}

void hints_draw(const Hints *hints, const HudContext *context) {
    if (hints->showing == HINT_NONE) {
        return;
    }
    const Inputs *inputs = context->inputs;
    const char *words = hints->subject ? thing_row(hints->subject)->hint : lessons[hints->showing].words;
    const Action *actions = lessons[hints->showing].actions;
    float opacity = 3 * seconds_of(hints->shown_at + HINT_TIME - context->now);
    /* Low, as what it speaks of often lies on the floor ahead. */
    Point at = {hud_centre(context).x, context->canvas->height - 96};
    canvas_fade(context->canvas, (Box){at.x - 400, at.y - 16, 800, 32}, colour_faded(INK_PANEL, opacity),
                ALIGN_CENTRE);
    if (words) {
        font_line(context->canvas, at, CENTRED(16, colour_faded(INK_PARCHMENT, opacity)), "%s", words);
    } else if (hints->showing == HINT_WALK) {
        KeyLabel keys = walking_keys(inputs);
        KeyHint pair[] = {{keys.text, "Walk"}, {inputs->prefers_gamepad ? "Right stick" : "Mouse", "Look"}};
        key_hints_draw(context->canvas, at, ALIGN_CENTRE, opacity, pair, COUNT_OF(pair));
    } else {
        KeyLabel keys[] = {inputs_label(inputs, actions[0]), inputs_label(inputs, actions[1])};
        KeyHint pair[] = {{keys[0].text, action_label(actions[0])}, {keys[1].text, action_label(actions[1])}};
        key_hints_draw(context->canvas, at, ALIGN_CENTRE, opacity, pair, COUNT_OF(pair));
    }
}
