/* Succeeds if the system's ENet calls a program's own socket functions. A library that was linked with
 * -Bsymbolic-functions does not. */
#include <enet/enet.h>

static int calls;

ENetSocket enet_socket_create(ENetSocketType type) {
    (void)type;
    calls++;
    return ENET_SOCKET_NULL;
}

int main(void) {
    enet_host_destroy(enet_host_create(NULL, 1, 1, 0, 0));
    return calls == 0;
}
