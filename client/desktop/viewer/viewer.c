#include "client/desktop/viewer/viewer.h"

#include "server/server.h"

#include <stdlib.h>
#include <string.h>

#define SLOWEST_PERCENT 25
#define FASTEST_PERCENT 1600
#define MARK_LEAD_TICKS (3 * TICKS_PER_SECOND)
#define RECALL_STEP_TICKS 5
#define SWEEP_PERIOD (50 * MILLISECOND)

/* After a stall it goes on from where it was, and does not catch up. */
#define LONGEST_STEP (100 * MILLISECOND)

static bool note_progress(void *owner, int percent) {
    ViewerOpening *opening = owner;
    opening->percent_converted = percent;
    return !opening->is_cancelled;
}

static void open_file(void *data) {
    ViewerOpening *opening = *(ViewerOpening **)data;
    FILE *stream = recording_open_converted(opening->file.text, note_progress, opening, &opening->problem);
    opening->playback = stream ? playback_open(stream, opening->file.text, &opening->problem) : NULL;
}

Viewer *viewer_start(const char *path) {
    Viewer *viewer = allocate(1, sizeof *viewer);
    ViewerOpening *opening = &viewer->opening;
    opening->file = path_of(path);
    opening->percent_converted = -1;
    viewer->speed_percent = 100;
    viewer->now = SECOND;
    viewer->opener = task_start(open_file, &opening, sizeof(ViewerOpening *));
    return viewer;
}

void viewer_end(Viewer *viewer) {
    viewer->opening.is_cancelled = true;
    task_finish(&viewer->opener);
    playback_close(viewer->opening.playback);
    explored_clear(&viewer->explored);
    free(viewer->marks);
    free(viewer);
}

static void choose_marks(Viewer *viewer) {
    const View *view = &viewer->view;
    char mates[SQUAD_SIZE][NAME_SIZE];
    size_t mate_count = 0;
    text_copy(viewer->watched_name, NAME_SIZE, playback_player_name(viewer->playback, view->status.subject));
    uint64_t owners = hash_bytes(1, viewer->watched_name, strlen(viewer->watched_name));
    for (const ViewEntity *seen = view->things;
         seen < view->things + view->thing_count && mate_count < SQUAD_SIZE; seen++) {
        if (seen->look.is_mate) {
            text_copy(mates[mate_count++], NAME_SIZE, playback_player_name(viewer->playback, seen->id));
            owners = hash_add(owners, seen->id);
        }
    }
    if (owners == viewer->marks_owners) {
        return;
    }
    const PlaybackInfo *info = playback_info(viewer->playback);
    viewer->marks_owners = owners;
    viewer->mark_count = 0;
    for (size_t i = 0; i < info->mark_count; i++) {
        const RecordedEvent *mark = &info->marks[i];
        bool is_shown = strcmp(mark->name, viewer->watched_name) == 0;
        for (size_t mate = 0; mate < mate_count && event_audience(mark->kind) == AUDIENCE_SQUAD; mate++) {
            is_shown |= strcmp(mark->name, mates[mate]) == 0;
        }
        if (is_shown || (view->status.subject == 0 && mark->kind == EVENT_JOINED)) {
            viewer->marks[viewer->mark_count++] = mark;
        }
    }
}

static void look(Viewer *viewer) {
    playback_view(viewer->playback, &viewer->view);
    /* Played fast, the flashes of wounds would come often enough to be a strobe. */
    viewer->view.negative &= viewer->speed_percent <= 100 && !viewer->is_dragging && viewer->winding_for == 0;
    choose_marks(viewer);
    if (viewer->view.status.subject != 0 && (viewer->has_jumped || viewer->now >= viewer->next_sweep)) {
        viewer->next_sweep = viewer->now + SWEEP_PERIOD;
        explored_sweep(&viewer->explored, &viewer->view);
    }
    if (playback_info(viewer->playback)->is_damaged && !viewer->has_warned) {
        viewer->has_warned = true;
        problem_set(&viewer->problem, "part of this recording is damaged, and is left out");
    }
}

/* Plays the time before this moment again, unseen, for the marks and remains that it left. */
static void recall_effects(Viewer *viewer) {
    Playback *playback = viewer->playback;
    FractionalTick goal = playback_moment(playback);
    playback_seek(playback, goal - fractional_tick(MARK_SECONDS * TICKS_PER_SECOND));
    viewer->effects = (Effects){0};
    while (playback_moment(playback) < goal) {
        playback_play(playback, MIN(fractional_tick(RECALL_STEP_TICKS), goal - playback_moment(playback)));
        playback_view(playback, &viewer->view);
        effects_update(&viewer->effects, &viewer->view);
    }
    for (Event old; playback_next_event(playback, &old);) {
    }
    viewer->must_recall = false;
    look(viewer);
}

