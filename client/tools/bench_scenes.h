/* The scenes that `gloam bench` draws: a camera on the move, with company. */
#pragma once

#include "common/render/scene.h"

typedef enum BenchSceneKind {
    BENCH_SCENE_ORDINARY, /* Firing on the move, with a teammate, a hunter and a ghost ahead. */
    BENCH_SCENE_GHOST,    /* The same, inside a bursting ghost. */
    BENCH_SCENE_CROWD,    /* 64 players, all in view on an open floor. */
    BENCH_SCENE_CORRIDOR, /* The same fight, looking down a corridor that outruns the torch. */
    BENCH_SCENE_TORCHES,  /* The ordinary fight in an expedition, with a party of eight who all have torches
                             lit. */
    BENCH_SCENE_BATTLE,   /* The ordinary fight, among as many marks and remains as a client keeps. */
} BenchSceneKind;

typedef struct BenchScene BenchScene;

/* `depth` is one of an expedition, or 0 for the maze of classic. */
BenchScene *bench_scene_create(BenchSceneKind kind, uint64_t seed, Depth depth);
void bench_scene_destroy(BenchScene *bench);

/* Moves on by a thirtieth of a second. The scene lasts until the next call. */
Scene *bench_scene_next(BenchScene *bench);
