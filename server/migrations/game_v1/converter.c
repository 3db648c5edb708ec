#include "server/migrations/game_v1/converter.h"

#include "common/protocol/recording/writer.h"
#include "server/migrations/game_v1/ghosts.h"
#include "server/migrations/game_v1/hunter.h"
#include "server/migrations/game_v1/party.h"
#include "server/migrations/game_v1/vault.h"

/* Declares the function that names the values of a field, and the highest of them. */
#define NAMES(function, ...)                                                                                 \
    static const char *const function##_list[] = {__VA_ARGS__};                                              \
    static const char *function(int value) {                                                                 \
        return function##_list[value];                                                                       \
    }                                                                                                        \
    enum { function##_highest = COUNT_OF(function##_list) - 1 }
#define NAMED_BY(function) .value_name = (function), .highest = function##_highest

/* The first are in the order of RoomKind, and the next in that of Breed. */
enum {
    KIND_HUNTERS = ROOM_KIND_COUNT,
    KIND_PLAYER = KIND_HUNTERS + BREED_COUNT,
    KIND_GHOST,
    KIND_PISTOL,
    KIND_HOLE,
    KIND_SKYLIGHT,
    KIND_MARKER
};
NAMES(kind_name, "", "", "trap", "potion", "spring", "key", "chest", "stalker", "guard", "brute", "player",
      "drifter", "pistol", "hole", "skylight", "marker");
NAMES(pose_name, "ready", "spent", "asleep", "winding-up", "striking", "fallen", "protected");
NAMES(phase_name, "ready", "swelling", "bursting", "banished", "regenerating");
NAMES(life_name, "alive", "fallen", "dead", "waiting");
NAMES(goal_name, "none", "vault", "key", "chest", "hole", "revive");
NAMES(harm_name, "drifter", "stalker", "trap");
NAMES(outcome_name, "missed", "hit", "forestalled");
NAMES(mode_name, "classic");
NAMES(event_name, "joined", "left", "hit", "damage", "kill", "banish", "level", "fall", "revival", "death",
      "restart", "round", "potion", "spring", "key", "chest", "trap-noticed", "trap-disarmed", "trap-sprung",
      "descent", "mark");

static const uint32_t marked_events = 1U << EVENT_JOINED | 1U << EVENT_LEFT | 1U << EVENT_LEVEL |
                                      1U << EVENT_FALL | 1U << EVENT_REVIVAL | 1U << EVENT_DEATH |
                                      1U << EVENT_RESTART | 1U << EVENT_ROUND | 1U << EVENT_KEY |
                                      1U << EVENT_CHEST | 1U << EVENT_TRAP_SPRUNG | 1U << EVENT_DESCENT;

typedef struct ThingState {
    Position position;
    Angle heading;
    uint8_t kind, pose, health, colour;
    EntityId squad;
} ThingState;

typedef struct PlayerState {
    Player player;
    ThingState seen;
    HeroSheet sheet;
    MazeDesc maze;
    uint32_t level_start, speed, magazine, shot_ticks, reload_ticks;
    uint8_t mode, weapon, shots;
} PlayerState;

typedef struct HauntState {
    GhostState state;
    Fixed radius;
    uint8_t kind;
} HauntState;

typedef struct EventEntry {
    Tick tick;
    int64_t amount;
    EventKind kind;
    EntityId player;
    char name[V1_NAME_SIZE];
} EventEntry;

#define FIELD(member, name) RECORDED_FIELD(PlayerState, member, name)
static const RecordedField player_fields[] = {
    {FIELD(seen.position.x, "x"), .shift = 22, .is_steady = true},
    {FIELD(seen.position.y, "y"), .shift = 22, .is_steady = true},
    {FIELD(seen.heading, "heading"), .shift = 4},
    {FIELD(player.hero.body.pitch, "pitch")},
    {FIELD(player.hero.body.cooldown_ticks, "cooldown_ticks"), .is_steady = true},
    {FIELD(player.hero.body.reload_ticks, "reload_ticks"), .is_steady = true},
    {FIELD(player.hero.body.ammo, "ammo")},
    {FIELD(shots, "shots")},
    {FIELD(player.shot_tick, "shot_tick")},
    {FIELD(player.outcome, "outcome"), NAMED_BY(outcome_name)},
    {FIELD(player.hero.health, "health")},
    {FIELD(player.hero.flask, "flask")},
    {FIELD(seen.health, "look.health")},
    {FIELD(player.revival_ticks, "revival_ticks"), .is_steady = true},
    {FIELD(player.hurt.tick, "hurt.tick")},
    {FIELD(player.hurt.harm, "hurt.cause"), NAMED_BY(harm_name)},
    {FIELD(player.hurt.direction, "hurt.direction")},
    {FIELD(player.hurt.ghost_tag, "hurt.ghost_tag")},
    {FIELD(sheet.score, "score")},
    {FIELD(sheet.kills, "kills")},
    {FIELD(sheet.experience, "experience")},
    {FIELD(sheet.treasure, "treasure")},
    {FIELD(player.goal.kind, "goal.kind"), NAMED_BY(goal_name)},
    {FIELD(player.goal.cell.x, "goal.x")},
    {FIELD(player.goal.cell.y, "goal.y")},
    {FIELD(player.goal.cell.depth, "goal.depth")},
    {FIELD(seen.position.depth, "depth")},
    {FIELD(player.hero.life, "life"), NAMED_BY(life_name)},
    {FIELD(player.stage_end, "stage_end")},
    {FIELD(player.fall_tick, "fall_tick")},
    {FIELD(player.placements, "placements")},
    {FIELD(player.placed_heading, "placed_heading")},
    {FIELD(sheet.level, "level")},
    {FIELD(level_start, "level_start")},
    {FIELD(sheet.next_level_experience, "level_end")},
    {FIELD(sheet.full_health, "full_health")},
    {FIELD(sheet.shot_damage, "shot_damage")},
    {FIELD(sheet.skills[SKILL_VITALITY], "vitality")},
    {FIELD(sheet.skills[SKILL_MIGHT], "might")},
    {FIELD(sheet.skills[SKILL_PERCEPTION], "perception")},
    {FIELD(sheet.skills[SKILL_TINKERING], "tinkering")},
    {FIELD(sheet.notice_percent, "notice_percent")},
    {FIELD(sheet.disarm_percent, "disarm_percent")},
    {FIELD(speed, "stats.speed")},
    {FIELD(weapon, "stats.weapon"), NAMED_BY(kind_name)},
    {FIELD(magazine, "stats.magazine")},
    {FIELD(shot_ticks, "stats.shot_ticks")},
    {FIELD(reload_ticks, "stats.reload_ticks")},
    {FIELD(seen.kind, "look.kind"), NAMED_BY(kind_name)},
    {FIELD(seen.pose, "look.pose"), NAMED_BY(pose_name)},
    {FIELD(seen.colour, "look.colour")},
    {FIELD(weapon, "look.weapon"), NAMED_BY(kind_name)},
    {FIELD(seen.colour, "colour")},
    {FIELD(mode, "mode"), NAMED_BY(mode_name)},
    {FIELD(maze.seed, "maze.seed")},
    {FIELD(maze.density_x, "maze.density_x")},
    {FIELD(maze.density_y, "maze.density_y")},
    {FIELD(seen.squad, "squad")},
    {FIELD(player.name, "name")},
};
#undef FIELD

#define FIELD(member, name) RECORDED_FIELD(ThingState, member, name)
static const RecordedField thing_fields[] = {
    {FIELD(position.x, "x"), .shift = 25, .is_steady = true},
    {FIELD(position.y, "y"), .shift = 25, .is_steady = true},
    {FIELD(heading, "heading"), .shift = 8},
    {FIELD(kind, "look.kind"), NAMED_BY(kind_name)},
    {FIELD(pose, "look.pose"), NAMED_BY(pose_name)},
    {FIELD(health, "look.health")},
    {FIELD(colour, "look.colour")},
    {FIELD(position.depth, "depth")},
    {FIELD(squad, "squad")},
};
#undef FIELD

static const RecordedField ghost_fields[] = {
    {RECORDED_FIELD(HauntState, radius, "radius"), .shift = 8},
    {RECORDED_FIELD(HauntState, state.phase, "pose"), NAMED_BY(phase_name)},
    {RECORDED_FIELD(HauntState, state.start, "start")},
    {RECORDED_FIELD(HauntState, state.life, "life")},
    {RECORDED_FIELD(HauntState, kind, "kind"), NAMED_BY(kind_name)},
};

static const RecordedField door_fields[] = {
    {RECORDED_FIELD(VaultDoors, open, "open")},
    {RECORDED_FIELD(VaultDoors, opening, "opening")},
    {RECORDED_FIELD(VaultDoors, opening_tick, "opening_tick")},
    {RECORDED_FIELD(VaultDoors, locked, "locked")},
    {RECORDED_FIELD(VaultDoors, sector.x, "x")},
    {RECORDED_FIELD(VaultDoors, sector.y, "y")},
    {RECORDED_FIELD(VaultDoors, sector.depth, "depth")},
};

/* Only a mark needs the last. */
static const RecordedField event_fields[] = {
    {RECORDED_FIELD(EventEntry, kind, "kind"), NAMED_BY(event_name)},
    {RECORDED_FIELD(EventEntry, amount, "amount")},
    {RECORDED_FIELD(EventEntry, player, "player")},
    {RECORDED_FIELD(EventEntry, name, "name")},
    {RECORDED_FIELD(EventEntry, tick, "tick")},
};

enum { PLAYERS, THINGS, GHOSTS, DOORS, EVENTS, MARKS };

static const RecordedTable tables[] = {
    {"players", RECORDED_STATE, sizeof(PlayerState), PLAYER_SLOTS, player_fields, COUNT_OF(player_fields)},
    {"things", RECORDED_STATE, sizeof(ThingState), 131072, thing_fields, COUNT_OF(thing_fields)},
    {"ghosts", RECORDED_STATE, sizeof(HauntState), 65536, ghost_fields, COUNT_OF(ghost_fields)},
    {"doors", RECORDED_STATE, sizeof(VaultDoors), 16384, door_fields, COUNT_OF(door_fields)},
    {"events", RECORDED_LOG, sizeof(EventEntry), PLAYER_SLOTS, event_fields, COUNT_OF(event_fields) - 1},
    {"marks", RECORDED_MARKS, sizeof(EventEntry), 1, event_fields, COUNT_OF(event_fields)},
};

static const RecordingSchema schema = {tables, COUNT_OF(tables)};

struct Converter {
    Game *game;
    RecordingWriter *writer;
};

static uint32_t squad_number(const Player *player) {
    Player *const *member = v1_party_squad(player);
    while (!*member) {
        member++;
    }
    return (*member)->id;
}

static uint8_t health_percent(int health, int full) {
    return (uint8_t)CLAMP((health * 100 + full - 1) / full, 0, 100);
}

static Pose pose_of_player(const Game *game, const Player *player) {
    if (player_is_alive(player)) {
        return player_is_protected(game, player) ? POSE_PROTECTED : POSE_READY;
    }
    return player_has_run(player) ? POSE_FALLEN : POSE_SPENT;
}

static void put_thing(const Converter *converter, EntityId id, ThingState thing) {
    recording_put_row(converter->writer, THINGS, (uint64_t)thing.squad << 32 | id, &thing);
}

static void put_player(const Converter *converter, const Player *player) {
    const Game *game = converter->game;
    const Hero *hero = &player->hero;
    PlayerState state = {.player = *player,
                         .seen = {hero->body.position, hero->body.heading, KIND_PLAYER,
                                  (uint8_t)pose_of_player(game, player),
                                  health_percent(hero->health, v1_hero_full_health(hero)),
                                  player->seat % PLAYER_COLOUR_COUNT, squad_number(player)},
                         .sheet = v1_hero_sheet(hero),
                         .maze = maze_desc(game->terrain.maze),
                         .level_start = 30U * hero->level * (hero->level - 1U),
                         .speed = BODY_SPEED,
                         .magazine = MAGAZINE_SIZE,
                         .shot_ticks = SHOT_TICKS,
                         .reload_ticks = RELOAD_TICKS,
                         .weapon = KIND_PISTOL,
                         .shots = player->shots % 4};
    recording_put_row(converter->writer, PLAYERS, player->id, &state);
    const Party *party = player->party;
    if (party->skylight_id && position_within(hero->body.position, party->skylight, V1_VIEW_DISTANCE)) {
        put_thing(converter, party->skylight_id,
                  (ThingState){party->skylight, .kind = KIND_SKYLIGHT, .squad = state.seen.squad});
    }
    if (game_tick(game) < player->marker.until) {
        put_thing(converter, player->marker.id,
                  (ThingState){player->marker.position, .kind = KIND_MARKER, .colour = state.seen.colour,
                               .squad = state.seen.squad});
    }
}

static void put_vault(const Converter *converter, const Vault *vault) {
    recording_put_row(converter->writer, DOORS, cell_key(vault->doors.sector), &vault->doors);
    Angle heading = (Angle)(side_opposite(vault->layout.gate.side) * ANGLE_QUARTER);
    for (int i = 0; i < vault->layout.room_count; i++) {
        const Room *room = &vault->rooms[i];
        if (!room->revealed) {
            continue;
        }
        RoomKind kind = vault->filling.rooms[i].kind;
        Position middle = cell_centre(vault_room_middle(&vault->layout, i));
        bool is_spent = kind == ROOM_SPRING ? game_tick(converter->game) < room->dry_until : room->spent;
        if (kind == ROOM_CHEST || kind == ROOM_SPRING || (kind == ROOM_TRAP && room->noticed) ||
            ((kind == ROOM_POTION || kind == ROOM_KEY) && !is_spent)) {
            put_thing(
                converter, room->id,
                (ThingState){middle, heading, (uint8_t)kind, .pose = is_spent ? POSE_SPENT : POSE_READY});
        }
        if (i == vault->layout.room_count - 1) {
            put_thing(converter, vault->hole_id, (ThingState){middle, .kind = KIND_HOLE});
        }
    }
}

static void write_frame(const Converter *converter) {
    const Game *game = converter->game;
    for (size_t i = 0; i < game->players.count; i++) {
        put_player(converter, game->players.items[i]);
    }
    for (size_t i = 0; i < game->vaults.count; i++) {
        put_vault(converter, game->vaults.items[i]);
    }
    for (size_t i = 0; i < game->hunters.count; i++) {
        const Hunter *hunter = game->hunters.items[i];
        put_thing(converter, hunter->id,
                  (ThingState){hunter->position, hunter->heading,
                               (uint8_t)(KIND_HUNTERS + hunter->desc.breed), (uint8_t)hunter->pose,
                               .health = health_percent(hunter->health, hunter->desc.health)});
    }
    for (size_t i = 0; i < game->haunts.count; i++) {
        const Haunt *haunt = game->haunts.items[i];
        GhostState state = v1_ghost_state_at(haunt->state, game_tick(game));
        recording_put_row(
            converter->writer, GHOSTS, haunt->ghost.key,
            &(HauntState){state, v1_ghost_radius(&haunt->ghost, state, game_tick(game)), KIND_GHOST});
    }
    recording_write_frame(converter->writer);
}

static void write_event(void *owner, const Player *player, EventKind kind, int64_t amount) {
    const Converter *converter = owner;
    EventEntry entry = {game_tick(converter->game), amount, kind, player->id, ""};
    text_copy(entry.name, sizeof entry.name, player->name);
    recording_write_entry(converter->writer, EVENTS, player->slot, &entry);
    if (marked_events >> kind & 1) {
        recording_write_entry(converter->writer, MARKS, 0, &entry);
    }
}

static void write_bytes(void *out, const uint8_t *bytes, size_t size) {
    fwrite(bytes, 1, size, out);
}

Converter *v1_converter_create(Game *game, FILE *out) {
    Converter *converter = allocate(1, sizeof *converter);
    converter->game = game;
    converter->writer = recording_writer_create(&(RecordingWriterDesc){
        &schema, {"0.1.0", "", V1_GENERATOR_VERSION, game_tick(game)}, .output = write_bytes, .owner = out});
    game->observer = write_event;
    game->observer_owner = converter;
    write_frame(converter);
    return converter;
}

void v1_converter_note_step(Converter *converter) {
    if (recording_write_step(converter->writer)) {
        write_frame(converter);
    }
}

void v1_converter_finish(Converter *converter, bool is_whole) {
    recording_writer_finish(converter->writer, is_whole);
    converter->game->observer = NULL;
    free(converter);
}
