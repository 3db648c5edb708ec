/* GAME OVER emerges dot by dot, then slides down to reveal the score, the high scores and the prompt. */
#pragma once

#include "client/desktop/hud/hud_context.h"

#define GAME_OVER_EMERGING (2200 * MILLISECOND)
#define GAME_OVER_SLIDING (900 * MILLISECOND)

/* `high_scores` is NULL until the run has been stored. */
void game_over_draw(const HudContext *context, Micros age, const ScoreTable *high_scores);

/* The share of the dots that show: slowly at first, then fast. */
float game_over_emerged(Micros age);
