#include "common/protocol/snapshot.h"

#include <stdlib.h>
#include <string.h>

/* What became of an entity of the base. */
typedef enum Fate { FATE_SAME, FATE_CHANGED, FATE_HELD, FATE_GONE } Fate;

static const KeptSnapshot nothing;

static void forget_before(SnapshotHistory *history, Tick tick) {
    size_t old = 0;
    while (old < history->count && history->kept[old]->head.tick < tick) {
        free(history->spare);
        history->spare = history->kept[old++];
    }
    history->count -= old;
    memmove(history->kept, history->kept + old, history->count * sizeof(KeptSnapshot *));
}

void snapshot_history_clear(SnapshotHistory *history) {
    forget_before(history, INT64_MAX);
    free(history->spare);
    history->spare = NULL;
}

static const KeptSnapshot *find(const SnapshotHistory *history, Tick tick) {
    for (size_t i = 0; i < history->count; i++) {
        if (history->kept[i]->head.tick == tick) {
            return history->kept[i];
        }
    }
    return NULL;
}

/* Bases only ever get newer, so whatever is older than this one's is of no more use. */
static void keep(SnapshotHistory *history, const Snapshot *snapshot, const KeptSnapshot *base) {
    forget_before(history, MAX(base->head.tick, snapshot->head.tick - SNAPSHOT_MAX_AGE));
    if (history->count == COUNT_OF(history->kept)) {
        forget_before(history, history->kept[1]->head.tick);
    }
    size_t entity_bytes = snapshot->head.entity_count * sizeof(Entity);
    /* Most often the block just given up is already of this rounded size. */
    KeptSnapshot *kept = reallocate(history->spare, 1, sizeof *kept + (entity_bytes | 0xff));
    history->spare = NULL;
    kept->head = snapshot->head;
    memcpy(kept->entities, snapshot->entities, entity_bytes);
    history->kept[history->count++] = kept;
}

static void wire_head(Wire *wire, SnapshotHead *head, const SnapshotHead *base) {
    if (wire_flag(wire, head->input_tick != 0)) {
        head->input_tick = head->tick + wire_signed(wire, head->input_tick - head->tick, 4);
        int64_t slack = wire_signed(wire, head->input_slack, 4);
        wire_require(wire, llabs(slack) <= INPUT_SLACK_LIMIT);
        head->input_slack = (int16_t)slack;
    }
    wire_status(wire, &head->status, &base->status);
    for (size_t i = 0; i < SNAPSHOT_VAULTS; i++) {
        if (wire_differs(wire, &head->doors[i], &base->doors[i], sizeof(VaultDoors))) {
            wire_doors(wire, &head->doors[i], &base->doors[i]);
        }
    }
}

/* A newcomer is written as changes from a blank entity at the viewer's place. */
static Entity blank_entity(const SnapshotHead *head) {
    return entity_of_thing(0, (Look){0}, head->status.body.position, 0);
}

static void wire_survivor(Wire *wire, Entity *entity, const Entity *base, Fate fate) {
    if (fate == FATE_CHANGED) {
        wire_entity(wire, entity, base);
    } else {
        *entity = *base;
    }
    entity->held = fate == FATE_HELD;
}

/* First the newcomers, then the fate of each entity in the base. */
static void write_entities(Wire *wire, Snapshot *snapshot, const KeptSnapshot *base) {
    Entity *survivors[SNAPSHOT_MAX_ENTITIES] = {0};
    Entity blank = blank_entity(&snapshot->head);
    EntityId previous = 0;
    size_t old = 0;
    for (size_t i = 0; i < snapshot->head.entity_count; i++) {
        Entity *entity = &snapshot->entities[i];
        while (old < base->head.entity_count && base->entities[old].id < entity->id) {
            old++;
        }
        if (old < base->head.entity_count && base->entities[old].id == entity->id) {
            survivors[old] = entity;
        } else {
            wire_number(wire, entity->id - previous, 0);
            wire_survivor(wire, entity, &blank, FATE_CHANGED);
            previous = entity->id;
        }
    }
    wire_number(wire, 0, 0);
    for (old = 0; old < base->head.entity_count; old++) {
        Entity *entity = survivors[old];
        if (entity) {
            Fate fate = entity_differs(entity, &base->entities[old]) ? FATE_CHANGED : FATE_SAME;
            wire_survivor(wire, entity, &base->entities[old],
                          wire_bits(wire, entity->held ? FATE_HELD : fate, 2));
        } else {
            wire_bits(wire, FATE_GONE, 2);
        }
    }
}

