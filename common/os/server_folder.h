/* The files of a server's data folder, which gloam-admin reads too. */
#pragma once

#include "common/os/file.h"

/* Below the user's data folder, and where the system service keeps its own. */
#define SERVER_FOLDER_NAME "gloam-server"
#define SERVICE_FOLDER "/var/lib/gloam-server"
#define SERVICE_SETTINGS "/etc/gloam/server.ini"
#define SERVICE_USER "gloam"

#define DATABASE_FILE "gloam.db"
#define SETTINGS_FILE "server.ini"
#define SERVER_KEY_FILE "server.key"
#define ADMIN_KEY_FILE "admin.key"

/* These belong to a running server, and to no backup. The second is its invitation for this machine. */
#define LOCK_FILE "server.lock"
#define CONTACT_FILE "server.address"
#define CONTACT_KIND "gloam-address"
#define CONTACT_VERSION 1

/* A symbolic link in the usual folder to the one that `data-dir` chose. The settings themselves would not do
 * for finding a server, since they may be half edited when it is asked to reload. */
#define SIGNPOST_FILE "data-dir"

/* The folder that this one's signpost leads to, or else this one, as also when a server runs in it. */
static inline Path server_folder_follow(const char *folder) {
    Path target = path_resolve(path_join(folder, SIGNPOST_FILE).text);
    return target.text[0] && !file_is_locked(path_join(folder, LOCK_FILE).text) ? target : path_of(folder);
}
