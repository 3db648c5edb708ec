#include "client/core/playback.h"

#include "client/core/client_world.h"
#include "client/core/recorded_frame.h"

#include <stdlib.h>
#include <string.h>

/* A seek plays this much before its goal, so that whatever was moving or flashing there still is. */
#define RUN_UP_TICKS TICKS_PER_SECOND

#define EVENTS_KEPT 64

/* Those of all players between two frames. Any more are dropped. */
#define FRAME_EVENTS_MAX 8192

struct Playback {
    FILE *stream;
    RecordingReader *reader;
    PlaybackInfo info;
    RecordedEvent *marks;
    size_t mark_capacity;
    uint64_t marks_seen, mark_stride;

    FractionalTick moment;
    bool has_ended; /* The reader has no frame left. */
    char followed[NAME_SIZE];
    RecordedFrame frames[2];
    RecordedFrame *before, *after; /* The moment lies between them. */
    ClientWorld world;

    RecordedEvent frame_events[FRAME_EVENTS_MAX];
    size_t frame_event_count;
    Event events[EVENTS_KEPT];
    size_t events_added, events_taken;
    char name[NAME_SIZE];
};

static void take_mark(void *owner, const Record *record) {
    Playback *playback = owner;
    const RecordedEvent *mark = record->row;
    size_t *count = &playback->info.mark_count;
    if (mark->kind == EVENT_KIND_COUNT || (*count > 0 && mark->tick < playback->marks[*count - 1].tick) ||
        playback->marks_seen++ % playback->mark_stride != 0) {
        return;
    }
    if (*count == PLAYBACK_MARKS_MAX) {
        *count /= 2;
        playback->mark_stride *= 2;
        for (size_t i = 0; i < *count; i++) {
            playback->marks[i] = playback->marks[2 * i];
        }
    } else if (*count == playback->mark_capacity) {
        playback->mark_capacity = MAX(2 * *count, 64);
        playback->marks = reallocate(playback->marks, playback->mark_capacity, sizeof *mark);
    }
    RecordedEvent *kept = &playback->marks[(*count)++];
    *kept = *mark;
    text_clean(kept->name, sizeof kept->name, mark->name);
}

/* The followed player if they are there, else the one being watched, else the first. */
static EntityId choose_subject(const Playback *playback) {
    EntityId watched = playback->after->snapshot.head.status.subject;
    EntityId best = 0;
    int best_claim = 0;
    for (size_t i = 0; i < recording_row_count(playback->reader, TABLE_PLAYERS); i++) {
        uint64_t id;
        const RecordedPlayer *player = recording_row(playback->reader, TABLE_PLAYERS, i, &id);
        int claim = 1 + 2 * (strcmp(player->name, playback->followed) == 0) + (id == watched);
        if (claim > best_claim && id <= ENTITY_ID_MAX) {
            best = (EntityId)id;
            best_claim = claim;
        }
    }
    return best;
}

static bool is_in_squad(const RecordedFrame *frame, EntityId player) {
    bool found = false;
    for (size_t i = 0; i < SQUAD_SIZE; i++) {
        found |= frame->squad[i] == player;
    }
    return found;
}

/* A mate who has just left is only in the earlier frame, and one who has just joined only in the later. */
static void tell_events(Playback *playback) {
    EntityId subject = playback->after->snapshot.head.status.subject;
    for (size_t i = 0; i < playback->frame_event_count; i++) {
        const RecordedEvent *recorded = &playback->frame_events[i];
        bool is_own = recorded->player == subject;
        if (!is_own && (event_audience(recorded->kind) != AUDIENCE_SQUAD ||
                        !(is_in_squad(playback->before, recorded->player) ||
                          is_in_squad(playback->after, recorded->player)))) {
            continue;
        }
        playback->events_taken += playback->events_added - playback->events_taken == EVENTS_KEPT;
        Event *event = &playback->events[playback->events_added++ % EVENTS_KEPT];
        *event = (Event){.kind = recorded->kind,
                         .tick = recorded->tick,
                         .amount = recorded->amount,
                         .thing = recorded->thing};
        text_clean(event->name, sizeof event->name, is_own ? "" : recorded->name);
    }
}

