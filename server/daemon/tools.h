/* What gloam-server does other than serve. */
#pragma once

#include "server/core/options.h"

/* Ends with NULL. */
extern const Command *const server_tools[];

/* The body of --check-config. Returns the exit code. */
int tools_check_config(const Command *command, const ServerOptions *options);
