/* The file of servers that a player has met, and the key that each had. A missing file is an empty one; a
 * damaged one is refused and left as it is. Each call reads the file afresh, so programs can share it. */
#pragma once

#include "common/net/destination.h"

/* By host and port. Gives an empty fingerprint for a stranger. */
bool pins_look_up(const char *path, const Way *way, Fingerprint *pinned, Problem *problem);

/* Pins a key that the caller has decided to trust, in place of any other for that host and port. */
bool pins_replace(const char *path, const Way *way, Fingerprint server, Problem *problem);
