#include "common/render/motifs.h"

static SurfaceSample ashlar_wall(TexturePoint spot) {
    return stone(spot, courses(spot, 3, 7, 0.5F), 0xd8c098, 0xb8a48c, 5, 0.9F);
}

static SurfaceSample brick_wall(TexturePoint spot) {
    SurfaceSample sample = stone(spot, courses(spot, 7, 16, 0.08F), 0xc87858, 0x986458, 2.5F, 0.55F);
    sample.colour = vec_mix(sample.colour, rgb(0xa89c88), 0.4F * ease(0.3F, 1.1F, cloud(spot, 1, 1, 12)));
    return sample;
}

static SurfaceSample rubble_wall(TexturePoint spot) {
    return mossy(stone(spot, voronoi_stones(spot, 6, 9), 0xb0b4a8, 0x9c9480, 8, 0.8F), spot,
                 spot.v / SIDE * 0.6F - 0.1F);
}

static SurfaceSample timber_wall(TexturePoint spot) {
    SurfaceSample sample = wood(spot, planks(spot, 32), 0xb88450);
    return strapped(sample, spot, spot.v < SIDE / 2 ? 52 : 196, IRON);
}

static SurfaceSample slate_wall(TexturePoint spot) {
    MasonryPiece piece = courses(spot, 4, 14, 1);
    SurfaceSample sample = stone(spot, piece, 0x90a8c4, 0x8088a0, 3, 1.1F);
    sample.height += cloud(spot, 1, 6, piece.number) * 0.8F;
    sample.gloss *= 1.7F;
    return sample;
}

static SurfaceSample basalt_wall(TexturePoint spot) {
    MasonryPiece piece = voronoi_stones(spot, 7, 3);
    SurfaceSample sample = stone(spot, piece, 0x9484a8, 0x70708c, 9, 0.6F);
    float crystal = ease(1.8F, 0.4F, piece.inset) * ease(-0.1F, 0.4F, cloud(spot, 1, 1, 14));
    sample.colour = vec_mix(sample.colour, rgb(0x70f0ff), crystal);
    sample.gloss = most(sample.gloss * 1.6F, crystal);
    return sample;
}

static SurfaceSample marble_wall(TexturePoint spot) {
    float panel = inset_in_box(spot, MIDDLE, 106, 88, 66);
    float dado = inset_in_box(spot, MIDDLE, 208, 88, 14);
    float inset = most(panel, dado);
    SurfaceSample sample = inset > 0 ? marble(spot, 0x28646c, 0x90c0b8) : marble(spot, 0x48586c, 0x98a8b8);
    sample.height = 3 * ease(9, 3, inset) + 3 * ease(12, 20, inset);
    return inlay(shadowed(sample, fabsf(inset - 10), 5, 0.35F), spot, 2.2F - fabsf(inset), GOLD);
}

/* A recess under a round arch, which holds either bars or a skull. */
static SurfaceSample niche(SurfaceSample wall, TexturePoint spot, uint32_t trim, bool barred) {
    float spring = 104;
    float sill = 164;
    float radius = spot.v < spring ? distance_from(spot, MIDDLE, spring) : fabsf(spot.u - MIDDLE);
    float ledge = inset_in_box(spot, MIDDLE, sill + 6, 58, 7);
    if (ledge > 0) {
        return stone(spot, (MasonryPiece){ledge + 1, 7}, trim, trim, 4, 0.5F);
    }
    if (radius > 52 || spot.v > sill) {
        return shadowed(wall, spot.v > sill ? -ledge : radius - 52, 10, 0.6F);
    }
    if (radius > 35) {
        float along =
            spot.v < spring ? atan2f(spring - spot.v, fabsf(spot.u - MIDDLE)) * 44.5F : spring - spot.v;
        MasonryPiece piece = {least(9 - fabsf(radius - 43.5F), fabsf(off_grid(along, 20))),
                              (int)(along / 20 + 9)};
        return stone(spot, piece, trim, trim, 4, 0.6F);
    }
    wall.colour = vec_scale(wall.colour, (barred ? 0.08F : 0.4F) * ease(38, 14, radius));
    wall.gloss = 0;
    if (!barred) {
        return skull(wall, spot, spot.u - MIDDLE, spot.v - (sill - 26), 1);
    }
    return inlay(wall, spot, 2.2F - least(fabsf(off_grid(spot.u - MIDDLE, 15)), fabsf(spot.v - 118)),
                 0x807870);
}

static SurfaceSample sun(SurfaceSample sample, TexturePoint spot, float v, float size) {
    float radius = distance_from(spot, MIDDLE, v) / size;
    if (radius > 1.2F) {
        return sample;
    }
    float ray = fabsf(off_grid(atan2f(spot.v - v, spot.u - MIDDLE) / TURN_RADIANS * 12, 1));
    float rays = least((1 - radius - ray * 1.1F) * 0.4F, radius - 0.44F);
    return inlay(sample, spot, most(rays, 0.36F - radius) * size, GOLD);
}

