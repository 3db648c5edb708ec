/* The calling's ability and its cooldown, the relics that are held, and word of cards to choose from. */
#include "client/desktop/hud/card.h"
#include "client/desktop/hud/emblems.h"
#include "client/desktop/hud/parts.h"
#include "common/world/ability.h"

#define DIAL_SIDE 54.0F
#define RELIC_PITCH 27.0F
#define RELIC_ROWS_LEAST 4
#define RELIC_ROWS_MOST 8
/* Kept for the prompts and gauges at the foot. */
#define BELOW_RELICS 280.0F
#define RELIC_GLOW (1200 * MILLISECOND)

static bool is_usable(const View *view) {
    Position end;
    return ability_is_ready(&view->body, &view->status.stats) &&
           (!(view->status.stats.abilities & STEPS_THROUGH_WALLS) ||
            ability_find_step(&view->body, &view->terrain, &end));
}

void hud_draw_ability(const HudContext *context) {
    const Canvas *canvas = context->canvas;
    const View *view = context->view;
    ThingKind calling = build_calling(&view->status.build);
    if (calling == THING_NONE || view->status.life != LIFE_ALIVE) {
        return;
    }
    Box box = {HUD_MARGIN + HEALTH_BAR_WIDTH + 196, canvas->height - HUD_MARGIN - 60, DIAL_SIDE + 16, 70};
    Point centre = {box.x + box.width / 2, box.y + 4 + DIAL_SIDE / 2};
    Box dial = box_round(centre, DIAL_SIDE - 6, DIAL_SIDE - 6);
    int ticks = view->body.ability_ticks;
    canvas_fill(canvas, box, INK_SHADE);
    card_draw_tile(canvas, dial, calling, is_usable(view));
    if (ticks > 0) {
        /* The shade drains away downward as the ability returns. */
        float left = fminf((float)ticks / (float)MAX(view->status.stats.ability_ticks, 1U), 1);
        canvas_fill(canvas, dial, INK_SHADE);
        canvas_fill(canvas, (Box){dial.x, dial.y + dial.height * (1 - left), dial.width, dial.height * left},
                    INK_BAND);
        canvas_fill(canvas, (Box){dial.x, dial.y + dial.height * (1 - left), dial.width, 1.5F},
                    card_colour(calling));
        pixel_text(canvas, centre, CENTRED(3.5F, INK_PARCHMENT), "%d", whole_seconds(ticks));
    }
    if (hud_takes_keys(context)) {
        key_hints_draw(canvas, (Point){centre.x + 3, box.y + box.height - 11}, ALIGN_CENTRE,
                       is_usable(view) ? 1 : 0.5F,
                       &(KeyHint){inputs_label(context->inputs, ACTION_ABILITY).text, ""}, 1);
    }
    if (view->status.journey.sight_ticks > 0) {
        pixel_text(canvas, (Point){box.x + box.width + 8, centre.y}, LEFT(1.8F, INK_GLOAM), "SECOND SIGHT %d",
                   whole_seconds(view->status.journey.sight_ticks));
    }
}

/* In columns beside the small map, or in its place. */
void hud_draw_relics(const HudContext *context, const Micros worked_at[THING_KIND_COUNT]) {
    const Canvas *canvas = context->canvas;
    const Build *build = &context->view->status.build;
    float right = canvas->width - HUD_MARGIN - MINIMAP_SIDE - 10;
    int rows = CLAMP((int)((canvas->height - BELOW_RELICS - MINIMAP_TOP) / RELIC_PITCH), RELIC_ROWS_LEAST,
                     RELIC_ROWS_MOST);
    int place = 0;
    for (size_t i = 0; i < build_count(build); i++) {
        if (!thing_is(build->kinds[i], CATEGORY_CALLING)) {
            int column = place / rows;
            Point centre = {right - 12 - RELIC_PITCH * (float)column,
                            MINIMAP_TOP + 14 + RELIC_PITCH * (float)(place++ % rows)};
            canvas_fill(canvas, box_round(centre, RELIC_PITCH - 1, RELIC_PITCH - 1), INK_SHADE);
            Micros age = context->now - worked_at[build->kinds[i]];
            if (worked_at[build->kinds[i]] != 0 && age >= 0 && age < RELIC_GLOW) {
                Colour glow = colour_faded(INK_FLAME, 1 - (float)age / RELIC_GLOW);
                canvas_fill(canvas, box_round(centre, RELIC_PITCH + 3, RELIC_PITCH + 3), glow);
                canvas_fill(canvas, box_round(centre, RELIC_PITCH - 3, RELIC_PITCH - 3), INK_SHADE);
            }
            emblem_draw(canvas, centre, build->kinds[i], RELIC_PITCH - 5);
        }
    }
}

static bool can_buy(const Status *status) {
    for (size_t i = 0; i < offer_count(&status->offer); i++) {
        if (status->offer.cards[i].price > 0 && status->offer.cards[i].price <= status->sheet.treasure) {
            return true;
        }
    }
    return false;
}

/* NULL if nothing is worth a word. */
static const char *offer_words(const Status *status) {
    const Offer *offer = &status->offer;
    if (offer_has(offer, CATEGORY_BARGAIN)) {
        return "Hear the shrine's bargains";
    }
    if (offer_has(offer, CATEGORY_CALLING) && build_calling(&status->build) == THING_NONE) {
        return "Choose your calling";
    }
    return offer_has(offer, CATEGORY_RELIC)     ? "Take a relic"
           : can_buy(status)                    ? "Spend treasure"
           : offer_has(offer, CATEGORY_CALLING) ? "Change your calling"
                                                : NULL;
}

void hud_draw_offer(const HudContext *context) {
    const Status *status = &context->view->status;
    const char *words = offer_words(status);
    if (words && hud_takes_keys(context)) {
        bool takes_use_key = hud_use_opens_cards(status);
        KeyLabel key = inputs_label(context->inputs, takes_use_key ? ACTION_USE : ACTION_CARDS);
        Point at = hud_prompt_place(context);
        at.y -= status->journey.action != HAND_NONE ? 34 : 0;
        at = occupancy_place(context->canvas, at,
                             box_round(at, font_width(context->canvas, words, 14) + 80, 30));
        canvas_band(
            context->canvas,
            box_round(at, font_width(context->canvas, key.text, 13) + font_width(context->canvas, words, 14),
                      32),
            INK_BAND);
        key_hints_draw(context->canvas, at, ALIGN_CENTRE, 1, &(KeyHint){key.text, words}, 1);
    }
}
