/* What a client sends on the reliable channel. */
#pragma once

#include "common/protocol/mark.h"
#include "common/protocol/party.h"

#define NAMES_PER_MESSAGE 16
#define COMMAND_SIZE 512
#define ORDER_SIZE 128

typedef enum Role { ROLE_PLAYER, ROLE_SPECTATOR, ROLE_ADMIN, ROLE_COUNT } Role;

typedef enum RequestKind {
    REQUEST_HELLO,
    REQUEST_SAY,
    REQUEST_RESTART,
    REQUEST_MARK,
    REQUEST_WATCH, /* A spectator moves on to another player. */
    REQUEST_NAMES,
    REQUEST_SCOREBOARD,
    REQUEST_COMMAND,
    REQUEST_STAGE, /* Sets a scene, on a server that allows it. */
    REQUEST_PARTY,
    REQUEST_CHOOSE, /* A card of the player's offer. */
    REQUEST_GIVE_UP,
    REQUEST_KIND_COUNT,
} RequestKind;

typedef struct Hello {
    Role role;
    char name[NAME_SIZE];
    char party[NAME_SIZE]; /* Empty for any open party. */
    bool joins_anyway;     /* Even if that means leaving a deeper run, or the hero's own party. */
    uint8_t colour_wish;   /* One more than its number, or 0 for any. */
} Hello;

typedef struct NameQuery {
    uint8_t count;
    EntityId ids[NAMES_PER_MESSAGE];
} NameQuery;

typedef struct AdminCommand {
    bool wants_json;
    char line[COMMAND_SIZE];
} AdminCommand;

typedef struct Request {
    RequestKind kind;
    union {
        Hello hello;
        char chat[CHAT_SIZE];
        bool watch_previous;
        NameQuery names;
        AdminCommand command;
        char order[ORDER_SIZE];
        PartyRequest party;
        ThingKind choice;
        Mark mark;
    };
} Request;

/* A reader starts from all zero, and is given clean text. */
void wire_request(Wire *wire, Request *request);
