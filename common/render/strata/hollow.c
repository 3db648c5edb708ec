/* The hollow: black glass and pale roots that rise into nothing, and vaults that grew, of crystal. */
#include "common/render/decor.h"

#define GLASS 0x686090
#define ROOT 0xe8e4e8
#define VEIN 0xc8a0ff

/* There is no roof for a wall to meet. */
static SurfaceSample fading_up(SurfaceSample sample, TexturePoint spot) {
    float share = ease(4, 120, spot.v + 26 * cloud(spot, 2, 0, 7));
    sample.gloss *= share;
    return dimmed(sample, share * ease(0, 30, spot.v));
}

/* Layers that have flowed. */
static SurfaceSample glass(TexturePoint spot) {
    float flow = spot.v / 30 + 1.5F * cloud(spot, 1, 1, 3) + 0.7F * wave(spot.u / SIDE);
    float layer = fraction(flow);
    SurfaceSample sample = mottled(spot, GLASS, 0x484470, 0.2F, 1);
    sample.height += 6 * layer * ease(1, 0.85F, layer);
    float vein = ease(0.09F, 0, layer) * ease(-0.2F, 0.5F, cloud(spot, 2, 2, 9));
    return stained(dimmed(sample, 0.55F + 1.1F * layer), VEIN, 0.9F * vein);
}

static SurfaceSample glass_wall(TexturePoint spot) {
    return fading_up(glass(spot), spot);
}

static SurfaceSample eye(SurfaceSample face, TexturePoint spot, float u, float v, float size) {
    TexturePoint half = point_at(spot, fabsf(spot.u - u) / size, fabsf(spot.v - v) / size);
    float inset = (62 - distance_from(half, 0, -38)) * size;
    float radius = distance_from(half, 0, 0);
    SurfaceSample ball = mottled(spot, 0xe0d8e0, 0xb8a0c0, 0, 1);
    float fibres = white_noise(spot, (int)(turns_about(spot, u, v) * 70 + 40));
    ball = radius < 21 ? dimmed(stained(ball, 0x9850e8, 1), (0.6F + 0.6F * fibres) * ease(22, 17, radius))
                       : ball;
    ball = dimmed(ball, ease(-0.7F, 0.7F, half.u - 5 + half.v * half.v / 70));
    face = raised(face, 7 * size - fabsf(inset + 5 * size), 6, dimmed(glass(spot), 1.3F));
    return recessed(face, inset, 9 * size, ball);
}

static SurfaceSample great_eye(SurfaceSample face, TexturePoint spot) {
    return eye(face, spot, MIDDLE, 142, 1.25F);
}

static SurfaceSample bark(TexturePoint spot, float across) {
    float grain = cloud(point_at(spot, across * 2 + 64, spot.v / 4), 9, 1, 5);
    SurfaceSample sample = dimmed(mottled(spot, ROOT, 0xb0a8c0, 0.3F, 0.2F), 0.9F + 0.2F * grain);
    sample.height += grain;
    return sample;
}

static SurfaceSample rooted(SurfaceSample sample, TexturePoint spot, int count) {
    for (int i = 0; i < count; i++) {
        float path = POST + (SIDE - POST) * fraction(0.618F * (float)i + 0.1F) +
                     (14 + 20 * white_noise(spot, i)) *
                         wave(spot.v / (170 + 200 * white_noise(spot, i + 20)) + white_noise(spot, i + 40));
        float radius = (3 + 8 * white_noise(spot, i + 60)) * (0.6F + spot.v / 300);
        if (fabsf(spot.u - path) < radius + 12) {
            sample = raised(sample, radius - fabsf(spot.u - path), radius,
                            dimmed(bark(spot, spot.u - path), 0.3F + 0.7F * (float)(i + 1) / (float)count));
        }
    }
    return sample;
}

static SurfaceSample root_wall(TexturePoint spot) {
    return fading_up(rooted(mottled(spot, 0x181428, 0x0c0814, 0, 0), spot, 21), spot);
}

