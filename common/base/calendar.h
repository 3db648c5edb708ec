/* Dates as text. */
#pragma once

#include <stdint.h>

#define CALENDAR_ISO_8601 "%Y-%m-%dT%H:%M:%SZ"

typedef struct CalendarText {
    char text[64];
} CalendarText;

/* Each formats seconds since 1970 as strftime does, and gives empty text for a time that has no date. */
CalendarText calendar_utc(int64_t seconds, const char *format) __attribute__((format(strftime, 2, 0)));
CalendarText calendar_local(int64_t seconds, const char *format) __attribute__((format(strftime, 2, 0)));
