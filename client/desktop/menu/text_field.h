/* Editing one line of text, with a caret and the clipboard. */
#pragma once

#include "client/desktop/draw/text.h"

#include <SDL.h>

#define TEXT_FIELD_SIZE_MAX 1024

typedef struct TextField {
    char *text; /* Borrowed. */
    size_t size;
    bool is_secret;
} TextField;

/* `after_caret` counts the bytes from the caret to the end. Returns whether the event was for the field. */
bool text_field_take_event(TextField field, size_t *after_caret, const SDL_Event *event);
void text_field_paste(TextField field, size_t after_caret);

/* With no caret if `after_caret` is NULL. */
void text_field_draw(const Canvas *canvas, Box box, TextField field, const size_t *after_caret,
                     const char *placeholder);
