/* Runs scripts one after another, and gathers what is needed to understand each that fails. */
#pragma once

#include "client/kit/script_runner.h"

#define FAILURE_NEWS_SHOWN 10

typedef enum ScriptOutcome { OUTCOME_SKIPPED, OUTCOME_PASSED, OUTCOME_FAILED, OUTCOME_MISTAKE } ScriptOutcome;

/* All its texts are safe on a terminal. */
typedef struct ScriptResult {
    Path file;
    ScriptOutcome outcome;
    size_t line_count, lines_met;
    double seconds; /* On the Sim's clock. */

    /* The rest is empty unless something went wrong, and may be even then. */
    Problem summary; /* With the file and the line. */
    int line;
    char source[SCRIPT_LINE_LIMIT + 1];
    LineFailure failure;
    char player[NAME_SIZE];
    Problem state; /* The player's fields. */
    size_t news_count;
    Problem news[FAILURE_NEWS_SHOWN];
    Path picture, recording;
    Problem trouble; /* Why one of those two is missing. */
    char *repeat;    /* A shell command. */
} ScriptResult;

typedef struct ScriptSuite {
    size_t count;
    const char *const *paths; /* Borrowed. */
    Script **scripts;
    ScriptResult *results;
} ScriptSuite;

typedef struct SuiteDesc {
    const Setup *setup;
    FILE *transcript;           /* Gets each line as it is met. May be NULL. */
    const char *failure_folder; /* Made when it is first needed. */
    const char *command;        /* The shell command that runs a script, up to the file's name. */
} SuiteDesc;

/* Reads every file. Returns whether none has a mistake; the results say which. */
bool script_suite_load(ScriptSuite *suite, const char *const *paths, size_t count, bool is_local);

/* Runs the script of this index. Returns false if a signal asks that no more be run. */
bool script_suite_run(ScriptSuite *suite, size_t index, const SuiteDesc *desc);

/* Gives every script this failure, as when the server cannot be reached. */
void script_suite_fail(ScriptSuite *suite, const Problem *problem);

size_t script_suite_most_players(const ScriptSuite *suite);
size_t script_suite_count(const ScriptSuite *suite, ScriptOutcome outcome);
void script_suite_free(ScriptSuite *suite);

/* Writes a word so that a POSIX shell reads it back. */
void shell_quote(FILE *out, const char *word);
