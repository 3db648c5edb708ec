/* The parts of the HUD that keep no state of their own. */
#pragma once

#include "client/desktop/hud/hud_context.h"

/* Health, flask, ammunition, score, depth and level. */
void hud_draw_vitals(const HudContext *context);

/* The compass, and the line that names the next goal. */
void hud_draw_compass(const HudContext *context);

/* The crosshair, the hit marker and where damage came from. */
void hud_draw_aim(const HudContext *context);

void hud_draw_squad(const HudContext *context);

/* Names over players, and markers. */
void hud_draw_tags(const HudContext *context);

/* What the player should know just now: a locked door, protection, being fallen, waiting or watching. */
void hud_draw_prompt(const HudContext *context);

void hud_draw_minimap(const HudContext *context);
void hud_draw_map(const HudContext *context);
void hud_draw_sheet(const HudContext *context);

/* A panel in the middle of the screen, with a title and the key that closes it. Returns its box. */
Box hud_open_panel(const HudContext *context, float width, float height, const char *title, Action closer);

/* From 0 to 1, toward the next level. */
float level_progress(const HeroSheet *sheet);

/* A table of players or runs. Its height includes the heading, and the viewer's own row if it is below. */
float score_table_height(const ScoreTable *table);
void score_table_draw(const Canvas *canvas, Point corner, float width, const ScoreTable *table);

#define GAME_OVER_EMERGING (2200 * MILLISECOND)
#define GAME_OVER_SLIDING (900 * MILLISECOND)

/* The words emerge dot by dot, then slide down to reveal the scores. `high_scores` is NULL until the run has
 * been stored. */
void game_over_draw(const HudContext *context, Micros age, const ScoreTable *high_scores);
