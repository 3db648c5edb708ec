#include "client/desktop/screens/chronicle_screen.h"

#include "client/desktop/hud/emblems.h"
#include "client/desktop/hud/wording.h"
#include "client/desktop/journal/moments.h"
#include "client/desktop/screens/chronicle_map.h"

#include <inttypes.h>

#define MARGIN 28.0F
#define MAP_WIDTH 440.0F
#define STORY_LEFT 490.0F
#define STORY_WIDTH (CANVAS_WIDTH - MARGIN - STORY_LEFT)
#define MAZE_CACHED_SECTORS 100

typedef enum ChronicleButton { BUTTON_GO_ON, BUTTON_COPY, BUTTON_CLOSE, BUTTON_COUNT } ChronicleButton;

typedef struct ClockText {
    char text[24];
} ClockText;

static ClockText clock_text(uint32_t seconds) {
    ClockText clock;
    if (seconds >= 3600) {
        snprintf(clock.text, sizeof clock.text, "%u:%02u:%02u", seconds / 3600, seconds / 60 % 60,
                 seconds % 60);
    } else {
        snprintf(clock.text, sizeof clock.text, "%u:%02u", seconds / 60, seconds % 60);
    }
    return clock;
}

/* The page has one size, and stands in the middle of any canvas. */
static Point on_page(const Canvas *canvas, float x, float y) {
    Box page = box_centred(canvas, CANVAS_WIDTH, CANVAS_HEIGHT);
    return (Point){page.x + x, page.y + y};
}

static Box depth_box(const Canvas *canvas, const Chronicle *chronicle, size_t index) {
    float width =
        (CANVAS_WIDTH - 2 * MARGIN + 3) / (float)MAX(chronicle->chapter_count, CHRONICLE_CHAPTERS / 2);
    Point corner = on_page(canvas, MARGIN + width * (float)index, 90);
    return (Box){corner.x, corner.y, width - 3, 26};
}

static Box button_box(const Canvas *canvas, ChronicleButton button) {
    return box_round(on_page(canvas, 345 + 195 * (float)button, 578), 190, 28);
}

bool chronicle_screen_is_offered(const UiState *ui) {
    return ui->journal && ui->journal->chronicle.is_followed;
}

void chronicle_screen_open(UiState *ui) {
    ui->shown_chapter = CHRONICLE_CHAPTERS;
    inputs_release_all(&ui->inputs);
    ui_open(ui, SCREEN_CHRONICLE);
}

static size_t shown_chapter(const UiState *ui) {
    return MIN(ui->shown_chapter, ui->journal->chronicle.chapter_count - 1);
}

static void copy_seed(UiState *ui) {
    char seed[24];
    snprintf(seed, sizeof seed, "%" PRIu64, ui->journal->chronicle.seed);
    if (SDL_SetClipboardText(seed) == 0) {
        ui_toast(ui, "The seed is on the clipboard. Friends paste it under Seed");
    } else {
        ui_toast(ui, "Cannot copy: %s", SDL_GetError());
    }
}

static void press_button(UiState *ui, ChronicleButton button) {
    if (button == BUTTON_COPY) {
        copy_seed(ui);
        return;
    }
    bool restarts = button == BUTTON_GO_ON && chronicle_is_over(&ui->journal->chronicle);
    ui_back(ui);
    if (restarts) {
        game_session_request(ui->session, (Request){.kind = REQUEST_RESTART});
        ui->inputs.pitch = 0;
        while (ui_screen(ui) != SCREEN_PLAY) {
            ui_back(ui);
        }
    }
}

