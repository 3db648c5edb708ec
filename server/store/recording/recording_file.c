#include "server/store/recording/recording_file.h"

#include "common/os/file.h"
#include "common/protocol/recording/chunk.h"
#include "common/protocol/recording/reader.h"
#include "server/migrations/recording_v1.h"
#include "server/store/recording/capture.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

/* A file's rows and the game's are compared by their hashes. A frame's rows come in no set order. */
typedef struct RowHashes {
    uint64_t frame, events, marks;
} RowHashes;

typedef struct Simulation {
    Worlds *worlds; /* NULL once they have gone another way than the file. */
    RowHashes recorded, played;
} Simulation;

static void hash_row(void *owner, RecordingTable table, uint64_t key, const void *row) {
    RowHashes *hashes = owner;
    uint64_t hash = recorded_row_hash(&recording_schema.tables[table], key, row);
    if (table == TABLE_EVENTS) {
        hashes->events = hash_add(hashes->events, hash);
    } else if (table == TABLE_MARKS) {
        hashes->marks = hash_add(hashes->marks, hash);
    } else {
        hashes->frame += hash;
    }
}

static void hash_mark(void *hashes, const Record *mark) {
    hash_row(hashes, TABLE_MARKS, mark->key, mark->row);
}

static bool frame_matches(Simulation *simulation, const RecordingReader *reader) {
    for (RecordingTable table = 0; table < TABLE_COUNT; table++) {
        size_t count =
            recording_schema.tables[table].kind == RECORDED_STATE ? recording_row_count(reader, table) : 0;
        for (size_t i = 0; i < count; i++) {
            uint64_t key;
            const void *row = recording_row(reader, table, i, &key);
            hash_row(&simulation->recorded, table, key, row);
        }
    }
    capture_frame(simulation->worlds, hash_row, &simulation->played);
    return simulation->played.frame == simulation->recorded.frame;
}

/* Returns whether the game still goes as the file says. */
static bool simulate(Simulation *simulation, const RecordingReader *reader, const Record *record) {
    GameCommand command;
    Arrival arrival;
    if (record->kind == RECORD_FRAME) {
        return frame_matches(simulation, reader);
    }
    if (record->kind == RECORD_STEP) {
        worlds_step(simulation->worlds);
    } else if (record->table == TABLE_HASHES) {
        return ((const RecordedHash *)record->row)->hash == worlds_hash(simulation->worlds) &&
               simulation->played.events == simulation->recorded.events;
    } else if (record->table == TABLE_EVENTS) {
        hash_row(&simulation->recorded, TABLE_EVENTS, record->key, record->row);
    } else if (record->table == TABLE_MARKS ||
               !restore_command((RecordingTable)record->table, record->key, record->row, &command,
                                &arrival) ||
               !worlds_apply(simulation->worlds, &command)) {
        return false;
    }
    capture_events(worlds_take_events(simulation->worlds), hash_row, &simulation->played);
    return true;
}

static void count(Verification *result, const Record *record) {
    result->ticks += record->kind == RECORD_STEP;
    if (record->kind == RECORD_ENTRY && record->table == TABLE_EVENTS) {
        result->joins += ((const RecordedEvent *)record->row)->kind == EVENT_JOINED;
    } else if (record->kind == RECORD_ENTRY && record->table == TABLE_HASHES) {
        result->hashes++;
        result->last_hash = ((const RecordedHash *)record->row)->hash;
    }
}

/* The commands are played whatever rules the file names, since most changes to the source change no game. The
 * name decides only whether a difference is a fault. */
