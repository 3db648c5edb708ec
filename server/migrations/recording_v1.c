/* After the signature and the format come chunks: a 32-bit size, that many bytes, and a checksum. The first
 * chunk is a saved world. Each later one is a run of bit-packed entries that ends with the game's hash. */
#include "server/migrations/recording_v1.h"

#include "server/migrations/game_v1/converter.h"
#include "server/migrations/game_v1/save.h"

#include <inttypes.h>
#include <string.h>

#define SIGNATURE "GLOAMREC\1\0\0"
#define CHUNK_LIMIT ((size_t)16 << 20)

typedef enum EntryKind { ENTRY_COMMAND, ENTRY_STEP, ENTRY_HASH, ENTRY_KIND_COUNT } EntryKind;

struct RecordingV1 {
    char name[256];
    FILE *stream;
    Game *game;
    Converter *converter;
    uint64_t ticks;
    V1ItemKind ending; /* V1_STEP while there is more. */
    uint8_t *start, *chunk;
    size_t start_size;
    Wire wire; /* Over the chunk. Its size is 0 between chunks. */

    /* Commands are written as changes from these. */
    uint16_t slot;
    Input inputs[PLAYER_SLOTS];

    Arrival arrival;
    uint8_t hero[HERO_BYTES_LIMIT];
};

static bool read_word(RecordingV1 *recording, uint32_t *word) {
    uint8_t bytes[4] = {0};
    bool whole = fread(bytes, sizeof bytes, 1, recording->stream) == 1;
    *word = bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
    return whole;
}

static V1ItemKind fail(RecordingV1 *recording, const char *cause, Problem *problem) {
    problem_set(problem, "%s %s, %" PRIu64 " ticks in", recording->name, cause, recording->ticks);
    return recording->ending = V1_FAILED;
}

static V1ItemKind read_chunk(RecordingV1 *recording, Problem *problem) {
    int first = fgetc(recording->stream);
    if (first == EOF) {
        return ferror(recording->stream) ? fail(recording, "cannot be read", problem) : V1_END;
    }
    ungetc(first, recording->stream);
    uint32_t size = 0;
    uint32_t checksum = 0;
    if (!read_word(recording, &size)) {
        return V1_CUT_SHORT;
    }
    if (size == 0 || size > CHUNK_LIMIT) {
        return fail(recording, "is damaged", problem);
    }
    recording->chunk = reallocate(recording->chunk, size, 1);
    if (fread(recording->chunk, size, 1, recording->stream) != 1 || !read_word(recording, &checksum)) {
        return V1_CUT_SHORT;
    }
    recording->wire = v1_wire_reader(recording->chunk, size);
    return checksum == v1_chunk_checksum(recording->chunk, size) ? V1_STEP
                                                                 : fail(recording, "is damaged", problem);
}

RecordingV1 *recording_v1_open(FILE *stream, const char *name, Problem *problem) {
    char signature[sizeof SIGNATURE];
    if (fread(signature, sizeof signature, 1, stream) != 1 ||
        memcmp(signature, SIGNATURE, sizeof signature) != 0) {
        problem_set(problem, "%s is not a recording from Gloam 0.1.0", name);
        return NULL;
    }
    RecordingV1 *recording = allocate(1, sizeof *recording);
    text_copy(recording->name, sizeof recording->name, name);
    recording->stream = stream;
    recording->ending = read_chunk(recording, problem);
    recording->start = recording->chunk;
    recording->start_size = recording->wire.size;
    recording->chunk = NULL;
    recording->wire = (Wire){0};
    if (recording->ending == V1_STEP) {
        recording->game = v1_game_load(recording->start, recording->start_size);
    }
    if (!recording->game) {
        problem_set(problem, "%s is damaged or cut short before its game starts", name);
        recording_v1_close(recording);
        return NULL;
    }
    return recording;
}

void recording_v1_close(RecordingV1 *recording) {
    if (recording) {
        if (recording->converter) {
            v1_converter_finish(recording->converter, recording->ending == V1_END);
        }
        v1_game_destroy(recording->game);
        free(recording->start);
        free(recording->chunk);
        free(recording);
    }
}

const uint8_t *recording_v1_start(const RecordingV1 *recording, size_t *size) {
    *size = recording->start_size;
    return recording->start;
}

void recording_v1_convert(RecordingV1 *recording, FILE *out) {
    recording->converter = v1_converter_create(recording->game, out);
}

static void read_arrival(RecordingV1 *recording, V1Item *item) {
    Wire *wire = &recording->wire;
    Arrival *arrival = &recording->arrival;
    *arrival = (Arrival){0};
    WIRE_TEXT(wire, arrival->name);
    WIRE_TEXT(wire, arrival->party);
    wire_require(wire, v1_text_is_plain_line(arrival->name) && v1_text_is_plain_line(arrival->party));
    item->name = arrival->name;
    item->party = arrival->party;
    if (WIRE_FLAG(wire, arrival->has_hero)) {
        v1_wire_hero(wire, &arrival->hero);
        Wire writer = v1_wire_writer(recording->hero, sizeof recording->hero);
        v1_wire_hero(&writer, &arrival->hero);
        item->hero = recording->hero;
        item->hero_size = v1_wire_finish(&writer);
    }
}

static bool play_command(RecordingV1 *recording, V1Item *item) {
    Wire *wire = &recording->wire;
    GameCommand command = {.arrival = &recording->arrival};
    WIRE_RANGE(wire, command.kind, 0, COMMAND_KIND_COUNT - 1);
    recording->slot = WIRE_CHANGE(wire, command.slot, (recording->slot + 1) % PLAYER_SLOTS, PLAYER_SLOTS - 1);
    item->kind = (V1ItemKind)command.kind;
    item->slot = command.slot;
    if (command.kind == COMMAND_INPUT) {
        Input *input = &command.input;
        v1_wire_input(wire, input, &recording->inputs[command.slot]);
        recording->inputs[command.slot] = *input;
        item->input = (V1Input){input->heading, input->pitch,  input->forward, input->strafe,
                                input->fire,    input->reload, input->view_lag};
    } else if (command.kind == COMMAND_JOIN) {
        read_arrival(recording, item);
    }
    return !wire->failed && v1_game_apply(recording->game, &command);
}

V1Item recording_v1_next(RecordingV1 *recording, Problem *problem) {
    Wire *wire = &recording->wire;
    if (recording->ending == V1_STEP && wire->size == 0) {
        recording->ending = read_chunk(recording, problem);
    }
    V1Item item = {.kind = recording->ending};
    if (item.kind != V1_STEP) {
        return item;
    }
    EntryKind kind = (EntryKind)v1_wire_range(wire, 0, 0, ENTRY_KIND_COUNT - 1);
    if (kind == ENTRY_STEP) {
        v1_game_step(recording->game);
        recording->ticks++;
        if (recording->converter) {
            v1_converter_note_step(recording->converter);
        }
    } else if (kind == ENTRY_HASH) {
        item = (V1Item){.kind = V1_HASH, .hash = v1_wire_u64(wire, 0)};
        if (!v1_wire_finish(wire) || item.hash != v1_game_hash(recording->game)) {
            item.kind = fail(recording, "does not match the game as 0.1.0 plays it", problem);
        }
        *wire = (Wire){0};
    } else if (!play_command(recording, &item)) {
        item.kind = fail(recording, "is damaged", problem);
    }
    return item;
}
