/* What a session adds to the player's chronicle, codex and records. Only opening and closing wait for the
 * disk. */
#pragma once

#include "client/desktop/journal/chronicle.h"
#include "client/desktop/journal/codex.h"
#include "client/desktop/play/game_session.h"
#include "client/desktop/play/records.h"

typedef struct Journal {
    Problem warning; /* For the caller to show and clear. */
    Chronicle chronicle;
    Codex codex; /* What has been met in this session. */

    bool is_ranked;      /* The latest run to be stored has been entered in the records, on... */
    RecordBoard ranking; /* ...this board. */

    Profile profile;
    Path chronicle_file; /* Empty if it is not kept. */
    Problem last_warning;
    Task *writing, *recording;
    Micros next_look, next_save;
} Journal;

Journal *journal_open(const GameSession *session);

/* Saves and frees it. `warning` is empty unless there is something to report. */
void journal_close(Journal *journal, Problem *warning);

/* Returns whether `ranking` has just become known. */
bool journal_update(Journal *journal, const GameSession *session);

void journal_take_message(Journal *journal, const ServerMessage *message, const View *view);
