/* One of a script's players: a client that does exactly as it is told, and remembers what it has heard. */
#pragma once

#include "client/bots/route.h"
#include "client/bots/venue.h"
#include "client/core/view.h"

/* Past this many that no line has waited for, the oldest is forgotten. */
#define ACTOR_NEWS_MAX 256

typedef struct Actor {
    Guest guest;
    KeyPair key;       /* Kept, so that joining again resumes the hero. */
    Welcome welcome;   /* The latest. */
    Controls controls; /* For the next update only. */
    EntityId target;   /* Kept in the sights, if not 0. */
    Route route;
    bool asks_restart;
    uint64_t hits_noted;
    Tick hurt_noted;
    size_t news_count;
    Notice news[ACTOR_NEWS_MAX];
} Actor;

/* `view` is scratch space. */
void actor_update(Actor *actor, View *view, Micros now);

/* Where a hunter, ghost or player is. False if it is not in the view, or is dead or banished. */
bool actor_locate(const View *view, EntityId id, Position *position);

/* Turns at once, and from then on no longer follows a target. */
void actor_face(Actor *actor, const View *view, Angle heading);

/* Each finds the oldest that matches and forgets it, so that one happening meets one wait. An event of the
 * actor's own has an empty name; for chat, that stands for anybody. */
bool actor_take_event(Actor *actor, EventKind kind, const char *name);
bool actor_take_chat(Actor *actor, const char *part, const char *name);
