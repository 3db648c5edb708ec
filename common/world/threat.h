/* Where and when a warden's blow falls. The server judges with this, and clients draw and bots dodge by it. A
 * threat is announced with the tick at which it is due, so a client shows it by its own hero's clock: what a
 * player steps out of on their screen, they have stepped out of on the server. */
#pragma once

#include "common/content/look.h"
#include "common/world/body.h"
#include "common/world/depth_plan.h"

/* A Look holds the tick at which something is due in these, and wraps. */
#define DUE_STEP_TICKS 4

/* How far a ring or a charge reaches before and behind its front. */
#define THREAT_FRONT_DEPTH CELLS(0.45)

/* A burning fire is a refuge from this near. */
#define FIRESIDE_RANGE CELLS(2.2)

#define WARDEN_ROAR_TICKS TICKS_FROM_MS(3000)
#define WARDEN_RECOVERY_TICKS TICKS_FROM_MS(700)
#define WARDEN_DYING_TICKS TICKS_FROM_MS(4000)

typedef struct Threat {
    ThingKind kind;
    Position origin;
    Angle heading;
    Fixed length; /* Of a lane. */
    int age;      /* In ticks since it was due. Below 0 it only warns. */
} Threat;

static inline const ThreatRow *threat_row(const Threat *threat) {
    return &thing_row(threat->kind)->threat;
}

static inline uint8_t look_due(Tick due) {
    return (uint8_t)(due / DUE_STEP_TICKS);
}

/* Ticks since a Look's `due`, for one that is less than eight seconds off. */
static inline int look_age(Look look, Tick now) {
    return (int8_t)(look_due(now) - look.due) * DUE_STEP_TICKS + (int)(now % DUE_STEP_TICKS);
}

static inline Threat threat_of_look(Look look, Position position, Angle heading, Tick now) {
    return (Threat){look.kind, position, heading, look.size * LOOK_STEP, look_age(look, now)};
}

/* The age at which it is over. */
int threat_span(const Threat *threat);

/* How far a ring or a lane has run. */
Fixed threat_front(const Threat *threat);

/* Whether a place, or any within `margin` of it, is where the blow falls or has yet to fall. */
bool threat_looms_over(const Threat *threat, Position place, Fixed margin);

/* Whether it falls there in this tick. */
bool threat_strikes(const Threat *threat, Position place);

/* What there is to take refuge behind or beside. */
typedef struct Surroundings {
    const Terrain *terrain;
    const DepthPlan *plan;
    uint32_t fires_lit;
} Surroundings;

bool threat_spares(const Threat *threat, const Body *body, const Surroundings *surroundings);

/* Whether a burning fire is that near, with no wall between. */
bool surroundings_have_fire(const Surroundings *surroundings, Position place, Fixed range);
