/* A server's data folder: the store, the keys, and the notes that tell gloam-admin where the server is. */
#pragma once

#include "server/core/state.h"

/* Opens the store and loads the keys. It needs the transport. */
bool data_folder_open(Server *server, Problem *problem);

/* If `data-dir` in the usual settings leads elsewhere, says so in the usual folder, where gloam-admin looks.
 */
void data_folder_leave_signpost(const Server *server);

/* Makes later backups whole: the settings, password, vault rules and key that are in force now go into them,
 * from wherever they are kept. */
void data_folder_prepare_backups(const Server *server);
