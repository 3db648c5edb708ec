/* The cistern: wet brick and green tile, columns standing in water, and baths of white and blue mosaic. */
#include "common/render/decor.h"

#define VERDIGRIS 0x58a890
#define PALE_STONE 0xb0bcb4
#define LAPIS 0x2858a8

/* The height to which the water has sometimes risen. */
#define TIDE_LINE 168

static SurfaceSample wet(SurfaceSample sample, TexturePoint spot) {
    float below = spot.v - TIDE_LINE + 5 * cloud(spot, 2, 0, 3);
    float streak = ease(0.1F, 0.9F, cloud(point_at(spot, spot.u, spot.v / 8), 5, 1, 8));
    sample = stained(dimmed(sample, 1 - 0.45F * streak), 0xd8e0d0, 0.4F * ease(4, 0, fabsf(below)));
    sample.gloss = most(sample.gloss * 1.5F, streak);
    if (below > 0) {
        sample.colour = vec_mul(sample.colour, VEC(0.6, 0.8, 0.68));
        sample = mossy(sample, spot, below / 110);
        sample.gloss = most(sample.gloss, 0.7F);
    }
    return sample;
}

static SurfaceSample blue_brick(TexturePoint spot) {
    return stone(spot, courses(spot, 8, 22, 0.1F), 0x98bcbc, 0x709098, 2.5F, 0.5F);
}

static SurfaceSample arched_wall(TexturePoint spot) {
    float inset = inset_in_arch(spot, MIDDLE, 122, 82, 2 * SIDE);
    SurfaceSample sample = recessed(blue_brick(spot), inset, 30, dimmed(blue_brick(spot), 0.72F));
    if (inset < 0 && inset > -24) {
        float along = spot.v < 122 ? turns_about(spot, MIDDLE, 122) * -560 : spot.v - 122;
        MasonryPiece piece = {least(12 - fabsf(inset + 12), fabsf(off_grid(along, 280.0F / 11))),
                              (int)(along / (280.0F / 11)) + 9};
        sample = stone(spot, piece, PALE_STONE, 0x90a09c, 4, 0.6F);
        sample.height += 3;
    }
    return wet(sample, spot);
}

/* A culvert behind a grating, with the slime that has run from it. */
static SurfaceSample culvert(SurfaceSample face, TexturePoint spot) {
    float inset = 42 - distance_from(spot, MIDDLE, 124);
    float slime = ease(30, 10, fabsf(spot.u - MIDDLE) + 9 * cloud(spot, 6, 0, 1)) * (spot.v > 124);
    face = recessed(stained(face, 0x387840, 0.7F * slime), inset, 8, mottled(spot, 0x081010, 0x040808, 0, 0));
    face = inlay(face, spot, least(inset, 2.6F - fabsf(off_grid(spot.u - MIDDLE, 15))), 0x508070);
    return raised(face, 6 - fabsf(inset + 4), 6, mottled(spot, VERDIGRIS, 0x887040, 0.3F, 0.8F));
}

/* Positive within a line of breaking waves, 20 texels high and centred on `v`. */
static float inset_in_waves(TexturePoint spot, float v) {
    TexturePoint curl = point_at(spot, off_grid(spot.u, 28), spot.v - v);
    float crest = least(10 - distance_from(curl, 0, 2), distance_from(curl, 6, 3) - 6);
    return most(crest, least(curl.v - 6, 13 - curl.v));
}

static SurfaceSample tiled_wall(TexturePoint spot) {
    MasonryPiece piece = tiles(point_at(spot, spot.u - POST, spot.v), 28);
    bool is_frieze = spot.v > 56 && spot.v < 84;
    SurfaceSample sample = stone(spot, (MasonryPiece){piece.inset + 0.4F, piece.number},
                                 is_frieze ? 0xe0e8e0 : 0x48b0a0, is_frieze ? 0xd0d8d0 : 0x308890, 3, 0.1F);
    sample = stained(sample, 0x184878, is_frieze ? 0.9F * ease(-0.7F, 0.7F, inset_in_waves(spot, 70)) : 0);
    sample.gloss = 1;
    if (white_noise(spot, piece.number + 3) > 0.88F) {
        sample = recessed(sample, piece.inset, 6, mottled(spot, 0x686c64, 0x484c48, 1, 0));
    }
    return wet(sample, spot);
}

