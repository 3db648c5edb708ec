/* The commands that act on the server as a whole. Those that need the disk are answered once it is done. */
#pragma once

#include "server/admin/admin_reply.h"

/* Ends a command that has changed stored state, and takes over its reply. The answer waits until it is known
 * whether the change is stored, and says so in `stored`. If the disk fails or stalls, it is an error that
 * says that the change is in force but not stored. A reply that is an error already is passed through. */
json_t *admin_storage_answer_when_stored(const Call *call, json_t *reply);

/* Takes STORE_SAVED and STORE_BACKED_UP. */
void admin_storage_take_answer(Server *server, const StoreAnswer *answer);

/* Adopts a reload that has finished, and fails the commands that wait for a stalled disk. */
void admin_storage_step(Server *server);

/* While it is, the server must keep stepping. */
static inline bool admin_storage_is_busy(const Server *server) {
    return server->waiting_calls.count > 0;
}

/* Answers `stop`, and all else that still waits. `failure` is NULL if everything is stored. */
void admin_storage_finish(Server *server, const Problem *failure);

void admin_storage_free(Server *server);
