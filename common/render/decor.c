#include "common/render/decor.h"

const Decor *decor_of(Stratum stratum) {
    static const Decor *const decors[STRATUM_COUNT] = {
        NULL,
#define STRATUM(id, name, word, ...) &decor_##word,
#include "common/content/strata.def"
#undef STRATUM
    };
    return decors[stratum];
}

/* Stands for any material that is not one of a stratum's walls. */
static const WallPattern no_wall;

static const WallPattern *wall_of(const Decor *decor, Material material) {
    switch (material - material % 2) {
    case MATERIAL_MAIN_WALL:
        return &decor->main_wall;
    case MATERIAL_SECOND_WALL:
        return &decor->second_wall;
    case MATERIAL_VAULT_WALL:
        return &decor->vault_wall;
    case MATERIAL_CAMP_WALL:
        return &decor->camp_wall;
    default:
        return &no_wall;
    }
}

bool decor_uses(const Decor *decor, Material material) {
    return material < MATERIAL_DOOR ? wall_of(decor, material) != &no_wall
                                    : material < MATERIAL_FLOOD || decor->flood;
}

static SurfaceSample wall_sample(const WallPattern *wall, bool has_ornament, TexturePoint spot) {
    if (spot.u < POST) {
        return wall->post(spot);
    }
    SurfaceSample sample = has_ornament ? wall->ornament(wall->face(spot), spot) : wall->face(spot);
    return shadowed(sample, HALF_SPAN - fabsf(spot.u - MIDDLE), 18, 0.55F);
}

SurfaceSample decor_sample(const Decor *decor, Material material, TexturePoint spot) {
    if (material >= MATERIAL_FLOOD) {
        return decor->flood(spot, (float)(material - MATERIAL_FLOOD) / FLOOD_FRAMES);
    }
    const WallPattern *wall = wall_of(decor, material);
    if (wall->face) {
        return shadowed(wall_sample(wall, material % 2, spot), least(spot.v, SIDE - spot.v), 26, 0.55F);
    }
    /* A lock and a gate mean the same everywhere, and so they look the same. */
    Pattern *const patterns[MATERIAL_COUNT] = {
        [MATERIAL_DOOR] = decor->door,
        [MATERIAL_BARRED_DOOR] = decor->door,
        [MATERIAL_FLOOR] = decor->floor,
        [MATERIAL_CEILING] = decor->ceiling,
        [MATERIAL_VAULT_FLOOR] = decor->vault_floor,
        [MATERIAL_VAULT_CEILING] = decor->vault_ceiling,
        [MATERIAL_CAMP_FLOOR] = decor->camp_floor,
        [MATERIAL_CAMP_CEILING] = decor->camp_ceiling,
    };
    if (!patterns[material]) {
        return pattern_sample(material, spot);
    }
    SurfaceSample sample = patterns[material](spot);
    if (material < MATERIAL_FLOOR) {
        sample = pattern_door_frame(sample, spot, IRON);
    }
    return material == MATERIAL_BARRED_DOOR ? pattern_bars(sample, spot) : sample;
}
