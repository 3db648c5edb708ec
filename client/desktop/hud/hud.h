/* Everything that is drawn over the maze during play. */
#pragma once

#include "client/core/effects.h"
#include "client/desktop/hud/camera_effects.h"
#include "client/desktop/hud/caption_lines.h"
#include "client/desktop/hud/feed.h"
#include "client/desktop/hud/hints.h"
#include "client/desktop/hud/map_camera.h"
#include "client/desktop/hud/net_graph.h"
#include "client/desktop/hud/phrase_wheel.h"
#include "client/desktop/hud/reply_sheet.h"
#include "client/desktop/menu/text_field.h"

typedef enum Panel { PANEL_NONE, PANEL_MAP, PANEL_SHEET, PANEL_REPLY } Panel;

/* All zero is ready for a new session. Its times are on the game's clock. */
typedef struct Hud {
    Feed feed;
    Hints hints;
    Captions captions;
    NetGraph net_graph;
    CameraEffects camera_effects;
    Effects effects; /* A viewer keeps its own. */
    Panel panel;
    MapCamera map_camera;
    bool shows_scoreboard, shows_net_graph;
    ScoreTable players, high_scores;
    bool has_high_scores, is_wave;
    Micros worked_at[THING_KIND_COUNT]; /* When each relic was last at work, or 0. */
    Micros died_at;                     /* 0 unless the run is over. */

    PhraseWheel wheel;
    ReplySheet reply;
    bool is_chatting;
    char chat[CHAT_SIZE];
    TextCursor chat_cursor;
    size_t chat_scroll;
} Hud;

/* As the settings ask, unless the window is too narrow for the HUD's parts to stand side by side. */
float hud_magnification(Frame frame, const Settings *settings);

void hud_update(Hud *hud, const View *view, const Client *client, bool shows_hints, Micros now);
void hud_take_message(Hud *hud, const ServerMessage *message, const View *view, Micros now);

/* Not while GAME OVER is emerging, so that a trigger still being pulled does not skip it. */
bool hud_offers_restart(const Hud *hud, Micros now);

void hud_draw(Hud *hud, const HudContext *context, float frames_per_second);
