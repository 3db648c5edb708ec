#include "common/os/task.h"

#include "common/base/util.h"
#include "common/os/thread.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

struct Task {
    Thread *thread;
    void (*work)(void *data);
    void *data;
    size_t size;
    atomic_int holders; /* The caller and the thread. Whoever lets go last frees it. */
};

static void let_go(Task *task) {
    if (atomic_fetch_sub(&task->holders, 1) == 1) {
        memory_wipe(task->data, task->size);
        free(task->data);
        free(task);
    }
}

static void run(void *argument) {
    Task *task = argument;
    task->work(task->data);
    let_go(task);
}

Task *task_start(void (*work)(void *data), const void *data, size_t size) {
    Task *task = allocate(1, sizeof *task);
    task->work = work;
    task->data = duplicate(data, size);
    task->size = size;
    atomic_init(&task->holders, 2);
    task->thread = thread_create(run, task);
    return task;
}

const void *task_result(const Task *task) {
    return task && task->holders == 1 ? task->data : NULL;
}

void task_finish(Task **task) {
    if (*task) {
        thread_join((*task)->thread);
        let_go(*task);
        *task = NULL;
    }
}

void task_abandon(Task **task) {
    if (*task) {
        thread_detach((*task)->thread);
        let_go(*task);
        *task = NULL;
    }
}
