#include "common/content/phrases.h"

#include "common/base/text.h"

#include <string.h>

static const Phrase phrases[PHRASE_COUNT] = {
#define PHRASE(id, text, ...) {.words = text, __VA_ARGS__},
#include "common/content/phrases.def"
};

Phrase phrase_at(const Rules *rules, unsigned place) {
    const Phrase *phrase = &phrases[place % PHRASE_COUNT];
    return phrase->instead && !rules_are_dark(rules) ? (Phrase){.words = phrase->instead} : *phrase;
}

Phrase phrase_of_line(const Rules *rules, const char *line) {
    for (unsigned place = 0; place < PHRASE_COUNT; place++) {
        Phrase phrase = phrase_at(rules, place);
        size_t length = strlen(phrase.words);
        if (text_equal_any_case_n(line, phrase.words, length) &&
            line[length + strspn(line + length, ".!")] == '\0') {
            return phrase;
        }
    }
    return (Phrase){.words = line};
}
