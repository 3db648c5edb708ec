/* Ways of playing. A row declares those that it rewards, and bots choose rows that agree and play to them. */
#pragma once

typedef enum Style {
    STYLE_DARK = 1 << 0,     /* Fighting with the torch shuttered. */
    STYLE_FLAME = 1 << 1,    /* Fighting with it open. */
    STYLE_OIL = 1 << 2,      /* Gaining oil, and spending it on more than light. */
    STYLE_GHOSTS = 1 << 3,   /* Seeking ghosts out. */
    STYLE_CLOSE = 1 << 4,    /* Standing among the enemy. */
    STYLE_CHAINS = 1 << 5,   /* Letting one kill lead to the next. */
    STYLE_HEAVY = 1 << 6,    /* Few shots, each of which counts. */
    STYLE_RAPID = 1 << 7,    /* Many shots. */
    STYLE_TOGETHER = 1 << 8, /* Keeping near a mate. */
    STYLE_APART = 1 << 9,    /* Keeping away from them. */
} Style;

/* A relic of one of these is not offered to a lone player. */
#define STYLES_FOR_MATES (STYLE_TOGETHER | STYLE_APART)
