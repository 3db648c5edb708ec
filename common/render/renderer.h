/* Draws a Scene into pixels. A Renderer belongs to one thread, the one that owns the scene's Maze. */
#pragma once

#include "common/content/strata.h"
#include "common/render/scene.h"

#define FRAME_SIDE_MAX 16384
#define RENDER_THREADS_MAX 16

/* Pixels are 0xFFRRGGBB, which SDL calls ARGB8888. Drawing reads them back, so give ordinary memory. It is
 * fastest when rows start on 64-byte boundaries. */
typedef struct Frame {
    uint32_t *pixels;
    int width, height; /* 1 to FRAME_SIDE_MAX. */
    int stride;        /* In pixels, from one row to the next. */
} Frame;

/* The instruction sets that the kernel is compiled for. */
typedef enum RenderIsa { ISA_BEST, ISA_BASELINE, ISA_AVX2, ISA_AVX512, ISA_COUNT } RenderIsa;

typedef struct RendererDesc {
    int threads;   /* Including the caller's; 0 means 1. The others sleep between frames. */
    RenderIsa isa; /* Must be available. */
} RendererDesc;

typedef struct Renderer Renderer;

typedef struct ScreenPoint {
    float x, y;     /* In pixels from the top left. Meaningful only if `in_front`. */
    float distance; /* In cells, along the floor. */
    bool in_front;
    bool visible; /* Inside the frame, within the view distance, and behind no wall or shut door. */
} ScreenPoint;

bool render_isa_available(RenderIsa isa);

Renderer *renderer_create(const RendererDesc *desc);
void renderer_destroy(Renderer *renderer);

/* Such as "avx2". */
const char *renderer_isa_name(const Renderer *renderer);

/* Paints a stratum's textures in the background, so that its first frame need not wait for them. It is cheap
 * enough to call for every frame. */
void renderer_prepare(Renderer *renderer, Stratum stratum);

/* Writes every pixel. Allocates only when a frame is larger than any before it. */
void renderer_draw(Renderer *renderer, const Scene *scene, Frame frame);

/* Where a place appears in a frame of that size. A standing player's head ends at a height of about 0.7. */
ScreenPoint scene_project(const Scene *scene, int frame_width, int frame_height, Position position,
                          float height);

/* A black frame with aligned rows. */
Frame frame_create(int width, int height);
void frame_destroy(Frame frame);
