#include "server/game/core/shooting.h"

#include "server/game/core/ghosts.h"
#include "server/game/core/harm.h"

/* A client draws a hunter between two rounded snapshots, and may have its own place slightly wrong. */
#define AIM_ALLOWANCE FIXED_RATIO(5, 100)

/* A client learns of a change with the next snapshot that gets through. */
#define NEWS_TICKS 6

#define HUNTERS_IN_RANGE_MAX 64

typedef struct Judgement {
    Shot shot; /* Cut short at the nearest living target so far. */
    Tick view_tick;
    Hunter *hunter;
    const Ghost *ghost;
    ShotOutcome otherwise; /* If no living target is met. */
} Judgement;

/* A target that died after the shooter last saw it takes no damage and stops nothing, but was no miss. */
static void note_late_hit(Judgement *judgement, const Player *player, EntityId killer) {
    if (killer == player->id) {
        judgement->otherwise = SHOT_HIT;
    } else if (judgement->otherwise == SHOT_MISSED) {
        judgement->otherwise = SHOT_FORESTALLED;
    }
}

static void try_hunters(Game *game, const Player *player, Judgement *judgement) {
    GridMatch near[HUNTERS_IN_RANGE_MAX];
    Fixed range = judgement->shot.reach + THING_GREATEST(CATEGORY_ENEMY, radius) +
                  REWIND_MAX_TICKS * game->rules->enemy_speed_limit;
    size_t count = grid_near(&game->hunter_grid, judgement->shot.origin, range, near, COUNT_OF(near));
    for (size_t i = 0; i < count; i++) {
        Hunter *hunter = game->hunters.items[near[i].index];
        bool looked_otherwise = hunter->pose_tick + NEWS_TICKS > judgement->view_tick;
        bool is_dead = hunter->look.pose == POSE_SPENT;
        Shot shot = judgement->shot;
        if ((!look_can_be_shot(hunter->look) && !looked_otherwise) ||
            !shot_stop_at_hunter(&shot, hunter_position_at(hunter, judgement->view_tick),
                                 thing_row(hunter->look.kind)->radius + AIM_ALLOWANCE)) {
            continue;
        }
        if (is_dead) {
            note_late_hit(judgement, player, hunter->prey);
        } else {
            judgement->shot = shot;
            judgement->hunter = hunter;
        }
    }
}

static void try_ghost(const Game *game, const Player *player, const GhostSighting *sighting,
                      Judgement *judgement) {
    Tick tick = game_tick(game);
    const Ghost *ghost = &sighting->ghost;
    const ActiveGhost *active = ghosts_find(game, ghost);
    GhostState state = ghosts_state(game, ghost);
    Fixed radius = ghost_is_solid(state) ? ghost_radius(ghost, state, tick) : 0;
    /* Hits shrink a ghost, and the shooter may not have heard of the latest. */
    if (active && active->last_hit + NEWS_TICKS > judgement->view_tick) {
        radius = MAX(radius, ghost_radius(ghost, ghost_state_at(active->unhit, tick), tick));
    }
    Shot shot = judgement->shot;
    if (radius == 0 || !shot_stop_at_ghost(&shot, sighting->position, radius + AIM_ALLOWANCE)) {
        return;
    }
    if (ghost_is_solid(state)) {
        judgement->shot = shot;
        judgement->ghost = ghost;
    } else if (active) {
        note_late_hit(judgement, player, active->last_shooter);
    }
}

ShotOutcome shooting_judge(Game *game, Player *player, Shot shot, Tick view_tick, int damage) {
    Judgement judgement = {.shot = shot, .view_tick = view_tick};
    try_hunters(game, player, &judgement);

    GhostSighting near[GHOSTS_NEAR_MAX];
    Fixed range = judgement.shot.reach + THING_GREATEST(CATEGORY_GHOST, ghost.burst_radius);
    size_t count = ghosts_near(game_seed(game), shot.origin, range, game_tick(game), near, COUNT_OF(near));
    for (size_t i = 0; i < count; i++) {
        try_ghost(game, player, &near[i], &judgement);
    }
    if (!judgement.ghost && !judgement.hunter) {
        return judgement.otherwise;
    }
    harm_deal(game,
              judgement.ghost ? (Victim){.ghost = judgement.ghost} : (Victim){.hunter = judgement.hunter},
              (Harm){.amount = damage, .by = player, .with = player->hero.weapon, .from = shot.origin});
    return SHOT_HIT;
}
