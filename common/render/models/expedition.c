/* What only an expedition holds. */
#include "common/render/models.h"

void model_shade(ModelSpace space, const SceneThing *thing) {
    Stance stance;
    if (begin_enemy(&space, thing, 0xffffff, &stance)) {
        space = space_tipped(space, 1.4F * stance.fallen + 0.4F * stance.rest + 0.5F * stance.lunge -
                                        0.4F * stance.raised);
        add_cone(&space, VEC(0, 0, 0), VEC(0, 0.85, 0), 0.17F, 0.05F, paint_matte(0x9088a8));
        part_eye(&space, stance, VEC(0, 0.75, 0.07), VEC(0.04, 0.01, 0.01));
    }
}

void model_keeper(ModelSpace space, const SceneThing *thing) {
    Stance stance;
    if (begin_enemy(&space, thing, 0xffd060, &stance)) {
        space = space_tipped(space, 1.4F * stance.fallen + 0.4F * stance.rest + 0.5F * stance.lunge -
                                        0.4F * stance.raised);
        add_ovoid(&space, VEC(0, 0.3, 0), VEC(0.2, 0.3, 0.16), paint_gold);
        part_eye(&space, stance, VEC(0, 0.5, 0.14), VEC(0.04, 0.01, 0.01));
    }
}

void model_hoard(ModelSpace space, const SceneThing *thing) {
    if (begin_item(&space, thing, 0x806020, fixed_cells(look_light(thing->look)) + 0.8F)) {
        add_cone(&space, VEC(0, 0, 0), VEC(0, 0.3, 0), 0.4F, 0.02F, paint_gold);
    }
}

void model_oil(ModelSpace space, const SceneThing *thing) {
    if (begin_item(&space, thing, 0x604010, fixed_cells(look_light(thing->look)) + 0.8F)) {
        add_ovoid(&space, VEC(0, 0.12, 0), VEC(0.08, 0.12, 0.08), paint_shining(0xe0a030));
    }
}

void model_seal(ModelSpace space, const SceneThing *thing) {
    if (begin_item(&space, thing, 0x806020, fixed_cells(look_light(thing->look)) + 0.8F)) {
        add_ovoid(&space, VEC(0, 0.3, 0), VEC(0.12, 0.12, 0.12), paint_shining(0xffd060));
    }
}

void model_ember(ModelSpace space, const SceneThing *thing) {
    if (begin_item(&space, thing, 0xff6020, fixed_cells(look_light(thing->look)) + 0.8F)) {
        add_flame(&space, VEC(0, 0.3, 0), 0.1F, 0);
    }
}

void model_lantern(ModelSpace space, const SceneThing *thing) {
    if (begin_item(&space, thing, 0x6090ff, fixed_cells(look_light(thing->look)) + 0.8F)) {
        add_box(&space, VEC(0, 0.14, 0), VEC(0.07, 0.14, 0.07), paint_shining(0x90c0ff));
    }
}

void model_torch(ModelSpace space, const SceneThing *thing) {
    if (begin_item(&space, thing, 0xff9040, fixed_cells(look_light(thing->look)) + 0.8F)) {
        add_cone(&space, VEC(0, 0, 0), VEC(0, 0.5, 0), 0.06F, 0.02F, paint_steel);
        if (thing->look.pose != POSE_SPENT) {
            add_flame(&space, VEC(0, 0.5, 0), 0.05F, 0);
        }
    }
}

void model_brazier(ModelSpace space, const SceneThing *thing) {
    if (begin_item(&space, thing, 0xff9040, fixed_cells(look_light(thing->look)) + 0.8F)) {
        add_cone(&space, VEC(0, 0, 0), VEC(0, 0.3, 0), 0.06F, 0.2F, paint_steel);
        if (thing->look.pose != POSE_SPENT) {
            add_flame(&space, VEC(0, 0.3, 0), 0.1F, 0);
        }
    }
}

void model_beacon(ModelSpace space, const SceneThing *thing) {
    if (begin_item(&space, thing, 0x60b0ff, fixed_cells(look_light(thing->look)) + 0.8F)) {
        add_cone(&space, VEC(0, 0, 0), VEC(0, 0.6, 0), 0.06F, 0.18F, paint_steel);
        if (thing->look.pose != POSE_SPENT) {
            add_flame(&space, VEC(0, 0.6, 0), 0.1F, 0);
        }
    }
}

void model_campfire(ModelSpace space, const SceneThing *thing) {
    if (begin_item(&space, thing, 0xff9040, fixed_cells(look_light(thing->look)) + 0.8F)) {
        add_cone(&space, VEC(0, 0, 0), VEC(0, 0.06, 0), 0.06F, 0.3F, paint_steel);
        if (thing->look.pose != POSE_SPENT) {
            add_flame(&space, VEC(0, 0.06, 0), 0.2F, 0);
        }
    }
}

void model_shrine(ModelSpace space, const SceneThing *thing) {
    if (begin_item(&space, thing, 0x402010, fixed_cells(look_light(thing->look)) + 0.8F)) {
        add_box(&space, VEC(0, 0.12, 0), VEC(0.24, 0.12, 0.24), paint_bone);
    }
}

void model_cask(ModelSpace space, const SceneThing *thing) {
    if (begin_item(&space, thing, 0x402010, fixed_cells(look_light(thing->look)) + 0.8F)) {
        add_spindle(&space, VEC(0, 0.05, 0), VEC(0, 0.45, 0), 0.2F, paint_bone);
    }
}

void model_rune(ModelSpace space, const SceneThing *thing) {
    if (begin_item(&space, thing, 0x204040, fixed_cells(look_light(thing->look)) + 0.8F)) {
        add_box(&space, VEC(0, 0.85, 0), VEC(0.09, 0.09, 0.09), paint_shining(0x60ffe0));
    }
}

void model_plate(ModelSpace space, const SceneThing *thing) {
    if (begin_item(&space, thing, 0x202020, fixed_cells(look_light(thing->look)) + 0.8F)) {
        add_box(&space, VEC(0, 0.02, 0), VEC(0.3, 0.02, 0.3), paint_bone);
    }
}

void model_wisp(ModelSpace space, const SceneThing *thing) {
    if (begin_item(&space, thing, 0x6090ff, fixed_cells(look_light(thing->look)) + 0.8F)) {
        add_ball(&space, VEC(0, 0.55, 0), 0.09F, paint_shining(0xc0e0ff));
    }
}

void model_gloam(ModelSpace space, const SceneThing *thing) {
    if (begin_item(&space, thing, 0x200030, fixed_cells(look_light(thing->look)) + 0.8F)) {
        add_ball(&space, VEC(0, 0.5, 0), 0.45F, paint_shining(0x602080));
    }
}
