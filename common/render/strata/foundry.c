/* The foundry: riveted plate, pipes and firebrick, and engine rooms of brass. */
#include "common/render/decor.h"

#define PLATE 0x8890a0
#define RUST 0xa85028
#define BRASS 0xffcc60
#define COPPER 0xd07848

static SurfaceSample iron(TexturePoint spot) {
    SurfaceSample sample = mottled(spot, PLATE, 0x686c7c, 0.2F, 0.7F);
    float rust =
        ease(0, 0.7F,
             cloud(spot, 1, 1, 6) * 0.7F + cloud(point_at(spot, spot.u, spot.v / 4), 4, 1, 2) * 0.5F +
                 cloud(spot, 9, 9, 3) * 0.2F);
    sample.gloss *= 1 - rust;
    sample.height += rust * cloud(spot, 9, 9, 3) * 0.6F;
    return stained(sample, RUST, rust * 0.75F);
}

static SurfaceSample brass(TexturePoint spot) {
    return mottled(spot, BRASS, 0xd8a040, 0.1F, 1);
}

static SurfaceSample plates(TexturePoint spot, float width, float height) {
    int row = (int)(spot.v / height);
    float u = spot.u - POST + (float)(row % 2) * width / 2;
    float across = fabsf(off_grid(u, width));
    float down = fabsf(off_grid(spot.v, height));
    SurfaceSample sample = dimmed(iron(spot), 0.8F + 0.35F * white_noise(spot, row * 5 + (int)(u / width)));
    sample = raised(sample, least(across, down) - 1, 3, sample);
    return across < down ? riveted(sample, across - 8, off_grid(spot.v - 8, 16))
                         : riveted(sample, off_grid(u - 8, 16), down - 8);
}

/* Along u, with a flange every so often. */
static SurfaceSample piped(SurfaceSample sample, TexturePoint spot, float v, float radius,
                           SurfaceSample metal) {
    float flange = 5 - fabsf(off_grid(spot.u - MIDDLE + 56, 112));
    metal = dimmed(metal, 1 + 0.5F * ease(radius * 0.35F, 0, fabsf(spot.v - v + radius * 0.3F)));
    sample = raised(sample, radius - fabsf(spot.v - v), radius, metal);
    return raised(sample, least(flange, radius + 4 - fabsf(spot.v - v)), 3, iron(spot));
}

static SurfaceSample plated_wall(TexturePoint spot) {
    SurfaceSample sample = plates(spot, 112, SIDE / 3);
    sample = piped(sample, spot, 34, 13, mottled(spot, COPPER, 0x884830, 0.1F, 0.9F));
    sample = piped(sample, spot, 62, 6, mottled(spot, 0x909098, 0x585860, 0.1F, 0.9F));
    bool is_stripe = spot.v > 222 && fraction((spot.u + spot.v) / 37.3F) < 0.5F;
    return stained(sample, is_stripe ? 0xd8a020 : 0x181414,
                   spot.v > 222 ? 0.8F * ease(-0.7F, -0.3F, cloud(spot, 4, 4, 7)) : 0);
}

static SurfaceSample geared(SurfaceSample sample, TexturePoint spot, float u, float v, float size,
                            SurfaceSample metal) {
    float radius = distance_from(spot, u, v);
    if (radius > size + 16) {
        return sample;
    }
    float turns = turns_about(spot, u, v);
    float rim = size + bound(wave(turns * floorf(size / 3.4F)) * 9, -4.5F, 4.5F) - radius;
    float spoke = fabsf(off_grid(turns * 5, 1)) * radius * 1.26F - size * 0.09F;
    float window = least(least(size * 0.72F - radius, radius - size * 0.27F), spoke);
    return riveted(raised(sample, least(rim, -window), 3, metal), radius / 2, 0);
}

static SurfaceSample great_gear(SurfaceSample face, TexturePoint spot) {
    face = geared(face, spot, MIDDLE + 62, 184, 32, brass(spot));
    return geared(face, spot, MIDDLE - 22, 142, 60, dimmed(iron(spot), 1.35F));
}

