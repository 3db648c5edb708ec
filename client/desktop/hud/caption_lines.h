/* Captions stand at the right edge, each with an arrow toward its sound. */
#pragma once

#include "client/desktop/hud/hud_context.h"
#include "client/sound/captions.h"

void caption_lines_draw(const Captions *captions, const HudContext *context);
