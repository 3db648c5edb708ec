/* Where a client calls its server. A name's addresses change, so it is looked up again for each later call.
 */
#pragma once

#include "common/net/destination.h"
#include "common/os/task.h"

typedef struct Dialer {
    AddressList addresses;
    Destination *destination; /* NULL unless it holds a name. */
    Task *look_up;
    Micros waits_until; /* For the look-up, or NEVER if no call is waiting. */
} Dialer;

/* `destination` is copied, and may be NULL. */
Dialer dialer_create(const AddressList *addresses, const Destination *destination);
void dialer_destroy(Dialer *dialer);

/* Call it until it returns true, and then dial `addresses`. They stay as they were if the look-up fails or
 * takes too long. */
bool dialer_refresh(Dialer *dialer, Micros now);
