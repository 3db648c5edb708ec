#include "client/desktop/platform/graphics_card.h"

#include <glob.h>
#include <stddef.h>

/* By its device file, since asking OpenGL would load the very imitation that is to be avoided. */
bool graphics_card_is_present(void) {
    glob_t found = {0};
    glob("/dev/dri/renderD*", 0, NULL, &found);
    glob("/dev/nvidiactl", GLOB_APPEND, NULL, &found);
    bool is_present = found.gl_pathc > 0;
    globfree(&found);
    return is_present;
}
