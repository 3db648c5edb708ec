#include "server/store/formats.h"
#include "tests/support/classic.h"
#include "tests/support/test.h"

static FormatResult read_hero(const char *text, Hero *hero) {
    return hero_read(text, strlen(text), hero);
}

static FormatResult read_world(const char *text) {
    SavedWorld *world;
    FormatResult result = saved_world_read(text, strlen(text), &world);
    saved_world_destroy(world);
    return result;
}

TEST(a_hero_names_its_fields_and_its_weapon) {
    Hero hero = hero_new(CLASSIC);
    hero.score = 1234;
    text_copy(hero.party, sizeof hero.party, "Zoë's \"lot\"");
    char *text = hero_write(&hero);
    assert_contains(text, "\"score\":1234");
    assert_contains(text, "\"weapon\":\"pistol\"");
    assert_int_equal(read_hero(text, &hero), FORMAT_READ);
    assert_string_equal(hero.party, "Zoë's \"lot\"");
    free(text);
}

TEST(what_is_absent_gets_its_default_and_what_is_unknown_is_passed_over) {
    Hero hero;
    assert_int_equal(read_hero("{\"format\":2,\"score\":9,\"weapon\":\"harp\",\"relics\":[1]}", &hero),
                     FORMAT_READ);
    assert_int_equal(hero.score, 9);
    assert_int_equal(hero.health, 100);
    assert_int_equal(hero.weapon, THING_PISTOL);
    assert_int_equal(hero.body.position.depth, 1);

    const char *text =
        "{\"format\":2,\"round\":4,\"items\":[{\"item\":\"harp\",\"position\":{\"depth\":1}}]}";
    SavedWorld *world;
    assert_int_equal(saved_world_read(text, strlen(text), &world), FORMAT_READ);
    Game *game = game_load(world, 1, &(Problem){""});
    assert_int_equal(game->round, 4);
    assert_int_equal(game->items.count, 0);
    game_destroy(game);
    saved_world_destroy(world);
}

TEST(a_world_names_its_phase_and_runes) {
    Vault vault = {.layout.room_count = 1, .doors.sector.depth = 1, .rooms[0].rune = RUNE_WAY_DOWN};
    SavedWorld written = {{MODE_EXPEDITION, .party_size = 1},
                          .round = 1,
                          .expedition.phase = JOURNEY_DEPTH,
                          .vaults = {(void *[]){&vault}, 1, 1}};
    char *text = saved_world_write(&written);
    assert_contains(text, "\"phase\":\"depth\"");
    assert_contains(text, "\"rune\":\"way-down\"");
    SavedWorld *world;
    assert_int_equal(saved_world_read(text, strlen(text), &world), FORMAT_READ);
    assert_int_equal(world->expedition.phase, JOURNEY_DEPTH);
    assert_int_equal(((const Vault *)world->vaults.items[0])->rooms[0].rune, RUNE_WAY_DOWN);
    saved_world_destroy(world);
    free(text);
}

TEST(a_hero_stored_under_other_numbers_still_joins) {
    Arrival arrival = {"ada", .has_hero = true};
    assert_int_equal(
        read_hero("{\"format\":2,\"ammo\":300,\"reload_ticks\":900,\"velocity_x\":60000,\"pitch\":120}",
                  &arrival.hero),
        FORMAT_READ);
    Game *game = game_create(&(GameDesc){.settings = {MODE_CLASSIC, .party_size = 1}}, &(Problem){""});
    assert_true(game_apply(game, &(GameCommand){COMMAND_JOIN, .arrival = &arrival}));
    assert_int_equal(game->slots[0]->hero.body.ammo, PISTOL->magazine);
    assert_int_equal(game->slots[0]->hero.body.pitch, PITCH_LIMIT);
    game_destroy(game);
}

TEST(damage_and_later_releases_are_told_apart) {
    static const char *const damaged[] = {"",
                                          "{}",
                                          "[]",
                                          "{\"format\":2",
                                          "{\"format\":2,\"level\":0}",
                                          "{\"format\":2,\"score\":\"9\"}",
                                          "{\"format\":2,\"life\":\"odd\"}",
                                          "{\"format\":2,\"world\":\"xyz\"}",
                                          "\001\002"};
    for (size_t i = 0; i < COUNT_OF(damaged); i++) {
        assert_int_equal(read_hero(damaged[i], &(Hero){0}), FORMAT_DAMAGED);
    }
    assert_int_equal(read_hero("{\"format\":3,\"score\":[]}", &(Hero){0}), FORMAT_NEWER);
    assert_int_equal(read_world("{\"format\":3}"), FORMAT_NEWER);
    assert_int_equal(read_world("{\"format\":2,\"mode\":\"siege\"}"), FORMAT_NEWER);
    assert_int_equal(read_world("{\"format\":2,\"generator\":2}"), FORMAT_NEWER);
    assert_int_equal(read_world("{\"format\":2,\"vaults\":[1]}"), FORMAT_DAMAGED);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hero_names_its_fields_and_its_weapon),
        cmocka_unit_test(what_is_absent_gets_its_default_and_what_is_unknown_is_passed_over),
        cmocka_unit_test(a_world_names_its_phase_and_runes),
        cmocka_unit_test(a_hero_stored_under_other_numbers_still_joins),
        cmocka_unit_test(damage_and_later_releases_are_told_apart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
