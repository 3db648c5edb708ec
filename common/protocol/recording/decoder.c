#include "common/protocol/recording/decoder.h"

#include "common/protocol/recording/chunk.h"

#include <string.h>

typedef struct DecodedField {
    uint64_t value, change; /* As the file has them. */
} DecodedField;

struct DecodedRow {
    uint64_t key;
    bool is_known;  /* It has had a value, so a steady field's next difference is a change. */
    bool is_moving; /* Some field has a change. */
    void *data;
    DecodedField fields[]; /* By their index in this build's table. */
};

static uint64_t read_byte(Decoder *decoder) {
    decoder->failed |= decoder->next == decoder->end;
    return decoder->failed ? 0 : *decoder->next++;
}

static uint64_t read_number(Decoder *decoder) {
    uint64_t value = 0;
    for (int shift = 0; shift < 64; shift += 7) {
        uint64_t byte = read_byte(decoder);
        value |= (byte & 0x7f) << shift;
        if (byte < 0x80) {
            return value;
        }
    }
    decoder->failed = true;
    return 0;
}

static uint64_t read_difference(Decoder *decoder) {
    uint64_t folded = read_number(decoder);
    return folded >> 1 ^ (0 - (folded & 1));
}

static void set_field(const FileField *file, void *data, uint64_t value) {
    int64_t named = value < file->name_count ? file->named_values[value] : file->field->fallback;
    recorded_field_set(file->field, data, file->named_values ? named : (int64_t)(value << file->shift));
}

static DecodedTable *table_of(Decoder *decoder, const FileTable *file) {
    return &decoder->tables[file->table - decoder->schema->tables];
}

void decoder_start(Decoder *decoder, const RecordingHeader *header, const RecordingSchema *schema) {
    *decoder = (Decoder){.header = header, .schema = schema};
    for (const FileTable *file = header->tables; file < header->tables + header->table_count; file++) {
        if (!file->table) {
            continue;
        }
        void *blank = table_of(decoder, file)->blank = allocate(1, file->table->row_size);
        for (size_t i = 0; i < file->table->field_count; i++) {
            const RecordedField *field = &file->table->fields[i];
            if (field->type != RECORDED_TEXT) {
                recorded_field_set(field, blank, field->fallback);
            }
        }
        for (size_t i = 0; i < file->field_count; i++) {
            if (file->fields[i].field && !file->fields[i].is_text) {
                set_field(&file->fields[i], blank, 0);
            }
        }
    }
}

void decoder_reset(Decoder *decoder) {
    decoder->failed = false;
    for (size_t i = 0; i < RECORDING_TABLES_MAX; i++) {
        list_free(&decoder->tables[i].rows);
        decoder->tables[i].last_key = 0;
    }
}

void decoder_free(Decoder *decoder) {
    decoder_reset(decoder);
    for (size_t i = 0; i < RECORDING_TABLES_MAX; i++) {
        free(decoder->tables[i].blank);
    }
}

static DecodedRow *row_create(Decoder *decoder, const FileTable *file, uint64_t key) {
    const RecordedTable *table = file->table;
    DecodedRow *row = allocate(1, sizeof *row + table->field_count * sizeof(DecodedField) + table->row_size);
    row->key = key;
    row->data = memcpy(row->fields + table->field_count, table_of(decoder, file)->blank, table->row_size);
    return row;
}

/* Moves each steady field on by as much as it changed last time. */
static void extrapolate(const FileTable *file, DecodedRow *row) {
    row->is_moving = false;
    for (const FileField *field = file->fields; field < file->fields + file->field_count; field++) {
        DecodedField *kept =
            field->is_steady && field->field ? &row->fields[field->field - file->table->fields] : NULL;
        if (kept && kept->change != 0) {
            row->is_moving = true;
            kept->value += kept->change;
            set_field(field, row->data, kept->value);
        }
    }
}

static void read_text(Decoder *decoder, const FileField *file, DecodedRow *row) {
    uint64_t size = read_number(decoder);
    decoder->failed |= size > (size_t)(decoder->end - decoder->next);
    if (decoder->failed) {
        return;
    }
    if (row && file->field) {
        char *text = (char *)row->data + file->field->offset;
        size_t length = MIN((size_t)size, file->field->size - 1);
        memcpy(text, decoder->next, length);
        text[length] = '\0';
    }
    decoder->next += size;
}

static void read_field(Decoder *decoder, const FileTable *file, const FileField *field, DecodedRow *row) {
    if (field->is_text) {
        read_text(decoder, field, row);
        return;
    }
    uint64_t difference = read_difference(decoder);
    if (row && field->field) {
        DecodedField *kept = &row->fields[field->field - file->table->fields];
        kept->value += difference;
        if (field->is_steady && row->is_known) {
            kept->change += difference;
            row->is_moving = true;
        }
        set_field(field, row->data, kept->value);
    }
}

