/* The menus. Each function lists one screen's items in the shell's menu. */
#pragma once

#include "client/desktop/screens/shell.h"

/* Lists whichever screen shows. There are no items during play. */
void screen_list(Shell *shell);

void screen_title(Shell *shell);
void screen_solo(Shell *shell);
void screen_host(Shell *shell);
void screen_pause(Shell *shell);
void screen_saves(Shell *shell);
void screen_save(Shell *shell);
void screen_delete_save(Shell *shell);
void screen_high_scores(Shell *shell);
void screen_join(Shell *shell);
void screen_lan(Shell *shell);
void screen_settings(Shell *shell);
void screen_keys(Shell *shell);
void screen_skipped(Shell *shell);
void screen_connecting(Shell *shell);
void screen_password(Shell *shell);
void screen_key_changed(Shell *shell);
void screen_trust_key(Shell *shell);
void screen_failed(Shell *shell);

/* The table that goes with screen_high_scores. */
void screen_draw_high_scores(const Shell *shell, const Canvas *canvas);

/* Takes the key that screen_keys is waiting for. */
void screen_take_binding(Shell *shell, const SDL_Event *event, Press press);

/* Items that several screens have. */
MenuItem *add_slider(Shell *shell, const char *label, int *setting, int step, const char *unit);
MenuItem *add_name_field(Shell *shell);
void add_companions(Shell *shell);
void add_problem(Shell *shell, const Problem *problem);
void add_back(Shell *shell);
