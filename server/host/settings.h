/* What a server's options come to, once their text is parsed and the files that they name are read. */
#pragma once

#include "common/net/destination.h"
#include "server/host/options.h"

typedef struct Settings {
    Address bind;
    Address metrics;        /* If the option is not empty. */
    Destination advertised; /* The host is empty, or the port 0, where the server's own applies. */
    char password[PASSWORD_SIZE];
    size_t admin_count;
    Fingerprint admins[OPTION_LIST_MAX];
} Settings;

bool settings_resolve(const ServerOptions *options, Settings *settings, Problem *problem);

/* Also tries the key and rules files. On success `problem` holds a warning, or is empty. */
bool settings_check(const ServerOptions *options, Settings *settings, Problem *problem);
