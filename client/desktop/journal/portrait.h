/* Pictures of the codex's entries, drawn by the game's own renderer. */
#pragma once

#include "client/desktop/journal/codex_entries.h"
#include "common/render/renderer.h"

typedef struct PortraitStudio PortraitStudio;

/* Borrows the renderer. */
PortraitStudio *portrait_studio_create(Renderer *renderer);
void portrait_studio_destroy(PortraitStudio *studio);

/* Fills the frame. A thing turns a little with the time. What has not been met shows only its outline. */
void portrait_draw(PortraitStudio *studio, CodexEntry entry, bool is_met, float seconds, Frame frame);
