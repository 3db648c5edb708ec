/* One command and its answer, over one connection. */
#pragma once

#include "client/admin/credentials.h"
#include "common/protocol/request.h"

/* Returns the answer for the caller to free, or NULL if none came. `failed` is the server's verdict. */
char *exchange_run(const Credentials *credentials, const AdminCommand *command, bool *failed,
                   Problem *problem);
