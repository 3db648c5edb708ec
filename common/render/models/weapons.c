/* How weapons are held, the parts that they share, and the trails of their shots. */
#include "common/render/models/weapon_parts.h"

#define RING_PIECES 14

/* A lying weapon that is nearer than this would reach into the camera. */
#define UNDERFOOT 0.4F

float weapon_flash(const SceneWeapon *weapon) {
    const ThingRow *row = thing_row(weapon->kind);
    if (weapon->kind == THING_NONE || row->weapon.is_swung || row->impact == IMPACT_PIERCE) {
        return 0;
    }
    /* A beam is steady, so that it does not strobe. */
    return row->impact == IMPACT_BEAM ? (weapon->kick > 0 ? 0.6F : 0) : ease(0.62F, 0.95F, weapon->kick);
}

float weapon_recoil(const SceneWeapon *motion) {
    return motion->kick * motion->kick * ease(1.25F, 0.85F, motion->kick);
}

float weapon_swing(float kick) {
    return 0.5F * ease(0.7F, 1, kick) - ease(0.95F, 0.62F, kick) * ease(0, 0.55F, kick);
}

void part_grip(const ModelSpace *gun, Paint paint) {
    add_spindle(gun, VEC(0, -0.02, -0.068), VEC(0, -0.09, -0.1), 0.019F, paint);
}

static void gun_hand(const ModelSpace *gun, Paint sleeve) {
    Paint glove = paint_of(SUBSTANCE_LEATHER, 0x3c2c20);
    add_ovoid(gun, VEC(0.012, -0.068, -0.1), VEC(0.036, 0.046, 0.048), glove);
    add_spindle(gun, VEC(-0.012, -0.05, -0.11), VEC(-0.026, -0.032, -0.058), 0.0135F, glove);
    for (int i = 0; i < 2; i++) {
        add_ovoid(gun, VEC(-0.004, -0.058 - 0.022 * i, -0.056 - 0.006 * i), VEC(0.028, 0.012, 0.018), glove);
    }
    add_cone(gun, VEC(0.018, -0.085, -0.125), VEC(0.05, -0.15, -0.24), 0.036F, 0.05F, sleeve);
}

static void hold_in_view(ModelSpace *space, const WeaponHold *hold, const SceneWeapon *motion) {
    float recoil = weapon_recoil(motion);
    float lifted = ease(0, 0.18F, motion->reload) * ease(1, 0.85F, motion->reload);
    float lowered = motion->lowered * motion->lowered;
    float swing = hold->swing * weapon_swing(motion->kick);
    Vec place = VEC(0.23F - 0.03F * lifted + 0.22F * swing,
                    -0.205F + 0.05F * hold->recoil_tip * recoil + 0.01F * lifted - 0.25F * lowered,
                    0.56F - hold->recoil_push * recoil);
    *space = space_turned(space_moved(*space, vec_add(place, hold->shift)),
                          -0.16F - hold->reload_turn * lifted + 0.6F * swing);
    *space =
        space_tipped(*space, -0.1F - hold->recoil_tip * recoil - hold->reload_tip * lifted + 0.7F * lowered);
    *space = space_rolled(*space, 0.35F * lifted + 0.3F * swing);
    gun_hand(space, paint_striped(paint_cloth(player_colour(motion->colour)), VEC(0, 1, 3)));
}

bool begin_weapon(ModelSpace *space, const SceneThing *thing, const WeaponHold *hold, SceneWeapon *motion) {
    if (space->held) {
        *motion = space->plan->weapon;
        motion->kick = bound(motion->kick, 0, 1);
        motion->reload = bound(motion->reload, 0, 1);
        hold_in_view(space, hold, motion);
        return true;
    }
    if (thing_is(thing->look.kind, CATEGORY_PLAYER)) {
        *motion = (SceneWeapon){
            .kind = thing->look.weapon, .kick = thing->kick, .walk_phase = thing->walk_phase, .bob = 1};
        *space = space_tipped(space_turned(*space, hold->swing * weapon_swing(thing->kick)),
                              -hold->recoil_tip * weapon_recoil(motion));
        return true;
    }
    *motion = (SceneWeapon){.kind = THING_NONE};
    bool is_seen = begin_item(space, thing, 0x806020, 1.1F);
    is_seen &= hypotf(space->origin.x, space->origin.z) > UNDERFOOT;
    add_glint(space, VEC(0, 0.32, 0), 0.05F, VEC(0.6, 0.8, 1));
    *space = space_moved(space_scaled(space_hovering(*space, thing, 0.32F), 1.25F), VEC(0, 0, -0.08));
    return is_seen;
}

