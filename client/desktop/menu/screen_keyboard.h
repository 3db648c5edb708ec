/* Typing with a gamepad. It has every printable character of ASCII, and a key that pastes any others. */
#pragma once

#include "client/desktop/device/inputs.h"
#include "client/desktop/menu/text_field.h"

/* All zero is closed. */
typedef struct ScreenKeyboard {
    bool is_open, is_shifted;
    char label[48];
    TextField field;
    TextCursor cursor;
    int row, column;
} ScreenKeyboard;

/* Any but the first closes it. What was typed stays in the field. */
typedef enum KeyboardOutcome {
    KEYBOARD_TYPING,
    KEYBOARD_DONE,
    KEYBOARD_DISMISSED,
    KEYBOARD_PASSED, /* A real key or the mouse was used, and the event is for whatever lies under it. */
} KeyboardOutcome;

ScreenKeyboard screen_keyboard_open(const char *label, TextField field);
KeyboardOutcome screen_keyboard_take_event(ScreenKeyboard *keyboard, const SDL_Event *event, NavInput nav);

/* What the selected key would type, or 0 if it is in the bottom row. */
char screen_keyboard_letter(const ScreenKeyboard *keyboard);

void screen_keyboard_draw(const ScreenKeyboard *keyboard, const Canvas *canvas);
