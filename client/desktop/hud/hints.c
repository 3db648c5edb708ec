#include "client/desktop/hud/hints.h"

#include "common/world/ray.h"

#include <stdlib.h>

#define NOTICING_RANGE (6 * FIXED_ONE)

/* A hint that is cut short sooner than this is given again. */
#define READING_TIME (3 * SECOND)

static const struct {
    const char *words;
    Action actions[2];
} lessons[HINT_COUNT] = {
    [HINT_GHOST] = {.words = "A ghost that sees you swells and bursts: shoot it, or get behind a wall"},
    [HINT_HUNTER] = {.words = "Hunters wind up before they strike: step back and fire"},
    [HINT_HOLE] = {.words = "Walk into the hole to go deeper. There is no way back"},
    [HINT_TRAP] = {.words = "That is a trap: walk round it"},
    [HINT_FIRE] = {.actions = {ACTION_FIRE, ACTION_RELOAD}},
    [HINT_ITEM] = {.words = "Walk over a thing to take it"},
    [HINT_DOORS] = {.words = "Doors open as you come near. The hole down is in the vault's last room"},
    [HINT_COMPASS] = {.words = "Follow the diamond on the compass to a vault and its treasure"},
    [HINT_PANELS] = {.actions = {ACTION_MAP, ACTION_SHEET}},
    [HINT_PARTY] = {.actions = {ACTION_MARK, ACTION_CHAT}},
};

static bool is_in_front(const View *view, Position place) {
    Position here = view->body.position;
    return position_within(here, place, NOTICING_RANGE) &&
           abs(angle_turn(view->body.heading, offset_angle(position_offset(here, place)))) <
               ANGLE_QUARTER / 2 &&
           ray_is_clear(&view->terrain, here, place);
}

static Hint hint_about(const Seen *thing) {
    switch (thing->pose == POSE_SPENT ? THING_KIND_COUNT : thing->kind) {
    case THING_HUNTER:
        return HINT_HUNTER;
    case THING_HOLE:
        return HINT_HOLE;
    case THING_TRAP:
        return HINT_TRAP;
    case THING_CHEST:
    case THING_KEY:
    case THING_POTION:
        return HINT_ITEM;
    default:
        return HINT_NONE;
    }
}

static Hint most_pressing(const Hints *hints, const View *view) {
    bool applies[HINT_COUNT] = {[HINT_WALK] = true,
                                [HINT_FIRE] = true,
                                [HINT_DOORS] =
                                    maze_in_vault(view->terrain.maze, position_cell(view->body.position)),
                                [HINT_COMPASS] = view->status.goal.kind == GOAL_VAULT,
                                [HINT_PANELS] = true};
    for (const Seen *thing = view->things; thing < view->things + view->thing_count; thing++) {
        Hint hint = hint_about(thing);
        applies[hint] |= hint != HINT_NONE && !hints->is_taught[hint] && is_in_front(view, thing->position);
        applies[HINT_PARTY] |=
            thing->kind == THING_PLAYER && thing->is_mate && thing->id != view->status.subject;
    }
    for (size_t i = 0; i < view->ghost_count && !hints->is_taught[HINT_GHOST]; i++) {
        applies[HINT_GHOST] |= view->ghosts[i].radius > 0 && is_in_front(view, view->ghosts[i].position);
    }
    for (Hint hint = HINT_GHOST; hint < HINT_COUNT; hint++) {
        if (applies[hint] && !hints->is_taught[hint]) {
            return hint;
        }
    }
    return HINT_NONE;
}

void hints_update(Hints *hints, const View *view, Micros now) {
    /* Whoever has come further knows all this. */
    if (view->status.life != LIFE_ALIVE || view->body.position.depth > 1) {
        hints->showing = HINT_NONE;
        return;
    }
    Micros age = now - hints->shown_at;
    hints->is_taught[hints->showing] |= age >= READING_TIME;
    Hint next = most_pressing(hints, view);
    bool interrupts = next != HINT_NONE && next < hints->showing &&
                      (age >= READING_TIME || (next < HINT_WALK && hints->showing > HINT_WALK));
    if (hints->showing == HINT_NONE || age >= HINT_TIME || interrupts) {
        hints->showing = next;
        hints->shown_at = now;
    }
}

typedef struct KeyHint {
    KeyLabel key;
    const char *action;
} KeyHint;

static void draw_key_hints(const Sight *sight, Point at, const KeyHint hints[2], float opacity) {
    const float gap = 24;
    float first = type_key_hint(sight->canvas, at, hints[0].key.text, hints[0].action, 0) + gap;
    at.x -= (first + type_key_hint(sight->canvas, at, hints[1].key.text, hints[1].action, 0)) / 2;
    type_key_hint(sight->canvas, at, hints[0].key.text, hints[0].action, opacity);
    type_key_hint(sight->canvas, (Point){at.x + first, at.y}, hints[1].key.text, hints[1].action, opacity);
}

static KeyHint walking_hint(const Inputs *inputs) {
    KeyHint hint = {{"Left stick"}, "Walk"};
    if (!inputs->prefers_gamepad) {
        snprintf(hint.key.text, sizeof hint.key.text, "%.14s %.14s %.14s %.14s",
                 inputs_label(inputs, ACTION_FORWARD).text, inputs_label(inputs, ACTION_LEFT).text,
                 inputs_label(inputs, ACTION_BACK).text, inputs_label(inputs, ACTION_RIGHT).text);
    }
    return hint;
}

void hints_draw(const Hints *hints, const Sight *sight) {
    if (hints->showing == HINT_NONE) {
        return;
    }
    const Inputs *inputs = sight->inputs;
    const char *words = lessons[hints->showing].words;
    const Action *actions = lessons[hints->showing].actions;
    float opacity = 3 * seconds_of(hints->shown_at + HINT_TIME - sight->now);
    /* Low, as what it speaks of often lies on the floor ahead. */
    Point at = {sight_centre(sight).x, sight->canvas->height - 96};
    canvas_fade(sight->canvas, (Box){at.x - 400, at.y - 16, 800, 32}, colour_faded(INK_PANEL, opacity),
                ALIGN_CENTRE);
    if (words) {
        type_line(sight->canvas, at, (TypeStyle){16, colour_faded(INK_PARCHMENT, opacity), ALIGN_CENTRE, 0},
                  "%s", words);
    } else if (hints->showing == HINT_WALK) {
        KeyHint look = {inputs->prefers_gamepad ? (KeyLabel){"Right stick"} : (KeyLabel){"Mouse"}, "Look"};
        draw_key_hints(sight, at, (KeyHint[]){walking_hint(inputs), look}, opacity);
    } else {
        draw_key_hints(sight, at,
                       (KeyHint[]){{inputs_label(inputs, actions[0]), action_label(actions[0])},
                                   {inputs_label(inputs, actions[1]), action_label(actions[1])}},
                       opacity);
    }
}