void chronicle_screen_take_event(UiState *ui, const SDL_Event *event, Press press, const Canvas *canvas,
                                 Point pointer) {
    const Chronicle *chronicle = &ui->journal->chronicle;
    size_t before = shown_chapter(ui);
    bool is_click = event->type == SDL_MOUSEBUTTONDOWN && event->button.button == SDL_BUTTON_LEFT;
    bool is_copy =
        event->type == SDL_KEYDOWN && event->key.keysym.sym == SDLK_c && event->key.keysym.mod & KMOD_CTRL;
    bool is_pressed[BUTTON_COUNT] = {press.nav == NAV_CONFIRM, press.nav == NAV_UP || is_copy,
                                     press.nav == NAV_BACK || press.is_menu_key};
    for (ChronicleButton button = 0; button < BUTTON_COUNT; button++) {
        if (is_pressed[button] || (is_click && box_holds(button_box(canvas, button), pointer))) {
            sound_click(ui->speaker.sound, CLICK_ACCEPT);
            press_button(ui, button);
            return;
        }
    }
    for (size_t i = 0; i < chronicle->chapter_count; i++) {
        if ((press.nav == NAV_LEFT && i + 1 == before) || (press.nav == NAV_RIGHT && i == before + 1) ||
            (is_click && box_holds(depth_box(canvas, chronicle, i), pointer))) {
            ui->shown_chapter = i;
            sound_click(ui->speaker.sound, CLICK_MOVE);
        }
    }
}

static const StratumRow *stratum_of(const Chapter *chapter) {
    return stratum_row(stratum_of_depth(chapter->maze.stratum_depths, chapter->landing.depth));
}

static void draw_heading(const Canvas *canvas, const Chronicle *chronicle) {
    const Chapter *last = &chronicle->chapters[chronicle->chapter_count - 1];
    const ChronicleHero *heroes = chronicle->heroes;
    const char *mate = "";
    size_t count = 1;
    for (size_t i = 1; i < chronicle->hero_count; i++) {
        mate = heroes[i].has_left ? mate : heroes[i].name;
        count += !heroes[i].has_left;
    }
    char party[2 * NAME_SIZE + 32];
    if (count > 2) {
        snprintf(party, sizeof party, "%.48s and %zu friends", heroes[0].name, count - 1);
    } else {
        snprintf(party, sizeof party, "%.48s%s%.48s", heroes[0].name, count > 1 ? " and " : "", mate);
    }
    Point at = on_page(canvas, MARGIN, 68);
    TextStyle style = {18, INK_PARCHMENT, ALIGN_LEFT, .limit = CANVAS_WIDTH - 2 * MARGIN};
    bool has_won = chronicle->status.journey.has_won;
    if (chronicle->is_home) {
        font_line(canvas, at, style, "%s put out the Gloam, and climbed into the morning.", party);
    } else {
        const char *verb = !chronicle_is_over(chronicle) ? (count > 1 ? "are" : "is")
                           : count > 1                   ? "were lost"
                                                         : "was lost";
        font_line(canvas, at, style, "%s %s%s at depth %d, in t%s.", party,
                  has_won ? "put out the Gloam, and " : "", verb, last->landing.depth,
                  stratum_of(last)->title + 1);
    }
    pixel_text(canvas, on_page(canvas, MARGIN, 34), TITLE(4.5F, ALIGN_LEFT), "%s",
               has_won ? "A CHRONICLE OF VICTORY" : "THE CHRONICLE");
    font_line(canvas, on_page(canvas, CANVAS_WIDTH - MARGIN, 24), RIGHT(14, INK_DIM), "%s",
              board_title(status_board(&chronicle->status)).text);
    font_line(canvas, on_page(canvas, CANVAS_WIDTH - MARGIN, 43), RIGHT(15, INK_SPRING), "Seed %" PRIu64,
              chronicle->seed);
}

static void draw_depths(const Canvas *canvas, const Chronicle *chronicle, size_t shown) {
    for (size_t i = 0; i < MAX(chronicle->chapter_count, CHRONICLE_CHAPTERS / 2); i++) {
        Box box = depth_box(canvas, chronicle, i);
        if (i >= chronicle->chapter_count) {
            canvas_fill(canvas, box, colour_faded(INK_FAINT, 0.15F));
            continue;
        }
        const Chapter *chapter = &chronicle->chapters[i];
        canvas_fill(canvas, box, colour_opaque(stratum_of(chapter)->map_colour));
        pixel_text(canvas, (Point){box.x + box.width / 2, box.y + 11},
                   CENTRED(2, i == shown ? INK_TITLE : INK_DIM), "%d", chapter->landing.depth);
        uint32_t marks = MIN(chapter->falls, (uint32_t)(box.width / 7));
        for (uint32_t fall = 0; fall < marks; fall++) {
            float x = box.x + box.width / 2 + 6 * ((float)fall - (float)(marks - 1) / 2);
            canvas_diamond(canvas, (Point){x, box.y + 22}, 2.6F, INK_BLOOD);
        }
        if (i == shown) {
            canvas_fill(canvas, (Box){box.x, box.y + box.height + 1, box.width, 3}, INK_FLAME);
        }
    }
}