static SurfaceSample bronze(TexturePoint spot) {
    return mottled(spot, VERDIGRIS, 0x98804c, 0.25F, 0.8F);
}

static SurfaceSample spoked_wheel(SurfaceSample face, TexturePoint spot, float u, float v) {
    float radius = distance_from(spot, u, v);
    float spoke = fabsf(off_grid(turns_about(spot, u, v) * 6, 1)) * radius;
    return raised(face, most(most(5 - fabsf(radius - 34), 9 - radius), least(3 - spoke, 34 - radius)), 4,
                  mottled(spot, 0xc09050, 0x906838, 0.2F, 0.9F));
}

static SurfaceSample sluice_wheel(SurfaceSample face, TexturePoint spot) {
    face = raised(face, 13 - fabsf(spot.u - MIDDLE), 13, bronze(spot));
    face = raised(face, least(18 - fabsf(spot.u - MIDDLE), 5 - fabsf(fabsf(spot.v - 128) - 80)), 5,
                  bronze(spot));
    return spoked_wheel(face, spot, MIDDLE, 128);
}

static SurfaceSample round_post(TexturePoint spot) {
    SurfaceSample shaft = mottled(spot, PALE_STONE, 0x889894, 0.4F, 0.5F);
    shaft = raised(dimmed(shaft, 0.5F), POST / 2 - fabsf(spot.u - POST / 2), 14, shaft);
    return wet(raised(shaft, 4 - fabsf(fabsf(fabsf(spot.v - SIDE / 2) - 106) - 6), 4,
                      mottled(spot, PALE_STONE, PALE_STONE, 0.3F, 0.5F)),
               spot);
}

/* Each cell is one raised stand of paving, so that beside water it reads as a quay. */
static SurfaceSample quay(TexturePoint spot) {
    float edge = inset_in_box(spot, SIDE / 2, SIDE / 2, SIDE / 2, SIDE / 2);
    MasonryPiece piece = edge < 30 ? tiles(spot, 64) : voronoi_stones(spot, 7, 7);
    piece.inset = least(piece.inset, fabsf(edge - 30));
    SurfaceSample sample = stone(spot, piece, edge < 30 ? 0xa8b4ac : 0x8c9c98, 0x788888, 5, 0.5F);
    return shadowed(mossy(sample, spot, -0.1F), edge, 7, 0.7F);
}

/* Light gathers in a net of lines where the ripples focus it. */
static SurfaceSample water(TexturePoint spot, float phase) {
    float u = spot.u / SIDE;
    float v = spot.v / SIDE;
    float sway_u = 5 * wave(2 * v + u + phase) + 2.5F * wave(5 * v - 2 * u - phase);
    float sway_v = 5 * wave(2 * u - v + phase + 0.3F) + 2.5F * wave(4 * u + 3 * v - phase);
    TexturePoint bent = point_at(spot, fraction(u + sway_u / SIDE) * (SIDE - 0.01F),
                                 fraction(v + sway_v / SIDE) * (SIDE - 0.01F));
    MasonryPiece mesh = voronoi_stones(bent, 5, 5);
    float swell = 0.5F + 0.25F * wave(u + 2 * v + phase) + 0.25F * wave(3 * u - v - phase);
    Vec deep = vec_mix(rgb(0x0c3c54), rgb(0x187080), 0.6F * swell + 0.4F * ease(16, 0, mesh.inset));
    return (SurfaceSample){
        vec_mix(deep, rgb(0x98e8e0), ease(2.6F, 0, mesh.inset) * (0.1F + 0.6F * swell * swell)), 0, 1};
}

/* Rings of brick, in a shallow dome over each cell. */
static SurfaceSample domed_roof(TexturePoint spot) {
    float radius = distance_from(spot, SIDE / 2, SIDE / 2);
    int ring = (int)(radius / 13);
    float along = (turns_about(spot, SIDE / 2, SIDE / 2) + 0.5F) * (float)(3 * ring + 2);
    MasonryPiece piece = {least(fabsf(off_grid(radius, 13)), fabsf(off_grid(along, 1)) * 27),
                          ring * 11 + (int)along};
    SurfaceSample sample = stone(spot, piece, 0x789090, 0x587078, 2.5F, 0.5F);
    float edge = inset_in_box(spot, SIDE / 2, SIDE / 2, SIDE / 2, SIDE / 2);
    return raised(
        dimmed(sample, 0.4F + 0.5F * ease(0, 130, radius)), 13 - edge, 6,
        stone(spot, tiles(point_at(spot, spot.u + 16, spot.v + 16), 32), 0x94a4a0, 0x80908c, 3, 0.5F));
}

