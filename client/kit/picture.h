/* What a client sees, as pixels. It is the game's own picture, without the HUD. */
#pragma once

#include "client/core/effects.h"
#include "common/render/renderer.h"

#define PICTURE_WIDTH 640
#define PICTURE_HEIGHT 360

/* All zero until it first draws. */
typedef struct Picture {
    Renderer *renderer;
    Scene *scene;
    Frame frame;
} Picture;

/* The frame lasts until the next call. */
Frame picture_draw(Picture *picture, const View *view, const Effects *effects, int width, int height);

/* Makes the file's folder too. */
bool picture_save(Picture *picture, const View *view, const Effects *effects, const char *path,
                  Problem *problem);

void picture_free(Picture *picture);
