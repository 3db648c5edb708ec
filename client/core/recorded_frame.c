#include "client/core/recorded_frame.h"

#include "common/base/id_map.h"

#include <stdlib.h>
#include <string.h>

/* The rest of a snapshot is kept for ghosts. */
#define THINGS_IN_VIEW (SNAPSHOT_MAX_ENTITIES - 32)

typedef struct Nearest {
    Position centre;
    size_t count;
    int64_t squares[THINGS_IN_VIEW]; /* Rising. */
    Entity *entities;
} Nearest;

const RecordedPlayer *recorded_player(const RecordingReader *reader, EntityId id) {
    for (size_t i = 0; id != 0 && i < recording_row_count(reader, TABLE_PLAYERS); i++) {
        uint64_t key;
        const RecordedPlayer *player = recording_row(reader, TABLE_PLAYERS, i, &key);
        if (key == id) {
            return player;
        }
    }
    return NULL;
}

const RecordedGhost *recorded_frame_ghost(const RecordedFrame *frame, uint64_t key) {
    for (size_t i = 0; i < frame->ghost_count; i++) {
        if (frame->ghosts[i].key == key) {
            return &frame->ghosts[i].recorded;
        }
    }
    return NULL;
}

/* What is the squad's own is listed wherever it is. A thing of a kind that this build lacks is left out. */
static void offer(Nearest *nearest, Entity entity, Position position, bool is_own) {
    int64_t square = is_own ? -1 : position_square(nearest->centre, position);
    size_t last = THINGS_IN_VIEW - 1;
    if (square > fixed_square(VIEW_DISTANCE) || (nearest->count > last && square >= nearest->squares[last]) ||
        entity.id == 0 || entity_is_ghost(&entity) || entity.look.kind == THING_NONE ||
        thing_is(entity.look.kind, CATEGORY_GHOST)) {
        return;
    }
    size_t place = MIN(nearest->count, last);
    nearest->count = place + 1;
    for (; place > 0 && nearest->squares[place - 1] > square; place--) {
        nearest->squares[place] = nearest->squares[place - 1];
        nearest->entities[place] = nearest->entities[place - 1];
    }
    nearest->squares[place] = square;
    nearest->entities[place] = entity;
}

static void gather_things(RecordedFrame *frame, const RecordingReader *reader,
                          const RecordedPlayer *subject) {
    Nearest nearest = {.centre = subject->status.body.position, .entities = frame->snapshot.entities};
    size_t mates = 0;
    uint64_t key;
    for (size_t i = 0; i < recording_row_count(reader, TABLE_PLAYERS); i++) {
        const RecordedPlayer *player = recording_row(reader, TABLE_PLAYERS, i, &key);
        if (player->world != subject->world) {
            continue;
        }
        const Body *body = &player->status.body;
        Entity entity = entity_of_thing((EntityId)key, player->look, body->position, body->heading);
        entity.shots = player->shots;
        entity.look.is_mate = player->squad == subject->squad && mates < SQUAD_SIZE;
        if (entity.look.is_mate) {
            frame->squad[mates++] = entity.id;
        }
        if (player != subject && (entity.look.is_mate || player->look.pose != POSE_SPENT)) {
            offer(&nearest, entity, body->position, entity.look.is_mate);
        }
    }
    for (size_t i = 0; i < recording_row_count(reader, TABLE_THINGS); i++) {
        const RecordedThing *thing = recording_row(reader, TABLE_THINGS, i, &key);
        if (thing->world == subject->world && (thing->squad == 0 || thing->squad == subject->squad)) {
            offer(&nearest, entity_of_thing((EntityId)key, thing->look, thing->position, thing->heading),
                  thing->position, thing->squad != 0);
        }
    }
    frame->snapshot.head.entity_count = (uint16_t)nearest.count;
}

static void gather_ghosts(RecordedFrame *frame, const RecordingReader *reader, uint32_t world) {
    SnapshotHead *head = &frame->snapshot.head;
    GhostSighting near[GHOSTS_NEAR_MAX];
    size_t count = ghosts_near(head->status.maze.seed, head->status.body.position, VIEW_DISTANCE + FIXED_ONE,
                               head->tick, near, COUNT_OF(near));
    IdMap near_by_key = {0};
    for (size_t i = 0; i < count; i++) {
        id_map_put(&near_by_key, near[i].ghost.key, &near[i].ghost);
    }
    for (size_t i = 0; i < recording_row_count(reader, TABLE_GHOSTS); i++) {
        uint64_t key;
        const RecordedGhost *recorded = recording_row(reader, TABLE_GHOSTS, i, &key);
        key -= world;
        const Ghost *ghost = recorded->world == world ? id_map_get(&near_by_key, key) : NULL;
        if (!ghost || !thing_is(recorded->state.kind, CATEGORY_GHOST)) {
            continue;
        }
        id_map_remove(&near_by_key, key);
        frame->ghosts[frame->ghost_count++] = (FrameGhost){key, *recorded};
        if (head->entity_count < SNAPSHOT_MAX_ENTITIES) {
            frame->snapshot.entities[head->entity_count++] =
                entity_of_ghost(ghost, recorded->state, recorded->shove);
        }
    }
    id_map_free(&near_by_key);
}

static void gather_doors(SnapshotHead *head, const RecordingReader *reader, uint32_t world) {
    /* A view is as wide as a sector, so it touches two by two of them. */
    Cell corner =
        sector_of(cell_shift(position_cell(head->status.body.position), -SECTOR_SIZE / 2, -SECTOR_SIZE / 2));
    for (size_t i = 0; i < recording_row_count(reader, TABLE_DOORS); i++) {
        uint64_t key;
        const RecordedDoors *recorded = recording_row(reader, TABLE_DOORS, i, &key);
        const VaultDoors *doors = &recorded->doors;
        if (recorded->world == world && doors->sector.depth == corner.depth &&
            doors->sector.x - corner.x <= SECTOR_SIZE && doors->sector.y - corner.y <= SECTOR_SIZE) {
            head->doors[snapshot_vault_index(doors->sector)] = *doors;
        }
    }
}

static int compare_ids(const void *a, const void *b) {
    EntityId first = ((const Entity *)a)->id;
    EntityId second = ((const Entity *)b)->id;
    return (first > second) - (first < second);
}

static void order_by_id(Snapshot *snapshot) {
    qsort(snapshot->entities, snapshot->head.entity_count, sizeof(Entity), compare_ids);
    uint16_t kept = 0;
    for (size_t i = 0; i < snapshot->head.entity_count; i++) {
        if (kept == 0 || snapshot->entities[kept - 1].id != snapshot->entities[i].id) {
            snapshot->entities[kept++] = snapshot->entities[i];
        }
    }
    snapshot->head.entity_count = kept;
}

void recorded_frame_gather(RecordedFrame *frame, const RecordingReader *reader, EntityId subject) {
    const RecordedPlayer *player = recorded_player(reader, subject);
    SnapshotHead *head = &frame->snapshot.head;
    *head = (SnapshotHead){.tick = recording_tick(reader),
                           .status = {.maze = {0, FIXED_ONE / 2, FIXED_ONE / 2, 0},
                                      .life = LIFE_SPECTATING,
                                      .body.position = cell_centre((Cell){.depth = 1})}};
    memset(frame->squad, 0, sizeof frame->squad);
    frame->ghost_count = 0;
    if (player) {
        head->status = player->status;
        head->status.subject = subject;
        gather_things(frame, reader, player);
        gather_ghosts(frame, reader, player->world);
        gather_doors(head, reader, player->world);
        order_by_id(&frame->snapshot);
    }
}
