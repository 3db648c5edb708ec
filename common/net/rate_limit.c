#include "common/net/rate_limit.h"

#include "common/base/hash.h"
#include "common/base/util.h"
#include "common/net/address.h"
#include "common/net/libraries.h"

#include <sodium.h>
#include <stdlib.h>

#define ROW_COUNT 256
#define ROW_LENGTH 8

typedef struct Entry {
    uint32_t ip;
    Allowance allowance;
} Entry;

struct AddressLimiter {
    uint64_t secret; /* So that nobody can choose addresses that share a row. */
    Entry entries[ROW_COUNT * ROW_LENGTH];
};

static Micros owed_at(Allowance allowance, Micros now) {
    return MAX(allowance.owed - MAX(now - allowance.since, 0), 0);
}

bool allowance_take(Allowance *allowance, Rate rate, Micros now) {
    Micros owed = owed_at(*allowance, now) + rate.interval;
    if (owed > rate.burst * rate.interval) {
        return false;
    }
    *allowance = (Allowance){owed, now};
    return true;
}

AddressLimiter *address_limiter_create(void) {
    libraries_start();
    AddressLimiter *limiter = allocate(1, sizeof *limiter);
    randombytes_buf(&limiter->secret, sizeof limiter->secret);
    return limiter;
}

void address_limiter_destroy(AddressLimiter *limiter) {
    free(limiter);
}

/* Where the address is, or else where it would go. */
static size_t place_of(const AddressLimiter *limiter, uint32_t ip, Micros now) {
    size_t first = hash_add(limiter->secret, ip) % ROW_COUNT * ROW_LENGTH;
    size_t least = first;
    for (size_t i = first; i < first + ROW_LENGTH; i++) {
        if (limiter->entries[i].ip == ip) {
            return i;
        }
        if (owed_at(limiter->entries[i].allowance, now) < owed_at(limiter->entries[least].allowance, now)) {
            least = i;
        }
    }
    return least;
}

bool address_limiter_has(const AddressLimiter *limiter, uint32_t ip, Rate rate, Micros now) {
    Entry copy = limiter->entries[place_of(limiter, ip, now)];
    return copy.ip != ip || allowance_take(&copy.allowance, rate, now);
}

bool address_limiter_take(AddressLimiter *limiter, uint32_t ip, Rate rate, Micros now) {
    if (ip_is_loopback(ip)) {
        return true;
    }
    Entry *entry = &limiter->entries[place_of(limiter, ip, now)];
    if (entry->ip != ip) {
        *entry = (Entry){.ip = ip};
    }
    return allowance_take(&entry->allowance, rate, now);
}
