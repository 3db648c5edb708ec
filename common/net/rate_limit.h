/* Token buckets, which refill with time, for one sender or for each address. */
#pragma once

#include "common/net/address.h"

typedef struct Rate {
    int64_t burst;   /* How many may come at once. */
    Micros interval; /* How long it takes to earn one back. */
} Rate;

/* Starts full when zeroed. */
typedef struct TokenBucket {
    Micros owed, since;
} TokenBucket;

/* Takes one, if there is one. */
bool token_bucket_take(TokenBucket *bucket, Rate rate, Micros now);

/* Of fixed size: a new address displaces one of those that owe least. Addresses count by
 * ip_group, and this machine is never limited. */
typedef struct AddressLimiter AddressLimiter;

AddressLimiter *address_limiter_create(void);
void address_limiter_destroy(AddressLimiter *limiter);

bool address_limiter_has(const AddressLimiter *limiter, Origin origin, Rate rate, Micros now);
bool address_limiter_take(AddressLimiter *limiter, Origin origin, Rate rate, Micros now);
