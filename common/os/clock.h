/* Time. The game and the link never read a clock: a program's main loop passes the time down to them. */
#pragma once

#include <stdint.h>

typedef int64_t Micros;

#define MILLISECOND ((Micros)1000)
#define SECOND ((Micros)1000000)
#define NEVER INT64_MAX

/* Since some arbitrary moment. Never jumps. */
Micros clock_now(void);

/* Processor time that this process has used, on all its threads. */
Micros clock_cpu(void);

/* The calendar: seconds since 1970. May jump either way. */
int64_t clock_unix_seconds(void);

/* Returns early on a signal. */
void clock_sleep(Micros duration);
