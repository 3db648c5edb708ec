/* What the models of weapons share. A weapon points along z, with its grip just behind and below the origin.
 */
#pragma once

#include "common/render/models.h"

#define FLARE_LIGHT VEC(1, 0.3, 0.22)

static const Paint paint_walnut = {.colour = 0x7c3c1c, .gloss = 0.5F, .substance = SUBSTANCE_WOOD};

/* How the viewer's hand holds a weapon and moves with it. Angles are in radians. */
typedef struct WeaponHold {
    Vec shift; /* From where a pistol is held. */
    float recoil_push, recoil_tip;
    float reload_turn, reload_tip;
    float swing; /* From right to left, in place of a recoil. */
} WeaponHold;

/* Places the rig in the viewer's hand or over the floor, and gives the weapon its motion. If `thing` is a
 * player, the rig is in their hand already. Returns false if there is nothing to draw. */
bool begin_weapon(ModelSpace *space, const SceneThing *thing, const WeaponHold *hold, SceneWeapon *motion);

/* 0 to 1. */
float weapon_recoil(const SceneWeapon *motion);

/* From 1 at the far right of a swing to -1 at the far left, and 0 at rest. */
float weapon_swing(float kick);

void part_grip(const ModelSpace *gun, Paint paint);
void part_muzzle_flash(const ModelSpace *gun, const SceneWeapon *motion, Vec muzzle);

/* Puffs that rise and thin out as `kick` falls. */
void part_smoke(const ModelSpace *gun, Vec muzzle, float kick, Vec colour);

/* It lies across z. */
void part_ring(const ModelSpace *space, Vec centre, float radius, float thickness, Paint paint);

/* Its point is at z = 0.18. */
void part_bolt(const ModelSpace *space);
