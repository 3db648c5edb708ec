/* The real server with its listener replaced, so that messages go in without encryption. Whatever it sends
 * must be something that an honest client accepts. There is one at a time. */
#pragma once

#include "common/net/transport.h"
#include "common/protocol/request.h"

#define BARE_SLOTS 4
#define BARE_OWNER_SLOT 3

/* False if the server cannot start. */
bool bare_server_start(void);
void bare_server_stop(void);

/* These connect first, if need be. */
void bare_server_send(Slot slot, Channel channel, const uint8_t *bytes, size_t size);
void bare_server_request(Slot slot, Request request);

void bare_server_hang_up(Slot slot, bool says_goodbye);

/* Does nothing once an input has had its share of ticks. */
void bare_server_run(int ticks);

/* How many of an admin's commands have been answered in full. */
size_t bare_server_replies(void);
