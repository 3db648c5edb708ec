#include "common/net/path_check.h"

#define ROUND_PERIOD (100 * MILLISECOND)
#define ROUNDS_LIMIT 20

/* On a wide path that loses a tenth each way, this many come back first in about one check of 1,000. */
#define SMALL_ECHOES_NEEDED 5

#define REST (2 * SECOND)
#define NARROW_RECHECK_PERIOD (30 * SECOND)

void path_check_suspect(PathCheck *check, Micros now) {
    if (check->rounds == 0 && now >= check->rests_until) {
        check->due = now;
    }
}

static void finish(PathCheck *check, Micros now) {
    *check = (PathCheck){.is_narrow = check->is_narrow,
                         .due = check->is_narrow ? now + NARROW_RECHECK_PERIOD : NEVER,
                         .rests_until = now + REST};
}

ProbesDue path_check_step(PathCheck *check, Micros now) {
    if (now < check->due) {
        return PROBES_NONE;
    }
    if (check->rounds++ == ROUNDS_LIMIT) {
        finish(check, now);
        return PROBES_NONE;
    }
    check->due = now + ROUND_PERIOD;
    return check->has_verdict ? PROBES_SMALL : PROBES_BOTH;
}

void path_check_hear(PathCheck *check, bool is_large, bool asked_for_pieces, Micros now) {
    if (check->rounds == 0) {
        return;
    }
    if (is_large || (!check->has_verdict && ++check->small_echoes == SMALL_ECHOES_NEEDED)) {
        check->is_narrow = !is_large;
        check->has_verdict = true;
        check->due = now;
    }
    if (check->has_verdict && asked_for_pieces == check->is_narrow) {
        finish(check, now);
    }
}
