#include "client/tools/output.h"

#include "common/base/text.h"

#include <errno.h>
#include <png.h>
#include <stdio.h>
#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__,
               "a pixel's bytes must be blue, green, red and alpha");

OutputKind output_kind(const char *path) {
    const char *ending = strrchr(path, '.');
    if (ending && text_equal_any_case(ending, ".png")) {
        return OUTPUT_PNG;
    }
    return ending && text_equal_any_case(ending, ".txt") ? OUTPUT_TEXT : OUTPUT_UNKNOWN;
}

/* `file` may be NULL, for one that would not open. */
static bool finish(FILE *file, bool written, const char *path, Problem *problem) {
    int cause = errno;
    if (file && fclose(file) != 0 && written) {
        cause = errno;
        written = false;
    }
    return written || problem_set(problem, "cannot write %s: %s", path, strerror(cause));
}

bool output_png(const char *path, Frame frame, Problem *problem) {
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)frame.width,
                       .height = (png_uint_32)frame.height,
                       .format = PNG_FORMAT_BGRA,
                       .flags = PNG_IMAGE_FLAG_FAST};
    FILE *file = fopen(path, "wb");
    bool written = file && png_image_write_to_stdio(&image, file, 0, frame.pixels, frame.stride * 4, NULL);
    return finish(file, written, path, problem);
}

bool output_text(const char *path, const char *text, Problem *problem) {
    FILE *file = fopen(path, "w");
    return finish(file, file && fputs(text, file) >= 0, path, problem);
}
