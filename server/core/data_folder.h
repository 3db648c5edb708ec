/* A server's claim on its data folder: the store, the keys, and the note that tells gloam-admin where it is.
 */
#pragma once

#include "server/core/state.h"

/* Needs the transport. A temporary server touches no folder. */
bool data_folder_open(Server *server, Problem *problem);

void data_folder_close(Server *server);
