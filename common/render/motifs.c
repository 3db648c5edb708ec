#include "common/render/motifs.h"

float inset_in_arch(TexturePoint spot, float u, float spring, float half_width, float sill) {
    return least(half_width - distance_from(spot, u, most(spot.v, spring)), sill - spot.v);
}

float inset_in_rod(TexturePoint spot, float u, float v, float du, float dv, float radius) {
    float along = bound(((spot.u - u) * du + (spot.v - v) * dv) / (du * du + dv * dv), -1, 1);
    return radius - distance_from(spot, u + du * along, v + dv * along);
}

SurfaceSample mottled(TexturePoint spot, uint32_t colour, uint32_t other_colour, float roughness,
                      float gloss) {
    float blots = cloud(spot, 1, 1, 21);
    float pits = cloud(spot, 3, 3, 22);
    float grit = cloud(spot, 17, 19, 2);
    Vec body = vec_mix(rgb(colour), rgb(other_colour), ease(-0.7F, 0.7F, blots));
    return (SurfaceSample){vec_scale(body, 0.86F + 0.12F * pits + 0.08F * grit),
                           (blots * 3 + pits * 1.2F) * roughness, gloss * (1 + 0.4F * pits)};
}

SurfaceSample raised(SurfaceSample under, float inset, float bevel, SurfaceSample top) {
    if (inset < -0.5F) {
        return shadowed(under, -inset, 4 + bevel * 0.6F, 0.75F);
    }
    float fall = 1 - bound(inset / bevel, 0, 1);
    float rise = sqrtf(1 - fall * fall);
    return (SurfaceSample){vec_mix(vec_scale(under.colour, 0.3F), vec_scale(top.colour, 0.45F + 0.55F * rise),
                                   least(inset + 0.5F, 1)),
                           top.height + 2 + rise * bevel, top.gloss};
}

SurfaceSample recessed(SurfaceSample face, float inset, float depth, SurfaceSample back) {
    if (inset < 0) {
        face.height -= 3 * ease(-4, 0, inset);
        return face;
    }
    back.height -= 4;
    return shadowed(back, inset, depth, 0.92F);
}

SurfaceSample riveted(SurfaceSample sample, float du, float dv) {
    float distance = sqrtf(du * du + dv * dv);
    float dome = ease(4.5F, 0, distance);
    sample.height += dome * 4;
    return dimmed(sample, 1 + dome * 0.7F - 0.4F * ease(2, 0, fabsf(distance - 4.5F)));
}

SurfaceSample mossy(SurfaceSample sample, TexturePoint spot, float amount) {
    float tufts = cloud(spot, 7, 7, 9);
    float cover =
        ease(0.1F, 0.7F, cloud(spot, 1, 1, 4) * 0.7F + amount + tufts * 0.25F - sample.height * 0.05F);
    sample.colour = vec_mix(sample.colour, vec_scale(rgb(0x5c7c34), 0.8F + 0.3F * tufts), cover * 0.85F);
    sample.height += cover * tufts * 0.6F;
    sample.gloss *= 1 - cover;
    return sample;
}

SurfaceSample strapped(SurfaceSample sample, TexturePoint spot, float v, uint32_t colour) {
    sample = inlay(sample, spot, 7 - fabsf(spot.v - v), colour);
    TexturePoint near_rivet = {spot.noise, off_grid(spot.u - MIDDLE + 14, 28), spot.v};
    float dome = ease(4.5F, 0, distance_from(near_rivet, 0, v));
    sample.height += dome * 4;
    sample.colour = vec_scale(sample.colour, 1 + dome * 0.5F);
    return sample;
}

SurfaceSample skull(SurfaceSample sample, TexturePoint spot, float du, float dv, float size) {
    TexturePoint half = {spot.noise, fabsf(du) / size, dv / size};
    float inset = most(18 - distance_from(half, 0, 0), inset_in_box(half, 0, 16, 10, 9));
    if (inset < 0) {
        return sample;
    }
    float hollow = most(5.4F - distance_from(half, 7.5F, 4), least(half.v - 9 - half.u * 2, 15 - half.v));
    float teeth = half.v > 18 ? ease(1.1F, 0.3F, fabsf(off_grid(half.u, 4))) : 0;
    float rise = ease(-3, 10, inset);
    float tone = (0.35F + 0.6F * rise) * (1 - 0.9F * most(ease(-1.2F, 0.6F, hollow), teeth * 0.7F));
    return (SurfaceSample){vec_scale(rgb(BONE), tone + 0.05F * cloud(spot, 3, 3, 1)), rise * 8 * size, 0.4F};
}
