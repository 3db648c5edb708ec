/* Plays a recording into a game, checking its hashes on the way. */
#pragma once

#include "server/game/game.h"

#include <stdio.h>

typedef enum PlaybackResult {
    PLAYBACK_STEPPED,
    PLAYBACK_ENDED,
    PLAYBACK_CUT_SHORT, /* All before the cut was good. */
    PLAYBACK_FAILED,    /* Damaged, or the game went another way. */
} PlaybackResult;

typedef struct PlaybackCounts {
    uint64_t ticks, joins, hashes;
    uint64_t last_hash;
} PlaybackCounts;

typedef struct Playback Playback;

Playback *playback_open(const char *path, Problem *problem);

/* Takes over the stream, even on failure. `name` is for messages. */
Playback *playback_from_stream(FILE *stream, const char *name, Problem *problem);

/* Destroys its game too. */
void playback_close(Playback *playback);

Game *playback_game(const Playback *playback);
PlaybackCounts playback_counts(const Playback *playback);

/* Plays one tick. After any other result, it gives that again. `problem` is set with PLAYBACK_FAILED. */
PlaybackResult playback_step(Playback *playback, Problem *problem);