static SurfaceSample firebrick(TexturePoint spot) {
    return stone(spot, courses(spot, 6, 14, 0.05F), 0xc05830, 0x703428, 3, 0.6F);
}

static SurfaceSample kiln_wall(TexturePoint spot) {
    float soot =
        ease(-0.2F, 1.1F, cloud(point_at(spot, spot.u, spot.v / 3), 2, 1, 4) * 0.6F + 0.9F - spot.v / 170);
    SurfaceSample sample = stained(firebrick(spot), 0x181414, 0.8F * soot);
    /* A cross of tie rods holds the brickwork in. */
    TexturePoint half = point_at(spot, fabsf(spot.u - MIDDLE), fabsf(spot.v - SIDE / 2));
    sample = raised(sample, most(inset_in_rod(half, 56, 50, 56, 50, 4.5F), 15 - distance_from(half, 0, 0)), 3,
                    iron(spot));
    sample = raised(sample, 10 - fabsf(half.v - 108), 2, iron(spot));
    return riveted(riveted(sample, off_grid(half.u, 28), half.v - 108), half.u / 2, half.v / 2);
}

static SurfaceSample gauge(SurfaceSample face, TexturePoint spot, float u, float v, float size) {
    float radius = distance_from(spot, u, v);
    SurfaceSample dial = mottled(spot, 0xf0e8d0, 0xd0c098, 0, 1);
    bool is_tick = radius > size * 0.68F && fabsf(off_grid(turns_about(spot, u, v) * 16, 1)) < 0.12F;
    dial =
        stained(dial, 0xa01808,
                ease(-0.6F, 0.6F,
                     inset_in_rod(spot, u + size * 0.2F, v - size * 0.2F, size * 0.3F, -size * 0.3F, 1.5F)));
    face = recessed(face, size - radius, 4, dimmed(dial, is_tick ? 0.2F : 1));
    return raised(face, 4 - fabsf(radius - size - 2), 4, brass(spot));
}

static SurfaceSample gauges(SurfaceSample face, TexturePoint spot) {
    face = raised(face, 7 - fabsf(spot.u - MIDDLE), 7, mottled(spot, COPPER, 0x884830, 0.1F, 0.9F));
    return gauge(gauge(face, spot, MIDDLE, 128, 30), spot, MIDDLE, 62, 17);
}

static SurfaceSample girder(TexturePoint spot) {
    float across = fabsf(spot.u - POST / 2);
    SurfaceSample sample = recessed(iron(spot), 10 - across, 5, dimmed(iron(spot), 0.75F));
    return riveted(sample, across, off_grid(spot.v, 21.3F));
}

/* Tread plate, round a grating with the glow of the furnaces under it. */
static SurfaceSample tread_floor(TexturePoint spot) {
    bool is_rising = ((int)(spot.u / 16) + (int)(spot.v / 16)) % 2;
    TexturePoint stud = point_at(spot, off_grid(spot.u - 8, 16), off_grid(spot.v - 8, 16));
    SurfaceSample sample = dimmed(iron(spot), 0.8F);
    sample = raised(sample, inset_in_rod(stud, 0, 0, 3.5F, is_rising ? 3.5F : -3.5F, 1.9F), 1.5F,
                    dimmed(sample, 1.5F));
    float edge = inset_in_box(spot, SIDE / 2, SIDE / 2, SIDE / 2, SIDE / 2);
    SurfaceSample fire = mottled(spot, 0xff7818, 0x601004, 0, 0);
    SurfaceSample grating = raised(
        fire,
        3.6F - fabsf(off_grid(fabsf(spot.u - SIDE / 2) > fabsf(spot.v - SIDE / 2) ? spot.v : spot.u, 16)), 2,
        dimmed(iron(spot), 0.6F));
    return raised(edge < 11 ? grating : sample, 3 - fabsf(edge - 12), 2, iron(spot));
}

