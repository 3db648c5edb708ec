/* Random stories of joins, leaves, outages and restarts, with the rules checked after every tick.
 * GLOAM_STORY_SEED replays one story, and GLOAM_STORIES tells more of them. */
#include "common/world/ray.h"
#include "server/game/core/party.h"
#include "tests/integration/scenarios/scenario.h"

#include <inttypes.h>

#define CAST 10
#define STORY_SECONDS 150

typedef struct Trace {
    EntityId id;
    uint16_t placements;
    Hero hero;
} Trace;

static struct {
    uint64_t seed;
    Trace traces[PLAYER_SLOTS];
    uint64_t ticks;
} story;

#define INVARIANT(condition)                                                                                 \
    if (!(condition))                                                                                        \
    fail_msg("broken: %s. Replay with GLOAM_STORY_SEED=%" PRIu64, #condition, story.seed)

static void check_player(const Game *game, const Player *player) {
    const Hero *hero = &player->hero;
    Trace *trace = &story.traces[player->slot];
    INVARIANT(hero->health >= 0 && hero->health <= hero_full_health(hero, CLASSIC));
    INVARIANT(player_is_alive(player) == (hero->health > 0));
    INVARIANT(!player_has_run(player) || hero->world == game->world);
    INVARIANT(player->party->members[player->party_index] == player);
    for (Side side = 0; side < SIDE_COUNT && player_has_run(player); side++) {
        Offset reach = offset_scale(offset_toward((Angle)(side * ANGLE_QUARTER)), BODY_RADIUS / 2);
        INVARIANT(
            ray_is_clear(&game->terrain, hero->body.position, position_add(hero->body.position, reach)));
    }
    if (trace->id == player->id && trace->placements == player->vitals.placements) {
        INVARIANT(
            position_within(trace->hero.body.position, hero->body.position, 2 * CLASSIC->walking_speed));
        INVARIANT(hero->score >= trace->hero.score && hero->level >= trace->hero.level);
    }
    *trace = (Trace){player->id, player->vitals.placements, *hero};
}

static void check_rules(Sim *sim) {
    const Game *game = sim_game(sim);
    const Server *server = sim->server;
    story.ticks++;
    INVARIANT(game->players.count <= server->admitted &&
              server->admitted <= (size_t)sim->options.max_players);
    INVARIANT(server->client_by_key.count == server->admitted &&
              server->client_by_name.count == server->admitted);
    for (size_t i = 0; i < game->players.count; i++) {
        check_player(game, game->players.items[i]);
    }
    for (size_t i = 0; i < game->hunters.count; i++) {
        const Hunter *hunter = game->hunters.items[i];
        INVARIANT(hunter->look.pose == POSE_SPENT ||
                  (id_map_get(&game->hunter_by_cell, cell_key(hunter->cell)) == hunter &&
                   id_map_get(&game->hunter_by_cell, cell_key(hunter->next)) == hunter));
    }
}

static SimClient *enter(Sim *sim, const KeyPair *key, Random *random) {
    const char *parties[] = {"", "", "red", "blue"};
    const Impairment links[] = {{0}, {.lag_ms = 60}, BAD_LINK, {.lag_ms = 400, .loss_percent = 20}};
    SimClientDesc desc = {.name = "player", .key = key};
    desc.party = parties[random_below(random, COUNT_OF(parties))];
    desc.link = links[random_below(random, COUNT_OF(links))];
    desc.role = random_percent(random, 8) ? ROLE_SPECTATOR : ROLE_PLAYER;
    BotBehaviour behaviour = random_percent(random, 70) ? BEHAVIOUR_PLAY : BEHAVIOUR_ROAM;
    return sim_give_brain(sim_connect(sim, &desc), behaviour, random_next(random));
}

static void meddle(Sim *sim, SimClient **client, const KeyPair *key, Random *random) {
    uint32_t roll = random_below(random, 100);
    if (!*client) {
        *client = enter(sim, key, random);
    } else if (roll < 10 || sim_state(*client)->phase == CLIENT_ENDED) {
        sim_leave(*client);
        *client = NULL;
    } else if (roll < 20) {
        sim_cut_link(*client);
    } else if (roll < 25) {
        sim_network_move((*client)->transport, 0x0a010000 + random_below(random, 60000));
    } else if (roll < 38 && sim_player(*client)) {
        stage_fell(*client);
    } else if (roll == 38) {
        clients_apply(sim->server, &(GameCommand){.kind = COMMAND_NEW_ROUND});
    } else if (roll < 45) {
        client_request((*client)->client, (Request){.kind = REQUEST_MARK});
    } else {
        sim_restore_link(*client);
    }
}

static void tell_story(uint64_t seed) {
    story.seed = seed;
    Random random = {seed};
    Sim *sim = sim_prepare(seed);
    sim->options.max_players = CAST - 1;
    sim->options.party_size = random_between(&random, 1, 6);
    sim->options.density_x = random_between(&random, 0, 10) / 10.0;
    sim->options.density_y = random_between(&random, 0, 10) / 10.0;
    sim->after_tick = check_rules;
    sim_start_server(sim);
    KeyPair keys[CAST];
    SimClient *cast[CAST] = {0};
    for (size_t i = 0; i < CAST; i++) {
        keys[i] = key_pair_generate();
    }
    while (sim->now < STORY_SECONDS * SECOND) {
        uint32_t who = random_below(&random, CAST);
        meddle(sim, &cast[who], &keys[who], &random);
        sim_run_ms(sim, random_between(&random, 0, 1500));
    }

    /* Once links are mended, whoever was in gets back in, and nobody was cut off for a bad message. */
    for (size_t i = 0; i < sim->clients.count; i++) {
        sim_restore_link(sim->clients.items[i]);
    }
    sim_run_ms(sim, 25000);
    for (size_t i = 0; i < sim->clients.count; i++) {
        const ClientState *state = sim_state(sim->clients.items[i]);
        INVARIANT(state->phase == CLIENT_JOINED || state->counts.snapshots_used == 0 ||
                  state->disconnect_reason == DISCONNECT_PARTY_FULL ||
                  sim->server->counts.disconnects[DISCONNECT_FULL] > 0);
        INVARIANT(state->disconnect_reason != DISCONNECT_BAD_MESSAGE);
    }
    INVARIANT(sim->server->counts.disconnects[DISCONNECT_BAD_MESSAGE] == 0);
    sim_destroy(sim);
}

TEST(the_rules_hold_whatever_happens) {
    const char *seed = getenv("GLOAM_STORY_SEED");
    const char *stories = getenv("GLOAM_STORIES");
    uint64_t count = seed ? 1 : strtoull(stories ? stories : "4", NULL, 10);
    for (uint64_t i = 1; i <= count; i++) {
        tell_story(seed ? strtoull(seed, NULL, 10) : i);
    }
    assert_true(story.ticks > count * STORY_SECONDS * TICKS_PER_SECOND / 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_rules_hold_whatever_happens)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
