/* The weapons that a hero carries, and what a lying one would be in exchange. */
#include "client/desktop/hud/parts.h"
#include "common/content/weapon_words.h"

#define ROUND_PITCH 14.0F
#define ROUNDS_SHOWN_MAX 16
#define GAUGE_WIDTH 112.0F

#define CARD_WIDTH 210.0F
#define CARD_HEIGHT 104.0F
/* The weapon itself shows between the two. */
#define CARD_GAP 190.0F
/* To each side, for the squad and the rows under the map. */
#define CARD_MARGIN 190.0F
#define CARD_LINE 16.0F

static void draw_rounds(const Canvas *canvas, Point foot, int places, float loaded, bool is_reloading) {
    for (int i = 0; i < places; i++) {
        bool is_there = (float)i < loaded * (float)places;
        float x = foot.x + 5 - ROUND_PITCH * (float)(places - i);
        canvas_fill(canvas, (Box){x - 1, foot.y - 21, 11, 22}, INK_SHADE);
        canvas_fill(canvas, (Box){x, foot.y - 4, 9, 4}, is_there ? INK_EMBER : INK_FAINT);
        if (is_there) {
            Point round[] = {{x, foot.y - 5},
                             {x, foot.y - 19},
                             {x + 4.5F, foot.y - 27},
                             {x + 9, foot.y - 19},
                             {x + 9, foot.y - 5}};
            canvas_polygon(canvas, round, COUNT_OF(round), is_reloading ? INK_DIM : INK_FLAME);
        }
    }
}

static void draw_stowed(const HudContext *context, Point at) {
    const WeaponStats *stowed = &context->view->status.stats.stowed;
    char words[48];
    snprintf(words, sizeof words, stowed->magazine > 0 ? "%s  %d/%d" : "%s", thing_row(stowed->kind)->title,
             context->view->body.stowed_ammo, (int)stowed->magazine);
    key_hints_draw(context->canvas, at, ALIGN_RIGHT, 0.85F,
                   &(KeyHint){inputs_label(context->inputs, ACTION_SWAP).text, words}, 1);
}

void hud_draw_weapons(const HudContext *context) {
    const Canvas *canvas = context->canvas;
    const Body *body = &context->view->body;
    const BodyStats *stats = &context->view->status.stats;
    const ThingRow *row = thing_row(stats->weapon);
    Point foot = {canvas->width - HUD_MARGIN, canvas->height - HUD_MARGIN};
    bool is_reloading = body->reload_ticks > 0;
    float loaded = is_reloading ? context->scene->weapon.reload : 1 - context->scene->weapon.spent;
    if (stats->magazine > ROUNDS_SHOWN_MAX || stats->magazine == 0) {
        canvas_bar(canvas, (Box){foot.x - GAUGE_WIDTH, foot.y - 16, GAUGE_WIDTH, 12},
                   stats->magazine > 0 ? loaded : 1 - context->scene->weapon.kick,
                   is_reloading ? INK_DIM : INK_FLAME);
    } else {
        draw_rounds(canvas, foot, (int)stats->magazine, loaded, is_reloading);
    }
    bool is_starved =
        rules_are_dark(hud_rules(context)) && (int)hud_journey(context)->fuel_ticks < row->weapon.fuel_ticks;
    const char *state = is_reloading ? (row->weapon.fuel_ticks > 0 ? "COOLING" : "RELOADING")
                        : is_starved ? "NO OIL"
                                     : NULL;
    if (state || hud_rules(context)->carries_two_weapons) {
        char title[32];
        size_t length = 0;
        for (; row->title[length] && length + 1 < sizeof title; length++) {
            title[length] = (char)SDL_toupper(row->title[length]);
        }
        title[length] = '\0';
        pixel_text(canvas, (Point){foot.x, foot.y - 40}, RIGHT(1.8F, is_starved ? INK_BLOOD : INK_PARCHMENT),
                   "%s", state ? state : title);
    }
    if (stats->stowed.kind != THING_NONE) {
        draw_stowed(context, (Point){foot.x, foot.y - 66});
    }
}

static void draw_card(const HudContext *context, Point top, ThingKind kind, const char *role, bool is_new) {
    const Canvas *canvas = context->canvas;
    const Status *status = &context->view->status;
    WeaponWords words = weapon_words(kind, &status->build, MAX(status->sheet.skills[SKILL_MIGHT] - 1, 0));
    canvas_fill(canvas, (Box){top.x - CARD_WIDTH / 2, top.y, CARD_WIDTH, CARD_HEIGHT}, INK_BAND);
    canvas_fill(canvas, (Box){top.x - CARD_WIDTH / 2, top.y, CARD_WIDTH, 2}, is_new ? INK_FLAME : INK_FAINT);
    font_line(canvas, (Point){top.x, top.y + 15}, CENTRED(14, is_new ? INK_FLAME : INK_PARCHMENT), "%s: %s",
              role, thing_row(kind)->title);
    const char *lines[] = {thing_row(kind)->weapon.purpose, words.damage, words.magazine, words.reach};
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        font_line(canvas, (Point){top.x, top.y + 38 + CARD_LINE * (float)i},
                  CENTRED(12, i == 0 ? INK_PARCHMENT : INK_DIM), "%s", lines[i]);
    }
}

void hud_draw_weapon_offer(const HudContext *context, Point prompt, ThingKind lying) {
    const BodyStats *stats = &context->view->status.stats;
    float top = prompt.y - 22 - CARD_HEIGHT;
    float gap = CLAMP(context->canvas->width - 2 * (CARD_MARGIN + CARD_WIDTH), 8, CARD_GAP);
    draw_card(context, (Point){prompt.x - (CARD_WIDTH + gap) / 2, top}, lying, "Take", true);
    draw_card(context, (Point){prompt.x + (CARD_WIDTH + gap) / 2, top}, stats->weapon,
              stats->stowed.kind == THING_NONE ? "Keep" : "Leave", false);
}