static void show_frame(Playback *playback) {
    EntityId subject = choose_subject(playback);
    RecordedFrame *frame = playback->before;
    playback->before = playback->after;
    playback->after = frame;
    recorded_frame_gather(frame, playback->reader, subject);
    if (!playback->followed[0] && subject != 0) {
        memcpy(playback->followed, recorded_player(playback->reader, subject)->name, NAME_SIZE);
    }
    client_world_show(&playback->world, &frame->snapshot);
    tell_events(playback);
}

static void keep_event(Playback *playback, const RecordedEvent *event) {
    if (event->kind != EVENT_KIND_COUNT && event_audience(event->kind) != AUDIENCE_NOBODY &&
        playback->frame_event_count < FRAME_EVENTS_MAX) {
        RecordedEvent *kept = &playback->frame_events[playback->frame_event_count++];
        *kept = *event;
        kept->tick = recording_tick(playback->reader);
    }
}

/* Reads up to the next frame, past any segment that is damaged. Returns false if there is none. */
static bool read_frame(Playback *playback) {
    RecordingReader *reader = playback->reader;
    playback->frame_event_count = 0;
    for (;;) {
        Record record = recording_read(reader);
        if (record.kind == RECORD_FRAME) {
            return true;
        }
        if (record.kind == RECORD_ENTRY && record.table == TABLE_EVENTS) {
            keep_event(playback, record.row);
        } else if (record.kind >= RECORD_END) {
            Tick next = recording_segment_end(reader, recording_tick(reader));
            playback->info.is_damaged |= record.kind == RECORD_DAMAGED;
            if (next > playback->info.last_tick) {
                return false;
            }
            recording_seek(reader, next);
        }
    }
}

/* Frames before `first_shown` are read but not looked at. */
static void reach(Playback *playback, FractionalTick moment, Tick first_shown) {
    while (!playback->has_ended && (!playback->world.has_snapshot ||
                                    fractional_tick(playback->after->snapshot.head.tick) <= moment)) {
        playback->has_ended = !read_frame(playback);
        if (playback->has_ended ? !playback->world.has_snapshot
                                : recording_tick(playback->reader) >= first_shown) {
            show_frame(playback);
        }
    }
    /* A gap this long is a damaged part. */
    FractionalTick next = fractional_tick(playback->after->snapshot.head.tick);
    playback->moment = next - moment > fractional_tick(TICKS_PER_SECOND) ? next : moment;
    client_world_show_moment(&playback->world, playback->moment);
}

static FractionalTick within_ends(const Playback *playback, FractionalTick moment) {
    return CLAMP(moment, fractional_tick(playback->info.first_tick),
                 fractional_tick(playback->info.last_tick));
}

void playback_play(Playback *playback, FractionalTick span) {
    reach(playback, within_ends(playback, playback->moment + span), 0);
}

void playback_seek(Playback *playback, FractionalTick moment) {
    moment = within_ends(playback, moment);
    Tick first_shown = whole_tick(moment) - RUN_UP_TICKS;
    Tick reader_tick = recording_tick(playback->reader);
    if (playback->has_ended || reader_tick >= first_shown ||
        reader_tick < recording_segment_start(playback->reader, first_shown)) {
        recording_seek(playback->reader, first_shown);
    }
    playback->has_ended = playback->world.has_snapshot = false;
    reach(playback, moment, first_shown);
    playback->events_taken = playback->events_added;
}

Playback *playback_open(FILE *stream, const char *name, Problem *problem) {
    Playback *playback = allocate(1, sizeof *playback);
    playback->stream = stream;
    playback->mark_stride = 1;
    playback->before = &playback->frames[0];
    playback->after = &playback->frames[1];
    playback->reader = recording_reader_open(
        &(RecordingReaderDesc){stream, name, &recording_schema, take_mark, playback}, problem);
    if (!playback->reader) {
        playback_close(playback);
        return NULL;
    }
    const RecordingInfo *file = recording_info(playback->reader);
    PlaybackInfo *info = &playback->info;
    /* The very first frame is from before anybody had joined. */
    info->first_tick = MIN(file->origin.first_tick + TICKS_PER_FRAME, file->last_tick);
    info->last_tick = file->last_tick;
    info->is_cut_short = file->ending == RECORD_CUT_SHORT;
    info->is_damaged = file->ending == RECORD_DAMAGED;
    info->marks = playback->marks;
    playback_seek(playback, 0);
    return playback;
}

void playback_close(Playback *playback) {
    if (playback) {
        recording_reader_close(playback->reader);
        fclose(playback->stream);
        client_world_free(&playback->world);
        free(playback->marks);
        free(playback);
    }
}

