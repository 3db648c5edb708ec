/* Parties as players meet them, told in scripts. */
#include "tests/integration/bots/loopback.h"

#include <stdio.h>

static void play(const char *mode, const char *option, const char *script) {
    char text[4096];
    snprintf(text, sizeof text, "server mode %s\nstage peace\n%s", mode, script);
    scratch_write("party.script", text);
    Process *bots = process_run(
        WORDS("gloam-bots", "--local", "--seed", "3", "--server-option", option, "--script", "party.script"));
    assert_exits(bots, 0);
}

static void play_both(const char *option, const char *script) {
    play("classic", option, script);
    play("expedition", option, script);
}

#define PRIVATE "public=false"
#define PUBLIC "public=true"

TEST(a_full_party_refuses_and_keeps_no_place_for_those_who_leave) {
    play_both("party-size=2", "ada join party owls\n bob join party owls\n"
                              "cy join party owls refused party_full\n"
                              "bob leave\n cy join party owls\n"
                              "bob join party owls refused party_full\n bob join refused party_full\n"
                              "ada expect members = 2\n"
                              "bob join anyway\n bob expect party != owls\n");
    scratch_write("full.script", "ada join party owls\nbob join party owls\n");
    Process *bots = process_run(
        WORDS("gloam-bots", "--local", "--server-option", "party-size=1", "--script", "full.script"));
    assert_exits(bots, 1);
    assert_contains(process_errors(bots), "refused party_full");
}

TEST(an_open_party_that_has_filled_up_sends_a_former_member_to_another) {
    play_both("party-size=2", "ada join\n bob join\n bob leave\n cy join\n bob join\n"
                              "bob expect party != \"#1\"\n ada expect members = 2\n");
}

TEST(a_place_is_kept_for_a_failed_link_and_then_given_up) {
    play_both("party-size=2", "ada join party owls\n bob join party owls\n"
                              "bob link cut\n ada wait chat \"lost their connection\"\n"
                              "cy join party owls refused party_full\n"
                              "bob link restore\n bob expect connection = joined\n bob expect party = owls\n"
                              "bob link cut\n sleep 95\n cy join party owls\n");
}

TEST(a_leader_locks_admits_and_removes) {
    play_both(PRIVATE, "ada join party owls\n bob join party owls\n bob expect leader = ada\n"
                       "bob lock refused\n bob remove ada refused\n ada remove ada refused\n"
                       "ada lock\n bob expect locked = yes\n"
                       "cy join party owls refused party_locked\n ada wait chat \"asks to join\"\n"
                       "bob admit cy refused\n ada admit nobody refused\n ada admit cy\n cy join party owls\n"
                       "ada remove bob\n bob expect disconnect = removed\n"
                       "ada unlock\n bob join party owls refused removed\n"
                       "bob join\n bob expect party != owls\n bob leave\n"
                       "ada admit bob\n bob join party owls\n"
                       "ada promote cy\n ada lock refused\n cy lock\n");
}

TEST(a_lock_and_a_leader_outlast_a_restart_whoever_comes_back_first) {
    play_both(PRIVATE, "ada join party owls\n bob join party owls\n ada lock\n"
                       "ada link cut\n server restart\n bob expect leader = ada\n bob remove ada refused\n"
                       "cy join party owls refused party_locked\n ada link restore\n sleep 5\n ada unlock\n");
}

TEST(the_lead_passes_on_and_comes_back) {
    play_both(PRIVATE, "ada join party owls\n bob join party owls\n ada leave\n bob expect leader = bob\n"
                       "bob lock\n ada join\n ada expect party = owls\n ada expect leader = ada\n");
}

TEST(having_looked_in_is_no_pass_for_a_lock) {
    play_both(PRIVATE,
              "ada join party owls\n bob join party owls\n cy join party owls\n cy leave\n ada lock\n"
              "cy join refused party_locked\n bob leave\n bob join\n bob expect party = owls\n");
}

