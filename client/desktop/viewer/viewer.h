/* One recording being watched: opening it, and where and how fast it plays. */
#pragma once

#include "client/core/effects.h"
#include "client/core/playback.h"
#include "client/desktop/draw/canvas.h"
#include "client/desktop/play/explored.h"
#include "common/os/file.h"
#include "common/os/task.h"

#include <stdatomic.h>

/* What the thread that opens the file shares with the viewer. */
typedef struct ViewerOpening {
    Path file;
    atomic_bool is_cancelled;
    atomic_int percent_converted; /* -1 unless it is from 0.1.0. */
    Playback *playback;
    Problem problem; /* With a playback, a warning if it is not empty. */
} ViewerOpening;

typedef struct Viewer {
    ViewerOpening opening;
    Task *opener;
    bool has_failed;
    Problem problem; /* Why it failed, or a warning for the caller to show and clear. */
    bool has_warned;

    Playback *playback; /* NULL until the file is open. */
    View view;
    Effects effects;
    bool must_recall; /* What was left by the fights before a jump. It waits for the controls to be let go. */
    Explored explored;
    Micros next_sweep;
    Micros now;      /* Runs with the recording, but never back. */
    bool has_jumped; /* For the caller to clear. */
    bool is_paused;
    int speed_percent;

    /* The watched player's marks, and the chief ones of their squad, in order of time. */
    const RecordedEvent **marks;
    size_t mark_count;
    uint64_t marks_owners; /* A hash of whose they are. */
    char watched_name[NAME_SIZE];

    /* The controls. */
    Point pointer; /* In units. */
    bool has_pointer, is_dragging;
    Micros winding_for; /* How long a key that winds has been held. */
    Micros last_touch;  /* In real time. */
} Viewer;

/* Never waits: the file is opened, and converted if need be, on another thread. */
Viewer *viewer_start(const char *path);
void viewer_end(Viewer *viewer);

/* Plays on for a span of real time, which may be 0. */
void viewer_update(Viewer *viewer, Micros elapsed);

/* The rest need the file to be open. */

bool viewer_is_at_end(const Viewer *viewer);
bool viewer_is_playing(const Viewer *viewer);

/* At the end, it starts again. */
void viewer_toggle_pause(Viewer *viewer);
void viewer_change_speed(Viewer *viewer, bool faster);
void viewer_watch_another(Viewer *viewer, bool previous);

void viewer_seek(Viewer *viewer, FractionalTick moment);
void viewer_skip(Viewer *viewer, Micros span);

/* Goes to a little before the mark, so that it can be seen to happen. */
void viewer_seek_mark(Viewer *viewer, const RecordedEvent *mark);
void viewer_skip_to_mark(Viewer *viewer, bool previous);

/* From 0 at the start to 1 at the end, and back. */
float viewer_share_at(const Viewer *viewer, FractionalTick moment);
FractionalTick viewer_moment_at(const Viewer *viewer, float share);
