/* Vaults that are filled for a party, held against the checker. */
#include "server/vault/rules.h"
#include "tests/support/test.h"
#include "tests/unit/vault/random_rules.h"

#include <string.h>

static VaultRules *rules_of(const char *text) {
    Problem problem;
    VaultRules *rules = vault_rules_create(MODE_EXPEDITION, text, strlen(text), "rules", &problem);
    if (!rules) {
        fail_msg("%s", problem.text);
    }
    return rules;
}

static Range range_of(const Section *section, RuleKey least, RuleKey most) {
    return (Range){true, section_number(section, least), section_number(section, most)};
}

static ModelContent content_of(const Section *content) {
    const Setting *keys = content->settings;
    ModelContent model = {content_item(content),
                          keys[RULE_HEALTH].number,
                          keys[RULE_HEALTH_PER_DEPTH].number,
                          keys[RULE_MONSTERS].number,
                          keys[RULE_VALUE].number,
                          keys[RULE_VALUE_PER_DEPTH].number,
                          content->scores[SCORE_OWN],
                          range_of(content, RULE_LEAST, RULE_MOST),
                          range_of(content, RULE_FROM_DEPTH, RULE_TO_DEPTH),
                          keys[RULE_NEVER_BESIDE].contents,
                          keys[RULE_ONLY_BESIDE].contents,
                          keys[RULE_MUST_BE_BESIDE].contents,
                          .oil = keys[RULE_OIL].number,
                          .is_deadly = keys[RULE_WHERE].number == PLACE_DEADLY,
                          .lies_beyond = keys[RULE_WHERE].number == PLACE_BEYOND,
                          .named_guards = content->guards.count,
                          .holds = content->holds.count > 0,
                          .holds_only = content->holds.kinds[0],
                          .price_cap = keys[RULE_PRICE_CAP].number,
                          .price_cap_per_depth = keys[RULE_PRICE_CAP_PER_DEPTH].number};
    for (int i = 0; i < model.named_guards; i++) {
        model.guards[i] = content->guards.kinds[i];
    }
    return model;
}

/* The built-in numbers are copied as read, so that tuning them changes no test. Random rules test the reader.
 */
static RulesModel model_of(const VaultRules *rules) {
    assert_true(rules->count_count == 1 && rules->path_count <= MODEL_MAX_RULES &&
                rules->score_count <= SCORE_OWN + 1);
    RulesModel model = {.content_count = (int)rules->content_count,
                        .ends = rules->vault.settings[RULE_ENTRANCE].contents,
                        .group = rules->counts[0].settings[RULE_OF].contents,
                        .start_health = vault_rules_start_health(rules),
                        .margin = section_number(&rules->health, RULE_MARGIN),
                        .margin_per_depth = section_number(&rules->health, RULE_MARGIN_PER_DEPTH),
                        .deepest = section_number(&rules->vault, RULE_DEEPEST),
                        .chest_cap = section_number(&rules->vault, RULE_CHEST_CAP),
                        .survivable = range_of(&rules->health, RULE_LEAST_SURVIVABLE, RULE_MOST_SURVIVABLE),
                        .locks = range_of(&rules->locks, RULE_LEAST, RULE_MOST),
                        .group_count = range_of(rules->counts, RULE_LEAST, RULE_MOST),
                        .counts_oil = rules->oil.line != 0,
                        .oil_margin = section_number(&rules->oil, RULE_MARGIN),
                        .oil_per_room = section_number(&rules->oil, RULE_PER_ROOM),
                        .oil_per_guard = section_number(&rules->oil, RULE_PER_GUARD),
                        .danger = section_number(&rules->party, RULE_DANGER),
                        .more_guards = section_number(&rules->party, RULE_MORE_GUARDS),
                        .supplies = section_number(&rules->party, RULE_SUPPLIES),
                        .most_plated = section_number(&rules->plates, RULE_MOST)};
    for (uint32_t i = 0; i < rules->content_count; i++) {
        model.contents[i] = content_of(&rules->contents[i]);
    }
    for (uint32_t i = 0; i < rules->path_count; i++) {
        const Section *path = &rules->paths[i];
        model.paths[i] = (ModelPath){section_number(path, RULE_START),
                                     path->scores[SCORE_HEALTH],
                                     path->scores[SCORE_MONSTERS],
                                     path->scores[SCORE_CHESTS],
                                     path->scores[SCORE_OWN],
                                     range_of(path, RULE_LEAST, RULE_MOST),
                                     range_of(path, RULE_END_LEAST, RULE_END_MOST)};
    }
    return model;
}

