/* Saves a frame as a PNG file, off the frame loop. */
#pragma once

#include "client/desktop/play/profile.h"
#include "common/os/task.h"
#include "common/render/renderer.h"

/* The task's result. */
typedef struct Screenshot {
    bool failed;
    Problem problem;
    Path path;
    Frame frame;
} Screenshot;

Task *screenshot_start(Frame frame, const Profile *profile);
