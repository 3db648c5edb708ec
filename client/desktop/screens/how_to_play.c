/* The game in three short pages, and a fourth of the player's own keys or buttons. */
#include "client/desktop/hud/icons.h"
#include "client/desktop/screens/screens.h"

#define TIPS_PER_PAGE 4
#define TIP_HEIGHT 72.0F
#define TILE_SIDE 56.0F
#define CONTROL_HEIGHT 35.0F
#define NO_KEY ACTION_COUNT

typedef struct Tip {
    Icon icon;
    Colour colour;
    Action action;
    const char *heading, *words;
} Tip;

static const struct {
    const char *title;
    Tip tips[TIPS_PER_PAGE];
} pages[] = {
    {"The way down",
     {{ICON_TICK, INK_MOSS, ACTION_USE, "Leave camp",
       "Camp is safe. Choose your calling, and say when you are ready."},
      {ICON_FLAME, INK_SPRING, ACTION_MAP, "Open the gate",
       "Follow the compass and the bells. Light the beacons, carry the ember or hunt the keeper."},
      {ICON_TREASURE, INK_FLAME, NO_KEY, "Cross the vault",
       "The rune over each door tells what lies beyond. Treasure counts once you carry it down the hole."},
      {ICON_SKULL, INK_GLOAM, ACTION_SPRINT, "Beat the clock",
       "When time runs out, the Gloam comes through the walls. It cannot be killed, so run."}}},
    {"Light and dark",
     {{ICON_DROP, INK_FLAME, NO_KEY, "Your torch burns oil",
       "Its light shrinks as it runs low. More lies in dead ends and vaults."},
      {ICON_SHUTTER, INK_SPRING, ACTION_SHUTTER, "Shutter it",
       "You then save oil and slip past enemies, but you see no traps or runes."},
      {ICON_COLD_FIRE, INK_EMBER, ACTION_USE, "Light braziers",
       "It costs some oil. Stand by one and hold your fire, and you are safe."},
      {ICON_SKULL, INK_PARCHMENT, ACTION_FIRE, "Mind the ghosts",
       "One that sees you swells and bursts. Shoot it, back off, or put a wall between you."}}},
    {"Together",
     {{ICON_HEART, INK_BLOOD, ACTION_USE, "Revive the fallen",
       "Reach a fallen mate before they bleed out, and hold this beside them."},
      {ICON_LANTERN, INK_SPRING, NO_KEY, "Bring back the dead",
       "They drift along as wisps, until somebody carries their lantern to a fire."},
      {ICON_MARK, INK_FLAME, ACTION_MARK, "Point things out",
       "A mark names the enemy, item or door that you aim at. Wisps can mark too."},
      {ICON_SPEECH, INK_MOSS, ACTION_PHRASES, "Give the word",
       "Hold this, or the one that marks, for a wheel of phrases. Companions do as you ask."}}},
    {.title = "Controls"},
};

static const Action controls[] = {ACTION_FIRE,   ACTION_RELOAD,  ACTION_SWAP,  ACTION_USE,     ACTION_SHUTTER,
                                  ACTION_SPRINT, ACTION_ABILITY, ACTION_MARK,  ACTION_PHRASES, ACTION_CHAT,
                                  ACTION_MAP,    ACTION_CARDS,   ACTION_SHEET, ACTION_SCORES};

static void turn_page(UiState *ui) {
    ui->guide_page = (ui->guide_page + 1) % (int)COUNT_OF(pages);
}

void screen_how_to_play(UiState *ui) {
    Menu *menu = &ui->menu;
    menu_begin(menu, "HOW TO PLAY");
    MenuItem *page = menu_add(menu, ITEM_SLIDER, "%s", pages[ui->guide_page].title);
    page->number = &ui->guide_page;
    page->highest = COUNT_OF(pages) - 1;
    page->step = 1;
    page->action = turn_page;
    menu_describe(page, "%d of %zu", ui->guide_page + 1, COUNT_OF(pages));
    menu_button(menu, "Next page", turn_page);
    add_back(ui);
}

static void draw_tip(const UiState *ui, const Canvas *canvas, const Tip *tip, Box box) {
    Box tile = {box.x, box.y + 4, TILE_SIDE, TILE_SIDE};
    canvas_panel(canvas, tile);
    canvas_fade(canvas, tile, colour_faded(tip->colour, 0.2F), ALIGN_CENTRE);
    icon_draw(canvas, (Point){tile.x + TILE_SIDE / 2, tile.y + TILE_SIDE / 2}, tip->icon, 5, tip->colour);
    Point at = {box.x + TILE_SIDE + 16, box.y + 14};
    float width = font_line(canvas, at, LEFT(17, INK_TITLE), "%s", tip->heading);
    if (tip->action != NO_KEY) {
        key_hints_draw(canvas, (Point){at.x + width + 12, at.y}, ALIGN_LEFT, 1,
                       &(KeyHint){inputs_label(&ui->inputs, tip->action).text, ""}, 1);
    }
    font_paragraph(canvas, (Point){at.x, at.y + 14},
                   (TextStyle){14, INK_PARCHMENT, ALIGN_LEFT, .limit = box.x + box.width - at.x}, tip->words);
}

static void draw_control(const Canvas *canvas, Box page, size_t place, KeyHint hint) {
    size_t rows = COUNT_OF(controls) / 2 + 1;
    Point at = {page.x + (place < rows ? 0 : page.width / 2 + 10),
                page.y + 14 + CONTROL_HEIGHT * (float)(place % rows)};
    key_hints_draw(canvas, at, ALIGN_LEFT, 1, &hint, 1);
}

void screen_draw_how_to_play(const UiState *ui, const Canvas *canvas) {
    Box window = menu_window(&ui->menu);
    Box page = {window.x + MENU_INDENT, window.y + 124, window.width - MENU_INDENT, TIP_HEIGHT};
    const Tip *tips = pages[ui->guide_page].tips;
    for (size_t i = 0; i < TIPS_PER_PAGE && tips[i].heading; i++) {
        draw_tip(ui, canvas, &tips[i], (Box){page.x, page.y + TIP_HEIGHT * (float)i, page.width, TIP_HEIGHT});
    }
    if (tips[0].heading) {
        return;
    }
    const Inputs *inputs = &ui->inputs;
    draw_control(canvas, page, 0, (KeyHint){inputs_walking_label(inputs).text, "Walk"});
    draw_control(canvas, page, 1, (KeyHint){inputs->prefers_gamepad ? "Right stick" : "Mouse", "Look"});
    for (size_t i = 0; i < COUNT_OF(controls); i++) {
        draw_control(canvas, page, i + 2,
                     (KeyHint){inputs_label(inputs, controls[i]).text, action_label(controls[i])});
    }
}
