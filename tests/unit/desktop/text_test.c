/* Text in every script, as it is laid out and drawn. */
#include "client/desktop/draw/text.h"
#include "client/desktop/draw/text_layout.h"
#include "client/desktop/platform/system_fonts.h"
#include "common/base/hash.h"
#include "tests/support/test.h"

#include <stdio.h>
#include <string.h>

#define PIXELS 20

static Typefaces *faces;
static TextLayout layout;

static int open_fonts(void **state) {
    (void)state;
    faces = typefaces_open("", &(Problem){""});
    return faces ? 0 : -1;
}

static int close_fonts(void **state) {
    (void)state;
    text_layout_destroy(&layout);
    typefaces_close(faces);
    return 0;
}

static FontFile require_font(uint32_t character) {
    SystemFonts *fonts = NULL;
    FontFile file;
    bool is_found = system_fonts_find(&fonts, character, true, &file);
    system_fonts_close(fonts);
    if (!is_found || (character > 0xffff && !strstr(file.path.text, "Color"))) {
        skip_because("it needs fonts-noto-core and fonts-noto-color-emoji");
    }
    return file;
}

static void lay_out(const char *text, int wrap_pixels, bool is_typed) {
    text_layout_destroy(&layout);
    layout = text_layout_create(
        faces, &(TextLayoutDesc){text, PIXELS, wrap_pixels, is_typed && text_reads_right_to_left(text)});
}

static size_t boxes_in(const char *text) {
    lay_out(text, 0, true);
    assert_true(layout.glyph_count > 0);
    size_t boxes = 0;
    for (size_t i = 0; i < layout.glyph_count; i++) {
        boxes += layout.glyphs[i].id == 0;
    }
    return boxes;
}

TEST(no_script_shows_as_boxes) {
    const uint32_t letters[] = {U'ש', U'م', U'ส', U'ह', U'த', U'👻'};
    for (size_t i = 0; i < COUNT_OF(letters); i++) {
        require_font(letters[i]);
    }
    assert_int_equal(boxes_in("Zoë Иван 迷路 한글 שלום مرحبا ٹھیک สวัสดี हिन्दी தமிழ் 👻"), 0);
    assert_int_equal(boxes_in("a\U0010fffdb"), 1);
}

TEST(a_chosen_font_comes_first_and_the_others_still_fill_in) {
    FontFile hebrew = require_font(U'ש');
    typefaces_close(faces);
    faces = typefaces_open(hebrew.path.text, &(Problem){""});
    assert_int_equal(boxes_in("ש迷路A"), 0);
    assert_true(layout.glyphs[0].face != layout.glyphs[3].face);
    assert_true(layout.glyphs[3].face == typefaces_choose(faces, (uint32_t[]){0x10fffd}, 1, NULL));
}

/* The clusters' numbers, from left to right. */
static void expect_order(const char *text, bool is_typed, const char *expected) {
    lay_out(text, 0, is_typed);
    char order[16] = "";
    for (size_t i = 0; i < layout.cluster_count; i++) {
        size_t place = 0;
        for (size_t other = 0; other < layout.cluster_count; other++) {
            place += layout.clusters[other].left < layout.clusters[i].left;
        }
        order[place] = (char)('0' + i);
    }
    assert_string_equal(order, expected);
}

TEST(right_to_left_words_run_that_way_and_numbers_do_not) {
    require_font(U'ש');
    expect_order("אבג!", true, "3210");
    expect_order("אב 12 ג", true, "6534210");
    expect_order("a אב b", true, "013245");
    expect_order("אב ab", true, "34210");
    /* The game's own sentence stays English, though a Hebrew name starts it. */
    expect_order("אב ab", false, "10234");
}

TEST(the_caret_follows_the_direction_of_the_text) {
    require_font(U'ש');
    lay_out("אבג", 0, true);
    assert_between(text_layout_caret(&layout, 0), (layout.width - 1) * SUBPIXELS, layout.width * SUBPIXELS);
    assert_true(text_layout_caret(&layout, 2) > text_layout_caret(&layout, 4));
    assert_int_equal(text_layout_caret(&layout, 6), 0);
    lay_out("abc", 0, true);
    assert_int_equal(text_layout_caret(&layout, 0), 0);
    assert_true(text_layout_caret(&layout, 1) < text_layout_caret(&layout, 2));
}

