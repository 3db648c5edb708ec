/* What the player has met, in any game. It changes nothing in one. */
#pragma once

#include "client/core/view.h"
#include "client/desktop/play/profile.h"

#define CODEX_FILE "codex.json"

/* All zero is empty. */
typedef struct Codex {
    bool things[THING_KIND_COUNT];
    bool strata[STRATUM_COUNT];
} Codex;

/* Adds what the hero holds, is offered, or can make out nearby. */
void codex_look(Codex *codex, const View *view);

/* Adds the file's entries to the codex, and the codex's to the file. Names that this release lacks are kept.
 */
void codex_merge(Codex *codex, const Profile *profile, Problem *warning);
