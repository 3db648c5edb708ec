/* What shrines and camps ask, and what they give. */
#include "tests/unit/game/choices.h"

static const Card *offered(const Player *player, ThingKind kind) {
    static Offer offer;
    offer = choosing_offer(game, player);
    return offer_find(&offer, kind);
}

/* With 70 health, 80 seconds of oil, 1,000 treasure and 200 seconds until the Gloam. */
static void stand_at_shrine_of(ThingKind bargain) {
    uint64_t seed = 0;
    do {
        assert_true(++seed < 60);
        camp(2, seed);
        stage(ada, "peace");
        stage(ada, "depth 1");
        put(ada, cell_centre(game->expedition.plan.shrines[0]));
    } while (!offered(ada, bargain));
    choose(ada, THING_SEER);
    stage(ada, "health 70");
    stage(ada, "fuel 80");
    ada->hero.treasure = 1000;
    game->expedition.gloam_at = game->expedition.elapsed_ticks + 200 * TICKS_PER_SECOND;
}

typedef struct Holdings {
    int health, full_health, oil, treasure, carried, gloam, relics, damage, speed_percent, cooldown_percent;
} Holdings;

static Holdings holdings_now(void) {
    const Hero *hero = &ada->hero;
    BodyStats stats = hero_stats(hero, EXPEDITION);
    return (Holdings){hero->health,
                      hero_full_health(hero, EXPEDITION),
                      hero->fuel_ticks / TICKS_PER_SECOND,
                      (int)hero->treasure,
                      (int)hero->carried_treasure,
                      (game->expedition.gloam_at - game->expedition.elapsed_ticks) / TICKS_PER_SECOND,
                      (int)build_count_of(&hero->build, CATEGORY_RELIC) + (hero->dealt[0] != THING_NONE),
                      hero_sheet(hero, EXPEDITION).shot_damage,
                      (stats.speed * 100 + 99) / EXPEDITION->walking_speed,
                      (int)stats.ability_ticks * 100 / thing_row(THING_SEER)->calling.cooldown_ticks};
}

TEST(each_bargain_takes_and_gives_exactly_what_its_card_says) {
    static const struct {
        ThingKind bargain;
        Holdings after;
    } cases[] = {
        {THING_RED_TALLOW, {45, 100, 140, 1000, 0, 200, 0, 25, 100, 100}},
        {THING_WARM_ASHES, {100, 100, 45, 1000, 0, 200, 0, 25, 100, 100}},
        {THING_BLOOD_MONEY, {35, 100, 80, 1000, 300, 200, 0, 25, 100, 100}},
        {THING_BORROWED_TIME, {70, 100, 80, 850, 0, 290, 0, 25, 100, 100}},
        {THING_GLOAMS_DUE, {70, 100, 80, 1000, 0, 100, 1, 25, 100, 100}},
        {THING_GLASS_HEART, {70, 80, 80, 1000, 0, 200, 0, 31, 100, 100}},
        {THING_LEADEN_HIDE, {100, 130, 80, 1000, 0, 200, 0, 25, 92, 100}},
        {THING_HUNGRY_FLAME, {70, 100, 80, 1000, 0, 200, 0, 25, 100, 65}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        stand_at_shrine_of(cases[i].bargain);
        assert_true(choose(ada, cases[i].bargain));
        Holdings now = holdings_now();
        assert_memory_equal(&now, &cases[i].after, sizeof now);
    }
    run_ms(40000);
    assert_in_range(holdings_now().oil, 29, 30);
}

TEST(a_shrine_bargains_once_with_each_hero_and_only_at_hand) {
    stand_at_shrine_of(THING_RED_TALLOW);
    assert_false(choose(bob, THING_RED_TALLOW));
    assert_true(choose(ada, THING_RED_TALLOW));
    ada->hero = stored(&ada->hero);
    assert_false(is_offered(ada, CATEGORY_BARGAIN));
    put(bob, player_position(ada));
    stage(bob, "fuel 10");
    assert_true(choose(bob, THING_RED_TALLOW));
}

TEST(a_price_that_cannot_be_paid_in_full_is_refused) {
    stand_at_shrine_of(THING_BLOOD_MONEY);
    stage(ada, "health 35");
    assert_false(choose(ada, THING_BLOOD_MONEY));
    stand_at_shrine_of(THING_WARM_ASHES);
    stage(ada, "fuel 34");
    assert_false(choose(ada, THING_WARM_ASHES));
    stand_at_shrine_of(THING_GLOAMS_DUE);
    game->expedition.gloam_at = game->expedition.elapsed_ticks + 100 * TICKS_PER_SECOND;
    assert_false(choose(ada, THING_GLOAMS_DUE));
    stand_at_shrine_of(THING_BORROWED_TIME);
    ada->hero.treasure = 149;
    assert_false(choose(ada, THING_BORROWED_TIME));
    assert_true(is_offered(ada, CATEGORY_BARGAIN));
}

static void camp_with(int64_t treasure, uint64_t seed) {
    camp(1, seed);
    assert_false(is_offered(ada, CATEGORY_WARE));
    stage(ada, "camp 4");
    ada->hero.treasure = treasure;
}

TEST(treasure_buys_a_fresh_deal_and_then_another_relic_at_a_rising_price) {
    camp_with(80 + 650 + 799, 7);
    ThingKind first = ada->hero.dealt[0];
    assert_false(choose(ada, THING_ANOTHER_RELIC));
    assert_true(choose(ada, THING_FRESH_DEAL));
    assert_null(offered(ada, first));
    assert_true(choose(ada, ada->hero.dealt[1]));
    assert_false(choose(ada, THING_FRESH_DEAL));
    assert_true(choose(ada, THING_ANOTHER_RELIC));
    assert_true(choose(ada, ada->hero.dealt[2]));
    assert_int_equal(build_count_of(&ada->hero.build, CATEGORY_RELIC), 2);
    assert_int_equal(ada->hero.treasure, 799);
    assert_false(choose(ada, THING_ANOTHER_RELIC));
}

TEST(a_camp_sells_a_tonic_and_a_weapon_once_each) {
    for (uint64_t seed = 1; seed <= 6; seed++) {
        camp_with(5000, seed);
        assert_true(choose(ada, THING_TONIC));
        assert_int_equal(ada->hero.flask, 40);
        assert_false(choose(ada, THING_TONIC));
        Offer offer = choosing_offer(game, ada);
        Card weapon = offer.cards[offer_count(&offer) - 1];
        assert_true(thing_is(weapon.thing, CATEGORY_WEAPON) && weapon.price > 0);
        assert_true(choose(ada, weapon.thing));
        assert_true(hero_carries(&ada->hero, weapon.thing));
        assert_int_equal(ada->hero.treasure, 5000 - 150 - weapon.price);
        assert_false(choose(ada, weapon.thing));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PARTY_TEST(each_bargain_takes_and_gives_exactly_what_its_card_says),
        PARTY_TEST(a_shrine_bargains_once_with_each_hero_and_only_at_hand),
        PARTY_TEST(a_price_that_cannot_be_paid_in_full_is_refused),
        PARTY_TEST(treasure_buys_a_fresh_deal_and_then_another_relic_at_a_rising_price),
        PARTY_TEST(a_camp_sells_a_tonic_and_a_weapon_once_each),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
