#include "server/recording/recorder.h"

#include "common/os/async_writer.h"
#include "common/os/file.h"
#include "server/game/save.h"
#include "server/recording/format.h"

#include <endian.h>
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

/* A chunk ends after a second, or sooner if it grows this large. A crash loses only the unfinished one. */
#define CHUNK_BYTES ((size_t)512 * 1024)

struct Recorder {
    Path path;
    Game *game;
    Log *log;
    AsyncWriter *async_writer;
    bool has_ended;
    Wire wire;
    bool has_entries;
    EntryContext context;
    uint8_t chunk[CHUNK_BYTES];
};

static void end(Recorder *recorder, int error) {
    recorder->has_ended = true;
    log_event(recorder->log, LEVEL_ERROR, "recording_failed", FIELDS(TEXT_FIELD("file", recorder->path.text)),
              "the recording %s ends early: %s", recorder->path.text,
              error == EINPROGRESS ? "its disk has stalled" : strerror(error));
}

static void put_chunk(Recorder *recorder, const uint8_t *bytes, size_t size) {
    uint32_t length = htole32((uint32_t)size);
    uint32_t checksum = htole32(chunk_checksum(bytes, size));
    if (!async_writer_put(recorder->async_writer, &length, sizeof length) ||
        !async_writer_put(recorder->async_writer, bytes, size) ||
        !async_writer_put(recorder->async_writer, &checksum, sizeof checksum)) {
        end(recorder, ENOBUFS);
    } else if (async_writer_error(recorder->async_writer)) {
        end(recorder, async_writer_error(recorder->async_writer));
    }
}

Recorder *recorder_create(const char *path, Game *game, Log *log, Problem *problem) {
    Path unused = path_unused(path);
    int descriptor = open(unused.text, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (descriptor < 0) {
        problem_set(problem, "cannot record to %s: %s", unused.text, strerror(errno));
        return NULL;
    }
    Recorder *recorder = allocate(1, sizeof *recorder);
    recorder->path = unused;
    recorder->game = game;
    recorder->log = log;
    recorder->async_writer = async_writer_create(
        &(AsyncWriterDesc){.descriptor = descriptor, .closes_descriptor = true, .capacity = CHUNK_LIMIT});
    recorder->wire = wire_writer(recorder->chunk, CHUNK_BYTES);

    uint32_t format = htole32(RECORDING_FORMAT);
    async_writer_put(recorder->async_writer, RECORDING_SIGNATURE, strlen(RECORDING_SIGNATURE));
    async_writer_put(recorder->async_writer, &format, sizeof format);
    SavedWorld *world = game_save(game);
    char *saved = saved_world_write(world);
    saved_world_destroy(world);
    put_chunk(recorder, (uint8_t *)saved, strlen(saved));
    free(saved);
    return recorder;
}

static void finish_chunk(Recorder *recorder) {
    wire_entry(&recorder->wire, &(Entry){.kind = ENTRY_HASH, .hash = game_hash(recorder->game)},
               &recorder->context);
    put_chunk(recorder, recorder->chunk, wire_finish(&recorder->wire));
    recorder->wire = wire_writer(recorder->chunk, CHUNK_BYTES);
    recorder->has_entries = false;
}

static void note(Recorder *recorder, Entry *entry, bool ends_chunk) {
    wire_entry(&recorder->wire, entry, &recorder->context);
    recorder->has_entries = true;
    if (ends_chunk || recorder->wire.used > CHUNK_BYTES - 2 * ENTRY_BYTES_LIMIT) {
        finish_chunk(recorder);
    }
}

void recorder_note_command(Recorder *recorder, const GameCommand *command) {
    if (recorder && !recorder->has_ended) {
        Entry entry = {.kind = ENTRY_COMMAND, .command = *command};
        if (command->kind == COMMAND_JOIN) {
            entry.arrival = *command->arrival;
        }
        /* An empty world stands still, so no step would come to end the chunk. */
        note(recorder, &entry, recorder->game->players.count == 0);
    }
}

void recorder_note_step(Recorder *recorder) {
    if (recorder && !recorder->has_ended) {
        note(recorder, &(Entry){.kind = ENTRY_STEP}, game_is_turn(recorder->game, 0, TICKS_PER_SECOND));
    }
}

void recorder_destroy(Recorder *recorder) {
    if (!recorder) {
        return;
    }
    if (!recorder->has_ended && recorder->has_entries) {
        finish_chunk(recorder);
    }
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
    unlink(recorder->path.text);
    recorder_destroy(recorder);
}
