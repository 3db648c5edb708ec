/* What gloam-server does other than serve. */
#pragma once

#include "server/core/options.h"
#include "server/vault/filling.h"

/* Ends with NULL. */
extern const Command *const server_tools[];

extern const Command content_tool;

/* The body of --check-config. Returns the exit code. */
int tools_check_config(const Command *command, const ServerOptions *options);

/* Prints `count` different vaults, nearest the origin first, as the game would first fill them: one JSON
 * object a line. One that stays shut has `"shut": true` and no contents. Stops when `out` fails. */
void vaults_report(FILE *out, const VaultRules *rules, uint64_t seed, Depth depth, uint32_t count);
