#include "client/core/dialer.h"

#include "common/base/util.h"

#include <stdlib.h>

/* One that takes longer goes on, and serves the call after this one. */
#define LOOK_UP_PATIENCE SECOND

typedef struct NameLookup {
    Destination destination;
    AddressList addresses; /* Empty if it failed. */
} NameLookup;

static void look_up(void *data) {
    NameLookup *names = data;
    destination_resolve(&names->destination, &names->addresses, &(Problem){""});
}

Dialer dialer_create(const AddressList *addresses, const Destination *destination) {
    bool has_names = destination && destination_has_names(destination);
    return (Dialer){.addresses = *addresses,
                    .destination = has_names ? duplicate(destination, sizeof *destination) : NULL,
                    .waits_until = NEVER};
}

void dialer_destroy(Dialer *dialer) {
    task_abandon(&dialer->look_up);
    free(dialer->destination);
}

bool dialer_refresh(Dialer *dialer, Micros now) {
    if (!dialer->destination) {
        return true;
    }
    if (!dialer->look_up) {
        dialer->look_up =
            task_start(look_up, &(NameLookup){.destination = *dialer->destination}, sizeof(NameLookup));
    }
    dialer->waits_until = MIN(dialer->waits_until, now + LOOK_UP_PATIENCE);
    const NameLookup *found = task_result(dialer->look_up);
    if (found) {
        dialer->addresses = found->addresses.count > 0 ? found->addresses : dialer->addresses;
        task_finish(&dialer->look_up);
    } else if (now < dialer->waits_until) {
        return false;
    }
    dialer->waits_until = NEVER;
    return true;
}
