#include "client/kit/report.h"

#include <jansson.h>
#include <math.h>

static const struct {
    const char *name;
    int places;
    const char *meaning;
} fields[REPORT_FIELD_COUNT] = {
#define AS_ROW(field, name, places, meaning) [field] = {name, places, meaning},
    REPORT_FIELDS(AS_ROW)
#undef AS_ROW
};

const char *report_field_name(ReportField field) {
    return fields[field].name;
}

double report_value(const Report *report, ReportField field) {
    double scale = pow(10, fields[field].places);
    return round(report->values[field] * scale) / scale;
}

void report_print(const Report *report, FILE *out) {
    for (ReportField field = 0; field < REPORT_FIELD_COUNT; field++) {
        double value = report_value(report, field);
        char text[32] = "none";
        if (!isnan(value)) {
            snprintf(text, sizeof text, "%.*f", fields[field].places, value);
        }
        fprintf(out, "%-23s %9s  %s\n", fields[field].name, text, fields[field].meaning);
    }
}

void report_print_json(const Report *report, FILE *out) {
    json_t *object = json_object();
    for (ReportField field = 0; field < REPORT_FIELD_COUNT; field++) {
        double value = report_value(report, field);
        json_object_set_new(object, fields[field].name,
                            isnan(value)                ? json_null()
                            : fields[field].places == 0 ? json_integer((json_int_t)value)
                                                        : json_real(value));
    }
    json_t *runs = json_array();
    for (size_t i = 0; i < report->run_count; i++) {
        const FinishedRun *run = &report->runs[i];
        json_array_append_new(runs, json_pack("{ss? ss si sf sI sb ss?}", "player",
                                              run->player[0] ? run->player : NULL, "party", run->party,
                                              "depth", run->depth, "seconds",
                                              round((double)run->duration / MILLISECOND) / 1000, "score",
                                              (json_int_t)run->score, "won", run->won, "cause",
                                              run->cause ? thing_row(run->cause)->name : NULL));
    }
    json_object_set_new(object, "runs", runs);
    json_dumpf(object, out, JSON_REAL_PRECISION(12));
    fputc('\n', out);
    json_decref(object);
}
