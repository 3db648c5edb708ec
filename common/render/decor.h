/* How a stratum looks: its surfaces, what stands along its walls, and the colour of its air. Each is a file
 * in strata/. */
#pragma once

#include "common/render/models.h"
#include "common/render/motifs.h"

#define DECOR_PROPS_MAX 4

typedef SurfaceSample Pattern(TexturePoint spot);

typedef struct WallPattern {
    Pattern *post, *face;
    SurfaceSample (*ornament)(SurfaceSample face, TexturePoint spot); /* On some walls. */
} WallPattern;

/* Stands on the floor at the face of a wall, and faces away from it. Below the height of the eye it must not
 * reach out more than 0.2 cells, which is as near as a body comes. `key` is random, and the same for the same
 * place. */
typedef void PropModel(ModelSpace space, uint64_t key);

typedef struct Prop {
    PropModel *model;
    float share; /* Of the walls. */
    Vec lamp;    /* What it sheds on its surroundings. The rules do not count it. */
} Prop;

/* A pattern that is NULL is the one that a maze with no strata has. */
typedef struct Decor {
    WallPattern main_wall, second_wall, vault_wall, camp_wall;
    Pattern *door, *floor, *ceiling, *vault_floor, *vault_ceiling, *camp_floor, *camp_ceiling;
    SurfaceSample (*flood)(TexturePoint spot, float phase); /* It repeats as the phase goes from 0 to 1. */
    Prop props[DECOR_PROPS_MAX], vault_props[DECOR_PROPS_MAX], camp_props[DECOR_PROPS_MAX];
    PropModel *pillar, *vault_pillar; /* Round a post that stands free. */
    Vec air;                          /* Scales the viewer's own light. */
    uint32_t gloom;
} Decor;

#define STRATUM(id, name, word, ...) extern const Decor decor_##word;
#include "common/content/strata.def"
#undef STRATUM

/* NULL for STRATUM_NONE. */
const Decor *decor_of(Stratum stratum);

/* What a material looks like at one point, in a stratum. */
SurfaceSample decor_sample(const Decor *decor, Material material, TexturePoint spot);

/* Whether any of the stratum's themes has the material. */
bool decor_uses(const Decor *decor, Material material);

/* Adds the props and pillars round the camera to a plan. In props.c. */
void props_plan(Plan *plan);
