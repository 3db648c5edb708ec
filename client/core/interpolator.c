#include "client/core/interpolator.h"

#include "common/protocol/input_packet.h"

#include <stdlib.h>
#include <string.h>

#define SAMPLES_KEPT ((VIEW_DELAY_LIMIT + SPARSE_DELAY_TICKS) / TICKS_PER_PACKET + 2)

#define UNITS_PER_CELL (1 << (32 - ENTITY_UNIT_SHIFT))
#define WALK_WRAP (1024U * UNITS_PER_CELL)

/* Nothing walks this far between two samples, so it was put there. */
#define TELEPORT_UNITS (4 * UNITS_PER_CELL)

#define NOT_YET INT64_MAX
#define DISTANT_PAST (INT64_MIN / 2)

typedef struct TrackShot {
    FractionalTick at;
    uint32_t x, y;
    uint8_t heading;
} TrackShot;

/* Each has the latest wound and shot as of its own time, as the next may be known before the view gets there.
 */
typedef struct TrackSample {
    FractionalTick at; /* When it is shown. */
    FractionalTick pose_since, hurt_at;
    TrackShot shot;
    uint32_t walked; /* In an entity's units. */
    Entity entity;
} TrackSample;

struct Track {
    EntityId id;
    uint8_t kind;
    uint8_t newest, count; /* Of the ring of samples. */
    bool was_held;
    Tick tick; /* Of the newest sample. */
    FractionalTick gone_at;
    TrackSample samples[SAMPLES_KEPT];
};

static int64_t units_between(const Entity *a, const Entity *b) {
    int64_t dx = llabs((int32_t)(b->x - a->x));
    int64_t dy = llabs((int32_t)(b->y - a->y));
    /* Within a few percent of the straight line. */
    return a->depth == b->depth ? MAX(dx, dy) + MIN(dx, dy) * 3 / 8 : TELEPORT_UNITS;
}

static Track *track_create(const Entity *entity, Tick tick) {
    Track *track = allocate(1, sizeof *track);
    track->id = entity->id;
    track->kind = entity->look.kind;
    track->count = 1;
    track->tick = tick;
    track->gone_at = NOT_YET;
    /* Anything else may have been there long before it came into view. */
    FractionalTick pose_since = thing_is(track->kind, CATEGORY_EFFECT) ? fractional_tick(tick) : DISTANT_PAST;
    track->samples[0] =
        (TrackSample){fractional_tick(tick), pose_since, DISTANT_PAST, {.at = DISTANT_PAST}, 0, *entity};
    return track;
}

static void track_add(Track *track, const Entity *entity, Tick tick, FractionalTick view) {
    track->gone_at = NOT_YET;
    if (entity->held) {
        track->was_held = true;
        return;
    }
    /* If it has been standing at its last sample for want of the next, it sets off from there now. Lost time
     * is made up at a pace that does not catch the eye. */
    TrackSample *last = &track->samples[track->newest];
    last->at = MAX(last->at, view);
    FractionalTick at = MAX(fractional_tick(tick + (track->was_held ? SPARSE_DELAY_TICKS : 0)),
                            last->at + fractional_tick(tick - track->tick) * 4 / 5);
    track->was_held = false;
    track->tick = tick;
    TrackSample sample = {
        at,
        entity->look.pose == last->entity.look.pose ? last->pose_since : at,
        last->hurt_at,
        last->shot,
        (uint32_t)(last->walked + MIN(units_between(&last->entity, entity), TELEPORT_UNITS)) % WALK_WRAP,
        *entity};
    if (entity->look.health < last->entity.look.health) {
        sample.hurt_at = at;
    }
    if (entity->shots != last->entity.shots) {
        sample.shot = (TrackShot){at, entity->x, entity->y, entity->heading};
    }
    track->newest = (uint8_t)((track->newest + 1) % SAMPLES_KEPT);
    track->count = (uint8_t)MIN(track->count + 1, SAMPLES_KEPT);
    track->samples[track->newest] = sample;
}

/* For a track that the snapshot does not list. Returns whether it is still needed. */
static bool track_lingers(Track *track, Tick tick, FractionalTick view, bool has_room) {
    track->gone_at = MIN(track->gone_at, MAX(fractional_tick(tick), track->samples[track->newest].at));
    if (has_room && view < track->gone_at) {
        return true;
    }
    free(track);
    return false;
}

