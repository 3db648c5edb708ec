/* Slow work, such as a name look-up or a write to disk, done on a thread of its own. */
#pragma once

#include <stddef.h>

typedef struct Task Task;

/* `work` gets its own copy of `data`, and must touch nothing else that can change. The copy is
 * wiped at the end, so it may hold secrets. */
Task *task_start(void (*work)(void *data), const void *data, size_t size);

/* That copy, once the work is done. NULL before then, or if `task` is NULL. */
const void *task_result(const Task *task);

/* Both free the task, if there is one, and set the pointer to NULL. Only finishing waits for the work. */
void task_finish(Task **task);
void task_abandon(Task **task);
