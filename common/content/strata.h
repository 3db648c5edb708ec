/* The layers that an expedition goes down through. Each is a row, which both ends compile. */
#pragma once

#include "common/content/modes.h"

typedef enum Stratum {
    STRATUM_NONE, /* The maze of a mode that has no strata. */
#define STRATUM(id, ...) STRATUM_##id,
#include "common/content/strata.def"
#undef STRATUM
    STRATUM_COUNT
} Stratum;

typedef struct StratumRow {
    const char *name;
    const char *title, *epigraph; /* Shown on arrival. */
} StratumRow;

extern const StratumRow stratum_rows[STRATUM_COUNT];

static inline const StratumRow *stratum_row(Stratum stratum) {
    return &stratum_rows[stratum];
}

/* Where each stratum is `stratum_depths` deep. Below the last they come round again. */
static inline Stratum stratum_of_depth(int stratum_depths, int depth) {
    return stratum_depths > 0 ? (Stratum)(1 + (MAX(depth, 1) - 1) / stratum_depths % (STRATUM_COUNT - 1))
                              : STRATUM_NONE;
}

static inline Stratum stratum_at(const Rules *rules, int depth) {
    return stratum_of_depth(rules->stratum_depths, depth);
}
