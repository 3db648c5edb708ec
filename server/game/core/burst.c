#include "server/game/core/burst.h"

#include "common/world/ray.h"
#include "server/game/core/ghosts.h"
#include "server/game/core/harm.h"

#define BURST_KNOCK_BACK CELLS(0.9)

void burst_strike(Game *game, Burst burst) {
    harm_hunters_around(game, burst.radius,
                        (Harm){.amount = burst.damage,
                               .by = burst.credit,
                               .with = burst.cause,
                               .from = burst.place,
                               .knock_back = BURST_KNOCK_BACK,
                               .is_quiet = true},
                        NULL);
    GhostSighting near[GHOSTS_NEAR_MAX];
    size_t count = ghosts_around(game, burst.place, burst.radius + BURST_CHAIN_MARGIN, near);
    for (size_t i = 0; i < count; i++) {
        if (ray_is_clear(&game->terrain, burst.place, near[i].position)) {
            ghosts_set_off(game, &near[i].ghost, burst.credit);
        }
    }
}

void bursts_step(Game *game) {
    Tick tick = game_tick(game);
    /* Those that are set off join the end of the list, and cannot burst before they have swollen. */
    for (size_t i = 0; game->rules->bursts_spread && i < game->active_ghosts.count; i++) {
        const ActiveGhost *active = game->active_ghosts.items[i];
        GhostState state = ghost_state_at(active->state, tick);
        if (ghost_is_blasting(state) && state.start == tick) {
            const GhostRow *row = &thing_row(state.kind)->ghost;
            Position place = ghosts_place(game, &active->ghost);
            burst_strike(game, (Burst){place, row->burst_radius, growth_at(row->hunter_damage, place.depth),
                                       state.kind, id_map_get(&game->player_by_id, active->provoker)});
        }
    }
}
