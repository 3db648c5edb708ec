/* What one player could see in a frame of a recording, in the form that a server would have sent it. */
#pragma once

#include "common/protocol/recording/reader.h"
#include "common/protocol/recording/tables.h"
#include "common/protocol/snapshot.h"

typedef struct FrameGhost {
    uint64_t key;
    RecordedGhost recorded;
} FrameGhost;

typedef struct RecordedFrame {
    Snapshot snapshot;
    EntityId squad[SQUAD_SIZE]; /* The subject's, with 0 after the last. */
    size_t ghost_count;
    FrameGhost ghosts[GHOSTS_NEAR_MAX]; /* The disturbed ones in view. */
} RecordedFrame;

/* NULL if the reader's frame has no such player. */
const RecordedPlayer *recorded_player(const RecordingReader *reader, EntityId id);

/* From the reader's frame. If the subject is not in it, there is nothing to see. */
void recorded_frame_gather(RecordedFrame *frame, const RecordingReader *reader, EntityId subject);

/* NULL if the ghost was undisturbed. */
const RecordedGhost *recorded_frame_ghost(const RecordedFrame *frame, uint64_t key);
