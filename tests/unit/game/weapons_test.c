/* Knock-back, batted ghosts, and where weapons are found. */
#include "common/world/ghost_shove.h"
#include "common/world/ray.h"
#include "server/game/core/harm.h"
#include "server/game/core/item.h"
#include "server/store/formats.h"
#include "tests/unit/game/party.h"

/* A harmless, rooted one, a little way from the landing. */
static Hunter *put_dummy(ThingKind kind, int dx, int dy) {
    Hunter *dummy = hunter_spawn(game, kind, cell_shift(game->expedition.plan.landing, dx, dy), 0);
    assert_non_null(dummy);
    dummy->speed = dummy->damage = 0;
    dummy->is_staged = true;
    return dummy;
}

static void knock(Hunter *hunter, Angle heading, Fixed distance) {
    Position from = position_add(hunter->position, offset_toward((Angle)(heading + ANGLE_HALF)));
    harm_deal(game, (Victim){.hunter = hunter}, (Harm){.from = from, .knock_back = distance});
}

TEST(no_blow_takes_a_hunter_through_a_wall_or_into_another) {
    land(1, DEMAND_BEACONS);
    Hunter *dummies[] = {put_dummy(THING_STALKER, 2, 2), put_dummy(THING_STALKER, 3, 2),
                         put_dummy(THING_STALKER, 2, 3)};
    Random random = {1};
    int moves = 0;
    for (int blow = 0; blow < 300; blow++) {
        Hunter *struck = dummies[blow % 3];
        knock(struck, (Angle)random_next(&random), CELLS(2));
        for (int tick = 0; tick < 20; tick++) {
            Position before = struck->position;
            run_ticks(1);
            moves += !position_equal(before, struck->position);
            assert_true(ray_is_clear(&game->terrain, before, struck->position));
            assert_false(cell_equal(position_cell(struck->position),
                                    position_cell(dummies[(blow + 1) % 3]->position)));
        }
    }
    assert_true(moves > 1000);
}

TEST(a_heavy_hunter_gives_less_ground_and_keeps_winding_up) {
    land(1, DEMAND_BEACONS);
    Hunter *light = put_dummy(THING_STALKER, 2, 2);
    Hunter *heavy = put_dummy(THING_BRUTE, 3, 3);
    hunter_set_pose(game, light, POSE_WINDING_UP);
    hunter_set_pose(game, heavy, POSE_WINDING_UP);
    knock(light, 0, CELLS(1.5));
    knock(heavy, 0, CELLS(1.5));
    assert_true(heavy->slide > 0 && heavy->slide < light->slide / 3);
    assert_int_equal(light->look.pose, POSE_READY);
    assert_int_equal(heavy->look.pose, POSE_WINDING_UP);
}

TEST(a_batted_ghost_never_jumps_or_strays_far_and_comes_back) {
    Random random = {2};
    GhostShove shove = {0};
    Offset before = {0};
    Fixed furthest = 0;
    for (Tick tick = 1; tick < 20000; tick++) {
        if (tick < 19000 && random_percent(&random, 1)) {
            shove = ghost_shove_add(shove, tick, (Angle)random_next(&random), CELLS(4));
        }
        Offset now = ghost_shove_offset(shove, tick);
        assert_true(offset_length((Offset){now.x - before.x, now.y - before.y}) < CELLS(0.5));
        furthest = MAX(furthest, offset_length(now));
        before = now;
    }
    assert_between(furthest, CELLS(5), GHOST_SHOVE_MAX);
    assert_true(before.x == 0 && before.y == 0);
}

TEST(each_depth_has_unlike_weapons_by_its_remains_and_a_run_offers_them_all) {
    bool is_found[THING_KIND_COUNT] = {[THING_PISTOL] = true};
    camp(2, 5);
    for (char order[] = "depth 1"; order[6] <= '8'; order[6]++) {
        stage(ada, order);
        const DepthPlan *plan = &game->expedition.plan;
        bool is_here[THING_KIND_COUNT] = {false};
        size_t count = 0;
        for (size_t i = 0; i < game->items.count; i++) {
            const Item *item = game->items.items[i];
            if (thing_is(item->kind, CATEGORY_WEAPON)) {
                assert_false(is_here[item->kind]);
                assert_true(cell_equal(position_cell(item->position), plan->remains[count++]));
                assert_true(plan->vault.depth >= thing_row(item->kind)->spawn.from_depth);
                is_here[item->kind] = is_found[item->kind] = true;
            }
        }
        assert_int_equal(count, MIN(3, plan->remains_count));
    }
    for (ThingKind kind = 0; kind < THING_KIND_COUNT; kind++) {
        assert_int_equal(is_found[kind], thing_is(kind, CATEGORY_WEAPON));
    }
}

TEST(a_stored_hero_keeps_both_weapons_and_their_magazines) {
    land(1, DEMAND_BEACONS);
    stage(ada, "give scattergun");
    run_ticks(DRAW_TICKS);
    hold(ada, (Input){.fire = true});
    run_ticks(1);
    hold(ada, (Input){.hand = true});
    run_ticks(1);
    char *text = hero_write(&ada->hero);
    Hero hero;
    assert_int_equal(hero_read(text, strlen(text), &hero), FORMAT_READ);
    free(text);
    assert_true(hero.weapon == THING_PISTOL && hero.stowed_weapon == THING_SCATTERGUN);
    assert_int_equal(hero.body.stowed_ammo, 1);
    assert_true(body_equal(&hero.body, &ada->hero.body));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PARTY_TEST(no_blow_takes_a_hunter_through_a_wall_or_into_another),
        PARTY_TEST(a_heavy_hunter_gives_less_ground_and_keeps_winding_up),
        PARTY_TEST(a_stored_hero_keeps_both_weapons_and_their_magazines),
        cmocka_unit_test(a_batted_ghost_never_jumps_or_strays_far_and_comes_back),
        PARTY_TEST(each_depth_has_unlike_weapons_by_its_remains_and_a_run_offers_them_all),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
