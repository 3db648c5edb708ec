/* A column of choices for mouse, keyboard and gamepad. Screens list its items afresh after each change, and
 * it keeps only the selection, the scroll and the caret. */
#pragma once

#include "client/desktop/device/inputs.h"
#include "client/desktop/menu/text_field.h"

#define MENU_ITEMS_MAX 112

typedef enum ItemKind {
    ITEM_BUTTON,
    ITEM_SWITCH,
    ITEM_SLIDER,
    ITEM_FIELD,
    ITEM_HEADING, /* This and the next cannot be selected. */
    ITEM_NOTE,
} ItemKind;

typedef struct UiState UiState;
typedef void ItemAction(UiState *ui);
typedef void ItemChoice(UiState *ui, int argument);

typedef struct MenuItem {
    ItemKind kind;
    char label[TEXT_FIELD_SIZE_MAX + 128];
    char detail[128]; /* At the right of a button or slider, or a field's placeholder. */
    const char *help; /* Shown while it is selected. */
    Colour colour;    /* Of a note; 0 for the usual. */

    ItemAction *action; /* For pressing a button, or Enter in a field. */
    ItemChoice *choice; /* Instead, where several buttons share a function. */
    int argument;
    bool cycles; /* A button that Left and Right press too. */
    bool *flag;
    int *number;
    int lowest, highest, step;
    bool is_palette; /* A slider whose numbers are players' colours. */
    TextField field;

    Box box; /* As laid out. */
} MenuItem;

typedef struct Menu {
    const char *title;
    bool is_title; /* The title screen: a large name, and a narrow column. */
    size_t count;
    MenuItem items[MENU_ITEMS_MAX];
    size_t selected;
    TextCursor cursor;
    float scroll;
    bool is_dragging, follows_selection;
    bool has_seen_pointer, has_pointer_moved;
    Point first_pointer;
    bool is_typing; /* Then a slight move of the mouse does not take the selection away. */
} Menu;

typedef enum MenuOutcome {
    MENU_UNCHANGED,
    MENU_MOVED,
    MENU_EDITED,
    MENU_PRESSED,
    MENU_DISMISSED
} MenuOutcome;

/* For a new screen. */
void menu_reset(Menu *menu, size_t selected);

void menu_begin(Menu *menu, const char *title);
MenuItem *menu_add(Menu *menu, ItemKind kind, const char *format, ...) __attribute__((format(printf, 3, 4)));
MenuItem *menu_button(Menu *menu, const char *label, ItemAction *action);
MenuItem *menu_choice(Menu *menu, const char *label, ItemChoice *choice, int argument);
MenuItem *menu_field(Menu *menu, const char *label, TextField field, const char *placeholder);
void menu_describe(MenuItem *item, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Places the items on a canvas of this size, and settles the selection on one that can have it. */
void menu_lay_out(Menu *menu, const Canvas *canvas);

/* NULL if nothing can be selected. */
const MenuItem *menu_selected(const Menu *menu);

/* `pointer` is in units. After MENU_PRESSED, the caller runs the selected item's action or choice. */
MenuOutcome menu_take_event(Menu *menu, const SDL_Event *event, NavInput nav, Point pointer);

/* Where the items scroll, a slider's track, and where a field's text is. */
Box menu_window(const Menu *menu);
Box menu_track(const MenuItem *item);
Box menu_field_box(const MenuItem *item);

void menu_draw(const Menu *menu, const Canvas *canvas, bool names_gamepad);

#define MENU_NOTE_SIZE 15
#define MENU_INDENT 24
