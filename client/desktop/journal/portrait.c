#include "client/desktop/journal/portrait.h"

#include "client/tools/scenery.h"
#include "common/render/viewport.h"
#include "common/world/ray.h"

#include <math.h>
#include <stdlib.h>

#define SEED 7
#define PROBE_SIDE 160
#define PROBE_FIELD_OF_VIEW 2.0F
#define FILLED_SHARE 0.8F

#define CLOTH 0xff241d19U
#define LIT_CLOTH 0xff4a4038U
#define SHADOW 0xff070605U
#define BLACK 0xff000000U
#define WHITE 0xffffffffU

/* The slopes from the eye that hold a model. */
typedef struct Framing {
    float half_width, top, bottom;
} Framing;

struct PortraitStudio {
    Renderer *renderer;
    Maze *open_floor;
    Position stand;
    Scene scene;
    Framing framings[THING_KIND_COUNT]; /* With no width until it has been measured. */
};

PortraitStudio *portrait_studio_create(Renderer *renderer) {
    PortraitStudio *studio = allocate(1, sizeof *studio);
    studio->renderer = renderer;
    studio->open_floor = scenery_maze(MODE_CLASSIC, SEED, 0, 0, MAZE_VIEWER_SECTORS);
    Cell cell = {SECTOR_SIZE / 2, SECTOR_SIZE / 2, 1};
    while (maze_vault(studio->open_floor, cell)) {
        cell.x += SECTOR_SIZE;
    }
    studio->stand = cell_centre(cell);
    return studio;
}

void portrait_studio_destroy(PortraitStudio *studio) {
    if (studio) {
        maze_destroy(studio->open_floor);
        free(studio);
    }
}

static void pose(PortraitStudio *studio, ThingKind kind, float seconds) {
    const ThingRow *row = thing_row(kind);
    bool is_calling = row->category == CATEGORY_CALLING;
    bool is_ghost = row->category == CATEGORY_GHOST;
    Fixed distance = thing_can_lie(kind) ? MAX(CELLS(1), row->radius * 3 / 2) : CELLS(1.3) + row->radius;
    Position place = position_add(studio->stand, (Offset){distance, 0});
    Terrain terrain = {.maze = studio->open_floor, .tick = (Tick)(seconds * TICKS_PER_SECOND)};
    scene_start(&studio->scene, terrain, studio->stand, 0);
    scene_add_thing(&studio->scene,
                    (SceneThing){.look = {.kind = (uint8_t)(is_calling ? THING_PLAYER : kind),
                                          .pose = POSE_READY,
                                          .health = LOOK_FULL_HEALTH,
                                          .calling = (uint8_t)(is_calling ? kind : THING_NONE)},
                                 .position = place,
                                 .heading = TURN_RADIANS / 2 + 0.5F * cosf(seconds * 0.6F),
                                 .id = SEED,
                                 .progress = 1,
                                 .radius = is_ghost ? fixed_cells(row->radius) : 0,
                                 .anchor = place,
                                 .is_unveiled = true});
}

static void draw_on(PortraitStudio *studio, uint32_t cloth, Frame frame) {
    studio->scene.backcloth = cloth;
    renderer_draw(studio->renderer, &studio->scene, frame);
}

/* Where a model stands, the cloth behind it makes little difference. A glow hides none, and counts only for
 * what is all light. */
static void draw_silhouette(PortraitStudio *studio, Frame frame) {
    bool has_no_body = thing_row(studio->scene.things[0].look.kind)->item.ward_ticks > 0;
    Frame on_white = frame_create(frame.width, frame.height);
    draw_on(studio, WHITE, on_white);
    draw_on(studio, BLACK, frame);
    for (ptrdiff_t y = 0; y < frame.height; y++) {
        for (ptrdiff_t x = 0; x < frame.width; x++) {
            uint32_t *pixel = &frame.pixels[y * frame.stride + x];
            uint32_t light = on_white.pixels[y * on_white.stride + x];
            int showing = 0;
            for (int shift = 0; shift < 24; shift += 8) {
                showing = MAX(showing, (int)(light >> shift & 0xff) - (int)(*pixel >> shift & 0xff));
            }
            bool is_aglow = has_no_body && (*pixel & 0xc0c0c0U) != 0;
            *pixel = showing < 170 || is_aglow ? SHADOW : LIT_CLOTH;
        }
    }
    frame_destroy(on_white);
}