const PlaybackInfo *playback_info(const Playback *playback) {
    return &playback->info;
}

FractionalTick playback_moment(const Playback *playback) {
    return playback->moment;
}

void playback_watch_another(Playback *playback, bool previous) {
    EntityId watched = playback->after->snapshot.head.status.subject;
    EntityId nearest = UINT32_MAX;
    for (size_t i = 0; i < recording_row_count(playback->reader, TABLE_PLAYERS); i++) {
        uint64_t id;
        const RecordedPlayer *player = recording_row(playback->reader, TABLE_PLAYERS, i, &id);
        /* By id, and round again. The watched player is furthest of all. */
        EntityId distance = (previous ? watched - (EntityId)id : (EntityId)id - watched) - 1;
        if (distance <= nearest) {
            nearest = distance;
            memcpy(playback->followed, player->name, NAME_SIZE);
        }
    }
    playback_seek(playback, playback->moment);
}

/* Ghosts are shown as they were recorded, and not as today's numbers would make them. */
static void restore_ghost(const Playback *playback, ViewGhost *ghost, Mode mode) {
    Tick first = playback->before->snapshot.head.tick;
    Tick last = playback->after->snapshot.head.tick;
    Fixed share =
        (Fixed)CLAMP((playback->moment - fractional_tick(first)) / MAX(last - first, 1), 0, FIXED_ONE);
    const RecordedGhost *before = recorded_frame_ghost(playback->before, ghost->ghost.key);
    const RecordedGhost *after = recorded_frame_ghost(playback->after, ghost->ghost.key);
    ghost->state =
        before ? before->state : ghost_undisturbed(&ghost->ghost, mode, whole_tick(playback->moment));
    ghost->radius = before ? before->radius : ghost_radius(&ghost->ghost, ghost->state, last);
    if (before && after && before->state.pose == after->state.pose) {
        ghost->radius += fixed_mul(after->radius - before->radius, share);
    }
}

void playback_view(const Playback *playback, View *view) {
    client_world_view(&playback->world, view);
    for (size_t i = 0; i < view->ghost_count; i++) {
        restore_ghost(playback, &view->ghosts[i], view->status.mode);
    }
}

bool playback_next_event(Playback *playback, Event *event) {
    const Event *next = &playback->events[playback->events_taken % EVENTS_KEPT];
    if (playback->events_taken == playback->events_added || fractional_tick(next->tick) > playback->moment) {
        return false;
    }
    *event = *next;
    playback->events_taken++;
    return true;
}

const char *playback_player_name(Playback *playback, EntityId id) {
    const RecordedPlayer *player = recorded_player(playback->reader, id);
    text_clean(playback->name, sizeof playback->name, player ? player->name : "");
    return playback->name;
}

static ScoreRow score_row(const RecordedPlayer *player) {
    const HeroSheet *sheet = &player->status.sheet;
    ScoreRow row = {.score = sheet->score,
                    .kills = sheet->kills,
                    .level = sheet->level,
                    .depth = player->status.body.position.depth};
    text_clean(row.name, sizeof row.name, player->name);
    return row;
}

ScoreTable playback_scores(const Playback *playback) {
    const RecordedPlayer *own =
        recorded_player(playback->reader, playback->after->snapshot.head.status.subject);
    ScoreTable table = {.total = (uint32_t)recording_row_count(playback->reader, TABLE_PLAYERS)};
    const RecordedPlayer *best[SCOREBOARD_ROWS + 1];
    bool is_past_own = false;
    for (size_t i = 0; i < table.total; i++) {
        uint64_t id;
        const RecordedPlayer *player = recording_row(playback->reader, TABLE_PLAYERS, i, &id);
        size_t place = table.count;
        for (; place > 0 && best[place - 1]->status.sheet.score < player->status.sheet.score; place--) {
            best[place] = best[place - 1];
        }
        best[place] = player;
        table.count = (uint8_t)MIN(table.count + 1, SCOREBOARD_ROWS);
        /* Of equal scores, the earlier row ranks higher. */
        table.own_rank += own && player->status.sheet.score >= own->status.sheet.score + is_past_own;
        is_past_own |= own && player == own;
    }
    for (size_t i = 0; i < table.count; i++) {
        table.rows[i] = score_row(best[i]);
    }
    table.own = own ? score_row(own) : table.own;
    return table;
}
