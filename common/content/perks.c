#include "common/content/perks.h"

#include "common/content/perk_terms.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const struct {
    const char *name, *gain, *loss;
} perk_rows[PERK_COUNT] = {
#define PERK(id, ...) {__VA_ARGS__},
#include "common/content/perks.def"
};

const char *perk_name(Perk perk) {
    return perk_rows[perk].name;
}

static void add_sentence(char text[PERKS_TEXT_SIZE], const char *sentence, int amount) {
    size_t used = strlen(text);
    const char *space = used > 0 ? " " : "";
    const char *gap = strstr(sentence, "{}");
    if (gap) {
        snprintf(text + used, PERKS_TEXT_SIZE - used, "%s%.*s%d%s", space, (int)(gap - sentence), sentence,
                 abs(amount), gap + 2);
    } else {
        snprintf(text + used, PERKS_TEXT_SIZE - used, "%s%s", space, sentence);
    }
}

void perks_describe(const Perks *perks, char text[PERKS_TEXT_SIZE]) {
    text[0] = '\0';
    /* What a row is for comes before what it costs. */
    for (int sign = 1; sign >= -1; sign -= 2) {
        for (Perk perk = 0; perk < PERK_COUNT; perk++) {
            int amount = perks->amounts[perk];
            if (amount * sign > 0) {
                add_sentence(text, sign > 0 ? perk_rows[perk].gain : perk_rows[perk].loss, amount);
            }
        }
    }
}
