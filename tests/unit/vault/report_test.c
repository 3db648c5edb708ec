#include "server/daemon/tools.h"
#include "tests/support/test.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#define SEED 9
#define DEPTH 3
#define VAULTS 60

static json_t *report(VaultsReportDesc desc) {
    char *text;
    size_t size;
    FILE *out = open_memstream(&text, &size);
    vaults_report(out, &desc);
    fclose(out);
    json_t *vaults = json_array();
    char *rest;
    for (char *line = strtok_r(text, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest)) {
        json_array_append_new(vaults, json_loads(line, 0, NULL));
    }
    free(text);
    assert_int_equal(json_array_size(vaults), VAULTS);
    return vaults;
}

static json_int_t number(const json_t *object, const char *key) {
    assert_true(json_is_integer(json_object_get(object, key)));
    return json_integer_value(json_object_get(object, key));
}

static VaultLayout layout_of(const json_t *vault) {
    VaultLayout layout;
    Cell doorstep = {(uint32_t)number(vault, "x"), (uint32_t)number(vault, "y"), DEPTH};
    vault_layout_generate(&layout, SEED, vault_site(SEED, doorstep));
    assert_true(cell_equal(vault_doorstep(&layout), doorstep));
    return layout;
}

static void assert_as_in_the_game(const VaultRules *rules, const json_t *vault) {
    VaultLayout layout = layout_of(vault);
    VaultFilling filling;
    assert_int_equal(json_is_false(json_object_get(vault, "shut")),
                     vault_fill(rules, &layout, SEED, 0, NULL, &filling));
    assert_int_equal(number(vault, "exit"), layout.room_count - 1);
    size_t i;
    json_t *item;
    json_array_foreach(json_object_get(vault, "rooms"), i, item) {
        RoomContent room = filling.rooms[i];
        assert_string_equal(json_string_value(json_object_get(item, "content")),
                            vault_rules_content_name(rules, room.content));
        assert_int_equal(number(item, "health"), room.health);
        assert_int_equal(number(item, "monsters"), room.monsters);
        assert_int_equal(number(item, "chests"), room.item == THING_CHEST);
        assert_int_equal(number(item, "keys"), room.item == THING_KEY);
    }
    bool shut = json_is_true(json_object_get(vault, "shut"));
    assert_int_equal(i, shut ? 0 : layout.room_count);
    json_array_foreach(json_object_get(vault, "passages"), i, item) {
        assert_int_equal(number(item, "from"), layout.passages[i].from);
        assert_int_equal(number(item, "to"), layout.passages[i].to);
        assert_int_equal(json_is_true(json_object_get(item, "locked")), filling.locked >> i & 1);
    }
    assert_int_equal(i, shut ? 0 : layout.passage_count);
}

/* Returns how many vaults were shut. */
static int check_report(const char *text, int start_health) {
    Problem problem;
    VaultRules *rules = vault_rules_create(MODE_CLASSIC, text, strlen(text), "rules", &problem);
    assert_non_null(rules);
    json_t *vaults = report((VaultsReportDesc){rules, SEED, DEPTH, .count = VAULTS});
    int shut = 0;
    for (size_t i = 0; i < VAULTS; i++) {
        const json_t *vault = json_array_get(vaults, i);
        assert_as_in_the_game(rules, vault);
        assert_int_equal(number(vault, "start_health"), start_health);
        assert_int_equal(json_object_size(vault), 9);
        shut += json_is_true(json_object_get(vault, "shut"));
        for (size_t earlier = 0; earlier < i; earlier++) {
            const json_t *other = json_array_get(vaults, earlier);
            assert_true(number(vault, "x") != number(other, "x") || number(vault, "y") != number(other, "y"));
        }
    }
    json_decref(vaults);
    vault_rules_destroy(rules);
    return shut;
}

TEST(prints_different_vaults_as_the_game_fills_them) {
    assert_int_equal(check_report(vault_rules_default_text(MODE_CLASSIC), 100), 0);
}

TEST(prints_any_name_and_marks_shut_vaults) {
    int shut = check_report("[health]\nstart = 60\n[content \"зал\" \\ %s]\nkind = empty\nleast = 10\n", 60);
    assert_between(shut, 1, VAULTS / 4);
}

static const char *text_of(const json_t *value) {
    return json_is_null(value) ? "" : json_string_value(value);
}

TEST(prints_what_a_party_would_meet) {
    const char *text = vault_rules_default_text(MODE_EXPEDITION);
    VaultRules *rules = vault_rules_create(MODE_EXPEDITION, text, strlen(text), "rules", &(Problem){""});
    VaultParty party = {3, 40, 10};
    json_t *vaults = report((VaultsReportDesc){rules, SEED, DEPTH, VAULTS, &party, true});
    for (size_t index = 0; index < VAULTS; index++) {
        const json_t *vault = json_array_get(vaults, index);
        VaultLayout layout = layout_of(vault);
        VaultFilling filling;
        assert_true(vault_fill(rules, &layout, SEED, 0, &party, &filling));
        assert_string_equal(text_of(json_object_get(vault, "mode")), "expedition");
        assert_int_equal(number(json_object_get(vault, "party"), "health"), party.health);
        for (size_t i = 0; i < layout.room_count; i++) {
            const json_t *item = json_array_get(json_object_get(vault, "rooms"), i);
            RoomContent room = filling.rooms[i];
            assert_int_equal(number(item, "health"), room.health);
            assert_int_equal(number(item, "oil"), room.oil);
            assert_int_equal(strcmp(text_of(json_object_get(item, "rune")), "death") == 0,
                             room.rune == RUNE_DEATH);
            assert_int_equal(thing_named(text_of(json_object_get(item, "holds"))), room.holds);
            for (size_t guard = 0; guard < room.monsters; guard++) {
                assert_int_equal(thing_named(text_of(json_array_get(json_object_get(item, "guards"), guard))),
                                 room.guard_kinds[guard]);
            }
        }
        for (size_t i = 0; i < layout.passage_count; i++) {
            const json_t *passage = json_array_get(json_object_get(vault, "passages"), i);
            assert_int_equal(json_is_true(json_object_get(passage, "plated")), filling.plated >> i & 1);
        }
    }
    json_decref(vaults);
    vault_rules_destroy(rules);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(prints_different_vaults_as_the_game_fills_them),
        cmocka_unit_test(prints_any_name_and_marks_shut_vaults),
        cmocka_unit_test(prints_what_a_party_would_meet),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
