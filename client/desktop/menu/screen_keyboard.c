#include "client/desktop/menu/screen_keyboard.h"

#define COLUMNS 12
#define LETTER_ROWS 4
#define KEY_WIDTH 48.0F
#define KEY_HEIGHT 40.0F
#define PADDING 20.0F

static const char layers[2][LETTER_ROWS][COLUMNS + 1] = {
    {"1234567890-=", "qwertyuiop[]", "asdfghjkl;:'", "zxcvbnm,./#@"},
    {"!\"$%^&*()~_+", "QWERTYUIOP{}", "ASDFGHJKL|\\`", "ZXCVBNM<>?#@"}};

typedef enum WideKey { KEY_SHIFT, KEY_SPACE, KEY_ERASE, KEY_PASTE, KEY_DONE, WIDE_KEY_COUNT } WideKey;

static const struct {
    const char *label;
    int first_column, columns;
    SDL_GameControllerButton shortcut;
} wide_keys[WIDE_KEY_COUNT] = {{"Shift", 0, 2, SDL_CONTROLLER_BUTTON_BACK},
                               {"Space", 2, 4, SDL_CONTROLLER_BUTTON_Y},
                               {"Erase", 6, 2, SDL_CONTROLLER_BUTTON_X},
                               {"Paste", 8, 2, SDL_CONTROLLER_BUTTON_RIGHTSTICK},
                               {"Done", 10, 2, SDL_CONTROLLER_BUTTON_START}};

ScreenKeyboard screen_keyboard_open(const char *label, TextField field) {
    ScreenKeyboard keyboard = {.is_open = true, .field = field, .row = 1};
    text_copy(keyboard.label, sizeof keyboard.label, label);
    return keyboard;
}

char screen_keyboard_letter(const ScreenKeyboard *keyboard) {
    if (keyboard->row == LETTER_ROWS) {
        return '\0';
    }
    return layers[keyboard->is_shifted][keyboard->row][keyboard->column];
}

static WideKey wide_key_at(int column) {
    WideKey key = KEY_DONE;
    while (wide_keys[key].first_column > column) {
        key--;
    }
    return key;
}

static void type_letter(ScreenKeyboard *keyboard, char letter) {
    text_field_take_event(keyboard->field, &keyboard->cursor,
                          &(SDL_Event){.text = {.type = SDL_TEXTINPUT, .text = {letter}}});
}

static void type_key(ScreenKeyboard *keyboard, SDL_Scancode key) {
    text_field_take_event(
        keyboard->field, &keyboard->cursor,
        &(SDL_Event){
            .key = {.type = SDL_KEYDOWN, .keysym = {.scancode = key, .sym = SDL_GetKeyFromScancode(key)}}});
}

static KeyboardOutcome press_wide_key(ScreenKeyboard *keyboard, WideKey key) {
    keyboard->is_shifted ^= key == KEY_SHIFT;
    if (key == KEY_SPACE) {
        type_letter(keyboard, ' ');
    } else if (key == KEY_ERASE) {
        type_key(keyboard, SDL_SCANCODE_BACKSPACE);
    } else if (key == KEY_PASTE) {
        text_field_paste(keyboard->field, &keyboard->cursor);
    }
    return key == KEY_DONE ? KEYBOARD_DONE : KEYBOARD_TYPING;
}

static void move(ScreenKeyboard *keyboard, NavInput nav) {
    if (nav == NAV_UP || nav == NAV_DOWN) {
        keyboard->row = (keyboard->row + (nav == NAV_DOWN ? 1 : LETTER_ROWS)) % (LETTER_ROWS + 1);
    } else if (keyboard->row < LETTER_ROWS) {
        keyboard->column = (keyboard->column + (nav == NAV_RIGHT ? 1 : COLUMNS - 1)) % COLUMNS;
    } else {
        unsigned step = nav == NAV_RIGHT ? 1 : WIDE_KEY_COUNT - 1;
        keyboard->column = wide_keys[(wide_key_at(keyboard->column) + step) % WIDE_KEY_COUNT].first_column;
    }
}

static KeyboardOutcome take_shortcut(ScreenKeyboard *keyboard, int button) {
    for (WideKey key = 0; key < WIDE_KEY_COUNT; key++) {
        if (wide_keys[key].shortcut == button) {
            return press_wide_key(keyboard, key);
        }
    }
    if (button == SDL_CONTROLLER_BUTTON_LEFTSHOULDER || button == SDL_CONTROLLER_BUTTON_RIGHTSHOULDER) {
        type_key(keyboard,
                 button == SDL_CONTROLLER_BUTTON_LEFTSHOULDER ? SDL_SCANCODE_LEFT : SDL_SCANCODE_RIGHT);
    }
    return KEYBOARD_TYPING;
}

