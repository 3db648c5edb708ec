#include "client/desktop/play/explored.h"

#include "common/crypto/stored_text.h"
#include "common/os/file.h"
#include "common/world/ray.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define VIEW_RANGE (9 * FIXED_ONE)
#define RAY_STEP (FIXED_ONE / 3)
#define RAYS_PER_LOOK 40
#define LOOK_WIDTH (ANGLE_QUARTER * 5 / 4)

#define FILE_KIND "gloam-map"
#define FILE_VERSION 1
#define FILE_LIMIT ((size_t)EXPLORED_SECTORS * (SECTOR_SIZE + 3) * 10)

void explored_clear(Explored *explored) {
    id_map_free(&explored->by_corner);
    explored->count = explored->landmarks.count = 0;
}

static uint64_t key_of(Cell cell) {
    return place_hash(0, PURPOSE_WALLS, sector_of(cell));
}

static ExploredSector *sector_for(Explored *explored, Cell cell) {
    ExploredSector *sector = id_map_get(&explored->by_corner, key_of(cell));
    if (sector) {
        return sector;
    }
    if (explored->count < EXPLORED_SECTORS) {
        sector = &explored->sectors[explored->count++];
    } else {
        sector = explored->sectors;
        for (size_t i = 1; i < EXPLORED_SECTORS; i++) {
            sector = explored->sectors[i].last_sweep < sector->last_sweep ? &explored->sectors[i] : sector;
        }
        id_map_remove(&explored->by_corner, key_of(sector->corner));
    }
    *sector = (ExploredSector){.corner = sector_of(cell)};
    id_map_put(&explored->by_corner, key_of(cell), sector);
    return sector;
}

void explored_mark(Explored *explored, Cell cell) {
    ExploredSector *sector = sector_for(explored, cell);
    sector->rows[cell.y % SECTOR_SIZE] |= 1U << cell.x % SECTOR_SIZE;
    sector->last_sweep = explored->sweeps;
}

bool explored_has(const Explored *explored, Cell cell) {
    const ExploredSector *sector = id_map_get(&explored->by_corner, key_of(cell));
    return sector && sector->rows[cell.y % SECTOR_SIZE] >> cell.x % SECTOR_SIZE & 1;
}

bool explored_touches(const Explored *explored, Cell cell) {
    return id_map_get(&explored->by_corner, key_of(cell)) != NULL;
}

/* A depth's own faint light is not enough to map by. */
static bool is_lit(const View *view, Position place) {
    const Rules *rules = mode_rules(view->status.mode);
    return !rules_are_dark(rules) || view_light_at(view, place) > light_ambient(rules, place.depth);
}

static void look(Explored *explored, const View *view, Position eye, Angle heading) {
    /* Whoever walks in the dark still feels the walls beside them. */
    explored_mark(explored, position_cell(eye));
    /* Each sweep's rays fall between those of the last few. */
    int shift = (int)(explored->sweeps % 5) * LOOK_WIDTH / RAYS_PER_LOOK / 5;
    for (int i = 0; i < RAYS_PER_LOOK; i++) {
        Offset direction =
            offset_toward((Angle)(heading - LOOK_WIDTH / 2 + i * LOOK_WIDTH / RAYS_PER_LOOK + shift));
        Ray ray = ray_start(&view->terrain, eye, direction, VIEW_RANGE);
        RayHit hit;
        Fixed reach = ray_next(&ray, &hit) ? hit.distance : VIEW_RANGE;
        for (Fixed along = 0; along < reach; along += RAY_STEP) {
            Position place = position_add(eye, offset_scale(direction, along));
            if (explored_has(explored, position_cell(place)) || is_lit(view, place)) {
                explored_mark(explored, position_cell(place));
            }
        }
    }
}

void explored_sweep(Explored *explored, const View *view) {
    if (explored->seed != view->status.maze.seed) {
        explored_clear(explored);
        explored->seed = view->status.maze.seed;
    }
    explored->sweeps++;
    look(explored, view, view->body.position, view->body.heading);
    const ViewEntity *mates[SQUAD_SIZE];
    size_t count = 0;
    for (const ViewEntity *seen = view->things; seen < view->things + view->thing_count && count < SQUAD_SIZE;
         seen++) {
        if (thing_is(seen->look.kind, CATEGORY_PLAYER) && seen->look.is_mate &&
            seen->look.pose != POSE_SPENT) {
            mates[count++] = seen;
        }
    }
    if (count > 0) {
        const ViewEntity *mate = mates[explored->sweeps % count];
        look(explored, view, mate->position, mate->heading);
    }
    landmarks_update(&explored->landmarks, view, explored);
}

static bool read_numbers(char **text, uint64_t *numbers, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const char *start = *text;
        numbers[i] = strtoull(start, text, 16);
        if (*text == start) {
            return false;
        }
    }
    return true;
}

bool explored_load(Explored *explored, const char *path, Problem *problem) {
    explored_clear(explored);
    if (!file_exists(path)) {
        return true;
    }
    char *text = stored_text_read(path, FILE_KIND, FILE_VERSION, FILE_LIMIT, problem);
    if (!text) {
        return false;
    }
    char *rest = text;
    uint64_t line[3 + SECTOR_SIZE];
    read_numbers(&rest, &explored->seed, 1);
    while (read_numbers(&rest, line, COUNT_OF(line))) {
        ExploredSector *sector =
            sector_for(explored, (Cell){(uint32_t)line[0], (uint32_t)line[1], (Depth)line[2]});
        for (size_t y = 0; y < SECTOR_SIZE; y++) {
            sector->rows[y] = (uint32_t)line[3 + y];
        }
    }
    free(text);
    return true;
}

bool explored_save(const Explored *explored, const char *path, Problem *problem) {
    char *text = allocate(FILE_LIMIT, 1);
    char *end = text + sprintf(text, FILE_KIND " %d\n%" PRIx64, FILE_VERSION, explored->seed);
    for (const ExploredSector *sector = explored->sectors; sector < explored->sectors + explored->count;
         sector++) {
        end += sprintf(end, "\n%" PRIx32 " %" PRIx32 " %x", sector->corner.x, sector->corner.y,
                       sector->corner.depth);
        for (size_t y = 0; y < SECTOR_SIZE; y++) {
            end += sprintf(end, " %" PRIx32, sector->rows[y]);
        }
    }
    *end++ = '\n';
    bool saved = file_replace(path, text, (size_t)(end - text), problem);
    free(text);
    return saved;
}
