/* A read-only look at a data folder, for lists of saves. A server may be using the folder. */
#pragma once

#include "common/crypto/keys.h"
#include "common/protocol/server_message.h"

typedef struct HeroSummary {
    char name[NAME_SIZE];
    Depth depth;
    uint16_t level;
    int64_t score;
    bool is_alive; /* Or could yet be revived. */
} HeroSummary;

typedef struct SaveSummary {
    bool is_in_use;   /* By a running server. */
    bool has_save;    /* Those down to `day` are for a save. */
    int64_t saved_at; /* Seconds since 1970. */
    uint64_t seed;    /* Of the first round. */
    uint32_t round;
    Mode mode;
    Tier tier;
    Day day;
    bool has_hero;
    HeroSummary hero;
} SaveSummary;

/* `player` may be NULL. A folder that is missing or empty has nothing, which is no failure. One that is
 * damaged or from a newer version fails. Waits for the disk, usually for about a millisecond. */
bool save_summary_read(const char *folder, const PublicKey *player, SaveSummary *summary, Problem *problem);
