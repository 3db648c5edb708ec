#include "server/recording/playback.h"

#include "common/os/file.h"
#include "server/game/save.h"
#include "server/recording/format.h"

#include <endian.h>
#include <errno.h>
#include <inttypes.h>
#include <string.h>

#define PLAYERS_EXPECTED 1024

struct Playback {
    Path name;
    FILE *stream;
    Game *game;
    PlaybackResult result;
    PlaybackCounts counts;
    uint8_t *chunk;
    Wire wire; /* Over the chunk. Its size is 0 between chunks. */
    EntryContext context;
};

static bool read_word(Playback *playback, uint32_t *word) {
    bool whole = fread(word, sizeof *word, 1, playback->stream) == 1;
    *word = le32toh(*word);
    return whole;
}

static PlaybackResult fail(const Playback *playback, const char *cause, Problem *problem) {
    problem_set(problem, "%s %s, %" PRIu64 " ticks in", playback->name.text, cause, playback->counts.ticks);
    return PLAYBACK_FAILED;
}

static PlaybackResult read_chunk(Playback *playback, Problem *problem) {
    int first = fgetc(playback->stream);
    if (first == EOF) {
        return ferror(playback->stream) ? fail(playback, "cannot be read", problem) : PLAYBACK_ENDED;
    }
    ungetc(first, playback->stream);
    uint32_t size = 0;
    uint32_t checksum = 0;
    if (!read_word(playback, &size)) {
        return PLAYBACK_CUT_SHORT;
    }
    if (size == 0 || size > CHUNK_LIMIT) {
        return fail(playback, "is damaged", problem);
    }
    playback->chunk = reallocate(playback->chunk, size, 1);
    if (fread(playback->chunk, size, 1, playback->stream) != 1 || !read_word(playback, &checksum)) {
        return PLAYBACK_CUT_SHORT;
    }
    playback->wire = wire_reader(playback->chunk, size);
    return checksum == chunk_checksum(playback->chunk, size) ? PLAYBACK_STEPPED
                                                             : fail(playback, "is damaged", problem);
}

static bool read_start(Playback *playback, Problem *problem) {
    const char *name = playback->name.text;
    char signature[sizeof RECORDING_SIGNATURE] = "";
    uint32_t format = 0;
    if (fread(signature, strlen(RECORDING_SIGNATURE), 1, playback->stream) != 1 ||
        strcmp(signature, RECORDING_SIGNATURE) != 0 || !read_word(playback, &format)) {
        return problem_set(problem, "%s is not a Gloam recording; make one with gloam-server --record", name);
    }
    if (format != RECORDING_FORMAT) {
        return problem_set(problem, "%s has format %u, from another version of Gloam; use that to play it",
                           name, format);
    }
    if (read_chunk(playback, problem) != PLAYBACK_STEPPED) {
        return problem_set(problem, "%s is damaged or cut short before its game starts", name);
    }
    SavedWorld *world;
    Problem cause = {"its saved game is damaged"};
    saved_world_read(playback->chunk, playback->wire.size, &world);
    playback->game = world ? game_load(world, PLAYERS_EXPECTED, &cause) : NULL;
    saved_world_destroy(world);
    playback->wire = (Wire){0};
    return playback->game || problem_set(problem, "%s: %s", name, cause.text);
}

Playback *playback_from_stream(FILE *stream, const char *name, Problem *problem) {
    Playback *playback = allocate(1, sizeof *playback);
    playback->name = path_of(name);
    playback->stream = stream;
    if (!read_start(playback, problem)) {
        playback_close(playback);
        return NULL;
    }
    return playback;
}

Playback *playback_open(const char *path, Problem *problem) {
    FILE *stream = fopen(path, "rbe");
    if (!stream) {
        problem_set(problem, "cannot open %s: %s", path, strerror(errno));
        return NULL;
    }
    return playback_from_stream(stream, path, problem);
}

void playback_close(Playback *playback) {
    if (playback) {
        game_destroy(playback->game);
        fclose(playback->stream);
        free(playback->chunk);
        free(playback);
    }
}

Game *playback_game(const Playback *playback) {
    return playback->game;
}

PlaybackCounts playback_counts(const Playback *playback) {
    return playback->counts;
}

static PlaybackResult play_entry(Playback *playback, Problem *problem) {
    Entry entry = {0};
    wire_entry(&playback->wire, &entry, &playback->context);
    if (playback->wire.failed ||
        (entry.kind == ENTRY_COMMAND && !game_apply(playback->game, &entry.command))) {
        return fail(playback, "is damaged", problem);
    }
    playback->counts.joins += entry.kind == ENTRY_COMMAND && entry.command.kind == COMMAND_JOIN;
    if (entry.kind == ENTRY_STEP) {
        game_step(playback->game);
        playback->counts.ticks++;
    } else if (entry.kind == ENTRY_HASH) {
        if (!wire_finish(&playback->wire) || entry.hash != game_hash(playback->game)) {
            return fail(playback, "does not match the game as this build plays it", problem);
        }
        playback->wire = (Wire){0};
        playback->counts.hashes++;
        playback->counts.last_hash = entry.hash;
    }
    return PLAYBACK_STEPPED;
}

PlaybackResult playback_step(Playback *playback, Problem *problem) {
    uint64_t ticks = playback->counts.ticks;
    game_take_events(playback->game);
    while (playback->result == PLAYBACK_STEPPED && playback->counts.ticks == ticks) {
        playback->result =
            playback->wire.size == 0 ? read_chunk(playback, problem) : play_entry(playback, problem);
    }
    return playback->result;
}
