/* Open files, sockets and terminals, and waiting for input on them. */
#pragma once

#include "common/os/clock.h"

#include <stdbool.h>
#include <stddef.h>

typedef int Descriptor;

enum { NO_DESCRIPTOR = -1, STANDARD_INPUT, STANDARD_OUTPUT, STANDARD_ERROR };

/* Sleeps until one of at most 8 descriptors has input, or until `deadline` on clock_now, which may be NEVER.
 * Bit i of the result is set if descriptor i has input or has ended. NO_DESCRIPTOR is skipped. */
unsigned descriptor_wait(const Descriptor *descriptors, size_t count, Micros deadline);

/* Waits for some input. Returns its size, 0 at the end, or -1 with errno set. */
ptrdiff_t descriptor_read(Descriptor descriptor, void *bytes, size_t size);

/* Does nothing with NO_DESCRIPTOR. */
void descriptor_close(Descriptor descriptor);

/* Lets the process open as many files and sockets as the system allows, and returns that number. */
size_t descriptor_raise_limit(void);

typedef struct Terminal {
    bool exists;
    int columns, rows; /* 80 and 24 if they are not known. */
} Terminal;

Terminal descriptor_terminal(Descriptor descriptor);
