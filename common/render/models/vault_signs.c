/* What a careful player reads in a vault: runes, plates and traps. */
#include "common/render/models.h"
#include "common/render/runes.h"

#define WIRE_HEIGHT 0.075F

/* A tablet that hangs from the lintel. Death has a larger one, with horns, that throbs. */
void model_rune(ModelSpace space, const SceneThing *rune) {
    const RuneSign *sign = rune_sign((Rune)rune->look.symbol);
    bool is_deadly = rune->look.symbol == RUNE_DEATH;
    float throb = is_deadly && !space.plan->no_flashes ? wave(space.plan->view.seconds * 0.8F) : 0;
    add_lamp(&space, VEC(0, 0.8, 0.1), is_deadly ? 2.2F : 1,
             vec_scale(rgb(sign->colour), is_deadly ? 1.8F + 0.6F * throb : 0.5F));
    if (!space_is_seen(&space, 0.4F)) {
        return;
    }
    float size = is_deadly ? 0.15F : 0.115F;
    space = space_scaled(space_moved(space, VEC(0, 0.97F - 1.25F * size, 0)), size);
    add_box(&space, VEC(0, 0, -0.15), VEC(1.3, 1.3, 0.12), paint_stone);
    add_box(&space, VEC(0, 0, -0.1), VEC(1.15, 1.15, 0.1), paint_matte(0x141218));
    Paint line = {.colour = sign->colour, .glow = 0.85F + 0.15F * throb};
    float radius = most(0.085F, 0.6F * space.origin.z / (space.lens.focal * size));
    for (const RuneStroke *stroke = sign->strokes; stroke < sign->strokes + sign->stroke_count; stroke++) {
        /* The reader faces it, so their right is its left. */
        Vec from = VEC(-stroke->x0, stroke->y0, 0.04);
        Vec to = VEC(-stroke->x1, stroke->y1, 0.04);
        Vec past = vec_scale(vec_unit(vec_sub(to, from)), radius * 0.6F);
        add_cone(&space, vec_sub(from, past), vec_add(to, past), radius, radius, line);
    }
    for (int side = -1; side <= 1 && is_deadly; side += 2) {
        add_spindle(&space, VEC(side * 1.3, -0.5, 0), VEC(side * 2, -0.1, 0.2), 0.24F, paint_bone);
        add_cone(&space, VEC(side * 2, -0.2, 0.2), VEC(side * 2.2, 1.1, 0.4), 0.2F, 0, paint_bone);
    }
    add_halo(&space, VEC(0, 0, 0.15), 2, vec_scale(rgb(sign->colour), is_deadly ? 0.4F : 0.16F));
}

/* A round slab that stands proud with amber studs, and sinks flush with green ones. */
void model_plate(ModelSpace space, const SceneThing *plate) {
    bool is_down = plate->look.pose == POSE_SPENT;
    uint32_t colour = is_down ? 0x58f088 : 0xe89830;
    add_lamp(&space, VEC(0, 0.1, 0), 1.3F, vec_scale(rgb(colour), is_down ? 1.2F : 0.4F));
    if (!space_is_seen(&space, 0.5F)) {
        return;
    }
    float top = mix(is_down ? 0.06F : 0.014F, is_down ? 0.014F : 0.06F, ease(0, 0.4F, plate->progress));
    add_cone(&space, VEC(0, 0, 0), VEC(0, 0.01, 0), 0.36F, 0.34F, paint_iron);
    add_cone(&space, VEC(0, 0, 0), VEC(0, top, 0), 0.27F, 0.26F, paint_stone);
    add_cone(&space, VEC(0, top, 0), VEC(0, top + 0.004F, 0), 0.11F, 0.1F, paint_gold);
    add_cone(&space, VEC(0, top, 0), VEC(0, top + 0.006F, 0), 0.04F, 0.04F, paint_void);
    for (int i = 0; i < 8; i++) {
        ModelSpace spoke = space_turned(space, (float)i * TURN_RADIANS / 8);
        Paint stud = {.colour = colour, .gloss = 0.5F, .glow = is_down ? 1 : 0.45F};
        add_ovoid(&spoke, VEC(0, 0.012, 0.31), VEC(0.045, 0.01, 0.016), stud);
        add_box(&spoke, VEC(0, top, 0.185), VEC(0.01, 0.003, 0.05), stud);
    }
}

/* Spokes out to pegs, and a ring from peg to peg, which is the line that must not be crossed. */
static void wires(const ModelSpace *space, float reach, bool is_armed) {
    Paint copper = {
        .colour = 0xe8b888, .gloss = 1.4F, .glow = is_armed ? 0.2F : 0, .substance = SUBSTANCE_BRASS};
    float height = is_armed ? WIRE_HEIGHT : 0.006F;
    Vec next = VEC(sinf(TURN_RADIANS / 10) * reach, height, cosf(TURN_RADIANS / 10) * reach);
    for (int i = 0; i < 10; i++) {
        ModelSpace spoke = space_turned(*space, (float)i * TURN_RADIANS / 10);
        Vec peg = VEC(0, height, reach);
        float radius = most(0.0025F, 0.55F * space_point(&spoke, peg).z / space->lens.focal);
        add_cone(&spoke, VEC(0, 0, reach), VEC(0, WIRE_HEIGHT + 0.025F, reach), 0.009F, 0.014F, paint_steel);
        if (is_armed || i % 3 == 0) {
            add_cone(&spoke, peg, next, radius, radius, copper);
        }
        if (i % 2 == 0) {
            add_cone(&spoke, VEC(0, 0.015, 0.25), peg, radius, radius, copper);
        }
    }
}

void model_trap(ModelSpace space, const SceneThing *item) {
    bool armed = item->look.pose != POSE_SPENT;
    float reach = fixed_cells(item->look.size * LOOK_STEP);
    if (reach > 0 && space_is_seen(&space, reach)) {
        wires(&space, reach, armed);
    }
    if (!begin_item(&space, item, 0x701808, 0.9F)) {
        return;
    }
    Paint warning = armed ? (Paint){.colour = 0xb04018, .glow = 0.4F} : paint_iron;
    add_box(&space, VEC(0, 0.004, 0), VEC(0.27, 0.006, 0.27), warning);
    add_box(&space, VEC(0, 0.008, 0), VEC(0.245, 0.01, 0.245), paint_striped(paint_iron, VEC(2, 0, 0)));
    for (int row = -1; row <= 1; row++) {
        for (int column = -1; column <= 1; column++) {
            Vec foot = VEC(column * 0.16, 0.015, row * 0.16);
            add_cone(&space, foot, vec_add(foot, VEC(0, armed ? 0.17 : 0.015, 0)), 0.026F, armed ? 0 : 0.018F,
                     armed ? paint_bone : paint_steel);
        }
    }
}
