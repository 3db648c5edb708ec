/* Makes a backup whole: the settings file, password, vault rules and key go into it from wherever they are
 * kept. */
#pragma once

#include "server/core/state.h"

/* Gives the store what is in force now, for the copies that it makes from here on. */
void backup_settings_update(const Server *server);
