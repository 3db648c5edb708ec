#include "server/service/prometheus.h"

#include "common/os/file.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

void prometheus_describe(FILE *out, const char *name, const char *type, const char *help) {
    fprintf(out, "# HELP %s %s\n# TYPE %s %s\n", name, help, name, type);
}

void prometheus_print(FILE *out, const char *name, double value, const char *help) {
    prometheus_describe(out, name, strstr(name, "_total") ? "counter" : "gauge", help);
    fprintf(out, "%s %.15g\n", name, value);
}

void prometheus_print_reason(FILE *out, const char *name, const char *reason, uint64_t count) {
    fprintf(out, "%s{reason=\"%s\"} %" PRIu64 "\n", name, reason, count);
}

void prometheus_print_process(FILE *out, int64_t started_at) {
    prometheus_print(out, "process_cpu_seconds_total", (double)clock_cpu() / (double)SECOND,
                     "Processor time, on all threads.");
    prometheus_print(out, "process_start_time_seconds", (double)started_at,
                     "When the program started, since 1970.");
    char *pages = file_read("/proc/self/statm", 4096, NULL, &(Problem){""});
    const char *resident = pages ? strchr(pages, ' ') : NULL;
    if (resident) {
        prometheus_print(out, "process_resident_memory_bytes",
                         strtod(resident, NULL) * (double)sysconf(_SC_PAGESIZE), "Resident memory.");
    }
    free(pages);
}
