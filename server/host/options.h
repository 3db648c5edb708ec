/* A server's settings. */
#pragma once

#include "common/base/options.h"
#include "common/base/password_file.h"
#include "common/base/text.h"

typedef enum LogFormat { LOG_PLAIN, LOG_JSON } LogFormat;

typedef struct ServerOptions {
#define OPTIONS_FILE "server/host/options.def"
#include "common/base/option_fields.h"
} ServerOptions;

/* The table alone, for defaults and reloading. It has no subcommands, and nothing to run. */
extern const Command server_settings;

ServerOptions server_default_options(void);

Path server_data_folder(const ServerOptions *options);
