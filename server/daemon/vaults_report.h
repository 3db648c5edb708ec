/* The body of `gloam-server vaults`. */
#pragma once

#include "server/vault/filling.h"

#include <stdio.h>

/* Prints `count` different vaults, nearest the origin first, as the game would first fill them: one JSON
 * object a line. One that stays shut has `"shut": true` and no contents. Stops when `out` fails. */
void vaults_report(FILE *out, const VaultRules *rules, uint64_t seed, Depth depth, uint32_t count);
