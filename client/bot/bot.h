/* A brain in place of a person. It drives any Client, and knows only what that client is told.
 *
 *     BotScratch *scratch = bot_scratch_create();
 *     Bot *bot = bot_create(&(BotDesc){.client = client, .scratch = scratch, .seed = 7});
 *     bot_update(bot, now);    and again at client_deadline(client), or sooner
 */
#pragma once

#include "client/bot/habit.h"
#include "client/core/client.h"

typedef enum BotBehaviour {
    BEHAVIOUR_PLAY,  /* Tries to win. */
    BEHAVIOUR_ROAM,  /* Moves, turns and fires without pause, near its party. */
    BEHAVIOUR_CROWD, /* The same, with everyone gathered in one place. */
    BEHAVIOUR_IDLE,  /* Stands still, but is ready to leave camp. */
    BEHAVIOUR_COUNT,
} BotBehaviour;

/* Working memory, which all the bots of one thread can share. */
typedef struct BotScratch BotScratch;

BotScratch *bot_scratch_create(void);
void bot_scratch_destroy(BotScratch *scratch);

typedef struct BotDesc {
    Client *client;      /* Borrowed. */
    BotScratch *scratch; /* Borrowed. */
    BotBehaviour behaviour;
    uint64_t seed;
    bool is_novice; /* Reacts later, aims worse, never gives ground, and dawdles. For judging balance. */
    BotHabit habit;
    ThingKind calling;       /* THING_NONE takes the one that the party lacks. */
    ThingKind shunned_relic; /* One that it never chooses, for judging its worth. */

    /* With BEHAVIOUR_PLAY: follows a person instead of the compass, and never takes the way down before them.
     */
    bool is_companion;
    bool answers; /* A companion says so when it takes an order. One of them is enough. */
    /* The person to follow. If empty or absent, it is the squad mate whose colour comes first. */
    char leader[NAME_SIZE];

    /* Optional. Is shown each message that the bot takes from its client. */
    void (*on_message)(void *owner, const ServerMessage *message);
    void *owner;
} BotDesc;

typedef struct BotCounts {
    uint64_t events[EVENT_KIND_COUNT]; /* That happened to this bot, of the kinds that a client is told. */
    Depth deepest;
} BotCounts;

typedef struct Bot Bot;

Bot *bot_create(const BotDesc *desc);
void bot_destroy(Bot *bot);

/* Thinks, calls client_update, takes the client's messages, and asks to restart when dead. */
void bot_update(Bot *bot, Micros now);

const BotCounts *bot_counts(const Bot *bot);
