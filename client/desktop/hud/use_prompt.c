#include "client/core/lying_weapon.h"
#include "client/core/view_hall.h"
#include "client/desktop/hud/parts.h"

#define RING_RADIUS 22.0F
#define RING_STEPS 32

static const struct {
    const char *words;
    bool is_held;
} offers[HAND_ACTION_COUNT] = {
    [HAND_READY] = {"Ready to go down", false},
    [HAND_UNREADY] = {"Stay a little longer", false},
    [HAND_BUY_OIL] = {"Buy oil", false},
    [HAND_REVIVE] = {"Revive", true},
    [HAND_KINDLE] = {"Light the brazier", true},
    [HAND_TAKE_UP] = {"Take up the ember", false},
    [HAND_PUT_DOWN] = {"Put the ember down", false},
    [HAND_PLANT] = {"Plant your torch here", false},
    [HAND_RELIGHT] = {"Relight your torch", true},
    [HAND_SHARE_OIL] = {"Share your oil", true},
    [HAND_TAKE_WEAPON] = {"Take the weapon", true},
    [HAND_RECALL] = {"Call your torch back", false},
};

static void draw_ring_step(const HudContext *context, int step, float width, Colour colour) {
    Point centre = hud_centre(context);
    float from = (float)step * TURN_RADIANS / RING_STEPS;
    canvas_line(context->canvas, point_toward(centre, from, RING_RADIUS),
                point_toward(centre, from + TURN_RADIANS / RING_STEPS, RING_RADIUS), width, colour);
}

/* It has a dark rim, since what it is drawn over is most often a fire or a lit mate. */
static void draw_ring(const HudContext *context, int percent) {
    for (int step = 0; step < RING_STEPS; step++) {
        draw_ring_step(context, step, 8, INK_SOOT);
    }
    for (int step = 0; step < RING_STEPS * percent / 100; step++) {
        draw_ring_step(context, step, 4, INK_TITLE);
    }
}

/* THING_NONE if there is none within reach. */
static ThingKind cold_fire_at_hand(const View *view) {
    for (const ViewEntity *seen = view->things; seen < view->things + view->thing_count; seen++) {
        if (thing_has(seen->look.kind, IS_FIRE) && seen->look.pose == POSE_SPENT &&
            view_sees(view, seen->position, thing_row(seen->look.kind)->radius)) {
            return seen->look.kind;
        }
    }
    return THING_NONE;
}

/* The price of what is on offer, or why the thing at hand offers nothing. Empty if there is nothing to say.
 */
static void describe_terms(const HudContext *context, char *terms, size_t size) {
    const View *view = context->view;
    const Rules *rules = hud_rules(context);
    const Journey *journey = hud_journey(context);
    bool is_at_cask = journey->is_in_camp && view->plan &&
                      view_sees(view, cell_centre(view->plan->camp_cask), thing_row(THING_CASK)->radius);
    ThingKind fire = cold_fire_at_hand(view);
    terms[0] = '\0';
    if (view_is_in_hall(view) && journey->action != HAND_REVIVE) {
        return;
    }
    if (is_at_cask && (int)journey->fuel_ticks + rules->bought_fuel_ticks > rules->fuel_limit_ticks) {
        snprintf(terms, size, "Your torch can hold no more oil");
    } else if (is_at_cask) {
        snprintf(terms, size, "%sThe cask sells %d seconds of oil for %d treasure",
                 view->status.sheet.treasure < rules->oil_price ? "Too little treasure. " : "",
                 whole_seconds(rules->bought_fuel_ticks), rules->oil_price);
    } else if ((journey->action == HAND_REVIVE || journey->action == HAND_KINDLE) &&
               journey->fuel_ticks > 0) {
        snprintf(terms, size, "Costs %d seconds of oil",
                 whole_seconds(journey->action == HAND_REVIVE ? rules->revival_fuel_ticks
                                                              : rules->kindling_fuel_ticks));
    } else if (journey->action == HAND_SHARE_OIL) {
        snprintf(terms, size, "A mate beside you has much less");
    } else if (journey->action == HAND_NONE && fire != THING_NONE && !thing_has(fire, NEEDED)) {
        snprintf(terms, size, "%s",
                 journey->gloam_seconds == 0 ? "No brazier will burn while the Gloam is loose"
                 : (int)journey->fuel_ticks < rules->kindling_fuel_ticks
                     ? "You have too little oil to light it"
                     : "");
    }
}

void hud_draw_use(const HudContext *context) {
    const Canvas *canvas = context->canvas;
    const Journey *journey = hud_journey(context);
    if (journey->action_percent > 0) {
        draw_ring(context, journey->action_percent);
    }
    if (!hud_takes_keys(context) || context->view->status.life != LIFE_ALIVE) {
        return;
    }
    Point at = hud_prompt_place(context);
    const char *words = offers[journey->action].words;
    if (journey->action == HAND_KINDLE && thing_has(cold_fire_at_hand(context->view), NEEDED)) {
        words = "Light the beacon";
    }
    ThingKind lying = journey->action == HAND_TAKE_WEAPON ? lying_weapon_at_hand(context->view) : THING_NONE;
    if (lying != THING_NONE) {
        hud_draw_weapon_offer(context, at, lying);
    }
    if (view_is_in_hall(context->view) && journey->action == HAND_READY) {
        words = "Go home";
    }
    char terms[96];
    describe_terms(context, terms, sizeof terms);
    if (words) {
        char key[BINDING_SIZE + 8];
        snprintf(key, sizeof key, "%s%s", offers[journey->action].is_held ? "Hold " : "",
                 inputs_label(context->inputs, ACTION_USE).text);
        canvas_band(canvas, box_round(at, font_width(canvas, key, 13) + font_width(canvas, words, 14), 32),
                    INK_BAND);
        key_hints_draw(canvas, at, ALIGN_CENTRE, 1, &(KeyHint){key, words}, 1);
    }
    if (terms[0]) {
        canvas_band(canvas, box_round((Point){at.x, at.y + 25}, font_width(canvas, terms, 13), 18), INK_BAND);
        font_line(canvas, (Point){at.x, at.y + 25}, CENTRED(13, INK_PARCHMENT), "%s", terms);
    }
}
