#include "common/content/daily.h"

#include "common/base/hash.h"
#include "common/base/util.h"

#include <string.h>

#define SECONDS_PER_DAY 86400
#define DAILY_SALT 0x6461696c79U /* "daily" */

Day day_of(int64_t seconds) {
    return (Day)CLAMP(seconds / SECONDS_PER_DAY, 1, DAY_MAX);
}

CalendarText day_text(Day day) {
    return day ? calendar_utc((int64_t)day * SECONDS_PER_DAY, "%Y-%m-%d") : (CalendarText){""};
}

/* Such dates sort as their days do, so a search stands in for the calendar's rules. */
bool day_parse(const char *text, Day *day) {
    Day low = 0;
    for (Day high = DAY_MAX; low < high;) {
        Day middle = (low + high) / 2;
        if (strcmp(day_text(middle).text, text) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    *day = low;
    return strcmp(day_text(low).text, text) == 0;
}

/* Short enough to read out. */
uint64_t daily_seed(Day day) {
    return hash_add(DAILY_SALT, day) >> 32;
}
