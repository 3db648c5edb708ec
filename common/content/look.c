#include "common/content/look.h"

const char *const rune_names[] = {
    [RUNE_QUIET] = "quiet",     [RUNE_FIGHT] = "fight",       [RUNE_TRAP] = "trap",
    [RUNE_HEALING] = "healing", [RUNE_OIL] = "oil",           [RUNE_TREASURE] = "treasure",
    [RUNE_KEY] = "key",         [RUNE_WAY_DOWN] = "way-down", [RUNE_DEATH] = "death"};
_Static_assert(RUNE_DEATH + 1 == RUNE_COUNT, "each rune needs a name");
