#include "common/render/viewport.h"

#include "common/render/renderer.h"
#include "common/world/ray.h"

#define TICKS_PER_HOUR (3600 * TICKS_PER_SECOND)

Lens lens_of(int width, int height, float field_of_view, float pitch) {
    float half_width = least((float)height * 8 / 9, (float)width * 2 / 3);
    /* However wide the frame, its edges stay short of 80 degrees from the middle. */
    float focal = most(half_width / tanf(bound(field_of_view, 0.3F, 2.6F) / 2), (float)width / 11);
    return (Lens){focal, (float)width / 2, (float)height / 2 + pitch * focal};
}

Viewport view_of(const Scene *scene, int width, int height) {
    const Camera *camera = &scene->camera;
    float pitch = bound(camera->pitch, -2, 2);
    Tick tick = (scene->terrain.tick % TICKS_PER_HOUR + TICKS_PER_HOUR) % TICKS_PER_HOUR;
    return (Viewport){.width = width,
                      .height = height,
                      .lens = lens_of(width, height, camera->field_of_view, pitch),
                      .position = camera->position,
                      .heading = camera->heading,
                      .ahead_x = cosf(camera->heading),
                      .ahead_y = sinf(camera->heading),
                      .pitch = pitch,
                      .blur = 0.75F,
                      .filters_walls = true,
                      .plane_light = 1,
                      .eye_height = bound(camera->eye_height, 0.04F, 0.96F),
                      .seconds = ((float)tick + scene->tick_fraction) / TICKS_PER_SECOND};
}

Vec view_point(const Viewport *view, Position position, float height) {
    Offset offset = position_offset(view->position, position);
    float east = fixed_cells(offset.x);
    float south = fixed_cells(offset.y);
    return (Vec){south * view->ahead_x - east * view->ahead_y, height - view->eye_height,
                 east * view->ahead_x + south * view->ahead_y};
}

ScreenPoint scene_project(const Scene *scene, int frame_width, int frame_height, Position position,
                          float height) {
    Viewport view = view_of(scene, frame_width, frame_height);
    Vec point = view_point(&view, position, height);
    ScreenPoint screen = {.distance = hypotf(point.x, point.z), .in_front = point.z > 0.01F};
    if (screen.in_front) {
        screen.x = view.lens.centre_x + point.x / point.z * view.lens.focal;
        screen.y = view.lens.horizon - point.y / point.z * view.lens.focal;
        screen.visible = screen.x >= 0 && screen.x < (float)frame_width && screen.y >= 0 &&
                         screen.y < (float)frame_height && screen.distance <= VIEW_CELLS &&
                         ray_is_clear(&scene->terrain, view.position, position);
    }
    return screen;
}