/* Every tessera has one colour, which `picture` gives for its middle. */
static SurfaceSample mosaic(TexturePoint spot, uint32_t (*picture)(TexturePoint spot)) {
    MasonryPiece piece = tiles(spot, 4);
    uint32_t colour =
        picture(point_at(spot, spot.u - off_grid(spot.u - 2, 4), spot.v - off_grid(spot.v - 2, 4)));
    float tone = (0.72F + 0.24F * white_noise(spot, piece.number)) * (piece.inset < 1 ? 0.9F : 1);
    return (SurfaceSample){vec_scale(rgb(colour), tone), 0.5F * white_noise(spot, piece.number + 1), 0.9F};
}

static uint32_t scales_picture(TexturePoint spot) {
    int row = (int)(spot.v / 16);
    float radius = hypotf(off_grid(spot.u + (float)(row % 2) * 16, 32), spot.v - (float)row * 16);
    if (radius > 17) {
        radius =
            hypotf(off_grid(spot.u + (float)(1 - row % 2) * 16, 32), spot.v - (float)row * 16 - 16) * 0.6F;
    }
    return radius > 13 ? 0xd8e8e8 : radius > 8 ? 0x3890c0 : LAPIS;
}

static uint32_t bath_picture(TexturePoint spot) {
    if (spot.v > 172) {
        return scales_picture(spot);
    }
    bool is_blue = inset_in_waves(point_at(spot, spot.u / 2, spot.v / 2), 21) > 0;
    return fabsf(spot.v - 166) < 5 || fabsf(spot.v - 72) < 3 ? GOLD : is_blue ? LAPIS : 0xe8ece4;
}

static SurfaceSample bath_wall(TexturePoint spot) {
    float streak = ease(0.2F, 1, cloud(point_at(spot, spot.u, spot.v / 8), 4, 1, 8));
    return stained(mosaic(spot, bath_picture), 0x487860, 0.5F * streak);
}

static SurfaceSample scallop(SurfaceSample face, TexturePoint spot) {
    float turns = turns_about(spot, MIDDLE, 158);
    float rib = fabsf(off_grid(turns * 22, 1));
    SurfaceSample shell = dimmed(mottled(spot, GOLD, 0xd8a060, 0, 1), 1.1F - rib);
    shell.height = -8 * rib * rib;
    float inset = least(74 - 16 * rib * rib - distance_from(spot, MIDDLE, 158),
                        158 - spot.v - 0.3F * fabsf(spot.u - MIDDLE));
    return raised(face, most(inset, inset_in_box(spot, MIDDLE, 153, 20, 7)), 4, shell);
}

static SurfaceSample bath_post(TexturePoint spot) {
    SurfaceSample shaft = marble(spot, 0xe0e8e4, 0x7898a0);
    shaft = raised(dimmed(shaft, 0.7F), 7 - fabsf(off_grid(spot.v + spot.u, 16)), 5, shaft);
    return inlay(shaft, spot, 6 - fabsf(fabsf(spot.v - SIDE / 2) - 112), GOLD);
}

static uint32_t rosette_picture(TexturePoint spot) {
    float radius = distance_from(spot, SIDE / 2, SIDE / 2);
    float point = fabsf(off_grid(turns_about(spot, SIDE / 2, SIDE / 2) * 8, 1));
    bool is_blue = fabsf(radius - 96) < 8 || radius + point * 110 < 80 || radius > 156;
    return radius < 12 ? 0xc8a050 : is_blue ? 0x305c98 : 0xb8c0b8;
}

static SurfaceSample bath_floor(TexturePoint spot) {
    return mosaic(spot, rosette_picture);
}

static SurfaceSample bath_roof(TexturePoint spot) {
    return dimmed(mosaic(spot, scales_picture), 0.7F);
}

