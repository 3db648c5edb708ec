#include "common/protocol/recording/reader.h"

#include "common/protocol/recording/chunk.h"
#include "common/world/sector.h"

#include <assert.h>
#include <string.h>
#include <zstd.h>

typedef struct Segment {
    off_t offset; /* Of its key block. */
    uint32_t ticks;
} Segment;

struct RecordingReader {
    FILE *stream;
    RecordingInfo info;
    RecordingHeader header;
    Decoder decoder;
    ZSTD_DCtx *decompressor;
    off_t world_offset; /* 0 if it has none. */
    off_t end_offset;   /* Of the first chunk that is not whole and sound. */
    Segment *segments;
    size_t segment_count, segment_capacity;

    off_t offset;      /* Of the next chunk. */
    RecordKind ending; /* RECORD_STEP while there is more. */
    uint32_t ticks, block_end_ticks;
    bool has_frame; /* Of this tick. */
    uint8_t *stored, *plain;
    size_t plain_capacity;
};

static bool read_head(RecordingReader *reader, off_t offset, ChunkHead *head) {
    uint8_t bytes[CHUNK_HEAD_SIZE];
    return fseeko(reader->stream, offset, SEEK_SET) == 0 &&
           fread(bytes, sizeof bytes, 1, reader->stream) == 1 && chunk_head_read(head, bytes);
}

/* Reads what follows a head into `stored`. */
static bool read_content(RecordingReader *reader, ChunkHead head) {
    reader->stored = reallocate(reader->stored, head.size + 1, 1);
    return fread(reader->stored, 1, head.size, reader->stream) == head.size &&
           chunk_checksum(reader->stored, head.size) == head.checksum;
}

/* Decompresses `stored` into `plain`, and leaves room for one more byte. */
static bool decompress(RecordingReader *reader, size_t stored_size, size_t limit, size_t *size) {
    ZSTD_inBuffer in = {reader->stored, stored_size, 0};
    ZSTD_outBuffer out = {reader->plain, reader->plain_capacity, 0};
    do {
        if (out.pos == out.size) {
            out.size = reader->plain_capacity = MIN(2 * out.size + ZSTD_DStreamOutSize(), limit + 1);
            out.dst = reader->plain = reallocate(reader->plain, out.size, 1);
        }
        if (ZSTD_isError(ZSTD_decompressStream(reader->decompressor, &out, &in)) || out.pos > limit) {
            return false;
        }
    } while (in.pos < in.size || out.pos == out.size);
    *size = out.pos;
    return true;
}

/* Reads a chunk that is compressed by itself, and returns a copy for the caller to free, or NULL. */
static char *read_text(RecordingReader *reader, off_t offset, ChunkKind kind, size_t limit) {
    ChunkHead head;
    size_t size;
    ZSTD_DCtx_reset(reader->decompressor, ZSTD_reset_session_only);
    if (!read_head(reader, offset, &head) || head.kind != kind || !read_content(reader, head) ||
        !decompress(reader, head.size, limit, &size)) {
        return NULL;
    }
    return memcpy(allocate(size + 1, 1), reader->plain, size);
}

/* Damage here costs only marks. It is reported to whoever reads that part of the file. */
static void read_marks(RecordingReader *reader, ChunkHead head, const RecordingReaderDesc *desc) {
    Decoder *decoder = &reader->decoder;
    if (!read_content(reader, head)) {
        return;
    }
    decoder_reset(decoder);
    decoder->next = reader->stored;
    decoder->end = reader->stored + head.size;
    for (Record mark; decoder->next < decoder->end && (mark = decoder_next(decoder)).kind == RECORD_ENTRY;) {
        if (mark.row && desc->schema->tables[mark.table].kind == RECORDED_MARKS) {
            desc->take_mark(desc->owner, &mark);
        }
    }
}

static void add_segment(RecordingReader *reader, Segment segment) {
    if (reader->segment_count == reader->segment_capacity) {
        reader->segment_capacity = 2 * reader->segment_capacity + 64;
        reader->segments = reallocate(reader->segments, reader->segment_capacity, sizeof(Segment));
    }
    reader->segments[reader->segment_count++] = segment;
}

