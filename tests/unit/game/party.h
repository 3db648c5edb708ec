/* A party in an expedition, played by commands alone. */
#pragma once

#include "server/game/core/torch.h"
#include "server/game/expedition/depth.h"
#include "server/game/game.h"
#include "tests/support/hunters.h"
#include "tests/support/test.h"

#define EXPEDITION mode_rules(MODE_EXPEDITION)

static Game *game;
static Player *ada, *bob;
static int events[EVENT_KIND_COUNT];

static inline void run_ticks(int ticks) {
    for (int i = 0; i < ticks; i++) {
        game_step(game);
        GameEvents happened = game_take_events(game);
        for (size_t event = 0; event < happened.count; event++) {
            events[happened.events[event].kind]++;
        }
    }
}

static inline void run_ms(int milliseconds) {
    run_ticks(TICKS_FROM_MS((int64_t)milliseconds));
}

static inline Player *join(uint16_t slot) {
    assert_true(game_apply(game, &(GameCommand){COMMAND_JOIN, slot, .arrival = &(Arrival){.name = "hero"}}));
    return game->slots[slot];
}

static inline void stage(const Player *player, const char *order) {
    assert_true(game_apply(game, &(GameCommand){COMMAND_STAGE, player->slot, .order = order}));
}

static inline void hold(const Player *player, Input input) {
    input.heading = input.heading ? input.heading : player->hero.body.heading;
    game_apply(game, &(GameCommand){COMMAND_INPUT, player->slot, .input = input});
}

/* Holds the use key for that many ticks, and lets go. */
static inline void use(const Player *player, int ticks) {
    hold(player, (Input){.use = true});
    run_ticks(ticks);
    hold(player, (Input){0});
    run_ticks(1);
}

static inline void put(Player *player, Position position) {
    player_place(game, player, position, 0);
    player->vitals.stage_end = 0;
    run_ticks(SCAN_TICKS + 1);
}

static inline int end_party(void **state) {
    (void)state;
    game_destroy(game);
    game = NULL;
    return 0;
}

static inline void camp(int size, uint64_t seed) {
    end_party(NULL);
    GameDesc desc = {.settings = {MODE_EXPEDITION, {seed, FIXED_ONE / 2, FIXED_ONE / 2, 0}, .party_size = 8}};
    game = game_create(&desc, &(Problem){""});
    memset(events, 0, sizeof events);
    for (int slot = 0; slot < size; slot++) {
        join((uint16_t)slot);
    }
    ada = game->slots[0];
    bob = game->slots[1];
}

/* In peace, at the first depth whose gate has that demand. */
static inline void land(int size, GateDemand demand) {
    camp(size, 7);
    stage(ada, "peace");
    for (char order[] = "depth 1"; order[6] == '1' || game->expedition.plan.demand != demand; order[6]++) {
        stage(ada, order);
    }
    run_ticks(EXPEDITION->protection_ticks);
}

#define PARTY_TEST(test) cmocka_unit_test_teardown(test, end_party)
