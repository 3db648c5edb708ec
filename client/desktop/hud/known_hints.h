/* The file that keeps a hint from being given again in a later game. */
#pragma once

#include "client/desktop/hud/hints.h"
#include "client/desktop/play/profile.h"

/* A file that is missing or cannot be read knows nothing. */
KnownHints known_hints_load(const Profile *profile);

/* Does nothing for a guest, or if the file says the same already. */
bool known_hints_save(const Profile *profile, const KnownHints *known, Problem *problem);