TEST(a_locked_open_party_gets_no_strangers) {
    play_both(PRIVATE, "ada join\n ada lock\n bob join\n bob expect party = \"#2\"\n"
                       "cy join party \"#1\" refused party_locked\n");
}

TEST(a_named_party_that_has_set_out_on_a_public_server_needs_consent) {
    play("expedition", PUBLIC,
         "ada join party owls\n bob join party owls\n eve join party owls\n eve leave\n"
         "ada expect locked = no\n ada ready\n bob ready\n ada wait landing\n ada expect locked = yes\n"
         "cy join party owls refused party_locked\n eve join party owls refused party_locked\n"
         "di watch party owls refused party_locked\n ada wait chat \"asks to watch\"\n"
         "ada admit di\n di watch party owls\n ada admit cy\n cy join party owls\n"
         "bob leave\n bob join\n bob expect party = owls\n"
         "ada unlock\n eve join party owls\n");
    const char *stays_open = "ada join party owls\n stage ada depth 2\n ada expect locked = no\n"
                             "bob join party owls\n cy watch party owls\n";
    play("expedition", PRIVATE, stays_open);
    play("classic", PUBLIC, stays_open);
}

TEST(friends_who_name_no_party_are_together) {
    play_both(PRIVATE, "ada join\n stage ada depth 3\n bob join\n bob expect party = \"#1\"\n"
                       "bob expect depth = 3\n");
    /* Bob came first, found nobody, and left. */
    play("expedition", PRIVATE, "bob join\n bob leave\n ada join\n bob join\n ada expect members = 2\n");
}

TEST(a_stranger_is_not_put_in_a_deep_party) {
    play_both(PUBLIC, "ada join\n bob join\n bob expect party = \"#1\"\n bob leave\n stage ada depth 15\n"
                      "cy join\n cy expect party = \"#2\"\n cy expect depth = 1\n");
}

TEST(a_classic_newcomer_goes_far_down_only_by_asking) {
    play("classic", PRIVATE,
         "ada join\n stage ada depth 15\n bob join\n bob expect party = \"#1\"\n bob expect depth = 1\n"
         "bob wait chat \"at depth 15\"\n bob follow\n bob expect depth = 15\n"
         "stage bob depth 2\n bob follow refused\n");
}

TEST(a_deep_hero_is_not_taken_to_a_friends_depth_unasked) {
    play("classic", PRIVATE,
         "ada join party owls\n stage ada depth 12\n ada leave\n bob join party bats\n"
         "ada join party bats\n ada expect party = bats\n ada expect depth = 12\n"
         "ada follow\n ada expect depth = 1\n");
    play("expedition", PRIVATE,
         "ada join party owls\n stage ada depth 12\n stage ada health 33\n ada leave\n bob join party bats\n"
         "ada join party bats refused deeper_run\n ada join party bats anyway\n ada expect depth = 1\n"
         "ada wait chat \"stays with party\"\n ada leave\n server restart\n"
         "ada join party owls\n ada expect depth = 12\n ada expect health = 33\n");
}

TEST(a_restart_does_not_kill_the_fallen_whoever_comes_back_first) {
    play_both(PRIVATE, "ada join\n bob join\n stage ada depth 9\n stage ada health 0\n"
                       "bob link cut\n server restart\n sleep 40\n ada expect life = fallen within 0\n"
                       "bob link restore\n bob expect life = alive\n ada expect life = fallen within 0\n");
}

TEST(a_restart_does_not_split_a_party) {
    play("classic", PRIVATE,
         "ada join party owls\n stage ada depth 9\n bob join party owls\n"
         "stage bob health 0\n bob wait death within 20\n"
         "ada link cut\n server restart\n bob expect life = alive\n bob expect depth = 9\n");
}

TEST(a_mates_outage_costs_the_fallen_nothing) {
    play("classic", PRIVATE,
         "ada join\n bob join\n stage ada at 200,200\n stage ada health 0\n sleep 7\n"
         "bob link cut\n sleep 3.6\n bob link restore\n ada wait joined from bob\n ada wait left from bob\n"
         "sleep 3\n ada expect life = fallen within 0\n ada wait death within 5\n");
    play("expedition", PRIVATE,
         "ada join\n bob join\n stage ada health 0\n bob link cut\n sleep 20\n bob link restore\n"
         "sleep 20\n ada expect life = fallen within 0\n ada wait wisp within 15\n");
}