/* Somebody whom the roots have taken. */
static SurfaceSample caught_face(SurfaceSample face, TexturePoint spot) {
    TexturePoint half = point_at(spot, fabsf(spot.u - MIDDLE), (spot.v - 140) * 0.66F);
    SurfaceSample skin = mottled(spot, 0xe0d8e8, ROOT, 0.3F, 0.3F);
    float holes =
        most(7 - distance_from(half, 13, -7 + half.u * 0.3F - 4), 8.5F - distance_from(half, 0, 18));
    skin = recessed(skin, holes, 3, dimmed(skin, 0.03F));
    return raised(face, 33 - distance_from(half, 0, 0) - 0.12F * half.v, 16, skin);
}

static SurfaceSample trunk(TexturePoint spot) {
    float twist = off_grid(spot.u + spot.v * 0.3F + 4 * cloud(spot, 0, 2, 1), 16);
    return fading_up(
        raised(dimmed(bark(spot, twist), 0.2F), 7.5F - fabsf(twist), 7, dimmed(bark(spot, twist), 0.8F)),
        spot);
}

/* Ash, which some wind has rippled. */
static SurfaceSample ash(TexturePoint spot) {
    float ripple = wave((spot.u + 2 * spot.v) / 51.2F + 1.1F * cloud(spot, 1, 1, 2));
    SurfaceSample sample = dimmed(mottled(spot, 0xa8a4b8, 0x84809c, 0.4F, 0), 0.9F + 0.16F * ripple);
    sample.height += 1.8F * ripple;
    return stained(sample, 0xe8d8ff, ease(1.05F, 1.25F, cloud(spot, 23, 29, 4)));
}

static SurfaceSample nothing(TexturePoint spot) {
    (void)spot;
    return (SurfaceSample){0};
}

static SurfaceSample facets(TexturePoint spot, int across, int down) {
    MasonryPiece piece = voronoi_stones(spot, across, down);
    float tone = white_noise(spot, piece.number + 9);
    Vec colour = vec_mix(rgb(0x6838b8), rgb(0xe8b0ff),
                         tone * tone * 0.8F + 0.25F * ease(0, 18, piece.inset) +
                             0.08F * cloud(spot, 5, 1, piece.number));
    return (SurfaceSample){vec_mix(colour, rgb(0xf0e0ff), 0.7F * ease(1.3F, 0, piece.inset)),
                           piece.inset * 0.9F, 1};
}

/* Crystal between ribs, as if in something's chest. */
static SurfaceSample geode_wall(TexturePoint spot) {
    SurfaceSample sample =
        facets(point_at(spot, fraction((spot.u + spot.v / 4) / SIDE) * (SIDE - 0.01F), spot.v), 8, 3);
    float across = fabsf(spot.u - MIDDLE);
    float radius = 11 * ease(10, 120, across);
    float rib = fabsf(off_grid(spot.v - (HALF_SPAN - across) * (HALF_SPAN - across) / 150 - 20, 58));
    return across < 22 ? sample
                       : raised(sample, radius - rib * (0.55F + across / 250), radius,
                                mottled(spot, 0xe0d8e0, ROOT, 0.2F, 0.4F));
}

static SurfaceSample watching(SurfaceSample face, TexturePoint spot) {
    return eye(eye(eye(face, spot, MIDDLE, 124, 0.95F), spot, MIDDLE, 58, 0.5F), spot, MIDDLE, 192, 0.5F);
}

static SurfaceSample spine(TexturePoint spot) {
    float joint = off_grid(spot.v - 20, 29);
    float inset = least(13.5F - fabsf(joint), 11 + joint * joint / 30 - fabsf(spot.u - POST / 2));
    return raised(mottled(spot, 0x201438, 0x100820, 0, 0), inset, 8,
                  mottled(spot, 0xe0d8e0, ROOT, 0.3F, 0.4F));
}

static SurfaceSample cracked_mirror(TexturePoint spot) {
    MasonryPiece piece = voronoi_stones(spot, 3, 3);
    SurfaceSample sample =
        dimmed(mottled(spot, 0x484068, 0x342c4c, 0, 1), 0.7F + 0.7F * white_noise(spot, piece.number + 3));
    return stained(stained(sample, 0x7848c8, 0.5F * ease(9, 0, piece.inset)), 0xe8d0ff,
                   ease(1.6F, 0.2F, piece.inset));
}

static SurfaceSample geode_roof(TexturePoint spot) {
    return dimmed(facets(spot, 7, 7), 0.5F);
}

