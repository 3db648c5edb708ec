#include "client/kit/script.h"
#include "common/base/fixed.h"
#include "common/base/hash.h"
#include "common/base/util.h"
#include "tests/support/test.h"

#include <stdio.h>
#include <string.h>

static Problem problem;

static Script *parse(const char *text) {
    return script_parse(text, strlen(text), "play.script", &problem);
}

static void assert_same_steps(const Script *a, const Script *b) {
    assert_non_null(a);
    assert_non_null(b);
    assert_int_equal(a->step_count, b->step_count);
    for (const ScriptLine *x = a->steps, *y = b->steps; x < a->steps + a->step_count; x++, y++) {
        assert_true(x->action == y->action && x->player == y->player && x->other == y->other);
        assert_true(x->amount == y->amount && x->duration == y->duration && x->patience == y->patience);
        assert_string_equal(x->text, y->text);
    }
}

TEST(every_action_is_read) {
    static const struct {
        const char *line;
        ScriptAction action;
        int amount, other;
        const char *text;
    } rows[] = {
        {"cy join party \"night watch\"", ACTION_JOIN, 0, NOBODY, "night watch"},
        {"ada walk left 2", ACTION_WALK, 3, NOBODY, ""},
        {"ada walk to goal", ACTION_WALK_TO, 0, NOBODY, ""},
        {"ada walk to ben", ACTION_WALK_TO, 0, 1, ""},
        {"ada turn -90", ACTION_TURN, -ANGLE_QUARTER, NOBODY, ""},
        {"ada aim west", ACTION_FACE, ANGLE_HALF, NOBODY, ""},
        {"ada aim 45", ACTION_FACE, ANGLE_QUARTER / 2, NOBODY, ""},
        {"ada aim at ben", ACTION_AIM_PLAYER, 0, 1, ""},
        {"ada aim at ghost", ACTION_AIM_GHOST, 0, NOBODY, ""},
        {"ada aim at hunter", ACTION_AIM_HUNTER, 0, NOBODY, ""},
        {"ada fire", ACTION_FIRE, 1, NOBODY, ""},
        {"ada fire 12 within 9", ACTION_FIRE, 12, NOBODY, ""},
        {"ada reload", ACTION_RELOAD, 0, NOBODY, ""},
        {"ada say we're #1 within 5", ACTION_SAY, 0, NOBODY, "we're #1 within 5"},
        {"ada mark", ACTION_MARK, 0, NOBODY, ""},
        {"ada restart", ACTION_RESTART, 0, NOBODY, ""},
        {"ada leave", ACTION_LEAVE, 0, NOBODY, ""},
        {"ada wait for kill", ACTION_WAIT_EVENT, EVENT_KILL, 0, ""},
        {"ada wait death from ben", ACTION_WAIT_EVENT, EVENT_DEATH, 1, ""},
        {"ada wait chat 'a b' from ben", ACTION_WAIT_CHAT, 0, 1, "a b"},
        {"sleep 1", ACTION_SLEEP, 0, NOBODY, ""},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        char text[100];
        snprintf(text, sizeof text, "ada join\nben join\n%s\n", rows[i].line);
        Script *script = parse(text);
        assert_non_null(script);
        const ScriptLine *step = &script->steps[2];
        assert_int_equal(step->action, rows[i].action);
        assert_int_equal(step->amount, rows[i].amount);
        assert_int_equal(step->other, rows[i].other);
        assert_string_equal(step->text, rows[i].text);
        assert_string_equal(step->source, rows[i].line);
        script_destroy(script);
    }
}

TEST(a_file_as_people_save_it_reads_as_a_clean_one) {
    Script *clean =
        parse("zoë join\nzoë walk forward 0.5\nzoë wait chat \"two words\" within 2.5\nzoë say hi\n");
    Script *saved = parse("\xef\xbb\xbf# Saved in a word processor.\r\n\r\n  Zoë\tJOIN  # she is first\r\n"
                          "zoe\xcc\x88 Walk\xc2\xa0"
                          "Forward .5\rZOË wait chat “two words” within 2.5\r\nzoë say \"hi\" # politely");
    assert_same_steps(clean, saved);
    assert_int_equal(saved->steps[1].duration, SECOND / 2);
    assert_int_equal(saved->steps[2].patience, 2500 * MILLISECOND);
    assert_int_equal(saved->steps[3].line, 6);
    script_destroy(clean);
    script_destroy(saved);
}

TEST(a_mistake_is_refused_with_its_line) {
    static const char *const rows[][2] = {
        {"ada jump", "`jump` is no action"},
        {"fire", "`fire` is no action"},
        {"cy fire", "`cy` is not in the game"},
        {"ben fire", "`ben` is not in the game"},
        {"ada join", "has joined already"},
        {"ada walk up 1", "forward, back"},
        {"ada walk forward", "expected seconds"},
        {"ada walk forward 1,5", "not `1,5`"},
        {"ada walk to cy", "not `cy`"},
        {"ada aim ghost", "expected `at`"},
        {"ada fire 0", "from 1 to"},
        {"ada fire 1.5", "whole numbers"},
        {"ada say", "something to say"},
        {"ada wait dawn", "trap-sprung"},
        {"ada wait kill from ben", "let ben wait for it"},
        {"ada wait chat two words", "goes in quotes"},
        {"ada wait chat \"open", "not closed"},
        {"ada mark within -1", "not `-1`"},
        {"sleep nan", "not `nan`"},
        {"ada say caf\xe9", "UTF-8"},
        {"a-name-that-goes-on-for-longer-than-any-name-may-go join", "1 to 48 bytes"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        char text[200];
        snprintf(text, sizeof text, "ada join\nben join\n\nben leave\n%s\nada leave\n", rows[i][0]);
        assert_null(parse(text));
        assert_contains(problem.text, "play.script, line 5: ");
        assert_contains(problem.text, rows[i][1]);
    }
}

TEST(what_is_no_script_is_refused) {
    assert_null(parse("# Only a comment.\n"));
    assert_contains(problem.text, "no players");
    assert_null(script_parse("\xff\xfe"
                             "a\0d\0a\0",
                             8, "play.script", &problem));
    assert_contains(problem.text, "UTF-16");
    assert_null(script_load(GLOAM_SOURCE_DIR "/examples", &problem));
    assert_contains(problem.text, "examples");
}

TEST(a_damaged_script_is_read_or_refused_by_name) {
    static const char whole[] =
        "a join party “p”\nb join\na fire\na say x\nb wait chat 'x' from a within 1\na mark";
    Random random = {1};
    for (int round = 0; round < 2000; round++) {
        char text[sizeof whole];
        memcpy(text, whole, sizeof whole);
        char replacement = whole[random_below(&random, sizeof whole - 1)];
        text[random_below(&random, sizeof whole - 1)] = replacement;
        Script *script = script_parse(text, random_below(&random, sizeof whole), "play.script", &problem);
        assert_true(script ? script->step_count > 0 : strncmp(problem.text, "play.script", 11) == 0);
        script_destroy(script);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_action_is_read),
        cmocka_unit_test(a_file_as_people_save_it_reads_as_a_clean_one),
        cmocka_unit_test(a_mistake_is_refused_with_its_line),
        cmocka_unit_test(what_is_no_script_is_refused),
        cmocka_unit_test(a_damaged_script_is_read_or_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
