/* bench-wardens GAMES FIRST-SEED: how parties of bots fare in each warden's hall. */
#include "tests/sim/sim.h"

#include <stdio.h>
#include <stdlib.h>

#define BOTS_MAX 8
#define LONGEST_FIGHT (600 * SECOND)

typedef struct PartyCase {
    const char *name;
    int bots;
    bool is_novice, has_bad_link, has_no_oil;
} PartyCase;

typedef struct Tally {
    int wins, unfinished;
    double seconds, wounds;
} Tally;

static void drive(SimClient *client, Micros now) {
    bot_update(*(Bot **)client->desc.owner, now);
}

static void fight(PartyCase party, Depth depth, uint64_t seed, Tally *tally) {
    Sim *sim = sim_prepare(seed);
    sim->options.mode = MODE_EXPEDITION;
    sim->options.staging = true;
    sim_start_server(sim);
    BotScratch *scratch = bot_scratch_create();
    Bot *bots[BOTS_MAX] = {0};
    SimClient *clients[BOTS_MAX] = {0};
    Impairment link = party.has_bad_link ? (Impairment){.lag_ms = 150, .jitter_ms = 10, .loss_percent = 5}
                                         : (Impairment){.lag_ms = 30, .jitter_ms = 2};
    for (int i = 0; i < party.bots; i++) {
        char name[NAME_SIZE];
        snprintf(name, sizeof name, "bot%d", i + 1);
        clients[i] = sim_connect(
            sim, &(SimClientDesc){.name = name, .link = link, .driver = drive, .owner = &bots[i]});
        bots[i] = bot_create(&(BotDesc){.client = clients[i]->client,
                                        .scratch = scratch,
                                        .is_novice = party.is_novice,
                                        .seed = hash_add(seed, (uint64_t)i)});
    }
    SIM_RUN_UNTIL(sim, sim_player(clients[0]) && sim_game(sim)->players.count == (size_t)party.bots, 10000);
    Game *game = sim_game(sim);
    for (size_t i = 0; i < game->players.count; i++) {
        Hero *hero = &((Player *)game->players.items[i])->hero;
        while (hero->level <= depth) {
            hero_gain_experience(hero, game->rules, 10);
        }
        hero->health = hero_full_health(hero, game->rules);
        hero->fuel_ticks = party.has_no_oil ? 0 : hero->fuel_ticks / 2;
    }
    char order[32];
    snprintf(order, sizeof order, "depth %d", depth);
    uint16_t slot = sim_player(clients[0])->slot;
    game_apply(game, &(GameCommand){COMMAND_STAGE, slot, .order = order});
    game_apply(game, &(GameCommand){COMMAND_STAGE, slot, .order = "warden 100"});
    Micros start = sim->now;
    const Expedition *expedition = &game->expedition;
    while (expedition->fight.stage == HALL_FIGHT && expedition->phase == JOURNEY_DEPTH &&
           sim->now < start + LONGEST_FIGHT) {
        sim_advance(sim, start + LONGEST_FIGHT);
        GameEvents events = server_take_events(sim->server);
        for (size_t i = 0; i < events.count; i++) {
            tally->wounds +=
                events.events[i].kind == EVENT_DAMAGE ? (double)events.events[i].amount / party.bots : 0;
        }
    }
    bool has_won = expedition->fight.stage > HALL_FIGHT;
    tally->wins += has_won;
    tally->unfinished += sim->now >= start + LONGEST_FIGHT;
    tally->seconds += has_won ? (double)(sim->now - start) / SECOND : 0;
    sim_destroy(sim);
    for (int i = 0; i < party.bots; i++) {
        bot_destroy(bots[i]);
    }
    bot_scratch_destroy(scratch);
}

int main(int argc, char **argv) {
    static const PartyCase parties[] = {{"One", .bots = 1},
                                        {"One, no oil", 1, .has_no_oil = true},
                                        {"One, bad link", 1, .has_bad_link = true},
                                        {"One novice", 1, .is_novice = true},
                                        {"Two", .bots = 2},
                                        {"Four", .bots = 4},
                                        {"Eight", .bots = 8}};
    long games = argc == 3 ? strtol(argv[1], NULL, 10) : 0;
    if (games < 1) {
        fputs("usage: bench-wardens GAMES FIRST-SEED\n", stderr);
        return EXIT_FAILURE;
    }
    printf("Each cell: wins of %ld, mean seconds of a win, mean health lost by a hero.\n", games);
    int unfinished = 0;
    for (size_t i = 0; i < COUNT_OF(parties); i++) {
        printf("| %s |", parties[i].name);
        for (Depth depth = 1; depth <= hall_last_depth(); depth++) {
            if (hall_warden(depth) == THING_NONE) {
                continue;
            }
            Tally tally = {0};
            for (long game = 0; game < games; game++) {
                fight(parties[i], depth, strtoull(argv[2], NULL, 10) + (uint64_t)game, &tally);
            }
            printf(" %d, %.0f s, %.0f |", tally.wins, tally.seconds / MAX(tally.wins, 1),
                   tally.wounds / (double)games);
            unfinished += tally.unfinished;
        }
        putchar('\n');
        fflush(stdout);
    }
    printf("Undecided after ten minutes: %d\n", unfinished);
    return EXIT_SUCCESS;
}
