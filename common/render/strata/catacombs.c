/* The catacombs: shelves of the dead cut in yellow rock, walls of bones, tombs in black and red, and a
 * painted chapel to camp in. */
#include "common/render/decor.h"

#define TUFF 0xe0c898
#define DARK_TUFF 0xb8a078
#define TOMB_BLACK 0x504c58
#define TOMB_RED 0xd03428

static SurfaceSample tuff(TexturePoint spot) {
    SurfaceSample sample = mottled(spot, TUFF, DARK_TUFF, 1.1F, 0.08F);
    float chisel = cloud(point_at(spot, spot.u + spot.v, spot.v), 9, 2, 3);
    sample.height += chisel * 0.7F;
    return dimmed(sample, 1 + 0.07F * chisel);
}

static SurfaceSample old_bone(TexturePoint spot, int number) {
    return dimmed(mottled(spot, BONE, 0xb09c74, 0.2F, 0.35F), 0.7F + 0.35F * white_noise(spot, number));
}

static SurfaceSample long_bone(SurfaceSample sample, TexturePoint spot, float u, float v, float du,
                               float dv) {
    float length = hypotf(du, dv);
    float inset = inset_in_rod(spot, u, v, du, dv, 3.6F);
    for (int end = -1; end <= 1; end += 2) {
        inset = most(inset, inset_in_rod(spot, u + du * (float)end, v + dv * (float)end, dv / length * 3.5F,
                                         -du / length * 3.5F, 4.6F));
    }
    return raised(sample, inset, 4, old_bone(spot, (int)v));
}

/* `spot` counts v from the shelf that the body lies on. */
static SurfaceSample remains(TexturePoint spot, int shelf) {
    SurfaceSample sample = dimmed(tuff(spot), 0.2F);
    float along = (spot.u - MIDDLE) * (shelf % 2 ? -1.0F : 1);
    TexturePoint laid = point_at(spot, along, spot.v);
    if (shelf == 1) {
        SurfaceSample linen = mottled(spot, 0xc8bca0, 0x887860, 0.2F, 0);
        linen = dimmed(linen, 0.85F + 0.15F * wave((along + spot.v * 0.6F) / 9));
        float girth = 11 + 4 * ease(60, -30, along);
        return raised(sample,
                      most(inset_in_rod(laid, 14, -girth, 54, 0, girth), 13 - distance_from(laid, -66, -14)),
                      10, linen);
    }
    for (int rib = 0; rib < 6; rib++) {
        float height = 11 - 0.5F * (float)((rib - 2) * (rib - 2));
        sample = raised(sample, inset_in_rod(laid, -36 + 8 * (float)rib, -height, 2.5F, height - 2, 2), 2,
                        old_bone(spot, rib));
    }
    sample = long_bone(sample, laid, 46, -8, 26, 2);
    return skull(sample, spot, along + 64, spot.v + 20, 0.8F);
}

static SurfaceSample shelved_wall(TexturePoint spot) {
    int shelf = MIN((int)(most(spot.v - 14, 0) / 76), 2);
    float middle = 52 + 76 * (float)shelf;
    float inset = inset_in_rod(spot, MIDDLE, middle + 8, 60, 0, 33) + 2 * cloud(spot, 3, 3, shelf);
    inset = least(inset, middle + 22 - spot.v);
    SurfaceSample back = remains(point_at(spot, spot.u, spot.v - middle - 21), shelf);
    back = shadowed(back, spot.v - middle + 25, 22, 0.8F);
    return recessed(tuff(spot), inset, 3, back);
}

/* The lowest shelves are still sealed, under a slab with an inscription. */
static SurfaceSample epitaph(SurfaceSample face, TexturePoint spot) {
    SurfaceSample slab = marble(spot, 0xd8d0bc, 0x807868);
    bool is_line = fabsf(off_grid(spot.v - 150, 18)) < 5 && inset_in_box(spot, MIDDLE, 177, 70, 38) > 0;
    int letter = (int)(spot.u / 4) * 5 + (int)(spot.v / 3.6F) * (int)(spot.u / 12);
    slab = stained(slab, 0x701810,
                   is_line && fraction(spot.u / 12) < 0.7F && white_noise(spot, letter) > 0.35F ? 0.85F : 0);
    slab = skull(slab, spot, spot.u - MIDDLE, spot.v - 117, 0.6F);
    return raised(face, inset_in_box(spot, MIDDLE, 164, 98, 68) + cloud(spot, 3, 3, 5), 4, slab);
}