static void draw_story(const Canvas *canvas, const Chapter *chapter) {
    font_line(canvas, on_page(canvas, STORY_LEFT, 140), LEFT(18, INK_FLAME), "Depth %d: %s",
              chapter->landing.depth, stratum_of(chapter)->title);
    font_line(canvas, on_page(canvas, CANVAS_WIDTH - MARGIN, 141), RIGHT(13, INK_DIM), "took %s",
              clock_text(chapter->ended - chapter->began).text);
    Point at = on_page(canvas, STORY_LEFT, 166);
    for (size_t i = 0; i < chapter->moment_count; i++) {
        const Moment *moment = &chapter->moments[i];
        MomentWords words = moment_words(moment->kind, moment->thing, moment->name);
        chronicle_map_draw_pin(canvas, (Point){at.x + 9, at.y}, i + 1, words.colour);
        float clock = font_line(canvas, (Point){at.x + STORY_WIDTH, at.y}, RIGHT(12, INK_DIM), "%s",
                                clock_text(moment->seconds).text);
        font_line(canvas, (Point){at.x + 26, at.y},
                  (TextStyle){14, INK_PARCHMENT, ALIGN_LEFT, .limit = STORY_WIDTH - clock - 32}, "%s",
                  words.text);
        at.y += 19;
    }
    if (chapter->moment_count == 0) {
        font_line(canvas, at, LEFT(14, INK_DIM), "Nothing of note befell anybody here.");
    } else if (chapter->moments_left_out > 0) {
        font_line(canvas, (Point){at.x + 26, at.y - 2}, LEFT(12, INK_DIM), "and %u more",
                  chapter->moments_left_out);
    }
}

static void draw_fates(const Canvas *canvas, const Chronicle *chronicle) {
    float row = fminf(132 / (float)chronicle->hero_count, 22);
    Point at = on_page(canvas, STORY_LEFT, 556 - row * ((float)chronicle->hero_count - 0.5F));
    pixel_text(canvas, (Point){at.x, at.y - row / 2 - 10}, LEFT(1.6F, INK_EMBER), "THE PARTY");
    for (const ChronicleHero *hero = chronicle->heroes; hero < chronicle->heroes + chronicle->hero_count;
         hero++) {
        emblem_draw(canvas, (Point){at.x + 9, at.y}, hero->calling, 16);
        Point right = {at.x + STORY_WIDTH, at.y};
        float width = 0;
        if (hero->is_down) {
            width = font_line(canvas, right, RIGHT(13, INK_BLOOD), "%s by %s",
                              chronicle_is_over(chronicle) ? "killed" : "felled",
                              wording_of_thing(hero->felled_by).text);
        } else if (hero->has_left) {
            width = font_line(canvas, right, RIGHT(13, INK_DIM), "left the party");
        } else if (hero->falls > 0) {
            width = font_line(canvas, right, RIGHT(13, INK_DIM), "fell %u time%s, and rose", hero->falls,
                              hero->falls > 1 ? "s" : "");
        } else {
            width = font_line(canvas, right, RIGHT(13, INK_MOSS), "never fell");
        }
        font_line(canvas, (Point){at.x + 26, at.y},
                  (TextStyle){14, party_colour(hero->colour), ALIGN_LEFT, .limit = STORY_WIDTH - width - 34},
                  "%s", hero->name);
        at.y += row;
    }
}

static void draw_totals(const Canvas *canvas, const Journal *journal) {
    const Status *status = &journal->chronicle.status;
    struct {
        const char *label;
        char amount[24];
    } totals[] = {{"SCORE", ""}, {"TIME", ""}, {"KILLS", ""}, {"OF YOUR RUNS", ""}};
    uint32_t rank =
        journal->is_ranked && chronicle_is_over(&journal->chronicle) ? journal->ranking.own.own_rank : 0;
    snprintf(totals[0].amount, sizeof totals->amount, "%" PRId64, status->sheet.score);
    text_copy(totals[1].amount, sizeof totals->amount, clock_text(status->journey.run_seconds).text);
    snprintf(totals[2].amount, sizeof totals->amount, "%u", status->sheet.kills);
    snprintf(totals[3].amount, sizeof totals->amount, rank == 1 ? "BEST" : "NO. %u", rank);
    size_t count = COUNT_OF(totals) - (rank == 0);
    for (size_t i = 0; i < count; i++) {
        Point at = on_page(canvas, MARGIN + MAP_WIDTH * ((float)i + 0.5F) / (float)count, 482);
        pixel_text(canvas, at, TITLE(3, ALIGN_CENTRE), "%s", totals[i].amount);
        pixel_text(canvas, (Point){at.x, at.y + 20}, CENTRED(1.4F, INK_DIM), "%s", totals[i].label);
    }
}