static SurfaceSample sluice_door(TexturePoint spot) {
    TexturePoint half = point_at(spot, fabsf(spot.u - MIDDLE), spot.v);
    SurfaceSample sample =
        raised(dimmed(bronze(spot), 0.7F), fabsf(off_grid(spot.v, 64)) - 2, 5, bronze(spot));
    sample = riveted(sample, off_grid(half.u - 12, 24), fabsf(off_grid(spot.v, 64)) - 11);
    return spoked_wheel(sample, half, 52, 128);
}

static SurfaceSample driftwood(TexturePoint spot, float width) {
    return wood(spot, planks(spot, width), 0x90a8b0);
}

/* Lapped boards, which were once painted blue. */
static SurfaceSample boathouse_wall(TexturePoint spot) {
    SurfaceSample sample = driftwood(turned(spot), 32);
    sample.colour = vec_mul(
        sample.colour, vec_mix(VEC(1, 1, 1), VEC(0.4, 0.95, 1.5), ease(-0.5F, -0.2F, cloud(spot, 1, 4, 5))));
    return shadowed(sample, fraction(spot.v / 32) * 32, 12, 0.6F);
}

static SurfaceSample hung_net(SurfaceSample face, TexturePoint spot) {
    float across = spot.u - MIDDLE;
    float v = spot.v + across * across / 130;
    float cord = least(fabsf(off_grid(across + v, 16)), fabsf(off_grid(across - v, 16)));
    float inset = least(least(v - 84, 206 - v), 84 - fabsf(across));
    SurfaceSample rope = mottled(spot, 0xe0d0a0, 0xc0a878, 0, 0);
    face = raised(face, most(least(1.6F - cord, inset), 2 - fabsf(inset)), 1, rope);
    return raised(face, least(7 - hypotf(off_grid(across, 32), v - 208), 76 - fabsf(across)), 6,
                  mottled(spot, 0xe06030, 0xc04828, 0, 0.4F));
}

static SurfaceSample mooring_post(TexturePoint spot) {
    SurfaceSample sample = wood(spot, (MasonryPiece){8, 2}, 0x887460);
    return raised(sample, least(24 - fabsf(spot.v - 120), 3 - fabsf(off_grid(spot.v + spot.u * 0.2F, 6))), 3,
                  mottled(spot, 0xe0d0a0, 0xc0a878, 0, 0));
}

/* The water shows between the boards. */
static SurfaceSample jetty(TexturePoint spot) {
    float inset = fabsf(off_grid(spot.u, SIDE / 6)) - 3.5F;
    SurfaceSample board = riveted(driftwood(spot, SIDE / 6), inset - 17, off_grid(spot.v, 128));
    return raised(dimmed(water(spot, 0), 3), inset, 2, board);
}

static const Paint paint_verdigris = {.colour = 0x488878, .gloss = 0.8F, .substance = SUBSTANCE_BRASS};

/* A pipe that still runs. */
static void spout(ModelSpace space, uint64_t key) {
    float seconds = space.plan->view.seconds;
    space = space_moved(space, VEC(0.4F * chance(key, 0) - 0.2F, 0, 0));
    add_cone(&space, VEC(0, 0.66, 0), VEC(0, 0.66, 0.02), 0.075F, 0.07F, paint_verdigris);
    add_cone(&space, VEC(0, 0.66, 0), VEC(0, 0.64, 0.1), 0.045F, 0.05F, paint_verdigris);
    add_cone(&space, VEC(0, 0.64, 0.09), VEC(0, 0.639, 0.103), 0.038F, 0.038F, paint_void);
    Paint stream = {.colour = 0x88d0e0, .gloss = 1.5F};
    for (int i = 0; i < 7; i++) {
        float fall = fraction(seconds * 1.5F + (float)i / 7);
        add_ovoid(&space, VEC(0.004F * wave(fall * 2), 0.6F * (1 - fall * fall), 0.1F + 0.05F * fall),
                  VEC(0.014F - 0.006F * fall, 0.025F + 0.07F * fall, 0.01), stream);
    }
    add_ovoid(&space, VEC(0, 0, 0.15), VEC(0.08F + 0.01F * wave(seconds * 5), 0.012, 0.06), stream);
}

