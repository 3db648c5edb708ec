#pragma once

#include <stdbool.h>

/* Without one, OpenGL is imitated at great cost, and cannot keep in step with a display. */
bool graphics_card_is_present(void);
