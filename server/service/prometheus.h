/* Prometheus's text format. */
#pragma once

#include <stdint.h>
#include <stdio.h>

/* A metric with one value. By Prometheus's convention, the name tells a counter from a gauge. */
void prometheus_print(FILE *out, const char *name, double value, const char *help);

/* Comes before the lines of a metric that has several. */
void prometheus_describe(FILE *out, const char *name, const char *type, const char *help);
void prometheus_print_reason(FILE *out, const char *name, const char *reason, uint64_t count);

/* Processor time, memory and the start, which is in seconds since 1970. */
void prometheus_print_process(FILE *out, int64_t started_at);
