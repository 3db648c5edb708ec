/* The codex's sections, their entries and what each says. All of it is made from the rows. */
#pragma once

#include "common/content/strata.h"

typedef enum CodexSection {
    SECTION_HUNTERS,
    SECTION_GHOSTS,
    SECTION_WARDENS,
    SECTION_WEAPONS,
    SECTION_RELICS,
    SECTION_ITEMS,
    SECTION_CALLINGS,
    SECTION_STRATA,
    SECTION_COUNT
} CodexSection;

/* One of the two is none. */
typedef struct CodexEntry {
    ThingKind thing;
    Stratum stratum;
} CodexEntry;

typedef struct CodexEntries {
    size_t count;
    CodexEntry entries[THING_KIND_COUNT];
} CodexEntries;

typedef struct CodexWords {
    const char *title;
    const char *advice; /* May be NULL. */
    char facts[1024];   /* Sentences, a line each. */
} CodexWords;

const char *codex_section_title(CodexSection section);

/* SECTION_COUNT for a thing that has no entry. */
CodexSection codex_section_of(ThingKind kind);

CodexEntries codex_entries(CodexSection section);
CodexWords codex_words(CodexEntry entry);
