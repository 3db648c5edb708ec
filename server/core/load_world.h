/* Which world a server starts with, and the vault rules that fill it. */
#pragma once

#include "server/core/state.h"

/* The saved world, or a new round if that is damaged, or staged, or the maze's options have changed. With
 * `keeps_saved_settings`, a save's own settings stand unless the options give another mode. Unless `day` is
 * 0, a new game is that day's maze. */
Worlds *load_worlds(const Server *server, bool keeps_saved_settings, Day day, Problem *problem);

/* The rules in a file, or the built-in ones if the path is empty. On success `problem` is empty, or warns
 * that they leave some vaults shut. */
VaultRules *load_vault_rules(Mode mode, const char *path, Problem *problem);

/* Resolves the options and tries the files that they name. Returns their vault rules for a mode in the same
 * way. */
VaultRules *load_to_check(ServerOptions *options, Mode mode, Problem *problem);
