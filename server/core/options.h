/* A server's settings. */
#pragma once

#include "common/base/text.h"
#include "common/options/options.h"
#include "common/options/password_file.h"
#include "common/os/log.h"

typedef enum LogFormat { LOG_PLAIN, LOG_JSON } LogFormat;

typedef struct ServerOptions {
#define OPTIONS_FILE "server/core/options.def"
#include "common/options/option_fields.h"
} ServerOptions;

/* The table alone, for defaults and reloading. It has no subcommands, and nothing to run. */
extern const Command server_settings;

ServerOptions server_default_options(void);

/* Takes KEY=VALUE, with a key of the settings file. */
bool server_options_set(ServerOptions *options, const char *setting, Problem *problem);

Path server_data_folder(const ServerOptions *options);

/* Whether the settings in force, which `config` names, are those of the system's service. */
bool server_has_service_settings(const ServerOptions *options);

/* If `data-dir` in the usual settings leads elsewhere, says so in the usual folder, where gloam-admin looks.
 */
void server_leave_signpost(const ServerOptions *options, Log *log);
