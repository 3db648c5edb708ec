/* Which server to call, with which key, and how to know that it is the right one. */
#pragma once

#include "common/net/destination.h"
#include "common/os/file.h"

typedef struct Credentials {
    Destination destination; /* Its fingerprint is empty only on a first connection. */
    AddressList addresses;
    KeyPair key;
    Path pins; /* Empty if the server's own folder vouches for it. */
} Credentials;

/* With no `address`, finds the server that runs on this machine. `data_dir` may be empty. Nothing is ever
 * written to a server's folder. */
bool credentials_find(const char *address, const char *data_dir, Credentials *credentials, Problem *problem);
