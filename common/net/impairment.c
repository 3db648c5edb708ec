#include "common/net/impairment.h"

#include "common/base/util.h"

#include <stdlib.h>
#include <string.h>

/* Two seconds of what 1,024 players send. */
#define LINE_LIMIT 65536

static bool sooner(const Delayed *a, const Delayed *b) {
    return a->due != b->due ? a->due < b->due : a->order < b->order;
}

void delay_line_clear(DelayLine *line) {
    for (size_t i = 0; i < line->count; i++) {
        free(line->heap[i]);
    }
    free(line->heap);
    *line = (DelayLine){0};
}

static void insert(DelayLine *line, Micros due, const void *bytes, size_t size) {
    if (line->count == line->capacity) {
        line->capacity = MAX(2 * line->capacity, 8);
        line->heap = reallocate(line->heap, line->capacity, sizeof(Delayed *));
    }
    Delayed *added = reallocate(NULL, 1, sizeof *added + size);
    *added = (Delayed){.due = due, .order = line->pushed++, .size = size};
    memcpy(added->bytes, bytes, size);
    size_t at = line->count++;
    for (; at > 0 && sooner(added, line->heap[(at - 1) / 2]); at = (at - 1) / 2) {
        line->heap[at] = line->heap[(at - 1) / 2];
    }
    line->heap[at] = added;
}

void delay_line_push(DelayLine *line, Impairment impairment, Random *random, Micros now, const void *bytes,
                     size_t size) {
    if (random_percent(random, impairment.loss_percent)) {
        return;
    }
    int copies = random_percent(random, impairment.duplicate_percent) ? 2 : 1;
    for (int i = 0; i < copies && line->count < LINE_LIMIT; i++) {
        Micros jitter = impairment.jitter_ms * MILLISECOND * random_between(random, -1000, 1000) / 1000;
        Micros delay = impairment.lag_ms * MILLISECOND / 2 + jitter;
        insert(line, now + MAX(delay, 0), bytes, size);
    }
}

Micros delay_line_deadline(const DelayLine *line) {
    return line->count > 0 ? line->heap[0]->due : NEVER;
}

Delayed *delay_line_pop(DelayLine *line, Micros now) {
    if (line->count == 0 || line->heap[0]->due > now) {
        return NULL;
    }
    Delayed *first = line->heap[0];
    Delayed *last = line->heap[--line->count];
    size_t at = 0;
    for (size_t child = 1; child < line->count; child = 2 * at + 1) {
        if (child + 1 < line->count && sooner(line->heap[child + 1], line->heap[child])) {
            child++;
        }
        if (!sooner(line->heap[child], last)) {
            break;
        }
        line->heap[at] = line->heap[child];
        at = child;
    }
    line->heap[at] = last;
    return first;
}
