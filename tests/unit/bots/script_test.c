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

static void assert_same_lines(const Script *a, const Script *b) {
    assert_non_null(a);
    assert_non_null(b);
    assert_int_equal(a->line_count, b->line_count);
    for (const ScriptLine *x = a->lines, *y = b->lines; x < a->lines + a->line_count; x++, y++) {
        assert_true(x->action == y->action && x->player == y->player && x->other == y->other);
        assert_true(x->amount == y->amount && x->duration == y->duration && x->timeout == y->timeout);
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
        {"ada aim at ben", ACTION_AIM_AT, 0, 1, ""},
        {"ada aim at ghost", ACTION_AIM_AT, 0, NOBODY, ""},
        {"ada aim at hunter", ACTION_AIM_AT, 0, NOBODY, ""},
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
        {"ada wait chest from anyone", ACTION_WAIT_EVENT, EVENT_CHEST, NOBODY, ""},
        {"cy join party p refused Banned", ACTION_JOIN, DISCONNECT_BANNED, NOBODY, "p"},
        {"ada play", ACTION_PLAY, 0, NOBODY, ""},
        {"ada play until descent within 5", ACTION_PLAY_UNTIL, EVENT_DESCENT, 0, ""},
        {"ada stop", ACTION_STOP, 0, NOBODY, ""},
        {"ada expect life=DEAD", ACTION_EXPECT, LIFE_DEAD, NOBODY, "dead"},
        {"ada expect party != \"night watch\" within 1", ACTION_EXPECT, 0, NOBODY, "night watch"},
        {"ada expect sees ben", ACTION_EXPECT_SEES, 0, 1, ""},
        {"ada link restore", ACTION_LINK_RESTORE, 0, NOBODY, ""},
        {"ada screenshot 'My Shot.png'", ACTION_SCREENSHOT, 0, NOBODY, "My Shot.png"},
        {"stage peace within 3", ACTION_STAGE, 0, NOBODY, "peace"},
        {"Stage ADA  Spawn Stalker 3 # near", ACTION_STAGE, 0, NOBODY, "spawn stalker 3"},
        {"admin ban ben#2 1h it's Rude # why", ACTION_ADMIN, 0, NOBODY, "ban ben#2 1h it's Rude"},
        {"admin say we're #1", ACTION_ADMIN, 0, NOBODY, "say we're #1"},
        {"server restart", ACTION_SERVER_RESTART, 0, NOBODY, ""},
        {"sleep 1", ACTION_SLEEP, 0, NOBODY, ""},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        char text[200];
        snprintf(text, sizeof text, "ada join\nben join\n%s\n", rows[i].line);
        Script *script = parse(text);
        assert_non_null(script);
        const ScriptLine *step = &script->lines[2];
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
    assert_same_lines(clean, saved);
    assert_int_equal(saved->lines[1].duration, SECOND / 2);
    assert_int_equal(saved->lines[2].timeout, 2500 * MILLISECOND);
    assert_int_equal(saved->lines[3].number_in_file, 6);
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
        {"ada expect luck > 3", "no `luck`"},
        {"ada hold breath", "shutter, sprint"},
        {"server mode easy", "classic"},
        {"ada expect health 5", "a sign"},
        {"ada expect", "a sign"},
        {"ada expect health = lots", "not `lots`"},
        {"ada expect life < dead", "only = and !="},
        {"ada expect life = asleep", "alive, fallen"},
        {"ada expect sees dragon", "stalker"},
        {"ben join refused rudely", "banned"},
        {"ada link loss 101", "from 0 to 100"},
        {"ada play for ever", "until EVENT"},
        {"ada screenshot a.jpg", ".png"},
        {"stage cy health 5", "`cy` is not in the game"},
        {"stage", "expected an order"},
        {"admin # nothing", "expected a command"},
        {"server stop", "expected `restart`"},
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

TEST(a_player_may_bear_the_name_of_a_keyword) {
    Script *script = parse("admin join\nstage join\nserver join\nadmin say hi\nserver restart\nstage mark\n");
    assert_non_null(script);
    assert_int_equal(script->lines[3].action, ACTION_SAY);
    assert_int_equal(script->lines[4].action, ACTION_RESTART);
    assert_int_equal(script->lines[5].action, ACTION_MARK);
    script_destroy(script);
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
        "a join party “p”\nb join\na fire\na say x\nb wait chat 'x' from a within 1\na mark\n"
        "stage a at 1, 2\nadmin kick b # c\na expect party != 'p q'\nb link lag 5\nb join refused full";
    Random random = {1};
    for (int round = 0; round < 2000; round++) {
        char text[sizeof whole];
        memcpy(text, whole, sizeof whole);
        char replacement = whole[random_below(&random, sizeof whole - 1)];
        text[random_below(&random, sizeof whole - 1)] = replacement;
        Script *script = script_parse(text, random_below(&random, sizeof whole), "play.script", &problem);
        assert_true(script ? script->line_count > 0 : strncmp(problem.text, "play.script", 11) == 0);
        script_destroy(script);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_action_is_read),
        cmocka_unit_test(a_file_as_people_save_it_reads_as_a_clean_one),
        cmocka_unit_test(a_mistake_is_refused_with_its_line),
        cmocka_unit_test(a_player_may_bear_the_name_of_a_keyword),
        cmocka_unit_test(what_is_no_script_is_refused),
        cmocka_unit_test(a_damaged_script_is_read_or_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
