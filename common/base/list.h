/* A growing list of pointers. All zero is empty. */
#pragma once

#include "common/base/util.h"

#include <stdlib.h>

typedef struct List {
    void **items;
    size_t count, capacity;
} List;

static inline void list_add(List *list, void *item) {
    if (list->count == list->capacity) {
        list->capacity = MAX(8, 2 * list->capacity);
        list->items = reallocate(list->items, list->capacity, sizeof(void *));
    }
    list->items[list->count++] = item;
}

/* Moves the last item into the gap. */
static inline void list_remove_at(List *list, size_t index) {
    list->items[index] = list->items[--list->count];
}

static inline void list_remove(List *list, const void *item) {
    for (size_t i = 0; i < list->count; i++) {
        if (list->items[i] == item) {
            list_remove_at(list, i);
            return;
        }
    }
}

/* Frees the items too. */
static inline void list_free(List *list) {
    for (size_t i = 0; i < list->count; i++) {
        free(list->items[i]);
    }
    free(list->items);
    *list = (List){0};
}
