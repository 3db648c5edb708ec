/* What a server's options come to, once their text is parsed and the files that they name are read. */
#pragma once

#include "common/net/destination.h"
#include "server/core/options.h"

typedef struct ServerSettings {
    Address bind;
    Address metrics;        /* If the option is not empty. */
    Destination advertised; /* The host is empty, or the port 0, where the server's own applies. */
    char password[PASSWORD_SIZE];
    size_t admin_count;
    Fingerprint admins[OPTION_LIST_MAX];
    uint64_t rules_digest; /* Set by settings_check alone. */
} ServerSettings;

/* The checks of the options' table. */
bool settings_check_bind(const char *text, Problem *problem);
bool settings_check_advertise(const char *text, Problem *problem);
bool settings_check_admin(const char *text, Problem *problem);
bool settings_check_metrics(const char *text, Problem *problem);

bool settings_resolve(const ServerOptions *options, ServerSettings *settings, Problem *problem);

/* Also tries the key and rules files. On success `problem` holds a warning, or is empty. */
bool settings_check(const ServerOptions *options, ServerSettings *settings, Problem *problem);