/* Finds the segments, and how the file ends. */
static RecordKind scan(RecordingReader *reader, const RecordingReaderDesc *desc) {
    off_t file_size = fseeko(reader->stream, 0, SEEK_END) == 0 ? ftello(reader->stream) : 0;
    uint32_t ticks = 0;
    ChunkHead head;
    for (reader->end_offset = RECORDING_PREAMBLE_SIZE;; reader->end_offset += CHUNK_HEAD_SIZE + head.size) {
        off_t left = file_size - reader->end_offset - CHUNK_HEAD_SIZE;
        if (left < 0) {
            return RECORD_CUT_SHORT;
        }
        if (!read_head(reader, reader->end_offset, &head)) {
            return RECORD_DAMAGED;
        }
        if (head.size > left) {
            return RECORD_CUT_SHORT;
        }
        if (head.kind == CHUNK_END) {
            return head.ticks == ticks && left == head.size ? RECORD_END : RECORD_DAMAGED;
        }
        if (head.kind == CHUNK_KEY_BLOCK) {
            add_segment(reader, (Segment){reader->end_offset, ticks});
        } else if (head.kind == CHUNK_WORLD) {
            reader->world_offset = reader->end_offset;
        } else if (head.kind == CHUNK_MARKS && desc->take_mark) {
            read_marks(reader, head, desc);
        }
        if (head.kind == CHUNK_KEY_BLOCK || head.kind == CHUNK_BLOCK) {
            if (reader->segment_count == 0 || head.ticks < ticks ||
                head.ticks - reader->segments[reader->segment_count - 1].ticks > SEGMENT_TICKS_LIMIT) {
                return RECORD_DAMAGED;
            }
            ticks = head.ticks;
            reader->info.last_tick = reader->info.origin.first_tick + ticks;
        }
    }
}

static bool read_header(RecordingReader *reader, const RecordingReaderDesc *desc, Problem *problem) {
    uint32_t format = recording_format_of(desc->stream);
    if (format < RECORDING_FORMAT) {
        return problem_set(problem, "%s is not a Gloam recording; make one with gloam-server --record",
                           desc->name);
    }
    if (format > RECORDING_FORMAT) {
        return problem_set(problem, "%s has format %u, from a newer version of Gloam; upgrade to open it",
                           desc->name, format);
    }
    char *text = read_text(reader, RECORDING_PREAMBLE_SIZE, CHUNK_HEADER, HEADER_LIMIT);
    bool good = text && recording_header_read(&reader->header, text, strlen(text), desc->schema);
    free(text);
    if (!good) {
        return problem_set(problem, "%s is damaged or cut short before its game starts", desc->name);
    }
    return reader->header.origin.generator <= GENERATOR_VERSION ||
           problem_set(problem, "%s has mazes from a newer version of Gloam; upgrade to open it", desc->name);
}

RecordingReader *recording_reader_open(const RecordingReaderDesc *desc, Problem *problem) {
    RecordingReader *reader = allocate(1, sizeof *reader);
    reader->stream = desc->stream;
    reader->decompressor = ZSTD_createDCtx();
    assert(reader->decompressor);
    ZSTD_DCtx_setParameter(reader->decompressor, ZSTD_d_windowLogMax, WINDOW_LOG_LIMIT);
    if (!read_header(reader, desc, problem)) {
        recording_reader_close(reader);
        return NULL;
    }
    decoder_start(&reader->decoder, &reader->header, desc->schema);
    reader->info = (RecordingInfo){reader->header.origin, reader->header.origin.first_tick, RECORD_END};
    reader->info.ending = scan(reader, desc);
    recording_seek(reader, 0);
    return reader;
}

void recording_reader_close(RecordingReader *reader) {
    if (reader) {
        decoder_free(&reader->decoder);
        recording_header_free(&reader->header);
        ZSTD_freeDCtx(reader->decompressor);
        free(reader->segments);
        free(reader->stored);
        free(reader->plain);
        free(reader);
    }
}

