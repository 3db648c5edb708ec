#include "server/vault/rules.h"
#include "tests/support/test.h"
#include "tests/unit/vault/checker.h"

#include <stdio.h>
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

static VaultLayout layout_number(uint32_t number, uint32_t depth) {
    VaultLayout layout;
    vault_layout_generate(&layout, number,
                          vault_site(number, (Cell){number * VAULT_SPACING, 0, (Depth)depth}));
    return layout;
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

static Range random_range(Random *random, uint32_t percent, int lowest, int highest, int width) {
    Range range = {.set = random_percent(random, percent)};
    range.least = random_between(random, lowest, highest);
    range.most = range.least + random_between(random, width / 3, width);
    return range;
}

static uint32_t random_contents(Random *random, const RulesModel *model, uint32_t percent) {
    return random_percent(random, percent) ? random_below(random, 1U << model->content_count) : 0;
}

/* The second stands for guards. */
static const ThingKind room_kinds[] = {THING_NONE,   THING_NONE, THING_TRAP, THING_POTION,
                                       THING_SPRING, THING_KEY,  THING_CHEST};
#define ROOM_KIND_COUNT ((int)COUNT_OF(room_kinds))

static ModelContent random_content(Random *random, const RulesModel *model, int index) {
    ThingKind kind = room_kinds[index];
    ModelContent content = {.item = kind, .noise = random_between(random, -2, 2)};
    if (index == 1 || kind == THING_TRAP) {
        content.health = -random_between(random, 1, 45);
        content.health_per_depth = -random_between(random, 0, 2);
    }
    content.health += kind == THING_POTION || kind == THING_SPRING ? random_between(random, 1, 45) : 0;
    content.monsters = index == 1 ? random_between(random, 1, GUARDS_PER_ROOM_MAX) : 0;
    content.value = kind == THING_CHEST ? random_between(random, 1, 400) : 0;
    content.value_per_depth = content.value / 4;
    content.count = random_range(random, index == 0 ? 0 : 30, 0, 1, 6);
    content.depths = random_range(random, index == 0 ? 0 : 15, 1, 3, 3);
    content.never_beside = random_contents(random, model, 12);
    content.only_beside = random_contents(random, model, 6);
    content.must_be_beside = random_contents(random, model, 12);
    return content;
}

/* Contents 0 to 6 are one of each kind. */
static RulesModel random_model(Random *random) {
    RulesModel model = {.content_count = random_between(random, ROOM_KIND_COUNT, 12),
                        .survivable = {true, 100, 100}};
    for (int i = 0; i < model.content_count; i++) {
        int kind = (i < ROOM_KIND_COUNT ? i : random_between(random, 0, ROOM_KIND_COUNT - 1));
        model.contents[i] = random_content(random, &model, kind);
    }
    model.ends = 1 | random_contents(random, &model, 30);
    model.start_health = random_between(random, 30, 120);
    model.margin = random_between(random, 0, 20);
    model.margin_per_depth = random_between(random, -5, 2);
    model.deepest = random_between(random, 1, 5);
    model.chest_cap = random_between(random, 100, 600);
    if (random_percent(random, 30)) {
        model.survivable = random_range(random, 100, 0, 40, 60);
    }
    model.needs = random_percent(random, 20) ? 1U << 3 : 0; /* The potion. */
    model.locks = random_range(random, 60, 0, 2, 3);
    model.group = random_contents(random, &model, 100) | 2;
    model.group_count = random_range(random, 30, 0, 4, 20);
    for (ModelPath *path = model.paths; path < model.paths + MODEL_MAX_RULES; path++) {
        path->start = random_between(random, 0, 3);
        path->health = random_percent(random, 10);
        path->monsters = random_between(random, -1, 2);
        path->chests = random_between(random, -3, 1);
        path->noise = random_between(random, -1, 1);
        path->always = random_range(random, 50, -4, 0, 24);
        path->at_end = random_range(random, 25, -3, 5, 12);
    }
    return model;
}

static void write_range(FILE *out, const char *least, const char *most, Range range) {
    if (range.set) {
        fprintf(out, "%s = %d\n%s = %d\n", least, range.least, most, range.most);
    }
}

static void write_contents(FILE *out, const char *key, uint32_t contents) {
    for (uint32_t rest = contents; rest; rest &= rest - 1) {
        fprintf(out, "%s%s c%d%s", rest == contents ? key : "", rest == contents ? " =" : ",",
                __builtin_ctz(rest), rest & (rest - 1) ? "" : "\n");
    }
}

static void write_model(FILE *out, const RulesModel *model) {
    fprintf(out, "[vault]\ndeepest = %d\nchest-cap = %d\n", model->deepest, model->chest_cap);
    write_contents(out, "entrance", model->ends);
    write_contents(out, "exit", model->ends);
    fprintf(out, "[health]\nstart = %d\nmargin = %d\nmargin-per-depth = %d\n", model->start_health,
            model->margin, model->margin_per_depth);
    write_range(out, "least-survivable", "most-survivable", model->survivable);
    write_contents(out, "needs", model->needs);
    fprintf(out, "[locks]\nchance = 60\n");
    write_range(out, "least", "most", model->locks);
    if (model->group_count.set) {
        fprintf(out, "[count group]\n");
        write_contents(out, "of", model->group);
        write_range(out, "least", "most", model->group_count);
    }
    for (int i = 0; i < MODEL_MAX_RULES; i++) {
        const ModelPath *path = &model->paths[i];
        if (path->always.set || path->at_end.set) {
            fprintf(out, "[path p%d]\nstart = %d\nsum = %+d*health %+d*monsters %+d*chests %+d*noise\n", i,
                    path->start, path->health, path->monsters, path->chests, path->noise);
            write_range(out, "least", "most", path->always);
            write_range(out, "end-least", "end-most", path->at_end);
        }
    }
    for (int i = 0; i < model->content_count; i++) {
        const ModelContent *content = &model->contents[i];
        fprintf(out, "[content c%d]\nkind = %s\nhealth = %d\nhealth-per-depth = %d\nmonsters = %d\n", i,
                room_kind_name((RoomContent){content->item, .monsters = (uint8_t)content->monsters}),
                content->health, content->health_per_depth, content->monsters);
        fprintf(out, "value = %d\nvalue-per-depth = %d\nscore-noise = %d\n", content->value,
                content->value_per_depth, content->noise);
        write_range(out, "least", "most", content->count);
        write_range(out, "from-depth", "to-depth", content->depths);
        write_contents(out, "never-beside", content->never_beside);
        write_contents(out, "only-beside", content->only_beside);
        write_contents(out, "must-be-beside", content->must_be_beside);
    }
}

/* The trial on samples is left out, so that rules which only some vaults can meet are checked too. */
TEST(vaults_keep_random_rules) {
    int filled = 0;
    int with_share = 0;
    int with_need = 0;
    for (uint32_t number = 0; number < 400; number++) {
        RulesModel model = random_model(&(Random){number});
        char *text;
        size_t size;
        FILE *out = open_memstream(&text, &size);
        write_model(out, &model);
        fclose(out);
        VaultRules *rules = allocate(1, sizeof *rules);
        Problem problem;
        if (!rules_read(rules, text, size, "random", &problem)) {
            fail_msg("%s\n%s", problem.text, text);
        }
        VaultFilling filling;
        for (uint32_t depth = 1; depth <= 6; depth++) {
            VaultLayout layout = layout_number(number, depth);
            if (!vault_fill(rules, &layout, number, 0, NULL, &filling)) {
                break;
            }
            const char *fault = checker_find_fault(&model, &layout, &filling);
            if (fault) {
                fail_msg("vault %u at depth %u breaks: %s\n%s", number, depth, fault, text);
            }
            filled++;
            with_share += model.survivable.most < 100;
            with_need += model.needs != 0;
        }
        free(rules);
        free(text);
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
