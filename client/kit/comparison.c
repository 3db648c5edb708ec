#include "client/kit/comparison.h"

#include "common/base/util.h"

#include <string.h>

/* A sign comes before any that is the start of it. */
static const Comparison comparisons[] = {
    {"<=", true, true, false}, {">=", false, true, true}, {"==", false, true, false},
    {"!=", true, false, true}, {"<", true, false, false}, {">", false, false, true},
    {"=", false, true, false},
};

const Comparison *comparison_at(const char *text) {
    for (size_t i = 0; i < COUNT_OF(comparisons); i++) {
        if (strncmp(text, comparisons[i].sign, strlen(comparisons[i].sign)) == 0) {
            return &comparisons[i];
        }
    }
    return NULL;
}

bool comparison_holds(const Comparison *comparison, double value, double limit) {
    return (value < limit && comparison->below) || (value == limit && comparison->equal) ||
           (value > limit && comparison->above);
}
