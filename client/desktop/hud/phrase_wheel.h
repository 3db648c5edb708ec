/* The quick-chat wheel: its phrases in a ring, and the one that the mouse or a stick leans toward. */
#pragma once

#include "client/desktop/hud/hud_context.h"
#include "common/content/phrases.h"
#include "common/protocol/mark.h"

/* All zero is closed. Its times are real ones. */
typedef struct PhraseWheel {
    bool is_open;
    bool is_marking; /* The key that marks is down, and opens the wheel if it stays so. */
    Action held_by;  /* Letting go of it says the phrase. ACTION_COUNT if the wheel stays open by itself. */
    Micros pressed_at;
    Mark mark;  /* What was aimed at then. */
    Point lean; /* At most 1 long. */
} PhraseWheel;

/* PHRASE_COUNT while it leans toward none. */
unsigned phrase_wheel_choice(const PhraseWheel *wheel);

void phrase_wheel_lean(PhraseWheel *wheel, Point lean);
void phrase_wheel_draw(const PhraseWheel *wheel, const HudContext *context);
