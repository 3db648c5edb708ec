/* What the screens share: settings, the stack of open screens, and the session under way. */
#pragma once

#include "client/desktop/device/speaker.h"
#include "client/desktop/hud/hud.h"
#include "client/desktop/journal/journal.h"
#include "client/desktop/menu/menu.h"
#include "client/desktop/menu/screen_keyboard.h"
#include "client/desktop/play/game_list.h"
#include "client/desktop/play/game_session.h"
#include "client/desktop/play/lan_search.h"
#include "client/desktop/play/reach_preview.h"
#include "client/desktop/play/saves.h"
#include "client/desktop/screens/card_table.h"
#include "client/desktop/screens/codex_page.h"
#include "client/desktop/viewer/viewer.h"

typedef enum Screen {
#define SCREEN(id, list) id,
#include "client/desktop/screens/screens.def"
} Screen;

#define SCREENS_DEEP 10

/* Where the player is among the games that relays list. */
typedef struct Browsing {
    char relay[RELAY_TEXT_SIZE], search[NAME_SIZE];
    size_t page;
    size_t join_items; /* How many items they took on the Join screen, when that was last listed. */
    GameListRow chosen;
} Browsing;

struct UiState {
    Settings settings, saved_settings;
    Profile profile;
    Inputs inputs;
    Speaker speaker;
    Micros now; /* Real time. */
    bool must_quit, must_redraw;
    Problem toast; /* A short-lived message, over any screen. */
    Micros toast_until;

    Menu menu;
    ScreenKeyboard keyboard; /* Over a menu, or over the chat. */
    size_t depth;            /* Of the screen that shows. */
    Screen screens[SCREENS_DEEP];
    size_t selections[SCREENS_DEEP];

    GameSessionPlan plan; /* Being filled in, under way, or just failed. */
    char address[ADDRESS_TEXT_SIZE], seed[24], port[8];
    char given_password[PASSWORD_SIZE]; /* From --password-file. */
    Problem form_error;                 /* About what was typed on this screen. */
    RecentServers recent;
    LanSearch lan;
    ReachPreview reach_preview;
    GameList games;
    Browsing browsing;
    Task *saves;      /* Gives a SaveList. */
    Task *recordings; /* Gives a RecordingList. */
    char recording_file[TEXT_FIELD_SIZE_MAX];
    size_t chosen_save;
    unsigned score_pages_turned;
    bool shows_all_scores;
    CodexPage *codex; /* NULL unless it shows. */
    int guide_page;
    Action rebinding; /* ACTION_COUNT unless waiting for a key. */

    GameSession *session; /* NULL between games. */
    Journal *journal;     /* The session's. */
    size_t shown_chapter;
    Maze *chronicle_maze;
    ConnectFailure failure;
    Problem unsaved; /* Empty unless a game could not be saved. */
    Viewer *viewer;  /* NULL unless a recording is open, and then there is no session. */
    Hud hud;
    CardTable cards;
    bool mouse_is_released; /* The pointer was freed when the window lost focus, and has not been taken back.
                             */
    int clock_speed;        /* In percent. Only tests change it. */
    Micros next_scoreboard;
    uint16_t first_member; /* Of the party's list. */
    char chosen_member[NAME_SIZE];
    bool was_in_camp;
};

Screen ui_screen(const UiState *ui);

/* Of the game or the recording. NULL if there is nothing to show yet. */
const View *ui_view(const UiState *ui);

/* Takes a Screen as an int, so that it can be a menu item's choice. */
void ui_open(UiState *ui, int screen);
void ui_back(UiState *ui);
void ui_start_session(UiState *ui);

/* Ends any session, and goes back to the screen that it was started from. */
void ui_end_session(UiState *ui);

/* Starts to open a recording, in place of any that is open. No game may be under way. */
void ui_watch(UiState *ui, const char *path);
void ui_close_viewer(UiState *ui);

void ui_replace_screen(UiState *ui, Screen screen);

/* Moves between screens as the session connects or fails. */
void ui_follow_session(UiState *ui);

/* A fresh plan, with what the command line said of password, mode, seed and recording. */
void ui_plan(UiState *ui, GameSessionKind kind);

/* Starts whatever game the command line named. */
void ui_start_asked(UiState *ui);

/* Tells of the lines of the settings that could not be used, and starts that game unless it must wait.
 * With no game to start, it asks a newcomer who they are. */
void ui_begin(UiState *ui);

void ui_copy_invitation(UiState *ui);
void ui_save_settings(UiState *ui);
void ui_toast(UiState *ui, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* A toast that is also written to stderr. */
void ui_warn(UiState *ui, const Problem *problem);

/* Whether the screen shows a session that failed, and if so why, for the terminal. */
bool ui_explain_failure(const UiState *ui, Problem *problem);
