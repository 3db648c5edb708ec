/* Whatever holds a fire: braziers, beacons, the campfire, a planted torch, and the ember and its shrine. */
#include "common/render/models.h"

#define FIRE_COLOUR 0xffa050
#define BEACON_COLOUR 0x90c8ff

static const Paint paint_soot = {.colour = 0x302c2c, .gloss = 0.1F, .substance = SUBSTANCE_STONE};
static const Paint paint_coal = {.colour = 0xe05010, .glow = 0.85F, .substance = SUBSTANCE_EMBER};

static bool is_burning(const SceneThing *fire) {
    return fire->look.pose != POSE_SPENT;
}

static void coals(const ModelSpace *space, float height, float radius, bool is_lit) {
    for (uint64_t i = 0; i < 7; i++) {
        ModelSpace lump = space_turned(*space, (float)i * TURN_RADIANS / 6);
        float size = radius * (0.34F + 0.12F * chance(9, i));
        add_ovoid(&lump, VEC(0, height + (i < 6 ? 0 : size / 2), i < 6 ? radius * 0.6F : 0),
                  VEC(size, size * 0.7F, size), is_lit && i % 3 != 1 ? paint_coal : paint_soot);
    }
}

/* Three tongues and their sparks. */
static void blaze(const ModelSpace *space, float height, float size, float phase) {
    ModelSpace front = space_facing_viewer(*space);
    add_flame(&front, VEC(-0.6F * size, height, 0), 0.62F * size, phase + 0.31F);
    add_flame(&front, VEC(0.6F * size, height, 0), 0.55F * size, phase + 0.67F);
    add_flame(&front, VEC(0, height, 0), size, phase);
    part_motes(space, size, height + size, 1, VEC(1, 0.5, 0.12));
}

void model_brazier(ModelSpace space, const SceneThing *fire) {
    if (!begin_item(&space, fire, FIRE_COLOUR, 0)) {
        return;
    }
    add_shadow(&space, 0.22F);
    for (int i = 0; i < 3; i++) {
        ModelSpace leg = space_turned(space, (float)i * TURN_RADIANS / 3 + 0.5F);
        add_cone(&leg, VEC(0, 0.21, 0.09), VEC(0, 0.1, 0.065), 0.014F, 0.012F, paint_iron);
        add_cone(&leg, VEC(0, 0.105, 0.062), VEC(0, 0, 0.15), 0.012F, 0.009F, paint_iron);
        add_ovoid(&leg, VEC(0, 0.01, 0.155), VEC(0.02, 0.012, 0.028), paint_iron);
    }
    Paint bronze = {.colour = 0x886038, .gloss = 0.7F, .stripes = {0, 0, 1.5F}, .substance = SUBSTANCE_BRASS};
    add_cone(&space, VEC(0, 0.18, 0), VEC(0, 0.26, 0), 0.07F, 0.155F, bronze);
    for (int i = 0; i < 10; i++) {
        ModelSpace prong = space_turned(space, (float)i * TURN_RADIANS / 10);
        add_cone(&prong, VEC(0, 0.24, 0.14), VEC(0, 0.33, 0.175), 0.012F, 0.002F, paint_iron);
    }
    coals(&space, 0.268F, 0.13F, is_burning(fire));
    if (is_burning(fire)) {
        blaze(&space, 0.27F, 0.1F, chance(fire->id, 0));
    }
}

