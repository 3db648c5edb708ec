/* The world as a client shows it at one moment. It is all that a person or a bot has to go on. */
#pragma once

#include "client/core/client.h"
#include "client/core/interpolator.h"
#include "common/render/scene.h"
#include "common/world/depth_plan.h"
#include "common/world/light.h"
#include "common/world/ray.h"
#include "common/world/volley.h"

typedef struct ViewGhost {
    Ghost ghost;
    Position position;
    GhostState state;
    Fixed radius;  /* 0 while banished. */
    float hit_age; /* In ticks since the viewer's own shot struck it. */
    GhostShove shove;
} ViewGhost;

/* A shot, as it looked from here when it was fired. */
typedef struct ViewShot {
    float age; /* In ticks. */
    bool hit;
    EntityId target; /* The first that it hit: a hunter, or a ghost's entity id. */
    Position end;    /* Of its middle pellet, after any bounces, or of its flight to the first target. */
    Fixed end_height;
    float flight_ticks; /* The age at which it lands. */
    ThingKind weapon;
    Muzzle muzzle;
    Volley volley;
} ViewShot;

/* In ticks, and LONG_AGO while it is still in flight. */
static inline float view_shot_landed_age(const ViewShot *shot) {
    return shot->age >= shot->flight_ticks ? shot->age - shot->flight_ticks : LONG_AGO;
}

#define VIEW_LIGHTS_MAX 48

/* The ids of the fixtures that a depth's plan places start here, above any ghost's. Fires come first, in its
 * order. */
#define PLAN_ENTITY_ID 0xffff0000U

typedef struct View {
    Status status;   /* The server's latest word, with the weapon that `body` has in hand. */
    Body body;       /* Predicted and smoothed if it is the player's own, and interpolated if watched. */
    bool is_own;     /* The status's subject is this client's player. */
    float walked;    /* In cells. Wraps at a whole number. */
    Terrain terrain; /* At the tick being shown. Lasts until the next update. */
    Fixed tick_fraction;
    Tick snapshot_tick; /* Of `status`. Its ticks are best compared with this. */
    uint32_t arrivals;  /* Changes whenever the view has jumped to another place or subject. */

    /* Hurt just now, or the run is over. Stays on for long enough that it cannot start more than three times
     * in a second. */
    bool negative;
    float hurt_age;  /* In ticks since status.vitals.hurt became known. */
    int hurt_health; /* How much health it took. */
    ViewShot shot;   /* The viewer's latest. */

    const DepthPlan *plan; /* NULL in a game with no camps. Lasts until the next update. */
    Fixed torch_reach;     /* Of the viewer's own light, which follows the shutter at once. */
    size_t light_count;    /* 0 where all is lit. The viewer's comes first. */
    LightSource lights[VIEW_LIGHTS_MAX];

    /* Whatever is within the view distance, walls or no walls, and squad mates and their markers anywhere. A
     * mate whose run is over has POSE_SPENT. The fixtures of the depth's plan are here too, but not what only
     * light reveals and has none on it. */
    size_t thing_count, ghost_count;
    ViewEntity things[VIEW_ENTITIES_MAX];
    ViewGhost ghosts[GHOSTS_NEAR_MAX];
} View;

/* As of the last update. Returns false, and leaves `view` alone, if there has never been a snapshot. */
bool client_view(const Client *client, View *view);

/* Whether a place is within `range` of the viewer, with no wall between. */
static inline bool view_sees(const View *view, Position place, Fixed range) {
    return position_within(view->body.position, place, range) &&
           ray_is_clear(&view->terrain, view->body.position, place);
}

static inline Fixed view_light_at(const View *view, Position place) {
    return light_at(mode_rules(view->status.mode), &view->terrain, view->lights, view->light_count, place);
}

/* Whether a place is lit by something besides what the viewer holds. */
static inline bool view_has_second_light(const View *view, Position place) {
    return view->light_count == 0 || light_at(mode_rules(view->status.mode), &view->terrain, view->lights + 1,
                                              view->light_count - 1, place) >= LIGHT_LIT;
}

/* Whether the viewer holds a torch that is burning and open. */
static inline bool view_shows_flame(const View *view) {
    const Journey *journey = &view->status.journey;
    return journey->torch == TORCH_BURNING && journey->fuel_ticks > 0 && !journey->is_carrying &&
           !view->body.is_shuttered;
}

/* From straight ahead to a place, in Angle steps to the right. */
static inline int32_t view_turn_to(const View *view, Position place) {
    return angle_turn(view->body.heading, offset_angle(position_offset(view->body.position, place)));
}

/* Everything in the view, from a level eye with the default field of view and a bobbing weapon. */
void view_to_scene(const View *view, Scene *scene);
