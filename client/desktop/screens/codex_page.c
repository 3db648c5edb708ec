#include "client/desktop/screens/codex_page.h"

#include "client/desktop/draw/text.h"

#include <math.h>

#define GRID_WIDTH 305.0F
#define TILE_GAP 5.0F
#define TOP 84.0F
#define ENTRY_LEFT 500.0F
#define ENTRY_WIDTH 332.0F
#define PICTURE_HEIGHT 230.0F
#define WORDS_TOP (TOP + PICTURE_HEIGHT + 40)
#define WORDS_BOTTOM 590.0F

static const TextStyle advice_style = {15, INK_PARCHMENT, ALIGN_LEFT, .limit = ENTRY_WIDTH};
static const TextStyle facts_style = {14, INK_DIM, ALIGN_LEFT, .limit = ENTRY_WIDTH};

/* The page has one size, and stands in the middle of any canvas. */
static Box on_page(const Canvas *canvas, Box box) {
    Box page = box_centred(canvas, CANVAS_WIDTH, CANVAS_HEIGHT);
    return (Box){page.x + box.x, page.y + box.y, box.width, box.height};
}

static Box section_box(const Canvas *canvas, CodexSection section) {
    return on_page(canvas, (Box){22, TOP + 34 * (float)section, 148, 34});
}

static size_t columns_for(size_t count) {
    return count <= 6 ? 2 : count <= 12 ? 3 : 5;
}

static Box tile_box(const Canvas *canvas, size_t index, size_t count) {
    size_t columns = columns_for(count);
    size_t row = index / columns;
    float step = GRID_WIDTH / (float)columns;
    return on_page(canvas, (Box){182 + step * (float)(index % columns), TOP + step * (float)row,
                                 step - TILE_GAP, step - TILE_GAP});
}

static bool is_met(const CodexPage *page, CodexEntry entry) {
    return entry.stratum != STRATUM_NONE ? page->codex.strata[entry.stratum]
                                         : page->codex.things[entry.thing];
}

static void forget(Frame *picture) {
    frame_destroy(*picture);
    *picture = (Frame){0};
}

static void forget_tiles(CodexPage *page) {
    for (size_t i = 0; i < COUNT_OF(page->tiles); i++) {
        forget(&page->tiles[i]);
    }
}

CodexPage *codex_page_create(const Codex *codex) {
    CodexPage *page = allocate(1, sizeof *page);
    page->codex = *codex;
    return page;
}

void codex_page_destroy(CodexPage *page) {
    if (page) {
        forget_tiles(page);
        forget(&page->picture);
        portrait_studio_destroy(page->studio);
        free(page);
    }
}

/* Past either end of a section lies the next. */
static void move(CodexPage *page, NavInput nav) {
    size_t count = codex_entries(page->section).count;
    size_t step = nav == NAV_UP || nav == NAV_DOWN ? columns_for(count) : 1;
    bool is_back = nav == NAV_UP || nav == NAV_LEFT;
    if (is_back ? page->entry >= step : page->entry / step < (count - 1) / step) {
        page->entry = is_back ? page->entry - step : MIN(page->entry + step, count - 1);
        return;
    }
    page->section = (page->section + (is_back ? SECTION_COUNT - 1 : 1)) % SECTION_COUNT;
    page->entry = nav == NAV_LEFT ? codex_entries(page->section).count - 1 : 0;
}

static void point_at(CodexPage *page, bool is_click, const Canvas *canvas, Point pointer) {
    size_t count = codex_entries(page->section).count;
    for (size_t i = 0; i < count; i++) {
        page->entry = box_holds(tile_box(canvas, i, count), pointer) ? i : page->entry;
    }
    for (CodexSection section = 0; is_click && section < SECTION_COUNT; section++) {
        if (box_holds(section_box(canvas, section), pointer)) {
            page->section = section;
            page->entry = 0;
        }
    }
}

bool codex_page_take_event(CodexPage *page, const SDL_Event *event, NavInput nav, const Canvas *canvas,
                           Point pointer) {
    CodexSection section = page->section;
    size_t entry = page->entry;
    if (nav >= NAV_UP && nav <= NAV_RIGHT) {
        move(page, nav);
    } else if (event->type == SDL_MOUSEMOTION || event->type == SDL_MOUSEBUTTONDOWN) {
        point_at(page, event->type == SDL_MOUSEBUTTONDOWN, canvas, pointer);
    }
    if (page->section != section) {
        forget_tiles(page);
    }
    bool has_moved = page->section != section || page->entry != entry;
    if (has_moved) {
        forget(&page->picture);
    }
    return has_moved;
}

/* `picture` is drawn again only if it moves, or has the wrong size. */
static void show_portrait(CodexPage *page, const Canvas *canvas, Box box, Frame *picture, CodexEntry entry,
                          float seconds) {
    int width = MAX(canvas_pixels(canvas, box.width), 1);
    int height = MAX(canvas_pixels(canvas, box.height), 1);
    bool is_new = picture->width != width || picture->height != height;
    if (is_new) {
        forget(picture);
        *picture = frame_create(width, height);
    }
    if (is_new || seconds > 0) {
        portrait_draw(page->studio, entry, is_met(page, entry), seconds, *picture);
    }
    int left = canvas_pixels(canvas, box.x);
    int top = canvas_pixels(canvas, box.y);
    int across = MIN(width, canvas->frame.width - left);
    for (ptrdiff_t y = 0; across > 0 && y < MIN(height, canvas->frame.height - top); y++) {
        memcpy(canvas->frame.pixels + (top + y) * canvas->frame.stride + left,
               picture->pixels + y * picture->stride, (size_t)across * sizeof *picture->pixels);
    }
}

