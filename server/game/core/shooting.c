#include "server/game/core/shooting.h"

#include "server/game/core/ghosts.h"
#include "server/game/core/knock_back.h"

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
    ShotOutcome otherwise;    /* If no living target is met. */
    const Piercing *piercing; /* May be NULL. */
} Judgement;

static bool has_passed(const Judgement *judgement, EntityId id) {
    for (int i = 0; judgement->piercing && i < judgement->piercing->count; i++) {
        if (judgement->piercing->passed[i] == id) {
            return true;
        }
    }
    return false;
}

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
    Fixed range =
        judgement->shot.reach + THING_GREATEST(CATEGORY_ENEMY, radius) + REWIND_MAX_TICKS * KNOCK_BACK_SPEED;
    size_t count = grid_near(&game->hunter_grid, judgement->shot.origin, range, near, COUNT_OF(near));
    for (size_t i = 0; i < count; i++) {
        Hunter *hunter = game->hunters.items[near[i].index];
        bool looked_otherwise = hunter->pose_tick + NEWS_TICKS > judgement->view_tick;
        bool is_dead = hunter->look.pose == POSE_SPENT;
        Shot shot = judgement->shot;
        if ((!look_can_be_shot(hunter->look) && !looked_otherwise) || has_passed(judgement, hunter->id) ||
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
    if (radius == 0 || has_passed(judgement, ghost_entity_id(ghost)) ||
        !shot_stop_at_ghost(&shot, sighting->position, radius + AIM_ALLOWANCE)) {
        return;
    }
    if (ghost_is_solid(state)) {
        judgement->shot = shot;
        judgement->ghost = ghost;
    } else if (active) {
        note_late_hit(judgement, player, active->last_shooter);
    }
}

static void strike(Game *game, Victim victim, Harm harm) {
    if (victim.hunter && victim.hunter->look.pose == POSE_ASLEEP) {
        harm.amount += harm.amount * thing_row(harm.with)->weapon.ambush_percent / 100;
    }
    harm_deal(game, victim, harm);
}

/* Returns the id of the target that it harmed, or 0. */
static EntityId judge(Game *game, Judgement *judgement, Harm harm) {
    try_hunters(game, harm.by, judgement);
    GhostSighting near[GHOSTS_NEAR_MAX];
    Fixed range = judgement->shot.reach + THING_GREATEST(CATEGORY_GHOST, ghost.burst_radius);
    size_t count = ghosts_around(game, judgement->shot.origin, range, near);
    for (size_t i = 0; i < count; i++) {
        try_ghost(game, harm.by, &near[i], judgement);
    }
    const Ghost *ghost = judgement->ghost;
    judgement->ghost = NULL; /* It points into `near`. */
    if (ghost) {
        strike(game, (Victim){.ghost = ghost}, harm);
        return ghost_entity_id(ghost);
    }
    if (judgement->hunter) {
        strike(game, (Victim){.hunter = judgement->hunter}, harm);
        return judgement->hunter->id;
    }
    return 0;
}

typedef struct Firing {
    Game *game;
    Tick view_tick;
    Harm harm;
    ShotOutcome outcome;
    Position muzzle;
} Firing;

static bool judge_leg(void *owner, Shot *shot) {
    Firing *firing = owner;
    Judgement judgement = {.shot = *shot, .view_tick = firing->view_tick};
    firing->harm.from = shot->origin;
    firing->harm.has_bounced = !position_equal(shot->origin, firing->muzzle);
    bool is_hit = judge(firing->game, &judgement, firing->harm) != 0;
    if (is_hit || (firing->outcome != SHOT_HIT && judgement.otherwise != SHOT_MISSED)) {
        firing->outcome = is_hit ? SHOT_HIT : judgement.otherwise;
    }
    *shot = judgement.shot;
    return is_hit;
}

ShotOutcome shooting_fire(Game *game, const WeaponRow *weapon, Muzzle muzzle, Tick view_tick, Harm harm) {
    Firing firing = {game, view_tick, harm, SHOT_MISSED, muzzle.position};
    Volley volley;
    volley_trace(&volley, weapon, muzzle, &game->terrain, judge_leg, &firing);
    return firing.outcome;
}

bool shooting_pierce(Game *game, Shot *shot, Tick view_tick, Harm harm, Piercing *piercing) {
    for (;;) {
        Judgement judgement = {.shot = *shot, .view_tick = view_tick, .piercing = piercing};
        EntityId victim = judge(game, &judgement, harm);
        if (victim == 0) {
            return false;
        }
        if (piercing->count >= MIN(piercing->most, PIERCED_MAX)) {
            *shot = judgement.shot;
            return true;
        }
        piercing->passed[piercing->count++] = victim;
    }
}

ShotOutcome shooting_swing(Game *game, const WeaponRow *weapon, Muzzle muzzle, Tick view_tick, Harm harm) {
    ShotOutcome outcome = SHOT_MISSED;
    harm.covers_area = true;
    GridMatch hunters[HUNTERS_IN_RANGE_MAX];
    Fixed range =
        weapon->range + THING_GREATEST(CATEGORY_ENEMY, radius) + REWIND_MAX_TICKS * KNOCK_BACK_SPEED;
    size_t count = grid_near(&game->hunter_grid, muzzle.position, range, hunters, COUNT_OF(hunters));
    for (size_t i = 0; i < count; i++) {
        Hunter *hunter = game->hunters.items[hunters[i].index];
        if (look_can_be_shot(hunter->look) &&
            volley_sweeps(weapon, muzzle, &game->terrain, hunter_position_at(hunter, view_tick),
                          thing_row(hunter->look.kind)->radius + AIM_ALLOWANCE)) {
            strike(game, (Victim){.hunter = hunter}, harm);
            outcome = SHOT_HIT;
        }
    }
    GhostSighting ghosts[GHOSTS_NEAR_MAX];
    count = ghosts_around(game, muzzle.position,
                          weapon->range + THING_GREATEST(CATEGORY_GHOST, ghost.burst_radius), ghosts);
    for (size_t i = 0; i < count; i++) {
        const Ghost *ghost = &ghosts[i].ghost;
        GhostState state = ghosts_state(game, ghost);
        if (ghost_is_solid(state) &&
            volley_sweeps(weapon, muzzle, &game->terrain, ghosts[i].position,
                          ghost_radius(ghost, state, game_tick(game)) + AIM_ALLOWANCE)) {
            ghosts_shove(game, ghost, harm.by, muzzle.heading, weapon->ghost_shove);
            strike(game, (Victim){.ghost = ghost}, harm);
            outcome = SHOT_HIT;
        }
    }
    return outcome;
}
