/* How the hunters that have tactics strike. */
#include "common/world/ray.h"
#include "server/game/behaviours/behaviour.h"
#include "server/game/core/harm.h"
#include "server/game/core/knock_back.h"
#include "server/game/core/projectile.h"
#include "server/game/core/summoning.h"

#include <stdlib.h>

/* A leap catches whoever is this near in front of it, and this near its line. */
#define LEAP_REACH CELLS(1)
#define LEAP_WIDTH CELLS(0.3)

/* A slam is made for players, and so takes more from a hunter. */
#define SLAM_HUNTER_PERCENT 300
#define SLAM_KNOCK_BACK CELLS(0.8)

/* A dimmed flame stays so through the next wind-up, if its swarm keeps at it. */
#define DIMMING_MARGIN_TICKS TICKS_FROM_MS(200)

#define CALLED_MAX 32

/* With this many about, a call brings no more. */
#define SUMMONING_CROWD 12

static size_t players_within(const Game *game, const Hunter *hunter, Fixed range,
                             Player *found[2 * SQUAD_SIZE]) {
    GridMatch near[2 * SQUAD_SIZE];
    size_t count =
        grid_near(&game->player_grid, hunter->position, range + BODY_SPEED_LIMIT, near, COUNT_OF(near));
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        Player *player = game->players.items[near[i].index];
        if (player_is_exposed(game, player) && hunter_is_within(game, hunter, player, range)) {
            found[kept++] = player;
        }
    }
    return kept;
}

static void hurt_all_within(Game *game, const Hunter *hunter, Fixed range) {
    Player *players[2 * SQUAD_SIZE];
    for (size_t i = players_within(game, hunter, range, players); i-- > 0;) {
        player_hurt(game, players[i], hunter->damage, hunter->look.kind, hunter->position);
    }
}

static void fly_on(Game *game, Hunter *hunter, Player *prey) {
    (void)prey;
    Offset way = offset_toward(hunter->heading);
    Player *players[2 * SQUAD_SIZE];
    for (size_t i = hunter->is_leaping ? players_within(game, hunter, LEAP_REACH, players) : 0; i-- > 0;) {
        Offset to = position_offset(hunter->position, player_position(players[i]));
        if (hunter->is_leaping && fixed_mul(to.x, way.x) + fixed_mul(to.y, way.y) > 0 &&
            abs(fixed_mul(to.x, way.y) - fixed_mul(to.y, way.x)) < LEAP_WIDTH) {
            player_hurt(game, players[i], hunter->damage, hunter->look.kind, hunter->position);
            hunter->is_leaping = false;
        }
    }
    hunter->is_leaping =
        hunter->is_leaping && hunter_slide(game, hunter, offset_scale(way, KNOCK_BACK_SPEED));
}

static void spring(Game *game, Hunter *hunter, Player *prey) {
    hunter->is_leaping = hunter_can_leap(game, hunter);
    if (hunter->is_leaping) {
        fly_on(game, hunter, prey);
    } else {
        behaviour_strike_in_reach(game, hunter, prey);
    }
}

const Behaviour behaviour_pounce = {.strike = spring, .follow_through = fly_on};

static void slam(Game *game, Hunter *hunter, Player *prey) {
    if (!game->rules->hunters_have_tactics) {
        behaviour_strike_in_reach(game, hunter, prey);
        return;
    }
    Fixed radius = hunter_row(hunter)->slam_radius;
    hurt_all_within(game, hunter, radius);
    harm_hunters_around(game, radius,
                        (Harm){.amount = hunter->damage * SLAM_HUNTER_PERCENT / 100,
                               .by = prey,
                               .with = hunter->look.kind,
                               .from = hunter->position,
                               .knock_back = SLAM_KNOCK_BACK,
                               .is_quiet = true},
                        hunter);
}

const Behaviour behaviour_slam = {.strike = slam};

static void loose(Game *game, Hunter *hunter, Player *prey) {
    (void)prey;
    projectile_launch(game, (Projectile){.kind = hunter_row(hunter)->launches,
                                         .position = hunter->position,
                                         .heading = hunter->heading,
                                         .damage = hunter->damage,
                                         .launcher = hunter->look.kind});
}

const Behaviour behaviour_loose = {.strike = loose};

static void cling(Game *game, Hunter *hunter, Player *prey) {
    const EnemyRow *row = hunter_row(hunter);
    if (!prey || !player_is_exposed(game, prey) || !hunter_is_within(game, hunter, prey, row->strike_reach)) {
        return;
    }
    if (game_tick(game) >= prey->dimmed_until) {
        game_announce(game, prey, EVENT_DIMMED, 0, hunter->look.kind);
    }
    prey->dimmed_until = game_tick(game) + row->wind_up_ticks + DIMMING_MARGIN_TICKS;
    hunter->heading = offset_angle(position_offset(hunter->position, player_position(prey)));
    if (!position_within(hunter->position, player_position(prey), row->attack_range)) {
        hunter_slide(game, hunter, offset_scale(offset_toward(hunter->heading), hunter->speed));
    }
}

const Behaviour behaviour_smother = {.strike = behaviour_strike_in_reach, .follow_through = cling};

static void toll(Game *game, Hunter *hunter, Player *prey) {
    const EnemyRow *row = hunter_row(hunter);
    hurt_all_within(game, hunter, row->strike_reach);
    GridMatch near[CALLED_MAX];
    size_t count = grid_near(&game->hunter_grid, hunter->position, row->call_range, near, COUNT_OF(near));
    int called = 0;
    for (size_t i = 0; i < count; i++) {
        Hunter *other = game->hunters.items[near[i].index];
        if (summoning_reaches(thing_row(other->look.kind), 0) && !other->vault &&
            other->look.pose != POSE_SPENT) {
            hunter_wake(game, other, prey);
            called++;
        }
    }
    /* A vault's solver has counted on a room's guards, and on no others. */
    called += !hunter->vault && count < SUMMONING_CROWD ? summoning_call(game, prey) : 0;
    if (called > 0) {
        game_announce(game, prey, EVENT_CALLED, called, hunter->look.kind);
    }
}

const Behaviour behaviour_toll = {.strike = toll};