/* Reads a mask and the fields that it names, into `row` unless that is NULL. Returns whether it named any. */
static bool read_surprises(Decoder *decoder, const FileTable *file, DecodedRow *row) {
    const uint8_t *mask = decoder->next;
    while (read_byte(decoder) >= 0x80) {
    }
    bool any = false;
    for (size_t byte = 0, size = (size_t)(decoder->next - mask); byte < size; byte++) {
        for (unsigned bits = mask[byte] & 0x7fU; bits != 0 && !decoder->failed; bits &= bits - 1) {
            size_t index = byte * FIELDS_PER_MASK_BYTE + (size_t)__builtin_ctz(bits);
            decoder->failed = index >= file->field_count;
            if (!decoder->failed) {
                read_field(decoder, file, &file->fields[index], row);
            }
            any = true;
        }
    }
    if (row) {
        row->is_known = true;
    }
    return any;
}

static void skip_changes(Decoder *decoder, const FileTable *file) {
    while (read_number(decoder) != 0) {
        read_surprises(decoder, file, NULL);
    }
    for (uint64_t count = read_number(decoder); count > 0 && !decoder->failed; count--) {
        read_number(decoder);
        read_surprises(decoder, file, NULL);
    }
}

static void read_changes(Decoder *decoder, const FileTable *file) {
    DecodedTable *table = table_of(decoder, file);
    List *rows = &table->rows;
    size_t kept = 0;
    uint64_t gap = read_number(decoder);
    for (size_t i = 0; i < rows->count; i++) {
        DecodedRow *row = rows->items[i];
        bool stays = true;
        if (gap > 0 && --gap == 0) {
            stays = read_surprises(decoder, file, row);
            gap = read_number(decoder);
        }
        if (stays) {
            rows->items[kept++] = row;
        } else {
            free(row);
        }
    }
    rows->count = kept;
    uint64_t added = read_number(decoder);
    decoder->failed |= gap != 0 || added > file->table->row_limit - kept;
    for (; added > 0 && !decoder->failed; added--) {
        table->last_key += read_difference(decoder);
        list_add(rows, row_create(decoder, file, table->last_key));
        read_surprises(decoder, file, rows->items[rows->count - 1]);
    }
}

static void read_frame(Decoder *decoder) {
    const RecordingHeader *header = decoder->header;
    uint64_t listed = read_number(decoder);
    for (size_t index = 0; index < header->table_count; index++) {
        const FileTable *file = &header->tables[index];
        if (file->kind != RECORDED_STATE) {
            continue;
        }
        const List *rows = file->table ? &table_of(decoder, file)->rows : &(List){0};
        for (size_t i = 0; i < rows->count; i++) {
            if (((DecodedRow *)rows->items[i])->is_moving) {
                extrapolate(file, rows->items[i]);
            }
        }
        if (listed == index + 1) {
            (file->table ? read_changes : skip_changes)(decoder, file);
            listed = read_number(decoder);
        }
    }
    decoder->failed |= listed != 0;
}

static Record read_entry(Decoder *decoder, const FileTable *file) {
    uint64_t key = read_difference(decoder);
    if (!file->table) {
        read_surprises(decoder, file, NULL);
        return (Record){.kind = RECORD_ENTRY};
    }
    DecodedTable *table = table_of(decoder, file);
    key = table->last_key += key;
    if (key >= file->table->row_limit) {
        return (Record){.kind = RECORD_DAMAGED};
    }
    while (table->rows.count <= key) {
        list_add(&table->rows, NULL);
    }
    DecodedRow *row = table->rows.items[key];
    if (!row) {
        row = table->rows.items[key] = row_create(decoder, file, key);
    } else if (row->is_moving) {
        extrapolate(file, row);
    }
    read_surprises(decoder, file, row);
    return (Record){RECORD_ENTRY, (size_t)(table - decoder->tables), key, row->data};
}

Record decoder_next(Decoder *decoder) {
    uint64_t tag = read_number(decoder);
    uint64_t index = tag - TAG_ENTRY;
    Record record = {.kind = RECORD_DAMAGED};
    if (tag == TAG_STEP) {
        record.kind = RECORD_STEP;
    } else if (tag == TAG_FRAME) {
        record.kind = RECORD_FRAME;
        read_frame(decoder);
    } else if (index < decoder->header->table_count &&
               decoder->header->tables[index].kind != RECORDED_STATE) {
        record = read_entry(decoder, &decoder->header->tables[index]);
    }
    return decoder->failed ? (Record){.kind = RECORD_DAMAGED} : record;
}

const void *decoder_row(const Decoder *decoder, size_t table, size_t index, uint64_t *key) {
    const DecodedRow *row = decoder->tables[table].rows.items[index];
    *key = row->key;
    return row->data;
}
