#include "client/bot/relic_choice.h"

#define MERIT_VALUE 10
#define KINSHIP_VALUE 8
#define CONFLICT_VALUE 6

/* Beyond this many rows, one more that shares a style makes it no likelier to be played. */
#define KINSHIP_LIMIT 3

/* Pairs that cannot both be played at once. */
static const uint32_t conflicts[] = {STYLE_DARK | STYLE_FLAME, STYLE_TOGETHER | STYLE_APART};

static int count_rows(const Status *status, uint32_t styles) {
    int count = ((thing_row(status->stats.weapon)->styles | thing_row(status->stats.stowed.kind)->styles) &
                 styles) != 0;
    for (size_t i = build_count(&status->build); i-- > 0;) {
        count += (thing_row(status->build.kinds[i])->styles & styles) != 0;
    }
    return count;
}

int relic_choice_value(const Status *status, ThingKind relic) {
    const ThingRow *row = thing_row(relic);
    int value =
        row->merit * MERIT_VALUE + KINSHIP_VALUE * MIN(count_rows(status, row->styles), KINSHIP_LIMIT);
    for (size_t i = 0; i < COUNT_OF(conflicts); i++) {
        value -=
            row->styles & conflicts[i] ? CONFLICT_VALUE * count_rows(status, conflicts[i] & ~row->styles) : 0;
    }
    return MAX(value, 1);
}

ThingKind relic_choice_pick(const Status *status, ThingKind shunned, Random *random) {
    ThingKind best = THING_NONE;
    int best_value = -1;
    for (size_t i = 0; i < offer_count(&status->offer); i++) {
        ThingKind kind = status->offer.cards[i].thing;
        if (!thing_is(kind, CATEGORY_RELIC)) {
            continue;
        }
        int value = kind == shunned ? 0
                    : random        ? random_between(random, 1, INT16_MAX)
                                    : relic_choice_value(status, kind);
        if (value > best_value) {
            best = kind;
            best_value = value;
        }
    }
    return best;
}

uint32_t relic_choice_leaning(const Status *status) {
    uint32_t styles = build_styles(&status->build) | thing_row(status->stats.weapon)->styles;
    for (size_t i = 0; i < COUNT_OF(conflicts); i++) {
        uint32_t first = conflicts[i] & (conflicts[i] - 1);
        uint32_t second = conflicts[i] & ~first;
        styles &= ~(count_rows(status, first) >= count_rows(status, second) ? second : first);
    }
    return styles;
}
