#include "common/protocol/sanction.h"

#include <stdio.h>
#include <time.h>

SanctionText sanction_text(const SanctionTerms *sanction) {
    char end[40] = "";
    struct tm calendar;
    if (sanction->until != 0 && gmtime_r(&(time_t){sanction->until}, &calendar)) {
        strftime(end, sizeof end, " until %Y-%m-%d %H:%M:%S UTC", &calendar);
    }
    SanctionText result;
    snprintf(result.text, sizeof result.text, "%s.%s%s", end, sanction->reason[0] ? " Reason: " : "",
             sanction->reason);
    return result;
}
