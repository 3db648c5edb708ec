#include "client/kit/script_words.h"

#include "common/base/text.h"
#include "common/base/util.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define BLANKS " \t"
#define NO_BREAK_SPACE "\xc2\xa0"

static const char *const quotes[][2] = {{"\"", "\""}, {"“", "”"}, {"'", "'"}, {"‘", "’"}};

/* Moves `word` past an opening quote and returns the closing one, or NULL. */
static const char *open_quote(char **word) {
    for (size_t i = 0; i < COUNT_OF(quotes); i++) {
        if (strncmp(*word, quotes[i][0], strlen(quotes[i][0])) == 0) {
            *word += strlen(quotes[i][0]);
            return quotes[i][1];
        }
    }
    return NULL;
}

bool words_split(Words *words, char *line, Problem *problem) {
    *words = (Words){0};
    for (char *space = line; (space = strstr(space, NO_BREAK_SPACE));) {
        space[0] = space[1] = ' ';
    }
    for (char *rest = line; *(rest += strspn(rest, BLANKS));) {
        bool is_speech = words->count == 2 && words_match(words->items[1], "say");
        if (*rest == '#' && !is_speech) {
            break;
        }
        char *word = rest;
        const char *closing = open_quote(&word);
        char *end = closing ? strstr(word, closing) : word + strcspn(word, is_speech ? "" : BLANKS);
        if (!end) {
            return problem_set(problem, "a quote is not closed");
        }
        if (words->count == LINE_WORDS_MAX) {
            return problem_set(problem, "there are too many words; put text in quotes");
        }
        rest = end + (closing ? strlen(closing) : *end != '\0');
        *end = '\0';
        words->items[words->count++] = word;
    }
    return true;
}

const char *words_peek(const Words *words) {
    return words->taken < words->count ? words->items[words->taken] : "";
}

const char *words_take(Words *words) {
    const char *word = words_peek(words);
    words->taken += words->taken < words->count;
    return word;
}

static int folded(char letter) {
    return letter == '-' ? '_' : tolower((unsigned char)letter);
}

bool words_match(const char *a, const char *b) {
    for (; *a && folded(*a) == folded(*b); a++, b++) {
    }
    return !*a && !*b;
}

bool words_accept(Words *words, const char *word) {
    bool is_next = words_match(words_peek(words), word);
    words->taken += is_next;
    return is_next;
}

bool words_take_number(Words *words, const char *what, double lowest, double highest, double *number,
                       Problem *problem) {
    const char *word = words_take(words);
    char *end;
    *number = strtod(word, &end);
    return (end != word && !*end && *number >= lowest && *number <= highest) ||
           problem_set(problem, "expected %s from %g to %g%s%s%s", what, lowest, highest,
                       *word ? ", not `" : "", word, *word ? "`" : "");
}

void words_list(Problem *list, const char *word) {
    size_t length = strlen(list->text);
    snprintf(list->text + length, sizeof list->text - length, "%s%s", length ? ", " : "", word);
}
