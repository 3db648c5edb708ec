/* Answers what clients ask on the reliable channel. */
#pragma once

#include "server/clients/clients.h"

/* May close the connection. */
void requests_handle(Clients *clients, RemoteClient *connection, const Request *request);