static SurfaceSample trussed_roof(TexturePoint spot) {
    SurfaceSample sample = dimmed(plates(point_at(spot, spot.u + POST, spot.v), 128, 128), 0.4F);
    sample = raised(sample, 15 - fabsf(spot.v - 84), 15, mottled(spot, 0xa86040, 0x683828, 0.1F, 0.9F));
    float beam = fabsf(off_grid(spot.u, SIDE));
    float lattice = 4 - fabsf(fabsf(off_grid(spot.v, 64)) - beam) * 0.7F;
    return raised(sample, least(36 - beam, most(beam - 27, lattice)), 3, dimmed(iron(spot), 0.9F));
}

static SurfaceSample blued_steel(TexturePoint spot) {
    return mottled(spot, 0x506890, 0x405070, 0.1F, 0.9F);
}

static SurfaceSample clockwork_wall(TexturePoint spot) {
    SurfaceSample works =
        geared(dimmed(blued_steel(spot), 0.5F), spot, 150, 60, 50, dimmed(iron(spot), 0.8F));
    works = geared(works, spot, 200, 190, 44, mottled(spot, COPPER, 0x985030, 0.1F, 1));
    works = geared(works, spot, 96, 150, 66, brass(spot));
    works = geared(works, spot, 198, 106, 38, brass(spot));
    float inset = inset_in_box(spot, MIDDLE, 122, 96, 96);
    SurfaceSample frame =
        riveted(blued_steel(spot), off_grid(spot.u - MIDDLE, 24), fabsf(spot.v - 124) - 112);
    return raised(recessed(frame, inset, 16, works), 3 - fabsf(inset), 3, brass(spot));
}

static SurfaceSample great_dial(SurfaceSample face, TexturePoint spot) {
    return gauge(geared(face, spot, MIDDLE, 122, 80, brass(spot)), spot, MIDDLE, 122, 56);
}

static SurfaceSample piston(TexturePoint spot) {
    float across = fabsf(spot.u - POST / 2);
    SurfaceSample sample = raised(blued_steel(spot), 7 - across, 7, mottled(spot, 0xd0d8e0, 0xa0a8b0, 0, 1));
    float sleeve = fabsf(spot.v - SIDE / 2) - 56;
    return raised(sample, least(least(sleeve, 15 - across), 3 + fabsf(off_grid(sleeve, 24))), 8, brass(spot));
}

static SurfaceSample engine_floor(TexturePoint spot) {
    TexturePoint within =
        point_at(spot, fabsf(off_grid(spot.u - 64, 128)), fabsf(off_grid(spot.v - 64, 128)));
    float inset = least(64 - most(within.u, within.v), (92 - within.u - within.v) * 0.7F);
    SurfaceSample sample = inset > 0 ? dimmed(blued_steel(spot), 1.35F) : dimmed(brass(spot), 0.8F);
    sample = inlay(sample, spot, 2 - fabsf(distance_from(within, 0, 0) - 34), 0xa07838);
    return riveted(shadowed(sample, fabsf(inset), 4, 0.8F), within.u - 64, within.v - 64);
}

static SurfaceSample engine_roof(TexturePoint spot) {
    return dimmed(geared(blued_steel(spot), spot, SIDE / 2, SIDE / 2, 110, brass(spot)), 0.75F);
}

static SurfaceSample bulkhead(TexturePoint spot) {
    TexturePoint half = point_at(spot, fabsf(spot.u - MIDDLE), spot.v);
    SurfaceSample sample = stained(plates(point_at(spot, half.u + POST, spot.v), 104, SIDE), 0x982818, 0.55F);
    sample = strapped(sample, spot, spot.v < SIDE / 2 ? 48 : 208, 0x404048);
    return geared(sample, half, 0, 128, 40, brass(spot));
}

static SurfaceSample limewashed(TexturePoint spot) {
    SurfaceSample sample = firebrick(spot);
    float wash = ease(-0.6F, -0.3F, cloud(spot, 1, 1, 15) + 0.5F - ease(160, 240, spot.v) * 2);
    return stained(sample, 0xd8e4f0, wash * (0.4F + 0.4F * ease(0, 2, sample.height)));
}

