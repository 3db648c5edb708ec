#include "server/vault/filling.h"
#include "tests/support/test.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Eight lines, so that what follows starts on line 9. */
#define BASE                                                                                                 \
    "[content hall]\nkind = empty\n"                                                                         \
    "[content wolf]\nkind = guards\nhealth = -30\n"                                                          \
    "[content tonic]\nkind = potion\nhealth = 30\n"

static VaultRules *accepted(const char *text) {
    Problem problem;
    VaultRules *rules = vault_rules_create(MODE_CLASSIC, text, strlen(text), "my.ini", &problem);
    if (!rules) {
        fail_msg("%s", problem.text);
    }
    return rules;
}

static Problem refusal_of_bytes(const char *text, size_t size) {
    Problem problem;
    assert_null(vault_rules_create(MODE_CLASSIC, text, size, "my.ini", &problem));
    return problem;
}

static Problem refusal(const char *text) {
    return refusal_of_bytes(text, strlen(text));
}

/* Stands for all that the rules make. */
static uint64_t outcome(const char *text) {
    VaultRules *rules = accepted(text);
    uint64_t hash = 0;
    for (uint32_t seed = 0; seed < 20; seed++) {
        VaultLayout layout;
        VaultFilling filling;
        vault_layout_generate(&layout, seed, vault_site(seed, (Cell){0, 0, 1}));
        assert_true(vault_fill(rules, &layout, seed, 0, NULL, &filling));
        for (int room = 0; room < layout.room_count; room++) {
            const char *name = vault_rules_content_name(rules, filling.rooms[room].content);
            hash = hash_bytes(hash_add(hash, filling.locked), name, strlen(name));
            hash = hash_add(hash, (uint64_t)filling.rooms[room].health);
        }
    }
    vault_rules_destroy(rules);
    return hash;
}

TEST(a_file_as_people_save_it_means_the_same) {
    uint64_t clean = outcome("[locks]\nchance = 50\n[path calm]\nsum = 2 * noise - monsters\nmost = 3\n"
                             "[content hall]\nkind = empty\n[content key]\nkind = key\n"
                             "[content big wolf]\nkind = guards\nhealth = -30\nnever-beside = big wolf, key\n"
                             "[content tonic]\nkind = potion\nhealth = 30\nscore-noise = 1\n");
    assert_int_equal(
        clean, outcome("\xef\xbb\xbf[Content Hall]\r\n  Kind = EMPTY ; a note\r\n\r\n"
                       "[ content\tkey ] # a note\r\n\tkind: \"key\"\r\n"
                       "[content  Big Wolf]\r\nNever_Beside=Big Wolf,KEY,\r\nhealth = −30\r\nkind=guards\r\n"
                       "[content tonic]\r\nkind = potion\r\nhealth = +30 # a note\r\nScore_Noise = 1\r\n"
                       "[path calm]\r\nsum=-Monsters+2 noise\r\nmost\xc2\xa0=\xc2\xa0 3\r\n"
                       "[LOCKS]\r\nchance = 50 %"));
    assert_int_not_equal(clean, outcome(BASE));
}

static uint64_t digest(const char *text) {
    VaultRules *rules = accepted(text);
    uint64_t result = vault_rules_digest(rules);
    vault_rules_destroy(rules);
    return result;
}

TEST(comments_change_no_rule_and_a_name_may_hold_their_marks) {
    uint64_t clean = digest(BASE "weight = 5\nnever-beside = wolf\nscore-noise = 2\n");
    assert_int_equal(clean, digest("# a\r\n" BASE "weight=5#b\r\nnever-beside=wolf;c, d\r\nscore-noise=2;e"));
    assert_int_equal(clean, digest(BASE "weight = '5' ; b\nnever-beside = wolf #c, d\nscore-noise = 2 # e"));
    assert_int_not_equal(clean, digest(BASE "weight = 6\nnever-beside = wolf\nscore-noise = 2\n"));
    assert_int_not_equal(clean, digest(BASE "weight = 5\nnever-beside = tonic\nscore-noise = 2\n"));
    assert_int_not_equal(clean, digest(BASE "weight = 5\nnever-beside = wolf\nscore-noise = 3\n"));
#define MARKED "[content wolf#2]\nkind = trap\nhealth = -5\n"
    assert_int_equal(digest(BASE "never-beside = wolf#2, tonic\n" MARKED),
                     digest(BASE "never-beside = trap, tonic\n" MARKED));
}

