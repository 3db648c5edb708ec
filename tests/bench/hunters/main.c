/* Times the game's tick with many hunters awake and chasing players who keep moving. */
#include "common/os/clock.h"
#include "server/game/core/hunter.h"
#include "server/game/game.h"
#include "server/game/hunting.h"
#include "tests/support/hunters.h"

#include <stdio.h>

#define HUNTERS_PER_PLAYER 10
#define TICKS 1200

static int compare(const void *a, const void *b) {
    return (*(const Micros *)a > *(const Micros *)b) - (*(const Micros *)a < *(const Micros *)b);
}

static void add_hunted_player(Game *game, uint16_t slot, Random *random) {
    Arrival arrival = {.name = "prey"};
    game_apply(game, &(GameCommand){.kind = COMMAND_JOIN, .slot = slot, .arrival = &arrival});
    Player *player = game->slots[slot];
    player->vitals.stage_end = 0;
    player->next_roamer = player->next_ghost_hurt = TICK_MAX;
    for (int placed = 0; placed < HUNTERS_PER_PLAYER;) {
        int32_t dx = random_between(random, -10, 10);
        Cell cell = cell_shift(position_cell(player_position(player)), dx, random_between(random, -10, 10));
        Hunter *hunter = maze_in_vault(game->terrain.maze, cell)
                             ? NULL
                             : put_stalker(game, cell, 50, 0, CELLS_PER_SECOND(2));
        if (hunter) {
            hunter_wake(game, hunter, player);
            placed++;
        }
    }
}

/* Keeps every trail warm, and returns how many hunters are awake. */
static size_t stir(Game *game, Random *random) {
    for (size_t i = 0; i < game->players.count; i++) {
        Input *input = &((Player *)game->players.items[i])->input;
        *input =
            (Input){(Angle)(input->heading + random_between(random, -3000, 3000)), .forward = INPUT_STRIDE};
    }
    size_t awake = 0;
    for (size_t i = 0; i < game->hunters.count; i++) {
        Hunter *hunter = game->hunters.items[i];
        hunter->last_seen = game_tick(game);
        awake += hunter->look.pose != POSE_ASLEEP;
    }
    return awake;
}

static void measure(uint16_t hunters) {
    Problem problem;
    uint16_t players = hunters / HUNTERS_PER_PLAYER;
    GameDesc desc = {.settings = {MODE_CLASSIC, {hunters, FIXED_ONE / 2, FIXED_ONE / 2, 0}, .party_size = 1},
                     .vault_rules_name = "rules",
                     .expected_players = 4U * players};
    Game *game = game_create(&desc, &problem);
    Random random = {hunters};
    for (uint16_t slot = 0; slot < players; slot++) {
        add_hunted_player(game, slot, &random);
    }
    Micros times[TICKS];
    size_t awake = 0;
    for (size_t tick = 0; tick < TICKS; tick++) {
        awake += stir(game, &random);
        Micros start = clock_cpu();
        game_step(game);
        game_take_events(game);
        times[tick] = clock_cpu() - start;
    }
    qsort(times, TICKS, sizeof *times, compare);
    Micros median = times[TICKS / 2];
    Micros high = times[TICKS * 99 / 100];
    printf("%5u hunters, %5zu awake on average: a tick takes %.2f ms at the median, %.2f at the 99th "
           "percentile, "
           "%.2f at worst\n",
           hunters, awake / TICKS, (double)median / 1000, (double)high / 1000,
           (double)times[TICKS - 1] / 1000);
    game_destroy(game);
}

int main(void) {
    measure(200);
    measure(2000);
    measure(20000);
    return 0;
}