void part_muzzle_flash(const ModelSpace *gun, const SceneWeapon *motion, Vec muzzle) {
    float flash = gun->plan->no_flashes ? 0 : weapon_flash(motion);
    if (flash > 0) {
        add_halo(gun, muzzle, 0.08F + 0.07F * flash, vec_scale(VEC(1.7, 1, 0.35), flash));
        for (int i = 0; i < 5; i++) {
            ModelSpace petal =
                space_rolled(space_moved(*gun, muzzle), (float)i * TURN_RADIANS / 5 + motion->kick);
            add_cone(&petal, VEC(0, 0, -0.03), VEC(0, 0.075F * flash, 0.05), 0.014F * flash, 0,
                     (Paint){.colour = 0xffb048, .glow = 1.2F});
        }
    }
}

void part_smoke(const ModelSpace *gun, Vec muzzle, float kick, Vec colour) {
    float age = 1 - kick;
    float thickness = ease(0, 0.15F, age) * kick;
    for (uint64_t i = 0; thickness > 0 && i < 3; i++) {
        Vec drift = VEC((chance(i, 0) - 0.6F) * 0.2F, 0.05F + 0.1F * chance(i, 1), 0.08F * (float)i);
        float size = 0.04F + 0.09F * age;
        add_glow(gun, vec_add(muzzle, vec_scale(drift, age)), size, size,
                 (Mist){vec_scale(colour, thickness), .opacity = 0.3F * thickness, .density = 1, .soft = true,
                        .waver = 0.5F, .phase = age + (float)i});
    }
}

void part_ring(const ModelSpace *space, Vec centre, float radius, float thickness, Paint paint) {
    int pieces = space->held ? RING_PIECES : RING_PIECES / 2;
    float half_piece = (radius + thickness) * tanf(TURN_RADIANS / 2 / (float)pieces);
    for (int i = 0; i < pieces; i++) {
        ModelSpace piece = space_rolled(space_moved(*space, centre), (float)i * TURN_RADIANS / (float)pieces);
        add_cone(&piece, VEC(-half_piece, radius, 0), VEC(half_piece, radius, 0), thickness, thickness,
                 paint);
    }
}

void model_trail(Plan *plan, const SceneTrail *trail) {
    Offset way = position_offset(trail->from, trail->to);
    float length = fixed_cells(offset_length(way));
    float climb = (trail->to_height - trail->from_height) / most(length, 0.01F);
    ModelSpace space = space_at(plan, trail->from, angle_radians(offset_angle(way)));
    if (!trail->is_beam) {
        float head = least(0.3F + 6 * trail->age, length);
        float tail = most(head - 0.9F * (1 - trail->age), 0);
        add_cone(&space, VEC(0, trail->from_height + climb * tail, tail),
                 VEC(0, trail->from_height + climb * head, head), 0, 0.005F,
                 (Paint){.colour = 0xffc878, .glow = 1.2F});
        return;
    }
    /* In short pieces, each of which covers little of the frame. */
    int pieces = (int)(length * 1.5F) + 1;
    for (int i = 0; i < pieces; i++) {
        float from = length * (float)i / (float)pieces;
        float to = length * (float)(i + 1) / (float)pieces;
        Vec end = VEC(0, trail->from_height + climb * to, to);
        float width = (trail->is_from_hand && i == 0 ? 0.004F : 0.009F) * (1 - 0.7F * trail->age);
        add_cone(&space, VEC(0, trail->from_height + climb * from, from), end, width,
                 0.009F * (1 - 0.7F * trail->age), (Paint){.colour = 0xfff0b0, .glow = 1.4F});
        add_halo(&space, end, i + 1 == pieces ? 0.16F : 0.06F,
                 vec_scale(VEC(1, 0.65, 0.2), (i + 1 == pieces ? 1.3F : 0.5F) * (1 - trail->age)));
    }
    add_lamp(&space, VEC(0, trail->to_height, most(length - 0.15F, 0)), 1.4F,
             vec_scale(VEC(1, 0.75, 0.35), 1.5F * (1 - trail->age)));
}
