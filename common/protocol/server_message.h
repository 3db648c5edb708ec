/* What the server sends on the reliable channel. */
#pragma once

#include "common/protocol/event.h"
#include "common/protocol/request.h"

#define HIGH_SCORE_COUNT 10
#define SCOREBOARD_ROWS 12
#define REPLY_PART_SIZE 1000

typedef enum ServerMessageKind {
    MESSAGE_WELCOME,
    MESSAGE_EVENT,
    MESSAGE_CHAT,
    MESSAGE_NAMES,
    MESSAGE_SCOREBOARD,
    MESSAGE_RUN_STORED,
    MESSAGE_REPLY,
    MESSAGE_SANCTION, /* Comes just before a kick or ban ends the connection. */
    MESSAGE_RECEIPT,
    MESSAGE_ROSTER,
    MESSAGE_PAUSE,
    MESSAGE_KIND_COUNT,
} ServerMessageKind;

typedef struct Welcome {
    Tick tick;
    EntityId id;  /* 0 unless a player. */
    bool resumed; /* The hero is one that the server had kept. */
    bool is_admin;
    char server_name[NAME_SIZE];
    char name[NAME_SIZE]; /* As the server changed it, to tell it from another. */
    char party[NAME_SIZE];
} Welcome;

typedef struct Event {
    EventKind kind;
    Tick tick;
    int64_t amount;
    ThingKind thing;      /* What was killed, taken or the like, if anything. */
    char name[NAME_SIZE]; /* Whom it happened to. Empty if that is the receiver. */
} Event;

typedef enum ChatScope { CHAT_PARTY, CHAT_ALL, CHAT_SERVER, CHAT_SCOPE_COUNT } ChatScope;

typedef struct Chat {
    ChatScope scope;
    char name[NAME_SIZE]; /* Empty for CHAT_SERVER. */
    char text[CHAT_SIZE];
} Chat;

typedef struct NameList {
    uint8_t count;
    EntityId ids[NAMES_PER_MESSAGE];
    char names[NAMES_PER_MESSAGE][NAME_SIZE]; /* Empty for a player who has gone. */
} NameList;

typedef struct ScoreRow {
    char name[NAME_SIZE];
    int64_t score;
    uint32_t kills;
    uint16_t level;
    Depth depth;
    bool is_won;
} ScoreRow;

typedef struct ScoreTable {
    uint8_t count;
    ScoreRow rows[SCOREBOARD_ROWS]; /* Best first. */
    ScoreRow own;
    uint32_t own_rank; /* From 1. 0 if the receiver has no row. */
    uint32_t total;    /* Players connected, or runs stored. */

    /* Of a run that has been stored. Another may have begun by the time that this arrives. */
    Board board;
    uint64_t seed;
    int64_t earlier_score; /* Unless 0, the score of its win, which it replaces. */
} ScoreTable;

/* Part of the answer to an admin's command: lines of text, or JSON. */
typedef struct Reply {
    bool failed, is_last;
    char text[REPLY_PART_SIZE];
} Reply;

#define REASON_SIZE 121

/* The last second of the year 9999. */
#define SANCTION_END_MAX ((int64_t)253402300799)

/* What somebody is told of a kick, ban or mute. */
typedef struct SanctionTerms {
    int64_t until;            /* Seconds since 1970, or 0 if it has no end. */
    char reason[REASON_SIZE]; /* May be empty. */
} SanctionTerms;

/* What became of a REQUEST_SAY, a REQUEST_STAGE or any REQUEST_PARTY but a list. Each gets exactly one, in
 * the order that they were sent. */
typedef struct Receipt {
    RequestKind request;
    bool refused;
    Tick tick;              /* Any later snapshot shows what an order did. */
    char reason[CHAT_SIZE]; /* Why it was refused. */
} Receipt;

/* Comes twice a second while the world stands still, in place of snapshots, and once when it moves again. */
typedef struct Pause {
    bool is_on;
    uint8_t seconds_left; /* 0 until the countdown to its end. */
    Tick tick;            /* At which the world stands. */
    char name[NAME_SIZE]; /* Who called it. Empty for an admin who is not in the game. */
} Pause;

typedef struct ServerMessage {
    ServerMessageKind kind;
    union {
        Welcome welcome;
        Event event;
        Chat chat;
        NameList names;
        ScoreTable scores; /* The players now, or with MESSAGE_RUN_STORED the high scores. */
        Reply reply;
        SanctionTerms sanction;
        Receipt receipt;
        Roster roster;
        Pause pause;
    };
} ServerMessage;

/* A reader starts from all zero, and is given clean text, except in a reply. */
void wire_server_message(Wire *wire, ServerMessage *message);

typedef struct SanctionText {
    char text[REASON_SIZE + 64];
} SanctionText;

/* Ends a sentence such as "You are muted": " until 2027-01-04 12:30:00 UTC. Reason: spam", or only ".". */
SanctionText sanction_text(const SanctionTerms *terms);
