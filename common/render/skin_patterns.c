/* What each substance and each mark looks like. A skin only tints its paint, so it suits any colour. */
#include "common/render/skins.h"

#define GRIME VEC(0.55, 0.48, 0.38)

static SkinSample grey(float tone, float height) {
    return (SkinSample){VEC(tone, tone, tone), height};
}

static SkinSample stained(SkinSample sample, Vec stain, float share) {
    sample.colour = vec_mul(sample.colour, vec_mix(VEC(1, 1, 1), stain, share));
    return sample;
}

/* Patches with ragged edges, which cover more as `from` falls. */
static float patches(TexturePoint spot, int layer, float from, float softness) {
    return ease(from, from + softness, cloud(spot, 1, 1, layer) + 0.3F * cloud(spot, 7, 7, layer + 1));
}

static float grit(TexturePoint spot) {
    return cloud(spot, 17, 19, 2);
}

static TexturePoint warped(TexturePoint spot, float by) {
    float u = spot.u + by * cloud(spot, 2, 2, 11);
    float v = spot.v + by * cloud(spot, 2, 2, 12);
    return (TexturePoint){spot.noise, fraction(u / TEXTURE_SIZE + 1) * TEXTURE_SIZE,
                          fraction(v / TEXTURE_SIZE + 1) * TEXTURE_SIZE};
}

/* 1 in a crack. Only some of the joints between the pieces show. */
static float cracks(TexturePoint spot, int across, int down) {
    return ease(2.2F, 0.4F, voronoi_stones(warped(spot, 6), across, down).inset) *
           ease(-0.25F, 0.2F, cloud(spot, 1, 1, 14));
}

/* Short, straight lines at two angles. */
static float scratches(TexturePoint spot) {
    float found = 0;
    for (int i = 0; i < 2; i++) {
        float across = i ? spot.u + 2 * spot.v : 3 * spot.u - spot.v + 2 * TEXTURE_SIZE;
        float line = ease(0.86F, 0.96F, white_noise(spot, (int)(across / 4) % (TEXTURE_SIZE / 4) + 70 * i));
        found = most(found, line * ease(0.1F, 0.4F, cloud(spot, 2, 2, 20 + i)));
    }
    return found;
}

static SkinSample plain(TexturePoint spot) {
    float blots = cloud(spot, 2, 2, 1);
    return stained(grey(1.04F + 0.12F * blots + 0.07F * grit(spot), blots * 0.9F), GRIME,
                   0.5F * patches(spot, 3, 0, 0.8F));
}

static SkinSample hewn_stone(TexturePoint spot) {
    float flakes = patches(spot, 5, 0.15F, 0.15F) + patches(spot, 5, -0.45F, 0.15F);
    float crack = cracks(spot, 3, 3);
    float pits = cloud(spot, 5, 5, 4);
    SkinSample sample =
        grey((0.93F + 0.08F * flakes + 0.12F * pits + 0.15F * grit(spot)) * (1 - 0.6F * crack),
             flakes * 0.9F + pits * 0.7F - crack);
    return stained(sample, VEC(0.6, 0.66, 0.48), 0.7F * patches(spot, 8, 0.1F, 0.5F));
}

static SkinSample bone(TexturePoint spot) {
    float streaks = cloud(spot, 9, 1, 2);
    float pores = ease(0.55F, 0.9F, cloud(spot, 11, 7, 5));
    float crack = cracks(spot, 4, 2);
    SkinSample sample =
        grey((1 + 0.09F * streaks) * (1 - 0.3F * pores) * (1 - 0.4F * crack), streaks * 0.4F - 0.5F * crack);
    return stained(sample, VEC(0.6, 0.46, 0.28), 0.85F * patches(spot, 6, -0.3F, 1));
}

static SkinSample cloth(TexturePoint spot) {
    float weave = wave(spot.u / 8) * wave(spot.v / 8);
    float threads = cloud(spot, 31, 2, 1) + cloud(spot, 2, 29, 3);
    TexturePoint hanging = warped(spot, 2);
    float folds = wave(hanging.u / 64 + 0.35F * wave(spot.v / 256) + 0.25F * wave(spot.u / 256));
    SkinSample sample =
        grey(1.04F + 0.06F * weave + 0.09F * threads + 0.12F * folds, folds * 2.2F + weave * 0.06F);
    sample = stained(sample, VEC(1.35, 1.25, 1.1), 0.7F * patches(spot, 9, 0.25F, 0.4F));
    return stained(sample, VEC(0.62, 0.48, 0.34), 0.85F * patches(spot, 4, 0, 0.6F));
}

static SkinSample leather(TexturePoint spot) {
    float pebbles = ease(0, 3, voronoi_stones(spot, 32, 32).inset);
    float crease = ease(0.12F, 0, fabsf(cloud(spot, 1, 2, 7)));
    SkinSample sample = grey((0.92F + 0.14F * pebbles + 0.14F * cloud(spot, 2, 2, 1)) * (1 - 0.3F * crease),
                             pebbles * 0.15F - crease * 0.6F);
    return stained(sample, VEC(1.55, 1.45, 1.3), most(0.7F * patches(spot, 3, 0.1F, 0.5F), scratches(spot)));
}

