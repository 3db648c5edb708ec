/* Addresses in the system's own form, for the other files of this folder. */
#pragma once

#include "common/os/network.h"

struct sockaddr;
struct sockaddr_in6;

Address address_from_system(const struct sockaddr *system);

/* For a socket of that family. `system` has room for either. Returns the size that is used. */
unsigned address_to_system(Address address, bool is_v6, struct sockaddr_in6 *system);