/* The ends of long bones, stacked like firewood, between courses of skulls. */
static SurfaceSample ossuary_wall(TexturePoint spot) {
    int row = (int)(spot.v / 11);
    float u = spot.u + white_noise(spot, row) * 19;
    int number = (int)(u / 19) * 3 + row * 17;
    TexturePoint end = point_at(spot, off_grid(u - 9.5F, 19),
                                off_grid(spot.v - 5.5F, 11) + 2 * white_noise(spot, number) - 1);
    SurfaceSample gap = mottled(spot, 0x20180c, 0x140c08, 0, 0);
    float knuckles = 5.4F - distance_from(point_at(end, fabsf(end.u), end.v), 3.8F, 0);
    SurfaceSample sample = raised(gap, knuckles, 4.5F, dimmed(old_bone(spot, number), 0.8F));
    float course = off_grid(spot.v - 44, 84);
    if (fabsf(course) > 17) {
        return shadowed(sample, fabsf(course) - 17, 8, 0.6F);
    }
    number = (int)((spot.u - POST) / 28) + (int)(spot.v / 84) * 9;
    float du = off_grid(spot.u - POST - 14, 28);
    float tilt = (white_noise(spot, number) - 0.5F) * 0.5F;
    return dimmed(skull(gap, spot, du + course * tilt, course + 3 - du * tilt, 0.76F),
                  0.85F + 0.3F * white_noise(spot, number + 5));
}

static SurfaceSample crossed_bones(SurfaceSample face, TexturePoint spot) {
    face =
        recessed(face, 66 - distance_from(spot, MIDDLE, 128), 12, mottled(spot, 0x501810, 0x28100c, 0.5F, 0));
    face = long_bone(long_bone(face, spot, MIDDLE, 146, 42, 22), spot, MIDDLE, 146, 42, -22);
    return skull(face, spot, spot.u - MIDDLE, spot.v - 108, 1.45F);
}

static SurfaceSample hewn_post(TexturePoint spot) {
    float side = POST / 2 - fabsf(spot.u - POST / 2);
    return shadowed(tuff(spot), side, 6, 0.4F);
}

static SurfaceSample block_post(TexturePoint spot) {
    MasonryPiece piece = {least(POST / 2 + 2 - fabsf(spot.u - POST / 2), fabsf(off_grid(spot.v, 42.7F))),
                          (int)(spot.v / 42.7F)};
    return stone(spot, piece, TUFF, DARK_TUFF, 6, 0.9F);
}

/* Beaten earth, with a gravestone let into it and splinters of bone. */
static SurfaceSample earth_floor(TexturePoint spot) {
    SurfaceSample sample = mottled(spot, 0xb8a07c, 0x88745c, 1.3F, 0);
    MasonryPiece pebble = voronoi_stones(spot, 14, 14);
    if (white_noise(spot, pebble.number + 7) > 0.84F) {
        sample = raised(sample, pebble.inset - 3, 3, mottled(spot, 0xa09480, 0x807460, 0.4F, 0));
    }
    float inset = inset_in_box(spot, 112, 136, 46, 78) + 3 * cloud(spot, 2, 2, 4);
    SurfaceSample slab = stone(spot, (MasonryPiece){inset + 1, 3}, 0xa8a090, 0x989080, 3, 0.6F);
    slab = dimmed(slab, 1 - 0.5F * ease(2.5F, 0.5F, fabsf(inset_in_arch(spot, 112, 104, 32, 198))));
    float bare = ease(0, 2, inset) * ease(-0.5F, -0.1F, cloud(spot, 1, 1, 9));
    sample =
        (SurfaceSample){vec_mix(sample.colour, slab.colour, bare), mix(sample.height, slab.height, bare), 0};
    return long_bone(sample, spot, 212, 50, 11, 17);
}

static SurfaceSample sooty_roof(TexturePoint spot) {
    SurfaceSample sample = tuff(spot);
    sample.height += 5 * cloud(spot, 2, 2, 11);
    float crack = ease(1.4F, 0, voronoi_stones(spot, 2, 2).inset + cloud(spot, 3, 3, 6) * 2);
    return dimmed(stained(sample, 0x30281c, 0.6F * ease(-0.4F, 0.8F, cloud(spot, 1, 1, 13))),
                  0.8F - 0.4F * crack);
}

