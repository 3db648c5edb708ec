/* Shows a recording through any player's eyes, at any moment. It needs no server and none of the rules. */
#pragma once

#include "client/core/view.h"
#include "common/protocol/recording/tables.h"

#include <stdio.h>

/* A file with more keeps an even share of them. */
#define PLAYBACK_MARKS_MAX 262144

typedef struct PlaybackInfo {
    Tick first_tick, last_tick;
    bool is_cut_short;
    bool is_damaged;            /* Damage may be found only when its place is played. It is then skipped. */
    const RecordedEvent *marks; /* In order of time. */
    size_t mark_count;
} PlaybackInfo;

typedef struct Playback Playback;

/* Takes over the stream, even on failure. `name` is for messages. The playback stands at the start. */
Playback *playback_open(FILE *stream, const char *name, Problem *problem);
void playback_close(Playback *playback);

const PlaybackInfo *playback_info(const Playback *playback);
FractionalTick playback_moment(const Playback *playback);

/* Both stop at the ends. Only playing gives events, and it takes time in proportion to the span. */
void playback_play(Playback *playback, FractionalTick span);
void playback_seek(Playback *playback, FractionalTick moment);

/* Moves to the next or previous player's eyes. That player is followed from then on whenever they are there.
 */
void playback_watch_another(Playback *playback, bool previous);

/* The view lasts until the playback next moves. Its status has the watched hero's own stage of life. */
void playback_view(const Playback *playback, View *view);

/* What the watched player was told, in order, and an event not before its picture. */
bool playback_next_event(Playback *playback, Event *event);

/* Empty for one who is not there. Lasts until the next call. */
const char *playback_player_name(Playback *playback, EntityId id);

/* The players who are there, with the watched one as its own. */
ScoreTable playback_scores(const Playback *playback);