TEST(a_party_waits_in_camp_for_a_failed_link_but_not_for_long_or_for_an_idler) {
    play("expedition", PRIVATE,
         "ada join\n bob join\n bob link cut\n sleep 4\n ada ready\n sleep 20\n"
         "ada expect phase = camp within 0\n ada wait landing within 20\n"
         "bob link restore\n bob expect phase = depth\n");
    play("expedition", PRIVATE, "ada join\n bob join\n ada ready\n ada wait landing within 55\n");
}

TEST(rejoining_does_not_reset_the_fallen_timer) {
    play("classic", PRIVATE,
         "ada join\n bob join\n stage ada at 200,200\n stage ada health 0\n sleep 5\n ada leave\n sleep 4\n"
         "ada join\n ada expect life = fallen within 0\n ada wait death within 3.5\n");
    play("expedition", PRIVATE,
         "ada join\n bob join\n stage ada health 0\n sleep 15\n ada leave\n sleep 10\n"
         "ada join\n ada expect life = fallen within 0\n ada wait wisp within 5.5\n");
}

TEST(a_visit_to_another_party_does_not_raise_the_fallen) {
    play("expedition", PRIVATE,
         "ada join party owls\n bob join party owls\n stage ada health 0\n ada leave\n"
         "ada join party bats\n ada expect life = alive\n ada leave\n"
         "ada join party owls\n ada expect life = fallen\n");
}

TEST(a_party_that_breaks_off_with_one_down_finds_its_run_again) {
    play("expedition", PRIVATE,
         "ada join\n bob join\n stage ada depth 2\n stage ada health 0\n ada wait wisp within 35\n"
         "bob leave\n sleep 3\n ada leave\n server restart\n"
         "ada join\n sleep 30\n bob join\n bob expect depth = 2\n ada expect life = wisp within 0\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PROGRAM_TEST(a_full_party_refuses_and_keeps_no_place_for_those_who_leave),
        PROGRAM_TEST(an_open_party_that_has_filled_up_sends_a_former_member_to_another),
        PROGRAM_TEST(a_place_is_kept_for_a_failed_link_and_then_given_up),
        PROGRAM_TEST(a_leader_locks_admits_and_removes),
        PROGRAM_TEST(a_lock_and_a_leader_outlast_a_restart_whoever_comes_back_first),
        PROGRAM_TEST(the_lead_passes_on_and_comes_back),
        PROGRAM_TEST(having_looked_in_is_no_pass_for_a_lock),
        PROGRAM_TEST(a_locked_open_party_gets_no_strangers),
        PROGRAM_TEST(a_named_party_that_has_set_out_on_a_public_server_needs_consent),
        PROGRAM_TEST(friends_who_name_no_party_are_together),
        PROGRAM_TEST(a_stranger_is_not_put_in_a_deep_party),
        PROGRAM_TEST(a_classic_newcomer_goes_far_down_only_by_asking),
        PROGRAM_TEST(a_deep_hero_is_not_taken_to_a_friends_depth_unasked),
        PROGRAM_TEST(a_restart_does_not_kill_the_fallen_whoever_comes_back_first),
        PROGRAM_TEST(a_restart_does_not_split_a_party),
        PROGRAM_TEST(a_mates_outage_costs_the_fallen_nothing),
        PROGRAM_TEST(a_party_waits_in_camp_for_a_failed_link_but_not_for_long_or_for_an_idler),
        PROGRAM_TEST(rejoining_does_not_reset_the_fallen_timer),
        PROGRAM_TEST(a_visit_to_another_party_does_not_raise_the_fallen),
        PROGRAM_TEST(a_party_that_breaks_off_with_one_down_finds_its_run_again),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
