/* What keeps a ruling from going further than its giver may go, or meant to. */
#pragma once

#include "server/admin/arguments.h"
#include "server/admin/call.h"

/* Whether the caller may put this sanction in place of `earlier`, which may be NULL. `insists` is for a
 * command with `anyway`. */
bool safeguards_allow(const Call *call, const Who *who, const Sanction *sanction, const Sanction *earlier,
                      bool insists, Problem *problem);

/* Otherwise an admin for a time could stay one, under their own key or another, or unseat a lasting admin. */
bool safeguards_allow_change(const Call *call, const Sanction *sanction, Problem *problem);

/* A moderator cannot act against an admin or another moderator. */
bool safeguards_protect(const Call *call, const RemoteClient *client);
