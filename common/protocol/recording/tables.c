#include "common/protocol/recording/tables.h"

/* Low bits that are not worth storing. An eye is kept to 1/1024 of a cell and 1/4096 of a turn, anything else
 * to 1/128 and 1/256, and a ghost's radius to 1/256 of a cell. */
#define EYE_PLACE_SHIFT 22
#define EYE_HEADING_SHIFT 4
#define THING_PLACE_SHIFT 25
#define THING_HEADING_SHIFT 8
#define RADIUS_SHIFT 8

#define THINGS_MAX 131072
#define GHOSTS_MAX 65536
#define VAULTS_MAX 16384
#define RADIUS_MAX (8 * FIXED_ONE)

static const char *thing_name(int kind) {
    return thing_row((ThingKind)kind)->name;
}

static const char *mode_name(int mode) {
    return mode_rules((Mode)mode)->name;
}

static const char *recorded_event_name(int kind) {
    return kind < EVENT_KIND_COUNT ? event_name((EventKind)kind) : "";
}

static const char *pose_name(int pose) {
#define AS_NAME(pose, name) name,
    static const char *const names[] = {POSES(AS_NAME)};
#undef AS_NAME
    return names[pose];
}

static const char *life_name(int life) {
    static const char *const names[] = {"alive", "fallen", "dead", "waiting", "wisp", "spectating"};
    _Static_assert(COUNT_OF(names) == LIFE_COUNT, "each needs a name");
    return names[life];
}

static const char *goal_name(int goal) {
    static const char *const names[] = {"none",   "vault", "key",    "chest", "hole",    "revive",
                                        "beacon", "ember", "keeper", "seal",  "lantern", "fire"};
    _Static_assert(COUNT_OF(names) == GOAL_COUNT, "each needs a name");
    return names[goal];
}

static const char *outcome_name(int outcome) {
    static const char *const names[] = {"missed", "hit", "forestalled"};
    _Static_assert(COUNT_OF(names) == SHOT_OUTCOME_COUNT, "each needs a name");
    return names[outcome];
}

#define NAMED(function, count) .value_name = (function), .highest = (count)-1
#define A_THING NAMED(thing_name, THING_KIND_COUNT)
#define A_TICK .highest = TICK_MAX
#define A_DEPTH .lowest = 1, .highest = DEPTH_MAX

