#include "client/desktop/play/chore.h"

#include "common/base/thread.h"
#include "common/base/util.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

struct Chore {
    pthread_t thread;
    void (*work)(void *data);
    void *data;
    atomic_int holders; /* The caller and the thread. Whoever lets go last frees it. */
};

static void let_go(Chore *chore) {
    if (atomic_fetch_sub(&chore->holders, 1) == 1) {
        free(chore->data);
        free(chore);
    }
}

static void *run(void *argument) {
    Chore *chore = argument;
    chore->work(chore->data);
    let_go(chore);
    return NULL;
}

Chore *chore_start(void (*work)(void *data), const void *data, size_t size) {
    Chore *chore = allocate(1, sizeof *chore);
    chore->work = work;
    chore->data = memcpy(allocate(1, size), data, size);
    atomic_init(&chore->holders, 2);
    chore->thread = thread_start(run, chore);
    return chore;
}

const void *chore_result(const Chore *chore) {
    return chore && chore->holders == 1 ? chore->data : NULL;
}

void chore_finish(Chore **chore) {
    if (*chore) {
        pthread_join((*chore)->thread, NULL);
        let_go(*chore);
        *chore = NULL;
    }
}

void chore_abandon(Chore **chore) {
    if (*chore) {
        pthread_detach((*chore)->thread);
        let_go(*chore);
        *chore = NULL;
    }
}
