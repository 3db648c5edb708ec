/* A relic that lies in the maze, and the sights of relics at work. */
#include "common/render/emblems.h"
#include "common/render/models.h"

#define DOT_SIDE 0.03F
#define PALE VEC(0.5, 0.95, 0.85)

/* Its emblem, cut in enamel. */
void model_relic(ModelSpace space, const SceneThing *relic) {
    if (!begin_item(&space, relic, 0xffd890, 1.6F)) {
        return;
    }
    add_shadow(&space, 0.14F);
    part_motes(&space, 0.2F, 0.1F, 0.65F, VEC(1, 0.8, 0.4));
    float sway = wave(space.plan->view.seconds * 0.3F + chance(relic->id, 0));
    space =
        space_turned(space_facing_viewer(space_moved(space, VEC(0, 0.38F + 0.015F * sway, 0))), 0.5F * sway);
    add_glint(&space, VEC(0, 0, 0), 0.1F, VEC(1, 0.8, 0.4));
    for (EmblemRun run = {0}; emblem_next_run(relic->look.kind, &run);) {
        /* A model that faces the viewer has its right on their left. */
        float x = EMBLEM_SIDE / 2.0F - (float)run.x - (float)run.length / 2;
        float y = EMBLEM_SIDE / 2.0F - (float)run.y;
        add_box(&space, VEC(x * DOT_SIDE, y * DOT_SIDE, 0),
                VEC((float)run.length * DOT_SIDE / 2, DOT_SIDE / 2, DOT_SIDE / 2),
                (Paint){.colour = run.colour, .gloss = 0.6F, .glow = 0.45F});
    }
}

static float reach_of(const SceneThing *effect) {
    return most(fixed_cells(effect->look.size * LOOK_STEP), 0.5F);
}

/* Fast at first. */
static float spread_of(const SceneThing *effect) {
    float left = 1 - bound(effect->progress, 0, 1);
    return 1 - 0.9F * left * left;
}

/* Motes that race out along the floor to the edge of its reach, in the light of its flash. */
static void shock_wave(const ModelSpace *space, const SceneThing *effect, Vec colour) {
    const int motes = 20;
    float fade = 1 - bound(effect->progress, 0, 1);
    add_lamp(space, VEC(0, 0.4, 0), reach_of(effect) + 1,
             vec_scale(colour, fade * (space->plan->no_flashes ? 0.4F : 2)));
    for (int i = 0; i < motes; i++) {
        ModelSpace spoke =
            space_turned(*space, ((float)i + chance(effect->id, (uint64_t)i)) * TURN_RADIANS / (float)motes);
        add_halo(
            &spoke,
            VEC(0, 0.1F + 0.35F * chance(effect->id + 1, (uint64_t)i), reach_of(effect) * spread_of(effect)),
            0.11F, vec_scale(colour, 1.5F * fade));
    }
}

void model_blast(ModelSpace space, const SceneThing *blast) {
    float fade = 1 - bound(blast->progress, 0, 1);
    shock_wave(&space, blast, VEC(1, 0.5, 0.15));
    for (uint64_t i = 0; i < 5; i++) {
        ModelSpace puff = space_turned(space, (float)i * TURN_RADIANS / 5 + chance(blast->id, 0));
        float size = 0.14F + 0.24F * spread_of(blast);
        add_glow(&puff, VEC(0, 0.25F + 0.3F * chance(blast->id, i), 0.45F * spread_of(blast)), size, size,
                 (Mist){vec_scale(VEC(0.9, 0.25, 0.03), fade), vec_scale(VEC(0.7, 0.6, 0.25), fade * fade),
                        0.7F * fade, 1, .soft = true, .waver = 0.3F,
                        .phase = blast->progress + chance(i, 0)});
    }
}

/* Rings, as from a bell. */
void model_knell(ModelSpace space, const SceneThing *knell) {
    float fade = 1 - bound(knell->progress, 0, 1);
    shock_wave(&space, knell, PALE);
    for (int ring = 1; ring <= 3; ring++) {
        float width = 0.15F + 0.3F * (float)ring * spread_of(knell);
        add_glow(&space, VEC(0, 0.75F - 0.15F * (float)ring, 0), width, 0.03F,
                 (Mist){vec_scale(PALE, 0.8F * fade), .density = 1.5F});
    }
}

void model_dazzle(ModelSpace space, const SceneThing *flash) {
    shock_wave(&space, flash, VEC(1, 1, 0.9));
}

