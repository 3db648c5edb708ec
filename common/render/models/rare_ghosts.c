/* A file of hooded mourners, a lamprey that swims in the air, and a veiled woman who hides her face. */
#include "common/render/models.h"
#include "common/world/ghost_file.h"

#define GHOST_HEIGHT 0.5F

/* From 0 where the eye would be inside it, to 1. */
static float clear_of_eye(const ModelSpace *space) {
    return ease(0.3F, 0.7F, hypotf(space->origin.x, space->origin.z));
}

static Paint paint_spectral(Substance substance, uint32_t colour, float glow) {
    Paint paint = paint_of(substance, colour);
    paint.glow = glow;
    return paint;
}

/* A shroud that hangs from `top` in strips, and trails away to nothing. */
static void shroud(const ModelSpace *space, float top, float width, Vec colour, float opacity, float phase) {
    for (int i = -2; i <= 2; i++) {
        float length = top * (0.5F - 0.05F * (float)(i * i % 3));
        add_glow(space, VEC(width * 0.36F * (float)i, top - length - 0.02F * (float)(i * i), -0.05),
                 width * 0.42F, length,
                 (Mist){.rim = vec_scale(colour, 0.7F),
                        .core = vec_scale(colour, 0.3F),
                        .opacity = opacity * 0.7F,
                        .density = 1,
                        .waver = 0.7F,
                        .taper = -0.55F,
                        .phase = phase * 2 + 0.23F * (float)i});
    }
}

/* `wrath` is 0 while it can be walked through, and 1 while it hurts. */
static void mourner(ModelSpace space, float wrath, float phase, bool leads) {
    float presence = clear_of_eye(&space);
    if (!space_is_seen(&space, 0.4F) || presence == 0) {
        return;
    }
    space = space_rolled(space_moved(space, VEC(0, 0.012F * wave(2 * phase), 0)), 0.04F * wave(phase));
    Vec pallor = vec_scale(vec_mix(VEC(0.07, 0.09, 0.15), VEC(0.17, 0.03, 0.15), wrath), presence);
    float opacity = mix(0.15F, 0.95F, wrath) * presence;
    ModelSpace front = space_facing_viewer(space);
    shroud(&front, 0.64F, 0.14F, pallor, opacity, phase);
    /* A deep cowl, on a stooped back. */
    add_glow(&front, VEC(0, 0.655, -0.04), 0.085F, 0.1F,
             (Mist){.rim = pallor, .opacity = opacity, .density = 1.3F});

    ModelSpace head = space_tipped(space_moved(space, VEC(0, 0.66, 0.03)), mix(0.7F, -0.15F, wrath));
    Paint bone = paint_spectral(SUBSTANCE_BONE, wrath > 0.5F ? 0xb8a0b4 : 0x404860, 0.25F + 0.35F * wrath);
    if (presence > 0.6F) {
        add_ovoid(&head, VEC(0, 0, 0), VEC(0.043, 0.052, 0.045), bone);
        add_ovoid(&head, VEC(0, -0.055F - 0.02F * wrath, 0.015), VEC(0.024, 0.02, 0.026), bone);
        add_ovoid(&head, VEC(0, -0.045, 0.03), VEC(0.016, 0.022F * wrath, 0.016), paint_void);
        for (int side = -1; side <= 1; side += 2) {
            add_ovoid(&head, VEC(side * 0.019, 0.002, 0.036), VEC(0.014, 0.017, 0.011), paint_void);
            add_cone(&space, VEC(side * 0.07, 0.52, 0.02), VEC(side * 0.012, 0.42, 0.15), 0.011F, 0.007F,
                     bone);
        }
    }
    /* The leader's taper stands on a tall staff with a crosspiece. */
    float height = leads ? 0.82F : 0.5F;
    if (presence > 0.6F) {
        add_cone(&space, VEC(0, leads ? 0.2 : 0.39, 0.16), VEC(0, height, 0.16), 0.008F, 0.007F, bone);
        if (leads) {
            add_cone(&space, VEC(-0.08, 0.76, 0.16), VEC(0.08, 0.76, 0.16), 0.006F, 0.006F, bone);
        }
    }
    part_cold_flame(&space, VEC(0, height, 0.16), mix(0.022F, 0.06F, wrath) * presence,
                    vec_mix(VEC(0.4, 0.55, 1), VEC(1, 0.3, 0.75), wrath), 3 * phase);
}

