#include "client/desktop/hud/card.h"

#include "client/desktop/draw/text.h"
#include "client/desktop/hud/emblems.h"
#include "client/desktop/hud/icons.h"
#include "common/content/card_text.h"
#include "common/render/scene.h"

#define PADDING 14.0F
#define PICTURE_HEIGHT 112.0F
#define WORDS_TOP 152.0F
#define FOOT_HEIGHT 32.0F
#define HEADING_HEIGHT 14.0F
#define HEADING_DOT 1.7F
#define PART_GAP 9.0F
#define LARGEST_WORDS 15
#define SMALLEST_WORDS 11
#define RAYS 16
#define INK_CARD 0xfa17120fU

Colour card_colour(ThingKind kind) {
    const ThingRow *row = thing_row(kind);
    return row->category == CATEGORY_CALLING   ? colour_opaque(row->map_colour)
           : row->category == CATEGORY_RELIC   ? INK_FLAME
           : row->category == CATEGORY_BARGAIN ? INK_GLOAM
           : row->category == CATEGORY_WEAPON  ? INK_SPRING
                                               : INK_MOSS;
}

static void draw_border(const Canvas *canvas, Box box, float thickness, Colour colour) {
    canvas_fill(canvas, (Box){box.x, box.y, box.width, thickness}, colour);
    canvas_fill(canvas, (Box){box.x, box.y + box.height - thickness, box.width, thickness}, colour);
    canvas_fill(canvas, (Box){box.x, box.y + thickness, thickness, box.height - 2 * thickness}, colour);
    canvas_fill(
        canvas,
        (Box){box.x + box.width - thickness, box.y + thickness, thickness, box.height - 2 * thickness},
        colour);
}

static Box inset(Box box, float by) {
    return (Box){box.x + by, box.y + by, box.width - 2 * by, box.height - 2 * by};
}

static void draw_frame(const Canvas *canvas, Box box, Colour colour, bool is_selected) {
    for (int ring = 1; is_selected && ring <= 4; ring++) {
        draw_border(canvas, inset(box, -1.5F * (float)ring), 1.5F, colour_faded(colour, 0.3F / (float)ring));
    }
    canvas_fill(canvas, box, INK_CARD);
    draw_border(canvas, box, is_selected ? 2 : 1, colour_faded(colour, is_selected ? 1 : 0.45F));
}

static void draw_picture(const Canvas *canvas, Box box, CardFace face, Colour colour) {
    Canvas inside = canvas_clipped(canvas, box);
    Point centre = {box.x + box.width / 2, box.y + box.height / 2 + 7};
    canvas_fade(&inside, box, colour_faded(colour, face.is_selected ? 0.2F : 0.1F), ALIGN_CENTRE);
    for (int ray = 0; ray < RAYS; ray++) {
        float bearing = ((float)ray - 0.2F) * TURN_RADIANS / RAYS;
        Point corners[] = {centre, point_toward(centre, bearing, box.width),
                           point_toward(centre, bearing + 0.4F * TURN_RADIANS / RAYS, box.width)};
        canvas_polygon(&inside, corners, COUNT_OF(corners),
                       colour_faded(colour, face.is_selected ? 0.1F : 0.04F));
    }
    canvas_diamond(&inside, centre, 60, INK_SHADE);
    emblem_draw(&inside, centre, face.thing, 72);
}

static TextStyle words_style(int size) {
    return (TextStyle){(float)size, INK_PARCHMENT, ALIGN_LEFT, .limit = CARD_WIDTH - 2 * PADDING};
}

static bool words_fit(const Canvas *canvas, const CardText *text, int size) {
    float height = -PART_GAP;
    for (const CardPart *part = text->parts; part < text->parts + CARD_PARTS && part->text[0]; part++) {
        height += PART_GAP + (part->heading ? HEADING_HEIGHT : 0) +
                  font_paragraph_height(canvas, words_style(size), part->text);
    }
    return height <= CARD_HEIGHT - WORDS_TOP - FOOT_HEIGHT;
}

