#include "common/os/router/gateway.h"

#include "common/base/text.h"
#include "common/os/file.h"
#include "common/os/lan.h"

#include <arpa/inet.h>
#include <limits.h>
#include <stdlib.h>

/* libnatpmp would read /proc/net/route, which the service's ProcSubset=pid hides. */
#define ROUTE_TABLE "/proc/thread-self/net/route"
#define ROUTE_TABLE_LIMIT ((size_t)1 << 20)

/* The columns after the interface's name. */
enum { DESTINATION, NEXT_HOP, FLAGS, REFERENCES, USES, METRIC, MASK, COLUMN_COUNT };

static Ip default_router(void) {
    char *table = file_read(ROUTE_TABLE, ROUTE_TABLE_LIMIT, NULL, &(Problem){""});
    Ip router = IP_ANY;
    unsigned long least_metric = ULONG_MAX;
    for (char *rest = table, *line; (line = text_split(&rest, '\n'));) {
        text_split(&line, '\t');
        unsigned long columns[COLUMN_COUNT] = {0};
        for (int i = 0; line && i < COLUMN_COUNT; i++) {
            columns[i] = strtoul(text_split(&line, '\t'), NULL, i == METRIC ? 10 : 16);
        }
        if (columns[MASK] == 0 && columns[NEXT_HOP] != 0 && columns[METRIC] < least_metric) {
            least_metric = columns[METRIC];
            router = ip_from_v4(ntohl((uint32_t)columns[NEXT_HOP]));
        }
    }
    free(table);
    return router;
}

bool gateway_find(Gateway *gateway) {
    Ip router = default_router();
    Lan lans[LAN_LIMIT];
    size_t count = ip_is_any(router) ? 0 : lan_list(lans);
    for (size_t i = 0; i < count; i++) {
        if (lan_holds(&lans[i], router)) {
            *gateway = (Gateway){router, lans[i].ip};
            return true;
        }
    }
    return false;
}
