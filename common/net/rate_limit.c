#include "common/net/rate_limit.h"

#include "common/base/util.h"
#include "common/crypto/keys.h"

#include <sodium.h>
#include <stdlib.h>

#define ROW_COUNT 256
#define ROW_LENGTH 8

typedef struct AddressBucket {
    Ip ip;
    TokenBucket bucket;
} AddressBucket;

struct AddressLimiter {
    uint64_t secret; /* So that nobody can choose addresses that share a row. */
    AddressBucket entries[ROW_COUNT * ROW_LENGTH];
};

static Micros owed_at(TokenBucket bucket, Micros now) {
    return MAX(bucket.owed - MAX(now - bucket.since, 0), 0);
}

bool token_bucket_take(TokenBucket *bucket, Rate rate, Micros now) {
    Micros owed = owed_at(*bucket, now) + rate.interval;
    if (owed > rate.burst * rate.interval) {
        return false;
    }
    *bucket = (TokenBucket){owed, now};
    return true;
}

AddressLimiter *address_limiter_create(void) {
    crypto_start();
    AddressLimiter *limiter = allocate(1, sizeof *limiter);
    randombytes_buf(&limiter->secret, sizeof limiter->secret);
    return limiter;
}

void address_limiter_destroy(AddressLimiter *limiter) {
    free(limiter);
}

/* Where the address is, or else where it would go. */
static size_t place_of(const AddressLimiter *limiter, Ip ip, Micros now) {
    size_t first = ip_hash(limiter->secret, ip) % ROW_COUNT * ROW_LENGTH;
    size_t least = first;
    for (size_t i = first; i < first + ROW_LENGTH; i++) {
        if (ip_equal(limiter->entries[i].ip, ip)) {
            return i;
        }
        if (owed_at(limiter->entries[i].bucket, now) < owed_at(limiter->entries[least].bucket, now)) {
            least = i;
        }
    }
    return least;
}

bool address_limiter_has(const AddressLimiter *limiter, Origin origin, Rate rate, Micros now) {
    Ip ip = ip_group(origin.address.ip);
    AddressBucket copy = limiter->entries[place_of(limiter, ip, now)];
    return origin_is_this_machine(origin) || !ip_equal(copy.ip, ip) ||
           token_bucket_take(&copy.bucket, rate, now);
}

bool address_limiter_take(AddressLimiter *limiter, Origin origin, Rate rate, Micros now) {
    if (origin_is_this_machine(origin)) {
        return true;
    }
    Ip ip = ip_group(origin.address.ip);
    AddressBucket *entry = &limiter->entries[place_of(limiter, ip, now)];
    if (!ip_equal(entry->ip, ip)) {
        *entry = (AddressBucket){.ip = ip};
    }
    return token_bucket_take(&entry->bucket, rate, now);
}
