/* bench-soak [HOURS]
 *
 * Runs a server for simulated hours while bots come and go under new keys and one player walks ever further
 * east, and prints the memory in use after each hour. */
#include "tests/sim/stage.h"

#include <inttypes.h>
#include <malloc.h>
#include <stdio.h>

#define VISITORS 6
#define HOUR (3600 * SECOND)

/* The walker is hunted like anyone, but never brought down. */
static void sustain(Sim *sim) {
    Player *pilgrim = sim_player(sim->clients.items[0]);
    if (pilgrim) {
        pilgrim->hero.health = HEALTH_MAX;
        pilgrim->hero.age = 0;
    }
}

static void replace_visitor(Sim *sim, SimClient **visitor, Random *random) {
    if (*visitor) {
        sim_leave(*visitor);
    }
    SimClientDesc desc = {.name = "visitor", .party = random_percent(random, 50) ? "red" : ""};
    desc.link = (Impairment){.lag_ms = random_below(random, 200), .loss_percent = 2};
    *visitor = sim_give_brain(sim_connect(sim, &desc), BEHAVIOUR_PLAY, random_next(random));
}

int main(int argc, char **argv) {
    long hours = argc > 1 ? strtol(argv[1], NULL, 10) : 24;
    Random random = {(uint64_t)hours};
    Sim *sim = sim_create(random_next(&random));
    SimClient *pilgrim = sim_join(sim, &(SimClientDesc){.name = "pilgrim", .party = "alone"});
    sim->after_tick = sustain;
    SimClient *visitors[VISITORS] = {0};

    puts("hour  cells east  joins  runs  hunters  vaults  heap KiB");
    for (long hour = 1; hour <= hours;) {
        /* A sector's corner is never in a vault. */
        Cell here = position_cell(sim_view(pilgrim)->body.position);
        stage_walk_to(pilgrim, sector_of(cell_shift(here, SECTOR_SIZE * 3 / 2, SECTOR_SIZE / 2)));
        sim_run_ms(sim, 100);
        if (random_percent(&random, 25)) {
            replace_visitor(sim, &visitors[random_below(&random, VISITORS)], &random);
        }
        if (sim->now >= hour * HOUR) {
            const ServerCounts *counts = &sim->server->counts;
            struct mallinfo2 heap = mallinfo2();
            printf("%4ld  %10" PRIu32 "  %5" PRIu64 "  %4" PRIu64 "  %7zu  %6zu  %8zu\n", hour++, here.x,
                   counts->joins, counts->runs, sim_game(sim)->hunters.count, sim_game(sim)->vaults.count,
                   (heap.uordblks + heap.hblkhd) / 1024);
            fflush(stdout);
        }
    }
    sim->after_tick = NULL;
    sim_destroy(sim);
    return 0;
}
