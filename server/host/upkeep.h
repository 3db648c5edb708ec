/* The commands that act on the server as a whole. Those that need the disk are answered once it is done. */
#pragma once

#include "server/host/host.h"

/* Takes STORE_SAVED and STORE_BACKED_UP. */
void upkeep_take_answer(Server *server, const StoreAnswer *answer);

/* Adopts a reload that has finished. */
void upkeep_step(Server *server);

/* While it is, the server must keep stepping. */
static inline bool upkeep_is_busy(const Server *server) {
    return server->waiting_calls.count > 0;
}

void upkeep_free(Server *server);
