/* Bot teammates: ordinary clients of the embedded server, over loopback. */
#pragma once

#include "client/core/client.h"

typedef struct CompanionsDesc {
    int count;
    Address address;
    Fingerprint server;
    const KeyPair *leader_key; /* Theirs follow from it, so a saved game gives them their heroes back. */
    const Welcome *leader;
    const char *password;
} CompanionsDesc;

typedef struct Companions Companions;

Companions *companions_create(const CompanionsDesc *desc, Micros now);
void companions_destroy(Companions *companions);

/* Returns when it should next be called. */
Micros companions_update(Companions *companions, Micros now);
