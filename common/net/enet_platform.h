/* What ENet needs from a system, in place of its own unix.c or win32.c. ENet gets no socket, address or clock
 * of the system's: it knows each peer by its slot, and reads and writes through a port.
 *
 * A static ENet is built without those two files. A shared one finds these functions in the program first. */
#pragma once

#include "common/net/transport.h"

#include <enet/enet.h>

typedef struct EnetPort EnetPort;

struct EnetPort {
    /* Fills in the next datagram for ENet, of at most DATAGRAM_LIMIT bytes. Returns its size, or 0. */
    size_t (*receive)(EnetPort *port, Slot *slot, uint8_t *bytes);
    void (*send)(EnetPort *port, Slot slot, const uint8_t *bytes, size_t size);
    Micros now; /* It must not go back. */
    /* If `receive` has verified its datagram's checksum, it sets both, and ENet need not work that out again.
     */
    bool is_verified;
    uint32_t checksum;
};

/* ENet gives its platform no pointer of ours. So until the next call, all its hosts on this thread use this
 * port. */
void enet_platform_use(EnetPort *port);

/* False if the library ignores these functions, as one does that was linked with -Bsymbolic-functions. */
bool enet_platform_serves(const ENetHost *host);

/* For a host's `checksum`. */
uint32_t enet_platform_checksum(const ENetBuffer *buffers, size_t count);

ENetAddress enet_platform_address(Slot slot);