#define NAMES_OF_LOOK_NUMBER NULL
#define NAMES_OF_LOOK_THING thing_name
#define NAMES_OF_LOOK_POSE pose_name
#define LOOK_FIELD(field, form, most)                                                                        \
    {FIELD(look.field, "look." #field), .value_name = NAMES_OF_##form, .highest = (most)},

#define FIELD(member, name) RECORDED_FIELD(RecordedPlayer, member, name)
#define STATUS(member, name) FIELD(status.member, name)
#define HELD(place)                                                                                          \
    { STATUS(build.kinds[0##place], "build." #place), A_THING }
#define EIGHT_HELD(eights)                                                                                   \
    HELD(eights##0), HELD(eights##1), HELD(eights##2), HELD(eights##3), HELD(eights##4), HELD(eights##5),    \
        HELD(eights##6), HELD(eights##7)
_Static_assert(BUILD_SIZE == 6 * 8, "each place of a build is a field, numbered in octal");
#define CARD(index)                                                                                          \
    {STATUS(offer.cards[index].thing, "offer." #index ".thing"), A_THING}, {                                 \
        STATUS(offer.cards[index].price, "offer." #index ".price")                                           \
    }
_Static_assert(OFFER_CARDS == 12, "each card needs its fields");
static const RecordedField player_fields[] = {
    {STATUS(body.position.x, "x"), .shift = EYE_PLACE_SHIFT, .is_steady = true},
    {STATUS(body.position.y, "y"), .shift = EYE_PLACE_SHIFT, .is_steady = true},
    {STATUS(body.heading, "heading"), .shift = EYE_HEADING_SHIFT},
    {STATUS(body.pitch, "pitch"), .lowest = -PITCH_LIMIT, .highest = PITCH_LIMIT},
    {STATUS(body.cooldown_ticks, "cooldown_ticks"), .is_steady = true},
    {STATUS(body.reload_ticks, "reload_ticks"), .is_steady = true},
    {STATUS(body.ammo, "ammo")},
    {STATUS(body.stowed_ammo, "stowed_ammo")},
    {STATUS(body.draw_ticks, "draw_ticks"), .is_steady = true},
    {STATUS(body.hand, "hand"), .highest = 1},
    {STATUS(body.is_shuttered, "is_shuttered"), .highest = 1},
    {STATUS(body.is_winded, "is_winded"), .highest = 1},
    {STATUS(body.fatigue, "fatigue"), .is_steady = true},
    {STATUS(body.ability_ticks, "ability_ticks"), .is_steady = true},
    {STATUS(stats.ability_ticks, "stats.ability_ticks"), .highest = UINT16_MAX},
    {STATUS(stats.sprint_ticks, "sprint_ticks")},
    {STATUS(stats.abilities, "abilities"), .highest = ABILITIES_ALL},
#define JOURNEY(type, field, most) {STATUS(journey.field, "journey." #field), .highest = (most)},
#include "common/protocol/journey.def"
    {FIELD(shots, "shots")},
    {STATUS(vitals.shot_tick, "shot_tick"), A_TICK},
    {STATUS(vitals.outcome, "outcome"), NAMED(outcome_name, SHOT_OUTCOME_COUNT)},
    {STATUS(vitals.health, "health"), .highest = HEALTH_MAX},
    {STATUS(vitals.flask, "flask"), .highest = HEALTH_MAX},
    {STATUS(vitals.revival_ticks, "revival_ticks"), .is_steady = true},
#define LOOK LOOK_FIELD
#include "common/content/look.def"
    {STATUS(vitals.hurt.tick, "hurt.tick"), A_TICK},
    {STATUS(vitals.hurt.cause, "hurt.cause"), A_THING},
    {STATUS(vitals.hurt.direction, "hurt.direction")},
    {STATUS(vitals.hurt.ghost_tag, "hurt.ghost_tag")},
    {STATUS(sheet.score, "score"), .highest = SCORE_MAX},
    {STATUS(sheet.kills, "kills")},
    {STATUS(sheet.experience, "experience")},
    {STATUS(sheet.treasure, "treasure"), .highest = SCORE_MAX},
    {STATUS(goal.kind, "goal.kind"), NAMED(goal_name, GOAL_COUNT)},
    {STATUS(goal.cell.x, "goal.x")},
    {STATUS(goal.cell.y, "goal.y")},
    {STATUS(goal.cell.depth, "goal.depth"), .highest = DEPTH_MAX},
    {STATUS(body.position.depth, "depth"), A_DEPTH},
    {STATUS(life, "life"), NAMED(life_name, LIFE_COUNT)},
    {STATUS(vitals.stage_end, "stage_end"), A_TICK},
    {STATUS(vitals.fall_tick, "fall_tick"), A_TICK},
    {STATUS(vitals.placements, "placements")},
    {STATUS(vitals.placed_heading, "placed_heading")},
    {STATUS(sheet.level, "level"), .highest = LEVEL_MAX, .fallback = 1},
    {STATUS(sheet.level_start, "level_start")},
    {STATUS(sheet.level_end, "level_end")},
    {STATUS(sheet.full_health, "full_health"), .highest = HEALTH_MAX},
    {STATUS(sheet.shot_damage, "shot_damage"), .highest = HEALTH_MAX},
    {STATUS(sheet.skills[SKILL_VITALITY], "vitality"), .highest = LEVEL_MAX},
    {STATUS(sheet.skills[SKILL_MIGHT], "might"), .highest = LEVEL_MAX},
    {STATUS(sheet.skills[SKILL_PERCEPTION], "perception"), .highest = LEVEL_MAX},
    {STATUS(sheet.skills[SKILL_TINKERING], "tinkering"), .highest = LEVEL_MAX},
    {STATUS(sheet.notice_percent, "notice_percent"), .highest = 100},
    {STATUS(sheet.disarm_percent, "disarm_percent"), .highest = 100},
    {STATUS(stats.speed, "stats.speed"), .highest = BODY_SPEED_LIMIT},
    {STATUS(stats.weapon, "stats.weapon"), A_THING},
    {STATUS(stats.magazine, "stats.magazine"), .highest = UINT16_MAX},
    {STATUS(stats.shot_ticks, "stats.shot_ticks"), .highest = UINT16_MAX},
    {STATUS(stats.reload_ticks, "stats.reload_ticks"), .highest = UINT16_MAX},
    {STATUS(stats.shuttered_speed_percent, "stats.shuttered_speed_percent"), .highest = INT16_MAX},
    {STATUS(stats.still_haste_percent, "stats.still_haste_percent"), .highest = INT16_MAX},
    {STATUS(stats.hand, "stats.hand"), .highest = 1},
    {STATUS(stats.stowed.kind, "stats.stowed.weapon"), A_THING},
    {STATUS(stats.stowed.magazine, "stats.stowed.magazine"), .highest = UINT16_MAX},
    {STATUS(stats.stowed.shot_ticks, "stats.stowed.shot_ticks"), .highest = UINT16_MAX},
    {STATUS(stats.stowed.reload_ticks, "stats.stowed.reload_ticks"), .highest = UINT16_MAX},
    {STATUS(colour, "colour"), .highest = PLAYER_COLOUR_COUNT - 1},
    {STATUS(mode, "mode"), NAMED(mode_name, MODE_COUNT)},
    {STATUS(maze.seed, "maze.seed")},
    {STATUS(maze.density_x, "maze.density_x"), .highest = FIXED_ONE},
    {STATUS(maze.density_y, "maze.density_y"), .highest = FIXED_ONE},
    EIGHT_HELD(0),
    EIGHT_HELD(1),
    EIGHT_HELD(2),
    EIGHT_HELD(3),
    EIGHT_HELD(4),
    EIGHT_HELD(5),
    {FIELD(squad, "squad")},
    {FIELD(world, "world")},
    {FIELD(name, "name")},
    CARD(0),
    CARD(1),
    CARD(2),
    CARD(3),
    CARD(4),
    CARD(5),
    CARD(6),
    CARD(7),
    CARD(8),
    CARD(9),
    CARD(10),
    CARD(11),
};
#undef FIELD

#define FIELD(member, name) RECORDED_FIELD(RecordedThing, member, name)
static const RecordedField thing_fields[] = {
    {FIELD(position.x, "x"), .shift = THING_PLACE_SHIFT, .is_steady = true},
    {FIELD(position.y, "y"), .shift = THING_PLACE_SHIFT, .is_steady = true},
    {FIELD(heading, "heading"), .shift = THING_HEADING_SHIFT},
#define LOOK LOOK_FIELD
#include "common/content/look.def"
    {FIELD(position.depth, "depth"), A_DEPTH},
    {FIELD(squad, "squad")},
    {FIELD(world, "world")},
};
#undef FIELD

static const RecordedField ghost_fields[] = {
    {RECORDED_FIELD(RecordedGhost, radius, "radius"), .shift = RADIUS_SHIFT, .highest = RADIUS_MAX},
    {RECORDED_FIELD(RecordedGhost, state.pose, "pose"), NAMED(pose_name, POSE_COUNT)},
    {RECORDED_FIELD(RecordedGhost, state.start, "start"), .lowest = -TICK_MAX, A_TICK},
    {RECORDED_FIELD(RecordedGhost, state.life, "life"), .highest = LOOK_FULL_HEALTH},
    {RECORDED_FIELD(RecordedGhost, state.kind, "kind"), A_THING},
    {RECORDED_FIELD(RecordedGhost, world, "world")},
    {RECORDED_FIELD(RecordedGhost, shove.start, "shove.start"), A_TICK},
    {RECORDED_FIELD(RecordedGhost, shove.from_x, "shove.from_x"), .lowest = INT8_MIN, .highest = INT8_MAX},
    {RECORDED_FIELD(RecordedGhost, shove.from_y, "shove.from_y"), .lowest = INT8_MIN, .highest = INT8_MAX},
    {RECORDED_FIELD(RecordedGhost, shove.to_x, "shove.to_x"), .lowest = INT8_MIN, .highest = INT8_MAX},
    {RECORDED_FIELD(RecordedGhost, shove.to_y, "shove.to_y"), .lowest = INT8_MIN, .highest = INT8_MAX},
};

static const RecordedField door_fields[] = {
    {RECORDED_FIELD(RecordedDoors, doors.open, "open")},
    {RECORDED_FIELD(RecordedDoors, doors.opening, "opening")},
    {RECORDED_FIELD(RecordedDoors, doors.opening_tick, "opening_tick"), A_TICK},
    {RECORDED_FIELD(RecordedDoors, doors.locked, "locked")},
    {RECORDED_FIELD(RecordedDoors, doors.barred, "barred")},
    {RECORDED_FIELD(RecordedDoors, doors.sector.x, "x")},
    {RECORDED_FIELD(RecordedDoors, doors.sector.y, "y")},
    {RECORDED_FIELD(RecordedDoors, doors.sector.depth, "depth"), A_DEPTH},
    {RECORDED_FIELD(RecordedDoors, world, "world")},
};

/* Only a mark needs the last. */
static const RecordedField event_fields[] = {
    {RECORDED_FIELD(RecordedEvent, kind, "kind"), NAMED(recorded_event_name, EVENT_KIND_COUNT + 1),
     .fallback = EVENT_KIND_COUNT},
    {RECORDED_FIELD(RecordedEvent, amount, "amount")},
    {RECORDED_FIELD(RecordedEvent, thing, "thing"), A_THING},
    {RECORDED_FIELD(RecordedEvent, player, "player")},
    {RECORDED_FIELD(RecordedEvent, name, "name")},
    {RECORDED_FIELD(RecordedEvent, tick, "tick"), A_TICK},
};

static const RecordedField input_fields[] = {
    {RECORDED_FIELD(Input, heading, "heading")},
    {RECORDED_FIELD(Input, pitch, "pitch"), .lowest = -PITCH_LIMIT, .highest = PITCH_LIMIT},
    {RECORDED_FIELD(Input, forward, "forward"), .lowest = -INPUT_STRIDE, .highest = INPUT_STRIDE},
    {RECORDED_FIELD(Input, strafe, "strafe"), .lowest = -INPUT_STRIDE, .highest = INPUT_STRIDE},
    {RECORDED_FIELD(Input, fire, "fire"), .highest = 1},
    {RECORDED_FIELD(Input, view_lag, "view_lag"), .highest = REWIND_MAX_TICKS},
    {RECORDED_FIELD(Input, reload, "reload"), .highest = 1},
    {RECORDED_FIELD(Input, shutter, "shutter"), .highest = 1},
    {RECORDED_FIELD(Input, sprint, "sprint"), .highest = 1},
    {RECORDED_FIELD(Input, ability, "ability"), .highest = 1},
    {RECORDED_FIELD(Input, use, "use"), .highest = 1},
    {RECORDED_FIELD(Input, hand, "hand"), .highest = 1},
};

static const RecordedField command_fields[] = {
    {RECORDED_FIELD(RecordedCommand, kind, "kind")},   {RECORDED_FIELD(RecordedCommand, name, "name")},
    {RECORDED_FIELD(RecordedCommand, party, "party")}, {RECORDED_FIELD(RecordedCommand, hero, "hero")},
    {RECORDED_FIELD(RecordedCommand, order, "order")}, {RECORDED_FIELD(RecordedCommand, owner, "owner")},
    {RECORDED_FIELD(RecordedCommand, world, "world")},
};

static const RecordedField hash_fields[] = {{RECORDED_FIELD(RecordedHash, hash, "hash")}};

#define ALL(fields) fields, COUNT_OF(fields)
static const RecordedTable tables[TABLE_COUNT] = {
    [TABLE_PLAYERS] = {"players", RECORDED_STATE, sizeof(RecordedPlayer), RECORDED_PLAYERS_MAX,
                       ALL(player_fields)},
    [TABLE_THINGS] = {"things", RECORDED_STATE, sizeof(RecordedThing), THINGS_MAX, ALL(thing_fields)},
    [TABLE_GHOSTS] = {"ghosts", RECORDED_STATE, sizeof(RecordedGhost), GHOSTS_MAX, ALL(ghost_fields)},
    [TABLE_DOORS] = {"doors", RECORDED_STATE, sizeof(RecordedDoors), VAULTS_MAX, ALL(door_fields)},
    [TABLE_EVENTS] = {"events", RECORDED_LOG, sizeof(RecordedEvent), RECORDED_PLAYERS_MAX,
                      ALL(event_fields) - 1},
    [TABLE_MARKS] = {"marks", RECORDED_MARKS, sizeof(RecordedEvent), 1, ALL(event_fields)},
    [TABLE_INPUTS] = {"inputs", RECORDED_LOG, sizeof(Input), RECORDED_PLAYERS_MAX, ALL(input_fields)},
    [TABLE_COMMANDS] = {"commands", RECORDED_LOG, sizeof(RecordedCommand), RECORDED_PLAYERS_MAX,
                        ALL(command_fields)},
    [TABLE_HASHES] = {"hashes", RECORDED_LOG, sizeof(RecordedHash), 1, ALL(hash_fields)},
};

const RecordingSchema recording_schema = {tables, TABLE_COUNT};

bool event_is_marked(EventKind kind) {
    switch (kind) {
    case EVENT_KILL:
    case EVENT_BANISH:
    case EVENT_POTION:
    case EVENT_SPRING:
    case EVENT_TRAP_NOTICED:
    case EVENT_TRAP_DISARMED:
    case EVENT_MARK:
    case EVENT_ABILITY:
    case EVENT_WARDED:
    case EVENT_READY:
    case EVENT_OIL:
    case EVENT_SNUFFED:
    case EVENT_RELIT:
    case EVENT_RELIC:
    case EVENT_UNBARRED:
    case EVENT_KIND_COUNT:
        return false;
    default:
        return event_audience(kind) != AUDIENCE_NOBODY;
    }
}
