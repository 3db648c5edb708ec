#include "client/sound/thing_sounds.h"

#define HUNTER_SOUNDS(asleep)                                                                                \
    .entering = {[POSE_WINDING_UP] = CUE_HUNTER_WIND_UP,                                                     \
                 [POSE_STRIKING] = CUE_HUNTER_STRIKE,                                                        \
                 [POSE_SPENT] = CUE_HUNTER_DEATH},                                                           \
    .during = {[POSE_READY] = CUE_HUNTER_MUTTER, [POSE_ASLEEP] = (asleep)}, .pain = CUE_HUNTER_PAIN,         \
    .step = CUE_HUNTER_STEP

#define FIRE_SOUNDS(burning)                                                                                 \
    .entering = {[POSE_READY] = CUE_FIRE_CATCHING, [POSE_SPENT] = CUE_FIRE_DYING},                           \
    .during[POSE_READY] = (burning)

static const ThingSounds player_in_dark = {
    .during[POSE_FALLEN] = CUE_GROAN, .darkening = CUE_SHUTTER_CLOSE, .lighting = CUE_SHUTTER_OPEN};
static const ThingSounds trap_in_dark = {.entering[POSE_SPENT] = CUE_WIRE_SNAP,
                                         .during[POSE_READY] = CUE_WIRE_HUM};

static const ThingSounds stalker_in_dark = {
    .entering = {[POSE_WINDING_UP] = CUE_STALKER_CHITTER, [POSE_STRIKING] = CUE_STALKER_LEAP}};
static const ThingSounds guard_in_dark = {.entering[POSE_WINDING_UP] = CUE_GUARD_UNSHEATHING};
static const ThingSounds brute_in_dark = {.entering[POSE_STRIKING] = CUE_BRUTE_SLAM};

static const ThingSounds sounds_player = {.step = CUE_STEP, .in_dark = &player_in_dark};
static const ThingSounds sounds_stalker = {1.15F, HUNTER_SOUNDS(CUE_HUNTER_SNORE), .waking = CUE_HUNTER_ALERT,
                                           .in_dark = &stalker_in_dark};
static const ThingSounds sounds_guard = {.88F, HUNTER_SOUNDS(CUE_NONE), .waking = CUE_GUARD_WAKING,
                                         .use = CUE_GUARD_SHIELD, .in_dark = &guard_in_dark};
static const ThingSounds sounds_brute = {.66F, HUNTER_SOUNDS(CUE_NONE), .waking = CUE_GUARD_WAKING,
                                         .in_dark = &brute_in_dark};
static const ThingSounds sounds_drifter = {
    .entering = {[POSE_BURSTING] = CUE_GHOST_BURST, [POSE_BANISHED] = CUE_GHOST_BANISHED},
    .during = {[POSE_READY] = CUE_GHOST_MOAN,
               [POSE_SWELLING] = CUE_GHOST_SWELL,
               [POSE_REGENERATING] = CUE_GHOST_MOAN},
    .wound = CUE_CHILL};
static const ThingSounds sounds_procession = {
    .entering = {[POSE_WINDING_UP] = CUE_PROCESSION_BREATH, [POSE_STRIKING] = CUE_PROCESSION_TOLL},
    .during = {[POSE_ASLEEP] = CUE_PROCESSION_MURMUR, [POSE_STRIKING] = CUE_PROCESSION_CHANT},
    .wound = CUE_CHILL};
static const ThingSounds sounds_leech = {.entering[POSE_BANISHED] = CUE_LEECH_BANISHED,
                                         .during = {[POSE_READY] = CUE_LEECH_GURGLE,
                                                    [POSE_SWELLING] = CUE_LEECH_GAPE,
                                                    [POSE_BURSTING] = CUE_LEECH_DRINKING,
                                                    [POSE_REGENERATING] = CUE_LEECH_GURGLE},
                                         .wound = CUE_CHILL};