static Framing measure(PortraitStudio *studio, ThingKind kind) {
    Frame probe = frame_create(PROBE_SIDE, PROBE_SIDE);
    Lens lens = lens_of(PROBE_SIDE, PROBE_SIDE, PROBE_FIELD_OF_VIEW, 0);
    pose(studio, kind, 0);
    studio->scene.camera.field_of_view = PROBE_FIELD_OF_VIEW;
    draw_silhouette(studio, probe);
    Framing framing = {0.05F, -1, 1};
    for (int y = 0; y < PROBE_SIDE; y++) {
        for (int x = 0; x < PROBE_SIDE; x++) {
            if (probe.pixels[y * probe.stride + x] == SHADOW) {
                float slope = (lens.horizon - (float)y) / lens.focal;
                framing.half_width = fmaxf(framing.half_width, fabsf((float)x - lens.centre_x) / lens.focal);
                framing.top = fmaxf(framing.top, slope);
                framing.bottom = fminf(framing.bottom, slope - 1 / lens.focal);
            }
        }
    }
    frame_destroy(probe);
    return framing;
}

static void draw_thing(PortraitStudio *studio, ThingKind kind, bool is_met, float seconds, Frame frame) {
    Framing *framing = &studio->framings[kind];
    if (framing->half_width == 0) {
        *framing = measure(studio, kind);
    }
    pose(studio, kind, seconds);
    float focal = FILLED_SHARE * fminf((float)frame.width / (2 * framing->half_width),
                                       (float)frame.height / fabsf(framing->top - framing->bottom));
    float usual_focal = lens_of(frame.width, frame.height, DEFAULT_FIELD_OF_VIEW, 0).focal;
    studio->scene.camera.field_of_view = 2 * atanf(usual_focal * tanf(DEFAULT_FIELD_OF_VIEW / 2) / focal);
    studio->scene.camera.pitch = (framing->top + framing->bottom) / 2;
    if (is_met) {
        studio->scene.brightness = 0.4F;
        draw_on(studio, CLOTH, frame);
    } else {
        draw_silhouette(studio, frame);
    }
}

/* From the corner of a room in the vault of its first depth. */
static void draw_stratum(PortraitStudio *studio, Stratum stratum, bool is_met, Frame frame) {
    const Rules *rules = mode_rules(MODE_EXPEDITION);
    Maze *maze =
        scenery_maze(MODE_EXPEDITION, SEED, MAZE_DEFAULT_DENSITY, MAZE_DEFAULT_DENSITY, MAZE_VIEWER_SECTORS);
    DepthPlan plan =
        depth_plan_make(maze_desc(maze), (Depth)(((int)stratum - 1) * rules->stratum_depths + 1));
    Area room = maze_vault(maze, plan.vault)->rooms[0];
    scene_start(&studio->scene, (Terrain){.maze = maze}, cell_centre(cell_shift(plan.vault, room.x, room.y)),
                TURN_RADIANS / 10);
    scene_set_light(&studio->scene, rules, rules->torch_fuel_ticks);
    studio->scene.brightness = 0.5F;
    renderer_draw(studio->renderer, &studio->scene, frame);
    maze_destroy(maze);
    for (ptrdiff_t y = 0; !is_met && y < frame.height; y++) {
        for (uint32_t *pixel = frame.pixels + y * frame.stride;
             pixel < frame.pixels + y * frame.stride + frame.width; pixel++) {
            *pixel = (*pixel >> 8 & 0xff) > 70 ? CLOTH : SHADOW;
        }
    }
}

void portrait_draw(PortraitStudio *studio, CodexEntry entry, bool is_met, float seconds, Frame frame) {
    if (entry.stratum != STRATUM_NONE) {
        draw_stratum(studio, entry.stratum, is_met, frame);
    } else {
        draw_thing(studio, entry.thing, is_met, seconds, frame);
    }
}
