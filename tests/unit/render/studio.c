#include "tests/unit/render/studio.h"

#include <math.h>
#include <stdlib.h>

int studio_open(void **state) {
    Studio *studio = allocate(1, sizeof *studio);
    studio->renderer = renderer_create(&(RendererDesc){0});
    studio->before = frame_create(STUDIO_WIDTH, STUDIO_HEIGHT);
    studio->after = frame_create(STUDIO_WIDTH, STUDIO_HEIGHT);
    *state = studio;
    return 0;
}

int studio_close(void **state) {
    Studio *studio = *state;
    renderer_destroy(studio->renderer);
    maze_destroy(studio->maze);
    frame_destroy(studio->before);
    frame_destroy(studio->after);
    free(studio);
    return 0;
}

static const VaultDoors *find_doors(const void *owner, Cell sector) {
    (void)sector;
    return owner;
}

static void use_maze(Studio *studio, Fixed density_x, Fixed density_y) {
    maze_destroy(studio->maze);
    studio->maze = maze_create((MazeDesc){7, density_x, density_y, 0}, MAZE_VIEWER_SECTORS);
    studio->doors = (VaultDoors){0};
}

static void stand(Studio *studio, Cell cell, float heading) {
    scene_start(&studio->scene, (Terrain){studio->maze, find_doors, &studio->doors, 100}, cell_centre(cell),
                heading);
    studio->scene.weapon.kind = THING_NONE;
}

/* The first cell that starts a run of five, a step apart, with the same edge on their east. */
static Cell find_run(Maze *maze, Depth depth, int step_x, int step_y, Edge edge) {
    for (Cell start = {0, 0, depth};; start.x++) {
        int length = 0;
        while (length < 5 &&
               maze_edge(maze, cell_shift(start, length * step_x, length * step_y), SIDE_EAST) == edge) {
            length++;
        }
        if (length == 5 && !maze_vault(maze, start)) {
            return start;
        }
    }
}

void studio_open_floor(Studio *studio, Cell cell) {
    use_maze(studio, 0, 0);
    stand(studio, cell, 0);
}

void studio_facing_wall(Studio *studio) {
    use_maze(studio, FIXED_ONE, 0);
    stand(studio, cell_shift(find_run(studio->maze, 1, 0, 1, EDGE_WALL), 0, 2), 0);
}

void studio_corridor(Studio *studio, Depth depth) {
    use_maze(studio, FIXED_ONE / 2, FIXED_ONE / 2);
    stand(studio, find_run(studio->maze, depth, 1, 0, EDGE_OPEN), 0);
}

void studio_at_gate(Studio *studio) {
    use_maze(studio, FIXED_ONE / 2, FIXED_ONE / 2);
    const VaultLayout *vault =
        maze_vault(studio->maze, vault_site(maze_desc(studio->maze).seed, (Cell){0, 0, 1}));
    stand(studio, vault_doorstep(vault), angle_radians((Angle)(vault->gate.side * ANGLE_QUARTER)));
}

Position studio_ahead(const Studio *studio, double ahead, double right) {
    const Camera *camera = &studio->scene.camera;
    double east = cosf(camera->heading);
    double south = sinf(camera->heading);
    return position_add(camera->position, (Offset){(Fixed)((ahead * east - right * south) * FIXED_ONE),
                                                   (Fixed)((ahead * south + right * east) * FIXED_ONE)});
}

SceneThing *studio_add_thing(Studio *studio, ThingKind kind, double ahead, double right) {
    Scene *scene = &studio->scene;
    scene_add_thing(scene, (SceneThing){.look = {(uint8_t)kind, .health = LOOK_FULL_HEALTH},
                                        .position = studio_ahead(studio, ahead, right),
                                        .heading = 2.8F,
                                        .progress = 1});
    return &scene->things[scene->thing_count - 1];
}

SceneThing *studio_add_ghost(Studio *studio, double ahead, double right, double radius) {
    Scene *scene = &studio->scene;
    scene_add_thing(scene, (SceneThing){.look.kind = THING_DRIFTER,
                                        .position = studio_ahead(studio, ahead, right),
                                        .radius = (float)radius});
    return &scene->things[scene->thing_count - 1];
}

void studio_busy_scene(Studio *studio, Depth depth) {
    studio_corridor(studio, depth);
    studio_add_thing(studio, THING_PLAYER, 1.6, -0.2);
    studio_add_thing(studio, THING_BRUTE, 3, 0.15);
    studio_add_thing(studio, THING_HOLE, 1.1, 0);
    studio_add_thing(studio, THING_CHEST, 2, 0.2);
    studio_add_ghost(studio, 2.2, 0.3, 0.3);
    scene_add_impact(&studio->scene, (SceneImpact){.position = studio_ahead(studio, 1.2, 0.3),
                                                   .height = 0.7F,
                                                   .age = 0.1F,
                                                   .size = 1,
                                                   .struck = SUBSTANCE_STONE});
    scene_add_mark(&studio->scene, (SceneMark){.position = studio_ahead(studio, 1.8, 0),
                                               .stamp = STAMP_SCORCH,
                                               .radius = 0.5F,
                                               .room = {1, 1, 1, 1},
                                               .glow = 0xff8030,
                                               .strength = 1,
                                               .heat = 0.5F});
    studio->scene.weapon.kind = THING_PISTOL;
    studio->scene.camera.heading = 0.2F;
    studio->scene.camera.pitch = -0.1F;
}

void studio_draw_before(Studio *studio) {
    renderer_draw(studio->renderer, &studio->scene, studio->before);
}

int studio_changes(Studio *studio, int tolerance) {
    renderer_draw(studio->renderer, &studio->scene, studio->after);
    return frame_changes(studio->before, studio->after, tolerance);
}

void studio_darken(Studio *studio, int oil_seconds) {
    scene_set_light(&studio->scene, mode_rules(MODE_EXPEDITION), oil_seconds * TICKS_PER_SECOND);
}

float frame_brightness(Frame frame) {
    uint64_t sum = 0;
    for (int y = 0; y < frame.height; y++) {
        for (int x = 0; x < frame.width; x++) {
            uint32_t pixel = pixel_at(frame, x, y);
            sum += (pixel >> 16 & 255) + (pixel >> 8 & 255) + (pixel & 255);
        }
    }
    return (float)sum / (float)(3 * frame.width * frame.height);
}

int pixel_difference(uint32_t a, uint32_t b) {
    int largest = 0;
    for (int shift = 0; shift < 32; shift += 8) {
        int difference = abs((int)(a >> shift & 255) - (int)(b >> shift & 255));
        largest = MAX(largest, difference);
    }
    return largest;
}

int frame_changes(Frame a, Frame b, int tolerance) {
    int count = 0;
    for (int y = 0; y < a.height; y++) {
        for (int x = 0; x < a.width; x++) {
            count += pixel_difference(pixel_at(a, x, y), pixel_at(b, x, y)) > tolerance;
        }
    }
    return count;
}
