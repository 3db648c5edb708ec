/* A recording, shown as `gloam replay` would and then verified. Each piece is a chunk before compression: its
 * order is its kind, and its first byte the ticks that it spans. Without a header it gets this build's. */
#include "client/core/playback.h"
#include "client/sound/sound.h"
#include "common/protocol/recording/chunk.h"
#include "common/protocol/recording/header.h"
#include "common/render/renderer.h"
#include "server/store/recording/recording_file.h"
#include "tests/fuzz/fuzz.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>
#include <zstd.h>

#define PIECE_LIMIT 8192
#define TICKS_LIMIT 700
#define LOOKS 12

/* These are slow to make, so they serve every input. */
static Sound *sound;
static Renderer *renderer;
static Frame frame;
static ZSTD_CCtx *compressor;

static void put_chunk(FILE *file, uint8_t kind, uint32_t ticks, const void *bytes, size_t size) {
    static uint8_t stored[HEADER_LIMIT];
    ZSTD_outBuffer out = {stored, sizeof stored, 0};
    if (kind == CHUNK_MARKS || kind == CHUNK_END) {
        memcpy(stored, bytes, out.pos = size);
    } else {
        if (kind != CHUNK_BLOCK) {
            ZSTD_CCtx_reset(compressor, ZSTD_reset_session_only);
        }
        ZSTD_compressStream2(compressor, &out, &(ZSTD_inBuffer){bytes, size, 0}, ZSTD_e_flush);
    }
    uint8_t head[CHUNK_HEAD_SIZE];
    chunk_head_write((ChunkHead){kind, (uint32_t)out.pos, ticks, chunk_checksum(stored, out.pos)}, head);
    fwrite(head, sizeof head, 1, file);
    fwrite(stored, 1, out.pos, file);
}

static Path build_file(const uint8_t *bytes, size_t size) {
    char *built;
    size_t built_size;
    FILE *file = open_memstream(&built, &built_size);
    fwrite(RECORDING_SIGNATURE "\2\0\0", RECORDING_PREAMBLE_SIZE, 1, file);
    if (size == 0 || bytes[0] != CHUNK_HEADER) {
        static char *header;
        header =
            header ? header : recording_header_write(&(RecordingOrigin){.generator = 1}, &recording_schema);
        put_chunk(file, CHUNK_HEADER, 0, header, strlen(header));
    }
    uint32_t ticks = 0;
    for (Piece piece = {.rest = bytes, .left = size}; piece_next(&piece, PIECE_LIMIT);) {
        if (piece.size > 0 && ticks < TICKS_LIMIT) {
            ticks += piece.bytes[0];
            put_chunk(file, piece.order, ticks, piece.bytes + 1, piece.size - 1);
        }
    }
    fclose(file);
    Path path = fuzz_file((uint8_t *)built, built_size);
    free(built);
    return path;
}

static void present(Playback *playback, bool draws) {
    static View view;
    static Scene scene;
    for (Event event; playback_next_event(playback, &event);) {
        assert(text_is_plain_line(event.name));
        sound_event(sound, &event);
    }
    playback_view(playback, &view);
    assert(text_is_plain_line(playback_player_name(playback, view.status.subject)));
    assert(text_is_plain_line(playback_scores(playback).own.name));
    sound_update(sound, &view);
    view_to_scene(&view, &scene);
    if (draws) {
        renderer_draw(renderer, &scene, frame);
    }
}

int fuzz_one(const uint8_t *bytes, size_t size) {
    if (!sound) {
        sound = sound_create();
        renderer = renderer_create(&(RendererDesc){0});
        frame = frame_create(32, 18);
        compressor = ZSTD_createCCtx();
        ZSTD_CCtx_setParameter(compressor, ZSTD_c_windowLog, 14);
    }
    Problem problem;
    Path path = build_file(bytes, size);
    Playback *playback = playback_open(fopen(path.text, "rb"), "fuzzed", &problem);
    for (int look = 0; playback && look < LOOKS; look++) {
        if (look == LOOKS / 2) {
            playback_watch_another(playback, true);
        }
        playback_play(playback, fractional_tick(27) / 2);
        present(playback, look % 6 == 2);
    }
    if (playback) {
        playback_seek(playback, fractional_tick(playback_info(playback)->last_tick));
        present(playback, false);
    }
    sound_update(sound, NULL);
    playback_close(playback);
    recording_verify(path.text, &(Verification){0}, &problem);
    return 0;
}