static void weed(ModelSpace space, uint64_t key) {
    for (uint64_t i = 0; i < 6; i++) {
        float x = 0.6F * chance(key, i) - 0.3F;
        float sway = 0.01F * wave(space.plan->view.seconds * 0.3F + x);
        add_cone(&space, VEC(x, 1, 0.04F + 0.1F * chance(key, i + 6)),
                 VEC(x + sway, 0.8F - 0.35F * chance(key, i + 12), 0.07), 0.02F, 0.002F,
                 paint_of(SUBSTANCE_FUNGUS, i % 2 ? 0x487838 : 0x305830));
    }
}

static void glowcaps(ModelSpace space, uint64_t key) {
    for (uint64_t i = 0; i < 5; i++) {
        float size = 0.02F + 0.025F * chance(key, i);
        Vec top = VEC(0.07F * (float)i - 0.14F, size * 3.4F, 0.04F + 0.09F * chance(key, i + 5));
        add_cone(&space, VEC(top.x * 0.7F, 0, 0.04), top, 0.009F, 0.005F,
                 paint_of(SUBSTANCE_FUNGUS, 0xa0c8b8));
        add_ovoid(&space, top, VEC(size, size * 0.45F, size),
                  (Paint){.colour = 0x38c8a0, .glow = 0.6F, .substance = SUBSTANCE_FUNGUS});
    }
}

static void barrel(ModelSpace space, uint64_t key) {
    space = space_moved(space, VEC(0.4F * chance(key, 0) - 0.2F, 0, 0.1));
    Paint staves = paint_striped(paint_wood, VEC(3, 3, 0));
    add_cone(&space, VEC(0, 0, 0), VEC(0, 0.13, 0), 0.08F, 0.098F, staves);
    add_cone(&space, VEC(0, 0.13, 0), VEC(0, 0.26, 0), 0.098F, 0.08F, staves);
    add_cone(&space, VEC(0, 0.115, 0), VEC(0, 0.145, 0), 0.1F, 0.1F, paint_iron);
    add_cone(&space, VEC(0.16, 0, 0.05), VEC(0.2, 0.75, -0.08), 0.01F, 0.01F, paint_wood);
    add_ovoid(&space, VEC(0.196, 0.68, -0.066), VEC(0.036, 0.14, 0.012), paint_wood);
}

static void column(ModelSpace space, uint64_t key) {
    (void)key;
    Paint stone = paint_of(SUBSTANCE_STONE, 0xa8b8b4);
    add_cone(&space, VEC(0, 0, 0), VEC(0, 0.1, 0), 0.135F, 0.11F, paint_of(SUBSTANCE_STONE, 0x486850));
    add_cone(&space, VEC(0, 0.1, 0), VEC(0, 0.84, 0), 0.102F, 0.092F, stone);
    add_cone(&space, VEC(0, 0.84, 0), VEC(0, 0.95, 0), 0.1F, 0.16F, paint_striped(stone, VEC(0, 0, 1.5)));
    add_box(&space, VEC(0, 0.975, 0), VEC(0.17, 0.025, 0.17), stone);
}

const Decor decor_cistern = {
    .main_wall = {round_post, arched_wall, culvert},
    .second_wall = {round_post, tiled_wall, sluice_wheel},
    .vault_wall = {bath_post, bath_wall, scallop},
    .camp_wall = {mooring_post, boathouse_wall, hung_net},
    .door = sluice_door,
    .floor = quay,
    .ceiling = domed_roof,
    .vault_floor = bath_floor,
    .vault_ceiling = bath_roof,
    .camp_floor = jetty,
    .camp_ceiling = domed_roof,
    .flood = water,
    .props = {{.model = spout, .share = 0.04F},
              {.model = weed, .share = 0.1F},
              {.model = glowcaps, .share = 0.035F, .lamp = {0.08F, 0.6F, 0.45F}}},
    .vault_props = {{.model = spout, .share = 0.12F}, {.model = weed, .share = 0.08F}},
    .camp_props = {{.model = barrel, .share = 0.25F},
                   {.model = glowcaps, .share = 0.2F, .lamp = {0.08F, 0.6F, 0.45F}}},
    .pillar = column,
    .vault_pillar = column,
    .air = {0.78F, 1.04F, 1.4F},
    .gloom = 0x184048};