KeyboardOutcome screen_keyboard_take_event(ScreenKeyboard *keyboard, const SDL_Event *event, NavInput nav) {
    KeyboardOutcome outcome = KEYBOARD_TYPING;
    if (event->type == SDL_KEYDOWN || event->type == SDL_TEXTINPUT || event->type == SDL_MOUSEBUTTONDOWN) {
        outcome = KEYBOARD_PASSED;
    } else if (nav == NAV_BACK) {
        outcome = KEYBOARD_DISMISSED;
    } else if (nav == NAV_CONFIRM && keyboard->row < LETTER_ROWS) {
        type_letter(keyboard, screen_keyboard_letter(keyboard));
        keyboard->is_shifted = false;
    } else if (nav == NAV_CONFIRM) {
        outcome = press_wide_key(keyboard, wide_key_at(keyboard->column));
    } else if (nav != NAV_NONE) {
        move(keyboard, nav);
    } else if (event->type == SDL_CONTROLLERBUTTONDOWN) {
        outcome = take_shortcut(keyboard, event->cbutton.button);
    }
    keyboard->is_open = outcome == KEYBOARD_TYPING;
    return outcome;
}

static void draw_key(const Canvas *canvas, Box box, const char *label, float size, bool is_selected) {
    box = (Box){box.x + 2, box.y + 2, box.width - 4, box.height - 4};
    canvas_fill(canvas, box, is_selected ? INK_FLAME : INK_FAINT);
    canvas_fill(canvas, (Box){box.x + 1, box.y + 1, box.width - 2, box.height - 4},
                is_selected ? 0xff6a3412U : 0xff241d17U);
    font_line(canvas, (Point){box.x + box.width / 2, box.y + box.height / 2 - 1},
              CENTRED(size, is_selected ? INK_TITLE : INK_PARCHMENT), "%s", label);
}

void screen_keyboard_draw(const ScreenKeyboard *keyboard, const Canvas *canvas) {
    canvas_fill(canvas, (Box){0, 0, canvas->width, canvas->height}, INK_SHADE);
    Box panel = box_centred(canvas, COLUMNS * KEY_WIDTH + 2 * PADDING, (LETTER_ROWS + 1) * KEY_HEIGHT + 140);
    canvas_fill(canvas, panel, INK_SOOT);
    canvas_panel(canvas, panel);
    Point corner = {panel.x + PADDING, panel.y + 88};
    font_line(canvas, (Point){corner.x + 2, panel.y + 26}, LEFT(17, INK_FLAME), "%s", keyboard->label);
    text_field_draw(canvas, (Box){corner.x + 2, panel.y + 46, COLUMNS * KEY_WIDTH - 4, 32}, keyboard->field,
                    &keyboard->cursor, "");
    for (int row = 0; row < LETTER_ROWS; row++) {
        for (int column = 0; column < COLUMNS; column++) {
            Box box = {corner.x + KEY_WIDTH * (float)column, corner.y + KEY_HEIGHT * (float)row, KEY_WIDTH,
                       KEY_HEIGHT};
            draw_key(canvas, box, (char[]){layers[keyboard->is_shifted][row][column], '\0'}, 18,
                     row == keyboard->row && column == keyboard->column);
        }
    }
    for (WideKey key = 0; key < WIDE_KEY_COUNT; key++) {
        Box box = {corner.x + KEY_WIDTH * (float)wide_keys[key].first_column,
                   corner.y + KEY_HEIGHT * LETTER_ROWS, KEY_WIDTH * (float)wide_keys[key].columns,
                   KEY_HEIGHT};
        draw_key(canvas, box, wide_keys[key].label, 15,
                 keyboard->row == LETTER_ROWS && wide_key_at(keyboard->column) == key);
    }
    static const KeyHint hints[] = {{"A", "Type"},     {"X", "Erase"},    {"Y", "Space"},
                                    {"Back", "Shift"}, {"Start", "Done"}, {"B", "Close"}};
    key_hints_draw(canvas, (Point){panel.x + panel.width / 2, panel.y + panel.height - 26}, ALIGN_CENTRE,
                   0.8F, hints, COUNT_OF(hints));
}
