/* A script: what named players do and wait for, a line at a time. docs/bots.md gives the language. */
#pragma once

#include "common/base/text.h"
#include "common/os/clock.h"
#include "common/os/file.h"
#include "common/protocol/event.h"

#define SCRIPT_SIZE_LIMIT ((size_t)1 << 20)
#define SCRIPT_PLAYERS_MAX 64
#define SCRIPT_TIMEOUT (10 * SECOND)

typedef enum ScriptAction {
    ACTION_JOIN,       /* text: the party */
    ACTION_WALK,       /* amount: the way, in quarter turns from ahead; duration */
    ACTION_WALK_TO,    /* other: a player, or NOBODY for the compass's goal */
    ACTION_TURN,       /* amount: Angle steps */
    ACTION_FACE,       /* amount: an Angle */
    ACTION_AIM_PLAYER, /* other */
    ACTION_AIM_GHOST,
    ACTION_AIM_HUNTER,
    ACTION_FIRE, /* amount: shots */
    ACTION_RELOAD,
    ACTION_SAY, /* text */
    ACTION_MARK,
    ACTION_RESTART,
    ACTION_LEAVE,
    ACTION_WAIT_EVENT, /* amount: an EventKind; other: whom it happens to */
    ACTION_WAIT_CHAT,  /* text: a part of it; other: the speaker, or NOBODY for anyone */
    ACTION_SLEEP,      /* duration */
    ACTION_COUNT,
} ScriptAction;

#define NOBODY (-1)

typedef struct ScriptLine {
    ScriptAction action;
    int line;
    const char *source; /* The line as it was written. */
    int player, other;  /* Indexes into the script's players, or NOBODY. */
    int amount;
    Micros duration;
    Micros patience; /* Beyond the duration. */
    const char *text;
} ScriptLine;

typedef struct Script {
    Path name;
    size_t player_count, step_count;
    char players[SCRIPT_PLAYERS_MAX][NAME_SIZE];
    ScriptLine *steps;
    char *sources, *words; /* What the steps point into. */
} Script;

/* NULL if it has a mistake. `name` is for messages. */
Script *script_parse(const char *text, size_t size, const char *name, Problem *problem);
Script *script_load(const char *path, Problem *problem);
void script_destroy(Script *script);
