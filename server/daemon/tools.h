/* What gloam-server does other than serve. */
#pragma once

#include "server/core/options.h"
#include "server/vault/filling.h"

/* Ends with NULL. */
extern const Command *const server_tools[];

extern const Command content_tool;

/* The body of --check-config. Returns the exit code. */
int tools_check_config(const Command *command, const ServerOptions *options);

typedef struct VaultsReportDesc {
    const VaultRules *rules;
    uint64_t seed;
    Depth depth;
    uint32_t count;
    const VaultParty *party; /* NULL for the hero that the rules suppose. */
    bool has_mode_fields;    /* Without these, the output is that of 0.1.0. */
} VaultsReportDesc;

/* Prints `count` different vaults, nearest the origin first, as the game would first fill them: one JSON
 * object a line. One that stays shut has `"shut": true` and no contents. Stops when `out` fails. */
void vaults_report(FILE *out, const VaultsReportDesc *desc);
