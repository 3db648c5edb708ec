/* What stands, drifts and flies in the maze, and what the viewer holds. Each adds its solids, glows and lamps
 * to the plan, whose walls must have been measured. */
#pragma once

#include "common/render/rig.h"

#define FLAME_LIGHT VEC(1, 0.6, 0.26)
#define MUZZLE_LIGHT VEC(1, 0.86, 0.6)

static const Paint paint_gold = {0xd8a038, 1.3F, 0.06F, {0, 0, 0}};
static const Paint paint_steel = {0x8894a8, 1.1F, 0, {0, 0, 0}};
static const Paint paint_iron = {0x484c58, 0.7F, 0, {0, 0, 0}};
static const Paint paint_leather = {0x583c28, 0.2F, 0, {0, 0, 0}};
static const Paint paint_bone = {0xe4d8b8, 0.3F, 0.04F, {0, 0, 0}};
static const Paint paint_void = {0x08060a, 0, 0, {0, 0, 0}};

static inline Paint paint_matte(uint32_t colour) {
    return (Paint){.colour = colour, .gloss = 0.08F};
}

/* Dyed a player's colour, and darkened to belong in the maze. */
static inline Paint paint_cloth(uint32_t colour) {
    return (Paint){
        .colour = (colour >> 1 & 0x7f7f7f) + (colour >> 3 & 0x1f1f1f), .gloss = 0.06F, .glow = 0.08F};
}

static inline Paint paint_shining(uint32_t colour) {
    return (Paint){.colour = colour, .glow = 1};
}

static inline Paint paint_striped(Paint paint, Vec stripes) {
    paint.stripes = stripes;
    return paint;
}

/* The rig stands where the thing does, and faces as it does. */
void model_player(Rig rig, const SceneThing *player, bool no_flashes);
void model_hunter(Rig rig, const SceneThing *hunter);
void model_item(Rig rig, const SceneThing *item);

/* The rig stands in the middle of the gate, and faces the side that gets them. */
void model_gate_lamps(Rig rig);

void model_ghost(Plan *plan, const SceneGhost *ghost, bool no_flashes);
void model_spark(Plan *plan, const SceneSpark *spark, bool no_flashes);
void model_weapon(Plan *plan, const SceneWeapon *weapon, bool no_flashes);

/* 0 to 1: how brightly the viewer's own shot lights the maze. */
float weapon_flash(const SceneWeapon *weapon);