static SurfaceSample post(TexturePoint spot, uint32_t trim) {
    float side = POST / 2 - fabsf(spot.u - POST / 2);
    float from_end = SIDE / 2 - fabsf(spot.v - SIDE / 2);
    float joint = from_end < 44 ? least(fabsf(from_end - 22), fabsf(from_end - 33))
                                : fabsf(off_grid(from_end - 33, 63));
    int number = (int)((spot.v + 30) / 63) + 70;
    SurfaceSample sample =
        stone(spot, (MasonryPiece){least(side + 2.5F, joint + 0.6F), number}, trim, trim, 6, 0.55F);
    if (from_end > 40) {
        float flute = ease(2.2F, 0, fabsf(side - 11)) * ease(40, 45, from_end);
        sample.height -= flute * 2;
        sample.colour = vec_scale(sample.colour, 1 - flute * 0.3F);
    }
    return sample;
}

static const struct {
    SurfaceSample (*paint)(TexturePoint spot);
    uint32_t trim; /* The stone of its posts, plinth and cornice. */
} walls[] = {
    {ashlar_wall, 0xd0c4a8}, {brick_wall, 0xb8ac98},  {rubble_wall, 0xa8ac98}, {timber_wall, 0xa09888},
    {slate_wall, 0xb0b8c0},  {basalt_wall, 0x9890a4}, {marble_wall, 0xe4dcc8},
};

static SurfaceSample wall(Material material, TexturePoint spot) {
    int kind = (int)material / 2;
    uint32_t trim = walls[kind].trim;
    if (spot.u < POST) {
        SurfaceSample sample = post(spot, trim);
        return material >= MATERIAL_MARBLE
                   ? inlay(sample, spot, 4.5F - fabsf(fabsf(spot.v - SIDE / 2) - 100), GOLD)
                   : sample;
    }
    float between_trims = least(spot.v - 14, SIDE - 20 - spot.v);
    SurfaceSample sample;
    if (between_trims < 0) {
        float along = spot.u - POST;
        MasonryPiece piece = {least(1 - between_trims, fabsf(off_grid(along, 56))), (int)(along / 56) + 30};
        sample = stone(spot, piece, trim, trim, 5, 0.7F);
        sample.height += 3;
    } else {
        sample = shadowed(walls[kind].paint(spot), between_trims, 12, 0.5F);
        if (material == MATERIAL_MARBLE + 1) {
            sample = sun(sample, spot, 106, 44);
        } else if (material % 2) {
            sample = niche(sample, spot, trim, kind % 2);
        }
    }
    float damp = ease(0.1F, 1.1F,
                      cloud((TexturePoint){spot.noise, spot.u, spot.v / 2}, 1, 1, 7) + 0.3F - spot.v / SIDE);
    sample.colour = vec_scale(sample.colour, 1 - 0.4F * damp);
    return shadowed(sample, HALF_SPAN - fabsf(spot.u - MIDDLE), 26, 0.6F);
}

static SurfaceSample padlock(SurfaceSample sample, TexturePoint spot) {
    TexturePoint half = {spot.noise, fabsf(spot.u - MIDDLE), spot.v};
    float crossed = fabsf(fabsf(spot.v - 128) - half.u * 0.8F) * 0.78F;
    sample = inlay(sample, spot, 7 - crossed, 0xb83828);
    sample =
        inlay(sample, spot, 5 - fabsf(distance_from(spot, MIDDLE, bound(spot.v, 100, 120)) - 19), 0xd8dce4);
    sample = inlay(sample, spot, inset_in_box(spot, MIDDLE, 138, 31, 26), GOLD);
    float keyhole =
        most(7.5F - distance_from(half, 0, 131), least((spot.v - 122) * 0.18F - half.u, 154 - spot.v));
    sample.colour = vec_scale(sample.colour, 1 - 0.95F * ease(-0.7F, 0.7F, keyhole));
    return sample;
}

SurfaceSample pattern_door_frame(SurfaceSample door, TexturePoint spot, uint32_t colour) {
    float frame = 10 - inset_in_box(spot, MIDDLE, SIDE / 2, HALF_SPAN, SIDE / 2);
    return shadowed(inlay(door, spot, frame, colour), fabsf(spot.u - MIDDLE), 3.5F, 0.95F);
}

static SurfaceSample door(Material material, TexturePoint spot) {
    TexturePoint half = {spot.noise, fabsf(spot.u - MIDDLE), spot.v};
    SurfaceSample sample;
    if (material == MATERIAL_GATE) {
        sample = marble(spot, 0x28407c, 0x6888c8);
        float lattice = least(fabsf(off_grid(half.u + spot.v, 44)), fabsf(off_grid(half.u - spot.v, 44)));
        float radius = distance_from(spot, MIDDLE, 128);
        sample = inlay(sample, spot, most(least(2 - lattice, radius - 78), 4 - fabsf(radius - 78)), 0xc89440);
        sample = sun(sample, spot, 128, 72);
    } else if (material == MATERIAL_DOOR) {
        sample = wood(spot, planks(half, 28), 0xb87040);
        sample = strapped(sample, spot, spot.v < SIDE / 2 ? 58 : 198, IRON);
        sample =
            inlay(sample, spot,
                  most(3 - fabsf(distance_from(half, 24, 136) - 12), 6 - distance_from(half, 24, 122)), GOLD);
    } else {
        sample = stone(spot, courses(half, 4, 4, 0), 0x8890a0, 0x707888, 3, 0.2F);
        sample = strapped(sample, spot, spot.v < SIDE / 2 ? 28 : 228, IRON);
    }
    sample = pattern_door_frame(sample, spot, material == MATERIAL_GATE ? GOLD : IRON);
    return material == MATERIAL_LOCKED_DOOR ? padlock(sample, spot) : sample;
}

