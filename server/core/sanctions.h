/* The bans, mutes and grants in force. They are looked up in memory, and each change goes to the store. Times
 * are seconds since 1970. */
#pragma once

#include "common/base/id_map.h"
#include "common/os/ip_range.h"
#include "server/store/store.h"

#define SANCTIONS_LIMIT 10000

typedef struct Sanctions {
    Store *store;
    List all;
    IdMap by_id;
    uint64_t range_lengths[SANCTION_KIND_COUNT]; /* A bit for each length of prefix that has been in use. */
} Sanctions;

Sanctions sanctions_load(Store *store, int64_t now);
void sanctions_free(Sanctions *sanctions);

/* NULL if there is none in force. It lasts until the next change. */
const Sanction *sanctions_find(const Sanctions *sanctions, SanctionKind kind, const char *subject,
                               int64_t now);

/* The one that lasts longest of those on an address and on the ranges that hold it, or NULL. */
const Sanction *sanctions_find_at(const Sanctions *sanctions, SanctionKind kind, Ip ip, int64_t now);

/* When the last sanction that covers new keys at an address stops doing so, or 0 if none does. */
int64_t sanctions_new_keys_until(const Sanctions *sanctions, SanctionKind kind, const char *address,
                                 int64_t now);

/* Ends that cover. Returns whether there was any. */
bool sanctions_admit_new_keys(Sanctions *sanctions, SanctionKind kind, const char *address, int64_t now);

/* Replaces any of the same kind and subject. */
void sanctions_put(Sanctions *sanctions, const Sanction *sanction);

void sanctions_lift(Sanctions *sanctions, SanctionKind kind, const char *subject);
void sanctions_drop_expired(Sanctions *sanctions, int64_t now);
