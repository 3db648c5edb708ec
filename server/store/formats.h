/* Heroes and saved worlds as they are stored: JSON that names its fields and its content. docs/formats.md
 * describes them. The readers also take what earlier releases stored. */
#pragma once

#include "server/game/save.h"

typedef enum FormatResult { FORMAT_READ, FORMAT_DAMAGED, FORMAT_NEWER } FormatResult;

/* The text is for the caller to free. */
char *hero_write(const Hero *hero);
char *saved_world_write(const SavedWorld *world);

FormatResult hero_read(const void *bytes, size_t size, Hero *hero);

/* Sets `world` to NULL unless it was read. */
FormatResult saved_world_read(const void *bytes, size_t size, SavedWorld **world);
