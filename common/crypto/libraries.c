#include "common/crypto/libraries.h"

#include <enet/enet.h>
#include <pthread.h>
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>

static void start_once(void) {
    if (sodium_init() < 0 || enet_initialize() != 0) {
        fputs("cannot start libsodium and ENet\n", stderr);
        abort();
    }
}

void libraries_start(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, start_once);
}