/* A membrane, with a seam of teeth. */
static SurfaceSample toothed_door(TexturePoint spot) {
    float across = fabsf(spot.u - MIDDLE);
    float crease = wave(turns_about(spot, MIDDLE, 128) * 22 + 0.3F * cloud(spot, 2, 2, 1));
    SurfaceSample sample = dimmed(mottled(spot, 0xb05878, 0x783860, 0.4F, 0.7F), 0.85F + 0.2F * crease);
    sample.height += 2 * crease;
    float tooth = across * 0.36F - fabsf(off_grid(spot.v + (spot.u < MIDDLE ? 16.0F : 0), 32));
    sample = shadowed(sample, across, 44, 0.9F);
    return raised(sample, least(tooth, 36 - across), 6, mottled(spot, 0xf0e8e0, ROOT, 0.1F, 0.6F));
}

/* The last party to come this far sewed their cloaks into a tent. */
static SurfaceSample patchwork(TexturePoint spot) {
    static const uint32_t dyes[] = {0xb8a888, 0x8878b0, 0xa89878, 0x607898, 0x985858, 0x9890a0};
    MasonryPiece piece = courses(spot, 3, 3, 1);
    uint32_t dye = dyes[(size_t)(white_noise(spot, piece.number + 2) * 64) % COUNT_OF(dyes)];
    float fold = wave(spot.u / 42.7F + 0.4F * cloud(spot, 1, 1, 6));
    SurfaceSample sample = dimmed(mottled(spot, dye, dye, 0.1F, 0), 0.9F + 0.18F * fold);
    sample.height += 3 * fold;
    bool is_stitch = piece.inset < 4 && fabsf(off_grid(spot.u + spot.v, 9)) < 1.2F;
    return is_stitch ? stained(sample, 0xf0e8d0, 0.9F) : shadowed(sample, piece.inset, 4, 0.7F);
}

/* They counted the days. */
static SurfaceSample tally(SurfaceSample face, TexturePoint spot) {
    TexturePoint group = point_at(spot, off_grid(spot.u - MIDDLE, 52), off_grid(spot.v - 110, 44));
    float strokes =
        least(2 - fabsf(off_grid(group.u - 4 + group.v * 0.08F, 8)), inset_in_box(group, 0, 0, 15, 14));
    float inset = least(most(strokes, inset_in_rod(group, 0, 0, 19, -9, 1.8F)),
                        inset_in_box(spot, MIDDLE, 110, 78, 66));
    return stained(face, 0x141010, 0.9F * ease(-0.6F, 0.6F, inset + 0.6F * cloud(spot, 9, 9, 1)));
}

static SurfaceSample tent_pole(TexturePoint spot) {
    return raised(bark(spot, 0), POST / 2 - fabsf(spot.u - POST / 2), 12, bark(spot, spot.u));
}

static const Paint paint_root = {.colour = 0xa098b0, .gloss = 0.15F, .substance = SUBSTANCE_WOOD};

static void crystals(ModelSpace space, uint64_t key) {
    Paint amethyst = paint_of(SUBSTANCE_CRYSTAL, 0x9860e0);
    amethyst.glow = 0.22F;
    for (uint64_t i = 0; i < 5; i++) {
        ModelSpace shard =
            space_rolled(space_moved(space, VEC(0.05F * (float)i - 0.1F, 0, 0.04F + 0.08F * chance(key, i))),
                         0.3F * (float)i - 0.6F);
        float length = (i == 2 ? 0.24F : 0.07F) + 0.13F * chance(key, i + 5);
        add_cone(&shard, VEC(0, 0, 0), VEC(0, length, 0), 0.02F, 0.032F, amethyst);
        add_cone(&shard, VEC(0, length, 0), VEC(0, length + 0.07F, 0), 0.032F, 0, amethyst);
    }
}

/* They stir, though there is no wind. */
static void feelers(ModelSpace space, uint64_t key) {
    for (uint64_t i = 0; i < 3; i++) {
        ModelSpace joint = space_moved(space, VEC(0.6F * chance(key, i) - 0.3F, 0, 0.08));
        float length = 0.09F + 0.07F * chance(key, i + 3);
        for (int link = 0; link < 4; link++) {
            joint = space_rolled(joint, 0.4F * wave(space.plan->view.seconds * 0.15F + chance(key, i) * 3 -
                                                    0.17F * (float)link));
            add_cone(&joint, VEC(0, -0.005, 0), VEC(0, length, 0), 0.006F * (float)(4 - link),
                     0.006F * (float)(3 - link), paint_root);
            joint = space_moved(joint, VEC(0, length, 0));
        }
    }
}