static void draw_sections(const CodexPage *page, const Canvas *canvas) {
    size_t all = 0;
    size_t all_met = 0;
    for (CodexSection section = 0; section < SECTION_COUNT; section++) {
        CodexEntries list = codex_entries(section);
        size_t met = 0;
        for (size_t i = 0; i < list.count; i++) {
            met += is_met(page, list.entries[i]);
        }
        all += list.count;
        all_met += met;
        Box box = section_box(canvas, section);
        float y = box.y + box.height / 2;
        if (section == page->section) {
            canvas_fade(canvas, (Box){box.x, box.y + 2, box.width, box.height - 4},
                        colour_faded(INK_EMBER, 0.3F), ALIGN_LEFT);
        }
        font_line(canvas, (Point){box.x + 6, y},
                  LEFT(17, section == page->section ? INK_FLAME : INK_PARCHMENT), "%s",
                  codex_section_title(section));
        font_line(canvas, (Point){box.x + box.width - 4, y},
                  RIGHT(13, met == list.count ? INK_MOSS : INK_DIM), "%zu/%zu", met, list.count);
    }
    Box heading = on_page(canvas, (Box){28, 44, CANVAS_WIDTH - 56, 0});
    pixel_text(canvas, (Point){heading.x, heading.y}, TITLE(5, ALIGN_LEFT), "CODEX");
    font_line(canvas, (Point){heading.x + heading.width, heading.y}, RIGHT(15, INK_DIM),
              "You have met %zu of %zu", all_met, all);
}

static float advice_height(const Canvas *canvas, const CodexWords *words) {
    return words->advice ? font_paragraph_height(canvas, advice_style, words->advice) + 8 : 0;
}

/* Returns the height of the lines, and draws them unless `at` is NULL. */
static float lay_out_facts(const Canvas *canvas, CodexWords words, const Point *at) {
    float height = 0;
    char *rest = NULL;
    for (char *line = strtok_r(words.facts, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest)) {
        if (at) {
            font_paragraph(canvas, (Point){at->x, at->y + height}, facts_style, line);
        }
        height += font_paragraph_height(canvas, facts_style, line) + 3;
    }
    return height;
}

bool codex_page_fits(const Canvas *canvas, CodexEntry entry) {
    CodexWords words = codex_words(entry);
    return WORDS_TOP + advice_height(canvas, &words) + lay_out_facts(canvas, words, NULL) <= WORDS_BOTTOM;
}

static void draw_words(const CodexPage *page, const Canvas *canvas, CodexEntry entry) {
    CodexWords words = is_met(page, entry) ? codex_words(entry)
                                           : (CodexWords){"Unknown", NULL, "You have not met this yet."};
    Box box = on_page(canvas, (Box){ENTRY_LEFT, WORDS_TOP, ENTRY_WIDTH, 0});
    font_line(canvas, (Point){box.x, box.y - 19}, LEFT(22, is_met(page, entry) ? INK_FLAME : INK_DIM), "%s",
              words.title);
    if (words.advice) {
        font_paragraph(canvas, (Point){box.x, box.y}, advice_style, words.advice);
    }
    lay_out_facts(canvas, words, &(Point){box.x, box.y + advice_height(canvas, &words)});
}

bool codex_page_draw(CodexPage *page, Renderer *renderer, const Canvas *canvas, float seconds,
                     bool names_gamepad) {
    page->studio = page->studio ? page->studio : portrait_studio_create(renderer);
    canvas_fill(canvas, (Box){0, 0, canvas->width, canvas->height}, colour_faded(INK_SOOT, 0.95F));
    draw_sections(page, canvas);
    CodexEntries list = codex_entries(page->section);
    bool has_painted_stratum = false;
    bool is_whole = true;
    for (size_t i = 0; i < list.count; i++) {
        Box box = tile_box(canvas, i, list.count);
        if (i == page->entry) {
            canvas_fill(canvas, (Box){box.x - 2, box.y - 2, box.width + 4, box.height + 4}, INK_FLAME);
        }
        /* The renderer must make a stratum's textures first, so a frame has time for only one. */
        bool is_slow = list.entries[i].stratum != STRATUM_NONE && !page->tiles[i].pixels;
        if (is_slow && has_painted_stratum) {
            is_whole = false;
        } else {
            show_portrait(page, canvas, box, &page->tiles[i], list.entries[i], 0);
        }
        has_painted_stratum |= is_slow;
    }
    CodexEntry entry = list.entries[page->entry];
    show_portrait(page, canvas, on_page(canvas, (Box){ENTRY_LEFT, TOP, ENTRY_WIDTH, PICTURE_HEIGHT}),
                  &page->picture, entry, entry.stratum == STRATUM_NONE ? seconds : 0);
    draw_words(page, canvas, entry);
    KeyHint hints[] = {{names_gamepad ? "D-pad" : "Arrows", "Browse"}, {names_gamepad ? "B" : "Esc", "Back"}};
    Box foot = on_page(canvas, (Box){28, 574, 0, 0});
    key_hints_draw(canvas, (Point){foot.x, foot.y}, ALIGN_LEFT, 0.7F, hints, COUNT_OF(hints));
    return is_whole;
}
