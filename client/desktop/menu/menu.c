#include "client/desktop/menu/menu.h"

#include <assert.h>
#include <math.h>

void menu_reset(Menu *menu, size_t selected) {
    menu->selected = selected;
    menu->count = 0;
    menu->cursor = (TextCursor){0};
    menu->scroll = 0;
    menu->is_dragging = menu->is_typing = menu->has_seen_pointer = menu->has_pointer_moved = false;
    menu->follows_selection = true;
}

void menu_begin(Menu *menu, const char *title) {
    menu->title = title;
    menu->is_title = false;
    menu->count = 0;
}

MenuItem *menu_add(Menu *menu, ItemKind kind, const char *format, ...) {
    assert(menu->count < MENU_ITEMS_MAX);
    MenuItem *item = &menu->items[menu->count++];
    *item = (MenuItem){.kind = kind};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(item->label, sizeof item->label, format, arguments);
    va_end(arguments);
    return item;
}

MenuItem *menu_button(Menu *menu, const char *label, ItemAction *action) {
    MenuItem *item = menu_add(menu, ITEM_BUTTON, "%s", label);
    item->action = action;
    return item;
}

MenuItem *menu_choice(Menu *menu, const char *label, ItemChoice *choice, int argument) {
    MenuItem *item = menu_button(menu, label, NULL);
    item->choice = choice;
    item->argument = argument;
    return item;
}

MenuItem *menu_field(Menu *menu, const char *label, TextField field, const char *placeholder) {
    MenuItem *item = menu_add(menu, ITEM_FIELD, "%s", label);
    item->field = field;
    menu_describe(item, "%s", placeholder);
    return item;
}

void menu_describe(MenuItem *item, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(item->detail, sizeof item->detail, format, arguments);
    va_end(arguments);
}

Box menu_window(const Menu *menu) {
    return menu->is_title ? (Box){46, 208, 300, 326} : (Box){46, 112, 560, 416};
}

Box menu_track(const MenuItem *item) {
    return (Box){item->box.x + item->box.width - 290, item->box.y + item->box.height / 2 - 2, 190, 4};
}

Box menu_field_box(const MenuItem *item) {
    return (Box){item->box.x + 150, item->box.y + 3, item->box.width - 160, item->box.height - 6};
}

static bool can_select(const MenuItem *item) {
    return item->kind < ITEM_HEADING;
}

static void move_selection(Menu *menu, size_t step) {
    for (size_t tried = 0; tried < menu->count; tried++) {
        menu->selected = (menu->selected + step) % menu->count;
        if (can_select(&menu->items[menu->selected])) {
            break;
        }
    }
    menu->cursor = (TextCursor){0};
    menu->follows_selection = true;
}

const MenuItem *menu_selected(const Menu *menu) {
    return menu->selected < menu->count && can_select(&menu->items[menu->selected])
               ? &menu->items[menu->selected]
               : NULL;
}

void menu_lay_out(Menu *menu, const Canvas *canvas) {
    Box window = menu_window(menu);
    float bottom = 0;
    for (MenuItem *item = menu->items; item < menu->items + menu->count; item++) {
        TextStyle note = {.size = MENU_NOTE_SIZE, .limit = window.width - 2 * MENU_INDENT};
        float height = item->kind == ITEM_NOTE ? font_paragraph_height(canvas, note, item->label) + 14
                       : menu->is_title        ? 29
                                               : 34;
        item->box = (Box){window.x, bottom, window.width, height};
        bottom += height;
    }
    if (menu->count > 0 && !menu_selected(menu)) {
        menu->selected = MIN(menu->selected, menu->count) + menu->count - 1;
        move_selection(menu, 1);
    }
    const MenuItem *selected = menu_selected(menu);
    if (selected && menu->follows_selection) {
        /* A row to spare shows that there is more. */
        Box box = selected->box;
        menu->scroll = CLAMP(menu->scroll, box.y + 2 * box.height - window.height, box.y - box.height);
    }
    menu->scroll = CLAMP(menu->scroll, 0, fmaxf(bottom - window.height, 0));
    for (size_t i = 0; i < menu->count; i++) {
        menu->items[i].box.y += window.y - menu->scroll;
    }
}

static MenuOutcome slide(const MenuItem *item, int value) {
    int before = *item->number;
    *item->number = CLAMP(value, item->lowest, item->highest);
    return *item->number != before ? MENU_EDITED : MENU_UNCHANGED;
}

static MenuOutcome drag(const MenuItem *item, Point pointer) {
    Box track = menu_track(item);
    float steps =
        (pointer.x - track.x) / track.width * (float)(item->highest - item->lowest) / (float)item->step;
    return slide(item, item->lowest + (int)lroundf(CLAMP(steps, 0, 1e4F)) * item->step);
}

