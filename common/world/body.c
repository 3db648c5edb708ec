#include "common/world/body.h"

#include "common/world/ability.h"
#include "common/world/hazard.h"

#include <stdlib.h>

/* Each tick closes this share of the gap between the velocity and the one asked for. */
#define RESPONSE 5

/* How far to step aside from a wall's end that is met head on. */
#define SIDESTEP (FIXED_ONE / 128)

_Static_assert(BODY_SPEED_LIMIT + SIDESTEP < BODY_RADIUS / 2, "one step must not reach a wall's middle");

BodyStats body_stats(const Rules *rules, ThingKind weapon) {
    const WeaponRow *row = &thing_row(weapon)->weapon;
    return (BodyStats){.speed = rules->walking_speed,
                       .weapon = weapon,
                       .magazine = row->magazine,
                       .shot_ticks = row->shot_ticks,
                       .reload_ticks = row->reload_ticks,
                       .sprint_speed = rules->walking_speed * rules->sprint_percent / 100,
                       .sprint_ticks = (uint32_t)rules->sprint_ticks,
                       .abilities = CAN_FIRE | (rules_are_dark(rules) ? CAN_SHUTTER : 0)};
}

WeaponStats weapon_stats(ThingKind kind, const Build *build) {
    WeaponRow row = weapon_as_built(kind, build);
    return (WeaponStats){kind, row.magazine, row.shot_ticks, row.reload_ticks};
}

WeaponStats body_stats_arm(BodyStats *stats, WeaponStats weapon) {
    WeaponStats before = {stats->weapon, stats->magazine, stats->shot_ticks, stats->reload_ticks};
    stats->weapon = weapon.kind;
    stats->magazine = weapon.magazine;
    stats->shot_ticks = weapon.shot_ticks;
    stats->reload_ticks = weapon.reload_ticks;
    return before;
}

BodyStats body_stats_now(const BodyStats *stats, const Body *body) {
    BodyStats now = *stats;
    if (stats->hand != body->hand && stats->stowed.kind != THING_NONE) {
        now.stowed = body_stats_arm(&now, stats->stowed);
    }
    now.hand = body->hand;
    return now;
}

static Offset wished_velocity(Input input, Fixed speed) {
    if (input.forward == 0 && input.strafe == 0) {
        return (Offset){0};
    }
    Offset stick = {FIXED_RATIO(input.forward, INPUT_STRIDE), FIXED_RATIO(input.strafe, INPUT_STRIDE)};
    /* Going diagonally is no faster. */
    bool overlong = offset_square(stick) > fixed_square(FIXED_ONE);
    Offset local = offset_scale(stick, overlong ? fixed_div(speed, offset_length(stick)) : speed);
    Offset ahead = offset_toward(input.heading);
    return (Offset){fixed_mul(local.x, ahead.x) - fixed_mul(local.y, ahead.y),
                    fixed_mul(local.x, ahead.y) + fixed_mul(local.y, ahead.x)};
}

/* Water slows a body, and a hazard may draw it in. Neither can touch one that passes through walls. */
static Offset wished_on_ground(const Body *body, Input input, Fixed speed, const BodyStats *stats,
                               const Terrain *terrain) {
    const HazardRow *row = hazard_row(terrain->maze, body->position.depth);
    if ((row->pull == 0 && !hazard_floods(row)) || stats->abilities & PASSES_WALLS) {
        return wished_velocity(input, MIN(speed, BODY_SPEED_LIMIT));
    }
    speed = hazard_is_flooded(terrain->maze, body->position) ? speed * row->wading_percent / 100 : speed;
    Offset walk = wished_velocity(input, MIN(speed, BODY_SPEED_LIMIT - row->pull));
    Offset pull = hazard_pull(terrain, body->position);
    return (Offset){walk.x + pull.x, walk.y + pull.y};
}

static Fixed approach(Fixed value, Fixed goal) {
    Fixed change = (goal - value) / RESPONSE;
    return change == 0 ? goal : value + change;
}

/* Moves a point that is too near a post straight out from it. */
static Offset round_post(Offset from_post, Offset velocity) {
    int64_t sideways = (int64_t)from_post.x * velocity.y - (int64_t)from_post.y * velocity.x;
    int64_t inward = -((int64_t)from_post.x * velocity.x + (int64_t)from_post.y * velocity.y);
    if (llabs(sideways) * 32 < inward) {
        Fixed turn = (sideways < 0 ? -1 : 1) * fixed_div(SIDESTEP, BODY_RADIUS);
        from_post =
            (Offset){from_post.x - fixed_mul(from_post.y, turn), from_post.y + fixed_mul(from_post.x, turn)};
    }
    Fixed length = offset_length(from_post);
    /* The little extra makes up for rounding. */
    return offset_scale(from_post, fixed_div(BODY_RADIUS + 4, MAX(length, 16)));
}

/* A body is smaller than half a cell, so only the nearest corner's two walls and its post can touch it. */
Position body_keep_off_walls(Position position, Offset velocity, const Terrain *terrain) {
    Cell cell = position_cell(position);
    Offset within = position_in_cell(position);
    bool east = within.x >= FIXED_ONE / 2;
    bool south = within.y >= FIXED_ONE / 2;
    Cell corner = cell_shift(cell, east, south);
    Offset gap = {within.x - east * FIXED_ONE, within.y - south * FIXED_ONE};

    if (abs(gap.x) < BODY_RADIUS && terrain_blocks(terrain, cell, east ? SIDE_EAST : SIDE_WEST)) {
        gap.x = east ? -BODY_RADIUS : BODY_RADIUS;
    }
    if (abs(gap.y) < BODY_RADIUS && terrain_blocks(terrain, cell, south ? SIDE_SOUTH : SIDE_NORTH)) {
        gap.y = south ? -BODY_RADIUS : BODY_RADIUS;
    }
    if (offset_square(gap) < fixed_square(BODY_RADIUS) && maze_has_post(terrain->maze, corner)) {
        Position rounded = position_add(cell_corner(corner), round_post(gap, velocity));
        /* A sidestep can carry the body beside a wall that ends at this post, so look once more. */
        bool may_have_stepped = velocity.x != 0 || velocity.y != 0;
        return may_have_stepped ? body_keep_off_walls(rounded, (Offset){0}, terrain) : rounded;
    }
    return position_add(cell_corner(corner), gap);
}

