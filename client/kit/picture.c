#include "client/kit/picture.h"

#include "client/tools/output.h"
#include "common/os/file.h"

#include <stdlib.h>

Frame picture_draw(Picture *picture, const View *view, const Effects *effects, int width, int height) {
    if (!picture->renderer) {
        picture->renderer = renderer_create(&(RendererDesc){0});
        picture->scene = allocate(1, sizeof(Scene));
    }
    if (picture->frame.width != width || picture->frame.height != height) {
        frame_destroy(picture->frame);
        picture->frame = frame_create(width, height);
    }
    view_to_scene(view, picture->scene);
    effects_show(effects, picture->scene);
    renderer_draw(picture->renderer, picture->scene, picture->frame);
    return picture->frame;
}

bool picture_save(Picture *picture, const View *view, const Effects *effects, const char *path,
                  Problem *problem) {
    return folder_create(path_folder_of(path).text, problem) &&
           output_png(path, picture_draw(picture, view, effects, PICTURE_WIDTH, PICTURE_HEIGHT), problem);
}

void picture_free(Picture *picture) {
    if (picture->renderer) {
        renderer_destroy(picture->renderer);
        frame_destroy(picture->frame);
        free(picture->scene);
    }
    *picture = (Picture){0};
}
