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

bool rulings_hold(const Rulings *rulings, RulingKind kind, const char *subject, int64_t now) {
    const Ruling *ruling = id_map_get(&rulings->by_id, ruling_id(kind, subject));
    return ruling && now < ruling->until && strcmp(ruling->subject, subject) == 0;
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

size_t rulings_lift(Rulings *rulings, RulingKind kind, const char *who, bool is_name) {
    size_t before = rulings->all.count;
    for (size_t i = before; i-- > 0;) {
        const Ruling *ruling = rulings->all.items[i];
        if (ruling->kind == kind && (is_name ? ruling->name[0] && text_looks_alike(ruling->name, who)
                                             : strcmp(ruling->subject, who) == 0)) {
            remove_at(rulings, i);
        }
    }
    return before - rulings->all.count;
}

void rulings_drop_expired(Rulings *rulings, int64_t now) {
    for (size_t i = rulings->all.count; i-- > 0;) {
        if (((const Ruling *)rulings->all.items[i])->until <= now) {
            remove_at(rulings, i);
        }
    }
}