void model_procession(ModelSpace space, const SceneThing *ghost) {
    Plan *plan = space.plan;
    float wrath = ghost->look.pose == POSE_WINDING_UP ? 0.8F * ghost->progress
                  : ghost->look.pose == POSE_ASLEEP   ? ease(0.08F, 0, ghost->progress)
                                                      : 1;
    add_lamp(&space, VEC(0, GHOST_HEIGHT, 0), 2.4F, vec_mix(VEC(0.1, 0.14, 0.35), VEC(1.2, 0.2, 0.9), wrath));
    Position path[GHOST_FILE_MAX];
    Ghost walked = {.anchor = ghost->anchor, .key = ghost->id};
    size_t count = ghost_file(&walked, ghost->look.kind, plan->tick, path);
    /* Mist is drawn in the order given, so the file starts from its further end. */
    bool leads_away =
        position_square(plan->view.position, path[0]) > position_square(plan->view.position, path[count - 1]);
    for (size_t step = 0; step < count; step++) {
        size_t i = leads_away ? step : count - 1 - step;
        Offset way = position_offset(path[MIN(i + 1, count - 1)], path[i > 0 ? i - 1 : 0]);
        Position place = position_add(ghost->position, position_offset(path[count / 2], path[i]));
        mourner(space_at(plan, place, angle_radians(offset_angle(way))), wrath,
                plan->view.seconds * 0.4F + (float)i * 0.13F, i == 0);
    }
}

static void leech_mouth(const ModelSpace *head, float gape, float glow) {
    float lip = 0.062F + 0.05F * gape;
    add_cone(head, VEC(0, 0, -0.06), VEC(0, 0, 0.05), 0.07F, lip + 0.012F,
             paint_spectral(SUBSTANCE_HIDE, 0x8c5844, glow));
    add_ovoid(head, VEC(0, 0, 0.048), VEC(lip, lip, 0.008), paint_spectral(SUBSTANCE_HIDE, 0x500c0c, 0.8F));
    add_ovoid(head, VEC(0, 0, 0.053), VEC(lip * 0.4F, lip * 0.4F, 0.008), paint_void);
    for (int i = 0; i < 11; i++) {
        ModelSpace ring = space_rolled(*head, (float)i * TURN_RADIANS / 11);
        add_cone(&ring, VEC(0, lip, 0.052), VEC(0, lip * (0.42F + 0.25F * gape), 0.075F + 0.04F * gape),
                 0.011F, 0, paint_spectral(SUBSTANCE_BONE, 0xe8e0b0, 0.6F));
    }
}

/* Beads of flame, which leave the viewer's torch for its mouth. */
static void stolen_oil(const ModelSpace *head, const SceneThing *ghost) {
    Plan *plan = head->plan;
    ModelSpace eye = space_at(plan, plan->view.position, plan->view.heading);
    Vec mouth = view_point(&plan->view, ghost->position, 0);
    mouth.y = GHOST_HEIGHT;
    for (uint64_t i = 0; i < 14; i++) {
        float along = fraction(plan->view.seconds * 0.9F + (float)i / 14);
        Vec bead = vec_mix(VEC(-0.2, 0.47, 0.4), mouth, along * along);
        bead.y += 0.05F * wave(along * 1.5F + chance(i, 0) * 0.3F) * wave(along / 2);
        add_halo(&eye, bead, 0.012F + 0.03F * along, vec_scale(FLAME_LIGHT, 1.8F));
    }
}

