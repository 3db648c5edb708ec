/* The frozen game plays what release 0.1.0 recorded. */
#include "server/migrations/recording_v1.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

#define SAMPLES GLOAM_SOURCE_DIR "/tests/samples/0.1.0/recordings/"

typedef struct Outcome {
    V1ItemKind ending;
    uint64_t ticks, joins, hashes, last_hash;
    Problem problem;
} Outcome;

static Outcome play(FILE *stream) {
    Outcome outcome = {0};
    RecordingV1 *recording = recording_v1_open(stream, "old.rec", &outcome.problem);
    assert_non_null(recording);
    while (outcome.ending < V1_END) {
        V1Item item = recording_v1_next(recording, &outcome.problem);
        outcome.ending = item.kind;
        outcome.ticks += item.kind == V1_STEP;
        outcome.joins += item.kind == V1_JOIN;
        outcome.hashes += item.kind == V1_HASH;
        outcome.last_hash = item.kind == V1_HASH ? item.hash : outcome.last_hash;
    }
    recording_v1_close(recording);
    fclose(stream);
    return outcome;
}

/* The numbers are those that `gloam-server verify` of 0.1.0 prints. */
TEST(every_sample_plays_as_it_did) {
    static const struct {
        const char *path;
        uint64_t ticks, joins, hashes, last_hash;
    } samples[] = {
        {SAMPLES "abyss.rec", 14471, 5, 242, 0x547964b5bf6f10b6},
        {SAMPLES "cellar.rec", 43949, 7, 739, 0x558b306f73b26f17},
        {SAMPLES "comings.rec", 47383, 11, 793, 0xd0bfdfed2cb0746b},
        {SAMPLES "crowd.rec", 3716, 24, 62, 0xc0963aa841dbd196},
        {SAMPLES "deep.rec", 43282, 3, 722, 0xa8a7c8191ff5e0b7},
        {SAMPLES "falls.rec", 7673, 3, 128, 0x77ae386704f1c83c},
        {SAMPLES "sealed.rec", 2761, 6, 47, 0xd1a2c2c0aa178411},
        {SAMPLES "traps.rec", 25700, 8, 436, 0xb44cb0df755e4827},
        {GLOAM_SOURCE_DIR "/tests/integration/scenarios/format_1.rec", 2411, 3, 41, 0x007f7256794ab2a2},
    };
    for (size_t i = 0; i < sizeof samples / sizeof *samples; i++) {
        Outcome outcome = play(fopen(samples[i].path, "rb"));
        assert_int_equal(outcome.ending, V1_END);
        assert_int_equal(outcome.ticks, samples[i].ticks);
        assert_int_equal(outcome.joins, samples[i].joins);
        assert_int_equal(outcome.hashes, samples[i].hashes);
        assert_int_equal(outcome.last_hash, samples[i].last_hash);
    }
}

TEST(a_cut_is_told_from_damage) {
    static uint8_t bytes[20000];
    FILE *whole = fopen(SAMPLES "falls.rec", "rb");
    assert_int_equal(fread(bytes, sizeof bytes, 1, whole), 1);
    fclose(whole);
    Outcome cut = play(fmemopen(bytes, sizeof bytes, "rb"));
    assert_int_equal(cut.ending, V1_CUT_SHORT);

    bytes[sizeof bytes / 2] ^= 1;
    Outcome damaged = play(fmemopen(bytes, sizeof bytes, "rb"));
    assert_int_equal(damaged.ending, V1_FAILED);
    assert_contains(damaged.problem.text, "old.rec is damaged");
    assert_in_range(damaged.ticks, 1, cut.ticks - 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_sample_plays_as_it_did),
                                       cmocka_unit_test(a_cut_is_told_from_damage)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