/* Two arcs that meet in a point. */
static float inset_in_lancet(TexturePoint spot, float u, float spring, float half_width, float sill) {
    TexturePoint half = point_at(spot, fabsf(spot.u - u), spot.v);
    return least(2 * half_width - distance_from(half, -half_width, most(spot.v, spring)), sill - spot.v);
}

static SurfaceSample black_ashlar(TexturePoint spot) {
    SurfaceSample sample = stone(spot, courses(spot, 4, 8, 0), 0x706878, TOMB_BLACK, 3, 0.3F);
    sample.gloss *= 2;
    return sample;
}

static SurfaceSample ivory(TexturePoint spot) {
    return marble(spot, 0xe4dac0, 0x988868);
}

static SurfaceSample tomb_wall(TexturePoint spot) {
    TexturePoint half = point_at(spot, fabsf(spot.u - MIDDLE), spot.v);
    float inset = inset_in_lancet(half, 53, 96, 38, 198);
    float fold = wave(spot.u / 13 + 0.2F * cloud(spot, 2, 1, 2));
    SurfaceSample drape = dimmed(mottled(spot, TOMB_RED, 0xa82420, 0, 0.1F), 0.85F + 0.3F * fold);
    drape.height = 2 * fold;
    SurfaceSample sample = recessed(black_ashlar(spot), inset, 16, drape);
    sample = raised(sample, 4.5F - fabsf(inset + 3), 4, ivory(spot));
    sample = skull(sample, spot, off_grid(spot.u - MIDDLE, 32), spot.v - 222, 0.5F);
    return sample;
}

static SurfaceSample effigy(SurfaceSample face, TexturePoint spot) {
    TexturePoint half = point_at(spot, fabsf(spot.u - MIDDLE), spot.v);
    float inset = inset_in_lancet(half, 0, 112, 58, 240);
    face = recessed(black_ashlar(spot), inset, 22, mottled(spot, TOMB_RED, 0x601414, 0.2F, 0));
    face = raised(face, 5 - fabsf(inset + 4), 4, ivory(spot));
    face = inlay(face, spot, 2.5F - fabsf(distance_from(half, 0, 74) - 29), GOLD);
    SurfaceSample robe = dimmed(ivory(spot), 0.85F + 0.15F * wave(half.u / (5 + spot.v * 0.025F)));
    face =
        raised(face, least(inset_in_rod(half, 0, 180, 0, 62, 34 - spot.v * 0.035F), 236 - spot.v), 14, robe);
    face = skull(raised(face, 22 - distance_from(half, 0, 76), 8, dimmed(ivory(spot), 0.7F)), spot, half.u,
                 spot.v - 76, 0.8F);
    face = inlay(face, spot, most(inset_in_box(half, 0, 180, 3, 50), inset_in_box(half, 0, 148, 16, 2.5F)),
                 GOLD);
    return raised(face, inset_in_rod(half, 15, 128, 11, -9, 5.5F), 5, ivory(spot));
}

static SurfaceSample tomb_post(TexturePoint spot) {
    SurfaceSample shafts =
        raised(black_ashlar(spot), 5 - fabsf(off_grid(spot.u - POST / 2, 10.5F)), 5, ivory(spot));
    return inlay(shafts, spot, 4 - fabsf(fabsf(spot.v - 140) - 92), GOLD);
}

static SurfaceSample tomb_floor(TexturePoint spot) {
    float across = fabsf(spot.u - SIDE / 2);
    float along = fabsf(spot.v - SIDE / 2);
    float inset = 104 - across - along;
    SurfaceSample sample = inset > 0 ? marble(spot, 0xb03c30, 0xe0a080) : marble(spot, 0x5c5868, 0xa098a8);
    sample = shadowed(sample, SIDE / 2 - most(across, along), 3, 0.8F);
    float petal = 17 - distance_from(point_at(spot, most(across, along), least(across, along)), 20, 0);
    return inlay(sample, spot, most(2.5F - fabsf(inset), 1.8F - fabsf(petal)), 0xc8bca0);
}

static SurfaceSample tomb_roof(TexturePoint spot) {
    float across = fabsf(spot.u - SIDE / 2);
    float along = fabsf(spot.v - SIDE / 2);
    float rib = least(fabsf(across - along) * 0.7F, SIDE / 2 - most(across, along));
    SurfaceSample sample =
        raised(shadowed(black_ashlar(spot), rib, 40, 0.6F), 7 - rib, 7, dimmed(ivory(spot), 0.8F));
    return inlay(sample, spot, 16 - hypotf(across, along), GOLD);
}

