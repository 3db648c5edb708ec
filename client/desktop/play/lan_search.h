/* Looks for games on the local network. It broadcasts from lan_search_start until lan_search_stop. */
#pragma once

#include "common/net/status_query.h"

#define LAN_GAMES_MAX 32

typedef struct LanSearch {
    StatusQuery *query;
    Micros next_question, asked_at;
    size_t count;
    StatusReply games[LAN_GAMES_MAX];
    Micros heard_at[LAN_GAMES_MAX];
} LanSearch;

bool lan_search_start(LanSearch *search, Problem *problem);
void lan_search_stop(LanSearch *search);

/* Returns whether the list changed. */
bool lan_search_update(LanSearch *search, Micros now);

/* How long until the next update: briefly while answers are due, since the wait counts in their ping. */
Micros lan_search_wait(const LanSearch *search, Micros now);
