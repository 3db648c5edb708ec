#include "common/world/ghost_life.h"

#include "common/base/hash.h"

/* How many times its growth doubles while a ghost swells. */
#define SWELL_DOUBLINGS 4

static const GhostRow *row_of(GhostState state) {
    return &thing_row(state.kind)->ghost;
}

static int beat_ticks(const GhostRow *row) {
    return row->rest_ticks + row->swell_ticks + row->burst_ticks;
}

GhostState ghost_undisturbed(const Ghost *ghost, Mode mode, Tick tick) {
    ThingKind kind = mode_choose_ghost(mode, ghost->anchor.depth, hash_mix(ghost->key));
    const GhostRow *row = &thing_row(kind)->ghost;
    if (row->walkers == 0) {
        return (GhostState){kind, POSE_READY, -row->rest_ticks, LOOK_FULL_HEALTH};
    }
    Tick start = tick - (tick + (Tick)(ghost->key >> 40)) % beat_ticks(row);
    return ghost_state_at((GhostState){kind, POSE_ASLEEP, start, LOOK_FULL_HEALTH}, tick);
}

static int pose_ticks(const GhostRow *row, Pose pose) {
    switch (pose) {
    case POSE_ASLEEP:
        return row->rest_ticks;
    case POSE_SWELLING:
    case POSE_WINDING_UP:
        return row->swell_ticks;
    case POSE_BURSTING:
    case POSE_STRIKING:
        return row->burst_ticks;
    case POSE_BANISHED:
        return row->banished_ticks;
    case POSE_REGENERATING:
        return LOOK_FULL_HEALTH * row->ticks_per_life;
    default:
        return 0;
    }
}

GhostState ghost_state_at(GhostState state, Tick tick) {
    static const Pose next[POSE_COUNT] = {[POSE_SWELLING] = POSE_BURSTING,
                                          [POSE_BANISHED] = POSE_REGENERATING,
                                          [POSE_ASLEEP] = POSE_WINDING_UP,
                                          [POSE_WINDING_UP] = POSE_STRIKING,
                                          [POSE_STRIKING] = POSE_ASLEEP};
    const GhostRow *row = row_of(state);
    /* A beat never ends, so a state from long ago must not be walked through it. */
    if (state.pose == POSE_ASLEEP || state.pose == POSE_WINDING_UP || state.pose == POSE_STRIKING) {
        state.start += MAX(tick - state.start, 0) / beat_ticks(row) * beat_ticks(row);
    }
    while (state.pose != POSE_READY && tick - state.start >= pose_ticks(row, state.pose)) {
        Tick end = state.start + pose_ticks(row, state.pose);
        state = (GhostState){state.kind, next[state.pose], end, ghost_life(state, end)};
    }
    return state;
}

Fixed ghost_progress(GhostState state, Tick tick) {
    int ticks = MAX(pose_ticks(row_of(state), state.pose), 1);
    return FIXED_RATIO(CLAMP(tick - state.start, 0, ticks), ticks);
}

uint8_t ghost_life(GhostState state, Tick tick) {
    bool heals = state.pose == POSE_READY || state.pose == POSE_REGENERATING;
    Tick gained = heals ? MAX(tick - state.start, 0) / MAX(row_of(state)->ticks_per_life, 1) : 0;
    return (uint8_t)MIN(state.life + gained, LOOK_FULL_HEALTH);
}

/* From 0 at its own size to 1 at the burst. */
static Fixed swelling(GhostState state, Tick tick) {
    Tick age = MAX(tick - state.start, 0);
    if (state.pose == POSE_SWELLING) {
        Fixed growth = fixed_exp2(FIXED_RATIO(age * SWELL_DOUBLINGS, row_of(state)->swell_ticks));
        return (growth - FIXED_ONE) / ((1 << SWELL_DOUBLINGS) - 1);
    }
    if (state.pose == POSE_BURSTING) {
        /* The last third of a burst is the collapse back to its own size. */
        int collapse = MAX(row_of(state)->burst_ticks / 3, 1);
        return FIXED_RATIO(MIN(row_of(state)->burst_ticks - age, collapse), collapse);
    }
    return 0;
}

Fixed ghost_radius(const Ghost *ghost, GhostState state, Tick tick) {
    if (state.pose == POSE_BANISHED) {
        return 0;
    }
    Fixed whole =
        thing_row(state.kind)->radius + (Fixed)(ghost->key >> 56) * (row_of(state)->radius_spread / 256);
    Fixed life = FIXED_RATIO(ghost_life(state, tick), LOOK_FULL_HEALTH);
    Fixed own = fixed_mul(whole, state.pose == POSE_REGENERATING ? life : (FIXED_ONE + life) / 2);
    return own + fixed_mul(row_of(state)->burst_radius - own, swelling(state, tick));
}

bool ghost_is_solid(GhostState state) {
    return state.pose != POSE_BANISHED && state.pose != POSE_REGENERATING && row_of(state)->walkers == 0;
}

bool ghost_hurts(GhostState state) {
    return ghost_is_solid(state) || state.pose == POSE_STRIKING;
}

bool ghost_is_blasting(GhostState state) {
    return state.pose == POSE_BURSTING && row_of(state)->thirst == 0;
}

bool ghost_is_drinking(GhostState state) {
    return state.pose == POSE_BURSTING && row_of(state)->thirst > 0;
}

bool ghost_can_attack(GhostState state, Tick tick) {
    return state.pose == POSE_READY && tick - state.start >= row_of(state)->rest_ticks;
}

bool ghost_is_settled(GhostState state, Tick tick) {
    return ghost_can_attack(state, tick) && ghost_life(state, tick) == LOOK_FULL_HEALTH;
}

GhostState ghost_start_attack(GhostState state, Tick tick) {
    return (GhostState){state.kind, POSE_SWELLING, tick + TELEGRAPH_TICKS, ghost_life(state, tick)};
}

GhostState ghost_drain(GhostState state, int damage, Tick tick) {
    int life = ghost_life(state, tick) - MAX(damage * LOOK_FULL_HEALTH / row_of(state)->health, 1);
    if (life <= 0) {
        return (GhostState){state.kind, POSE_BANISHED, tick, 0};
    }
    /* A calm ghost heals from now on. An attack goes on as it was. */
    return (GhostState){state.kind, state.pose, state.pose == POSE_READY ? tick : state.start, (uint8_t)life};
}
