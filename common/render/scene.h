/* Everything that one frame shows. Lengths are in cells, heights count up from the floor (the ceiling is at
 * 1), and headings are in radians: 0 is east, and they grow clockwise on a map, as an Angle does. */
#pragma once

#include "common/content/look.h"
#include "common/render/scene_effects.h"
#include "common/world/ghost_life.h"
#include "common/world/ghost_shove.h"
#include "common/world/terrain.h"

#define SCENE_TRAILS_MAX 48
#define SCENE_THINGS_MAX (256 + GHOSTS_NEAR_MAX)

#define TURN_RADIANS 6.2831853F

/* 90 degrees. */
#define DEFAULT_FIELD_OF_VIEW (TURN_RADIANS / 4)

typedef struct Camera {
    Position position;
    float heading;
    float pitch; /* A slope, Input.pitch / PITCH_SCALE. Positive looks up. The aim is the frame's centre. */
    /* 0.5 standing; add the bob. Near 0 and 1 the picture fades, to black by -0.25 and 1.25: for a drop,
     * lower it from 0.5 to -0.25 above the hole, and then from 1.25 to 0.5 at the next depth. */
    float eye_height;
    /* Across a 16:9 frame. A wider frame sees more to the sides, and one narrower than 4:3 more above. */
    float field_of_view;
} Camera;

/* Leave out the viewer's own player. */
typedef struct SceneThing {
    Look look;
    Position position;
    float heading;
    uint64_t id;      /* Any steady number. It keeps neighbours from flickering and swaying in step. */
    float progress;   /* 0 to 1 through a wind-up, a strike, a fall, a death or a chest's opening. Stays 1. */
    float walk_phase; /* Cells walked so far. May wrap at any whole number. */
    float hit_flash;  /* 1 when hurt, fading to 0. */
    float muzzle_flash; /* 1 on firing, fading to 0 in about 80 ms. */
    float radius;       /* Of a ghost: see ghost_radius. */
    Position anchor;    /* Of a ghost. With the id, it gives the path. */
    bool is_unveiled;   /* Of a ghost: a second light is on it. */
    bool is_drinking;   /* Of a ghost: from the viewer's torch. */
    bool is_sensed;     /* Walls or the dark would hide it, but second sight shows it. */
    bool attacker; /* It is hurting the viewer. Other ghosts are left out of a wholly negative picture. */
    SceneWound wound;
    float kick; /* Of a player's weapon: see SceneWeapon. */
    GhostShove shove;
} SceneThing;

/* One straight stretch of a beam, or the streak of a pellet. */
typedef struct SceneTrail {
    Position from, to;
    float from_height, to_height;
    float age; /* 0 to 1. */
    bool is_beam, is_from_hand;
} SceneTrail;

typedef struct SceneWeapon {
    ThingKind kind;    /* THING_NONE for empty hands, with no torch either. */
    float walk_phase;  /* Cells walked so far. May wrap at any whole number. */
    float bob;         /* How much it swings with the walk: 0 at rest or with bob off, 1 at full speed. */
    float kick;        /* 1 on firing, falling evenly to 0 by the next shot. The flash follows from it. */
    float reload;      /* 0 to 1 through a reload, and 0 otherwise. */
    uint8_t colour;    /* Of the sleeve: see player_colour. */
    ThingKind carried; /* In both hands, in place of the weapon and the torch. */
    float spent;       /* The share of its magazine. */
    float lowered;     /* 1 as it is drawn, falling to 0. */
} SceneWeapon;

/* The light in a maze that is dark. Things add theirs, as far as look_light says. All zero is a maze that is
 * lit throughout. */
typedef struct SceneDarkness {
    bool is_dark;
    float ambient;      /* See light_ambient. */
    float reach;        /* Of the viewer's own light. */
    float flame;        /* Of the held torch: 1 at its best, and 0 when only its coals glow. */
    float sputter;      /* 0 to 1, as the last of the oil burns. */
    float shutter;      /* 0 open, to 1 closed. */
    float night_sight;  /* 0 to 1: how far the eyes have adjusted. It also shows the ghosts' paths. */
    float second_sight; /* 0 to 1. It shows the ghosts' paths, and whatever is sensed, through walls. */
    float dread;        /* 0 to 1, as what cannot be killed comes near. */
    bool is_torch_away, is_wisp, is_camp;
    Cell vault; /* The sector of the one vault whose gate has its lamps lit. */
} SceneDarkness;

typedef struct Scene {
    Terrain terrain;
    float tick_fraction; /* 0 to 1, past terrain.tick. */
    Camera camera;
    SceneWeapon weapon;

    SceneDarkness darkness;
    float brightness; /* -1 to 1. It sinks or lifts the shadows, and leaves black and white as they are. */

    /* How badly the viewer is being hurt: how far in from its edges the picture turns negative, from 0 to 1.
     * The caller keeps it from starting more than three times a second. */
    float negative;
    float negative_side; /* From which the harm came: -1 is the left and 1 the right. */
    /* Steadies the torch, drops muzzle flashes, and shows `negative` as a dim red picture. */
    bool no_flashes;
    bool ascii_look;
    uint32_t backcloth; /* Unless 0, things are drawn on this colour in place of the maze. */

    size_t trail_count, thing_count, impact_count, mark_count;
    SceneThing things[SCENE_THINGS_MAX];
    SceneImpact impacts[SCENE_IMPACTS_MAX];
    SceneMark marks[SCENE_MARKS_MAX];
    SceneTrail trails[SCENE_TRAILS_MAX];
} Scene;

static inline float angle_radians(Angle angle) {
    return (float)angle * (TURN_RADIANS / 65536);
}

static inline float fixed_cells(Fixed length) {
    return (float)length / FIXED_ONE;
}

/* Empties the scene and stands a level camera with the default field of view in it. */
void scene_start(Scene *scene, Terrain terrain, Position position, float heading);

/* Gives the scene the light that the rules give its depth, and a torch with that much fuel. */
void scene_set_light(Scene *scene, const Rules *rules, int32_t fuel_ticks);

/* These ignore what is at another depth or beyond the view distance, so set the camera first. A full list
 * keeps what it has. */
void scene_add_thing(Scene *scene, SceneThing thing);
void scene_add_trail(Scene *scene, SceneTrail trail);
void scene_add_impact(Scene *scene, SceneImpact impact);
void scene_add_mark(Scene *scene, SceneMark mark);

SceneThing scene_ghost(const Ghost *ghost, GhostState state, Position position, Fixed radius);

/* As 0xRRGGBB, for any index in a party. */
uint32_t player_colour(unsigned party_index);
