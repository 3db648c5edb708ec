#include "common/os/aligned.h"
#include "common/render/renderer.h"

#include <assert.h>

Frame frame_create(int width, int height) {
    assert(width >= 1 && width <= FRAME_SIDE_MAX && height >= 1 && height <= FRAME_SIDE_MAX);
    int line = CACHE_LINE / sizeof(uint32_t);
    int stride = (width + line - 1) / line * line;
    return (Frame){allocate_aligned((size_t)stride * (size_t)height, sizeof(uint32_t)), width, height,
                   stride};
}

void frame_destroy(Frame frame) {
    free(frame.pixels);
}