void interpolator_add_snapshot(Interpolator *interpolator, const Snapshot *snapshot, FractionalTick view) {
    Track *merged[VIEW_ENTITIES_MAX];
    Tick tick = snapshot->head.tick;
    size_t count = 0;
    size_t lingering = 0;
    size_t next = 0;
    size_t listed = snapshot->head.entity_count;
    while (listed > 0 && entity_is_ghost(&snapshot->entities[listed - 1])) {
        listed--;
    }
    for (size_t old = 0; old < interpolator->count || next < listed;) {
        Track *track = old < interpolator->count ? interpolator->tracks[old] : NULL;
        const Entity *entity = next < listed ? &snapshot->entities[next] : NULL;
        if (track && (!entity || track->id < entity->id)) {
            if (track_lingers(track, tick, view, lingering < VIEW_ENTITIES_MAX - SNAPSHOT_MAX_ENTITIES)) {
                merged[count++] = track;
                lingering++;
            }
            old++;
        } else if (track && track->id == entity->id) {
            track_add(track, entity, tick, view);
            merged[count++] = track;
            old++;
            next++;
        } else if (entity) {
            /* A held entity's fields are stale, so its track waits for fresh ones. */
            if (!entity->held) {
                merged[count++] = track_create(entity, tick);
            }
            next++;
        }
    }
    memcpy(interpolator->tracks, merged, count * sizeof(Track *));
    interpolator->count = count;
}

static float age_of(FractionalTick then, FractionalTick view) {
    return then <= view ? MIN((float)(view - then) / FIXED_ONE, LONG_AGO) : LONG_AGO;
}

static bool track_sample(const Track *track, FractionalTick view, Position near, ViewEntity *shown) {
    const TrackSample *before = &track->samples[track->newest];
    const TrackSample *after = before;
    for (int back = 1; back < track->count && before->at > view; back++) {
        after = before;
        before = &track->samples[(track->newest + SAMPLES_KEPT - back) % SAMPLES_KEPT];
    }
    if (view >= track->gone_at || (before->at > view && track->count < SAMPLES_KEPT)) {
        return false;
    }
    const Entity *entity = &before->entity;
    Entity shooter = {.x = before->shot.x, .y = before->shot.y, .depth = entity->depth};
    *shown = (ViewEntity){.id = track->id,
                          .look = entity->look,
                          .position = entity_position(entity, near),
                          .heading = (Angle)(entity->heading << 8),
                          .walked = (float)before->walked / UNITS_PER_CELL,
                          .pose_age = age_of(before->pose_since, view),
                          .hurt_age = age_of(before->hurt_at, view),
                          .shot_age = age_of(before->shot.at, view),
                          .shot_origin = entity_position(&shooter, near),
                          .shot_heading = (Angle)(before->shot.heading << 8)};
    int64_t stride = units_between(entity, &after->entity);
    if (before->at < view && view < after->at && stride < TELEPORT_UNITS) {
        Fixed share = (Fixed)((double)(view - before->at) / (double)(after->at - before->at) * FIXED_ONE);
        Offset way = position_offset(shown->position, entity_position(&after->entity, near));
        shown->position = position_add(shown->position, offset_scale(way, share));
        shown->heading =
            (Angle)(shown->heading +
                    fixed_mul(angle_turn(shown->heading, (Angle)(after->entity.heading << 8)), share));
        shown->walked += (float)(stride * share) / FIXED_ONE / UNITS_PER_CELL;
    }
    return true;
}

size_t interpolator_sample(const Interpolator *interpolator, Category only, FractionalTick view,
                           Position near, ViewEntity *shown) {
    size_t count = 0;
    for (size_t i = 0; i < interpolator->count; i++) {
        const Track *track = interpolator->tracks[i];
        count += (only == CATEGORY_NONE || thing_is(track->kind, only)) &&
                 track_sample(track, view, near, &shown[count]);
    }
    return count;
}

void interpolator_clear(Interpolator *interpolator) {
    for (size_t i = 0; i < interpolator->count; i++) {
        free(interpolator->tracks[i]);
    }
    interpolator->count = 0;
}
