#include "server/game/core/affliction.h"

#include "common/content/perk_terms.h"
#include "common/world/ray.h"
#include "server/game/core/effect.h"
#include "server/game/core/harm.h"

#define BURNS_PER_SECOND 2

size_t hunters_in_sight(const Game *game, Position centre, Fixed radius,
                        Hunter *found[HUNTERS_IN_SIGHT_MAX]) {
    GridMatch near[HUNTERS_IN_SIGHT_MAX];
    size_t count = grid_near(&game->hunter_grid, centre, radius, near, COUNT_OF(near));
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        Hunter *hunter = game->hunters.items[near[i].index];
        if (!look_can_be_shot(hunter->look) || hunter->look.pose == POSE_ASLEEP ||
            !ray_is_clear(&game->terrain, centre, hunter->position)) {
            continue;
        }
        size_t place = kept++;
        for (; place > 0 && position_square(centre, found[place - 1]->position) >
                                position_square(centre, hunter->position);
             place--) {
            found[place] = found[place - 1];
        }
        found[place] = hunter;
    }
    return kept;
}

void affliction_ignite(Hunter *hunter, const Player *burner, ThingKind cause, int damage) {
    Afflictions *afflictions = &hunter->afflictions;
    afflictions->burning_ticks = BURNING_SECONDS * TICKS_PER_SECOND;
    afflictions->burning_damage = damage;
    afflictions->burner = burner->id;
    afflictions->burning_cause = cause;
}

int affliction_stun_around(Game *game, Position centre, Fixed radius, int ticks) {
    Hunter *hunters[HUNTERS_IN_SIGHT_MAX];
    size_t count = hunters_in_sight(game, centre, radius, hunters);
    for (size_t i = 0; i < count; i++) {
        Hunter *hunter = hunters[i];
        int felt = ticks * (100 - hunter_row(hunter)->steadiness_percent) / 100;
        hunter->afflictions.stunned_ticks = MAX(hunter->afflictions.stunned_ticks, felt);
        if (felt > 0 && hunter->look.pose == POSE_WINDING_UP) {
            hunter_set_pose(game, hunter, POSE_READY);
        }
    }
    return (int)count;
}

void affliction_slow(Hunter *hunter, int percent, int ticks) {
    hunter->afflictions.slowing_percent = percent * (100 - hunter_row(hunter)->steadiness_percent) / 100;
    hunter->afflictions.slowed_ticks = ticks;
}

bool affliction_holds(const Game *game, const Hunter *hunter) {
    const Afflictions *afflictions = &hunter->afflictions;
    /* A slowed hunter sits out that share of its steps, spread evenly. */
    return afflictions->stunned_ticks > 0 ||
           (afflictions->slowed_ticks > 0 && hunter->look.pose == POSE_READY &&
            game_tick(game) * afflictions->slowing_percent % 100 < afflictions->slowing_percent);
}

static void burn(Game *game, Hunter *hunter) {
    Afflictions *afflictions = &hunter->afflictions;
    effect_keep(game, &afflictions->flames_id, THING_FLAMES, hunter->position);
    if (--afflictions->burning_ticks % (TICKS_PER_SECOND / BURNS_PER_SECOND) == 0) {
        harm_deal(game, (Victim){.hunter = hunter},
                  (Harm){.amount = afflictions->burning_damage / BURNS_PER_SECOND,
                         .by = id_map_get(&game->player_by_id, afflictions->burner),
                         .with = afflictions->burning_cause,
                         .from = hunter->position,
                         .is_quiet = true});
    }
}

void afflictions_step(Game *game) {
    for (size_t i = 0; i < game->hunters.count; i++) {
        Hunter *hunter = game->hunters.items[i];
        Afflictions *afflictions = &hunter->afflictions;
        if (hunter->look.pose == POSE_SPENT) {
            continue;
        }
        if (afflictions->burning_ticks > 0) {
            burn(game, hunter);
        }
        if (afflictions->stunned_ticks > 0) {
            afflictions->stunned_ticks--;
            hunter->last_seen = game_tick(game);
            effect_keep(game, &afflictions->stars_id, THING_STARS, hunter->position);
        }
        afflictions->slowed_ticks -= afflictions->slowed_ticks > 0;
        afflictions->striker_ticks[0] -= afflictions->striker_ticks[0] > 0;
        afflictions->striker_ticks[1] -= afflictions->striker_ticks[1] > 0;
    }
}