TEST(the_digest_follows_the_lists_of_things) {
#define PAIR BASE "[content pair]\nkind = guards\nhealth = -9\nguards = "
    assert_int_equal(digest(PAIR "brute, guard"), digest(PAIR "Brute Guard # two"));
    assert_int_not_equal(digest(PAIR "brute, guard"), digest(PAIR "guard, brute"));
}

TEST(a_score_named_oil_stays_the_hosts_own) {
    assert_int_equal(outcome(BASE "score-oil = 1\n[path dry]\nsum = oil\nend-least = 2\n"),
                     outcome(BASE "score-wax = 1\n[path dry]\nsum = wax\nend-least = 2\n"));
}

TEST(shared_rules_last_until_the_last_holder_lets_go) {
    VaultRules *first = accepted(BASE);
    VaultRules *second = vault_rules_share(first);
    vault_rules_destroy(first);
    /* This would take the place of rules that had been freed. */
    VaultRules *other = accepted("[content cellar]\nkind = empty\n");
    assert_string_equal(vault_rules_content_name(second, 0), "hall");
    vault_rules_destroy(other);
    vault_rules_destroy(second);
}

TEST(oil_that_cannot_last_is_refused_only_where_it_burns) {
    const char *text = BASE "[oil]\nper-room = 50\n[content flask]\nkind = oil\noil = 5\n";
    vault_rules_destroy(accepted(text));
    Problem problem;
    assert_null(vault_rules_create(MODE_EXPEDITION, text, strlen(text), "my.ini", &problem));
    assert_contains(problem.text, "together: line 9 [oil]; loosen");
}

TEST(a_demand_for_deadly_rooms_does_no_harm_in_classic) {
#define AMBUSH BASE "[content ambush]\nkind = guards\nhealth = -90\nwhere = deadly\n"
    assert_int_equal(outcome(AMBUSH "least = 1\n[count dangers]\nof = ambush\nleast = 1\n"), outcome(AMBUSH));
}

