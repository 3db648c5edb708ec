#include "common/render/theme.h"

typedef struct Palette {
    Material walls[4];
    Material ceiling;
    uint32_t gloom, vault_tint;
} Palette;

/* They repeat on the way down. */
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

Theme theme_of_region(uint32_t region, Depth depth) {
    static const uint32_t tints[] = {0xffffff, 0xffecd0, 0xd8ecff, 0xe8fce8, 0xffdcd8, 0xe8e0ff};
    const Palette *palette = palette_at(depth);
    Material wall = palette->walls[region % COUNT_OF(palette->walls)];
    bool rough = wall == MATERIAL_RUBBLE || wall == MATERIAL_BASALT || wall == MATERIAL_BRICK;
    Material floor = wall == MATERIAL_TIMBER ? MATERIAL_PAVERS : MATERIAL_FLAGS;
    return (Theme){wall, rough && region >> 16 & 3 ? MATERIAL_COBBLES : floor, palette->ceiling,
                   rgb(tints[(region >> 8 & 255) % COUNT_OF(tints)])};
}

Theme theme_of_vault(Depth depth) {
    return (Theme){MATERIAL_MARBLE, MATERIAL_CHEQUER, MATERIAL_COFFERS, rgb(palette_at(depth)->vault_tint)};
}

Theme theme_of_camp(void) {
    return (Theme){MATERIAL_TIMBER, MATERIAL_PAVERS, MATERIAL_BEAMS, rgb(0xfff4e4)};
}

Vec theme_gloom(Depth depth) {
    return rgb(palette_at(depth)->gloom);
}
