#include "common/protocol/recording/writer.h"

#include "common/base/id_map.h"
#include "common/base/list.h"
#include "common/protocol/recording/chunk.h"

#include <assert.h>
#include <string.h>
#include <zstd.h>

#define SEGMENT_TICKS (10 * TICKS_PER_SECOND)
#define COMPRESSION_LEVEL 3
#define WINDOW_LOG 20

/* A block ends early at this many bytes, which leaves room under CHUNK_LIMIT for the largest frame. */
#define BLOCK_BYTES ((size_t)2 << 20)

#define NUMBER_BYTES_MAX 10

typedef struct Buffer {
    uint8_t *bytes;
    size_t size, capacity;
} Buffer;

/* What a reader will expect of one field: its last value plus its last change, if the field is steady. */
typedef struct FieldHistory {
    uint64_t value, change;
} FieldHistory;

typedef struct WrittenRow {
    uint64_t key;
    bool is_put;   /* For the coming frame. */
    bool is_known; /* To a reader of this segment. */
    bool is_still; /* A reader expects exactly what `data` holds. */
    void *data;    /* For a state, the row as it was last put. */
    FieldHistory fields[];
} WrittenRow;

typedef struct WrittenTable {
    const RecordedTable *table;
    List rows; /* In the order that a reader keeps them. */
    IdMap row_by_key;
    size_t put_count;
    uint64_t last_key;
} WrittenTable;

struct RecordingWriter {
    RecordingWriterDesc desc;
    WrittenTable tables[RECORDING_TABLES_MAX];
    ZSTD_CCtx *compressor;
    Buffer plain;      /* Of the block, and not yet given to the compressor. */
    Buffer compressed; /* Of the block. */
    Buffer marks, chunk;
    size_t block_bytes; /* Given to the compressor. */
    ChunkKind block_kind;
    uint32_t ticks;
};

static uint8_t *buffer_reserve(Buffer *buffer, size_t size) {
    if (buffer->capacity - buffer->size < size) {
        buffer->capacity = 2 * (buffer->size + size);
        buffer->bytes = reallocate(buffer->bytes, buffer->capacity, 1);
    }
    return buffer->bytes + buffer->size;
}

static void put_bytes(Buffer *buffer, const void *bytes, size_t size) {
    if (size > 0) {
        memcpy(buffer_reserve(buffer, size), bytes, size);
        buffer->size += size;
    }
}

static void put_number(Buffer *buffer, uint64_t value) {
    uint8_t *byte = buffer_reserve(buffer, NUMBER_BYTES_MAX);
    for (; value >= 0x80; value >>= 7) {
        *byte++ = (uint8_t)(value | 0x80);
    }
    *byte++ = (uint8_t)value;
    buffer->size = (size_t)(byte - buffer->bytes);
}

/* Small differences of either sign become small numbers. */
static void put_difference(Buffer *buffer, uint64_t difference) {
    put_number(buffer, difference << 1 ^ (0 - (difference >> 63)));
}

static void put_key(Buffer *buffer, WrittenTable *written, uint64_t key) {
    put_difference(buffer, key - written->last_key);
    written->last_key = key;
}

static void output_chunk(RecordingWriter *writer, ChunkKind kind, Buffer *content) {
    uint8_t head[CHUNK_HEAD_SIZE];
    chunk_head_write((ChunkHead){(uint8_t)kind, (uint32_t)content->size, writer->ticks,
                                 chunk_checksum(content->bytes, content->size)},
                     head);
    put_bytes(&writer->chunk, head, sizeof head);
    put_bytes(&writer->chunk, content->bytes, content->size);
    writer->desc.output(writer->desc.owner, writer->chunk.bytes, writer->chunk.size);
    writer->chunk.size = content->size = 0;
}

static void compress(RecordingWriter *writer, ZSTD_EndDirective directive) {
    ZSTD_inBuffer in = {writer->plain.bytes, writer->plain.size, 0};
    size_t left;
    do {
        size_t room = ZSTD_CStreamOutSize();
        ZSTD_outBuffer out = {buffer_reserve(&writer->compressed, room), room, 0};
        left = ZSTD_compressStream2(writer->compressor, &out, &in, directive);
        assert(!ZSTD_isError(left));
        writer->compressed.size += out.pos;
    } while (in.pos < in.size || (left > 0 && directive != ZSTD_e_continue));
    writer->block_bytes += writer->plain.size;
    writer->plain.size = 0;
}

static void output_text(RecordingWriter *writer, ChunkKind kind, const char *text) {
    put_bytes(&writer->plain, text, strlen(text));
    compress(writer, ZSTD_e_end);
    output_chunk(writer, kind, &writer->compressed);
    writer->block_bytes = 0;
}

