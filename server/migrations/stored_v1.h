/* Heroes and saved worlds of version 1, which release 0.1.0 stored as packed bits. */
#pragma once

#include "server/game/save.h"

/* Whether the bytes begin as either does. */
bool stored_v1_is(const uint8_t *bytes, size_t size);

/* Each sets what version 1 held, and leaves the rest as the caller gave it. They return false on damage. */
bool stored_v1_hero(const uint8_t *bytes, size_t size, Hero *hero);
bool stored_v1_world(const uint8_t *bytes, size_t size, SavedWorld *world);
