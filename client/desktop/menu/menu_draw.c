/* How a menu looks. */
#include "client/desktop/draw/text.h"
#include "client/desktop/menu/menu.h"
#include "common/render/scene.h"

static void draw_switch(const Canvas *canvas, Point right, bool is_on) {
    canvas_bar(canvas, (Box){right.x - 126, right.y - 7, 36, 14}, 0, is_on ? INK_FLAME : INK_DIM);
    canvas_fill(canvas, (Box){right.x - (is_on ? 106.0F : 124.0F), right.y - 5, 14, 10},
                is_on ? INK_FLAME : INK_FAINT);
    font_line(canvas, right, RIGHT(15, is_on ? INK_PARCHMENT : INK_DIM), is_on ? "On" : "Off");
}

static void draw_slider(const Canvas *canvas, const MenuItem *item, Colour colour) {
    Box track = menu_track(item);
    float share =
        (float)(MIN(*item->number, item->highest) - item->lowest) / (float)(item->highest - item->lowest);
    canvas_bar(canvas, track, share, INK_EMBER);
    canvas_diamond(canvas, (Point){track.x + track.width * share, track.y + track.height / 2}, 7, colour);
}

static void draw_palette(const Canvas *canvas, const MenuItem *item) {
    Box track = menu_track(item);
    for (int colour = 0; colour <= item->highest; colour++) {
        Point at = {track.x + track.width * (float)colour / (float)item->highest, track.y + track.height / 2};
        bool is_chosen = colour == *item->number;
        if (is_chosen) {
            canvas_diamond(canvas, at, 15, INK_PARCHMENT);
            canvas_diamond(canvas, at, 13, INK_SOOT);
        }
        canvas_diamond(canvas, at, is_chosen ? 11 : 8, colour_opaque(player_colour((unsigned)colour)));
    }
}

static void draw_choice(const Menu *menu, const Canvas *canvas, const MenuItem *item) {
    Box box = item->box;
    bool is_selected = item == menu_selected(menu);
    Colour colour = is_selected ? INK_FLAME : INK_PARCHMENT;
    Point left = {box.x + MENU_INDENT, box.y + box.height / 2};
    Point right = {box.x + box.width - 10, left.y};
    if (is_selected) {
        canvas_fade(canvas, (Box){box.x, box.y + 2, box.width, box.height - 4}, colour_faded(INK_EMBER, 0.3F),
                    ALIGN_LEFT);
        canvas_diamond(canvas, (Point){box.x + 11, left.y}, 4.5F, INK_FLAME);
    }
    float detail_width = 0;
    if (item->kind == ITEM_FIELD) {
        text_field_draw(canvas, menu_field_box(item), item->field, is_selected ? &menu->cursor : NULL,
                        item->detail);
    } else {
        detail_width =
            font_line(canvas, right, RIGHT(15, is_selected ? INK_PARCHMENT : INK_DIM), "%s", item->detail);
    }
    font_line(canvas, left,
              (TextStyle){menu->is_title ? 22 : 17, colour, ALIGN_LEFT,
                          .limit = right.x - left.x - detail_width - 10},
              "%s", item->label);
    if (item->kind == ITEM_SWITCH) {
        draw_switch(canvas, right, *item->flag);
    } else if (item->is_palette) {
        draw_palette(canvas, item);
    } else if (item->kind == ITEM_SLIDER) {
        draw_slider(canvas, item, colour);
    }
}

static void draw_item(const Menu *menu, const Canvas *canvas, const MenuItem *item) {
    Box box = item->box;
    float left = box.x + MENU_INDENT;
    if (item->kind == ITEM_NOTE) {
        font_paragraph(canvas, (Point){left, box.y + 5},
                       (TextStyle){MENU_NOTE_SIZE, item->colour ? item->colour : INK_DIM, ALIGN_LEFT,
                                   .limit = box.width - 2 * MENU_INDENT},
                       item->label);
    } else if (item->kind == ITEM_HEADING) {
        float width =
            10 + pixel_text(canvas, (Point){left, box.y + 21}, LEFT(1.8F, INK_EMBER), "%s", item->label);
        canvas_fade(canvas, (Box){left + width, box.y + 21, box.width - MENU_INDENT - width, 1}, INK_FAINT,
                    ALIGN_LEFT);
    } else {
        draw_choice(menu, canvas, item);
    }
}

static void draw_scroll_bar(const Menu *menu, const Canvas *canvas, Box window) {
    Box last = menu->items[menu->count - 1].box;
    float total = last.y + last.height - menu->items[0].box.y;
    if (total > window.height + 1) {
        Box bar = {window.x + window.width + 6, window.y, 3, window.height};
        canvas_fill(canvas, bar, colour_faded(INK_FAINT, 0.5F));
        bar.y += window.height * menu->scroll / total;
        bar.height *= window.height / total;
        canvas_fill(canvas, bar, INK_EMBER);
    }
}

void menu_draw(const Menu *menu, const Canvas *canvas, bool names_gamepad) {
    Box window = menu_window(menu);
    float left = window.x + MENU_INDENT;
    float solid = window.x + window.width - 30;
    Colour veil = colour_faded(INK_SOOT, 0.88F);
    canvas_fill(canvas, (Box){0, 0, solid, canvas->height}, veil);
    canvas_fade(canvas, (Box){solid, 0, 280, canvas->height}, veil, ALIGN_LEFT);

    pixel_text(canvas, (Point){left, menu->is_title ? 126 : 70}, TITLE(menu->is_title ? 13 : 5, ALIGN_LEFT),
               "%s", menu->title);
    if (menu->is_title) {
        font_line(canvas, (Point){left, 188}, LEFT(17, INK_DIM), "Go as deep as you can, together.");
    }
    Canvas inside = canvas_clipped(canvas, window);
    for (const MenuItem *item = menu->items; item < menu->items + menu->count; item++) {
        if (item->box.y + item->box.height > window.y && item->box.y < window.y + window.height) {
            draw_item(menu, &inside, item);
        }
    }
    if (menu->count > 0) {
        draw_scroll_bar(menu, canvas, window);
    }

    const MenuItem *selected = menu_selected(menu);
    if (selected && selected->help) {
        font_line(canvas, (Point){left, 544}, LEFT(14, INK_DIM), "%s", selected->help);
    }
    KeyHint hints[] = {{names_gamepad ? "A" : "Enter",
                        names_gamepad && selected && selected->kind == ITEM_FIELD ? "Type" : "Choose"},
                       {names_gamepad ? "B" : "Esc", "Back"}};
    key_hints_draw(canvas, (Point){left, 574}, ALIGN_LEFT, 0.7F, hints, menu->is_title ? 1 : 2);
}
