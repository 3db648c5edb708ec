#include "client/desktop/screenshot.h"

#include "client/tools/output.h"

#include <string.h>

static void write_picture(void *data) {
    Screenshot *shot = data;
    shot->failed = !folder_create(path_folder_of(shot->path.text).text, &shot->problem) ||
                   !output_png(shot->path.text, shot->frame, &shot->problem);
    frame_destroy(shot->frame);
}

Task *screenshot_start(Frame frame, const Profile *profile) {
    Screenshot shot = {.path = profile_dated_path(profile, "screenshots", ".png"),
                       .frame = frame_create(frame.width, frame.height)};
    for (ptrdiff_t y = 0; y < frame.height; y++) {
        memcpy(shot.frame.pixels + y * shot.frame.stride, frame.pixels + y * frame.stride,
               (size_t)frame.width * sizeof *frame.pixels);
    }
    return task_start(write_picture, &shot, sizeof shot);
}