const RecordingInfo *recording_info(const RecordingReader *reader) {
    return &reader->info;
}

char *recording_read_world(RecordingReader *reader) {
    char *text =
        reader->world_offset ? read_text(reader, reader->world_offset, CHUNK_WORLD, WORLDS_LIMIT) : NULL;
    recording_seek(reader, 0);
    return text;
}

/* How many segments start at or before a tick. The first always counts. */
static size_t segments_up_to(const RecordingReader *reader, Tick tick) {
    size_t low = MIN(reader->segment_count, 1);
    for (size_t high = reader->segment_count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (reader->info.origin.first_tick + reader->segments[middle].ticks <= tick) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

Tick recording_segment_start(const RecordingReader *reader, Tick tick) {
    size_t count = segments_up_to(reader, tick);
    return reader->info.origin.first_tick + (count > 0 ? reader->segments[count - 1].ticks : 0);
}

Tick recording_segment_end(const RecordingReader *reader, Tick tick) {
    size_t count = segments_up_to(reader, tick);
    return count < reader->segment_count ? reader->info.origin.first_tick + reader->segments[count].ticks
                                         : reader->info.last_tick + 1;
}

void recording_seek(RecordingReader *reader, Tick tick) {
    size_t count = segments_up_to(reader, tick);
    /* From the very start, so that reading a whole file checks all of its chunks. */
    Segment segment = count > 1 ? reader->segments[count - 1] : (Segment){RECORDING_PREAMBLE_SIZE, 0};
    reader->offset = segment.offset;
    reader->ticks = reader->block_end_ticks = segment.ticks;
    reader->ending = RECORD_STEP;
    reader->decoder.next = reader->decoder.end = NULL;
    decoder_reset(&reader->decoder);
}

/* Returns RECORD_STEP unless the recording ends here. */
static RecordKind read_chunk(RecordingReader *reader) {
    ChunkHead head;
    if (reader->ticks != reader->block_end_ticks) {
        return RECORD_DAMAGED;
    }
    if (reader->offset >= reader->end_offset) {
        return reader->info.ending;
    }
    if (!read_head(reader, reader->offset, &head) || !read_content(reader, head)) {
        return RECORD_DAMAGED;
    }
    reader->offset += CHUNK_HEAD_SIZE + head.size;
    if (head.kind == CHUNK_KEY_BLOCK) {
        ZSTD_DCtx_reset(reader->decompressor, ZSTD_reset_session_only);
        decoder_reset(&reader->decoder);
        reader->has_frame = false;
    } else if (head.kind != CHUNK_BLOCK) {
        return RECORD_STEP;
    }
    size_t size;
    if (!decompress(reader, head.size, CHUNK_LIMIT, &size)) {
        return RECORD_DAMAGED;
    }
    reader->block_end_ticks = head.ticks;
    reader->decoder.next = reader->plain;
    reader->decoder.end = reader->plain + size;
    return RECORD_STEP;
}

Record recording_read(RecordingReader *reader) {
    while (reader->ending == RECORD_STEP) {
        if (reader->decoder.next == reader->decoder.end) {
            reader->ending = read_chunk(reader);
            continue;
        }
        Record record = decoder_next(&reader->decoder);
        if (record.kind == RECORD_STEP && reader->ticks < reader->block_end_ticks) {
            reader->ticks++;
            reader->has_frame = false;
            return record;
        }
        if (record.kind == RECORD_FRAME && !reader->has_frame) {
            reader->has_frame = true;
            return record;
        }
        if (record.kind != RECORD_ENTRY) {
            reader->ending = RECORD_DAMAGED;
        } else if (record.row) {
            return record;
        }
    }
    return (Record){.kind = reader->ending};
}

Tick recording_tick(const RecordingReader *reader) {
    return reader->info.origin.first_tick + reader->ticks;
}

size_t recording_row_count(const RecordingReader *reader, size_t table) {
    return reader->decoder.tables[table].rows.count;
}

const void *recording_row(const RecordingReader *reader, size_t table, size_t index, uint64_t *key) {
    return decoder_row(&reader->decoder, table, index, key);
}
