/* One of a script's players: a client that does exactly as it is told, and remembers what it has heard. */
#pragma once

#include "client/bot/route.h"
#include "client/core/view.h"
#include "client/kit/server_target.h"

/* Past this many that no line has waited for, the oldest is forgotten. */
#define SCRIPT_PLAYER_NEWS_MAX 256

typedef struct ScriptPlayer {
    BotConnection connection;
    KeyPair key;       /* Kept, so that joining again resumes the hero. */
    Welcome welcome;   /* The latest. */
    Controls controls; /* For the next update only. */
    EntityId target;   /* Kept in the sights, if not 0. */
    Route route;
    bool asks_restart;
    uint64_t hits_noted;
    Tick hurt_noted;
    size_t news_count;
    ServerMessage news[SCRIPT_PLAYER_NEWS_MAX];
} ScriptPlayer;

/* `view` is scratch space. */
void script_player_update(ScriptPlayer *script_player, View *view, Micros now);

/* Where a hunter, ghost or player is. False if it is not in the view, or is dead or banished. */
bool script_player_locate(const View *view, EntityId id, Position *position);

/* Turns at once, and from then on no longer follows a target. */
void script_player_face(ScriptPlayer *script_player, const View *view, Angle heading);

/* Each finds the oldest that matches and forgets it, so that one happening meets one wait. An event of the
 * actor's own has an empty name; for chat, that stands for anybody. */
bool script_player_take_event(ScriptPlayer *script_player, EventKind kind, const char *name);
bool script_player_take_chat(ScriptPlayer *script_player, const char *part, const char *name);
