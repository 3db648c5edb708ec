/* Where this platform keeps its fonts. */
#pragma once

#include "common/os/file.h"

typedef struct FontFile {
    Path path;
    int index; /* Of the face, in a file that holds several. */
} FontFile;

/* What has been learnt of the installed fonts. It starts as NULL. */
typedef struct SystemFonts SystemFonts;

/* Asks for the font of the game's own words, which takes no search. */
#define USUAL_FONT 0

/* Finds the best font that has the character. The first search reads the system's list, which is slow. */
bool system_fonts_find(SystemFonts **fonts, uint32_t character, bool prefers_colour, FontFile *found);
void system_fonts_close(SystemFonts *fonts);