static void land_after_jump(Viewer *viewer) {
    viewer->effects = (Effects){0};
    viewer->has_jumped = viewer->must_recall = true;
    look(viewer);
}

static void take_opened(Viewer *viewer) {
    task_finish(&viewer->opener);
    viewer->playback = viewer->opening.playback;
    viewer->problem = viewer->opening.problem;
    viewer->has_failed = !viewer->playback;
    if (viewer->playback) {
        viewer->marks = allocate(playback_info(viewer->playback)->mark_count + 1, sizeof(RecordedEvent *));
        look(viewer);
    }
}

void viewer_update(Viewer *viewer, Micros elapsed) {
    if (task_result(viewer->opener)) {
        take_opened(viewer);
        return;
    }
    if (viewer->must_recall && !viewer->is_dragging && viewer->winding_for == 0) {
        viewer->has_jumped = true;
        recall_effects(viewer);
    }
    if (viewer->playback && viewer_is_playing(viewer) && elapsed > 0) {
        Micros span = MIN(elapsed, LONGEST_STEP) * viewer->speed_percent / 100;
        viewer->now += span;
        playback_play(viewer->playback, fractional_from_micros(span));
        look(viewer);
    }
}

bool viewer_is_at_end(const Viewer *viewer) {
    return playback_moment(viewer->playback) >= fractional_tick(playback_info(viewer->playback)->last_tick);
}

bool viewer_is_playing(const Viewer *viewer) {
    return !viewer->is_paused && !viewer->is_dragging && viewer->winding_for == 0 &&
           !viewer_is_at_end(viewer);
}

void viewer_toggle_pause(Viewer *viewer) {
    viewer->is_paused = !viewer->is_paused && !viewer_is_at_end(viewer);
    if (viewer_is_at_end(viewer)) {
        viewer_seek(viewer, 0);
    }
}

void viewer_change_speed(Viewer *viewer, bool faster) {
    int speed = faster ? viewer->speed_percent * 2 : viewer->speed_percent / 2;
    viewer->speed_percent = CLAMP(speed, SLOWEST_PERCENT, FASTEST_PERCENT);
}

void viewer_watch_another(Viewer *viewer, bool previous) {
    playback_watch_another(viewer->playback, previous);
    land_after_jump(viewer);
}

void viewer_seek(Viewer *viewer, FractionalTick moment) {
    playback_seek(viewer->playback, moment);
    land_after_jump(viewer);
}

void viewer_skip(Viewer *viewer, Micros span) {
    viewer_seek(viewer, playback_moment(viewer->playback) + fractional_from_micros(span));
}

void viewer_seek_mark(Viewer *viewer, const RecordedEvent *mark) {
    viewer_seek(viewer, fractional_tick(mark->tick - MARK_LEAD_TICKS));
}

void viewer_skip_to_mark(Viewer *viewer, bool previous) {
    /* Marks within a second of the one just reached count as that one, and so does the second after it. */
    Tick here = whole_tick(playback_moment(viewer->playback)) + MARK_LEAD_TICKS;
    size_t next = 0;
    while (next < viewer->mark_count &&
           viewer->marks[next]->tick < here + (previous ? -1 : 1) * TICKS_PER_SECOND) {
        next++;
    }
    if (previous ? next > 0 : next < viewer->mark_count) {
        viewer_seek_mark(viewer, viewer->marks[next - previous]);
    } else {
        viewer_seek(viewer, viewer_moment_at(viewer, previous ? 0 : 1));
    }
}

float viewer_share_at(const Viewer *viewer, FractionalTick moment) {
    const PlaybackInfo *info = playback_info(viewer->playback);
    double share = (double)(moment - fractional_tick(info->first_tick)) /
                   (double)fractional_tick(MAX(info->last_tick - info->first_tick, 1));
    return (float)CLAMP(share, 0, 1);
}

FractionalTick viewer_moment_at(const Viewer *viewer, float share) {
    const PlaybackInfo *info = playback_info(viewer->playback);
    return fractional_tick(info->first_tick) +
           (FractionalTick)((double)CLAMP(share, 0, 1) *
                            (double)fractional_tick(info->last_tick - info->first_tick));
}
