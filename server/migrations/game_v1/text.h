/* What decides whether two parties, or two words of a rules file, are the same. */
#pragma once

#include "server/migrations/game_v1/shared.h"

/* Gives composed UTF-8 with nothing invisible, and single spaces between words only. */
void v1_text_clean(char *clean, size_t size, const char *text);

/* Ends the text after its last character that is not blank, and returns its first. */
char *v1_text_trim(char *text);

/* UTF-8 with no control character but tab. */
bool v1_text_is_plain_line(const char *text);

/* Names that could be mistaken for each other have the same hash. */
uint64_t v1_text_look_hash(const char *text);
bool v1_text_looks_alike(const char *a, const char *b);
