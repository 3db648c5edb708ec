/* Finds the nearest wall in each column of the frame, as runs of columns that show one flat face. */
#pragma once

#include "common/render/cell_grid.h"

typedef struct Face {
    int first_column; /* It runs up to the next face's. */
    bool empty;       /* Nothing within the view distance. */
    bool across_x;    /* Rays meet it by moving along x. */
    float plane;      /* From the camera, along that axis. */
    float u_start;    /* The grid coordinate, on the other axis, at which its texture starts. */
    float u_lowest, u_highest;
    Material material;
    Vec tint;
} Face;

/* `faces` has room for one a column. Returns how many it holds. */
int faces_find(Face *faces, const Scene *scene, const Viewport *view, const CellGrid *grid);
