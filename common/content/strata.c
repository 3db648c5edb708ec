#include "common/content/strata.h"

const StratumRow stratum_rows[STRATUM_COUNT] = {
    [STRATUM_NONE] = {.name = "",
                      .title = "",
                      .epigraph = "",
                      .density_percent = 100,
                      .room_width = USUAL_ROOM_SIDE,
                      .room_length = USUAL_ROOM_SIDE,
                      .map_colour = 0x4b3b2a},
#define STRATUM(id, text, word, ...) {.name = text, __VA_ARGS__},
#include "common/content/strata.def"
#undef STRATUM
};
