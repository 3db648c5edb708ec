/* A client's test of whether its path carries large datagrams. It sends small and large probes, which the
 * server echoes. If only the small ones come back, the path is narrow, and both ends send pieces. */
#pragma once

#include "common/os/clock.h"

#include <stdbool.h>
#include <stdint.h>

/* In a probe's `value`, above the server's number for the connection. */
#define PROBE_ASKS_FOR_PIECES (UINT32_C(1) << 16)

typedef struct PathCheck {
    bool is_narrow;
    bool has_verdict; /* In this check. It then only remains to tell the server. */
    unsigned rounds, small_echoes;
    Micros due;         /* The next round, or NEVER. */
    Micros rests_until; /* No suspicion starts a check before then. */
} PathCheck;

#define PATH_CHECK_IDLE ((PathCheck){.due = NEVER})

/* Starts a check, unless one is under way or has only just ended. */
void path_check_suspect(PathCheck *check, Micros now);

typedef enum ProbesDue { PROBES_NONE, PROBES_SMALL, PROBES_BOTH } ProbesDue;

/* What to send now. Each probe asks for pieces if `is_narrow`. */
ProbesDue path_check_step(PathCheck *check, Micros now);

/* `asked_for_pieces` is what the probe said, and so what the server now does. */
void path_check_hear(PathCheck *check, bool is_large, bool asked_for_pieces, Micros now);