static SurfaceSample crypt_door(TexturePoint spot) {
    TexturePoint half = point_at(spot, fabsf(spot.u - MIDDLE), spot.v);
    SurfaceSample sample = wood(spot, planks(half, 28), 0xa06840);
    sample = strapped(sample, spot, spot.v < SIDE / 2 ? 48 : 208, IRON);
    sample = inlay(sample, spot, 3 - fabsf(distance_from(half, 44, 150) - 15), GOLD);
    return skull(sample, spot, half.u - 44, spot.v - 116, 0.9F);
}

/* A skeleton, arm in arm with its neighbours. `spot` counts from its hips, and it kicks toward `lead`. */
static float inset_in_dancer(TexturePoint spot, float lead) {
    TexturePoint side = point_at(spot, spot.u * lead, spot.v);
    TexturePoint half = point_at(spot, fabsf(spot.u), spot.v);
    float ribs =
        least(inset_in_rod(half, 0, -21, 0, 2, 9.5F), 1.3F - fabsf(off_grid(spot.v - half.u / 4, 5)));
    const float bones[] = {
        ribs,
        inset_in_rod(half, 0, -18, 0, 18, 1.6F),
        inset_in_rod(half, 4, -1, 2.5F, -2, 3),
        inset_in_rod(half, 16, -23, 7, 7, 1.8F),
        inset_in_rod(half, 30, -24, 7, -8, 1.6F),
        inset_in_rod(side, -6, 12, -2, 10, 2),
        inset_in_rod(side, -6, 33, 2, 10, 1.7F),
        inset_in_rod(side, -1, 44, 4, 0, 1.7F),
        inset_in_rod(side, 14, 5, 10, 3, 2),
        inset_in_rod(side, 21, 19, -3, 10, 1.7F),
        inset_in_rod(side, 22, 31, 4, 1.5F, 1.7F),
    };
    float inset = bones[0];
    for (size_t i = 1; i < COUNT_OF(bones); i++) {
        inset = most(inset, bones[i]);
    }
    return inset;
}

static SurfaceSample limewash(TexturePoint spot) {
    return mottled(spot, 0xb4b4b0, 0x909490, 0.25F, 0);
}

/* The dance of death is painted on plaster that has begun to fall. */
static SurfaceSample chapel_wall(TexturePoint spot) {
    const float pitch = 2 * HALF_SPAN / 3;
    float beyond_band = fabsf(spot.v - 104) - 58;
    SurfaceSample fresco = limewash(spot);
    fresco = stained(fresco, 0x204078, 0.9F * ease(1, -1, beyond_band));
    fresco = stained(fresco, 0x983020, 0.85F * ease(3.5F, 2.5F, fabsf(beyond_band - 5)));
    TexturePoint hips = point_at(spot, off_grid(spot.u - MIDDLE, pitch), spot.v - 112);
    float lead = fabsf(spot.u - MIDDLE) < pitch / 2 ? -1 : 1;
    fresco = stained(fresco, BONE, 0.9F * ease(-0.6F, 0.6F, inset_in_dancer(hips, lead)));
    fresco = skull(fresco, spot, hips.u + (hips.v + 47) * lead * 0.2F, hips.v + 47, 0.5F);
    SurfaceSample masonry = stone(spot, courses(spot, 4, 8, 0.3F), 0x988c78, 0x78705c, 4, 0.7F);
    float plastered = least(190 - spot.v, 30 * (0.62F - cloud(spot, 1, 1, 17)) + 3 * cloud(spot, 4, 4, 3));
    return raised(raised(masonry, plastered, 2, fresco), 4 - fabsf(spot.v - 192), 3, limewash(spot));
}

/* A window to nowhere, with a wheel of bones for its tracery. */
static SurfaceSample bone_rose(SurfaceSample face, TexturePoint spot) {
    float radius = distance_from(spot, MIDDLE, 104);
    face = recessed(face, 76 - radius, 10, mottled(spot, 0x882018, 0x481010, 0.3F, 0.2F));
    float spoke = off_grid(turns_about(spot, MIDDLE, 104), 1.0F / 12) * TURN_RADIANS * radius;
    face = long_bone(face, point_at(spot, spoke, radius), 0, 48, 0, 19);
    face = raised(face, 5 - fabsf(radius - 78), 4, ivory(spot));
    return skull(face, spot, spot.u - MIDDLE, spot.v - 100, 1.05F);
}