static MenuOutcome navigate(Menu *menu, const MenuItem *item, NavInput nav) {
    if (nav == NAV_UP || nav == NAV_DOWN) {
        move_selection(menu, nav == NAV_DOWN ? 1 : menu->count - 1);
        return MENU_MOVED;
    }
    if (item->kind == ITEM_SWITCH) {
        *item->flag = !*item->flag;
        return MENU_EDITED;
    }
    if (item->kind == ITEM_SLIDER && nav != NAV_CONFIRM) {
        return slide(item, *item->number + (nav == NAV_RIGHT ? item->step : -item->step));
    }
    if (nav == NAV_CONFIRM && !item->action && !item->choice) {
        return navigate(menu, item, NAV_DOWN);
    }
    return nav == NAV_CONFIRM || item->cycles ? MENU_PRESSED : MENU_UNCHANGED;
}

static const MenuItem *item_at(const Menu *menu, Point pointer) {
    for (size_t i = 0; i < menu->count && box_holds(menu_window(menu), pointer); i++) {
        if (can_select(&menu->items[i]) && box_holds(menu->items[i].box, pointer)) {
            return &menu->items[i];
        }
    }
    return NULL;
}

static MenuOutcome point_at(Menu *menu, const MenuItem *item) {
    if (!item || item == menu_selected(menu)) {
        return MENU_UNCHANGED;
    }
    menu->selected = (size_t)(item - menu->items);
    menu->cursor = (TextCursor){0};
    menu->follows_selection = false;
    return MENU_MOVED;
}

static MenuOutcome take_click(Menu *menu, Uint8 button, Point pointer) {
    const MenuItem *item = item_at(menu, pointer);
    MenuOutcome outcome = point_at(menu, item);
    menu->is_typing = item && item->kind == ITEM_FIELD;
    if (item && item->kind == ITEM_FIELD) {
        if (button != SDL_BUTTON_LEFT) {
            text_field_paste(item->field, &menu->cursor);
        }
        return MENU_EDITED;
    }
    if (button != SDL_BUTTON_LEFT) {
        return button == SDL_BUTTON_MIDDLE ? outcome : MENU_DISMISSED;
    }
    if (item && item->kind == ITEM_SLIDER) {
        menu->is_dragging = pointer.x > menu_track(item).x - 12;
        return menu->is_dragging && drag(item, pointer) ? MENU_EDITED : outcome;
    }
    return item ? navigate(menu, item, NAV_CONFIRM) : outcome;
}

static int pages_turned(const SDL_Event *event) {
    Trigger pressed =
        event->type == SDL_KEYDOWN || event->type == SDL_CONTROLLERBUTTONDOWN ? trigger_of(event) : 0;
    return (pressed == SDL_SCANCODE_PAGEDOWN ||
            pressed == TRIGGER_PAD + SDL_CONTROLLER_BUTTON_RIGHTSHOULDER) -
           (pressed == SDL_SCANCODE_PAGEUP || pressed == TRIGGER_PAD + SDL_CONTROLLER_BUTTON_LEFTSHOULDER);
}

/* A pointer that the game sets free is reported wherever it lands, and that is not the player's choice. */
static bool pointer_has_moved(Menu *menu, Point pointer) {
    const float least_travel = 3;
    if (!menu->has_seen_pointer) {
        menu->has_seen_pointer = true;
        menu->first_pointer = pointer;
    }
    menu->has_pointer_moved |=
        hypotf(pointer.x - menu->first_pointer.x, pointer.y - menu->first_pointer.y) > least_travel;
    return menu->has_pointer_moved;
}

MenuOutcome menu_take_event(Menu *menu, const SDL_Event *event, NavInput nav, Point pointer) {
    const MenuItem *item = menu_selected(menu);
    if (nav == NAV_BACK) {
        return MENU_DISMISSED;
    }
    if (!item) {
        return MENU_UNCHANGED;
    }
    if (item->kind == ITEM_FIELD && text_field_take_event(item->field, &menu->cursor, event)) {
        menu->is_typing = true;
        return MENU_EDITED;
    }
    /* Notes cannot be selected, so moving the selection may never bring the last of them into view. */
    int pages = pages_turned(event);
    if (pages != 0) {
        menu->scroll += (float)pages * menu_window(menu).height * 2 / 3;
        menu->follows_selection = false;
        return MENU_MOVED;
    }
    switch (event->type) {
    case SDL_MOUSEMOTION:
        if (menu->is_dragging && item->kind == ITEM_SLIDER) {
            return drag(item, pointer);
        }
        return !pointer_has_moved(menu, pointer) || (item->kind == ITEM_FIELD && menu->is_typing)
                   ? MENU_UNCHANGED
                   : point_at(menu, item_at(menu, pointer));
    case SDL_MOUSEBUTTONDOWN:
        return take_click(menu, event->button.button, pointer);
    case SDL_MOUSEBUTTONUP:
        menu->is_dragging = false;
        return MENU_UNCHANGED;
    case SDL_MOUSEWHEEL:
        menu->scroll -= 68 * (float)event->wheel.y;
        menu->follows_selection = false;
        return MENU_MOVED;
    default:
        return nav ? navigate(menu, item, nav) : MENU_UNCHANGED;
    }
}
