/* The linker puts these in place of checks that a fuzzer could never pass, or that would take all its time.
 */
#include "server/game/game.h"

uint32_t zero_checksum(const uint8_t *bytes, size_t size) __asm__("__wrap_chunk_checksum");
uint64_t zero_hash(Game *game) __asm__("__wrap_game_hash");
uint64_t real_hash(Game *game) __asm__("__real_game_hash");
bool skip_samples(VaultRules *rules, const char *name, Problem *problem) __asm__("__wrap_rules_try");

uint32_t zero_checksum(const uint8_t *bytes, size_t size) {
    (void)bytes;
    (void)size;
    return 0;
}

uint64_t zero_hash(Game *game) {
    real_hash(game);
    return 0;
}

bool skip_samples(VaultRules *rules, const char *name, Problem *problem) {
    (void)rules;
    (void)name;
    (void)problem;
    return true;
}
