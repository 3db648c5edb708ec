/* The menus. Each function lists one screen's items in `ui->menu`. */
#pragma once

#include "client/desktop/screens/ui_state.h"

/* Lists whichever screen shows. There are no items during play. */
void screen_list(UiState *ui);

#define SCREEN(id, list) ItemAction list;
#include "client/desktop/screens/screens.def"

/* The table that goes with screen_high_scores. */
void screen_draw_high_scores(const UiState *ui, const Canvas *canvas);

/* The picture that goes with screen_brightness. */
void screen_draw_test_card(const UiState *ui, const Canvas *canvas);

/* The page that goes with screen_how_to_play. */
void screen_draw_how_to_play(const UiState *ui, const Canvas *canvas);

/* Takes what screen_keys or screen_buttons is waiting for. */
void screen_take_binding(UiState *ui, Press press);

typedef struct ModeTitle {
    char text[NAME_SIZE];
} ModeTitle;

ModeTitle mode_title(Mode mode);

/* As in ", tier 2". Empty for 0. */
ModeTitle tier_suffix(int number);

typedef struct GameSummary {
    char text[112];
} GameSummary;

/* Who may join, the mode, the players and the ping. */
GameSummary game_summary(const ServerStatus *status, Micros ping);

void join_destination(UiState *ui, Destination destination, bool spectates);

/* The Join screen's part about relays. */
void add_listed_games(UiState *ui);

/* Keeps the ways into a hosted game up to date, and tells the host when they change. */
void screen_follow_reach(UiState *ui);

/* Items that several screens have. */
MenuItem *add_slider(UiState *ui, const char *label, int *setting, int step, const char *unit);
MenuItem *add_name_field(UiState *ui);
void add_colour(UiState *ui);
void add_run_items(UiState *ui);
void add_tier(UiState *ui);
void add_companions(UiState *ui);
void add_recording_switch(UiState *ui);
void add_reach(UiState *ui);
void add_party_button(UiState *ui);
void add_problem(UiState *ui, const Problem *problem);
void add_back(UiState *ui);
