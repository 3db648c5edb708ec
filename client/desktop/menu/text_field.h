/* Editing one line of text, with a caret, a selection, the clipboard and an input method. */
#pragma once

#include "client/desktop/draw/text.h"

#include <SDL.h>

#define TEXT_FIELD_SIZE_MAX 1024
#define COMPOSITION_SIZE 256

typedef struct TextField {
    char *text; /* Borrowed. */
    size_t size;
    bool is_secret;
} TextField;

/* Places count the bytes up to the end, so all zeros is a caret at the end of any text. */
typedef struct TextCursor {
    size_t after_caret;
    size_t after_anchor;                /* The selection's other end. */
    char composition[COMPOSITION_SIZE]; /* What an input method shows at the caret, and has yet to hand over.
                                         */
    size_t composition_caret;           /* In bytes from its start. */
} TextCursor;

/* Returns whether the event was for the field. */
bool text_field_take_event(TextField field, TextCursor *cursor, const SDL_Event *event);
void text_field_paste(TextField field, TextCursor *cursor);

/* With no caret if `cursor` is NULL. */
void text_field_draw(const Canvas *canvas, Box box, TextField field, const TextCursor *cursor,
                     const char *placeholder);

/* Where the caret is drawn, as high as the field. */
Box text_field_caret_box(const Canvas *canvas, Box box, TextField field, const TextCursor *cursor);
