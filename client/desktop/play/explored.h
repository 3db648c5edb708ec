/* Which cells the party has seen. Once it is full, the sector that was seen longest ago is forgotten. */
#pragma once

#include "client/desktop/play/landmarks.h"
#include "common/base/id_map.h"

/* Two million cells, in 300 kB. */
#define EXPLORED_SECTORS 2048

typedef struct ExploredSector {
    Cell corner;
    uint32_t last_sweep;
    uint32_t rows[SECTOR_SIZE];
} ExploredSector;

/* All zero is empty. */
struct Explored {
    uint64_t seed;
    uint32_t sweeps;
    size_t count;
    ExploredSector sectors[EXPLORED_SECTORS];
    IdMap by_corner;
    Landmarks landmarks; /* Not saved. */
};

void explored_clear(Explored *explored);

/* Adds what the viewer sees, and what one of the mates does, by turns. In the dark, that is what has light on
 * it. A new maze empties it. */
void explored_sweep(Explored *explored, const View *view);

void explored_mark(Explored *explored, Cell cell);
bool explored_has(const Explored *explored, Cell cell);

/* Whether anything in this cell's sector has been seen. */
bool explored_touches(const Explored *explored, Cell cell);

/* A missing file is an empty map. */
bool explored_load(Explored *explored, const char *path, Problem *problem);

/* Reads only `sectors`, so a plain copy of the struct will do. */
bool explored_save(const Explored *explored, const char *path, Problem *problem);
