/* Answers what clients ask on the reliable channel. */
#pragma once

#include "server/net/hub.h"

/* May close the connection. */
void requests_handle(Hub *hub, Connection *connection, const Request *request);
