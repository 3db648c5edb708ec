#include "server/host/rulings.h"

#include <string.h>

Rulings rulings_load(Store *store, int64_t now) {
    Rulings rulings = {.store = store, .all = store_take_rulings(store)};
    for (size_t i = 0; i < rulings.all.count; i++) {
        Ruling *ruling = rulings.all.items[i];
        id_map_put(&rulings.by_id, ruling_id(ruling->kind, ruling->subject), ruling);
    }
    rulings_drop_expired(&rulings, now);
    return rulings;
}

void rulings_free(Rulings *rulings) {
    list_free(&rulings->all);
    id_map_free(&rulings->by_id);
}

const Ruling *rulings_find(const Rulings *rulings, RulingKind kind, const char *subject, int64_t now) {
    const Ruling *ruling = id_map_get(&rulings->by_id, ruling_id(kind, subject));
    return ruling && now < ruling->until && strcmp(ruling->subject, subject) == 0 ? ruling : NULL;
}

static bool covers_new_keys(const Ruling *ruling, RulingKind kind, const char *address, int64_t now) {
    return now < ruling->new_keys_until && ruling->kind == kind && strcmp(ruling->address, address) == 0;
}

int64_t rulings_new_keys_until(const Rulings *rulings, RulingKind kind, const char *address, int64_t now) {
    int64_t until = 0;
    for (size_t i = 0; i < rulings->all.count; i++) {
        const Ruling *ruling = rulings->all.items[i];
        until = covers_new_keys(ruling, kind, address, now) ? MAX(until, ruling->new_keys_until) : until;
    }
    return until;
}

bool rulings_admit_new_keys(Rulings *rulings, RulingKind kind, const char *address, int64_t now) {
    bool was_covered = false;
    for (size_t i = 0; i < rulings->all.count; i++) {
        Ruling *ruling = rulings->all.items[i];
        if (covers_new_keys(ruling, kind, address, now)) {
            ruling->new_keys_until = 0;
            store_put_ruling(rulings->store, ruling);
            was_covered = true;
        }
    }
    return was_covered;
}

void rulings_put(Rulings *rulings, const Ruling *ruling) {
    uint64_t id = ruling_id(ruling->kind, ruling->subject);
    Ruling *kept = id_map_get(&rulings->by_id, id);
    if (!kept) {
        kept = allocate(1, sizeof *kept);
        list_add(&rulings->all, kept);
        id_map_put(&rulings->by_id, id, kept);
    }
    *kept = *ruling;
    store_put_ruling(rulings->store, ruling);
}

static void remove_at(Rulings *rulings, size_t index) {
    Ruling *ruling = rulings->all.items[index];
    ruling->until = INT64_MIN;
    store_put_ruling(rulings->store, ruling);
    id_map_remove(&rulings->by_id, ruling_id(ruling->kind, ruling->subject));
    list_remove_at(&rulings->all, index);
    free(ruling);
}

void rulings_lift(Rulings *rulings, RulingKind kind, const char *subject) {
    const Ruling *ruling = id_map_get(&rulings->by_id, ruling_id(kind, subject));
    for (size_t i = 0; i < rulings->all.count; i++) {
        if (rulings->all.items[i] == ruling) {
            remove_at(rulings, i);
            return;
        }
    }
}

void rulings_drop_expired(Rulings *rulings, int64_t now) {
    for (size_t i = rulings->all.count; i-- > 0;) {
        if (((const Ruling *)rulings->all.items[i])->until <= now) {
            remove_at(rulings, i);
        }
    }
}
