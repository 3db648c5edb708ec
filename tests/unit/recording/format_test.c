/* The recording format, with made-up tables: what is written is read, also by a build with other tables. */
#include "common/base/hash.h"
#include "common/protocol/recording/chunk.h"
#include "common/protocol/recording/reader.h"
#include "common/protocol/recording/writer.h"
#include "tests/support/test.h"

#include <stdlib.h>
#include <string.h>

#define FIRST_TICK 1000
#define TICKS 1530
#define BEASTS 40

typedef struct Beast {
    int64_t x;
    uint16_t heading;
    uint8_t kind, mood;
    char name[12];
} Beast;

typedef struct Cry {
    int32_t loudness;
} Cry;

static const char *kind_name(int kind) {
    return (const char *const[]){"bat", "rat", "cat"}[kind];
}

static const RecordedField beast_fields[] = {
    {RECORDED_FIELD(Beast, x, "x"), .is_steady = true},
    {RECORDED_FIELD(Beast, heading, "heading"), .shift = 8},
    {RECORDED_FIELD(Beast, kind, "kind"), .value_name = kind_name, .highest = 2},
    {RECORDED_FIELD(Beast, mood, "mood")},
    {RECORDED_FIELD(Beast, name, "name")},
};
static const RecordedField cry_fields[] = {{RECORDED_FIELD(Cry, loudness, "loudness"), .is_steady = true}};

enum { TABLE_BEASTS, TABLE_CRIES, TABLE_MARKS, TABLE_SHADOWS };
static const RecordedTable tables[] = {
    {"beasts", RECORDED_STATE, sizeof(Beast), BEASTS, beast_fields, COUNT_OF(beast_fields)},
    {"cries", RECORDED_LOG, sizeof(Cry), 3, cry_fields, 1},
    {"marks", RECORDED_MARKS, sizeof(Cry), 1, cry_fields, 1},
    {"shadows", RECORDED_STATE, sizeof(Beast), BEASTS, beast_fields, COUNT_OF(beast_fields)},
};
static const RecordingSchema schema = {tables, COUNT_OF(tables)};

static struct {
    uint8_t *bytes;
    size_t size;
    size_t size_at[TICKS + 1]; /* How much had been given out by each tick. */
} file;

/* Beasts come and go, walk straight for a while, and now and then change in every way. */
static bool beast_at(uint64_t id, int tick, Beast *beast) {
    uint64_t spell = hash_add(id, (uint64_t)tick / (20 + 7 * id));
    *beast =
        (Beast){.x = (int64_t)(spell >> 4) - (INT64_C(1) << 59) + tick * (int8_t)spell * (int64_t)(id % 3),
                .heading = (uint16_t)(spell & 0xff00),
                .kind = (uint8_t)(spell % 3),
                .mood = (uint8_t)(spell >> 16)};
    snprintf(beast->name, sizeof beast->name, "%.*s", (int)(spell % 9), "Ælfric the");
    return spell % 5 != 0;
}

static void append(void *owner, const uint8_t *bytes, size_t size) {
    (void)owner;
    file.bytes = reallocate(file.bytes, file.size + size, 1);
    memcpy(file.bytes + file.size, bytes, size);
    file.size += size;
}

static void write_frame(RecordingWriter *writer, int tick) {
    for (uint64_t id = 0; id < BEASTS; id++) {
        Beast beast;
        if (beast_at(id, tick, &beast)) {
            recording_put_row(writer, TABLE_BEASTS, id, &beast);
            recording_put_row(writer, TABLE_SHADOWS, ~id, &beast);
        }
    }
    recording_write_frame(writer);
}

static int write_file(void **state) {
    (void)state;
    RecordingWriter *writer = recording_writer_create(
        &(RecordingWriterDesc){&schema, {"9.9", "ours", 1, FIRST_TICK}, "the world", .output = append});
    write_frame(writer, 0);
    for (int tick = 0; tick < TICKS; tick++) {
        recording_write_entry(writer, TABLE_CRIES, (uint64_t)tick % 3, &(Cry){-tick * tick});
        if (tick % 25 == 0) {
            recording_write_entry(writer, TABLE_MARKS, 0, &(Cry){tick});
        }
        if (recording_write_step(writer)) {
            write_frame(writer, tick + 1);
        }
        file.size_at[tick + 1] = file.size;
    }
    recording_writer_finish(writer, true);
    return 0;
}

static int free_file(void **state) {
    (void)state;
    free(file.bytes);
    return 0;
}

typedef struct Opened {
    FILE *stream;
    RecordingReader *reader;
    Problem problem;
    int marks;
} Opened;