/* One in four is at death's door, and one in four has no oil. */
static VaultParty party_number(uint32_t number) {
    Random random = {hash_mix(number)};
    VaultParty party = {.size = random_percent(&random, 50) ? 1 : random_between(&random, 2, 12)};
    party.health = random_between(&random, 1, random_percent(&random, 25) ? 5 : 200);
    party.oil_seconds = random_percent(&random, 25) ? 0 : random_between(&random, 0, 270);
    return party;
}

static Findings sound_findings(const RulesModel *model, const VaultLayout *layout,
                               const VaultFilling *filling, uint32_t number) {
    VaultParty party = party_number(number);
    Findings findings = checker_inspect(model, layout, filling, &party);
    if (findings.fault) {
        fail_msg("vault %u breaks: %s", number, findings.fault);
    }
    return findings;
}

/* Whether one who takes each door at random passes a rune of death. */
static bool blunders(const VaultLayout *layout, const VaultFilling *filling, Random *random) {
    int room = 0;
    while (room < layout->room_count - 1 && filling->rooms[room].rune != RUNE_DEATH) {
        Passage passage = layout->passages[random_below(random, layout->passage_count)];
        room = passage.from == room ? passage.to : room;
    }
    return filling->rooms[room].rune == RUNE_DEATH;
}

TEST(every_party_has_a_way_through_and_the_runes_matter) {
    enum { VAULTS = 5000 };
    VaultRules *rules = rules_of(vault_rules_default_text(MODE_EXPEDITION));
    RulesModel model = model_of(rules);
    int relaxed = 0;
    int blundered = 0;
    int plated = 0;
    uint32_t contents = 0;
    uint32_t runes = 0;
    for (uint32_t number = 0; number < VAULTS; number++) {
        VaultLayout layout = layout_number(number, number % 100 ? 1 + number % 12 : DEPTH_MAX);
        VaultParty party = party_number(number);
        VaultFilling filling;
        if (!vault_fill(rules, &layout, number, 0, &party, &filling)) {
            fail_msg("vault %u stands empty", number);
        }
        Findings findings = sound_findings(&model, &layout, &filling, number);
        assert_true(findings.relaxed || findings.needless_warnings == 0);
        relaxed += findings.relaxed != NULL;
        blundered += blunders(&layout, &filling, &(Random){number});
        plated += filling.plated != 0;
        for (int room = 0; room < layout.room_count; room++) {
            contents |= 1U << filling.rooms[room].content;
            runes |= 1U << filling.rooms[room].rune;
        }
    }
    assert_between(relaxed, 0, VAULTS / 100);
    assert_between(blundered, VAULTS / 4, VAULTS);
    assert_between(plated, VAULTS / 10, VAULTS);
    assert_int_equal(__builtin_popcount(contents), model.content_count);
    assert_int_equal(__builtin_popcount(runes), RUNE_COUNT);
    assert_int_equal(vault_rules_shut_percent(rules), 0);
    vault_rules_destroy(rules);
}

/* Classic's built-in rules are those of 0.1.0. */
TEST(rules_of_version_1_serve_every_party_with_true_runes) {
    enum { VAULTS = 2000 };
    VaultRules *rules = rules_of(vault_rules_default_text(MODE_CLASSIC));
    RulesModel model = model_of(rules);
    for (uint32_t number = 0; number < VAULTS; number++) {
        VaultLayout layout = layout_number(number, 1 + number % 12);
        VaultParty party = party_number(number);
        VaultFilling filling;
        assert_true(vault_fill(rules, &layout, number, 0, &party, &filling));
        Findings findings = sound_findings(&model, &layout, &filling, number);
        assert_true(findings.relaxed || findings.warnings == 0);
    }
    vault_rules_destroy(rules);
}

TEST(a_partys_vaults_keep_random_rules) {
    int filled = 0;
    int kept_whole = 0;
    int warnings = 0;
    int needless = 0;
    for (uint32_t number = 0; number < 400; number++) {
        Random random = {number};
        RulesModel model = random_model(&random);
        if (number % 4) {
            add_random_expedition_rules(&model, &random);
        }
        VaultRules *rules = rules_from_model(&model, MODE_EXPEDITION);
        for (uint32_t depth = 1; depth <= 6; depth++) {
            VaultLayout layout = layout_number(number, depth);
            VaultParty party = party_number(6 * number + depth);
            VaultFilling filling;
            if (!vault_fill(rules, &layout, number, 0, &party, &filling)) {
                break;
            }
            Findings findings = sound_findings(&model, &layout, &filling, 6 * number + depth);
            filled++;
            kept_whole += !findings.relaxed;
            warnings += findings.warnings;
            needless += findings.needless_warnings;
        }
        vault_rules_destroy(rules);
    }
    assert_between(filled, 800, 2400);
    assert_between(kept_whole, filled * 2 / 3, filled);
    assert_between(warnings, 500, INT32_MAX);
    assert_between(needless, 0, warnings / 20);
}

