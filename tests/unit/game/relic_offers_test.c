#include "server/game/expedition/camp.h"
#include "server/game/expedition/choosing.h"
#include "server/game/expedition/relics.h"
#include "server/store/formats.h"
#include "tests/unit/game/party.h"

static size_t relics_of(const Player *player) {
    return build_count_of(&player->hero.build, CATEGORY_RELIC);
}

static void set_out(void) {
    for (size_t i = 0; i < game->players.count; i++) {
        ((Player *)game->players.items[i])->is_ready = true;
    }
    run_ticks(EXPEDITION->leaving_ticks + 2);
    assert_int_equal(game->expedition.phase, JOURNEY_DEPTH);
}

static void go_down(void) {
    for (size_t i = 0; i < game->players.count; i++) {
        camp_enter(game, game->players.items[i]);
    }
    run_ticks(3);
    assert_int_equal(game->expedition.phase, JOURNEY_CAMP);
}

static void reach_camp(int size, uint64_t seed, Depth depth) {
    camp(size, seed);
    stage(ada, "peace");
    while (game->expedition.depth < depth) {
        set_out();
        go_down();
    }
}

static Player *arrive(uint16_t slot, Arrival arrival) {
    assert_true(game_apply(game, &(GameCommand){COMMAND_JOIN, slot, .arrival = &arrival}));
    run_ticks(BUILD_SIZE);
    return game->slots[slot];
}

TEST(each_later_camp_offers_three_of_which_one_is_taken) {
    reach_camp(2, 7, 1);
    assert_int_equal(ada->hero.dealt[0], THING_NONE);
    reach_camp(2, 7, 2);
    Hero dealt = ada->hero;
    assert_memory_not_equal(dealt.dealt, bob->hero.dealt, sizeof dealt.dealt);
    assert_true(choosing_pick(game, ada, dealt.dealt[2]));
    run_ticks(5);
    assert_false(choosing_pick(game, ada, dealt.dealt[1]));
    assert_true(build_has(&ada->hero.build, dealt.dealt[2]));
    assert_int_equal(relics_of(bob), 0);
    set_out();
    assert_int_equal(relics_of(ada), 1);
    assert_int_equal(relics_of(bob), 1);
}

TEST(an_offer_never_repeats_a_relic_and_every_relic_comes_up_unless_it_needs_a_mate) {
    for (int size = 1; size <= 2; size++) {
        reach_camp(size, 7, 4);
        Build offered = ada->hero.build;
        for (int redraw = 0; redraw < 200; redraw++) {
            /* Each deal follows from the last, so one camp's may fall into a short cycle. */
            ada->hero.relic_depth = (Depth)(4 + redraw);
            Build seen = ada->hero.build;
            for (size_t i = 0; i < OFFER_DEALT; i++) {
                build_add(&seen, ada->hero.dealt[i]);
            }
            relics_deal(game, ada);
            for (size_t i = 0; i < OFFER_DEALT; i++) {
                assert_true(build_add(&seen, ada->hero.dealt[i]));
                build_add(&offered, ada->hero.dealt[i]);
            }
        }
        for (ThingKind kind = 0; kind < THING_KIND_COUNT; kind++) {
            assert_true(!thing_is(kind, CATEGORY_RELIC) ||
                        build_has(&offered, kind) ==
                            (size > 1 || !(thing_row(kind)->styles & STYLES_FOR_MATES)));
        }
    }
}

TEST(the_seed_decides_and_coming_back_changes_nothing) {
    reach_camp(2, 8, 3);
    Hero other_seed = bob->hero;
    reach_camp(2, 7, 3);
    Hero first_time = bob->hero;
    reach_camp(2, 7, 3);
    assert_memory_equal(bob->hero.dealt, first_time.dealt, sizeof first_time.dealt);
    assert_memory_not_equal(bob->hero.dealt, other_seed.dealt, sizeof first_time.dealt);

    Arrival arrival = {.name = "bob", .has_hero = true};
    char *text = hero_write(&bob->hero);
    assert_int_equal(hero_read(text, strlen(text), &arrival.hero), FORMAT_READ);
    free(text);
    game_apply(game, &(GameCommand){.kind = COMMAND_LEAVE, .slot = 1});
    bob = arrive(1, arrival);
    assert_memory_equal(bob->hero.dealt, first_time.dealt, sizeof first_time.dealt);
    assert_memory_equal(&bob->hero.build, &first_time.build, sizeof(Build));
    set_out();
    assert_int_equal(relics_of(bob), 2);
}

TEST(a_latecomer_in_camp_chooses_one_after_another) {
    reach_camp(1, 7, 4);
    bob = arrive(1, (Arrival){.name = "bob"});
    for (size_t taken = 0; taken < 3; taken++) {
        assert_int_equal(relics_of(bob), taken);
        assert_true(choosing_pick(game, bob, bob->hero.dealt[1]));
        run_ticks(1);
    }
    assert_int_equal(bob->hero.dealt[0], THING_NONE);
    set_out();
    assert_int_equal(relics_of(bob), relics_of(ada));
}

TEST(a_latecomer_in_the_maze_is_given_as_many_as_the_party_has) {
    reach_camp(2, 7, 4);
    set_out();
    camp_enter(game, ada);
    Player *late = arrive(2, (Arrival){.name = "late"});
    assert_int_equal(relics_of(late), 3);
    camp_enter(game, bob);
    camp_enter(game, late);
    run_ticks(3);
    set_out();
    assert_int_equal(relics_of(ada), 4);
    assert_int_equal(relics_of(late), 4);
}

TEST(an_endless_run_goes_on_once_every_relic_is_taken) {
    reach_camp(2, 7, 1);
    size_t all = 0;
    for (ThingKind kind = 0; kind < THING_KIND_COUNT; kind++) {
        all += thing_is(kind, CATEGORY_RELIC);
    }
    for (size_t camps = 1; camps <= all + 2; camps++) {
        set_out();
        assert_int_equal(relics_of(ada), MIN(camps - 1, all));
        go_down();
    }
}

TEST(a_save_names_relics_and_drops_those_that_this_release_lacks) {
    const char *text =
        "{\"format\":2,\"build\":[{\"name\":\"scarab\"},{\"name\":\"tin-whistle\"},{\"name\":\"owl-eye\"}]}";
    Hero hero;
    assert_int_equal(hero_read(text, strlen(text), &hero), FORMAT_READ);
    Build expected = {{THING_SCARAB, THING_OWL_EYE}};
    assert_memory_equal(&hero.build, &expected, sizeof expected);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PARTY_TEST(each_later_camp_offers_three_of_which_one_is_taken),
        PARTY_TEST(an_offer_never_repeats_a_relic_and_every_relic_comes_up_unless_it_needs_a_mate),
        PARTY_TEST(the_seed_decides_and_coming_back_changes_nothing),
        PARTY_TEST(a_latecomer_in_camp_chooses_one_after_another),
        PARTY_TEST(a_latecomer_in_the_maze_is_given_as_many_as_the_party_has),
        PARTY_TEST(an_endless_run_goes_on_once_every_relic_is_taken),
        PARTY_TEST(a_save_names_relics_and_drops_those_that_this_release_lacks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