static void lost_pack(ModelSpace space, uint64_t key) {
    space = space_moved(space, VEC(0.3F * chance(key, 0) - 0.15F, 0, 0.09));
    add_ovoid(&space, VEC(0, 0.09, 0), VEC(0.1, 0.11, 0.08), paint_leather);
    add_cone(&space, VEC(-0.12, 0.21, 0), VEC(0.12, 0.21, 0), 0.04F, 0.04F,
             paint_of(SUBSTANCE_CLOTH, 0x585078));
    add_cone(&space, VEC(0.18, 0, 0.08), VEC(0.22, 0.42, -0.07), 0.009F, 0.014F, paint_wood);
}

/* A dead tree, whose crown is lost in the dark. */
static void dead_tree(ModelSpace space, uint64_t key) {
    space = space_turned(space, TURN_RADIANS * chance(key, 1));
    add_cone(&space, VEC(0, 0, 0), VEC(0, 0.6, 0), 0.135F, 0.098F, paint_root);
    add_cone(&space, VEC(0, 0.6, 0), VEC(0, 0.8, 0), 0.098F, 0.094F, paint_of(SUBSTANCE_WOOD, 0x787088));
    add_cone(&space, VEC(0, 0.8, 0), VEC(0, 1, 0), 0.094F, 0.11F, paint_of(SUBSTANCE_WOOD, 0x484058));
    for (uint64_t i = 0; i < 3; i++) {
        ModelSpace side = space_turned(space, (float)i * TURN_RADIANS / 3 + chance(key, i + 2));
        add_cone(&side, VEC(0, 0.13, 0.06), VEC(0.04, -0.01, 0.32), 0.06F, 0.012F, paint_root);
        float fork = 0.52F + 0.16F * chance(key, i + 5);
        add_cone(&side, VEC(0.05, fork, 0), VEC(0.24, fork + 0.2F, 0.03), 0.042F, 0.024F, paint_root);
        add_cone(&side, VEC(0.23, fork + 0.19F, 0.03), VEC(0.46, 0.99, -0.1), 0.024F, 0.003F,
                 paint_of(SUBSTANCE_WOOD, 0x787088));
    }
}

/* One crystal has grown up, and one down, until they met. */
static void crystal_column(ModelSpace space, uint64_t key) {
    Paint amethyst = paint_of(SUBSTANCE_CRYSTAL, 0xb888f0);
    float waist = 0.4F + 0.25F * chance(key, 1);
    add_cone(&space, VEC(0, 0, 0), VEC(0, waist, 0), 0.16F, 0.092F, amethyst);
    add_cone(&space, VEC(0, waist, 0), VEC(0, 1, 0), 0.092F, 0.19F, amethyst);
    crystals(space_moved(space_turned(space, TURN_RADIANS * chance(key, 2)), VEC(0, 0, 0.07)), key);
}

const Decor decor_hollow = {
    .main_wall = {trunk, root_wall, caught_face},
    .second_wall = {trunk, glass_wall, great_eye},
    .vault_wall = {spine, geode_wall, watching},
    .camp_wall = {tent_pole, patchwork, tally},
    .door = toothed_door,
    .floor = ash,
    .ceiling = nothing,
    .vault_floor = cracked_mirror,
    .vault_ceiling = geode_roof,
    .camp_floor = ash,
    .camp_ceiling = nothing,
    .props = {{.model = feelers, .share = 0.2F},
              {.model = crystals, .share = 0.07F},
              {.model = lost_pack, .share = 0.02F}},
    .vault_props = {{.model = crystals, .share = 0.3F}},
    .camp_props = {{.model = lost_pack, .share = 0.25F}, {.model = crystals, .share = 0.2F}},
    .pillar = dead_tree,
    .vault_pillar = crystal_column,
    .air = {0.86F, 1, 1.5F},
    .gloom = 0x281c48};