/* A swap abandons a reload. */
static void step_swap(Body *body, Input input, const BodyStats *stats) {
    body->draw_ticks = (uint16_t)MAX(body->draw_ticks - 1, 0);
    if (input.hand == body->hand || !(stats->abilities & CAN_FIRE)) {
        return;
    }
    body->hand = input.hand;
    if (stats->stowed.kind != THING_NONE) {
        uint16_t ammo = body->ammo;
        body->ammo = body->stowed_ammo;
        body->stowed_ammo = ammo;
        body->cooldown_ticks = body->reload_ticks = 0;
        body->draw_ticks = DRAW_TICKS;
    }
}

static bool step_weapon(Body *body, Input input, const BodyStats *stats) {
    if (body->cooldown_ticks > 0) {
        body->cooldown_ticks--;
    }
    if (body->reload_ticks > 0) {
        if (--body->reload_ticks == 0) {
            body->ammo = (uint16_t)stats->magazine;
        }
        return false;
    }
    bool fires = input.fire && stats->abilities & CAN_FIRE && (body->ammo > 0 || stats->magazine == 0) &&
                 body->cooldown_ticks == 0 && body->draw_ticks == 0;
    if (fires) {
        body->ammo = (uint16_t)MAX(body->ammo - 1, 0);
        body->cooldown_ticks = (uint16_t)stats->shot_ticks;
    }
    if ((body->ammo == 0 || input.reload) && body->ammo < stats->magazine) {
        body->reload_ticks = (uint16_t)MAX(stats->reload_ticks, 1);
    }
    return fires;
}

/* Takes further ticks off the weapon's pauses, but leaves the last of each to step_weapon. */
static void hasten_weapon(Body *body, uint32_t percent, Tick tick) {
    uint32_t phase = (uint32_t)(tick % 100);
    int extra = (int)((phase + 1) * percent / 100 - phase * percent / 100);
    body->cooldown_ticks = (uint16_t)MAX(body->cooldown_ticks - extra, body->cooldown_ticks > 0);
    body->reload_ticks = (uint16_t)MAX(body->reload_ticks - extra, body->reload_ticks > 0);
}

static bool step_sprint(Body *body, Input input, const BodyStats *stats) {
    bool sprints = input.sprint && input.forward > 0 && stats->sprint_ticks > 0 && !body->is_winded;
    body->fatigue = (uint16_t)(sprints ? body->fatigue + SPRINT_FATIGUE : MAX(body->fatigue - 1, 0));
    body->is_winded =
        body->fatigue > 0 && (body->is_winded || body->fatigue >= stats->sprint_ticks * SPRINT_FATIGUE);
    return sprints;
}

bool body_step(Body *body, Input input, const BodyStats *stats, const Terrain *terrain) {
    body->heading = input.heading;
    body->pitch = input.pitch;
    body->is_shuttered = input.shutter && stats->abilities & CAN_SHUTTER;
    Fixed speed = step_sprint(body, input, stats) ? stats->sprint_speed : stats->speed;
    speed = body->is_shuttered ? perk_scale(speed, (int)stats->shuttered_speed_percent) : speed;
    Offset wish = wished_on_ground(body, input, speed, stats, terrain);
    body->velocity = (Offset){approach(body->velocity.x, wish.x), approach(body->velocity.y, wish.y)};
    body->position = position_add(body->position, body->velocity);
    if (!(stats->abilities & PASSES_WALLS)) {
        body->position = body_keep_off_walls(body->position, body->velocity, terrain);
    }
    if (stats->still_haste_percent > 0 && input.forward == 0 && input.strafe == 0) {
        hasten_weapon(body, stats->still_haste_percent, terrain->tick);
    }
    step_swap(body, input, stats);
    BodyStats now = body_stats_now(stats, body);
    ability_step(body, input, stats, terrain);
    return step_weapon(body, input, &now);
}

bool input_equal(Input a, Input b) {
    return a.heading == b.heading && a.pitch == b.pitch && a.forward == b.forward && a.strafe == b.strafe &&
           a.hand == b.hand && a.fire == b.fire && a.reload == b.reload && a.shutter == b.shutter &&
           a.sprint == b.sprint && a.use == b.use && a.ability == b.ability;
}

bool body_equal(const Body *a, const Body *b) {
    return position_equal(a->position, b->position) && a->velocity.x == b->velocity.x &&
           a->velocity.y == b->velocity.y && a->heading == b->heading && a->pitch == b->pitch &&
           a->ability_ticks == b->ability_ticks && a->fatigue == b->fatigue && a->is_winded == b->is_winded &&
           a->is_shuttered == b->is_shuttered && a->hand == b->hand && a->stowed_ammo == b->stowed_ammo &&
           a->draw_ticks == b->draw_ticks && a->ammo == b->ammo && a->cooldown_ticks == b->cooldown_ticks &&
           a->reload_ticks == b->reload_ticks;
}