/* A cage on a pillar. Its crystal glimmers until it is lit. */
void model_beacon(ModelSpace space, const SceneThing *fire) {
    if (!is_burning(fire)) {
        add_lamp(&space, VEC(0, 0.6, 0), 2.4F, VEC(0.2, 0.45, 0.9));
    }
    if (!begin_item(&space, fire, BEACON_COLOUR, 0)) {
        return;
    }
    add_shadow(&space, 0.28F);
    add_box(&space, VEC(0, 0.025, 0), VEC(0.17, 0.025, 0.17), paint_stone);
    add_box(&space, VEC(0, 0.07, 0), VEC(0.12, 0.022, 0.12), paint_stone);
    add_cone(&space, VEC(0, 0.09, 0), VEC(0, 0.5, 0), 0.085F, 0.052F,
             paint_striped(paint_stone, VEC(0, 0, 2.5)));
    add_cone(&space, VEC(0, 0.5, 0), VEC(0, 0.57, 0), 0.055F, 0.125F, paint_steel);
    Paint vein = {.colour = 0x60b8ff,
                  .gloss = 1,
                  .glow = is_burning(fire) ? 1.1F : 0.45F,
                  .substance = SUBSTANCE_CRYSTAL};
    for (int i = 0; i < 4; i++) {
        ModelSpace rib = space_turned(space, (float)i * TURN_RADIANS / 4);
        add_cone(&rib, VEC(0, 0.14, 0.078), VEC(0, 0.46, 0.052), 0.008F, 0.006F, vein);
        rib = space_turned(rib, TURN_RADIANS / 8);
        add_cone(&rib, VEC(0, 0.56, 0.11), VEC(0, 0.72, 0.17), 0.014F, 0.011F, paint_steel);
        add_cone(&rib, VEC(0, 0.715, 0.17), VEC(0, 0.93, 0.08), 0.011F, 0, paint_steel);
    }
    if (is_burning(fire)) {
        part_cold_flame(&space, VEC(0, 0.58, 0), 0.14F, VEC(0.3, 0.62, 1), chance(fire->id, 0));
        part_motes(&space, 0.25F, 0.5F, 1, VEC(0.5, 0.8, 1));
    } else {
        ModelSpace crystal = space_hovering(space, fire, 0.7F);
        vein.glow = 0.6F;
        add_cone(&crystal, VEC(0, 0, 0), VEC(0, 0.1, 0), 0.04F, 0, vein);
        add_cone(&crystal, VEC(0, 0, 0), VEC(0, -0.08, 0), 0.04F, 0, vein);
    }
    add_glint(&space, VEC(0, 0.7, 0), 0.16F, VEC(0.25, 0.5, 1));
}

static void bedroll(ModelSpace space, uint32_t colour) {
    Paint wool = paint_striped(paint_of(SUBSTANCE_CLOTH, colour), VEC(0, 0, 2));
    add_box(&space, VEC(0, 0.01, 0), VEC(0.12, 0.012, 0.26), wool);
    add_cone(&space, VEC(-0.125, 0.045, 0.24), VEC(0.125, 0.045, 0.24), 0.045F, 0.045F, wool);
}

void model_campfire(ModelSpace space, const SceneThing *fire) {
    add_light(&space, fire, rgb(FIRE_COLOUR));
    if (!space_is_seen(&space, 1.8F)) {
        return;
    }
    add_shadow(&space, 0.42F);
    for (uint64_t i = 0; i < 11; i++) {
        ModelSpace spoke = space_turned(space, (float)i * TURN_RADIANS / 11);
        add_ovoid(&spoke, VEC(0, 0.02, 0.28), VEC(0.075, 0.035F + 0.025F * chance(2, i), 0.05),
                  paint_of(SUBSTANCE_STONE, i % 2 ? 0x686460 : 0x545050));
    }
    Paint bark = paint_striped(paint_of(SUBSTANCE_WOOD, 0x5c4028), VEC(2.5, 0, 0.5));
    for (int i = 0; i < 5; i++) {
        ModelSpace log = space_turned(space, (float)i * TURN_RADIANS / 5);
        add_cone(&log, VEC(0.03, 0.02, 0.21), VEC(-0.02, 0.17, 0.02), 0.03F, 0.022F, bark);
    }
    coals(&space, 0.02F, 0.17F, is_burning(fire));
    static const uint32_t blankets[] = {0x783028, 0x385068, 0x486038};
    for (int i = 0; i < 3; i++) {
        ModelSpace spoke = space_turned(space, (float)i * TURN_RADIANS / 3 + 0.4F);
        add_cone(&spoke, VEC(-0.26, 0.055, 0.78), VEC(0.26, 0.055, 0.74), 0.06F, 0.054F, bark);
        bedroll(space_turned(space_moved(space_turned(spoke, 1), VEC(0, 0, 1.15)), 1.3F), blankets[i]);
    }
    if (is_burning(fire)) {
        blaze(&space, 0.06F, 0.17F, 0);
    }
}

