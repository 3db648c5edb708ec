/* How each kind of impact looks, and what each substance does when it is struck or killed. */
#pragma once

#include "common/render/scene_effects.h"

/* Colours are 0xRRGGBB, and lengths are in cells. */
typedef struct ImpactLook {
    float flash_radius; /* 0 for none. */
    uint32_t glow;
    int sparks; /* Off something hard. */
    int chips;
    float dust_radius;
    float fire_radius; /* Of a ball of flame, which throws its sparks whatever it strikes. */
    float force;       /* 0 to 1: how hard a body flinches, and the camera of whoever fired kicks. */
    Stamp stamp;
    float mark_radius;
    uint32_t mark_tint;
    float hot_seconds; /* For which the mark glows. */
} ImpactLook;

typedef enum DebrisShape { DEBRIS_DROP, DEBRIS_CHIP, DEBRIS_SPLINTER, DEBRIS_MOTE } DebrisShape;

typedef enum Death {
    DEATH_FALLS,     /* As its model shows. */
    DEATH_BREAKS,    /* Its parts fly apart and settle. */
    DEATH_DISSOLVES, /* Its parts rise and shrink to nothing. */
} Death;

typedef struct SubstanceLook {
    DebrisShape shape;
    uint32_t colour; /* Of its debris and its dust. */
    float bounce;    /* The share of its speed that debris keeps. */
    bool is_hard;
    Death death;
    uint32_t stain; /* The tint of what it spills, or 0. */
} SubstanceLook;

extern const ImpactLook impact_looks[IMPACT_COUNT];
extern const SubstanceLook substance_looks[SUBSTANCE_COUNT];
