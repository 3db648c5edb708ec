/* Which world a server starts with: the saved one, or a new round if that is damaged or the maze's settings
 * have changed. */
#pragma once

#include "server/game/game.h"
#include "server/core/options.h"
#include "server/store/store.h"

/* With `keeps_saved_settings`, a save's own settings stand whatever the options say. A damaged save is
 * kept as a file in `folder`. */
Game *load_world(const ServerOptions *options, SavedGame saved, const char *folder, bool keeps_saved_settings,
                 Log *log, Problem *problem);

/* The rules in a file, or the built-in ones if the path is empty. */
VaultRules *world_rules_open(const char *path, Problem *problem);

/* Whether the rules leave some vaults shut, and if so the words for it. */
bool world_rules_warning(const VaultRules *rules, Problem *warning);
