/* The daily maze, which follows from the UTC date alone. */
#pragma once

#include "common/base/calendar.h"

#include <stdbool.h>

/* Days since 1970, in UTC. 0 stands for a game that is not a daily one. */
typedef uint32_t Day;

/* The last of the year 9999. */
#define DAY_MAX 2932896

/* Of a time in seconds since 1970. Never 0. */
Day day_of(int64_t seconds);

/* As 2027-01-04, or empty for 0. */
CalendarText day_text(Day day);

/* Takes only what day_text gives. */
bool day_parse(const char *text, Day *day);

/* Every release must give the same, or friends would not share a maze. */
uint64_t daily_seed(Day day);
