/* The parts of the HUD that keep no state of their own. */
#pragma once

#include "client/desktop/hud/hud_context.h"
#include "client/desktop/hud/map_camera.h"

#define HEALTH_BAR_WIDTH 190.0F
#define MINIMAP_SIDE 104.0F
#define MINIMAP_TOP (HUD_MARGIN + 50)

/* Health, flask, ammunition, score, depth and level. */
void hud_draw_vitals(const HudContext *context);

/* The weapon in hand, its ammunition, and the stowed one. */
void hud_draw_weapons(const HudContext *context);

/* Over the prompt: a lying weapon's card, beside that of the one in hand. */
void hud_draw_weapon_offer(const HudContext *context, Point prompt, ThingKind lying);

/* The oil that is left, and what the torch is doing. */
void hud_draw_torch(const HudContext *context);

/* The calling's ability, and the time until it returns. */
void hud_draw_ability(const HudContext *context);

/* The emblems of the relics and lasting bargains that are held. One that has just worked lights up. */
void hud_draw_relics(const HudContext *context, const Micros worked_at[THING_KIND_COUNT]);

/* The key that shows the cards on offer, if any is worth a look. */
void hud_draw_offer(const HudContext *context);

/* The time until the Gloam, and the treasure and lanterns being carried. */
void hud_draw_journey(const HudContext *context);

/* In place of the compass and the squad: who is ready, the countdown, and the invitation. */
void hud_draw_tier(const HudContext *context);
void hud_draw_camp(const HudContext *context);

/* In place of the compass: the warden, the answer to its threat, and the ways on. */
void hud_draw_hall(const HudContext *context);

/* In place of all else, while the day breaks. */
void hud_draw_ending(const HudContext *context);

/* What the use key would do, and how far it has got. */
void hud_draw_use(const HudContext *context);

/* The names of the runes in sight, and the meaning of the one ahead. */
void hud_draw_runes(const HudContext *context);

/* From behind, a rune would speak of the room that the reader is in. */
bool hud_rune_faces(const ViewEntity *rune, Position reader);

/* Whether somebody stands between the viewer and a label on a door. Its width is in pixels. */
bool hud_tag_is_covered(const Scene *scene, Frame frame, ScreenPoint tag, float half_width);

/* The compass, and the line that names the next goal. */
void hud_draw_compass(const HudContext *context);

/* The crosshair, the hit marker, breath for sprinting, and where damage came from. */
void hud_draw_aim(const HudContext *context);

void hud_draw_squad(const HudContext *context);

/* Names over players, and markers. */
void hud_draw_tags(const HudContext *context);

/* What the player should know just now: a shut door, protection, being fallen or a wisp, waiting or watching.
 */
void hud_draw_prompt(const HudContext *context);

void hud_draw_minimap(const HudContext *context);
void hud_draw_map(const HudContext *context, const MapCamera *camera);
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