bool card_fits(const Canvas *canvas, ThingKind kind) {
    CardText text = card_text(kind);
    for (const CardPart *part = text.parts; part < text.parts + CARD_PARTS; part++) {
        if (part->heading &&
            pixel_text_width(canvas, part->heading, HEADING_DOT) > CARD_WIDTH - 2 * PADDING) {
            return false;
        }
    }
    return words_fit(canvas, &text, SMALLEST_WORDS);
}

static void draw_words(const Canvas *canvas, Point at, const CardText *text, Colour colour) {
    int size = text->parts[1].text[0] ? LARGEST_WORDS - 1 : LARGEST_WORDS;
    while (size > SMALLEST_WORDS && !words_fit(canvas, text, size)) {
        size--;
    }
    for (const CardPart *part = text->parts; part < text->parts + CARD_PARTS && part->text[0]; part++) {
        if (part->heading) {
            pixel_text(canvas, (Point){at.x, at.y + 5},
                       LEFT(HEADING_DOT, part->is_price ? INK_BLOOD : colour), "%s", part->heading);
            at.y += HEADING_HEIGHT;
        }
        font_paragraph(canvas, at, words_style(size), part->text);
        at.y += font_paragraph_height(canvas, words_style(size), part->text) + PART_GAP;
    }
}

static void draw_foot(const Canvas *canvas, Box box, CardFace face, Colour colour) {
    const char *words = face.obstacle ? face.obstacle : face.note;
    float middle = box.y + box.height / 2;
    if (face.price > 0 || words) {
        canvas_fill(canvas, box, colour_faded(face.obstacle ? INK_BLOOD : colour, 0.14F));
    }
    if (face.price > 0) {
        icon_draw(canvas, (Point){box.x + 14, middle}, ICON_TREASURE, 2, INK_FLAME);
        pixel_text(canvas, (Point){box.x + 27, middle}, LEFT(2.2F, INK_FLAME), "%u", face.price);
    }
    if (words) {
        font_line(canvas, (Point){box.x + (face.price > 0 ? box.width - 6 : box.width / 2), middle},
                  (TextStyle){12, face.obstacle ? 0xffff8f80U : colour,
                              .align = face.price > 0 ? ALIGN_RIGHT : ALIGN_CENTRE},
                  "%s", words);
    }
}

void card_draw(const Canvas *canvas, Box box, CardFace face) {
    CardText text = card_text(face.thing);
    Colour colour = card_colour(face.thing);
    float middle = box.x + box.width / 2;
    draw_frame(canvas, box, colour, face.is_selected);
    draw_picture(canvas, (Box){box.x + 4, box.y + 4, box.width - 8, PICTURE_HEIGHT}, face, colour);
    pixel_text(canvas, (Point){box.x + 10, box.y + 14}, LEFT(1.4F, colour), "%s", text.sort);
    canvas_fade(canvas, (Box){box.x + 4, box.y + 4 + PICTURE_HEIGHT, box.width - 8, 1}, colour, ALIGN_CENTRE);
    font_line(canvas, (Point){middle, box.y + PICTURE_HEIGHT + 21},
              (TextStyle){18, INK_TITLE, ALIGN_CENTRE, .limit = box.width - 12}, "%s",
              thing_row(face.thing)->title);
    draw_words(canvas, (Point){box.x + PADDING, box.y + WORDS_TOP}, &text, colour);
    if (face.obstacle) {
        canvas_fill(canvas, inset(box, 2), colour_faded(INK_SOOT, 0.4F));
    }
    draw_foot(canvas, (Box){box.x + 4, box.y + box.height - FOOT_HEIGHT + 2, box.width - 8, FOOT_HEIGHT - 6},
              face, colour);
}

void card_draw_tile(const Canvas *canvas, Box box, ThingKind kind, bool is_selected) {
    draw_frame(canvas, box, card_colour(kind), is_selected);
    emblem_draw(canvas, (Point){box.x + box.width / 2, box.y + box.height / 2}, kind, box.width * 0.75F);
}