TEST(rules_too_hard_for_a_party_leave_it_one_way_and_then_an_empty_vault) {
    VaultRules *rules =
        rules_of("[content hall]\nkind = empty\n[content wolf]\nkind = guards\nhealth = -30\nleast = 1\n");
    VaultLayout layout = layout_number(1, 1);
    VaultFilling filling;
    assert_true(vault_fill(rules, &layout, 1, 0, &(VaultParty){1, 10, 0}, &filling));
    int warned = 0;
    for (int room = 0; room < layout.room_count; room++) {
        warned += filling.rooms[room].rune == RUNE_DEATH;
    }
    assert_between(warned, 1, layout.room_count);
    vault_rules_destroy(rules);

    rules = rules_of(
        "[vault]\nexit = wolf\n[content hall]\nkind = empty\n[content wolf]\nkind = guards\nhealth = -30\n");
    assert_false(vault_fill(rules, &layout, 1, 0, &(VaultParty){1, 10, 0}, &filling));
    for (int room = 0; room < layout.room_count; room++) {
        assert_int_equal(filling.rooms[room].monsters, 0);
        assert_int_equal(filling.rooms[room].rune,
                         room == layout.room_count - 1 ? RUNE_WAY_DOWN : RUNE_QUIET);
    }
    vault_rules_destroy(rules);
}

static int count_held(const VaultRules *rules, VaultParty party, ThingKind kind) {
    int count = 0;
    for (uint32_t number = 0; number < 100; number++) {
        VaultLayout layout = layout_number(number, 1);
        VaultFilling filling;
        assert_true(vault_fill(rules, &layout, number, 0, &party, &filling));
        for (int room = 0; room < layout.room_count; room++) {
            count += filling.rooms[room].holds == kind;
        }
    }
    return count;
}

TEST(chests_lean_to_what_the_party_lacks) {
    VaultRules *rules =
        rules_of("[content hall]\nkind = empty\n[content box]\nkind = chest\nholds = potion, oil\n");
    VaultParty hurt = {1, 20, 150};
    VaultParty dry = {1, 100, 10};
    assert_true(count_held(rules, hurt, THING_POTION) > 2 * count_held(rules, hurt, THING_OIL));
    assert_true(count_held(rules, dry, THING_OIL) > 2 * count_held(rules, dry, THING_POTION));
    vault_rules_destroy(rules);
}

TEST(the_checker_notices_false_runes_and_a_shortage_of_oil) {
    VaultRules *rules = rules_of(vault_rules_default_text(MODE_EXPEDITION));
    RulesModel model = model_of(rules);
    VaultLayout layout = layout_number(1, 1);
    VaultParty party = {1, 100, 150};
    VaultFilling good;
    assert_true(vault_fill(rules, &layout, 1, 0, &party, &good));
    assert_null(checker_inspect(&model, &layout, &good, &party).fault);
    for (int room = 0; room < layout.room_count; room++) {
        VaultFilling bad = good;
        bad.rooms[room].rune = good.rooms[room].rune == RUNE_FIGHT ? RUNE_QUIET : RUNE_FIGHT;
        assert_non_null(checker_inspect(&model, &layout, &bad, &party).fault);
    }
    model.oil_per_guard = 200;
    assert_string_equal(checker_inspect(&model, &layout, &good, &party).relaxed, "oil");
    vault_rules_destroy(rules);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_party_has_a_way_through_and_the_runes_matter),
        cmocka_unit_test(rules_of_version_1_serve_every_party_with_true_runes),
        cmocka_unit_test(a_partys_vaults_keep_random_rules),
        cmocka_unit_test(rules_too_hard_for_a_party_leave_it_one_way_and_then_an_empty_vault),
        cmocka_unit_test(chests_lean_to_what_the_party_lacks),
        cmocka_unit_test(the_checker_notices_false_runes_and_a_shortage_of_oil),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