TEST(arabic_letters_join_unless_a_non_joiner_parts_them) {
    require_font(U'ب');
    lay_out("ب", 0, true);
    uint32_t alone = layout.glyphs[0].id;
    lay_out("بب", 0, true);
    assert_int_not_equal(layout.glyphs[0].id, alone);
    lay_out("ب\u200cب", 0, true);
    assert_int_equal(layout.glyphs[0].id, alone);
}

TEST(a_hindi_vowel_goes_before_its_letter) {
    require_font(U'ह');
    lay_out("ह", 0, true);
    uint32_t letter = layout.glyphs[0].id;
    lay_out("हि", 0, true);
    assert_int_equal(layout.glyph_count, 2);
    assert_int_equal(layout.glyphs[1].id, letter);
}

TEST(joined_emoji_are_one_picture_in_colour) {
    require_font(U'👩');
    lay_out("👩\u200d🚀", 0, true);
    assert_int_equal(layout.glyph_count, 1);
    assert_between(layout.width, PIXELS, PIXELS * 3 / 2);

    TextCache *texts = text_cache_create("", &(Problem){""});
    Frame frame = frame_create(860, 600);
    Canvas canvas = canvas_over(frame, texts, 1);
    font_line(&canvas, (Point){10, 20}, LEFT(PIXELS, 0xffffffffU), "💚");
    uint32_t middle = frame.pixels[20 * frame.stride + 22];
    assert_true((middle >> 8 & 0xff) > (middle & 0xff) + 50);
    frame_destroy(frame);
    text_cache_destroy(texts);
}

TEST(a_right_to_left_paragraph_starts_at_its_top_right) {
    require_font(U'ש');
    lay_out("אבגדה אבגדה", 0, true);
    int line_height = layout.height;
    lay_out("אבגדה אבגדה ש", layout.width, true);
    assert_between(layout.height, 2 * line_height - 1, 2 * line_height + 2);
    PlacedGlyph last = layout.glyphs[layout.glyph_count - 1];
    assert_true(last.y > line_height * SUBPIXELS);
    assert_true(last.x > (layout.width - PIXELS) * SUBPIXELS);
}

TEST(any_text_wraps_within_its_width) {
    const char *pieces[] = {"a", "word ", " ",      "迷", "ש",  "م",  "12",   "(",        ")",      "\n",
                            "ि", "ह",     "\u200d", "👩",  "น้ำ", "\t", "\xff", "\xe2\x80", "\ufe0f", "\u0301"};
    Random random = {5};
    for (int round = 0; round < 200; round++) {
        char text[400] = "";
        for (size_t used = 0, count = random_below(&random, 40); count > 0; count--) {
            used += (size_t)snprintf(text + used, sizeof text - used, "%s",
                                     pieces[random_below(&random, COUNT_OF(pieces))]);
        }
        lay_out(text, 8 * PIXELS, round % 2 == 0);
        /* A letter's form at the end of a line can be a little wider. */
        assert_between(layout.width, 0, 9 * PIXELS);
    }
}

#define WITH_FONTS(test) cmocka_unit_test_setup_teardown(test, open_fonts, close_fonts)

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_FONTS(no_script_shows_as_boxes),
        WITH_FONTS(a_chosen_font_comes_first_and_the_others_still_fill_in),
        WITH_FONTS(right_to_left_words_run_that_way_and_numbers_do_not),
        WITH_FONTS(the_caret_follows_the_direction_of_the_text),
        WITH_FONTS(arabic_letters_join_unless_a_non_joiner_parts_them),
        WITH_FONTS(a_hindi_vowel_goes_before_its_letter),
        WITH_FONTS(joined_emoji_are_one_picture_in_colour),
        WITH_FONTS(a_right_to_left_paragraph_starts_at_its_top_right),
        WITH_FONTS(any_text_wraps_within_its_width),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
