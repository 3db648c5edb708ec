/* Admins' commands from standard input, which may as well be closed, at its end, or another job's. */
#pragma once

#include "server/core/state.h"

/* All zero at first. */
typedef struct Console {
    bool has_ended;
    Micros rests_until; /* A background job cannot read its terminal, and tries again later. */
    size_t length;      /* May be more than `line` holds. */
    char line[COMMAND_SIZE];
} Console;

/* Call it before opening anything, which could otherwise be taken for a closed standard stream. */
void console_prepare(void);

/* Only when standard input has some, and neither after its end nor during a rest. */
void console_read(Console *console, Server *server, Micros now);