static SurfaceSample chapel_post(TexturePoint spot) {
    SurfaceSample shaft =
        raised(dimmed(limewash(spot), 0.5F), POST / 2 - 2 - fabsf(spot.u - POST / 2), 9, limewash(spot));
    shaft = stained(shaft, 0x702820, 0.85F * ease(58, 60, spot.v) * ease(186, 184, spot.v));
    return skull(shaft, spot, spot.u - POST / 2, spot.v - 34, 0.8F);
}

/* It is paved with the gravestones of those who could pay to lie indoors. */
static SurfaceSample ledger_floor(TexturePoint spot) {
    TexturePoint slab =
        point_at(spot, off_grid(spot.u - SIDE / 6, SIDE / 3),
                 off_grid(spot.v + (float)((int)(spot.u * 3 / SIDE) % 2) * SIDE / 4, SIDE / 2));
    float inset = inset_in_box(slab, 0, 0, SIDE / 6, SIDE / 4);
    SurfaceSample sample =
        stone(spot, (MasonryPiece){inset, (int)(spot.u * 3 / SIDE) * 5}, 0x8c9094, 0x6c747c, 3, 0.4F);
    bool is_letter = slab.v > 0 && inset > 16 && fabsf(off_grid(slab.v, 13)) < 3 &&
                     white_noise(spot, (int)(spot.u / 3) * 7 + (int)(slab.v / 13 + 0.5F) * 31) > 0.4F;
    sample = dimmed(sample, is_letter ? 0.55F : 1 - 0.4F * ease(2, 0.5F, fabsf(inset - 9)));
    return inlay(sample, spot,
                 most(inset_in_box(slab, 0, -27, 2.5F, 18), inset_in_box(slab, 0, -33, 12, 2.5F)), 0xa88848);
}

/* A night sky between ribs, for those who will not see another. */
static SurfaceSample starry_roof(TexturePoint spot) {
    float across = fabsf(spot.u - SIDE / 2);
    float along = fabsf(spot.v - SIDE / 2);
    float rib = SIDE / 2 - most(across, along);
    SurfaceSample sky = shadowed(mottled(spot, 0x2850b0, 0x1c3888, 0.2F, 0), rib, 50, 0.6F);
    float star = sqrtf(fabsf(off_grid(spot.u + spot.v, 64))) + sqrtf(fabsf(off_grid(spot.u - spot.v, 64)));
    return raised(inlay(sky, spot, 2 * (3.4F - star), GOLD), 9 - rib, 8, limewash(spot));
}

static void loose_skull(ModelSpace space) {
    add_ovoid(&space, VEC(0, 0.042, 0), VEC(0.036, 0.036, 0.042), paint_bone);
    add_box(&space, VEC(0, 0.014, 0.022), VEC(0.019, 0.014, 0.016), paint_bone);
    for (int side = -1; side <= 1 && space_is_close(&space); side += 2) {
        add_ball(&space, VEC(0.015F * (float)side, 0.04, 0.031), 0.0105F, paint_void);
    }
}

static void bone_heap(ModelSpace space, uint64_t key) {
    for (uint64_t i = 0; i < 4; i++) {
        Vec middle = VEC(0.5F * chance(key, i) - 0.25F, 0.012F + 0.008F * (float)i, 0.09);
        Vec reach = VEC(0.08, 0.004, 0.12F * chance(key, i + 4) - 0.06F);
        add_cone(&space, vec_sub(middle, reach), vec_add(middle, reach), 0.012F, 0.008F, paint_bone);
        add_ball(&space, vec_sub(middle, reach), 0.018F, paint_bone);
    }
    for (uint64_t i = 0; i < 3; i++) {
        Vec place = VEC(0.04F * (float)i + 0.3F * chance(key, 9) - 0.2F, i == 1 ? 0.062 : 0, 0.06);
        loose_skull(space_turned(space_moved(space, place), 1.4F * chance(key, i + 10) - 0.7F));
    }
}

