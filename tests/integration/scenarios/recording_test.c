#include "common/protocol/recording/chunk.h"
#include "common/protocol/recording/writer.h"
#include "server/store/recording/capture.h"
#include "tests/integration/scenarios/scenario.h"
#include "tests/support/scratch.h"

#include <string.h>
#include <unistd.h>
#include <zstd.h>

#define FILE_NAME "game.rec"

/* Returns the game's hash at the end. */
static uint64_t record(Sim *sim) {
    unlink(FILE_NAME);
    strcpy(sim->options.record, FILE_NAME);
    sim_start_server(sim);
    sim_give_brain(JOIN(.name = "ada", .link = BAD_LINK), BEHAVIOUR_PLAY, 1);
    SimClient *bob = sim_give_brain(JOIN(.name = "bob"), BEHAVIOUR_ROAM, 2);
    sim_run_ms(sim, 20000);
    KeyPair key = bob->key;
    sim_leave(bob);
    clients_apply(sim->server, &(GameCommand){.kind = COMMAND_NEW_ROUND});
    sim_give_brain(JOIN(.name = "bob", .key = &key), BEHAVIOUR_PLAY, 3);
    sim_run_ms(sim, 40000);
    while (sim->clients.count > 0) {
        sim_leave(sim->clients.items[0]);
    }
    AWAIT(sim_game(sim)->players.count == 0, 4000);
    uint64_t hash = game_hash(sim_game(sim));
    sim_stop_server(sim);
    sim->options.record[0] = '\0';
    return hash;
}

SCENARIO(a_recording_plays_back_to_the_same_state) {
    uint64_t hash = record(sim);
    Verification result;
    Problem problem;
    assert_true(recording_verify(FILE_NAME, &result, &problem));
    assert_true(result.is_simulated && !result.is_cut_short);
    assert_int_equal(result.last_hash, hash);
    assert_int_equal(result.joins, 3);
    assert_true(result.ticks >= 3600 && result.hashes >= 60);
}

SCENARIO(a_cut_recording_plays_to_the_cut_and_a_changed_one_is_refused) {
    record(sim);
    Problem problem;
    Verification result;
    size_t size;
    char *bytes = file_read(FILE_NAME, 1 << 20, &size, &problem);
    assert_true(file_replace("cut.rec", bytes, size * 3 / 4, &problem));
    assert_true(recording_verify("cut.rec", &result, &problem));
    assert_true(result.is_simulated && result.is_cut_short);
    assert_between((int64_t)result.ticks, 1000, 3500);

    bytes[size / 2] ^= 4;
    assert_true(file_replace("changed.rec", bytes, size, &problem));
    assert_false(recording_verify("changed.rec", &result, &problem));
    assert_contains(problem.text, "is damaged");
    bytes[strlen("GLOAMREC")] = 9;
    assert_true(file_replace("newer.rec", bytes, size, &problem));
    assert_false(recording_verify("newer.rec", &result, &problem));
    assert_contains(problem.text, "format 9");
    free(bytes);
}

static void write_bytes(void *stream, const uint8_t *bytes, size_t size) {
    assert_int_equal(fwrite(bytes, 1, size, stream), size);
}

/* Copies the recording, under another name for its rules if one is given, and with rows of one table
 * left out unless that is TABLE_COUNT. */
static void forge(const char *rules, RecordingTable changed) {
    FILE *in = fopen(FILE_NAME, "rb");
    FILE *out = fopen("forged.rec", "wb");
    Problem problem;
    RecordingReader *reader =
        recording_reader_open(&(RecordingReaderDesc){in, "", .schema = &recording_schema}, &problem);
    char *world = recording_read_world(reader);
    RecordingWriterDesc desc = {&recording_schema, recording_info(reader)->origin, world, write_bytes, out};
    text_copy(desc.origin.rules, sizeof desc.origin.rules, rules ? rules : rules_digest);
    RecordingWriter *writer = recording_writer_create(&desc);
    for (Record record; (record = recording_read(reader)).kind < RECORD_END;) {
        if (record.kind == RECORD_STEP) {
            recording_write_step(writer);
        } else if (record.kind == RECORD_ENTRY && record.table != changed) {
            recording_write_entry(writer, record.table, record.key, record.row);
        } else if (record.kind == RECORD_FRAME) {
            for (RecordingTable table = 0; table <= TABLE_DOORS; table++) {
                for (size_t i = table == changed; i < recording_row_count(reader, table); i++) {
                    const void *row = recording_row(reader, table, i, &record.key);
                    recording_put_row(writer, table, record.key, row);
                }
            }
            recording_write_frame(writer);
        }
    }
    /* Left as if cut short, since the marks are not copied. */
    recording_writer_finish(writer, changed == TABLE_MARKS);
    recording_reader_close(reader);
    free(world);
    fclose(in);
    fclose(out);
}