static const ThingSounds sounds_weeper = {
    .entering = {[POSE_BURSTING] = CUE_WEEPER_SHRIEK, [POSE_BANISHED] = CUE_WEEPER_SIGH},
    .during = {[POSE_READY] = CUE_WEEPER_SOBS,
               [POSE_SWELLING] = CUE_WEEPER_WAIL,
               [POSE_REGENERATING] = CUE_WEEPER_SOBS},
    .wound = CUE_CHILL,
    .use = CUE_WEEPER_UNTOUCHED};
static const ThingSounds sounds_blade = {
    .entering = {[POSE_WINDING_UP] = CUE_BLADE_RATCHET, [POSE_STRIKING] = CUE_BLADE_SWING},
    .use = CUE_BLADE_SWING};
static const ThingSounds sounds_flood = {.during[POSE_READY] = CUE_LAPPING, .use = CUE_SPLASH};
static const ThingSounds sounds_vent = {
    .entering = {[POSE_WINDING_UP] = CUE_VENT_HISS, [POSE_STRIKING] = CUE_VENT_FLARE}, .use = CUE_VENT_FLARE};
static const ThingSounds sounds_maw = {
    .entering = {[POSE_WINDING_UP] = CUE_MAW_BREATH, [POSE_STRIKING] = CUE_MAW_BITE},
    .wound = CUE_CHILL,
    .use = CUE_MAW_BITE};
static const ThingSounds sounds_potion = {.use = CUE_POTION};
static const ThingSounds sounds_spring = {.during[POSE_READY] = CUE_WATER, .use = CUE_SPRING};
static const ThingSounds sounds_key = {.use = CUE_KEY};
static const ThingSounds sounds_chest = {.use = CUE_CHEST};
static const ThingSounds sounds_trap = {.use = CUE_TRAP_SPRUNG, .in_dark = &trap_in_dark};
static const ThingSounds sounds_shade = {.entering = {[POSE_WINDING_UP] = CUE_SHADE_WIND_UP,
                                                      [POSE_STRIKING] = CUE_SHADE_STRIKE,
                                                      [POSE_SPENT] = CUE_SHADE_DEATH},
                                         .during[POSE_READY] = CUE_SHADE_WHISPER,
                                         .waking = CUE_SHADE_STIRRING,
                                         .thawing = CUE_SHADE_STIRRING,
                                         .pain = CUE_SHADE_PAIN,
                                         .step = CUE_SHADE_STEP};
static const ThingSounds sounds_archer = {.entering = {[POSE_WINDING_UP] = CUE_ARCHER_DRAW,
                                                       [POSE_STRIKING] = CUE_ARCHER_LOOSE,
                                                       [POSE_SPENT] = CUE_ARCHER_DEATH},
                                          .during[POSE_READY] = CUE_ARCHER_RATTLE,
                                          .waking = CUE_ARCHER_ALERT,
                                          .pain = CUE_ARCHER_PAIN,
                                          .step = CUE_ARCHER_STEP};
static const ThingSounds sounds_arrow = {.during[POSE_READY] = CUE_ARROW_WHISTLE};
static const ThingSounds sounds_moths = {
    .entering = {[POSE_WINDING_UP] = CUE_MOTHS_GATHERING, [POSE_SPENT] = CUE_MOTHS_FALLING},
    .during = {[POSE_READY] = CUE_MOTHS_FLUTTER, [POSE_STRIKING] = CUE_MOTHS_SINGEING},
    .waking = CUE_MOTHS_RISING};
static const ThingSounds sounds_bellman = {
    .entering = {[POSE_WINDING_UP] = CUE_BELLMAN_TAPS,
                 [POSE_STRIKING] = CUE_BELLMAN_TOLL,
                 [POSE_SPENT] = CUE_BELLMAN_DEATH},
    .during = {[POSE_READY] = CUE_BELLMAN_HUM, [POSE_ASLEEP] = CUE_BELLMAN_HUM},
    .waking = CUE_BELLMAN_ALERT,
    .pain = CUE_BELLMAN_PAIN,
    .step = CUE_BELLMAN_STEP};
