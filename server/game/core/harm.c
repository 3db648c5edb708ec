#include "server/game/core/harm.h"

#include "common/world/ray.h"
#include "server/game/core/defences.h"
#include "server/game/core/ghosts.h"
#include "server/game/core/knock_back.h"
#include "server/game/core/perk_bonuses.h"

#define HUNTERS_AROUND_MAX 64

static bool is_standing(const Game *game, Victim victim) {
    return victim.hunter ? victim.hunter->look.pose != POSE_SPENT
                         : ghost_is_solid(ghosts_state(game, victim.ghost));
}

static LandedBlow landed_blow(const Game *game, Victim victim, Harm harm, bool has_killed) {
    const Hunter *hunter = victim.hunter;
    return (LandedBlow){.tick = game_tick(game),
                        .place = hunter ? hunter->position : ghosts_place(game, victim.ghost),
                        .hunter = hunter ? hunter->id : 0,
                        .amount = harm.amount,
                        .full_health = hunter ? hunter->full_health : 0,
                        .is_shot = thing_is(harm.with, CATEGORY_WEAPON) && !harm.is_quiet,
                        .has_killed = has_killed};
}

bool harm_deal(Game *game, Victim victim, Harm harm) {
    if (!is_standing(game, victim)) {
        return false;
    }
    int percent = victim.hunter ? defences_of_hunter(game, victim.hunter, harm.from, harm.covers_area)
                                : defences_of_ghost(game, victim.ghost, harm.by);
    if (percent == 0 && victim.ghost) {
        if (ghosts_set_off(game, victim.ghost, harm.by) && harm.by) {
            game_announce(game, harm.by, EVENT_RESISTED, 1, ghosts_state(game, victim.ghost).kind);
        }
        return false;
    }
    harm.amount = harm.by ? perk_bonuses_apply(game, harm.by, victim.hunter, victim.ghost, harm.amount,
                                               harm.has_bounced)
                          : harm.amount;
    harm.amount = (harm.amount * percent + 99) / 100;
    if (percent < 100 && victim.hunter && harm.by && !harm.is_quiet) {
        game_announce(game, harm.by, EVENT_RESISTED, victim.hunter->health == victim.hunter->full_health,
                      victim.hunter->look.kind);
    }
    if (harm.by && !harm.is_quiet) {
        game_announce(game, harm.by, EVENT_HIT, harm.amount, harm.with);
    }
    if (victim.hunter) {
        hunter_hit(game, victim.hunter, harm.by, harm.amount);
        knock_back_start(game, victim.hunter, harm.from, harm.knock_back);
    } else {
        ghosts_hit(game, victim.ghost, harm.by, harm.amount);
    }
    bool has_killed = !is_standing(game, victim);
    if (harm.by) {
        perk_bonuses_note_blow(harm.by, landed_blow(game, victim, harm, has_killed));
    }
    return has_killed;
}

int harm_hunters_around(Game *game, Fixed radius, Harm harm, const Hunter *spared) {
    int reached = 0;
    harm.covers_area = true;
    GridMatch hunters[HUNTERS_AROUND_MAX];
    size_t count = grid_near(&game->hunter_grid, harm.from, radius, hunters, COUNT_OF(hunters));
    for (size_t i = 0; i < count; i++) {
        Hunter *hunter = game->hunters.items[hunters[i].index];
        if (hunter != spared && look_can_be_shot(hunter->look) &&
            ray_is_clear(&game->terrain, harm.from, hunter->position)) {
            harm_deal(game, (Victim){.hunter = hunter}, harm);
            reached++;
        }
    }
    return reached;
}

int harm_deal_around(Game *game, Fixed radius, Harm harm) {
    int reached = harm_hunters_around(game, radius, harm, NULL);
    GhostSighting ghosts[GHOSTS_NEAR_MAX];
    size_t count = ghosts_around(game, harm.from, radius, ghosts);
    for (size_t i = 0; i < count; i++) {
        Victim victim = {.ghost = &ghosts[i].ghost};
        if (is_standing(game, victim) && ray_is_clear(&game->terrain, harm.from, ghosts[i].position)) {
            harm_deal(game, victim, harm);
            reached++;
        }
    }
    return reached;
}
