#include "client/desktop/journal/journal.h"

#include "client/desktop/journal/chronicle_file.h"
#include "common/os/clock.h"

#include <string.h>

#define LOOK_PERIOD (100 * MILLISECOND)
#define SAVE_PERIOD (30 * SECOND)

typedef struct JournalCopy {
    Problem warning;
    Profile profile;
    Path chronicle_file;
    Chronicle chronicle;
    Codex codex;
} JournalCopy;

static void write_copy(void *data) {
    JournalCopy *copy = data;
    codex_merge(&copy->codex, &copy->profile, &copy->warning);
    if (copy->chronicle_file.text[0] && copy->chronicle.is_followed) {
        chronicle_save(&copy->chronicle, copy->chronicle_file.text, &copy->warning);
    }
}

static JournalCopy *copy_of(const Journal *journal) {
    JournalCopy *copy = allocate(1, sizeof *copy);
    copy->profile = journal->profile;
    copy->chronicle_file = journal->chronicle_file;
    copy->chronicle = journal->chronicle;
    copy->codex = journal->codex;
    return copy;
}

/* A file that cannot be used is met at every save, and reported once. */
static void warn(Journal *journal, const Problem *warning) {
    if (warning->text[0] && strcmp(warning->text, journal->last_warning.text) != 0) {
        journal->warning = journal->last_warning = *warning;
    }
}

Journal *journal_open(const GameSession *session) {
    Journal *journal = allocate(1, sizeof *journal);
    journal->profile = *session->profile;
    /* Each save has its own, and the servers that the player joins share one. */
    Path folder = session->plan.kind == SESSION_JOIN ? journal->profile.folder : session->save_folder;
    Path file = path_join(folder.text, CHRONICLE_FILE);
    if (!journal->profile.is_guest &&
        chronicle_load(&journal->chronicle, &journal->profile, file.text, &journal->warning)) {
        journal->chronicle_file = file;
    }
    return journal;
}

void journal_close(Journal *journal, Problem *warning) {
    task_finish(&journal->writing);
    task_finish(&journal->recording);
    JournalCopy *copy = copy_of(journal);
    write_copy(copy);
    warn(journal, &copy->warning);
    *warning = journal->warning;
    free(copy);
    free(journal);
}

static void look(Journal *journal, const GameSession *session) {
    const View *view = &session->view;
    if (view->status.life != LIFE_DEAD) {
        codex_look(&journal->codex, view);
    }
    bool was_over = chronicle_is_over(&journal->chronicle);
    chronicle_follow(&journal->chronicle, view, client_state(session->client)->welcome.name);
    journal->is_ranked &= !was_over || chronicle_is_over(&journal->chronicle);
    for (const ViewEntity *seen = view->things; seen < view->things + view->thing_count; seen++) {
        if (thing_is(seen->look.kind, CATEGORY_PLAYER) && seen->look.is_mate &&
            seen->id != view->status.subject) {
            chronicle_follow_mate(&journal->chronicle, seen, client_player_name(session->client, seen->id));
        }
    }
}

bool journal_update(Journal *journal, const GameSession *session) {
    const Status *status = &session->view.status;
    const Chronicle *chronicle = &journal->chronicle;
    bool has_life_changed = chronicle->is_followed && status->life != chronicle->status.life;
    if (session->view.is_own && (session->now >= journal->next_look || has_life_changed)) {
        journal->next_look = session->now + LOOK_PERIOD;
        look(journal, session);
    }
    const JournalCopy *written = task_result(journal->writing);
    if (written) {
        warn(journal, &written->warning);
        task_finish(&journal->writing);
    }
    if (session->now >= journal->next_save && !journal->writing) {
        journal->next_save = session->now + SAVE_PERIOD;
        JournalCopy *copy = copy_of(journal);
        journal->writing = task_start(write_copy, copy, sizeof *copy);
        free(copy);
    }
    const Records *records = task_result(journal->recording);
    if (records) {
        warn(journal, &records->warning);
        journal->ranking = records->boards[0];
        journal->is_ranked = true;
        task_finish(&journal->recording);
    }
    return records != NULL;
}

static void record_run(Journal *journal, const ScoreTable *stored) {
    Records *records = allocate(1, sizeof *records);
    records->profile = journal->profile;
    records->run =
        (SavedRun){board_name(stored->board), stored->own, stored->seed, clock_unix_seconds(), true};
    records->earlier_score = stored->earlier_score;
    journal->is_ranked = false;
    task_finish(&journal->recording);
    journal->recording = task_start(records_gather, records, sizeof *records);
    free(records);
}

void journal_take_message(Journal *journal, const ServerMessage *message, const View *view) {
    if (message->kind == MESSAGE_EVENT && view->is_own) {
        chronicle_take_event(&journal->chronicle, &message->event);
        journal->codex.things[message->event.thing] |= !message->event.name[0];
    } else if (message->kind == MESSAGE_RUN_STORED && message->scores.own_rank > 0) {
        record_run(journal, &message->scores);
    }
}
