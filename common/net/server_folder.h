/* The files of a server's data folder, which gloam-admin reads too. */
#pragma once

/* Below the user's data folder, and where the system service keeps its own. */
#define SERVER_FOLDER_NAME "gloam-server"
#define SERVICE_FOLDER "/var/lib/gloam-server"

#define DATABASE_FILE "gloam.db"
#define SETTINGS_FILE "server.ini"
#define SERVER_KEY_FILE "server.key"
#define ADMIN_KEY_FILE "admin.key"

/* These belong to a running server, and to no backup. The second is its invitation for this machine. */
#define LOCK_FILE "server.lock"
#define CONTACT_FILE "server.address"
#define CONTACT_KIND "gloam-address"
#define CONTACT_VERSION 1
