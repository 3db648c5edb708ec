#include "tests/support/test.h"
#include "tests/unit/vault/random_rules.h"

#include <stdlib.h>
#include <string.h>

enum { NOTHING, SENTRY, PAIR, PACK, HORDE, CHAMPION, SPIKES, BLADES, POTION, SPRING, KEY, CHEST, HOARD };

#define TRAPS (1U << SPIKES | 1U << BLADES)
#define CHESTS (1U << CHEST | 1U << HOARD)

static const RulesModel default_model = {
    .content_count = HOARD + 1,
    .contents =
        {
            [SENTRY] = {THING_NONE, -8, -1, .monsters = 1},
            [PAIR] = {THING_NONE, -15, -1, .monsters = 2},
            [PACK] = {THING_NONE, -24, -2, .monsters = 3},
            [HORDE] = {THING_NONE, -32, -2, 4, .depths = {true, 2, DEPTH_MAX}, .never_beside = 1U << HORDE},
            [CHAMPION] = {THING_NONE, -20, -2, 1, .count = {true, 0, 2}, .depths = {true, 3, DEPTH_MAX}},
            [SPIKES] = {THING_TRAP, -10, -1, .never_beside = TRAPS},
            [BLADES] = {THING_TRAP, -20, -1, .depths = {true, 2, DEPTH_MAX}, .never_beside = TRAPS},
            [POTION] = {THING_POTION, 20, .never_beside = 1U << POTION},
            [SPRING] = {THING_SPRING, 40, .count = {true, 0, 1}},
            [KEY] = {THING_KEY, .count = {true, 0, 2}},
            [CHEST] = {THING_CHEST, .value = 100, .value_per_depth = 25, .never_beside = CHESTS},
            [HOARD] = {THING_CHEST, .value = 300, .value_per_depth = 100, .count = {true, 0, 1}},
        },
    .ends = 1U << NOTHING,
    .start_health = 100,
    .margin = 36,
    .margin_per_depth = -4,
    .deepest = 10,
    .chest_cap = 1000,
    .survivable = {true, 100, 100},
    .locks = {true, 0, 3},
    .group = CHESTS,
    .group_count = {true, 1, 6},
    .paths = {{.monsters = 1, .chests = -3, .always = {true, 0, INT32_MAX}}},
};

static int create_default_rules(void **state) {
    Problem problem;
    *state = vault_rules_create(MODE_CLASSIC, vault_rules_default_text(MODE_CLASSIC),
                                strlen(vault_rules_default_text(MODE_CLASSIC)), "", &problem);
    return *state ? 0 : -1;
}

static int destroy_rules(void **state) {
    vault_rules_destroy(*state);
    return 0;
}

static uint64_t filling_hash(const VaultFilling *filling) {
    uint64_t hash = filling->locked;
    for (int room = 0; room < VAULT_MAX_ROOMS; room++) {
        hash = hash_add(hash, filling->rooms[room].content);
    }
    return hash;
}

static void ten_thousand_vaults_keep_the_default_rules(void **state) {
    int locked = 0;
    int branching = 0;
    for (uint32_t number = 0; number < 10000; number++) {
        VaultLayout layout = layout_number(number, number % 100 ? 1 + number % 12 : DEPTH_MAX);
        VaultFilling filling;
        assert_true(vault_fill(*state, &layout, number, number % 3, NULL, &filling));
        const char *fault = checker_find_fault(&default_model, &layout, &filling);
        if (fault) {
            fail_msg("vault %u breaks: %s", number, fault);
        }
        locked += filling.locked != 0;
        branching += layout.passage_count >= layout.room_count;
    }
    assert_between(locked, 4700, 5300);
    assert_between(branching, 9900, 10000);
    assert_int_equal(vault_rules_shut_percent(*state), 0);
}

static void the_checker_notices_tampering(void **state) {
    VaultLayout layout = layout_number(1, 1);
    VaultFilling good;
    assert_true(vault_fill(*state, &layout, 1, 0, NULL, &good));
    VaultFilling bad = good;
    bad.locked = 1;
    assert_string_equal(checker_find_fault(&default_model, &layout, &bad), "key before lock");
    bad = good;
    for (int room = 1; room < layout.room_count - 1; room++) {
        bad.rooms[room] = (RoomContent){THING_NONE, -24, 3, 0, .content = PACK};
    }
    assert_string_equal(checker_find_fault(&default_model, &layout, &bad), "the share of survivable paths");
}

/* Recordings and saves depend on these bits. */
static void fillings_are_pinned_and_differ_by_refill(void **state) {
    uint64_t all = 0;
    int unchanged = 0;
    for (uint32_t number = 0; number < 200; number++) {
        VaultLayout layout = layout_number(number, 1 + number % 10);
        VaultFilling first;
        VaultFilling second;
        assert_true(vault_fill(*state, &layout, 7, 0, NULL, &first) &&
                    vault_fill(*state, &layout, 7, 1, NULL, &second));
        unchanged += filling_hash(&first) == filling_hash(&second);
        all = hash_add(all, filling_hash(&first));
    }
    assert_int_equal(unchanged, 0);
    assert_int_equal(all, UINT64_C(0xa9323a283d07854a));
}

TEST(vaults_keep_random_rules) {
    int filled = 0;
    int with_share = 0;
    int with_need = 0;
    for (uint32_t number = 0; number < 400; number++) {
        RulesModel model = random_model(&(Random){number});
        /* What belongs to an expedition must do no harm here. */
        if (number % 2) {
            add_random_expedition_rules(&model, &(Random){~number});
        }
        VaultRules *rules = rules_from_model(&model, MODE_CLASSIC);
        VaultFilling filling;
        for (uint32_t depth = 1; depth <= 6; depth++) {
            VaultLayout layout = layout_number(number, depth);
            if (!vault_fill(rules, &layout, number, 0, NULL, &filling)) {
                break;
            }
            const char *fault = checker_find_fault(&model, &layout, &filling);
            if (fault) {
                fail_msg("vault %u at depth %u breaks: %s", number, depth, fault);
            }
            filled++;
            with_share += model.survivable.most < 100;
            with_need += model.needs != 0;
        }
        vault_rules_destroy(rules);
    }
    assert_between(filled, 800, 2400);
    assert_between(with_share, 100, 2400);
    assert_between(with_need, 50, 2400);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ten_thousand_vaults_keep_the_default_rules),
        cmocka_unit_test(the_checker_notices_tampering),
        cmocka_unit_test(fillings_are_pinned_and_differ_by_refill),
        cmocka_unit_test(vaults_keep_random_rules),
    };
    return cmocka_run_group_tests(tests, create_default_rules, destroy_rules);
}