void model_leech(ModelSpace space, const SceneThing *ghost) {
    if (ghost->look.pose == POSE_BANISHED || !(ghost->radius > 0.005F)) {
        return;
    }
    bool drinks = ghost->look.pose == POSE_BURSTING;
    float gape = drinks ? 1 : ghost->look.pose == POSE_SWELLING ? ghost->progress : 0;
    float glow = ghost->look.pose == POSE_REGENERATING ? 0.08F : 0.3F + space.flash;
    float phase = space.plan->view.seconds * (0.5F + gape) + chance(ghost->id, 0);
    add_lamp(&space, VEC(0, GHOST_HEIGHT, 0), 1.8F, vec_scale(VEC(0.6, 0.75, 0.08), 3 * glow + gape));
    if (ghost->is_drinking) {
        stolen_oil(&space, ghost);
    }
    if (!space_is_seen(&space, 0.9F) || clear_of_eye(&space) < 0.3F) {
        return;
    }
    space = space_scaled(space_facing_viewer(space_moved(space, VEC(0, GHOST_HEIGHT, 0))),
                         least(ghost->radius / 0.24F, 1.15F));
    /* The body hangs behind the mouth in a slow coil, and what it has drunk shines through its belly. */
    Vec joint = VEC(0, 0, -0.03);
    for (int i = 1; i <= 9; i++) {
        float along = (float)i / 9;
        Vec next = VEC(0.3F * along * wave(along * 0.9F - phase * 0.5F),
                       0.2F * wave(along * 0.75F) - 0.12F * along, -0.03F - 0.5F * along);
        float girth = 0.012F + 0.085F * wave(0.14F + along * 0.35F);
        bool is_belly = i >= 2 && i <= 4;
        Paint skin = is_belly ? paint_spectral(SUBSTANCE_HIDE, 0xc8a028,
                                               glow * (1.6F + gape * (1 + wave(along * 2 - phase))))
                              : paint_spectral(SUBSTANCE_HIDE, 0x5c6c28, glow);
        add_spindle(&space, vec_mix(joint, next, -0.4F), vec_mix(joint, next, 1.4F), girth,
                    paint_striped(skin, VEC(0, 0, 2)));
        add_cone(&space, next, vec_add(next, VEC(0.02F * wave(phase + along), -0.1F - girth, 0)), 0.008F, 0,
                 paint_spectral(SUBSTANCE_HIDE, 0x8c9c40, glow));
        joint = next;
    }
    leech_mouth(&space, gape, glow);
    add_halo(&space, VEC(0, 0.1, -0.15), 0.34F, vec_scale(VEC(0.35, 0.4, 0.04), glow + 0.4F * gape));
}

