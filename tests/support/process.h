/* Real programs, started from a test. A wait that runs out fails the test and shows what the program printed.
 * None outlives the test program, however that ends. */
#pragma once

#include "common/os/clock.h"

#include <signal.h>
#include <stdbool.h>

/* Long enough for a loaded machine under sanitizers. Only a failing test waits it out. */
#define PROCESS_TIMEOUT (60 * SECOND)

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

typedef struct Process Process;

/* `words` ends with NULL. The first names a program in GLOAM_BIN_DIR, unless it holds a slash. The program
 * gets the test's environment and folder, and an empty stdin. */
Process *process_start(const char *const *words);

/* Starts a program and waits for its end. */
Process *process_run(const char *const *words);

/* Waits for a whole line that holds `part`, on stdout or stderr, after those that earlier waits found there.
 * Returns what follows `part` on that line, which lasts until the next wait. */
const char *process_await(Process *process, const char *part, Micros timeout);

void process_signal(Process *process, int signal_number);
bool process_is_running(Process *process);
int process_id(const Process *process);

/* Waits for the end. Returns the exit status, or 128 plus the signal that killed it. */
int process_wait(Process *process, Micros timeout);

/* SIGTERM, then process_wait. */
int process_stop(Process *process);

/* All that it has printed so far. Lasts until the next call on this process. */
const char *process_output(Process *process);
const char *process_errors(Process *process);

/* Waits for the end, and shows what was printed if the status is another. */
#define assert_exits(process, status) check_exits(process, status, __FILE__, __LINE__)
void check_exits(Process *process, int status, const char *file, int line);

/* Kills and frees every process started so far. Has the shape of a cmocka teardown. */
int process_teardown(void **state);