static void urns(ModelSpace space, uint64_t key) {
    for (uint64_t i = 0; i < 2; i++) {
        ModelSpace urn =
            space_scaled(space_moved(space, VEC(0.17F * (float)i - 0.3F * chance(key, 0), 0, 0.1)),
                         i ? 0.7F : 0.95F + 0.2F * chance(key, 1));
        Paint clay = paint_of(SUBSTANCE_STONE, i ? 0x905838 : 0xb06838);
        add_cone(&urn, VEC(0, 0, 0), VEC(0, 0.1, 0), 0.035F, 0.07F, clay);
        add_ovoid(&urn, VEC(0, 0.15, 0), VEC(0.082, 0.095, 0.082), paint_striped(clay, VEC(0, 2, 0)));
        add_cone(&urn, VEC(0, 0.23, 0), VEC(0, 0.29, 0), 0.028F, 0.045F, clay);
    }
}

static void candles(ModelSpace space, uint64_t key) {
    Paint wax = {.colour = 0xe8d8a8, .gloss = 0.3F, .glow = 0.3F};
    add_ovoid(&space, VEC(0, 0, 0.08), VEC(0.15, 0.012, 0.07), wax);
    for (uint64_t i = 0; i < 4; i++) {
        Vec top =
            VEC(0.065F * (float)i - 0.1F, 0.05F + 0.11F * chance(key, i), 0.05F + 0.06F * chance(key, i + 4));
        add_cone(&space, VEC(top.x, 0, top.z), top, 0.015F, 0.012F, wax);
        add_flame(&space, top, 0.012F, chance(key, i));
    }
}

static void sarcophagus(ModelSpace space, uint64_t key) {
    Paint lid = paint_of(SUBSTANCE_STONE, 0xd0c8b0);
    space = space_turned(space_moved(space, VEC(0, 0, 0.1)), key % 2 ? TURN_RADIANS / 2 : 0);
    add_box(&space, VEC(0, 0.08, 0), VEC(0.33, 0.08, 0.085),
            paint_striped(paint_of(SUBSTANCE_STONE, 0x605860), VEC(3, 0, 0)));
    add_box(&space, VEC(0, 0.175, 0), VEC(0.35, 0.016, 0.098), lid);
    add_ovoid(&space, VEC(0.04, 0.2, 0), VEC(0.25, 0.042, 0.062), lid);
    add_ball(&space, VEC(-0.25, 0.225, 0), 0.038F, lid);
    add_cone(&space, VEC(-0.09, 0.23, 0), VEC(-0.11, 0.285, 0), 0.024F, 0.005F, lid);
}

static void spade(ModelSpace space, uint64_t key) {
    ModelSpace shaft = space_tipped(
        space_rolled(space_moved(space, VEC(0.4F * chance(key, 0) - 0.2F, 0, 0.14)), 0.1F), -0.22F);
    add_ovoid(&shaft, VEC(0, 0.08, 0), VEC(0.055, 0.09, 0.007), paint_steel);
    add_cone(&shaft, VEC(0, 0.12, 0), VEC(0, 0.56, 0), 0.011F, 0.011F, paint_wood);
    add_cone(&shaft, VEC(-0.04, 0.56, 0), VEC(0.04, 0.56, 0), 0.011F, 0.011F, paint_wood);
}

const Decor decor_catacombs = {
    .main_wall = {hewn_post, shelved_wall, epitaph},
    .second_wall = {block_post, ossuary_wall, crossed_bones},
    .vault_wall = {tomb_post, tomb_wall, effigy},
    .camp_wall = {chapel_post, chapel_wall, bone_rose},
    .door = crypt_door,
    .floor = earth_floor,
    .ceiling = sooty_roof,
    .vault_floor = tomb_floor,
    .vault_ceiling = tomb_roof,
    .camp_floor = ledger_floor,
    .camp_ceiling = starry_roof,
    .props = {{.model = bone_heap, .share = 0.07F},
              {.model = urns, .share = 0.04F},
              {.model = candles, .share = 0.02F, .lamp = {0.8F, 0.45F, 0.15F}}},
    .vault_props = {{.model = sarcophagus, .share = 0.25F},
                    {.model = candles, .share = 0.1F, .lamp = {0.8F, 0.45F, 0.15F}}},
    .camp_props = {{.model = spade, .share = 0.12F},
                   {.model = urns, .share = 0.15F},
                   {.model = candles, .share = 0.25F, .lamp = {0.5F, 0.3F, 0.1F}}},
    .air = {1, 0.98F, 0.95F},
    .gloom = 0x303450};
