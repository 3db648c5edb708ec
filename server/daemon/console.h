/* Admins' commands from standard input, which may as well be closed, at its end, or another job's. */
#pragma once

#include "server/core/state.h"

/* All zero at first. */
typedef struct Console {
    bool has_ended;
    Micros rests_until;
    size_t length; /* May be more than `line` holds. */
    char line[COMMAND_SIZE];
} Console;

/* Call it before opening anything, which could otherwise be taken for a closed standard stream. */
void console_prepare(void);

/* What to poll for input, or -1. */
int console_descriptor(const Console *console, Micros now);

/* When that may change, or NEVER. */
Micros console_deadline(const Console *console, Micros now);

/* Only once it polls as ready. */
void console_read(Console *console, Server *server, Micros now);