static SkinSample timber(TexturePoint spot) {
    float rings = wave(spot.u / 32 + 0.7F * wave(spot.v / 256 + 0.4F * wave(spot.u / 128)) +
                       0.2F * cloud(spot, 2, 1, 1));
    float fibres = cloud(spot, 23, 1, 3);
    float split = ease(0.6F, 0.95F, cloud(spot, 13, 1, 6));
    SkinSample sample = grey((1.05F + 0.2F * fibres) * (1 - 0.55F * split), fibres * 0.4F - split);
    sample = stained(sample, VEC(0.64, 0.56, 0.5), ease(0.1F, 1, rings));
    return stained(sample, GRIME, 0.6F * patches(spot, 9, 0, 0.8F));
}

static SkinSample hammered(TexturePoint spot, float depth) {
    float dent = ease(0, 14, voronoi_stones(spot, 7, 7).inset);
    float scratch = scratches(spot);
    return grey(0.98F + 0.12F * cloud(spot, 2, 2, 1) + 0.06F * grit(spot) + 0.35F * scratch,
                -dent * depth - scratch * 0.3F);
}

static SkinSample corroded(SkinSample metal, TexturePoint spot, Vec crust, float share) {
    float flecks = grit(spot);
    return (SkinSample){vec_mix(metal.colour, vec_scale(crust, 1 + 0.25F * flecks), share),
                        metal.height + share * (0.5F + 0.4F * flecks)};
}

static SkinSample iron(TexturePoint spot) {
    return corroded(hammered(spot, 1.1F), spot, VEC(1.25, 0.78, 0.45), 0.9F * patches(spot, 5, -0.1F, 0.7F));
}

static SkinSample steel(TexturePoint spot) {
    SkinSample sample = stained(hammered(spot, 0.55F), VEC(0.55, 0.53, 0.5), patches(spot, 2, -0.3F, 0.9F));
    sample.colour = vec_scale(sample.colour, 1.05F + 0.07F * cloud(spot, 27, 1, 4));
    return corroded(sample, spot, VEC(0.58, 0.38, 0.24), 0.85F * patches(spot, 7, 0.35F, 0.55F));
}

static SkinSample brass(TexturePoint spot) {
    SkinSample sample = stained(hammered(spot, 0.7F), VEC(0.52, 0.46, 0.42), patches(spot, 3, -0.25F, 0.8F));
    return corroded(sample, spot, VEC(0.3, 0.48, 0.8), 0.7F * patches(spot, 10, 0.55F, 0.3F));
}

static SkinSample hide(TexturePoint spot) {
    float wrinkles = ease(0, 5, voronoi_stones(warped(spot, 5), 9, 16).inset);
    float lumps = cloud(spot, 2, 2, 2);
    float vein = ease(0.09F, 0, fabsf(cloud(spot, 1, 1, 9)));
    SkinSample sample =
        grey(0.9F + 0.18F * wrinkles + 0.12F * lumps + 0.06F * grit(spot), wrinkles * 0.45F + lumps * 1.3F);
    sample = stained(sample, VEC(0.62, 0.56, 0.6), patches(spot, 5, -0.1F, 0.6F));
    return stained(sample, VEC(0.8, 0.5, 0.52), 0.7F * vein);
}

static SkinSample fur(TexturePoint spot) {
    TexturePoint combed = warped(spot, 3);
    float tufts = ease(0, 6, voronoi_stones(combed, 14, 4).inset);
    float hairs = cloud(combed, 25, 2, 3);
    return stained(grey(0.72F + 0.4F * tufts + 0.32F * hairs, tufts * 0.8F + hairs * 0.5F), GRIME,
                   0.5F * patches(spot, 4, 0, 0.7F));
}

static SkinSample chitin(TexturePoint spot) {
    MasonryPiece plate = voronoi_stones(spot, 6, 8);
    float dome = ease(0, 9, plate.inset);
    float tone = (0.85F + 0.35F * white_noise(spot, plate.number) + 0.1F * grit(spot)) *
                 (0.45F + 0.55F * ease(0, 3, plate.inset));
    return stained(grey(tone, dome * 1.3F), VEC(1.25, 1.05, 0.6), patches(spot, 6, 0, 0.7F));
}

static SkinSample fungus(TexturePoint spot) {
    MasonryPiece wart = voronoi_stones(warped(spot, 3), 8, 8);
    float raised = ease(6, 10, wart.inset + 5 * white_noise(spot, wart.number) - 2);
    SkinSample sample = grey(0.92F + 0.14F * cloud(spot, 7, 2, 2) + 0.08F * grit(spot), raised);
    return stained(stained(sample, VEC(0.55, 0.62, 0.45), patches(spot, 4, 0, 0.6F)), VEC(1.5, 1.55, 1.45),
                   raised);
}

