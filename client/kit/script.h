/* A script: what named players do and wait for, a line at a time. docs/scripts.md gives the language. */
#pragma once

#include "client/kit/comparison.h"
#include "client/kit/fields.h"
#include "client/kit/sightings.h"
#include "common/os/file.h"

#define SCRIPT_SIZE_LIMIT ((size_t)1 << 20)
#define SCRIPT_LINE_LIMIT 1000
#define SCRIPT_PLAYERS_MAX 64
#define SCRIPT_TIMEOUT (10 * SECOND)

#define SCRIPT_RESTART_IS_LOCAL "`server restart` needs --local, as only that server is the kit's to restart"

typedef enum ScriptAction {
    ACTION_NONE,    /* The line is blank, or a comment. */
    ACTION_JOIN,    /* text: the party; is_negated with amount: the DisconnectReason of a refusal */
    ACTION_PARTY,   /* amount: a PartyAction; other, or text for a stranger; is_negated if it is to be refused
                     */
    ACTION_WALK,    /* amount: the way, in quarter turns from ahead; duration */
    ACTION_WALK_TO, /* other or filter, or neither for the compass's goal */
    ACTION_TURN,    /* amount: Angle steps */
    ACTION_FACE,    /* amount: an Angle */
    ACTION_AIM_AT,  /* other or filter */
    ACTION_FIRE,    /* amount: shots */
    ACTION_RELOAD,
    ACTION_SWAP,
    ACTION_SAY, /* text; is_negated if it is to be refused */
    ACTION_MARK,
    ACTION_HOLD,        /* amount: the offset of a flag in Controls; is_negated to release it */
    ACTION_USE,         /* duration */
    ACTION_USE_ABILITY, /* is_negated if the press is to do nothing */
    ACTION_READY,
    ACTION_CHOOSE, /* filter: the card's kind; or amount: its place in the offer, from 1 */
    ACTION_RESTART,
    ACTION_LEAVE,
    ACTION_WAIT_EVENT, /* amount: an EventKind; other: whom it happens to, or NOBODY for anyone */
    ACTION_WAIT_CHAT,  /* text: a part of it; other: the speaker, or NOBODY for anyone */
    ACTION_PLAY,
    ACTION_PLAY_UNTIL, /* As ACTION_WAIT_EVENT. */
    ACTION_STOP,
    ACTION_EXPECT,      /* field, comparison, and number or text */
    ACTION_EXPECT_SEES, /* other or filter; is_negated */
    ACTION_LINK,        /* amount: the offset of a member of Impairment; number */
    ACTION_LINK_RESTORE,
    ACTION_SCREENSHOT,  /* text: the file */
    ACTION_STAGE,       /* text: the order. It has no player if it is about the world. */
    ACTION_ADMIN,       /* text: the command */
    ACTION_SERVER_MODE, /* amount: a Mode */
    ACTION_SERVER_RESTART,
    ACTION_SLEEP, /* duration */
    ACTION_COUNT,
} ScriptAction;

#define NOBODY (-1)

typedef struct ScriptLine {
    ScriptAction action;
    int number_in_file;
    const char *source; /* The line as it was written. */
    int player, other;  /* Indexes into the script's players, or NOBODY. */
    int amount;
    bool is_negated;
    Role role; /* Of a join. */
    bool joins_anyway;
    SightingFilter filter;
    const Field *field;
    const Comparison *comparison;
    double number;
    const char *text;
    Micros duration;
    Micros timeout; /* Beyond the duration. */
} ScriptLine;

typedef enum Presence { PRESENCE_OUT, PRESENCE_IN, PRESENCE_UNKNOWN } Presence;

/* The players that the lines so far have named. All zero is none. */
typedef struct ScriptRoster {
    size_t count;
    char names[SCRIPT_PLAYERS_MAX][NAME_SIZE];
    Presence presences[SCRIPT_PLAYERS_MAX]; /* As far as the lines alone tell. */
} ScriptRoster;

typedef struct Script {
    Path name;
    ScriptRoster roster;
    size_t line_count;
    ScriptLine *lines;     /* Those that do something. */
    char *sources, *words; /* What they point into. */
} Script;

/* NOBODY if no line has joined them. */
int script_roster_find(const ScriptRoster *roster, const char *name);

/* Reads one line, which then points into `source` and into `words`, a buffer as large. A mistake leaves the
 * roster as it was. */
bool script_parse_line(ScriptRoster *roster, char *source, char *words, ScriptLine *line, Problem *problem);

/* Whether it may end somebody's connection: an admin's command, directly or in chat, or a leader's removal.
 */
bool script_line_is_command(const ScriptLine *line);

/* NULL if it has a mistake. `name` is for messages. */
Script *script_parse(const char *text, size_t size, const char *name, Problem *problem);
Script *script_load(const char *path, Problem *problem);
void script_destroy(Script *script);
