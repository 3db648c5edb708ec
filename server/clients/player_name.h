/* Keeps a player's name from passing for somebody else's, or for the words around it. */
#pragma once

#include "common/base/hash.h"
#include "common/base/text.h"

#define NAME_LOOKS 2

/* Two names can be mistaken for each other if they share any of these. One hash would not do, since a
 * letter's two cases may resemble different letters. */
typedef struct NameLooks {
    uint64_t hashes[NAME_LOOKS];
} NameLooks;

NameLooks player_name_looks(const char *name);
bool player_names_look_alike(const char *a, const char *b);

/* Gives `name` with the next of the tags, as in Ada#0417. `tagged` may not be `name`. */
void player_name_tag(char tagged[NAME_SIZE], const char *name, Random *tags);

typedef struct QuotedName {
    char text[2 * NAME_SIZE + 1];
} QuotedName;

/* For a line of the log or an answer: in double quotes, with a backslash before each backslash and before
 * whatever could pass for the closing quote. */
QuotedName player_name_quoted(const char *name);
