#include "server/migrations/game_v1/ghost_life.h"

/* The last part of a burst is the collapse back to its own size. */
#define COLLAPSE_TICKS (GHOST_BURST_TICKS / 3)

/* How many times its growth doubles while a ghost swells. */
#define SWELL_DOUBLINGS 4

static const struct {
    Tick duration;
    GhostPhase next;
} cycle[GHOST_PHASE_COUNT] = {
    [GHOST_SWELLING] = {GHOST_SWELL_TICKS, GHOST_BURSTING},
    [GHOST_BURSTING] = {GHOST_BURST_TICKS, GHOST_CALM},
    [GHOST_BANISHED] = {GHOST_BANISHED_TICKS, GHOST_REGENERATING},
    [GHOST_REGENERATING] = {GHOST_FULL_LIFE * GHOST_TICKS_PER_LIFE, GHOST_CALM},
};

GhostState v1_ghost_state_at(GhostState state, Tick tick) {
    while (state.phase != GHOST_CALM && tick - state.start >= cycle[state.phase].duration) {
        Tick end = state.start + cycle[state.phase].duration;
        state = (GhostState){cycle[state.phase].next, end, v1_ghost_life(state, end)};
    }
    return state;
}

uint8_t v1_ghost_life(GhostState state, Tick tick) {
    bool heals = state.phase == GHOST_CALM || state.phase == GHOST_REGENERATING;
    Tick gained = heals ? MAX(tick - state.start, 0) / GHOST_TICKS_PER_LIFE : 0;
    return (uint8_t)MIN(state.life + gained, GHOST_FULL_LIFE);
}

/* From 0 at its own size to 1 at the burst. */
static Fixed swelling(GhostState state, Tick tick) {
    Tick age = MAX(tick - state.start, 0);
    if (state.phase == GHOST_SWELLING) {
        Fixed growth = fixed_exp2(FIXED_RATIO(age * SWELL_DOUBLINGS, GHOST_SWELL_TICKS));
        return (growth - FIXED_ONE) / ((1 << SWELL_DOUBLINGS) - 1);
    }
    if (state.phase == GHOST_BURSTING) {
        return FIXED_RATIO(MIN(GHOST_BURST_TICKS - age, COLLAPSE_TICKS), COLLAPSE_TICKS);
    }
    return 0;
}

Fixed v1_ghost_radius(const Ghost *ghost, GhostState state, Tick tick) {
    if (state.phase == GHOST_BANISHED) {
        return 0;
    }
    Fixed whole = FIXED_RATIO(20, 100) + (Fixed)(ghost->key >> 56) * (FIXED_RATIO(12, 100) / 256);
    Fixed life = FIXED_RATIO(v1_ghost_life(state, tick), GHOST_FULL_LIFE);
    Fixed own = fixed_mul(whole, state.phase == GHOST_REGENERATING ? life : (FIXED_ONE + life) / 2);
    return own + fixed_mul(GHOST_BURST_RADIUS - own, swelling(state, tick));
}

bool v1_ghost_is_solid(GhostState state) {
    return state.phase != GHOST_BANISHED && state.phase != GHOST_REGENERATING;
}

bool v1_ghost_can_attack(GhostState state, Tick tick) {
    return state.phase == GHOST_CALM && tick - state.start >= GHOST_REST_TICKS;
}

bool v1_ghost_is_settled(GhostState state, Tick tick) {
    return v1_ghost_can_attack(state, tick) && v1_ghost_life(state, tick) == GHOST_FULL_LIFE;
}

GhostState v1_ghost_start_attack(GhostState state, Tick tick) {
    return (GhostState){GHOST_SWELLING, tick + V1_NOTICE_TICKS, v1_ghost_life(state, tick)};
}

GhostState v1_ghost_drain(GhostState state, int damage, Tick tick) {
    int life = v1_ghost_life(state, tick) - damage;
    if (life <= 0) {
        return (GhostState){GHOST_BANISHED, tick, 0};
    }
    /* A calm ghost heals from now on. An attack goes on as it was. */
    return (GhostState){state.phase, state.phase == GHOST_CALM ? tick : state.start, (uint8_t)life};
}