static void weeper_figure(ModelSpace space, float wail, float bared, float glow, float phase) {
    Paint skin = paint_spectral(SUBSTANCE_BONE, 0xa8c8d8, glow);
    Paint hair = paint_striped(paint_spectral(SUBSTANCE_FUR, 0x384c60, glow), VEC(4, 0, 0));
    shroud(&space, 0.56F, 0.1F, vec_scale(VEC(0.2, 0.45, 0.7), glow), glow, phase);
    float sob = 0.04F * wave(phase * 5) * (1 - wail);
    ModelSpace trunk = space_tipped(space_moved(space, VEC(0, 0.45, 0)), mix(0.3F, -0.2F, wail) + sob);
    add_cone(&trunk, VEC(0, -0.04, 0), VEC(0, 0.15, 0), 0.028F, 0.062F, paint_striped(skin, VEC(0, 0, 4)));
    add_ovoid(&trunk, VEC(0, 0.155, 0), VEC(0.088, 0.022, 0.04), skin);
    ModelSpace head = space_rolled(space_moved(trunk, VEC(0, 0.255, 0.03)), 0.3F * bared * (1 - wail));
    add_ovoid(&head, VEC(0, 0, 0.006), VEC(0.041, 0.062, 0.042), skin);
    add_ovoid(&head, VEC(0, 0.016, -0.012), VEC(0.052, 0.062, 0.05), hair);
    add_ovoid(&head, VEC(0, -0.038F - 0.014F * wail, 0.036), VEC(0.012, 0.012F + 0.03F * wail, 0.012),
              paint_void);
    for (int side = -1; side <= 1; side += 2) {
        float out = (float)side;
        add_ovoid(&head, VEC(out * 0.018F, 0.008, 0.04), VEC(0.012, 0.015, 0.009), paint_void);
        add_cone(&head, VEC(out * 0.018F, 0.004, 0.046), VEC(out * 0.021F, -0.05, 0.036), 0.005F, 0.002F,
                 paint_void);
        for (int lock = 0; lock < 3; lock++) {
            float spread = 0.05F + 0.02F * (float)lock + 0.012F * wave(phase + (float)lock * 0.3F);
            add_cone(&head, VEC(out * 0.04F, 0.03, 0.005 - 0.02 * lock),
                     VEC(out * (spread + 0.07F * wail * (float)(lock + 1)),
                         -0.3F + 0.14F * wail * (float)lock, 0.03 - 0.04 * lock),
                     0.018F, 0.002F, hair);
        }
        Vec elbow = vec_mix(VEC(out * 0.075F, 0.04, 0.1), VEC(out * 0.19F, 0.08, 0.02), bared);
        Vec wrist = vec_mix(VEC(out * 0.024F, 0.2, 0.09), VEC(out * 0.27F, 0.02F + 0.2F * wail, 0.08), bared);
        add_cone(&trunk, VEC(out * 0.08F, 0.15, 0), elbow, 0.015F, 0.011F, skin);
        add_cone(&trunk, elbow, wrist, 0.012F, 0.009F, skin);
        for (int finger = -1; finger <= 2; finger++) {
            Vec way = vec_mix(VEC(out * (0.012F * (float)finger - 0.008F),
                                  0.1F - 0.008F * (float)(finger * finger), -0.012),
                              VEC(out * 0.09F, 0.035F * (float)finger, 0.03), bared);
            add_cone(&trunk, wrist, vec_add(wrist, way), 0.009F, 0.003F, skin);
        }
        for (int tear = 0; tear < 3; tear++) {
            float age = fraction(phase * 2 + (float)tear / 3 + out * 0.08F);
            add_halo(&space, VEC(out * 0.025F, 0.64F - 0.62F * age * age, 0.15), 0.016F,
                     vec_scale(VEC(0.8, 1.8, 2.6), glow));
        }
    }
}

void model_weeper(ModelSpace space, const SceneThing *ghost) {
    if (ghost->look.pose == POSE_BANISHED || !(ghost->radius > 0.005F)) {
        return;
    }
    float wail = ghost->look.pose == POSE_BURSTING   ? 1
                 : ghost->look.pose == POSE_SWELLING ? ease(0, 0.7F, ghost->progress)
                                                     : 0;
    float glow = ghost->look.pose == POSE_REGENERATING ? 0.12F : 0.5F;
    float phase = space.plan->view.seconds * 0.35F + chance(ghost->id, 0);
    add_lamp(&space, VEC(0, GHOST_HEIGHT, 0), 1.7F + ghost->radius,
             vec_scale(VEC(0.15, 0.55, 1), 2 * glow + wail));
    if (!space_is_seen(&space, ghost->radius + 0.4F)) {
        return;
    }
    space = space_facing_viewer(space);
    if (clear_of_eye(&space) > 0.3F) {
        /* Her hands leave her face only in a second light, which is when she can be hurt. */
        weeper_figure(space, wail, ghost->is_unveiled ? 1 : 0, glow, phase);
    }
    if (wail > 0) {
        /* The wail's edge, which is thin enough to see her through. */
        add_glow(
            &space, VEC(0, GHOST_HEIGHT, 0), ghost->radius, ghost->radius,
            (Mist){.rim = vec_scale(VEC(0.03, 0.12, 0.24), wail), .opacity = 0.2F * wail, .density = 1.3F});
    }
}
