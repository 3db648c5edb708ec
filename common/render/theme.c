#include "common/render/theme.h"

#include "common/render/decor.h"

typedef struct Palette {
    Material walls[4];
    Material ceiling;
    uint32_t gloom, vault_tint;
} Palette;

/* For a maze with no strata. They repeat on the way down. */
static const Palette palettes[] = {
    {{MATERIAL_ASHLAR, MATERIAL_BRICK, MATERIAL_RUBBLE, MATERIAL_TIMBER}, MATERIAL_BEAMS, 0x243458, 0xffffff},
    {{MATERIAL_RUBBLE, MATERIAL_SLATE, MATERIAL_RUBBLE, MATERIAL_BRICK}, MATERIAL_ROCK, 0x184048, 0xe8f8ff},
    {{MATERIAL_BASALT, MATERIAL_SLATE, MATERIAL_BASALT, MATERIAL_ASHLAR}, MATERIAL_ROCK, 0x382860, 0xffe0ff},
    {{MATERIAL_SLATE, MATERIAL_TIMBER, MATERIAL_ASHLAR, MATERIAL_SLATE}, MATERIAL_BEAMS, 0x204468, 0xdce8ff},
    {{MATERIAL_BRICK, MATERIAL_BASALT, MATERIAL_BRICK, MATERIAL_RUBBLE}, MATERIAL_ROCK, 0x48243c, 0xffe0d0},
};

static const Palette *palette_at(Depth depth) {
    return &palettes[(depth + COUNT_OF(palettes) - 1) % COUNT_OF(palettes)];
}

Theme theme_of_region(Stratum stratum, uint32_t region, Depth depth) {
    if (stratum != STRATUM_NONE) {
        Material wall = region % 5 < 3 ? MATERIAL_MAIN_WALL : MATERIAL_SECOND_WALL;
        return (Theme){wall, MATERIAL_FLOOR, MATERIAL_CEILING, VEC(1, 1, 1)};
    }
    static const uint32_t tints[] = {0xffffff, 0xffecd0, 0xd8ecff, 0xe8fce8, 0xffdcd8, 0xe8e0ff};
    const Palette *palette = palette_at(depth);
    Material wall = palette->walls[region % COUNT_OF(palette->walls)];
    bool rough = wall == MATERIAL_RUBBLE || wall == MATERIAL_BASALT || wall == MATERIAL_BRICK;
    Material floor = wall == MATERIAL_TIMBER ? MATERIAL_PAVERS : MATERIAL_FLAGS;
    return (Theme){wall, rough && region >> 16 & 3 ? MATERIAL_COBBLES : floor, palette->ceiling,
                   rgb(tints[(region >> 8 & 255) % COUNT_OF(tints)])};
}

Theme theme_of_vault(Stratum stratum, Depth depth) {
    Vec tint = stratum == STRATUM_NONE ? rgb(palette_at(depth)->vault_tint) : VEC(1, 1, 1);
    return (Theme){MATERIAL_VAULT_WALL, MATERIAL_VAULT_FLOOR, MATERIAL_VAULT_CEILING, tint};
}

Theme theme_of_camp(void) {
    return (Theme){MATERIAL_CAMP_WALL, MATERIAL_CAMP_FLOOR, MATERIAL_CAMP_CEILING, rgb(0xfff4e4)};
}

Vec theme_gloom(Stratum stratum, Depth depth) {
    return rgb(stratum == STRATUM_NONE ? palette_at(depth)->gloom : decor_of(stratum)->gloom);
}

Vec theme_air(Stratum stratum) {
    return stratum == STRATUM_NONE ? VEC(1, 1, 1) : decor_of(stratum)->air;
}
