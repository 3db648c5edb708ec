#include "common/content/strata.h"

const StratumRow stratum_rows[STRATUM_COUNT] = {
    [STRATUM_NONE] =
        {.name = "", .title = "", .epigraph = "", .density_percent = 100, .map_colour = 0x4b3b2a},
#define STRATUM(id, text, word, ...) {.name = text, __VA_ARGS__},
#include "common/content/strata.def"
#undef STRATUM
};