void model_torch(ModelSpace space, const SceneThing *fire) {
    if (!begin_item(&space, fire, FIRE_COLOUR, 0)) {
        return;
    }
    add_shadow(&space, 0.1F);
    add_cone(&space, VEC(0, 0, 0), VEC(0, 0.07, 0), 0.045F, 0.014F, paint_iron);
    space = space_rolled(space, 0.12F);
    add_cone(&space, VEC(0, 0, 0), VEC(0, 0.38, 0), 0.011F, 0.017F, paint_wood);
    add_cone(&space, VEC(0, 0.36, 0), VEC(0, 0.41, 0), 0.019F, 0.034F, paint_iron);
    for (int i = 0; i < 6; i++) {
        ModelSpace prong = space_turned(space, (float)i * TURN_RADIANS / 6);
        add_cone(&prong, VEC(0, 0.4, 0.028), VEC(0, 0.45, 0.042), 0.006F, 0.001F, paint_iron);
    }
    if (is_burning(fire)) {
        add_flame(&space, VEC(0, 0.415, 0), 0.058F, chance(fire->id, 0));
    }
}

void part_ember(ModelSpace space) {
    add_ball(&space, VEC(0, 0, 0), 0.088F,
             (Paint){.colour = 0xf86818, .glow = 1.3F, .substance = SUBSTANCE_EMBER});
    /* A crust that has cracked. */
    for (uint64_t i = 0; i < 26; i++) {
        ModelSpace shard =
            space_tipped(space_turned(space, (float)i * 2.4F), acosf(1 - ((float)i + 3.5F) / 15));
        shard = space_rolled(space_turned(space_moved(shard, VEC(0, 0.08, 0)), 6 * chance(3, i)),
                             0.4F * chance(5, i));
        add_box(&shard, VEC(0, 0, 0), VEC(0.014F + 0.018F * chance(4, i), 0.011, 0.019),
                (Paint){.colour = i % 3 ? 0x30140c : 0x682008,
                        .gloss = 0.1F,
                        .glow = 0.3F,
                        .substance = SUBSTANCE_STONE});
    }
    add_flame(&space, VEC(0, 0.05, 0), space.held ? 0.075F : 0.085F, 0.2F);
}

void model_ember(ModelSpace space, const SceneThing *ember) {
    if (space.held) {
        part_ember(space);
    } else if (begin_item(&space, ember, pixel_of(vec_scale(EMBER_LIGHT, 255)), 0)) {
        part_ember(space_hovering(space, ember, 0.35F));
        part_motes(&space, 0.16F, 0.35F, 0.95F, VEC(1, 0.4, 0.1));
        add_glint(&space, VEC(0, 0.45, 0), 0.16F, EMBER_LIGHT);
    }
}

/* An altar, whose horns cradle the ember. */
void model_shrine(ModelSpace space, const SceneThing *shrine) {
    if (!begin_item(&space, shrine, 0, 0)) {
        return;
    }
    Paint basalt = paint_of(SUBSTANCE_STONE, 0x686068);
    add_shadow(&space, 0.38F);
    add_box(&space, VEC(0, 0.02, 0), VEC(0.26, 0.02, 0.26), basalt);
    add_box(&space, VEC(0, 0.1, 0), VEC(0.16, 0.065, 0.16), paint_striped(basalt, VEC(2, 0, 2)));
    add_box(&space, VEC(0, 0.18, 0), VEC(0.21, 0.018, 0.21), basalt);
    add_cone(&space, VEC(0, 0.195, 0), VEC(0, 0.23, 0), 0.06F, 0.11F, paint_gold);
    for (int i = 0; i < 4; i++) {
        ModelSpace side = space_turned(space, (float)i * TURN_RADIANS / 4);
        add_ovoid(&side, VEC(0, 0.1, 0.16), VEC(0.025, 0.04, 0.006),
                  (Paint){.colour = 0xd04810, .glow = 0.8F, .substance = SUBSTANCE_EMBER});
        side = space_turned(side, TURN_RADIANS / 8);
        add_spindle(&side, VEC(0, 0.2, 0.24), VEC(0, 0.33, 0.29), 0.024F, paint_bone);
        add_cone(&side, VEC(0, 0.32, 0.29), VEC(0, 0.52, 0.19), 0.02F, 0, paint_bone);
    }
}
