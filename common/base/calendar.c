#include "common/base/calendar.h"

#include <time.h>

/* Each format is checked where it is written. */
#pragma GCC diagnostic ignored "-Wformat-nonliteral"

static CalendarText text_of(const struct tm *date, const char *format) {
    CalendarText result;
    return date && strftime(result.text, sizeof result.text, format, date) > 0 ? result : (CalendarText){""};
}

CalendarText calendar_utc(int64_t seconds, const char *format) {
    return text_of(gmtime_r(&(time_t){seconds}, &(struct tm){0}), format);
}

CalendarText calendar_local(int64_t seconds, const char *format) {
    return text_of(localtime_r(&(time_t){seconds}, &(struct tm){0}), format);
}
