/* One of a script's players: a client that does exactly as it is told, and remembers what it has heard. It
 * outlasts its connections. */
#pragma once

#include "client/core/effects.h"
#include "client/kit/sim.h"

/* Past this many, the oldest is forgotten. */
#define SCRIPT_NEWS_KEPT 256

/* An event, or a line of chat. */
typedef struct News {
    Micros at;
    bool is_chat;
    bool is_used; /* It has met a wait. */
    union {
        Event event; /* The player's own has an empty name. */
        Chat chat;
    };
} News;

typedef struct ScriptPlayer {
    SimClient *client; /* NULL before joining, and after leaving. */
    KeyPair key;       /* Kept, so that joining again resumes the hero. */
    uint32_t local_ip; /* Kept too, so that a local server's ban of an address holds. */
    Hello hello;
    Welcome welcome; /* The latest. */
    Impairment link;
    EntityId target; /* Kept in the sights, if not 0. */
    bool must_stay;  /* If its connection ends, the Sim is stopped. */
    uint64_t hits_noted;
    Tick hurt_noted;
    Effects effects;   /* For its pictures. */
    size_t news_count; /* Ever heard. */
    News news[SCRIPT_NEWS_KEPT];
} ScriptPlayer;

/* Starts to connect, after leaving if need be. */
bool script_player_connect(ScriptPlayer *player, Sim *sim, const Hello *hello, Problem *problem);
void script_player_leave(ScriptPlayer *player);

/* Stops playing, following a target and holding any control. */
void script_player_let_go(ScriptPlayer *player);

/* News is numbered from 0. This is the first that is still kept, from `number` on. */
static inline size_t script_player_kept_from(const ScriptPlayer *player, size_t number) {
    return MAX(number + SCRIPT_NEWS_KEPT, player->news_count) - SCRIPT_NEWS_KEPT;
}

static inline const News *script_player_news(const ScriptPlayer *player, size_t number) {
    return &player->news[number % SCRIPT_NEWS_KEPT];
}

/* What a wait is for. */
typedef struct NewsFilter {
    const char *chat; /* A part of a line, in clean text, or NULL for an event. */
    EventKind event;
    const char *name; /* NULL for anybody's. */
} NewsFilter;

/* Uses up the oldest that matches, so that one happening meets one wait. It looks from the number `*from` on,
 * and moves that past what it has seen. */
bool script_player_take(ScriptPlayer *player, const NewsFilter *filter, size_t *from);
