/* Takes a script's line apart, in place. */
#pragma once

#include "common/base/problem.h"

#include <stddef.h>

#define LINE_WORDS_MAX 12

typedef struct Words {
    size_t count, taken;
    const char *items[LINE_WORDS_MAX];
} Words;

/* Quotes hold a word together, and # begins a comment. After `NAME say`, unless it is in quotes, the whole
 * rest of the line is one word. */
bool words_split(Words *words, char *line, Problem *problem);

/* Whether two words are the same but for case, and for - in place of _. */
bool words_match(const char *a, const char *b);

/* Empty once there are no more. */
const char *words_peek(const Words *words);
const char *words_take(Words *words);

/* Takes the next word only if it matches this one. */
bool words_accept(Words *words, const char *word);

/* `what` is for the message, such as "a number of seconds". */
bool words_take_number(Words *words, const char *what, double lowest, double highest, double *number,
                       Problem *problem);

/* Adds to a list of the words that would have been right, for a message. */
void words_list(Problem *list, const char *word);
