/* A server's settings. */
#pragma once

#include "common/base/text.h"
#include "common/net/destination.h"
#include "common/options/options.h"
#include "common/options/password_file.h"

typedef enum LogFormat { LOG_PLAIN, LOG_JSON } LogFormat;

typedef struct ServerOptions {
#define OPTIONS_FILE "server/core/options.def"
#include "common/options/option_fields.h"

    /* Filled in from the fields above by server_options_resolve. */
    Address bind_address, metrics_address;
    Destination advertised; /* It has no ways, or a way has port 0, where the server's own apply. */
    InvitationSecret invitation_secret;
    char password_in_force[PASSWORD_SIZE];
    Way relay_way;
    char relay_password[PASSWORD_SIZE];
} ServerOptions;

/* The table alone, for defaults and reloading. It has no subcommands, and nothing to run. */
extern const Command server_options_table;

ServerOptions server_default_options(void);

/* Takes KEY=VALUE, with a key of the settings file. */
bool server_options_set(ServerOptions *options, const char *setting, Problem *problem);

/* Parses the addresses, tidies the name and the staff's keys, and reads the password and the secret. */
bool server_options_resolve(ServerOptions *options, Problem *problem);

/* How many connections a transport needs for that many players. */
uint16_t server_transport_capacity(int max_players);

Path server_data_folder(const ServerOptions *options);

/* Whether the settings in force, which `config` names, are those of the system's service. */
bool server_has_service_settings(const ServerOptions *options);

/* Where the data goes without `data-dir`. */
Path server_usual_folder(const ServerOptions *options);
