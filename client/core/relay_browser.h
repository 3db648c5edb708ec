/* Asks some relays again and again for the games that they list. It never waits. */
#pragma once

#include "client/core/relay_bookmarks.h"
#include "common/net/control.h"
#include "common/os/clock.h"

/* So that one relay cannot crowd out the others. */
#define GAMES_PER_RELAY 512

typedef struct ListedGame {
    ServerStatus status; /* Safe to show. */
    Micros ping;         /* To the relay, and from there to the server. */
    Micros heard_at;
    uint16_t first_players; /* When it was first seen. An order by this holds still under the pointer. */
} ListedGame;

typedef enum BrowsedState {
    BROWSED_ASKING,
    BROWSED_ANSWERS,
    BROWSED_SILENT,
    BROWSED_UNKNOWN_NAME
} BrowsedState;

typedef struct BrowsedRelay {
    Way way;
    BrowsedState state;
    Micros ping;
    size_t game_count;
    ListedGame games[GAMES_PER_RELAY];
} BrowsedRelay;

typedef struct RelayBrowser RelayBrowser;

/* Takes up to RELAYS_MAX. Returns NULL on failure. */
RelayBrowser *relay_browser_create(const Way *relays, size_t count, Problem *problem);

/* This and the next three take NULL as a browser of no relays. */
void relay_browser_destroy(RelayBrowser *browser);

/* Returns whether there is news. */
bool relay_browser_update(RelayBrowser *browser, Micros now);

/* How long until the next update: briefly while answers are due, since the wait counts in their ping. */
Micros relay_browser_wait(const RelayBrowser *browser, Micros now);

size_t relay_browser_count(const RelayBrowser *browser);
const BrowsedRelay *relay_browser_relay(const RelayBrowser *browser, size_t index);
