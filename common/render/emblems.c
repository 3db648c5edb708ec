#include "common/render/emblems.h"

#define DOTS (EMBLEM_SIDE * EMBLEM_SIDE)

/* Any other letter is clear. */
static const uint32_t inks[128] = {
    ['k'] = 0x241c28, ['d'] = 0x565a70, ['g'] = 0x98a4b8, ['w'] = 0xf8f0dc, ['b'] = 0xd0b888,
    ['n'] = 0x986038, ['y'] = 0xffc850, ['o'] = 0xf08428, ['r'] = 0xdc3c34, ['m'] = 0x882830,
    ['e'] = 0x64c060, ['c'] = 0x84e0e8, ['u'] = 0x4874d8, ['p'] = 0xa070dc};

static const char *const pictures[THING_KIND_COUNT] = {
#define EMBLEM(id, dots) [THING_##id] = (dots),
#include "common/render/emblems.def"
#undef EMBLEM
};

#define EMBLEM(id, dots) _Static_assert(sizeof(dots) == DOTS + 1, "the emblem of " #id " is not square");
#include "common/render/emblems.def"
#undef EMBLEM

bool emblem_exists(ThingKind kind) {
    return pictures[kind] != NULL;
}

bool emblem_next_run(ThingKind kind, EmblemRun *run) {
    const unsigned char *dots = (const unsigned char *)pictures[kind];
    for (int at = run->y * EMBLEM_SIDE + run->x + run->length; dots && at < DOTS; at++) {
        if (inks[dots[at]]) {
            *run = (EmblemRun){at % EMBLEM_SIDE, at / EMBLEM_SIDE, 1, inks[dots[at]]};
            while (run->x + run->length < EMBLEM_SIDE && dots[at + run->length] == dots[at]) {
                run->length++;
            }
            return true;
        }
    }
    return false;
}