static const ThingSounds sounds_mimic = {
    .entering = {[POSE_WINDING_UP] = CUE_MIMIC_GAPE,
                 [POSE_STRIKING] = CUE_MIMIC_SNAP,
                 [POSE_SPENT] = CUE_MIMIC_DEATH},
    .during = {[POSE_READY] = CUE_MIMIC_SLAVER, [POSE_ASLEEP] = CUE_MIMIC_BREATH},
    .waking = CUE_MIMIC_SPRINGING,
    .pain = CUE_MIMIC_PAIN,
    .step = CUE_MIMIC_STEP};
static const ThingSounds sounds_keeper = {
    .entering = {[POSE_WINDING_UP] = CUE_KEEPER_WIND_UP,
                 [POSE_STRIKING] = CUE_KEEPER_STRIKE,
                 [POSE_SPENT] = CUE_KEEPER_DEATH},
    .during = {[POSE_READY] = CUE_KEEPER_CHAIN, [POSE_ASLEEP] = CUE_KEEPER_CHAIN},
    .waking = CUE_KEEPER_CRY,
    .pain = CUE_KEEPER_PAIN,
    .step = CUE_KEEPER_STEP};
static const ThingSounds sounds_gloam = {
    .during[POSE_READY] = CUE_GLOAM_ROAR, .wound = CUE_GLOAM_BITE, .looming_octaves = .8F};
static const ThingSounds sounds_hoard = {.use = CUE_HOARD};
static const ThingSounds sounds_oil = {.during[POSE_READY] = CUE_OIL_DRIP, .use = CUE_OIL_TAKEN};
static const ThingSounds sounds_cask = {.use = CUE_OIL_BOUGHT};
static const ThingSounds sounds_seal = {.during[POSE_READY] = CUE_SEAL_SHIMMER, .use = CUE_SEAL_TAKEN};
static const ThingSounds sounds_ember = {.during[POSE_READY] = CUE_EMBER_GLOW, .use = CUE_EMBER_TAKEN};
static const ThingSounds sounds_lantern = {.during[POSE_READY] = CUE_LANTERN_CALL, .use = CUE_LANTERN_TAKEN};
static const ThingSounds sounds_fire = {FIRE_SOUNDS(CUE_FIRE), .use = CUE_BRAZIER_LIT};
static const ThingSounds sounds_beacon = {FIRE_SOUNDS(CUE_BEACON_FIRE), .bell = CUE_BEACON_BELL,
                                          .use = CUE_BEACON_LIT};
static const ThingSounds sounds_campfire = {.75F, .during[POSE_READY] = CUE_FIRE};
static const ThingSounds sounds_torch = {1.4F, .during[POSE_READY] = CUE_FIRE};
static const ThingSounds sounds_shrine = {.during[POSE_READY] = CUE_SHRINE_HUM, .bell = CUE_SHRINE_BELL};
static const ThingSounds sounds_rune = {.use = CUE_TRAP_NOTICED};
static const ThingSounds sounds_plate = {
    .entering = {[POSE_SPENT] = CUE_PLATE_DOWN, [POSE_READY] = CUE_PLATE_UP}, .use = CUE_PLATE_DOWN};
static const ThingSounds sounds_wisp = {
    .during = {[POSE_READY] = CUE_WISP_SONG, [POSE_PROTECTED] = CUE_WISP_SONG}};
static const ThingSounds sounds_pistol = {.use = CUE_SHOT,
                                          .hitting = CUE_HIT,
                                          .missing = CUE_RICOCHET,
                                          .running_out = CUE_EMPTY,
                                          .reloading = {CUE_RELOAD_OPEN, CUE_RELOAD_FEED, CUE_RELOAD_SHUT}};
