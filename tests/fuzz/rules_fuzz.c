/* A vault rules file, and vaults filled by it. */
#include "server/vault/content_table.h"
#include "tests/fuzz/fuzz.h"

#include <assert.h>
#include <stdlib.h>

/* Trying all the samples is slow, so only one input in this many has that done. */
#define FULL_TRIAL_PERIOD 256

static void check_room(const RoomContent *room, Mode mode) {
    assert(room->item == THING_NONE || (thing_can_lie(room->item) && room->monsters == 0));
    assert(thing_is_in_mode(room->item, mode) && !thing_has(room->item, NEEDED));
    assert(room->holds == THING_NONE || (thing_has(room->item, TREASURE) && thing_can_be_held(room->holds) &&
                                         thing_is_in_mode(room->holds, mode)));
    assert(room->monsters <= GUARDS_PER_ROOM_MAX && (room->monsters == 0 || room->health < 0));
    for (int i = 0; i < room->monsters; i++) {
        ThingKind kind = room->guard_kinds[i];
        assert(kind == THING_NONE ||
               (thing_is(kind, CATEGORY_ENEMY) && thing_is_in_mode(kind, mode) && !thing_has(kind, NEEDED)));
    }
}

static void fill(const VaultRules *rules, Random *random) {
    uint64_t seed = random_next(random);
    VaultLayout layout;
    vault_layout_generate(&layout, seed, vault_site(seed, (Cell){.depth = seed % 2 ? 1 : DEPTH_MAX}));
    VaultParty party = {.size = random_between(random, 1, 2 * VAULT_PARTY_MAX)};
    party.health = random_between(random, 0, seed & 2 ? 100 : 2000);
    party.oil_seconds = random_between(random, 0, seed & 4 ? 100 : 2000);
    VaultFilling filling;
    vault_fill(rules, &layout, seed, 0, mode_rules(rules->mode)->has_camps ? &party : NULL, &filling);
    for (int i = 0; i < layout.room_count; i++) {
        check_room(&filling.rooms[i], rules->mode);
    }
    uint64_t unwarned = 1;
    for (const Passage *passage = layout.passages; passage < layout.passages + layout.passage_count;
         passage++) {
        unwarned |= (unwarned >> passage->from & (filling.rooms[passage->to].rune != RUNE_DEATH))
                    << passage->to;
    }
    assert(layout.room_count > 0 && unwarned >> (layout.room_count - 1));
}

int fuzz_one(const uint8_t *bytes, size_t size) {
    Random random = {hash_bytes(0, bytes, size)};
    VaultRules *rules = allocate(1, sizeof *rules);
    rules->mode = (Mode)random_below(&random, MODE_COUNT);
    Problem problem = {0};
    if (!rules_read(rules, (const char *)bytes, size, "rules", &problem)) {
        assert(problem.text[0]);
    } else if (random_below(&random, FULL_TRIAL_PERIOD) == 0) {
        rules_try(rules, "rules", &problem);
    } else {
        fill(rules, &random);
    }
    free(rules);
    return 0;
}