RecordingWriter *recording_writer_create(const RecordingWriterDesc *desc) {
    RecordingWriter *writer = allocate(1, sizeof *writer);
    writer->desc = *desc;
    assert(desc->schema->table_count <= RECORDING_TABLES_MAX);
    for (size_t i = 0; i < desc->schema->table_count; i++) {
        writer->tables[i].table = &desc->schema->tables[i];
        assert(desc->schema->tables[i].field_count <= RECORDING_FIELDS_MAX);
    }
    writer->compressor = ZSTD_createCCtx();
    assert(writer->compressor);
    ZSTD_CCtx_setParameter(writer->compressor, ZSTD_c_compressionLevel, COMPRESSION_LEVEL);
    ZSTD_CCtx_setParameter(writer->compressor, ZSTD_c_windowLog, WINDOW_LOG);
    writer->block_kind = CHUNK_KEY_BLOCK;

    put_bytes(&writer->chunk, RECORDING_SIGNATURE, strlen(RECORDING_SIGNATURE));
    put_bytes(&writer->chunk, (const uint8_t[4]){RECORDING_FORMAT}, 4);
    char *header = recording_header_write(&desc->origin, desc->schema);
    output_text(writer, CHUNK_HEADER, header);
    free(header);
    if (desc->world) {
        output_text(writer, CHUNK_WORLD, desc->world);
    }
    return writer;
}

/* Makes a reader's idea of the table empty, as it is at the start of a segment or of a chunk of marks. */
static void forget_history(WrittenTable *written) {
    written->last_key = 0;
    for (size_t i = 0; i < written->rows.count; i++) {
        WrittenRow *row = written->rows.items[i];
        row->is_known = false;
        memset(row->fields, 0, written->table->field_count * sizeof(FieldHistory));
    }
}

static void end_block(RecordingWriter *writer, ZSTD_EndDirective directive) {
    if (writer->block_bytes + writer->plain.size > 0) {
        compress(writer, directive);
        output_chunk(writer, writer->block_kind, &writer->compressed);
        writer->block_kind = CHUNK_BLOCK;
        writer->block_bytes = 0;
    }
    if (writer->marks.size > 0) {
        output_chunk(writer, CHUNK_MARKS, &writer->marks);
        for (size_t i = 0; i < writer->desc.schema->table_count; i++) {
            if (writer->tables[i].table->kind == RECORDED_MARKS) {
                forget_history(&writer->tables[i]);
            }
        }
    }
}

void recording_flush(RecordingWriter *writer) {
    end_block(writer, ZSTD_e_flush);
}

void recording_writer_finish(RecordingWriter *writer, bool is_whole) {
    end_block(writer, ZSTD_e_end);
    if (is_whole) {
        output_chunk(writer, CHUNK_END, &writer->marks);
    }
    for (size_t i = 0; i < writer->desc.schema->table_count; i++) {
        list_free(&writer->tables[i].rows);
        id_map_free(&writer->tables[i].row_by_key);
    }
    ZSTD_freeCCtx(writer->compressor);
    free(writer->plain.bytes);
    free(writer->compressed.bytes);
    free(writer->marks.bytes);
    free(writer->chunk.bytes);
    free(writer);
}

static WrittenRow *add_row(WrittenTable *written, uint64_t key) {
    const RecordedTable *table = written->table;
    size_t data_size = table->kind == RECORDED_STATE ? table->row_size : 0;
    WrittenRow *row = allocate(1, sizeof *row + table->field_count * sizeof(FieldHistory) + data_size);
    row->key = key;
    row->data = row->fields + table->field_count;
    list_add(&written->rows, row);
    id_map_put(&written->row_by_key, key, row);
    return row;
}

/* The fields in which a row is not what a reader expects, and by how much. */
typedef struct Surprises {
    size_t count;
    uint8_t fields[RECORDING_FIELDS_MAX];
    uint64_t amounts[RECORDING_FIELDS_MAX];
} Surprises;

static void find_surprises(const RecordedTable *table, WrittenRow *row, const void *data,
                           Surprises *surprises) {
    size_t count = 0;
    uint64_t motion = 0;
    for (size_t i = 0; i < table->field_count; i++) {
        FieldHistory *history = &row->fields[i];
        uint64_t value = (uint64_t)recorded_field_get(&table->fields[i], data);
        surprises->fields[count] = (uint8_t)i;
        surprises->amounts[count] = value - history->value - history->change;
        count += surprises->amounts[count] != 0;
        history->change = table->fields[i].is_steady && row->is_known ? value - history->value : 0;
        history->value = value;
        motion |= history->change;
    }
    surprises->count = count;
    row->is_known = true;
    row->is_still = motion == 0;
}

static void put_surprises(Buffer *buffer, const RecordedTable *table, const void *data,
                          const Surprises *surprises) {
    size_t last = surprises->count > 0 ? surprises->fields[surprises->count - 1] / FIELDS_PER_MASK_BYTE : 0;
    uint8_t *mask = buffer_reserve(buffer, last + 1);
    memset(mask, 0x80, last);
    mask[last] = 0;
    buffer->size += last + 1;
    for (size_t i = 0; i < surprises->count; i++) {
        mask[surprises->fields[i] / FIELDS_PER_MASK_BYTE] |=
            (uint8_t)(1U << surprises->fields[i] % FIELDS_PER_MASK_BYTE);
    }
    for (size_t i = 0; i < surprises->count; i++) {
        const RecordedField *field = &table->fields[surprises->fields[i]];
        if (field->type == RECORDED_TEXT) {
            const char *text = (const char *)data + field->offset;
            put_number(buffer, strlen(text));
            put_bytes(buffer, text, strlen(text));
        } else {
            put_difference(buffer, surprises->amounts[i]);
        }
    }
}

