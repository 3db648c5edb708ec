#include "tests/bench/games/trial.h"

#include "server/game/core/hunter.h"
#include "server/game/core/player.h"
#include "server/game/core/vault.h"
#include "tests/bench/games/series.h"
#include "tests/sim/sim.h"

#include <stdio.h>

#define OPENING_TICKS (3 * MINUTE_TICKS)

/* Events closer together than this are one episode. */
#define EPISODE_GAP_TICKS TICKS_FROM_MS(3000)

/* A wired home connection. */
static const Impairment ordinary_link = {.lag_ms = 30, .jitter_ms = 2};

typedef struct Entrant {
    SimClient *client; /* NULL once it has left. */
    Bot *bot;
    const Player *player;
    bool has_key;
    uint16_t placements;
    Tick placed;
    uint64_t rooms_entered; /* Since then. */
} Entrant;

typedef struct Referee {
    const TrialDesc *desc;
    Trial trial;
    Game *game;
    Tick start, last_event;
    Entrant entrants[TRIAL_BOTS_MAX];
} Referee;

static void drive(SimClient *client, Micros now) {
    bot_update(((Entrant *)client->desc.owner)->bot, now);
}

static Tick elapsed(const Referee *referee) {
    return game_tick(referee->game) - referee->start;
}

/* NULL for a harmless room. */
static RoomCosts *costs_of(Referee *referee, const Vault *vault, int room) {
    const Room *content = &vault->rooms[room];
    Depth depth = vault->layout.sector.depth;
    RoomCosts *band = referee->trial.costs[(depth > 1) + (depth > 3)];
    return thing_has(content->item.kind, HURTS) ? band : content->guards ? band + content->guards : NULL;
}

/* Stalkers and ghosts that come into a room are no part of its score. */
static void charge_room(Referee *referee, const Player *player, const GameEvent *wound) {
    /* The player may have left the room in the tick since. */
    RoomCosts *costs = player->room >= 0 ? costs_of(referee, player->vault, player->room) : NULL;
    if (thing_has(wound->thing, HURTS) && costs) {
        costs->lost += wound->amount;
    }
    for (size_t i = 0; thing_has(wound->thing, KEEPS_TO_ROOM) && i < referee->game->hunters.count; i++) {
        const Hunter *hunter = referee->game->hunters.items[i];
        if (hunter->vault && hunter->look.pose == POSE_STRIKING && hunter->prey == player->id &&
            hunter->pose_tick == wound->tick) {
            costs_of(referee, hunter->vault, hunter->room)->lost += wound->amount;
            return;
        }
    }
}

static void note_event(Referee *referee, size_t bot, const GameEvent *event) {
    EventKind kind = event->kind;
    Trial *trial = &referee->trial;
    Entrant *entrant = &referee->entrants[bot];
    Tick now = event->tick - referee->start;
    if (bot == 0 && now < OPENING_TICKS && !trial->deaths[0]) {
        trial->opening_episodes += now - referee->last_event > EPISODE_GAP_TICKS;
        referee->last_event = now;
    }
    if (kind == EVENT_DAMAGE) {
        trial->first_hurt = trial->first_hurt ? trial->first_hurt : now;
        charge_room(referee, entrant->player, event);
    } else if (kind == EVENT_DEATH && !trial->deaths[bot]) {
        trial->deaths[bot] = now;
    } else if (kind == EVENT_DESCENT) {
        trial->first_descent = trial->first_descent ? trial->first_descent : now;
        trial->deepest = MAX(trial->deepest, (Depth)event->amount);
    }
    trial->looted_first |= kind == EVENT_CHEST && !trial->first_descent;
    entrant->has_key |= kind == EVENT_KEY;
}

static void read_events(Referee *referee, GameEvents events) {
    for (size_t i = 0; i < events.count; i++) {
        for (size_t bot = 0; bot < referee->desc->bots; bot++) {
            const Player *player = referee->entrants[bot].player;
            if (player && player->id == events.events[i].player) {
                note_event(referee, bot, &events.events[i]);
            }
        }
    }
}