static void append(Wire *wire, Snapshot *snapshot, const Entity *entity) {
    uint16_t count = snapshot->head.entity_count;
    wire_require(wire, count < SNAPSHOT_MAX_ENTITIES);
    wire_require(wire, count == 0 || snapshot->entities[count - 1].id < entity->id);
    if (!wire->failed) {
        snapshot->entities[snapshot->head.entity_count++] = *entity;
    }
}

static void read_entities(Wire *wire, Snapshot *snapshot, const KeptSnapshot *base) {
    Entity newcomers[SNAPSHOT_MAX_ENTITIES];
    Entity blank = blank_entity(&snapshot->head);
    size_t count = 0;
    for (uint64_t id = 0, gap; (gap = wire_number(wire, 0, 0)) != 0; count++) {
        id += gap;
        if (count == SNAPSHOT_MAX_ENTITIES || id > UINT32_MAX) {
            wire->failed = true;
            return;
        }
        newcomers[count] = (Entity){.id = (EntityId)id};
        wire_survivor(wire, &newcomers[count], &blank, FATE_CHANGED);
    }
    size_t next = 0;
    for (size_t old = 0; old < base->head.entity_count; old++) {
        Entity entity = {.id = base->entities[old].id};
        while (next < count && newcomers[next].id < entity.id) {
            append(wire, snapshot, &newcomers[next++]);
        }
        Fate fate = wire_bits(wire, 0, 2);
        if (fate != FATE_GONE) {
            wire_survivor(wire, &entity, &base->entities[old], fate);
            append(wire, snapshot, &entity);
        }
    }
    while (next < count) {
        append(wire, snapshot, &newcomers[next++]);
    }
}

size_t snapshot_write(SnapshotHistory *history, Snapshot *snapshot, Tick acknowledged, uint8_t *buffer,
                      size_t size) {
    Tick age = snapshot->head.tick - acknowledged;
    const KeptSnapshot *base = age <= SNAPSHOT_MAX_AGE ? find(history, acknowledged) : NULL;
    Wire wire = wire_writer(buffer, size);
    wire_bits(&wire, (uint32_t)snapshot->head.tick, 16);
    wire_range(&wire, base ? age : 0, 0, SNAPSHOT_MAX_AGE);
    base = base ? base : &nothing;
    wire_head(&wire, &snapshot->head, &base->head);
    write_entities(&wire, snapshot, base);
    size_t written = wire_finish(&wire);
    if (written > 0) {
        keep(history, snapshot, base);
    }
    return written;
}

SnapshotResult snapshot_read(SnapshotHistory *history, Snapshot *snapshot, Tick newest, const uint8_t *bytes,
                             size_t size) {
    Wire wire = wire_reader(bytes, size);
    Tick tick = tick_from_low_bits((uint16_t)wire_bits(&wire, 0, 16), newest);
    Tick age = wire_range(&wire, 0, 0, SNAPSHOT_MAX_AGE);
    if (!wire.failed && tick <= newest) {
        return SNAPSHOT_OVERTAKEN;
    }
    const KeptSnapshot *base = age == 0 ? &nothing : find(history, tick - age);
    if (!base) {
        return SNAPSHOT_INVALID;
    }
    snapshot->head = (SnapshotHead){.tick = tick};
    wire_head(&wire, &snapshot->head, &base->head);
    read_entities(&wire, snapshot, base);
    if (!wire_finish(&wire)) {
        return SNAPSHOT_INVALID;
    }
    keep(history, snapshot, base);
    return SNAPSHOT_READ;
}