SCENARIO(a_difference_is_a_fault_under_the_same_rules_and_is_told_of_under_others) {
    record(sim);
    Problem problem;
    Verification result;
    forge("other", TABLE_COUNT);
    assert_true(recording_verify("forged.rec", &result, &problem) && result.is_simulated);
    static const RecordingTable tables[] = {TABLE_PLAYERS, TABLE_THINGS, TABLE_GHOSTS,  TABLE_EVENTS,
                                            TABLE_MARKS,   TABLE_INPUTS, TABLE_COMMANDS};
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        forge(NULL, tables[i]);
        assert_false(recording_verify("forged.rec", &result, &problem));
        assert_contains(problem.text, "does not match");
        forge("other", tables[i]);
        assert_true(recording_verify("forged.rec", &result, &problem));
        assert_true(!result.is_simulated && result.ticks >= 3600);
    }
}

SCENARIO(a_game_that_went_another_way_is_caught) {
    unlink(FILE_NAME);
    strcpy(sim->options.record, FILE_NAME);
    sim_start_server(sim);
    SimClient *ada = JOIN(.name = "ada");
    sim_run_ms(sim, 2500);
    sim_player(ada)->next_roamer++;
    sim_run_ms(sim, 2000);
    sim_stop_server(sim);
    Problem problem;
    Verification result;
    assert_false(recording_verify(FILE_NAME, &result, &problem));
    assert_contains(problem.text, "does not match");
}

/* Whether the file holds these bytes, in any of its chunks once they are decompressed. */
static bool file_holds(const void *wanted, size_t wanted_size) {
    static uint8_t plain[1 << 20];
    ZSTD_outBuffer out = {plain, sizeof plain, 0};
    ZSTD_DCtx *decompressor = ZSTD_createDCtx();
    size_t size;
    uint8_t *bytes = (uint8_t *)file_read(FILE_NAME, 1 << 20, &size, &(Problem){0});
    ChunkHead head;
    for (size_t at = RECORDING_PREAMBLE_SIZE; at < size; at += CHUNK_HEAD_SIZE + head.size) {
        assert_true(chunk_head_read(&head, bytes + at));
        ZSTD_inBuffer in = {bytes + at + CHUNK_HEAD_SIZE, head.kind == CHUNK_MARKS ? 0 : head.size, 0};
        assert_false(ZSTD_isError(ZSTD_decompressStream(decompressor, &out, &in)));
    }
    bool holds = memmem(plain, out.pos, wanted, wanted_size) || memmem(bytes, size, wanted, wanted_size);
    ZSTD_freeDCtx(decompressor);
    free(bytes);
    return holds;
}

SCENARIO(a_staged_game_is_recorded_with_names_but_no_chat_or_key) {
    unlink(FILE_NAME);
    strcpy(sim->options.record, FILE_NAME);
    sim->options.staging = true;
    sim_start_server(sim);
    SimClient *ada = JOIN(.name = "adalbert");
    PublicKey key = ada->key.public_key;
    client_request(ada->client, (Request){.kind = REQUEST_SAY, .chat = "the password is swordfish"});
    client_request(ada->client, (Request){.kind = REQUEST_STAGE, .order = "health 7"});
    AWAIT(sim_player(ada)->hero.health == 7, 1000);
    sim_run_ms(sim, 1500);
    sim_stop_server(sim);
    Verification result;
    assert_true(recording_verify(FILE_NAME, &result, &(Problem){0}) && result.is_simulated);
    assert_true(file_holds("adalbert", 8) && file_holds("health 7", 8));
    assert_false(file_holds("swordfish", 9) || file_holds(&key, 8) ||
                 file_holds(public_key_fingerprint(&key).text, 8));
}

SCENARIO(a_recording_never_replaces_a_file) {
    scratch_write("precious", "text");
    strcpy(sim->options.record, "precious");
    sim->options.port = 0;
    strcpy(sim->options.bind, "127.0.0.1");
    Problem problem;
    Server *server = server_create(&(ServerDesc){.options = &sim->options}, &problem);
    assert_true(server && server_destroy(server) && file_exists("precious-2"));
    assert_string_equal(scratch_read("precious"), "text");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PREPARED(a_recording_plays_back_to_the_same_state),
        PREPARED(a_cut_recording_plays_to_the_cut_and_a_changed_one_is_refused),
        PREPARED(a_difference_is_a_fault_under_the_same_rules_and_is_told_of_under_others),
        PREPARED(a_game_that_went_another_way_is_caught),
        PREPARED(a_staged_game_is_recorded_with_names_but_no_chat_or_key),
        PREPARED(a_recording_never_replaces_a_file),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
