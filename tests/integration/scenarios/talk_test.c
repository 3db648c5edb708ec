#include "tests/integration/scenarios/scenario.h"

#include <stdio.h>

static void say(SimClient *client, const char *text) {
    Request request = {.kind = REQUEST_SAY};
    snprintf(request.chat, sizeof request.chat, "%s", text);
    client_request(client->client, request);
    sim_run_ms(client->sim, 50);
}

SCENARIO(chat_goes_to_the_party_or_with_all_to_everyone) {
    SimClient *ada = JOIN(.name = "Ада");
    SimClient *bob = JOIN(.name = "bob");
    SimClient *cy = JOIN(.name = "cy", .party = "others");
    say(ada, "こっちだ %s \"x\"");
    AWAIT(sim_message(bob, MESSAGE_CHAT), 500);
    assert_string_equal(sim_message(bob, MESSAGE_CHAT)->chat.name, "Ада");
    assert_string_equal(sim_message(bob, MESSAGE_CHAT)->chat.text, "こっちだ %s \"x\"");
    assert_null(sim_message(cy, MESSAGE_CHAT));
    say(ada, "/all hello");
    AWAIT(sim_message(cy, MESSAGE_CHAT), 500);
    assert_string_equal(sim_message(cy, MESSAGE_CHAT)->chat.text, "hello");
}

SCENARIO(a_flood_of_chat_reaches_others_as_a_trickle) {
    SimClient *ada = JOIN(.name = "ada");
    SimClient *bob = JOIN(.name = "bob");
    sim_run_ms(sim, 500);
    size_t before = bob->message_count;
    for (int i = 0; i < 60; i++) {
        say(ada, "spam");
    }
    assert_between((int64_t)(bob->message_count - before), 5, 9);
    assert_int_equal(sim_message(ada, MESSAGE_CHAT)->chat.scope, CHAT_SERVER);
    assert_int_equal(sim_state(ada)->phase, CLIENT_JOINED);
}

SCENARIO(names_that_look_alike_are_told_apart) {
    JOIN(.name = "Ada");
    const char *tries[] = {"ada",      "\u0410d\u0430", "A\u200bda",          " Ada\n",
                           "Ａｄａ",   "\u13aada",      "\ua4ee\ua4d3\ua4ee", "\U000102a0d\u237a",
                           "A\u146fa", "Ad\u1ab0a",     "the server",         "SERVER"};
    for (size_t i = 0; i < COUNT_OF(tries); i++) {
        const char *name = sim_state(JOIN(.name = tries[i]))->welcome.name;
        assert_true(text_is_plain_line(name));
        assert_contains(name, "#");
    }
    JOIN(.name = "力口");
    assert_contains(sim_state(JOIN(.name = "カロ"))->welcome.name, "#");
    const char *others[] = {"Adam", "Ida", "राम", "रोम", "迷", "路", "علي", "عمر"};
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        assert_string_equal(sim_state(JOIN(.name = others[i]))->welcome.name, others[i]);
    }
    assert_string_equal(sim_state(JOIN(.name = "\u200b\x07"))->welcome.name, "Wanderer");
}

SCENARIO(the_scoreboard_lists_the_best_and_ones_own_rank) {
    SimClient *last = NULL;
    for (int i = 0; i < 15; i++) {
        last = JOIN(.name = "p");
        sim_player(last)->hero.score = i * 7 % 15;
    }
    client_request(last->client, (Request){.kind = REQUEST_SCOREBOARD});
    AWAIT(sim_message(last, MESSAGE_SCOREBOARD), 500);
    const ScoreTable *table = &sim_message(last, MESSAGE_SCOREBOARD)->scores;
    assert_int_equal(table->total, 15);
    assert_int_equal(table->count, SCOREBOARD_ROWS);
    for (int i = 0; i < table->count; i++) {
        assert_int_equal(table->rows[i].score, 14 - i);
    }
    assert_int_equal(table->own.score, 8);
    assert_int_equal(table->own_rank, 7);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RUNNING(chat_goes_to_the_party_or_with_all_to_everyone),
        RUNNING(a_flood_of_chat_reaches_others_as_a_trickle),
        RUNNING(names_that_look_alike_are_told_apart),
        RUNNING(the_scoreboard_lists_the_best_and_ones_own_rank),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
