/* A recording from 0.1.0, played by the frozen game and converted. Its checksums and hashes are all zero. */
#include "server/migrations/recording_v1.h"
#include "tests/fuzz/fuzz.h"

#include <assert.h>

#define TICKS_PLAYED 400

uint32_t zero_v1_checksum(const uint8_t *bytes, size_t size) __asm__("__wrap_v1_chunk_checksum");
uint64_t zero_v1_hash(void *game) __asm__("__wrap_v1_game_hash");
uint64_t real_v1_hash(void *game) __asm__("__real_v1_game_hash");

uint32_t zero_v1_checksum(const uint8_t *bytes, size_t size) {
    (void)bytes;
    (void)size;
    return 0;
}

uint64_t zero_v1_hash(void *game) {
    real_v1_hash(game);
    return 0;
}

int fuzz_one(const uint8_t *bytes, size_t size) {
    Problem problem;
    FILE *in = fopen(fuzz_file(bytes, size).text, "rb");
    FILE *out = fopen("/dev/null", "wb");
    assert(in && out);
    RecordingV1 *recording = recording_v1_open(in, "fuzzed", &problem);
    if (recording) {
        recording_v1_convert(recording, out);
        V1ItemKind kind = V1_STEP;
        for (int ticks = 0; ticks < TICKS_PLAYED && kind < V1_END; ticks += kind == V1_STEP) {
            kind = recording_v1_next(recording, &problem).kind;
        }
        recording_v1_close(recording);
    }
    fclose(in);
    fclose(out);
    return 0;
}
