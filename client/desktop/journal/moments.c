#include "client/desktop/journal/moments.h"

#include "client/desktop/hud/wording.h"

#include <string.h>

/* In its words, * is the hero, @ is the thing with its article, and ^ is the thing's bare title. */
typedef struct MomentRow {
    const char *words;
    EventKind kind;
    int weight;
    Colour colour;
    Category category; /* Unless they are none, the thing must have this and one of these traits. */
    Traits traits;
} MomentRow;

static const MomentRow rows[] = {
    {"The Gloam was put out", EVENT_VICTORY, 9, .colour = INK_TITLE},
    {"^ was beaten", EVENT_WARDEN_DOWN, 9, .colour = INK_TITLE},
    {"* died of their wounds", EVENT_WISP, 8, .colour = INK_BLOOD},
    {"* fell to @", EVENT_FALL, 7, .colour = INK_BLOOD},
    {"The Gloam came", EVENT_GLOAM, 7, .colour = INK_GLOAM},
    {"* took the hoard", EVENT_CHEST, 6, INK_FLAME, .traits = ALARMS},
    {"* struck a bargain: ^", EVENT_CHOICE, 6, INK_GLOAM, .category = CATEGORY_BARGAIN},
    {"* rose again", EVENT_RISE, 5, .colour = INK_MOSS},
    {"* came back by a fire", EVENT_RETURN, 5, .colour = INK_MOSS},
    {"* was revived", EVENT_REVIVAL, 4, .colour = INK_MOSS},
    {"* found ^", EVENT_PICK_UP, 4, INK_FLAME, .category = CATEGORY_RELIC},
    {"The gate opened", EVENT_GATE, 4, .colour = INK_SPRING},
    {"* chose ^", EVENT_CHOICE, 3, INK_FLAME, .category = CATEGORY_RELIC},
    {"* took up @", EVENT_PICK_UP, 2, INK_PARCHMENT, .category = CATEGORY_WEAPON},
    {"* took up the ember", EVENT_TAKE_UP, 2, INK_SPRING, .traits = NEEDED},
    {"* lit @", EVENT_KINDLED, 2, INK_SPRING, .traits = NEEDED},
    {"* sprang a trap", EVENT_TRAP_SPRUNG, 1, .colour = INK_DIM},
};

static const MomentRow *find_row(EventKind kind, ThingKind thing) {
    for (const MomentRow *row = rows; row < rows + COUNT_OF(rows); row++) {
        if (row->kind == kind && (row->category == CATEGORY_NONE || thing_is(thing, row->category)) &&
            (row->traits == 0 || thing_has(thing, row->traits))) {
            return row;
        }
    }
    return NULL;
}

int moment_weight(EventKind kind, ThingKind thing) {
    const MomentRow *row = find_row(kind, thing);
    return row ? row->weight : 0;
}

bool moment_is_personal(EventKind kind, ThingKind thing) {
    const MomentRow *row = find_row(kind, thing);
    return row && strchr(row->words, '*');
}

MomentWords moment_words(EventKind kind, ThingKind thing, const char *name) {
    const MomentRow *row = find_row(kind, thing);
    MomentWords words = {.colour = row ? row->colour : INK_DIM};
    Wording with_article = wording_of_thing(thing);
    const char *title = thing_row(thing)->title ? thing_row(thing)->title : with_article.text;
    for (const char *next = row ? row->words : ""; *next; next++) {
        char letter[] = {*next, '\0'};
        size_t length = strlen(words.text);
        text_copy(words.text + length, sizeof words.text - length,
                  *next == '*'   ? name
                  : *next == '@' ? with_article.text
                  : *next == '^' ? title
                                 : letter);
    }
    return words;
}
