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

/* NULL if there is none in force. It lasts until the next change. */
const Ruling *rulings_find(const Rulings *rulings, RulingKind kind, const char *subject, int64_t now);

/* When the last ruling that covers new keys at an address stops doing so, or 0 if none does. */
int64_t rulings_new_keys_until(const Rulings *rulings, RulingKind kind, const char *address, int64_t now);

/* Ends that cover. Returns whether there was any. */
bool rulings_admit_new_keys(Rulings *rulings, RulingKind kind, const char *address, int64_t now);

/* Replaces any of the same kind and subject. */
void rulings_put(Rulings *rulings, const Ruling *ruling);

void rulings_lift(Rulings *rulings, RulingKind kind, const char *subject);
void rulings_drop_expired(Rulings *rulings, int64_t now);