static void draw_relics(const Canvas *canvas, const Build *build) {
    size_t count = build_count_of(build, CATEGORY_RELIC);
    size_t across = count > 16 ? (count + 1) / 2 : count;
    float side = fminf(MAP_WIDTH / (float)MAX(across, 1), count > 16 ? 22 : 34);
    size_t drawn = 0;
    for (size_t i = 0; i < build_count(build); i++) {
        if (thing_is(build->kinds[i], CATEGORY_RELIC)) {
            size_t line = drawn / across;
            float x = MARGIN + MAP_WIDTH / 2 + side * ((float)(drawn++ % across) - (float)(across - 1) / 2);
            emblem_draw(canvas, on_page(canvas, x, count > 16 ? 526 + side * (float)line : 536),
                        build->kinds[i], side - 4);
        }
    }
    if (count == 0) {
        font_line(canvas, on_page(canvas, MARGIN + MAP_WIDTH / 2, 536), CENTRED(13, INK_DIM), "No relics");
    }
}

static void draw_buttons(const UiState *ui, const Canvas *canvas) {
    bool has_pad = ui->inputs.prefers_gamepad;
    KeyHint hints[BUTTON_COUNT] = {
        {has_pad ? "A" : "Enter", chronicle_is_over(&ui->journal->chronicle) ? "Set out again" : "Go on"},
        {has_pad ? "Up" : "Ctrl+C", "Copy the seed"},
        {has_pad ? "B" : "Esc", "Back"}};
    key_hints_draw(canvas, on_page(canvas, MARGIN, 578), ALIGN_LEFT, 1, &(KeyHint){"Left / Right", "Depth"},
                   1);
    for (ChronicleButton button = 0; button < BUTTON_COUNT; button++) {
        Box box = button_box(canvas, button);
        key_hints_draw(canvas, (Point){box.x + box.width / 2, box.y + box.height / 2}, ALIGN_CENTRE, 1,
                       &hints[button], 1);
    }
}

static Maze *maze_of(UiState *ui, const Chapter *chapter) {
    MazeDesc kept = ui->chronicle_maze ? maze_desc(ui->chronicle_maze) : (MazeDesc){0};
    if (!ui->chronicle_maze || kept.seed != chapter->maze.seed || kept.density_x != chapter->maze.density_x ||
        kept.density_y != chapter->maze.density_y) {
        maze_destroy(ui->chronicle_maze);
        ui->chronicle_maze = maze_create(chapter->maze, MAZE_CACHED_SECTORS);
    }
    return ui->chronicle_maze;
}

void chronicle_screen_draw(UiState *ui, const Canvas *canvas) {
    const Chronicle *chronicle = &ui->journal->chronicle;
    const Chapter *chapter = &chronicle->chapters[shown_chapter(ui)];
    canvas_fill(canvas, (Box){0, 0, canvas->width, canvas->height}, colour_faded(INK_SOOT, 0.96F));
    draw_heading(canvas, chronicle);
    draw_depths(canvas, chronicle, shown_chapter(ui));
    Point corner = on_page(canvas, MARGIN, 128);
    Box map = {corner.x, corner.y, MAP_WIDTH, 332};
    canvas_panel(canvas, map);
    chronicle_map_draw(canvas, (Box){map.x + 4, map.y + 4, map.width - 8, map.height - 8}, chronicle, chapter,
                       maze_of(ui, chapter));
    draw_story(canvas, chapter);
    draw_fates(canvas, chronicle);
    draw_totals(canvas, ui->journal);
    draw_relics(canvas, &chronicle->status.build);
    draw_buttons(ui, canvas);
}
