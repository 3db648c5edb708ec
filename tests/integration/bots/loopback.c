#include "tests/integration/bots/loopback.h"

#include <jansson.h>
#include <stdio.h>
#include <string.h>

Loopback loopback_await(Process *server) {
    Loopback loopback = {.server = server};
    const char *rest = process_await(server, "listening on ", PROCESS_TIMEOUT);
    assert_int_equal(sscanf(rest, "%31[0-9.:]", loopback.address), 1);
    return loopback;
}

double report_figure(Process *bots, const char *field) {
    const char *line = strstr(process_output(bots), "{\"count\"");
    assert_non_null(line);
    json_t *report = json_loads(line, 0, NULL);
    json_t *figure = json_object_get(report, field);
    assert_true(json_is_number(figure));
    double value = json_number_value(figure);
    json_decref(report);
    return value;
}