static SurfaceSample tool_rack(SurfaceSample face, TexturePoint spot) {
    face = raised(face, inset_in_box(spot, MIDDLE, 66, 88, 7), 2,
                  wood(turned(spot), (MasonryPiece){8, 1}, 0x785030));
    float hammer = most(inset_in_rod(spot, 88, 112, 0, 42, 3.5F), inset_in_box(spot, 88, 156, 20, 10));
    TexturePoint half = point_at(spot, fabsf(spot.u - 146), spot.v);
    float tongs =
        most(inset_in_rod(half, 6, 112, 6, -44, 2.6F), 2.8F - fabsf(distance_from(half, 0, 170) - 13));
    float shoe = least(4.5F - fabsf(distance_from(spot, 200, 92) - 16), 104 - spot.v);
    return raised(face, most(most(hammer, tongs), shoe), 3, mottled(spot, 0x484850, 0x303038, 0, 0.8F));
}

static SurfaceSample cinders(TexturePoint spot) {
    return stone(spot, voronoi_stones(spot, 11, 11), 0x787478, 0x484448, 6, 0.7F);
}

/* A fire door, which stands open. */
static void furnace(ModelSpace space, uint64_t key) {
    add_box(&space, VEC(0, 0.2, 0.04), VEC(0.25, 0.2, 0.05), paint_iron);
    add_box(&space, VEC(0, 0.415, 0.05), VEC(0.28, 0.018, 0.07), paint_iron);
    add_cone(&space, VEC(0, 0.43, 0.04), VEC(0, 0.6, 0.02), 0.13F, 0.075F, paint_iron);
    add_cone(&space, VEC(0, 0.6, 0.02), VEC(0, 1, 0.02), 0.07F, 0.07F,
             paint_striped(paint_iron, VEC(0, 0, 2)));
    Paint fire = {.colour = 0xff7818,
                  .glow = 0.95F + 0.1F * wave(space.plan->view.seconds * 0.8F + chance(key, 0))};
    add_box(&space, VEC(0, 0.2, 0.086), VEC(0.17, 0.11, 0.006), fire);
    add_ovoid(&space, VEC(0, 0.14, 0.09), VEC(0.14, 0.05, 0.005), paint_shining(0xffd870));
    for (int i = -2; i <= 2; i++) {
        add_box(&space, VEC(0.06F * (float)i, 0.2, 0.1), VEC(0.011, 0.12, 0.007),
                paint_of(SUBSTANCE_IRON, 0x201c1c));
    }
}

static void standpipe(ModelSpace space, uint64_t key) {
    space = space_moved(space, VEC(0.5F * chance(key, 0) - 0.25F, 0, 0.055));
    Paint copper = paint_of(SUBSTANCE_BRASS, 0xa85830);
    add_cone(&space, VEC(0, 0, 0), VEC(0, 1, 0), 0.042F, 0.042F, copper);
    add_cone(&space, VEC(0, 0.72, 0), VEC(0, 0.75, 0), 0.06F, 0.06F, paint_iron);
    add_ball(&space, VEC(0, 0.33, 0), 0.062F, paint_iron);
    add_cone(&space, VEC(0, 0.33, 0.08), VEC(0, 0.33, 0.095), 0.07F, 0.07F,
             paint_of(SUBSTANCE_IRON, 0xb02818));
    add_ball(&space, VEC(0, 0.33, 0.095), 0.018F, paint_brass);
}

static void ingots(ModelSpace space, uint64_t key) {
    space = space_moved(space, VEC(0.3F * chance(key, 0) - 0.15F, 0, 0.1));
    Paint metal = key % 3 ? paint_steel : paint_of(SUBSTANCE_BRASS, 0xb06838);
    for (int row = 0; row < 3; row++) {
        for (int i = row; i < 3; i++) {
            add_box(&space, VEC(0.085F * ((float)i - 1 - 0.5F * (float)row), 0.021F + 0.043F * (float)row, 0),
                    VEC(0.036, 0.02, 0.085), metal);
        }
    }
}

