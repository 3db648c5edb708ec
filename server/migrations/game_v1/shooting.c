#include "server/migrations/game_v1/shooting.h"

#include "server/migrations/game_v1/ghosts.h"
#include "server/migrations/game_v1/hunter.h"
#include "server/migrations/game_v1/shot.h"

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
    Fixed range = judgement->shot.reach + HUNTER_RADIUS + REWIND_MAX_TICKS * HUNTER_SPEED_LIMIT;
    size_t count = v1_grid_near(&game->hunter_grid, judgement->shot.origin, range, near, COUNT_OF(near));
    for (size_t i = 0; i < count; i++) {
        Hunter *hunter = game->hunters.items[near[i].index];
        bool looked_otherwise = hunter->pose_tick + NEWS_TICKS > judgement->view_tick;
        bool is_dead = hunter->pose == POSE_SPENT;
        Shot shot = judgement->shot;
        if (((is_dead || hunter_is_statue(hunter)) && !looked_otherwise) ||
            !v1_shot_stop_at_hunter(&shot, v1_hunter_position_at(hunter, judgement->view_tick),
                                    HUNTER_RADIUS + AIM_ALLOWANCE)) {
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
    const Haunt *haunt = v1_ghosts_find(game, ghost);
    GhostState state = v1_ghosts_state(game, ghost);
    Fixed radius = v1_ghost_is_solid(state) ? v1_ghost_radius(ghost, state, tick) : 0;
    /* Hits shrink a ghost, and the shooter may not have heard of the latest. */
    if (haunt && haunt->last_hit + NEWS_TICKS > judgement->view_tick) {
        radius = MAX(radius, v1_ghost_radius(ghost, v1_ghost_state_at(haunt->unhit, tick), tick));
    }
    Shot shot = judgement->shot;
    if (radius == 0 || !v1_shot_stop_at_ghost(&shot, sighting->position, radius + AIM_ALLOWANCE)) {
        return;
    }
    if (v1_ghost_is_solid(state)) {
        judgement->shot = shot;
        judgement->ghost = ghost;
    } else if (haunt) {
        note_late_hit(judgement, player, haunt->last_shooter);
    }
}

void v1_shooting_fire(Game *game, Player *player) {
    Tick tick = game_tick(game);
    /* A view never runs backward, so no client can pick and choose among past moments. */
    Tick claimed = tick - CLAMP(player->input.view_lag, 1, REWIND_MAX_TICKS);
    player->shot_view_tick = MAX(player->shot_view_tick, claimed);
    Judgement judgement = {.shot = v1_shot_aim(&player->hero.body, &game->terrain),
                           .view_tick = player->shot_view_tick};
    try_hunters(game, player, &judgement);

    GhostSighting near[V1_GHOSTS_NEAR_MAX];
    size_t count = ghosts_near(maze_desc(game->terrain.maze).seed, judgement.shot.origin,
                               judgement.shot.reach + GHOST_BURST_RADIUS, tick, near, COUNT_OF(near));
    for (size_t i = 0; i < count; i++) {
        try_ghost(game, player, &near[i], &judgement);
    }

    player->shots++;
    player->shot_tick = tick;
    player->outcome = judgement.ghost || judgement.hunter ? SHOT_HIT : judgement.otherwise;
    if (judgement.ghost || judgement.hunter) {
        int damage = v1_hero_sheet(&player->hero).shot_damage;
        v1_game_announce(game, player, EVENT_HIT, damage);
        if (judgement.ghost) {
            v1_ghosts_hit(game, judgement.ghost, player, damage);
        } else {
            v1_hunter_hit(game, judgement.hunter, player, damage);
        }
    }
}
