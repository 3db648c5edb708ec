/* A vault rules file, and vaults filled by it. */
#include "server/vault/rules.h"
#include "tests/fuzz/fuzz.h"

#include <assert.h>
#include <stdlib.h>

/* Trying all the samples is slow, so only one input in this many has that done. */
#define FULL_TRIAL_PERIOD 256

static void fill(const VaultRules *rules, Depth depth, uint64_t seed) {
    VaultLayout layout;
    VaultFilling filling;
    vault_layout_generate(&layout, seed, vault_site(seed, (Cell){.depth = depth}));
    if (vault_fill(rules, &layout, seed, 0, NULL, &filling)) {
        for (int i = 0; i < layout.room_count; i++) {
            const RoomContent *room = &filling.rooms[i];
            assert((room->item == THING_NONE || thing_can_lie(room->item)) &&
                   room->monsters <= GUARDS_PER_ROOM_MAX);
            assert(room->item == THING_NONE || room->monsters == 0);
        }
    }
}

int fuzz_one(const uint8_t *bytes, size_t size) {
    VaultRules *rules = allocate(1, sizeof *rules);
    Problem problem = {0};
    if (!rules_read(rules, (const char *)bytes, size, "rules", &problem)) {
        assert(problem.text[0]);
    } else if (hash_bytes(0, bytes, size) % FULL_TRIAL_PERIOD == 0) {
        rules_try(rules, "rules", &problem);
    } else {
        fill(rules, size % 2 ? 1 : DEPTH_MAX, size);
    }
    free(rules);
    return 0;
}