static bool verify(FILE *stream, const char *name, Verification *result, Problem *problem) {
    Simulation simulation = {0};
    RecordingReader *reader = recording_reader_open(
        &(RecordingReaderDesc){stream, name, &recording_schema, hash_mark, &simulation.recorded}, problem);
    if (!reader) {
        return false;
    }
    const RecordingOrigin *origin = &recording_info(reader)->origin;
    bool has_our_rules = strcmp(origin->rules, rules_digest) == 0;
    text_copy(result->release, sizeof result->release, origin->release);
    simulation.worlds = restore_worlds(reader);
    Record record;
    while ((record = recording_read(reader)).kind < RECORD_END && (simulation.worlds || !has_our_rules)) {
        count(result, &record);
        if (simulation.worlds && !simulate(&simulation, reader, &record)) {
            worlds_destroy(simulation.worlds);
            simulation.worlds = NULL;
        }
    }
    result->is_cut_short = record.kind == RECORD_CUT_SHORT;
    /* A cut may fall between a block and its marks. A file that is cut before its world has nothing to play.
     */
    result->is_simulated = result->is_cut_short
                               ? simulation.worlds || (has_our_rules && result->ticks == 0)
                               : simulation.worlds && simulation.played.marks == simulation.recorded.marks;
    worlds_destroy(simulation.worlds);
    recording_reader_close(reader);
    if (record.kind == RECORD_DAMAGED) {
        return problem_set(problem, "%s is damaged, %" PRIu64 " ticks in", name, result->ticks);
    }
    return result->is_simulated || !has_our_rules ||
           problem_set(problem, "%s does not match the game as its rules play it, %" PRIu64 " ticks in", name,
                       result->ticks);
}

static bool verify_v1(FILE *stream, const char *name, Verification *result, Problem *problem) {
    RecordingV1 *recording = recording_v1_open(stream, name, problem);
    if (!recording) {
        return false;
    }
    *result = (Verification){.is_simulated = true, .release = "0.1.0"};
    V1Item item;
    while ((item = recording_v1_next(recording, problem)).kind < V1_END) {
        result->ticks += item.kind == V1_STEP;
        result->joins += item.kind == V1_JOIN;
        result->hashes += item.kind == V1_HASH;
        result->last_hash = item.kind == V1_HASH ? item.hash : result->last_hash;
    }
    recording_v1_close(recording);
    result->is_cut_short = item.kind == V1_CUT_SHORT;
    return item.kind != V1_FAILED;
}

static FILE *open_stream(const char *path, Problem *problem) {
    FileKind kind = file_info(path).kind;
    if (kind != FILE_REGULAR && kind != FILE_ABSENT) {
        problem_set(problem, "cannot open %s: a recording must be an ordinary file", path);
        return NULL;
    }
    FILE *stream = fopen(path, "rb");
    if (!stream) {
        problem_set(problem, "cannot open %s: %s", path, strerror(errno));
    }
    return stream;
}

bool recording_verify(const char *path, Verification *result, Problem *problem) {
    *result = (Verification){0};
    FILE *stream = open_stream(path, problem);
    if (!stream) {
        return false;
    }
    bool is_good = (recording_format_of(stream) == 1 ? verify_v1 : verify)(stream, path, result, problem);
    fclose(stream);
    return is_good;
}

static FILE *convert(FILE *stream, const char *name, ConversionProgress *progress, void *owner,
                     Problem *problem) {
    off_t size = fseeko(stream, 0, SEEK_END) == 0 ? ftello(stream) : 0;
    rewind(stream);
    RecordingV1 *recording = recording_v1_open(stream, name, problem);
    FILE *converted = recording ? tmpfile() : NULL;
    if (converted) {
        recording_v1_convert(recording, converted);
        V1ItemKind kind;
        do {
            kind = recording_v1_next(recording, problem).kind;
        } while (kind < V1_END &&
                 (kind != V1_HASH ||
                  (!ferror(converted) && progress(owner, (int)(100 * ftello(stream) / MAX(size, 1))))));
    }
    bool was_open = recording != NULL;
    recording_v1_close(recording);
    if (was_open && (!converted || ferror(converted) || fseek(converted, 0, SEEK_SET) != 0)) {
        problem_set(problem, "cannot convert %s into a temporary file: %s", name, strerror(errno));
        if (converted) {
            fclose(converted);
        }
        return NULL;
    }
    return converted;
}

FILE *recording_open_converted(const char *path, ConversionProgress *progress, void *owner,
                               Problem *problem) {
    FILE *stream = open_stream(path, problem);
    if (!stream || recording_format_of(stream) != 1) {
        return stream;
    }
    FILE *converted = convert(stream, path, progress, owner, problem);
    fclose(stream);
    return converted;
}
