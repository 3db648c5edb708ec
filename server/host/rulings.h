/* The bans, mutes and grants in force. They are looked up in memory, and each change goes to the store. Times
 * are seconds since 1970. */
#pragma once

#include "common/base/id_map.h"
#include "server/store/store.h"

#define RULINGS_LIMIT 10000

typedef struct Rulings {
    Store *store;
    List all;
    IdMap by_id;
} Rulings;

Rulings rulings_load(Store *store, int64_t now);
void rulings_free(Rulings *rulings);

bool rulings_hold(const Rulings *rulings, RulingKind kind, const char *subject, int64_t now);

/* Replaces any of the same kind and subject. */
void rulings_put(Rulings *rulings, const Ruling *ruling);

/* Lifts those of a kind whose subject is `who`, or that were aimed at that name. Returns how many. */
size_t rulings_lift(Rulings *rulings, RulingKind kind, const char *who, bool is_name);

void rulings_drop_expired(Rulings *rulings, int64_t now);
