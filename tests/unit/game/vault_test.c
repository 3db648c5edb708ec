/* How the game builds what the solver asks for. */
#include "server/game/guards.h"
#include "tests/unit/game/party.h"

static Vault *open_gate(void) {
    game->expedition.is_gate_open = true;
    put(ada, cell_centre(game->expedition.plan.doorstep));
    return depth_vault(game);
}

TEST(the_vault_is_filled_for_those_who_come_to_its_gate) {
    land(2, DEMAND_BEACONS);
    ada->hero.health = 10;
    bob->hero.health = 30;
    ada->hero.flask = bob->hero.flask = 0;
    ada->hero.fuel_ticks = bob->hero.fuel_ticks = 0;
    const Vault *vault = open_gate();
    VaultFilling filling;
    assert_true(
        vault_fill(game->vault_rules, &vault->layout, game_seed(game), 0, &(VaultParty){2, 20, 0}, &filling));
    assert_int_equal(vault->plated, filling.plated);
    int flasks = 0;
    for (int i = 0; i < vault->layout.room_count; i++) {
        const Room *room = &vault->rooms[i];
        RoomContent content = filling.rooms[i];
        assert_int_equal(room->rune, content.rune);
        assert_int_equal(room->item.kind, content.item);
        assert_int_equal(room->item.holds, content.holds);
        assert_int_equal(room->guard_cost, content.monsters ? -content.health : 0);
        if (content.item == THING_OIL) {
            assert_int_equal(room->item.amount, content.oil);
            flasks++;
        }
    }
    assert_between(flasks, 1, VAULT_MAX_ROOMS);
}

/* Returns them in the order of their posts. */
static Hunter **guards_for(int party_size, RoomContent content) {
    land(party_size, DEMAND_BEACONS);
    Vault *vault = open_gate();
    game->is_peaceful = false;
    vault_stock(vault, 1, content);
    guards_post(game, vault, 1);
    assert_int_equal(game->hunters.count, content.monsters);
    return (Hunter **)game->hunters.items;
}

TEST(a_brute_is_the_stronger_of_a_mixed_pair_and_the_pair_costs_the_same) {
    RoomContent pair = {.health = -30, .monsters = 2};
    Hunter even = *guards_for(1, pair)[0];
    pair.guard_kinds[0] = THING_BRUTE;
    pair.guard_kinds[1] = THING_GUARD;
    Hunter **mixed = guards_for(1, pair);
    assert_int_equal(mixed[0]->look.kind, THING_BRUTE);
    assert_int_equal(mixed[1]->look.kind, THING_GUARD);
    assert_true(mixed[0]->health > mixed[1]->health && mixed[0]->damage > mixed[1]->damage);
    /* A guard has its shield in place of some of its health. */
    int kept = thing_row(THING_GUARD)->enemy.room_health_percent;
    assert_between(mixed[0]->health * kept / 100 + mixed[1]->health, 2 * even.health - 4, 2 * even.health);
    assert_between(mixed[0]->damage + mixed[1]->damage, 2 * even.damage - 2, 2 * even.damage + 2);
}

TEST(guards_last_longer_against_a_party_and_no_blow_passes_the_limit) {
    Hunter usual =
        *guards_for(1, (RoomContent){.health = -10, .monsters = 1, .guard_kinds = {THING_BRUTE}})[0];
    Hunter against_three =
        *guards_for(3, (RoomContent){.health = -10, .monsters = 1, .guard_kinds = {THING_BRUTE}})[0];
    assert_int_equal(against_three.damage, usual.damage);
    assert_int_equal(against_three.health,
                     usual.health * (100 + 2 * EXPEDITION->guard_health_percent_per_mate) / 100);
    Hunter deadly =
        *guards_for(1, (RoomContent){.health = -200, .monsters = 1, .guard_kinds = {THING_BRUTE}})[0];
    assert_int_equal(deadly.damage, EXPEDITION->guard_blow_limit);
    assert_between(deadly.health * deadly.damage / (usual.health * usual.damage), 17, 23);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PARTY_TEST(the_vault_is_filled_for_those_who_come_to_its_gate),
        PARTY_TEST(a_brute_is_the_stronger_of_a_mixed_pair_and_the_pair_costs_the_same),
        PARTY_TEST(guards_last_longer_against_a_party_and_no_blow_passes_the_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
