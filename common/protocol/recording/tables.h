/* What a recording of this game holds. To record something new, add a field here and its line in tables.c.
 * Files are read by the names in that file, so a name must keep its meaning for good. */
#pragma once

#include "common/base/text.h"
#include "common/protocol/entity.h"
#include "common/protocol/event.h"
#include "common/protocol/recording/schema.h"

#define RECORDED_PLAYERS_MAX 4096

/* Room for a hero as JSON. */
#define RECORDED_HERO_SIZE 8192

typedef enum RecordingTable {
    TABLE_PLAYERS,  /* RecordedPlayer, by id. */
    TABLE_THINGS,   /* RecordedThing, by its id plus its squad times 2^32. */
    TABLE_GHOSTS,   /* RecordedGhost, by the ghost's key plus its world. Only disturbed ones are listed. */
    TABLE_DOORS,    /* RecordedDoors. */
    TABLE_EVENTS,   /* RecordedEvent, without its tick. */
    TABLE_MARKS,    /* RecordedEvent: those that a timeline shows. */
    TABLE_INPUTS,   /* Input, by slot. */
    TABLE_COMMANDS, /* RecordedCommand, by slot. */
    TABLE_HASHES,   /* RecordedHash. */
    TABLE_COUNT,
} RecordingTable;

typedef struct RecordedPlayer {
    Status status; /* Without its subject, which is the key, and its velocity. */
    Look look;
    uint8_t shots;
    EntityId squad; /* A squad goes by the id of its first member. */
    uint32_t world; /* The number of a party's world, or 0 for the one that all share. */
    char name[NAME_SIZE];
} RecordedPlayer;

typedef struct RecordedThing {
    Position position;
    Angle heading;
    Look look;
    EntityId squad; /* If not 0, only that squad sees it. */
    uint32_t world;
} RecordedThing;

typedef struct RecordedGhost {
    GhostState state;
    Fixed radius;
    uint32_t world;
    GhostShove shove;
} RecordedGhost;

typedef struct RecordedDoors {
    VaultDoors doors;
    uint32_t world;
} RecordedDoors;

typedef struct RecordedEvent {
    Tick tick;
    int64_t amount;
    EventKind kind; /* EVENT_KIND_COUNT for one that this build does not know. */
    ThingKind thing;
    EntityId player;
    char name[NAME_SIZE];
} RecordedEvent;

/* Any command but an input. */
typedef struct RecordedCommand {
    char kind[24];
    uint32_t world; /* That a join goes to. */
    char name[NAME_SIZE], party[NAME_SIZE];
    char order[256];               /* For staging, or a party's leader. */
    uint64_t owner;                /* Of a join: what parties know the player by. */
    char hero[RECORDED_HERO_SIZE]; /* Empty for a player who brings none. */
} RecordedCommand;

typedef struct RecordedHash {
    uint64_t hash; /* Of all the worlds that have players. */
} RecordedHash;

extern const RecordingSchema recording_schema;

/* Whether a timeline shows it. */
bool event_is_marked(EventKind kind);
