/* Finding options by name, spelt right or wrong. */
#include "common/options/option_value.h"

#include <string.h>

#define COMPARED_MAX 48

/* Not tolower, which follows the locale. */
static int plain(char letter) {
    return letter == '_' ? '-' : letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

/* An insertion, a deletion, a wrong letter and two swapped letters each count as one. */
size_t spelling_distance(const char *a, const char *b) {
    size_t rows = strnlen(a, COMPARED_MAX);
    size_t columns = strnlen(b, COMPARED_MAX);
    size_t cost[COMPARED_MAX + 1][COMPARED_MAX + 1];
    for (size_t i = 0; i <= rows; i++) {
        for (size_t j = 0; j <= columns; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            size_t best = cost[i - 1][j - 1] + (plain(a[i - 1]) != plain(b[j - 1]));
            best = MIN(best, MIN(cost[i - 1][j], cost[i][j - 1]) + 1);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                best = MIN(best, cost[i - 2][j - 2] + 1);
            }
            cost[i][j] = best;
        }
    }
    return cost[rows][columns];
}

const OptionSpec *option_find(const Command *command, const char *name) {
    for (size_t i = 0; i < command->spec_count; i++) {
        const char *known = command->specs[i].name;
        if (strlen(name) == strlen(known) && spelling_distance(name, known) == 0) {
            return &command->specs[i];
        }
    }
    return NULL;
}

const OptionSpec *option_nearest(const Command *command, const char *name) {
    const OptionSpec *nearest = NULL;
    size_t length = strlen(name);
    size_t least = MIN(length / 3, 3) + 1;
    for (size_t i = 0; i < command->spec_count; i++) {
        size_t distance = spelling_distance(name, command->specs[i].name);
        if (distance < least || (!nearest && length >= 3 && strstr(command->specs[i].name, name))) {
            nearest = &command->specs[i];
            least = MIN(least, distance);
        }
    }
    return nearest;
}
