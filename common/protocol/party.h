/* What a member may ask of their party, and what they are told about it. */
#pragma once

#include "common/base/text.h"
#include "common/protocol/status.h"

#define ROSTER_ROWS 16

/* Each constant, and its word in scripts and recordings. The order is part of the protocol. */
#define PARTY_ACTIONS(X)                                                                                     \
    X(PARTY_LIST, "list")                                                                                    \
    X(PARTY_FOLLOW, "follow") /* Go to mates at another depth. The next five are the leader's alone. */      \
    X(PARTY_LOCK, "lock")                                                                                    \
    X(PARTY_UNLOCK, "unlock")                                                                                \
    X(PARTY_ADMIT, "admit")                                                                                  \
    X(PARTY_REMOVE, "remove")                                                                                \
    X(PARTY_PROMOTE, "promote")                                                                              \
    X(PARTY_IGNORE, "ignore") /* Any member may mute another for themselves. */                              \
    X(PARTY_UNIGNORE, "unignore")

#define MEMBER_STATES(X)                                                                                     \
    X(MEMBER_PLAYING, "playing")                                                                             \
    X(MEMBER_IDLE, "idle")                                                                                   \
    X(MEMBER_AWAITED, "awaited") /* Their link failed. */                                                    \
    X(MEMBER_AWAY, "away")                                                                                   \
    X(MEMBER_WATCHING, "watching")                                                                           \
    X(MEMBER_ASKS_TO_PLAY, "asks-to-play")                                                                   \
    X(MEMBER_ASKS_TO_WATCH, "asks-to-watch")                                                                 \
    X(MEMBER_ADMITTED, "admitted") /* But has yet to come. */                                                \
    X(MEMBER_REMOVED, "removed")

#define AS_CONSTANT(constant, word) constant,
typedef enum PartyAction { PARTY_ACTIONS(AS_CONSTANT) PARTY_ACTION_COUNT } PartyAction;
typedef enum MemberState { MEMBER_STATES(AS_CONSTANT) MEMBER_STATE_COUNT } MemberState;
#undef AS_CONSTANT

typedef struct PartyRequest {
    PartyAction action;
    uint16_t first_row;   /* Of the roster that answers it. */
    char name[NAME_SIZE]; /* Whom it is about, as the roster spells it. */
} PartyRequest;

typedef struct RosterRow {
    char name[NAME_SIZE];
    MemberState state;
    Depth depth;     /* 0 if they have no hero in the party. */
    bool is_ignored; /* By the receiver. */
} RosterRow;

/* Those who ask to come in are first, then spectators, and then the members from the earliest to join. */
typedef struct Roster {
    char leader[NAME_SIZE];
    bool is_leader; /* The receiver. */
    bool is_locked; /* By its leader, or by having set out on a public server. */
    uint16_t members, size;
    Depth follow_depth; /* Where PARTY_FOLLOW would take the receiver, or 0. */
    uint16_t first_row, total_rows;
    uint8_t count;
    RosterRow rows[ROSTER_ROWS];
} Roster;

static inline bool party_action_needs_name(PartyAction action) {
    return action >= PARTY_ADMIT;
}

const char *party_action_name(PartyAction action);

/* PARTY_ACTION_COUNT if none has the word. */
PartyAction party_action_named(const char *word);

const char *member_state_name(MemberState state);

void wire_party_request(Wire *wire, PartyRequest *request);
void wire_roster(Wire *wire, Roster *roster);
