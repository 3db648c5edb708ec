#include "common/render/masonry.h"

void noise_fill(ValueNoise *noise) {
    for (int i = 0; i < TEXTURE_SIZE; i++) {
        noise->white[i] = chance(1, (uint64_t)i);
    }
    float strength = 0.9F;
    for (int knots = 4; knots <= 128; knots *= 2) {
        int spacing = TEXTURE_SIZE / knots;
        for (int knot = 0; knot < knots * knots; knot++) {
            int u = knot / knots;
            int v = knot % knots;
            float corners[4];
            for (int i = 0; i < 4; i++) {
                int corner = (u + i / 2) % knots * knots + (v + i % 2) % knots;
                corners[i] = (chance((uint64_t)knots, (uint64_t)corner) * 2 - 1) * strength;
            }
            for (int i = 0; i < spacing; i++) {
                float across = ease(0, (float)spacing, (float)i);
                float top = mix(corners[0], corners[2], across);
                float bottom = mix(corners[1], corners[3], across);
                for (int j = 0; j < spacing; j++) {
                    noise->cloud[u * spacing + i][v * spacing + j] +=
                        mix(top, bottom, ease(0, (float)spacing, (float)j));
                }
            }
        }
        strength *= 0.6F;
    }
}

MasonryPiece courses(TexturePoint spot, int per_row, int rows, float unevenness) {
    float height = (float)TEXTURE_SIZE / (float)rows;
    float length = (float)TEXTURE_SIZE / (float)per_row;
    int row = (int)(spot.v / height);
    float along = spot.u / length + (float)row * 0.5F + white_noise(spot, row * 7) * unevenness + 1;
    int joint = (int)(along + 0.5F);
    float past =
        along - (float)joint - (white_noise(spot, row * 31 + joint % per_row) - 0.5F) * unevenness * 0.6F;
    float end = fabsf(past) * length;
    float side = fabsf(off_grid(spot.v, height));
    /* Rounds the corners. */
    float corner = most(3 - fabsf(end - side), 0);
    return (MasonryPiece){least(end, side) - corner * corner / 9,
                          row * 13 + (joint - (past < 0)) % per_row * 5};
}

MasonryPiece voronoi_stones(TexturePoint spot, int across, int down) {
    float width = (float)TEXTURE_SIZE / (float)across;
    float height = (float)TEXTURE_SIZE / (float)down;
    int column = (int)(spot.u / width);
    int row = (int)(spot.v / height);
    float nearest = 1e9F;
    float second = 1e9F;
    int owner = 0;
    for (int j = row - 1; j <= row + 1; j++) {
        int first = (j < 0 ? down - 1 : j == down ? 0 : j) * 23;
        for (int i = column - 1; i <= column + 1; i++) {
            int number = first + (i < 0 ? across - 1 : i == across ? 0 : i) * 2;
            float du = (float)i + 0.1F + 0.8F * white_noise(spot, number) - spot.u / width;
            float dv = (float)j + 0.2F + 0.6F * white_noise(spot, number + 1) - spot.v / height;
            float square = du * du + dv * dv;
            second = least(second, most(square, nearest));
            owner = square < nearest ? number : owner;
            nearest = least(nearest, square);
        }
    }
    return (MasonryPiece){(sqrtf(second) - sqrtf(nearest)) * least(width, height) * 0.6F, owner};
}

SurfaceSample stone(TexturePoint spot, MasonryPiece piece, uint32_t colour, uint32_t other_colour,
                    float bevel, float roughness) {
    float blots = cloud(spot, 1, 1, piece.number);
    float pits = cloud(spot, 3, 3, piece.number + 1);
    float grit = cloud(spot, 17, 19, 2);
    float inset = piece.inset - 1.1F + cloud(spot, 2, 2, 3) * roughness * 1.3F;
    float face = ease(-0.8F, 0.8F, inset);
    float fall = 1 - bound(inset / bevel, 0, 1);
    float rise = 1 - fall * fall;
    float tone =
        0.68F + 0.26F * white_noise(spot, piece.number + 90) + 0.12F * blots + 0.09F * pits + 0.1F * grit;
    Vec body = vec_scale(vec_mix(rgb(colour), rgb(other_colour), white_noise(spot, piece.number + 40)),
                         tone * (0.8F + 0.28F * rise));
    Vec mortar = vec_scale(rgb(0x38332e), 1 + 0.3F * grit);
    /* Terraces in the noise read as flakes that have broken away. */
    float flakes = ease(0.15F, 0.3F, blots + 0.2F * pits) + ease(-0.45F, -0.3F, blots + 0.2F * pits);
    return (SurfaceSample){vec_mix(mortar, body, face),
                           rise * bevel * 0.7F + (blots * 2 + pits * 0.9F + flakes * 1.1F) * roughness * face,
                           face * (0.3F + 0.25F * pits + 0.2F * grit)};
}

SurfaceSample wood(TexturePoint spot, MasonryPiece piece, uint32_t colour) {
    float sway = cloud(spot, 2, 1, piece.number) * 0.7F;
    float rings = wave(spot.u / 8 + sway);
    float fibres = cloud(spot, 29, 1, piece.number + 3);
    float face = ease(0.3F, 2.2F, piece.inset);
    float tone = 0.72F + 0.3F * white_noise(spot, piece.number + 11) + 0.07F * rings + 0.11F * fibres;
    return (SurfaceSample){vec_scale(rgb(colour), tone * (0.2F + 0.8F * face)),
                           face * 2.5F + rings * 0.2F + fibres * 0.4F, 0.2F * face};
}

SurfaceSample marble(TexturePoint spot, uint32_t colour, uint32_t vein_colour) {
    float seam = fabsf(wave((spot.u + spot.v) / 256 + cloud(spot, 1, 1, 5) * 0.45F));
    Vec body = vec_scale(rgb(colour), 0.92F + 0.16F * cloud(spot, 2, 2, 6));
    return (SurfaceSample){
        vec_mix(body, rgb(vein_colour), 0.3F * ease(0.14F, 0, seam) + 0.2F * ease(0.7F, 0, seam)), 0, 0.6F};
}

SurfaceSample inlay(SurfaceSample under, TexturePoint spot, float inset, uint32_t colour) {
    if (inset < -0.5F) {
        return shadowed(under, -inset, 5, 0.65F);
    }
    float wear = cloud(spot, 3, 3, 8);
    float cover = least(inset + 0.5F, 1);
    Vec metal = vec_scale(rgb(colour), 0.9F + 0.16F * wear);
    return (SurfaceSample){vec_mix(vec_scale(under.colour, 0.4F), metal, cover),
                           under.height * 0.5F + 2 + 2.2F * ease(-1, 3.5F, inset) + wear * 0.25F,
                           0.85F + 0.2F * wear};
}