static void follow(Referee *referee, Entrant *entrant) {
    const Player *player = entrant->player;
    if (player->vitals.placements != entrant->placements || !player_is_alive(player)) {
        entrant->placements = player->vitals.placements;
        entrant->placed = elapsed(referee);
        entrant->rooms_entered = 0;
        return;
    }
    referee->trial.longest_stay = MAX(referee->trial.longest_stay, elapsed(referee) - entrant->placed);
    if (player->room >= 0 && !(entrant->rooms_entered >> player->room & 1)) {
        entrant->rooms_entered |= UINT64_C(1) << player->room;
        RoomCosts *costs = costs_of(referee, player->vault, player->room);
        if (costs) {
            costs->rooms++;
            const Room *room = &player->vault->rooms[player->room];
            costs->scored += room->guard_cost + room->item.amount;
        }
    }
}

static void remove_key_bearer(Referee *referee, Entrant *entrant) {
    referee->trial.lost_key_bearer = true;
    if (referee->desc->seed % 2) {
        Player *player = sim_player(entrant->client);
        player->vitals.stage_end = 0;
        player_hurt(referee->game, player, HEALTH_MAX, THING_DRIFTER, player_position(player));
        /* Too late for a revival. */
        player->vitals.stage_end = 0;
    } else {
        entrant->player = NULL;
        sim_leave(entrant->client);
        entrant->client = NULL;
    }
}

static bool goes_on(Referee *referee) {
    const TrialDesc *desc = referee->desc;
    Trial *trial = &referee->trial;
    bool any_first_run = false;
    for (size_t bot = 0; bot < desc->bots; bot++) {
        Entrant *entrant = &referee->entrants[bot];
        if (desc->loses_key_bearer && entrant->has_key && !trial->lost_key_bearer) {
            remove_key_bearer(referee, entrant);
        }
        if (entrant->player) {
            follow(referee, entrant);
            any_first_run |= !trial->deaths[bot];
        }
    }
    trial->opening_ticks = trial->deaths[0] ? trial->opening_ticks : MIN(elapsed(referee), OPENING_TICKS);
    return any_first_run && elapsed(referee) < desc->minutes * MINUTE_TICKS &&
           !(desc->stops_at_descent && trial->first_descent);
}

Trial trial_run(const TrialDesc *desc) {
    Sim *sim = sim_create(desc->seed);
    BotScratch *scratch = bot_scratch_create();
    Game *game = sim_game(sim);
    Referee referee = {.desc = desc, .trial = {.deepest = 1}, .game = game, .start = game_tick(game)};
    for (size_t bot = 0; bot < desc->bots; bot++) {
        Entrant *entrant = &referee.entrants[bot];
        char name[NAME_SIZE];
        snprintf(name, sizeof name, "bot%zu", bot + 1);
        entrant->client = sim_connect(
            sim, &(SimClientDesc){.name = name, .link = ordinary_link, .driver = drive, .owner = entrant});
        entrant->bot = bot_create(&(BotDesc){.client = entrant->client->client,
                                             .scratch = scratch,
                                             .behaviour = desc->behaviour,
                                             .is_novice = desc->is_novice,
                                             .seed = hash_add(desc->seed, bot)});
    }
    for (size_t bot = 0; bot < desc->bots; bot++) {
        Entrant *entrant = &referee.entrants[bot];
        SIM_RUN_UNTIL(sim, (entrant->player = sim_player(entrant->client)), 10000);
    }
    while (goes_on(&referee)) {
        for (Micros end = sim->now + 50 * MILLISECOND; sim->now < end;) {
            sim_advance(sim, end);
            read_events(&referee, server_take_events(sim->server));
        }
    }
    sim_destroy(sim);
    for (size_t bot = 0; bot < desc->bots; bot++) {
        bot_destroy(referee.entrants[bot].bot);
    }
    bot_scratch_destroy(scratch);
    return referee.trial;
}
