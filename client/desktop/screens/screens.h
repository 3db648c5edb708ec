/* The menus. Each function lists one screen's items in the shell's menu. */
#pragma once

#include "client/desktop/screens/ui_state.h"

/* Lists whichever screen shows. There are no items during play. */
void screen_list(UiState *ui);

void screen_title(UiState *ui);
void screen_solo(UiState *ui);
void screen_host(UiState *ui);
void screen_pause(UiState *ui);
void screen_saves(UiState *ui);
void screen_save(UiState *ui);
void screen_delete_save(UiState *ui);
void screen_high_scores(UiState *ui);
void screen_recordings(UiState *ui);
void screen_opening_recording(UiState *ui);
void screen_join(UiState *ui);
void screen_lan(UiState *ui);
void screen_settings(UiState *ui);
void screen_keys(UiState *ui);
void screen_skipped(UiState *ui);
void screen_connecting(UiState *ui);
void screen_password(UiState *ui);
void screen_key_changed(UiState *ui);
void screen_trust_key(UiState *ui);
void screen_failed(UiState *ui);

/* The table that goes with screen_high_scores. */
void screen_draw_high_scores(const UiState *ui, const Canvas *canvas);

/* Takes the key that screen_keys is waiting for. */
void screen_take_binding(UiState *ui, const SDL_Event *event, Press press);

/* Items that several screens have. */
MenuItem *add_slider(UiState *ui, const char *label, int *setting, int step, const char *unit);
MenuItem *add_name_field(UiState *ui);
void add_companions(UiState *ui);
void add_recording_switch(UiState *ui);
void add_problem(UiState *ui, const Problem *problem);
void add_back(UiState *ui);
