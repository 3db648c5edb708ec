/* Things that happen to a player and are worth a word. */
#pragma once

/* Who is told, besides the server's log. */
typedef enum Audience { AUDIENCE_NOBODY, AUDIENCE_PLAYER, AUDIENCE_SQUAD } Audience;

/* Kind, its name in logs and scripts, its audience. The order is part of the protocol. */
#define EVENT_KINDS(X)                                                                                       \
    X(EVENT_JOINED, "joined", AUDIENCE_SQUAD)                                                                \
    X(EVENT_LEFT, "left", AUDIENCE_SQUAD)                                                                    \
    X(EVENT_HIT, "hit", AUDIENCE_NOBODY)       /* amount: damage dealt */                                    \
    X(EVENT_DAMAGE, "damage", AUDIENCE_NOBODY) /* amount: health lost */                                     \
    X(EVENT_KILL, "kill", AUDIENCE_PLAYER)     /* amount: score */                                           \
    X(EVENT_BANISH, "banish", AUDIENCE_PLAYER) /* amount: score */                                           \
    X(EVENT_LEVEL, "level", AUDIENCE_PLAYER)   /* amount: the new level */                                   \
    X(EVENT_FALL, "fall", AUDIENCE_SQUAD)                                                                    \
    X(EVENT_REVIVAL, "revival", AUDIENCE_SQUAD)                                                              \
    X(EVENT_DEATH, "death", AUDIENCE_SQUAD) /* amount: the run's score */                                    \
    X(EVENT_RESTART, "restart", AUDIENCE_SQUAD)                                                              \
    X(EVENT_ROUND, "round", AUDIENCE_PLAYER)   /* amount: the new round's number */                          \
    X(EVENT_POTION, "potion", AUDIENCE_PLAYER) /* amount: healing */                                         \
    X(EVENT_SPRING, "spring", AUDIENCE_PLAYER) /* amount: healing */                                         \
    X(EVENT_KEY, "key", AUDIENCE_SQUAD)                                                                      \
    X(EVENT_CHEST, "chest", AUDIENCE_SQUAD) /* amount: score */                                              \
    X(EVENT_TRAP_NOTICED, "trap-noticed", AUDIENCE_PLAYER)                                                   \
    X(EVENT_TRAP_DISARMED, "trap-disarmed", AUDIENCE_PLAYER)                                                 \
    X(EVENT_TRAP_SPRUNG, "trap-sprung", AUDIENCE_PLAYER)                                                     \
    X(EVENT_DESCENT, "descent", AUDIENCE_PLAYER) /* amount: the new depth */                                 \
    X(EVENT_MARK, "mark", AUDIENCE_SQUAD)                                                                    \
    X(EVENT_PICK_UP, "pick-up", AUDIENCE_PLAYER) /* Of a thing with no event of its own. */                  \
    X(EVENT_CAMP, "camp", AUDIENCE_SQUAD)        /* amount: the treasure that they brought down */           \
    X(EVENT_READY, "ready", AUDIENCE_SQUAD)                                                                  \
    X(EVENT_LANDING, "landing", AUDIENCE_PLAYER) /* amount: the depth */                                     \
    X(EVENT_OIL, "oil", AUDIENCE_PLAYER)         /* amount: seconds, found, bought or given by a mate */     \
    X(EVENT_SNUFFED, "snuffed", AUDIENCE_PLAYER)                                                             \
    X(EVENT_DRAINED, "drained", AUDIENCE_PLAYER) /* A ghost begins to drink their oil. */                    \
    X(EVENT_DIMMED, "dimmed", AUDIENCE_PLAYER)                                                               \
    X(EVENT_RESISTED, "resisted", AUDIENCE_PLAYER) /* amount: 1 if it is news, and else 0 */                 \
    X(EVENT_CALLED, "called", AUDIENCE_SQUAD)      /* amount: the hunters that were set on them */           \
    X(EVENT_RELIT, "relit", AUDIENCE_PLAYER)                                                                 \
    X(EVENT_KINDLED, "kindled", AUDIENCE_SQUAD) /* amount: the beacons that are still cold */                \
    X(EVENT_TAKE_UP, "take-up", AUDIENCE_SQUAD)                                                              \
    X(EVENT_GATE, "gate", AUDIENCE_PLAYER)                                                                   \
    X(EVENT_UNBARRED, "unbarred", AUDIENCE_PLAYER)                                                           \
    X(EVENT_GLOAM, "gloam", AUDIENCE_PLAYER)                                                                 \
    X(EVENT_WISP, "wisp", AUDIENCE_SQUAD)                                                                    \
    X(EVENT_RETURN, "return", AUDIENCE_SQUAD)                                                                \
    X(EVENT_ABILITY, "ability", AUDIENCE_PLAYER)                                                             \
    X(EVENT_WARDED, "warded", AUDIENCE_PLAYER)   /* amount: the harm that a ward stopped */                  \
    X(EVENT_CHOICE, "choice", AUDIENCE_SQUAD)    /* amount: the price of the card */                         \
    X(EVENT_RELIC, "relic", AUDIENCE_PLAYER)     /* It is at work. */                                        \
    X(EVENT_GIVE_UP, "give-up", AUDIENCE_PLAYER) /* amount: those who have yet to agree */                   \
    X(EVENT_RISE, "rise", AUDIENCE_PLAYER)                                                                   \
    X(EVENT_HALL, "hall", AUDIENCE_SQUAD)                                                                    \
    X(EVENT_WARDEN, "warden", AUDIENCE_PLAYER)             /* It wakes. */                                   \
    X(EVENT_WARDEN_PHASE, "warden-phase", AUDIENCE_PLAYER) /* amount: the new phase, from 1 */               \
    X(EVENT_WARDEN_DOWN, "warden-down", AUDIENCE_PLAYER)                                                     \
    X(EVENT_VICTORY, "victory", AUDIENCE_PLAYER)       /* amount: the run's score */                         \
    X(EVENT_HOMECOMING, "homecoming", AUDIENCE_PLAYER) /* amount: the run's score */

typedef enum EventKind {
#define AS_KIND(kind, name, audience) kind,
    EVENT_KINDS(AS_KIND)
#undef AS_KIND
        EVENT_KIND_COUNT
} EventKind;

const char *event_name(EventKind kind);
Audience event_audience(EventKind kind);