TEST(a_wrong_file_is_refused_with_its_line) {
    static const char *const cases[][2] = {
        {"kind = empty\n", "my.ini, line 1: `kind` needs a heading"},
        {"", "add a [content NAME] with `kind = empty`"},
        {BASE "wieght = 3\n", "line 9: [content] has no key `wieght`; its keys are kind, health"},
        {BASE "health = 5\n", "line 9: `health` is given twice"},
        {BASE "weight = 1.5\n", "line 9: `weight` takes a whole number from 0 to 1000, not `1.5`"},
        {BASE "weight =\n", "line 9: `weight` takes a whole number"},
        {BASE "weight = 99999999999999999999\n", "line 9: `weight` takes a whole number"},
        {BASE "least = 3\nmost = 2\n", "line 9: `least` is above `most` on line 10"},
        {BASE "monsters = 2\n", "line 9: `monsters` is above 0 for guards, and 0 for other kinds"},
        {BASE "keys = 1\n", "line 9: `keys` is 1 for a key"},
        {BASE "never-beside = wolfs\n", "line 9: no content has the name or kind `wolfs`"},
        {BASE "score-health = 1\n", "line 9: `health` is a built-in score"},
        {BASE "score-a-b = 1\n", "line 9: a score's name is one word"},
        {BASE "[content Wolf]\n", "line 9: this section was already begun on line 3"},
        {BASE "[contents x]\n", "line 9: a heading is [vault]"},
        {BASE "[content]\n", "line 9: a heading is [vault]"},
        {BASE "[content x]\n", "line 9: `kind` is missing"},
        {BASE "[content x]\nkind = dragon\n", "line 10: `kind` is empty, potion"},
        {BASE "[content x]\nkind = trap\nhealth = 10\n", "line 11: `health` must be below 0"},
        {BASE "[path x]\nsum = monsters\n", "line 10: `sum` needs a `least`"},
        {BASE "[path x]\nsum = monster\n", "line 10: expected a score at `monster`; the scores are health"},
        {BASE "[path x]\nsum = chests * 3\n", "line 10: expected + or - at `* 3`"},
        {BASE "[path x]\nsum = 600 keys + 600 keys\n", "line 10: a score can be multiplied by at most 1000"},
        {BASE "[count x]\nmost = 1\n", "line 9: `of` is missing"},
        {BASE "[health]\nneeds = wolf\n", "line 10: `needs` takes only potions and springs"},
        {BASE "[locks]\nchance = 0.5\n", "line 10: `chance` takes a whole percentage"},
        {BASE "[locks]\nchance = 50\n", "line 10: `chance` asks for locks, but no content has `kind = key`"},
        {BASE "[content x]\nkind = ember\n", "line 10: the game itself places each `ember`"},
        {BASE "[content x]\nkind = chest\nholds = seal\n", "line 11: the game itself places each `seal`"},
        {BASE "[content x]\nkind = guards\nguards = keeper\n",
         "line 11: the game itself places each `keeper`"},
        {BASE "guards = potion\n", "line 9: `guards` lists any, stalker, guard, brute"},
        {BASE "guards =\n", "line 9: `guards` lists any"},
        {BASE "guards = any, any, any, any, any\n", "line 9: `guards` takes at most 4 names"},
        {BASE "guards = brute\n", "line 9: `guards` is only for guards"},
        {BASE "[content x]\nkind = guards\nhealth = -1\nmonsters = 1\nguards = brute, brute\n",
         "line 13: `guards` names more than there are `monsters`"},
        {BASE "holds = key\n", "line 9: `holds` lists any, potion"},
        {BASE "holds = oil\n", "line 9: `holds` is only for chests"},
        {BASE "[content x]\nkind = chest\nprice-cap-per-depth = 5\n",
         "line 11: `price-cap-per-depth` needs a `price-cap`"},
        {BASE "oil = 5\n", "line 9: `oil` is above 0 for oil"},
        {BASE "where = here\n", "line 9: `where` is anywhere, deadly or beyond"},
        {BASE "where = deadly\n", "line 9: `where` can be `deadly` only for guards"},
        {BASE "[health]\ndeadly-forks = 30%\n",
         "line 10: `deadly-forks` needs a content with `where = deadly`"},
        {BASE "[oil]\nmargin = 5\n", "line 9: [oil] needs a content with `kind = oil`"},
        {BASE "[plates]\nmost = 2\n", "line 9: `chance` is missing"},
        {BASE "[vault]\nversion = 3\n", "line 10: this Gloam reads rules of versions 1 to 2"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Problem problem = refusal(cases[i][0]);
        assert_contains(problem.text, cases[i][1]);
    }
    Problem problem = refusal(BASE "we\x1b[2Jight = \x1b[2J\n");
    assert_null(strchr(problem.text, '\x1b'));
    problem = refusal_of_bytes("\xff\xfe[\0v\0", 6);
    assert_contains(problem.text, "UTF-16");
}

TEST(limits_are_reached_and_then_refused) {
    char *text = allocate(VAULT_RULES_LIMIT + 2, 1);
    int size = 0;
    for (int i = 0; i < 32; i++) {
        size += sprintf(text + size, "[content c%d]\nkind = empty\n", i);
    }
    vault_rules_destroy(accepted(text));
    sprintf(text + size, "[content more]\n");
    Problem problem = refusal(text);
    assert_contains(problem.text, "line 65: there can be at most 32 [content] sections");
    memset(text, '#', VAULT_RULES_LIMIT + 1);
    problem = refusal(text);
    assert_contains(problem.text, "larger than the limit of 65536 bytes");
    free(text);
}

TEST(impossible_rules_are_named_and_the_others_are_not) {
    static const char *const cases[][2] = {
        {BASE "most = 0\nnever-beside = tonic\n[path busy]\nsum = monsters\nend-least = 4\nmost = 30\n"
              "[vault]\nentrance = any\nexit = any\n",
         "cannot be met together: [health] every path is survivable; line 9 [content tonic] most; "
         "line 13 [path busy] end-least; loosen"},
        {BASE "[locks]\nleast = 1\n", "together: line 10 [locks] least; a key before each lock; loosen"},
        {BASE "least = 41\n", "together: line 9 [content tonic] least; loosen"},
        {BASE "[content pit]\nkind = trap\nhealth = -10\nhealth-per-depth = -30\nleast = 1\n",
         "at depth 4 would stay shut"},
        {BASE "to-depth = 499\n[count cures]\nof = potion\nleast = 1\n", "at depth 500 would stay shut"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Problem problem = refusal(cases[i][0]);
        assert_contains(problem.text, cases[i][1]);
    }
}

TEST(a_vault_too_small_for_the_rules_stays_shut) {
    VaultRules *rules = accepted(BASE "least = 7\n");
    assert_between(vault_rules_shut_percent(rules), 1, 25);
    for (uint32_t seed = 0; seed < 100; seed++) {
        VaultLayout layout;
        VaultFilling filling;
        vault_layout_generate(&layout, seed, vault_site(seed, (Cell){0, 0, 1}));
        assert_int_equal(vault_fill(rules, &layout, seed, 0, NULL, &filling), layout.room_count >= 9);
    }
    vault_rules_destroy(rules);
}

TEST(a_share_and_a_needed_item_can_be_met) {
    vault_rules_destroy(
        accepted(BASE "[health]\nstart = 50\nleast-survivable = 30%\nmost-survivable = 70%\n"));
    vault_rules_destroy(accepted(BASE "[health]\nstart = 50\nneeds = tonic\n"));
}

TEST(small_vaults_can_be_excused_from_being_deadly) {
    Problem problem = refusal(BASE "[health]\nstart = 140\nneeds = tonic\n");
    assert_contains(problem.text, "line 11 [health] needs");
    VaultRules *rules =
        accepted(BASE "[health]\nstart = 140\nneeds = tonic\nmost-survivable = 70\nharsh-from-rooms = 18\n");
    assert_int_equal(vault_rules_shut_percent(rules), 0);
    vault_rules_destroy(rules);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_as_people_save_it_means_the_same),
        cmocka_unit_test(comments_change_no_rule_and_a_name_may_hold_their_marks),
        cmocka_unit_test(the_digest_follows_the_lists_of_things),
        cmocka_unit_test(a_score_named_oil_stays_the_hosts_own),
        cmocka_unit_test(shared_rules_last_until_the_last_holder_lets_go),
        cmocka_unit_test(oil_that_cannot_last_is_refused_only_where_it_burns),
        cmocka_unit_test(a_demand_for_deadly_rooms_does_no_harm_in_classic),
        cmocka_unit_test(a_wrong_file_is_refused_with_its_line),
        cmocka_unit_test(limits_are_reached_and_then_refused),
        cmocka_unit_test(impossible_rules_are_named_and_the_others_are_not),
        cmocka_unit_test(a_vault_too_small_for_the_rules_stays_shut),
        cmocka_unit_test(a_share_and_a_needed_item_can_be_met),
        cmocka_unit_test(small_vaults_can_be_excused_from_being_deadly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
