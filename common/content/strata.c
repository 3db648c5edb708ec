#include "common/content/strata.h"

const StratumRow stratum_rows[STRATUM_COUNT] = {
    [STRATUM_NONE] = {.name = "", .title = "", .epigraph = ""},
#define STRATUM(id, text, ...) {.name = text, __VA_ARGS__},
#include "common/content/strata.def"
#undef STRATUM
};