/* A ladle of metal that has never cooled. */
static void crucible(ModelSpace space, uint64_t key) {
    space = space_moved(space, VEC(0.3F * chance(key, 0) - 0.15F, 0, 0.1));
    add_cone(&space, VEC(0, 0, 0), VEC(0, 0.2, 0), 0.07F, 0.11F, paint_striped(paint_iron, VEC(0, 0, 1.5)));
    add_cone(&space, VEC(0, 0.19, 0), VEC(0, 0.203, 0), 0.092F, 0.092F, paint_shining(0xffa030));
    for (int side = -1; side <= 1; side += 2) {
        add_cone(&space, VEC(0.105F * (float)side, 0.18, 0), VEC(0, 0.5, 0), 0.006F, 0.006F, paint_iron);
    }
    add_cone(&space, VEC(0, 0.5, 0), VEC(0, 1, 0), 0.011F, 0.011F, paint_striped(paint_iron, VEC(0, 0, 9)));
    part_motes(&space, 0.08F, 0.2F, 0.7F, VEC(1, 0.5, 0.12));
}

static void anvil(ModelSpace space, uint64_t key) {
    space = space_moved(space, VEC(0.2F * chance(key, 0) - 0.1F, 0, 0.1));
    add_cone(&space, VEC(0, 0, 0), VEC(0, 0.12, 0), 0.1F, 0.09F, paint_wood);
    add_cone(&space, VEC(0, 0.12, 0), VEC(0, 0.2, 0), 0.07F, 0.03F, paint_iron);
    add_box(&space, VEC(0, 0.22, 0), VEC(0.1, 0.026, 0.04), paint_steel);
    add_cone(&space, VEC(0.09, 0.22, 0), VEC(0.22, 0.24, 0), 0.028F, 0.002F, paint_steel);
}

static void flue(ModelSpace space, uint64_t key) {
    (void)key;
    add_cone(&space, VEC(0, 0, 0), VEC(0, 1, 0), 0.1F, 0.1F, paint_iron);
    add_cone(&space, VEC(0, 0, 0), VEC(0, 0.14, 0), 0.16F, 0.115F, paint_brass);
    add_cone(&space, VEC(0, 0.86, 0), VEC(0, 1, 0), 0.115F, 0.16F, paint_brass);
    add_cone(&space, VEC(0, 0.27, 0), VEC(0, 0.285, 0), 0.102F, 0.102F, paint_shining(0xf06010));
    add_cone(&space, VEC(0, 0.31, 0), VEC(0, 0.325, 0), 0.102F, 0.102F, paint_shining(0xf06010));
}

const Decor decor_foundry = {.main_wall = {girder, plated_wall, great_gear},
                             .second_wall = {girder, kiln_wall, gauges},
                             .vault_wall = {piston, clockwork_wall, great_dial},
                             .camp_wall = {girder, limewashed, tool_rack},
                             .door = bulkhead,
                             .floor = tread_floor,
                             .ceiling = trussed_roof,
                             .vault_floor = engine_floor,
                             .vault_ceiling = engine_roof,
                             .camp_floor = cinders,
                             .camp_ceiling = trussed_roof,
                             .props = {{.model = furnace, .share = 0.035F, .lamp = {1.3F, 0.4F, 0.08F}},
                                       {.model = standpipe, .share = 0.09F},
                                       {.model = ingots, .share = 0.04F},
                                       {.model = crucible, .share = 0.015F, .lamp = {1.1F, 0.45F, 0.1F}}},
                             .vault_props = {{.model = crucible, .share = 0.08F, .lamp = {1.1F, 0.45F, 0.1F}},
                                             {.model = ingots, .share = 0.12F}},
                             .camp_props = {{.model = anvil, .share = 0.2F},
                                            {.model = furnace, .share = 0.15F, .lamp = {1.3F, 0.4F, 0.08F}},
                                            {.model = ingots, .share = 0.15F}},
                             .pillar = flue,
                             .vault_pillar = flue,
                             .air = {1.05F, 0.98F, 1.02F},
                             .gloom = 0x48241c};