void model_thorns(ModelSpace space, const SceneThing *thorns) {
    const uint64_t count = 18;
    float height = 0.1F + 0.4F * wave(bound(thorns->progress, 0, 1) / 2);
    Paint bramble = {.colour = 0x508040, .gloss = 0.5F, .glow = 0.3F, .substance = SUBSTANCE_WOOD};
    for (uint64_t i = 0; i < count; i++) {
        ModelSpace spoke = space_turned(space, (float)i * TURN_RADIANS / (float)count);
        float out = 0.6F + (reach_of(thorns) - 0.6F) * chance(thorns->id, i) * spread_of(thorns);
        add_cone(&spoke, VEC(0, 0, out), VEC(0, height, out + 0.4F * height), 0.04F, 0, bramble);
    }
}

/* A jagged spark, along its heading. */
void model_arc(ModelSpace space, const SceneThing *arc) {
    const uint64_t joints = 7;
    uint64_t shape = arc->id + (space.plan->no_flashes ? 0 : (uint64_t)(arc->progress * 8));
    Vec from = VEC(0, 0.4, 0);
    add_lamp(&space, VEC(0, 0.4, reach_of(arc) / 2), 2, VEC(0.3, 0.7, 1));
    for (uint64_t i = 1; i <= joints; i++) {
        float stray = i < joints ? 0.22F : 0;
        Vec to = VEC(stray * (chance(shape, i) - 0.5F), 0.4F + stray * (chance(shape, i + joints) - 0.5F),
                     reach_of(arc) * (float)i / (float)joints);
        add_cone(&space, from, to, 0.008F, 0.008F, paint_shining(0xc0f0ff));
        add_halo(&space, to, 0.09F, VEC(0.15, 0.4, 0.7));
        from = to;
    }
}

/* In front of the hunter that they wrap, so that its body does not hide them. */
void model_flames(ModelSpace space, const SceneThing *flames) {
    if (!begin_item(&space, flames, 0xffa050, 0)) {
        return;
    }
    space = space_facing_viewer(space);
    for (uint64_t i = 0; i < 5; i++) {
        add_flame(&space, VEC(0.09F * ((float)i - 2), 0.08F + 0.35F * chance(flames->id, i), 0.22F),
                  0.06F + 0.04F * chance(flames->id + 1, i), chance(i, 0));
    }
    part_motes(&space, 0.25F, 0.4F, 1, VEC(1, 0.5, 0.12));
}

void model_stars(ModelSpace space, const SceneThing *stars) {
    for (int i = 0; i < 5; i++) {
        float turn = space.plan->view.seconds * 0.8F + (float)i / 5 + chance(stars->id, 0);
        ModelSpace star = space_moved(space_turned(space, fraction(turn) * TURN_RADIANS),
                                      VEC(0, 0.72F + 0.03F * wave(turn * 2), 0.22F));
        add_ball(&star, VEC(0, 0, 0), 0.02F, paint_shining(0xfff0a0));
        add_halo(&star, VEC(0, 0, 0), 0.07F, VEC(0.9, 0.75, 0.25));
    }
}

/* A small ghost in a red collar. */
void model_familiar(ModelSpace space, const SceneThing *familiar) {
    if (!begin_item(&space, familiar, 0x90f0d8, 0) || hypotf(space.origin.x, space.origin.z) < 0.35F) {
        return;
    }
    float phase = space.plan->view.seconds * 0.6F;
    space = space_facing_viewer(space_moved(space, VEC(0, 0.68F + 0.02F * wave(phase), 0)));
    add_halo(&space, VEC(0, 0, 0), 0.16F, vec_scale(PALE, 0.45F));
    add_glow(&space, VEC(0, -0.075, 0), 0.04F, 0.085F,
             (Mist){vec_scale(PALE, 0.7F), .opacity = 0.3F, .density = 1, .waver = 0.7F, .taper = -0.8F,
                    .phase = phase});
    add_ball(&space, VEC(0, 0, 0), 0.045F, (Paint){.colour = 0xb0f8e8, .glow = 0.8F});
    add_cone(&space, VEC(0, -0.05, 0), VEC(0, -0.037, 0), 0.034F, 0.036F,
             (Paint){.colour = 0xd03030, .glow = 0.5F});
    for (int side = -1; side <= 1; side += 2) {
        add_ovoid(&space, VEC(side * 0.017, 0.008, 0.04), VEC(0.007, 0.012, 0.005), paint_void);
    }
}