SurfaceSample pattern_bars(SurfaceSample door, TexturePoint spot) {
    float across = fabsf(off_grid(spot.u - MIDDLE + 16, 32));
    float upright = least(5, (SIDE - 8 - spot.v) * 0.2F) - across;
    float rail = spot.v < 200 ? 5 - fabsf(off_grid(spot.v - 40, 72)) : -SIDE;
    door.colour = vec_scale(door.colour, 0.62F);
    door = inlay(shadowed(door, -most(upright, rail), 9, 0.8F), spot, most(upright, rail), 0xa8b0bc);
    return inlay(door, spot, least(upright, rail) - 1, 0x585c68);
}

static SurfaceSample pavers(TexturePoint spot) {
    bool upright = ((int)(spot.u / 64) + (int)(spot.v / 64)) % 2;
    TexturePoint laid = upright ? turned(spot) : spot;
    MasonryPiece piece = {least(fabsf(off_grid(laid.u, 64)), fabsf(off_grid(laid.v, 64.0F / 3))),
                          (int)(laid.u / 64) * 17 + (int)(laid.v * 3 / 64) + upright * 70};
    return stone(spot, piece, 0xa88468, 0x8c7c70, 3, 0.6F);
}

static SurfaceSample chequer(TexturePoint spot) {
    float rising = spot.u + spot.v;
    float falling = spot.u - spot.v + SIDE;
    bool pale = ((int)(rising / 128) + (int)(falling / 128)) % 2;
    SurfaceSample sample = pale ? marble(spot, 0xc8c0ac, 0x807868) : marble(spot, 0x2c4450, 0x70989c);
    float along = fabsf(off_grid(rising, 128));
    float across = fabsf(off_grid(falling, 128));
    return inlay(shadowed(sample, least(along, across), 3, 0.7F), spot, (10 - most(along, across)) * 0.7F,
                 GOLD);
}

static SurfaceSample beams(TexturePoint spot) {
    float beam = 17 - fabsf(off_grid(spot.u, 128));
    if (beam > 0) {
        return wood(spot, (MasonryPiece){beam * 0.5F, 5}, 0x6c5440);
    }
    return shadowed(wood(turned(spot), planks(turned(spot), 32), 0x5c4c40), -beam, 26, 0.75F);
}

static SurfaceSample coffers(TexturePoint spot) {
    TexturePoint within = {spot.noise, fabsf(off_grid(spot.u - 64, 128)), fabsf(off_grid(spot.v - 64, 128))};
    float inset = 48 - most(within.u, within.v);
    if (inset < 0) {
        return inlay(marble(spot, 0x787468, 0x585448), spot, inset + 4, GOLD);
    }
    float star = (4.6F - sqrtf(within.u) - sqrtf(within.v)) * 2;
    return inlay(shadowed(marble(spot, 0x284478, 0x4868a0), inset, 20, 0.8F), spot, star, GOLD);
}

SurfaceSample pattern_sample(Material material, TexturePoint spot) {
    switch (material) {
    case MATERIAL_FLAGS:
        return stone(spot, courses(spot, 3, 4, 0.8F), 0x989284, 0x7c8088, 5, 0.9F);
    case MATERIAL_COBBLES:
        return mossy(stone(spot, voronoi_stones(spot, 8, 8), 0x94928c, 0x7c7c84, 9, 0.5F), spot, 0.05F);
    case MATERIAL_PAVERS:
        return pavers(spot);
    case MATERIAL_CHEQUER:
        return chequer(spot);
    case MATERIAL_BEAMS:
        return beams(spot);
    case MATERIAL_ROCK:
        return stone(spot, voronoi_stones(spot, 3, 4), 0x64625e, 0x545864, 14, 1.8F);
    case MATERIAL_COFFERS:
        return coffers(spot);
    case MATERIAL_BARRED_DOOR:
        return pattern_bars(door(MATERIAL_DOOR, spot), spot);
    case MATERIAL_BARRED_GATE:
        return pattern_bars(door(MATERIAL_GATE, spot), spot);
    default:
        break;
    }
    SurfaceSample sample = material < MATERIAL_DOOR ? wall(material, spot) : door(material, spot);
    return shadowed(sample, least(spot.v, SIDE - spot.v), 30, 0.55F);
}
