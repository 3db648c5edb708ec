/* Random comings, goings, outages, orders and restarts in both modes, with the parties checked after every
 * tick. GLOAM_STORIES tells more of them. */
#include "server/game/core/leader.h"
#include "tests/integration/scenarios/scenario.h"

#define CAST 9
#define STORY_SECONDS 200

static const char *const names[CAST] = {"a", "b", "c", "d", "e", "f", "g", "h", "k"};

static void check_party(const Game *game, const Party *party) {
    size_t seated = 0;
    for (size_t i = 0; i < party->seats.count; i++) {
        const Seat *seat = party->seats.items[i];
        assert_ptr_equal(party_seat(party, seat->owner), seat);
        assert_true(!seat->player || (seat->player->seat == seat && seat->is_admitted && !seat->is_removed));
        seated += seat->player != NULL;
    }
    assert_int_equal(seated, party->member_count);
    assert_in_range(seated, 1, game->settings.party_size);
    assert_non_null(leader_of(game, party));
}

static void check_parties(Sim *sim) {
    const List *players = worlds_players(sim->server->worlds);
    for (size_t i = 0; i < players->count; i++) {
        const Player *player = players->items[i];
        const Game *game = player->game;
        const char *asked = sim->server->slots[player->slot]->hello.party;
        check_party(game, player->party);
        assert_true(!asked[0] || text_looks_alike(asked, player->party->name));
        assert_int_equal(player_is_alive(player), player->hero.health > 0);
        assert_true(!hero_is_in_run(&player->hero) || player->hero.world == game->world);
        if (game->rules->has_camps && hero_is_in_run(&player->hero)) {
            assert_in_range(player_position(player).depth, game->expedition.depth,
                            game->expedition.depth + 1);
        }
        for (size_t other = 0; other < i; other++) {
            const Party *party = ((const Player *)players->items[other])->party;
            assert_true(party == player->party || !text_looks_alike(party->name, player->party->name));
        }
    }
}

static void stage(const SimClient *client, const char *order) {
    Request request = {.kind = REQUEST_STAGE};
    text_copy(request.order, sizeof request.order, order);
    client_request(client->client, request);
}

static void meddle(Sim *sim, SimClient *client, Random *random) {
    uint32_t roll = random_below(random, 100);
    if (roll < 15) {
        sim_cut_link(client);
    } else if (roll < 45) {
        Request request = {.kind = REQUEST_PARTY, .party.action = random_below(random, PARTY_ACTION_COUNT)};
        text_copy(request.party.name, NAME_SIZE, names[random_below(random, CAST)]);
        client_request(client->client, request);
    } else if (roll < 65) {
        stage(client, roll < 57 ? "health 0" : roll < 61 ? "depth 2" : "depth 9");
    } else if (roll < 67) {
        sim_stop_server(sim);
        sim_start_server(sim);
    } else if (roll == 67) {
        clients_apply(sim->server, &(GameCommand){.kind = COMMAND_NEW_ROUND});
    } else {
        sim_restore_link(client);
    }
}

static void tell_story(uint64_t seed) {
    static const char *const parties[] = {"", "", "red", "blue"};
    Random random = {seed};
    Sim *sim = sim_prepare(seed);
    sim->memory = server_memory_create();
    sim->server_key = sim_new_key(sim);
    sim->options.mode = (int)(seed % MODE_COUNT);
    sim->options.is_public = seed / MODE_COUNT % 2;
    sim->options.staging = true;
    sim->options.party_size = random_between(&random, 2, 4);
    sim->after_tick = check_parties;
    sim_start_server(sim);
    KeyPair keys[CAST];
    SimClient *cast[CAST] = {0};
    for (size_t i = 0; i < CAST; i++) {
        keys[i] = sim_new_key(sim);
    }
    uint64_t snapshots = 0;
    while (sim->now < STORY_SECONDS * SECOND) {
        uint32_t who = random_below(&random, CAST);
        if (!cast[who]) {
            SimClientDesc desc = {names[who], parties[random_below(&random, COUNT_OF(parties))],
                                  .key = &keys[who]};
            desc.joins_anyway = random_percent(&random, 50);
            cast[who] = sim_give_brain(sim_connect(sim, &desc), BEHAVIOUR_ROAM, who);
        } else if (sim_state(cast[who])->phase == CLIENT_ENDED || random_percent(&random, 20)) {
            assert_int_not_equal(sim_state(cast[who])->disconnect_reason, DISCONNECT_BAD_MESSAGE);
            assert_int_not_equal(sim_state(cast[who])->disconnect_reason, DISCONNECT_STORAGE_TROUBLE);
            snapshots += sim_state(cast[who])->counts.snapshots_used;
            sim_leave(cast[who]);
            cast[who] = NULL;
        } else {
            meddle(sim, cast[who], &random);
        }
        sim_run_ms(sim, random_between(&random, 0, 1000));
    }
    assert_true(snapshots > 1000);
    sim_destroy(sim);
}

TEST(parties_hold_whatever_happens) {
    const char *stories = getenv("GLOAM_STORIES");
    for (uint64_t seed = strtoull(stories ? stories : "4", NULL, 10); seed > 0; seed--) {
        tell_story(seed);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(parties_hold_whatever_happens)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
