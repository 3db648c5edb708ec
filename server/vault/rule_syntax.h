/* The words of a rules file: headings, keys, and the values that they take. */
#pragma once

#include "server/vault/rules.h"

extern const char *const section_words[SECTION_TYPE_COUNT];

typedef enum ValueForm {
    FORM_NUMBER,
    FORM_PERCENT,
    FORM_KIND,
    FORM_PLACEMENT,
    FORM_CONTENTS,
    FORM_THINGS,
    FORM_SUM
} ValueForm;

typedef struct KeySpec {
    const char *word;
    SectionType section;
    RuleKey key;
    ValueForm form;
    int32_t fallback, lowest, highest;
} KeySpec;

/* NULL, with the keys that would do, if the section has no such key. */
const KeySpec *syntax_find_key(SectionType section, const char *word, Problem *problem);
const char *syntax_key_word(RuleKey key);

/* A section with every key at its default. */
Section syntax_default_section(SectionType type);

/* The index of a word in a list, or -1. */
int syntax_find_word(const char *word, const char *const *words, int count);

/* Puts ASCII letters in lower case, `-` for `_` and one space for a run of blanks; drops a trailing comment.
 * Returns a copy for the caller to free. */
char *syntax_normalise(const char *text);

/* Ends the text at any # or ;, even one with no blank before it. Returns whether there was one. */
bool syntax_drop_comment(char *text);

/* These take normalised text. */
bool syntax_number(const KeySpec *spec, const char *text, int32_t *number, Problem *problem);
const char *syntax_kind_word(int32_t kind);
bool syntax_kind(const char *text, int32_t *kind, Problem *problem);
bool syntax_placement(const char *text, int32_t *placement, Problem *problem);
bool syntax_things(const KeySpec *spec, char *text, ThingList *things, Problem *problem);
bool syntax_contents(const VaultRules *rules, char *text, ValueSet *contents, Problem *problem);
bool syntax_sum(const VaultRules *rules, const char *text, int32_t *factors, Problem *problem);

/* How many bytes at the start of `text` could be a score's name. */
size_t syntax_score_name_length(const char *text);