static void take_mark(void *owner, const Record *mark) {
    ((Opened *)owner)->marks += ((const Cry *)mark->row)->loudness == 25 * ((Opened *)owner)->marks;
}

static Opened open_as(const RecordingSchema *known, size_t size) {
    Opened opened = {.stream = fmemopen(file.bytes, size, "rb")};
    opened.reader = recording_reader_open(
        &(RecordingReaderDesc){opened.stream, "zoo.rec", known, take_mark, &opened}, &opened.problem);
    return opened;
}

static void close_opened(Opened *opened) {
    recording_reader_close(opened->reader);
    fclose(opened->stream);
}

static void check_frame(const RecordingReader *reader, int tick) {
    size_t count = 0;
    Beast expected;
    for (uint64_t id = 0; id < BEASTS; id++) {
        count += beast_at(id, tick, &expected);
    }
    assert_int_equal(recording_row_count(reader, TABLE_BEASTS), count);
    for (size_t i = 0; i < count; i++) {
        uint64_t id;
        const Beast *beast = recording_row(reader, TABLE_BEASTS, i, &id);
        assert_true(beast_at(id, tick, &expected));
        assert_memory_equal(beast, &expected, offsetof(Beast, name));
        assert_string_equal(beast->name, expected.name);
    }
}

/* Reads to the end, checks all that comes, and returns how it ended. */
static RecordKind check_rest(RecordingReader *reader) {
    Tick first = recording_tick(reader);
    int frames = 0;
    int cries = 0;
    Record record;
    while ((record = recording_read(reader)).kind < RECORD_END) {
        int tick = (int)(recording_tick(reader) - FIRST_TICK);
        if (record.kind == RECORD_FRAME) {
            check_frame(reader, tick);
            frames++;
        } else if (record.kind == RECORD_ENTRY) {
            assert_int_equal(record.table, TABLE_CRIES);
            assert_int_equal(record.key, tick % 3);
            assert_int_equal(((const Cry *)record.row)->loudness, -tick * tick);
            cries++;
        }
    }
    assert_int_equal(cries, recording_tick(reader) - first);
    assert_between(frames, cries / TICKS_PER_FRAME, cries / TICKS_PER_FRAME + 1);
    return record.kind;
}

TEST(what_is_written_is_read_from_any_segment) {
    Opened opened = open_as(&schema, file.size);
    const RecordingInfo *info = recording_info(opened.reader);
    assert_string_equal(info->origin.rules, "ours");
    assert_int_equal(info->last_tick, FIRST_TICK + TICKS);
    assert_int_equal(opened.marks, TICKS / 25 + 1);
    char *world = recording_read_world(opened.reader);
    assert_string_equal(world, "the world");
    free(world);
    static const Tick seeks[][2] = {{1400, 1200}, {-5, 0}, {599, 0}, {600, 600}, {99999, 1200}};
    for (size_t i = 0; i < COUNT_OF(seeks); i++) {
        recording_seek(opened.reader, FIRST_TICK + seeks[i][0]);
        assert_int_equal(recording_tick(opened.reader), FIRST_TICK + seeks[i][1]);
        assert_int_equal(check_rest(opened.reader), RECORD_END);
        assert_int_equal(recording_tick(opened.reader), FIRST_TICK + TICKS);
    }
    close_opened(&opened);
}

typedef struct LaterBeast {
    uint8_t kind;
    int16_t mood;
    uint32_t legs;
    uint64_t heading;
} LaterBeast;

static const char *later_kind_name(int kind) {
    return (const char *const[]){"cat", "unknown", "owl", "bat"}[kind];
}

TEST(a_build_with_other_tables_matches_them_by_name) {
    static const RecordedField fields[] = {
        {RECORDED_FIELD(LaterBeast, legs, "legs"), .fallback = 4},
        {RECORDED_FIELD(LaterBeast, mood, "mood"), .lowest = 10, .highest = 100},
        {RECORDED_FIELD(LaterBeast, kind, "kind"), .value_name = later_kind_name, .highest = 3,
         .fallback = 1},
        {RECORDED_FIELD(LaterBeast, heading, "heading"), .shift = 2},
    };
    static const RecordedTable later[] = {{"nests", RECORDED_STATE, sizeof(Cry), 9, cry_fields, 1},
                                          {"beasts", RECORDED_STATE, sizeof(LaterBeast), 99, fields, 4}};
    static const RecordingSchema later_schema = {later, 2};
    Opened opened = open_as(&later_schema, file.size);
    size_t rows = 0;
    Record record;
    while ((record = recording_read(opened.reader)).kind < RECORD_END) {
        assert_int_not_equal(record.kind, RECORD_ENTRY);
        assert_int_equal(recording_row_count(opened.reader, 0), 0);
        for (size_t i = 0; record.kind == RECORD_FRAME && i < recording_row_count(opened.reader, 1);
             i++, rows++) {
            uint64_t id;
            Beast written;
            const LaterBeast *beast = recording_row(opened.reader, 1, i, &id);
            assert_true(beast_at(id, (int)(recording_tick(opened.reader) - FIRST_TICK), &written));
            assert_int_equal(beast->legs, 4);
            assert_int_equal(beast->mood, CLAMP(written.mood, 10, 100));
            assert_int_equal(beast->heading, written.heading);
            assert_string_equal(later_kind_name(beast->kind),
                                written.kind == 1 ? "unknown" : kind_name(written.kind));
        }
    }
    assert_int_equal(record.kind, RECORD_END);
    assert_true(rows > TICKS);
    close_opened(&opened);
}