static SkinSample crystal(TexturePoint spot) {
    MasonryPiece facet = voronoi_stones(spot, 5, 3);
    float lean = white_noise(spot, facet.number) - 0.5F;
    return grey(0.95F + 0.4F * lean + 0.45F * ease(1.8F, 0, facet.inset) + 0.06F * cloud(spot, 3, 3, 1),
                lean * facet.inset * 0.3F);
}

static SkinSample ember(TexturePoint spot) {
    float crust = ease(0, 7, voronoi_stones(warped(spot, 5), 6, 6).inset + 3 * cloud(spot, 1, 1, 4));
    Vec heat = vec_mix(VEC(1.5, 1.9, 1.7), VEC(1.1, 0.8, 0.7), ease(0, 0.5F, crust));
    return (SkinSample){
        vec_mix(heat, vec_scale(VEC(0.22, 0.26, 0.5), 1 + 0.3F * grit(spot)), ease(0.4F, 1, crust)), crust};
}

static SkinSample shadow(TexturePoint spot) {
    float wisps = cloud(warped(spot, 9), 5, 1, 3);
    return stained(grey(0.9F + 0.4F * wisps, wisps * 0.6F), VEC(1.5, 1.3, 1.9),
                   ease(0.12F, 0, fabsf(wisps - 0.3F)));
}

SkinSample skin_sample(Substance substance, TexturePoint spot) {
    static SkinSample (*const patterns[SUBSTANCE_COUNT])(TexturePoint) = {
        [SUBSTANCE_PLAIN] = plain,   [SUBSTANCE_STONE] = hewn_stone, [SUBSTANCE_BONE] = bone,
        [SUBSTANCE_CLOTH] = cloth,   [SUBSTANCE_LEATHER] = leather,  [SUBSTANCE_WOOD] = timber,
        [SUBSTANCE_IRON] = iron,     [SUBSTANCE_STEEL] = steel,      [SUBSTANCE_BRASS] = brass,
        [SUBSTANCE_HIDE] = hide,     [SUBSTANCE_FUR] = fur,          [SUBSTANCE_CHITIN] = chitin,
        [SUBSTANCE_FUNGUS] = fungus, [SUBSTANCE_CRYSTAL] = crystal,  [SUBSTANCE_EMBER] = ember,
        [SUBSTANCE_SHADOW] = shadow};
    return patterns[substance](spot);
}

Vec stamp_sample(Stamp stamp, TexturePoint spot) {
    float x = 2 * spot.u / TEXTURE_SIZE - 1;
    float y = 2 * spot.v / TEXTURE_SIZE - 1;
    float out = sqrtf(x * x + y * y);
    float bearing = (atan2f(y, x) / TURN_RADIANS + 0.5F) * TEXTURE_SIZE;
    float rays = cloud((TexturePoint){spot.noise, bearing, out * 8}, 3, 1, (int)stamp);
    float rough = cloud(spot, 2, 2, (int)stamp);
    Vec sample;
    if (stamp == STAMP_HOLE || stamp == STAMP_GOUGE) {
        /* A dark pit, in a crater of fresh stone, from which cracks run. */
        float ragged = (stamp == STAMP_HOLE ? out : hypotf(x, y * 3.2F)) + 0.1F * rough;
        float pit = ease(0.42F, 0.22F, ragged);
        float crater = ease(0.62F, 0.54F, ragged + 0.2F * cloud(spot, 1, 1, 7));
        float crack = ease(0.5F, 0.8F, rays) * ease(1, 0.5F, ragged) * (1 - crater);
        sample = VEC(most(pit, most(0.7F * crack, 0.4F * ease(1.05F, 0.55F, ragged) * (1 - crater))),
                     crater * (1 - pit) * (1 - crack) * (0.2F + 0.25F * grit(spot) + 0.2F * y),
                     ease(0.2F, 0.05F, ragged));
    } else if (stamp == STAMP_SCORCH) {
        float core = ease(0.75F, 0, out + 0.15F * rough);
        float soot = ease(1, 0.15F, out * (1 - 0.3F * rays) + 0.12F * rough);
        sample = VEC(soot * (0.94F + 0.1F * grit(spot)), 0,
                     0.3F * core * core + 0.7F * core * ease(0.35F, 1, grit(spot) + 0.5F * rough));
    } else {
        float body = stamp == STAMP_POOL ? ease(0.76F, 0.68F, out + 0.22F * cloud(spot, 1, 1, 2))
                                         : ease(0.38F, 0.3F, out * (1 - 0.45F * rays) + 0.1F * rough);
        MasonryPiece drop = voronoi_stones(spot, 11, 11);
        float drops = ease(0, 2, drop.inset - 2 - 7 * out - 7 * white_noise(spot, drop.number));
        float cover = most(body, drops);
        sample = VEC(cover * (0.9F + 0.1F * rough), 0, cover * (0.6F + 0.3F * rough));
    }
    return vec_scale(sample, ease(1, 0.88F, out));
}
