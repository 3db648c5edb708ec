/* Walks every row, so that a new one is held to all this without a test of its own. */
#include "client/sound/thing_sounds.h"
#include "server/game/behaviours/behaviour.h"
#include "server/store/formats.h"
#include "tests/support/classic.h"
#include "tests/support/test.h"
#include "tests/unit/render/studio.h"
#include "tests/unit/sound/stage.h"

#define EACH_KIND(kind) for (ThingKind kind = 1; (kind) < THING_KIND_COUNT; (kind)++)

#define assert_row(kind, condition)                                                                          \
    if (!(condition)) {                                                                                      \
        fail_msg("%s: %s", thing_row(kind)->name, #condition);                                               \
    }

TEST(each_has_a_name_of_its_own_and_words) {
    EACH_KIND(kind) {
        const ThingRow *row = thing_row(kind);
        assert_row(kind, thing_named(row->name) == kind);
        assert_row(kind, row->name[strspn(row->name, "abcdefghijklmnopqrstuvwxyz-")] == '\0');
        assert_row(kind, row->title && row->title[0]);
        bool is_met = thing_can_lie(kind) || thing_is(kind, CATEGORY_ENEMY) || thing_is(kind, CATEGORY_GHOST);
        assert_row(kind, !is_met || (row->hint && row->hint[0] && row->radius > 0));
    }
}

static void each_has_a_model(void **state) {
    Studio *studio = *state;
    studio_open_floor(studio, (Cell){0, 0, 1});
    studio_draw_before(studio);
    EACH_KIND(kind) {
        studio->scene.thing_count = 0;
        SceneThing *thing = studio_add_thing(studio, kind, 1, 0);
        thing->radius = fixed_cells(thing_row(kind)->radius);
        thing->heading = 2;
        thing->look.due = look_due(studio->scene.terrain.tick);
        thing->progress = thing_is(kind, CATEGORY_EFFECT) ? 0.3F : 1;
        assert_row(kind, studio_changes(studio, 50) > 100);
        if (thing_is(kind, CATEGORY_WEAPON)) {
            studio->scene.thing_count = 0;
            studio->scene.weapon.kind = kind;
            assert_row(kind, studio_changes(studio, 50) > 500);
            studio->scene.weapon.kind = THING_NONE;
        }
    }
}

/* It walks past, and is then the subject of an event. */
TEST(each_makes_a_sound) {
    Stage *silent = stage_create(false);
    float quiet = stage_listen(silent, 40).peak;
    stage_destroy(silent);
    EACH_KIND(kind) {
        Stage *stage = stage_create(false);
        if (thing_is(kind, CATEGORY_GHOST)) {
            stage_add_swelling_ghost(stage, 1, 0);
            stage->view.ghosts[0].state.kind = kind;
            stage->view.ghosts[0].state.pose = thing_row(kind)->ghost.walkers ? POSE_STRIKING : POSE_SWELLING;
        } else {
            ViewEntity *seen = stage_add(stage, kind, 1, 0);
            stage_listen(stage, 1);
            seen->walked += 1;
        }
        sound_event(stage->sound, &(Event){.kind = EVENT_PICK_UP, .thing = kind});
        assert_row(kind, stage_listen(stage, 39).peak > quiet + 6);
        stage_destroy(stage);
    }
}

TEST(each_has_the_behaviour_and_numbers_that_its_category_needs) {
    EACH_KIND(kind) {
        const ThingRow *row = thing_row(kind);
        const Behaviour *behaviour = behaviour_of(kind);
        assert_row(kind, !thing_can_lie(kind) || behaviour->touch);
        assert_row(kind, !thing_is(kind, CATEGORY_WEAPON) ||
                             (behaviour->fire && row->weapon.shot_ticks > 0 && row->weapon.purpose));
        assert_row(kind,
                   !thing_is(kind, CATEGORY_ENEMY) || thing_is_warden(kind) ||
                       (behaviour->strike && row->enemy.wind_up_ticks > 0 && row->enemy.strike_ticks > 0));
        assert_row(kind, row->enemy.drop == THING_NONE || thing_can_lie(row->enemy.drop));
        assert_row(kind,
                   !thing_is(kind, CATEGORY_GHOST) || (row->ghost.health > 0 && row->ghost.swell_ticks > 0));
        assert_row(kind, !thing_is(kind, CATEGORY_PROJECTILE) || row->projectile.speed > 0);
    }
}

static bool can_guard(const ThingRow *row, int cost) {
    return row->traits & KEEPS_TO_ROOM && cost >= row->spawn.least_cost &&
           (row->spawn.most_cost == 0 || cost <= row->spawn.most_cost);
}

TEST(each_mode_has_a_weapon_a_ghost_and_a_guard_for_every_room) {
    for (Mode mode = 0; mode < MODE_COUNT; mode++) {
        assert_int_equal(mode_named(mode_rules(mode)->name), mode);
        assert_true(thing_is(mode_rules(mode)->starting_weapon, CATEGORY_WEAPON));
        assert_int_not_equal(ghost_undisturbed(&(Ghost){.anchor.depth = 1}, mode, 0).kind, THING_NONE);
        for (int cost = 0; cost < 1000; cost++) {
            assert_int_not_equal(mode_choose_thing(mode, can_guard, cost, 0), THING_NONE);
        }
    }
}

static Game *save_and_load(Game *game) {
    SavedWorld *world = game_save(game);
    char *text = saved_world_write(world);
    saved_world_destroy(world);
    assert_int_equal(saved_world_read(text, strlen(text), &world), FORMAT_READ);
    Game *loaded = game_load(world, 1, &(Problem){""});
    saved_world_destroy(world);
    free(text);
    game_destroy(game);
    return loaded;
}

/* Enemies and ghosts are not stored, but come back from their room's numbers or from the seed. */
TEST(each_that_can_be_kept_survives_a_save) {
    EACH_KIND(kind) {
        if (!thing_can_lie(kind)) {
            continue;
        }
        Game *game = game_create(&(GameDesc){.settings = {MODE_CLASSIC, {.seed = 1}, .party_size = 1}},
                                 &(Problem){""});
        Cell sector = vault_site(1, (Cell){0, 0, 1});
        Position place = cell_centre((Cell){UINT32_MAX, 5, 3});
        vault_stock(vault_add(game, sector), 2, (RoomContent){.item = kind, .value = 7});
        item_drop(game, kind, place);
        game = save_and_load(game);
        const Item *kept = &vault_find(game, sector)->rooms[2].item;
        const Item *loose = game->items.items[0];
        assert_row(kind, kept->kind == kind && kept->amount == 7);
        assert_row(kind, loose->kind == kind && position_equal(loose->position, place));
        game_destroy(game);

        Hero hero = hero_new(CLASSIC);
        hero.weapon = kind;
        char *text = hero_write(&hero);
        assert_int_equal(hero_read(text, strlen(text), &hero), FORMAT_READ);
        assert_row(kind, (hero.weapon == kind) == thing_is(kind, CATEGORY_WEAPON));
        free(text);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_has_a_name_of_its_own_and_words),
        cmocka_unit_test(each_has_a_model),
        cmocka_unit_test(each_makes_a_sound),
        cmocka_unit_test(each_has_the_behaviour_and_numbers_that_its_category_needs),
        cmocka_unit_test(each_mode_has_a_weapon_a_ghost_and_a_guard_for_every_room),
        cmocka_unit_test(each_that_can_be_kept_survives_a_save),
    };
    return cmocka_run_group_tests(tests, studio_open, studio_close);
}