TEST(a_crash_loses_at_most_a_second) {
    for (int tick = 1; tick <= TICKS; tick += 59) {
        Opened opened = open_as(&schema, file.size_at[tick]);
        assert_int_equal(check_rest(opened.reader), RECORD_CUT_SHORT);
        assert_between(FIRST_TICK + tick - recording_tick(opened.reader), 0, TICKS_PER_SECOND - 1);
        close_opened(&opened);
    }
}

TEST(any_cut_is_a_cut_and_any_changed_byte_is_damage) {
    Random random = {7};
    for (int trial = 0; trial < 150; trial++) {
        size_t place =
            trial < 20 ? file.size - 1 - (size_t)trial : 1 + random_below(&random, (uint32_t)file.size - 1);
        Opened cut = open_as(&schema, place);
        assert_true(cut.reader ? check_rest(cut.reader) == RECORD_CUT_SHORT : place < file.size_at[1]);
        close_opened(&cut);

        file.bytes[place] ^= 0x10;
        Opened changed = open_as(&schema, file.size);
        assert_true(changed.reader ? check_rest(changed.reader) == RECORD_DAMAGED : place < file.size_at[1]);
        close_opened(&changed);
        file.bytes[place] ^= 0x10;
    }
}

TEST(more_rows_than_a_reader_allows_are_refused) {
    static const RecordedTable few = {"beasts", RECORDED_STATE, sizeof(Beast), 5, beast_fields, 5};
    static const RecordingSchema small = {&few, 1};
    Opened opened = open_as(&small, file.size);
    assert_int_equal(recording_read(opened.reader).kind, RECORD_DAMAGED);
    close_opened(&opened);
}

TEST(a_newer_format_is_refused_in_plain_words) {
    file.bytes[strlen(RECORDING_SIGNATURE)]++;
    Opened opened = open_as(&schema, file.size);
    file.bytes[strlen(RECORDING_SIGNATURE)]--;
    assert_null(opened.reader);
    assert_contains(opened.problem.text, "zoo.rec has format 3, from a newer version");
    close_opened(&opened);
}

static void write_to_stream(void *stream, const uint8_t *bytes, size_t size) {
    assert_int_equal(fwrite(bytes, 1, size, stream), size);
}

TEST(the_starting_worlds_may_be_larger_than_a_block) {
    size_t size = CHUNK_LIMIT + CHUNK_LIMIT / 2;
    char *worlds = memset(allocate(size + 1, 1), 'w', size);
    FILE *stream = tmpfile();
    RecordingWriter *writer = recording_writer_create(
        &(RecordingWriterDesc){&schema, {"9.9", "ours", 1, FIRST_TICK}, worlds, write_to_stream, stream});
    write_frame(writer, 0);
    recording_writer_finish(writer, true);
    rewind(stream);
    RecordingReader *reader =
        recording_reader_open(&(RecordingReaderDesc){stream, "zoo.rec", .schema = &schema}, &(Problem){""});
    char *read = recording_read_world(reader);
    assert_true(read && strcmp(read, worlds) == 0);
    free(read);
    free(worlds);
    recording_reader_close(reader);
    fclose(stream);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_is_written_is_read_from_any_segment),
        cmocka_unit_test(a_build_with_other_tables_matches_them_by_name),
        cmocka_unit_test(a_crash_loses_at_most_a_second),
        cmocka_unit_test(any_cut_is_a_cut_and_any_changed_byte_is_damage),
        cmocka_unit_test(more_rows_than_a_reader_allows_are_refused),
        cmocka_unit_test(the_starting_worlds_may_be_larger_than_a_block),
        cmocka_unit_test(a_newer_format_is_refused_in_plain_words),
    };
    return cmocka_run_group_tests(tests, write_file, free_file);
}
