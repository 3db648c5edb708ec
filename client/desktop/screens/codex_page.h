/* The open codex: sections on the left, their entries as tiles, and the chosen one in full. */
#pragma once

#include "client/desktop/device/inputs.h"
#include "client/desktop/draw/canvas.h"
#include "client/desktop/journal/codex.h"
#include "client/desktop/journal/portrait.h"

typedef struct CodexPage {
    Codex codex;
    CodexSection section;
    size_t entry;

    PortraitStudio *studio;
    Frame tiles[THING_KIND_COUNT]; /* Of the section, as they are drawn. */
    Frame picture;                 /* Of the entry. */
} CodexPage;

CodexPage *codex_page_create(const Codex *codex);
void codex_page_destroy(CodexPage *page);

/* `pointer` is in units. Returns whether the choice has moved. */
bool codex_page_take_event(CodexPage *page, const SDL_Event *event, NavInput nav, const Canvas *canvas,
                           Point pointer);

/* Returns false if some tiles are left for the next frame. */
bool codex_page_draw(CodexPage *page, Renderer *renderer, const Canvas *canvas, float seconds,
                     bool names_gamepad);

/* Whether an entry's words fit the room that they have. */
bool codex_page_fits(const Canvas *canvas, CodexEntry entry);