static const ThingSounds sounds_scattergun = {
    .use = CUE_SCATTER_SHOT,
    .hitting = CUE_HIT,
    .missing = CUE_PELLETS_LANDING,
    .reloading = {CUE_BREECH_OPEN, CUE_SHELLS_FED, CUE_BREECH_SHUT}};
static const ThingSounds sounds_crossbow = {.use = CUE_BOW_LOOSED,
                                            .hitting = CUE_HIT,
                                            .missing = CUE_BOLT_LANDING,
                                            .reloading = {CUE_WINDLASS, CUE_NONE, CUE_BOLT_LAID}};
static const ThingSounds sounds_flare_gun = {.use = CUE_FLARE_SHOT,
                                             .hitting = CUE_FLARE_CATCHING,
                                             .missing = CUE_FLARE_CATCHING,
                                             .reloading = {CUE_BREECH_OPEN, CUE_FLARE_FED, CUE_RELOAD_SHUT}};
static const ThingSounds sounds_lens = {
    .use = CUE_BEAM, .hitting = CUE_SEARING, .reloading = {CUE_LENS_COOLING, CUE_NONE, CUE_LENS_FOCUSED}};
static const ThingSounds sounds_censer = {.use = CUE_CENSER_SWUNG, .hitting = CUE_CENSER_STRUCK};
static const ThingSounds sounds_flare = {.during[POSE_READY] = CUE_FLARE_HISS};
static const ThingSounds sounds_remains = {.during[POSE_READY] = CUE_FLIES};
static const ThingSounds sounds_bolt = {3, .during[POSE_READY] = CUE_DRAUGHT};
static const ThingSounds sounds_hole = {.during[POSE_READY] = CUE_DRAUGHT};
static const ThingSounds sounds_skylight = {.use = CUE_DESCENT};
static const ThingSounds sounds_lamplighter = {.step = CUE_LANTERN_CREAK, .use = CUE_FLARE_STRUCK};
static const ThingSounds sounds_sentinel = {.step = CUE_ARMOUR_CLANK, .use = CUE_WARD_PLANTED};
static const ThingSounds sounds_seer = {.step = CUE_CHARM_CHIME, .use = CUE_SIGHT_OPENED};
static const ThingSounds sounds_delver = {.step = CUE_PACK_RATTLE, .use = CUE_WALL_PASSED};
static const ThingSounds sounds_ward = {.during[POSE_READY] = CUE_WARD_HUM, .use = CUE_WARD_STRUCK};
static const ThingSounds sounds_wayside_shrine = {.during[POSE_READY] = CUE_SCALES_CREAK};
static const ThingSounds sounds_bargain = {.use = CUE_BARGAIN_STRUCK};
static const ThingSounds sounds_marker = {.use = CUE_MARK};

static const ThingSounds sounds_blast = {.use = CUE_BLAST};
static const ThingSounds sounds_knell = {.use = CUE_KNELL};
static const ThingSounds sounds_dazzle = {.use = CUE_DAZZLE};
static const ThingSounds sounds_thorns = {.use = CUE_THORNS};
static const ThingSounds sounds_arc = {.use = CUE_ARC};
static const ThingSounds sounds_stars = {.during[POSE_READY] = CUE_STARS};
static const ThingSounds sounds_familiar = {.during[POSE_READY] = CUE_FAMILIAR};

#define RELIC(id, ...) static const ThingSounds sounds_##id = {.use = CUE_##id};
#include "common/content/relics.def"
#undef RELIC

#include "client/sound/warden_sounds.def"

const ThingSounds *thing_sounds(ThingKind kind) {
    static const ThingSounds silence;
    static const ThingSounds *const table[THING_KIND_COUNT] = {
        &silence,
#define THING(category, id, name, model, sounds, ...) &sounds_##sounds,
#include "common/content/things.def"
    };
    return table[kind];
}
