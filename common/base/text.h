/* Text that people typed: names and chat. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* In bytes of UTF-8, with the closing zero. */
#define NAME_SIZE 49
#define CHAT_SIZE 241

/* Gives valid, composed UTF-8 that fits `size`: no control, invisible or direction-changing characters, no
 * piles of combining marks, and single spaces between words only. May come out empty. `text` may be `clean`.
 */
void text_clean(char *clean, size_t size, const char *text);

/* The same, but it keeps a joiner or selector where Persian, the Indic scripts or emoji need one. Two texts
 * can then differ and look the same, so this is never for a name. */
void text_clean_chat(char *clean, size_t size, const char *text);

/* Whether two clean names could be mistaken for each other: by case, width, accents or look-alike letters. */
bool text_looks_alike(const char *a, const char *b);

/* Names that look alike have the same hash, so a table can find them. */
uint64_t text_look_hash(const char *text);

/* Copies as many whole characters as fit. */
void text_copy(char *to, size_t size, const char *from);

/* Copies any bytes as one line that is safe on a terminal. Controls, direction changes and bytes that are not
 * UTF-8 are spelt out, as in \n, \u202e and \xff. What does not fit is left off. */
void text_escape(char *to, size_t size, const char *from);

bool text_is_utf8(const char *text);

/* UTF-8 with no control character but tab. */
bool text_is_plain_line(const char *text);

/* Ends the text after its last character that is not blank, and returns its first. */
char *text_trim(char *text);

/* Ends `*rest` at its first separator, returns that part and moves `*rest` past it. After the last part,
 * `*rest` is NULL, and further calls return NULL. */
char *text_split(char **rest, char separator);

/* These know only the case of ASCII letters, whatever the locale. `_n` compares at most `length` bytes. */
bool text_equal_any_case(const char *a, const char *b);
bool text_equal_any_case_n(const char *a, const char *b, size_t length);
void text_to_lower(char *text);
