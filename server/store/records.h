/* The things that are stored. */
#pragma once

#include "common/base/list.h"
#include "common/crypto/keys.h"
#include "common/protocol/server_message.h"
#include "server/store/formats.h"

#define IGNORED_LIMIT 32

typedef struct IgnoredPlayer {
    uint64_t owner;       /* Follows from their key. */
    char name[NAME_SIZE]; /* As it was then. */
} IgnoredPlayer;

/* Those whom one player has chosen not to hear. */
typedef struct IgnoreList {
    size_t count;
    IgnoredPlayer players[IGNORED_LIMIT];
} IgnoreList;

typedef struct PlayerRecord {
    PublicKey key;
    char name[NAME_SIZE];
    bool has_hero;
    Hero hero;
    FormatResult hero_format; /* Unless it is FORMAT_READ, the record must not be stored over the real one. */
    bool is_known;            /* It has been let in with no sanction against new keys at its address. */
    IgnoreList ignored;
} PlayerRecord;

/* How many of the latest players can still be named once they have left. */
#define VISITORS_LIMIT 4096

typedef struct Visitor {
    PublicKey key;
    char name[NAME_SIZE];
    int64_t seen_at; /* Seconds since 1970. */
} Visitor;

/* A setting that an admin gave by command. */
typedef struct StoredSetting {
    char name[32];
    char value[CHAT_SIZE];
    bool is_set;
} StoredSetting;

typedef struct RunRecord {
    ScoreRow row;
    int64_t treasure;
    int64_t seconds;
    uint64_t seed;
    bool is_staged; /* It is answered with the high scores, but neither stored nor ranked. */
    Board board;
    int64_t
        earlier_score; /* If not 0, it replaces the run that was stored when it was won with this score. */
} RunRecord;

/* The world of a saved game, as the database holds it. Heroes are stored with their players. */
typedef struct SavedGame {
    uint8_t *bytes;
    size_t size;
    uint64_t seed; /* These two label it in lists of saves. */
    uint32_t round;
    int64_t saved_at; /* Seconds since 1970. Set by the store. */
} SavedGame;

/* A party's world, as the database holds it. */
typedef struct StoredWorld {
    uint32_t number;
    size_t size;
    uint8_t bytes[];
} StoredWorld;

/* The numbers are stored. */
typedef enum SanctionKind {
    SANCTION_BAN,
    SANCTION_MUTE,
    SANCTION_ADMIN,
    SANCTION_MODERATOR,
    SANCTION_ALLOW,
    SANCTION_KIND_COUNT
} SanctionKind;

static inline bool sanction_is_penalty(SanctionKind kind) {
    return kind == SANCTION_BAN || kind == SANCTION_MUTE;
}

static inline bool sanction_gives_rank(SanctionKind kind) {
    return kind == SANCTION_ADMIN || kind == SANCTION_MODERATOR;
}

#define FOR_EVER INT64_MAX

/* What an admin has decided about a key or an address. */
typedef struct Sanction {
    SanctionKind kind;
    char subject[sizeof(Fingerprint)]; /* A fingerprint, an ip_group_text or an ip_range_text. */
    char name[NAME_SIZE];              /* Of the player that it was aimed at, or empty. */
    int64_t until;                     /* Seconds since 1970, or FOR_EVER. */
    char reason[REASON_SIZE];
    char address[sizeof(Fingerprint)]; /* Where that player was, or empty. */
    int64_t new_keys_until;            /* So long, it also covers keys there that are not known. */
} Sanction;

/* For an IdMap. */
static inline uint64_t sanction_id(SanctionKind kind, const char *subject) {
    return hash_bytes(kind, subject, strlen(subject));
}
