#include "client/desktop/platform/system_fonts.h"

#include "common/base/util.h"

#include <fontconfig/fontconfig.h>
#include <stdlib.h>

struct SystemFonts {
    FcConfig *config;
    FcFontSet *sorted; /* In the order in which the desktop would try them. */
};

static SystemFonts *list_fonts(void) {
    SystemFonts *fonts = allocate(1, sizeof *fonts);
    fonts->config = FcInitLoadConfigAndFonts();
    FcPattern *wanted = FcNameParse((const FcChar8 *)"sans-serif");
    if (fonts->config && wanted && FcConfigSubstitute(fonts->config, wanted, FcMatchPattern)) {
        FcDefaultSubstitute(wanted);
        fonts->sorted = FcFontSort(fonts->config, wanted, FcFalse, NULL, &(FcResult){FcResultMatch});
    }
    FcPatternDestroy(wanted);
    return fonts;
}

static bool is_set(const FcPattern *font, const char *property) {
    FcBool value = FcFalse;
    FcPatternGetBool(font, property, 0, &value);
    return value;
}

static bool can_draw(const FcPattern *font, uint32_t character) {
    FcCharSet *characters = NULL;
    return FcPatternGetCharSet(font, FC_CHARSET, 0, &characters) == FcResultMatch &&
           FcCharSetHasChar(characters, character) && (is_set(font, FC_OUTLINE) || is_set(font, FC_COLOR));
}

bool system_fonts_find(SystemFonts **fonts, uint32_t character, bool prefers_colour, FontFile *found) {
    if (character == USUAL_FONT) {
        *found = (FontFile){.path = path_of(GLOAM_FONT)};
        return true;
    }
    *fonts = *fonts ? *fonts : list_fonts();
    const FcFontSet *sorted = (*fonts)->sorted;
    const FcPattern *best = NULL;
    for (int i = 0; sorted && i < sorted->nfont && !(best && is_set(best, FC_COLOR) == prefers_colour); i++) {
        const FcPattern *font = sorted->fonts[i];
        if (can_draw(font, character) && (!best || is_set(font, FC_COLOR) == prefers_colour)) {
            best = font;
        }
    }
    FcChar8 *path = NULL;
    if (!best || FcPatternGetString(best, FC_FILE, 0, &path) != FcResultMatch) {
        return false;
    }
    *found = (FontFile){.path = path_of((const char *)path)};
    FcPatternGetInteger(best, FC_INDEX, 0, &found->index);
    return true;
}

void system_fonts_close(SystemFonts *fonts) {
    if (fonts && fonts->sorted) {
        FcFontSetDestroy(fonts->sorted);
    }
    if (fonts && fonts->config) {
        FcConfigDestroy(fonts->config);
    }
    free(fonts);
}