void recording_write_entry(RecordingWriter *writer, size_t table, uint64_t key, const void *row) {
    WrittenTable *written = &writer->tables[table];
    assert(written->table->kind != RECORDED_STATE && key < written->table->row_limit);
    Buffer *buffer = written->table->kind == RECORDED_MARKS ? &writer->marks : &writer->plain;
    WrittenRow *last = id_map_get(&written->row_by_key, key);
    Surprises surprises;
    find_surprises(written->table, last ? last : add_row(written, key), row, &surprises);
    put_number(buffer, TAG_ENTRY + table);
    put_key(buffer, written, key);
    put_surprises(buffer, written->table, row, &surprises);
    if (writer->block_bytes + buffer->size > BLOCK_BYTES) {
        recording_flush(writer);
    }
}

void recording_put_row(RecordingWriter *writer, size_t table, uint64_t key, const void *row) {
    WrittenTable *written = &writer->tables[table];
    assert(written->table->kind == RECORDED_STATE);
    if (written->put_count == written->table->row_limit) {
        return;
    }
    /* Rows mostly come in the order of the last frame, which saves looking them up. */
    WrittenRow *kept =
        written->put_count < written->rows.count ? written->rows.items[written->put_count] : NULL;
    kept = kept && kept->key == key ? kept : id_map_get(&written->row_by_key, key);
    kept = kept ? kept : add_row(written, key);
    written->put_count += !kept->is_put;
    kept->is_put = true;
    if (memcmp(kept->data, row, written->table->row_size) != 0) {
        memcpy(kept->data, row, written->table->row_size);
        kept->is_still = false;
    }
}

/* Writes the rows that a reader has and that changed or went, and then the new ones. Returns whether there
 * were any. */
static bool put_changes(Buffer *buffer, WrittenTable *written) {
    size_t start = buffer->size;
    size_t kept = 0;
    size_t known = 0;
    size_t gap = 1;
    Surprises surprises;
    for (size_t i = 0; i < written->rows.count; i++) {
        WrittenRow *row = written->rows.items[i];
        surprises.count = 0;
        if (row->is_known && row->is_put && !row->is_still) {
            find_surprises(written->table, row, row->data, &surprises);
        }
        /* A row is listed with no surprise only to remove it. */
        if (row->is_known && (surprises.count > 0 || !row->is_put)) {
            put_number(buffer, gap);
            put_surprises(buffer, written->table, row->data, &surprises);
            gap = 0;
        }
        gap++;
        if (row->is_put) {
            row->is_put = false;
            known += row->is_known;
            written->rows.items[kept++] = row;
        } else {
            id_map_remove(&written->row_by_key, row->key);
            free(row);
        }
    }
    bool any = buffer->size > start || kept > known;
    written->rows.count = kept;
    written->put_count = 0;
    put_number(buffer, 0);
    put_number(buffer, kept - known);
    for (size_t i = known; i < kept; i++) {
        WrittenRow *row = written->rows.items[i];
        find_surprises(written->table, row, row->data, &surprises);
        put_key(buffer, written, row->key);
        put_surprises(buffer, written->table, row->data, &surprises);
    }
    return any;
}

void recording_write_frame(RecordingWriter *writer) {
    size_t table_count = writer->desc.schema->table_count;
    if (writer->ticks % SEGMENT_TICKS == 0) {
        end_block(writer, ZSTD_e_end);
        ZSTD_CCtx_reset(writer->compressor, ZSTD_reset_session_only);
        writer->block_kind = CHUNK_KEY_BLOCK;
        for (size_t i = 0; i < table_count; i++) {
            forget_history(&writer->tables[i]);
        }
    } else if (writer->ticks % TICKS_PER_SECOND == 0 || writer->block_bytes > BLOCK_BYTES) {
        recording_flush(writer);
    }
    Buffer *buffer = &writer->plain;
    put_number(buffer, TAG_FRAME);
    for (size_t i = 0; i < table_count; i++) {
        size_t start = buffer->size;
        put_number(buffer, i + 1);
        if (writer->tables[i].table->kind != RECORDED_STATE || !put_changes(buffer, &writer->tables[i])) {
            buffer->size = start;
        }
    }
    put_number(buffer, 0);
    /* A little at a time, so that no one tick has to compress a whole second of a crowd. */
    compress(writer, ZSTD_e_continue);
}

bool recording_write_step(RecordingWriter *writer) {
    put_number(&writer->plain, TAG_STEP);
    return ++writer->ticks % TICKS_PER_FRAME == 0;
}
