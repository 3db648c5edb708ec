#include "server/store/recording/recorder.h"

#include "common/os/async_writer.h"
#include "common/os/file.h"
#include "common/protocol/recording/chunk.h"
#include "common/protocol/recording/writer.h"
#include "server/store/recording/capture.h"

#include <errno.h>
#include <string.h>

/* How far the disk may fall behind: about a minute of 1,024 players. */
#define QUEUE_BYTES ((size_t)16 << 20)

struct Recorder {
    Path path;
    const Worlds *worlds;
    Log *log;
    AsyncWriter *async_writer;
    bool has_ended;
    RecordingWriter *writer;
    uint64_t ticks;
    bool is_hashed; /* Nothing has happened since the last hash. */
};

static void end(Recorder *recorder, int error) {
    recorder->has_ended = true;
    log_event(recorder->log, LEVEL_ERROR, "recording_failed", FIELDS(TEXT_FIELD("file", recorder->path.text)),
              "the recording %s ends early: %s", recorder->path.text,
              error == EINPROGRESS ? "its disk has stalled" : strerror(error));
}

static void queue_bytes(void *owner, const uint8_t *bytes, size_t size) {
    Recorder *recorder = owner;
    if (recorder->has_ended) {
        return;
    }
    if (!async_writer_put(recorder->async_writer, bytes, size)) {
        end(recorder, ENOBUFS);
    } else if (async_writer_error(recorder->async_writer)) {
        end(recorder, async_writer_error(recorder->async_writer));
    }
}

static void put_row(void *writer, RecordingTable table, uint64_t key, const void *row) {
    recording_put_row(writer, table, key, row);
}

static void write_entry(void *writer, RecordingTable table, uint64_t key, const void *row) {
    recording_write_entry(writer, table, key, row);
}

static void write_frame(Recorder *recorder) {
    capture_frame(recorder->worlds, put_row, recorder->writer);
    recording_write_frame(recorder->writer);
}

static void write_hash(Recorder *recorder) {
    recording_write_entry(recorder->writer, TABLE_HASHES, 0, &(RecordedHash){worlds_hash(recorder->worlds)});
    recorder->is_hashed = true;
}

Recorder *recorder_create(const char *path, const Worlds *worlds, Log *log, Problem *problem) {
    Path unused = path_unused(path);
    Descriptor descriptor = file_create(unused.text);
    if (descriptor == NO_DESCRIPTOR) {
        problem_set(problem, "cannot record to %s: %s", unused.text, strerror(errno));
        return NULL;
    }
    Recorder *recorder = allocate(1, sizeof *recorder);
    recorder->path = unused;
    recorder->worlds = worlds;
    recorder->log = log;
    recorder->async_writer = async_writer_create(
        &(AsyncWriterDesc){.descriptor = descriptor, .closes_descriptor = true, .capacity = QUEUE_BYTES});
    recorder->is_hashed = true;

    char *saved = capture_worlds(worlds);
    RecordingWriterDesc desc = {&recording_schema,
                                {GLOAM_VERSION, "", GENERATOR_VERSION, worlds_tick(worlds)},
                                saved,
                                queue_bytes,
                                recorder};
    if (strlen(saved) < WORLDS_LIMIT) {
        text_copy(desc.origin.rules, sizeof desc.origin.rules, rules_digest);
    } else {
        /* With no rules named, `verify` does not expect to play it. */
        desc.world = NULL;
        log_event(log, LEVEL_WARNING, "recording_unverifiable", FIELDS(TEXT_FIELD("file", unused.text)),
                  "the saved worlds are too large for a recording, so %s can be watched but not played again "
                  "by verify",
                  unused.text);
    }
    recorder->writer = recording_writer_create(&desc);
    free(saved);
    write_frame(recorder);
    return recorder;
}

void recorder_note_command(Recorder *recorder, const GameCommand *command, GameEvents events) {
    if (!recorder || recorder->has_ended) {
        return;
    }
    capture_command(command, write_entry, recorder->writer);
    capture_events(events, write_entry, recorder->writer);
    recorder->is_hashed = false;
    /* An empty world stands still, so no step would come to send this to the disk. */
    if (worlds_players(recorder->worlds)->count == 0) {
        write_hash(recorder);
        recording_flush(recorder->writer);
    }
}

void recorder_note_step(Recorder *recorder, GameEvents events) {
    if (!recorder || recorder->has_ended) {
        return;
    }
    bool is_frame_due = recording_write_step(recorder->writer);
    capture_events(events, write_entry, recorder->writer);
    recorder->is_hashed = false;
    if (++recorder->ticks % TICKS_PER_SECOND == 0) {
        write_hash(recorder);
    }
    if (is_frame_due) {
        write_frame(recorder);
    }
}

void recorder_destroy(Recorder *recorder) {
    if (!recorder) {
        return;
    }
    if (!recorder->is_hashed) {
        write_hash(recorder);
    }
    recording_writer_finish(recorder->writer, true);
    int error = async_writer_destroy(recorder->async_writer);
    if (error && !recorder->has_ended) {
        end(recorder, error);
    }
    free(recorder);
}

const char *recorder_path(const Recorder *recorder) {
    return recorder->path.text;
}

void recorder_discard(Recorder *recorder) {
    remove(recorder->path.text);
    recorder_destroy(recorder);
}
