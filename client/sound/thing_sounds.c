#include "client/sound/thing_sounds.h"

#define HUNTER_SOUNDS(asleep)                                                                                \
    .entering = {[POSE_WINDING_UP] = CUE_HUNTER_WIND_UP,                                                     \
                 [POSE_STRIKING] = CUE_HUNTER_STRIKE,                                                        \
                 [POSE_SPENT] = CUE_HUNTER_DEATH},                                                           \
    .during = {[POSE_READY] = CUE_HUNTER_MUTTER, [POSE_ASLEEP] = (asleep)}, .pain = CUE_HUNTER_PAIN,         \
    .step = CUE_HUNTER_STEP

static const ThingSounds sounds_player = {.step = CUE_STEP};
static const ThingSounds sounds_stalker = {1.15F, HUNTER_SOUNDS(CUE_HUNTER_SNORE),
                                           .waking = CUE_HUNTER_ALERT};
static const ThingSounds sounds_guard = {.88F, HUNTER_SOUNDS(CUE_NONE), .waking = CUE_GUARD_WAKING};
static const ThingSounds sounds_brute = {.66F, HUNTER_SOUNDS(CUE_NONE), .waking = CUE_GUARD_WAKING};
static const ThingSounds sounds_drifter = {
    .entering = {[POSE_BURSTING] = CUE_GHOST_BURST, [POSE_BANISHED] = CUE_GHOST_BANISHED},
    .during = {[POSE_READY] = CUE_GHOST_MOAN,
               [POSE_SWELLING] = CUE_GHOST_SWELL,
               [POSE_REGENERATING] = CUE_GHOST_MOAN}};
static const ThingSounds sounds_potion = {.use = CUE_POTION};
static const ThingSounds sounds_spring = {.during[POSE_READY] = CUE_WATER, .use = CUE_SPRING};
static const ThingSounds sounds_key = {.use = CUE_KEY};
static const ThingSounds sounds_chest = {.use = CUE_CHEST};
static const ThingSounds sounds_trap = {.use = CUE_TRAP_SPRUNG};
static const ThingSounds sounds_shade = {1.6F, HUNTER_SOUNDS(CUE_NONE), .waking = CUE_CHILL};
static const ThingSounds sounds_keeper = {1.35F, HUNTER_SOUNDS(CUE_HUNTER_SNORE), .waking = CUE_HUNTER_ALERT};
static const ThingSounds sounds_oil = {.use = CUE_SPRING};
static const ThingSounds sounds_ember = {.use = CUE_ARRIVAL};
static const ThingSounds sounds_lantern = {.use = CUE_REVIVAL};
static const ThingSounds sounds_fire = {.use = CUE_ARRIVAL};
static const ThingSounds sounds_beacon = {.use = CUE_LEVEL};
static const ThingSounds sounds_shrine = {.during[POSE_READY] = CUE_DRAUGHT};
static const ThingSounds sounds_rune = {.use = CUE_TRAP_NOTICED};
static const ThingSounds sounds_plate = {.entering[POSE_SPENT] = CUE_DOOR, .use = CUE_TRAP_DISARMED};
static const ThingSounds sounds_wisp = {2, .during[POSE_READY] = CUE_DRAUGHT};
static const ThingSounds sounds_gloam = {.4F, .during[POSE_READY] = CUE_GHOST_MOAN, .use = CUE_GAME_OVER};
static const ThingSounds sounds_pistol = {.use = CUE_SHOT};
static const ThingSounds sounds_bolt = {3, .during[POSE_READY] = CUE_DRAUGHT};
static const ThingSounds sounds_hole = {.during[POSE_READY] = CUE_DRAUGHT};
static const ThingSounds sounds_skylight = {.use = CUE_DESCENT};
static const ThingSounds sounds_marker = {.use = CUE_MARK};

const ThingSounds *thing_sounds(ThingKind kind) {
    static const ThingSounds silence;
    static const ThingSounds *const table[THING_KIND_COUNT] = {
        &silence,
#define THING(category, id, name, model, sounds, ...) &sounds_##sounds,
#include "common/content/things.def"
    };
    return table[kind];
}
