/* What stands, drifts and flies in the maze, and what the viewer holds. Each adds its solids, glows and lamps
 * to the plan, whose walls must have been measured. */
#pragma once

#include "common/render/model_space.h"
#include "common/render/paints.h"

#define GHOST_HEIGHT 0.5F

#define FLAME_LIGHT VEC(1, 0.6, 0.26)
#define EMBER_LIGHT VEC(1, 0.55, 0.27)
#define WISP_LIGHT VEC(0.45, 0.72, 1)
#define MUZZLE_LIGHT VEC(1, 0.86, 0.6)

/* Draws one kind of thing. The rig stands where the thing does, and faces as it does. A row of content names
 * its model by a word, and a file in models/ defines model_WORD. */
typedef void Model(ModelSpace space, const SceneThing *thing);

// NOLINTBEGIN(readability-redundant-declaration): rows may share a model.
#define THING(category, id, name, model, ...) Model model_##model;
#include "common/content/things.def"
// NOLINTEND(readability-redundant-declaration)

Model *model_of(ThingKind kind);

/* What an enemy's pose comes to. All but the stride run from 0 to 1. */
typedef struct Stance {
    float raised; /* The weapon or the claws, drawn back. */
    float lunge;
    float rest;
    float fallen;
    float stride;
    Paint eyes;
} Stance;

/* A model begins with the one of these that suits it, which adds its light and places its rig. Each returns
 * false if there is nothing more to draw. An item's light goes out once it is spent. A weapon begins as
 * models/weapon_parts.h says. */
bool begin_enemy(ModelSpace *space, const SceneThing *enemy, uint32_t eye_colour, Stance *stance);
bool begin_item(const ModelSpace *space, const SceneThing *item, uint32_t light, float reach);

/* Where a joint is, from where it would be at rest, drawn back and at the end of a blow. */
Vec stance_point(Stance stance, Vec ready, Vec raised, Vec struck);

/* Parts that models share. */
void part_ember(ModelSpace space);
void part_seal(ModelSpace space);
void part_cold_flame(const ModelSpace *space, Vec base, float size, Vec colour, float phase);
void part_eye(const ModelSpace *space, Stance stance, Vec centre, Vec radii);
/* Specks of light that drift from one height to another. */
void part_motes(const ModelSpace *space, float radius, float from, float to, Vec colour);
/* A ring of twelve stones. */
void part_kerb(const ModelSpace *space, float radius, float height);
ModelSpace space_hovering(ModelSpace space, const SceneThing *item, float height);

/* The rig stands in the middle of the gate, and faces the side that gets them. */
void model_gate_lamps(ModelSpace space);

/* As second sight shows them: over everything else. */
void model_sensed_enemy(ModelSpace space, const SceneThing *enemy);
void model_sensed_ghost(Plan *plan, const SceneThing *ghost);

/* The thread along which a ghost is about to drift, for eyes that have adjusted to the dark. */
void model_ghost_path(Plan *plan, const SceneThing *ghost);

void model_impact(Plan *plan, const SceneImpact *impact);

void model_trail(Plan *plan, const SceneTrail *trail);

/* The viewer's torch and weapon. */
void model_hands(Plan *plan);

/* 0 to 1: how brightly the viewer's own shot lights the maze. */
float weapon_flash(const SceneWeapon *weapon);
