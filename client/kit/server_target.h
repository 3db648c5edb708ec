/* The server that a run connects to. */
#pragma once

#include "client/core/client.h"
#include "common/net/destination.h"
#include "common/os/descriptor.h"

typedef struct ServerTarget {
    Destination
        destination; /* Its fingerprint is filled in once a client has joined. No ways if it is local. */
    AddressList addresses;
    Password *password; /* Borrowed, or NULL. */
} ServerTarget;

/* Looks up its address. Given a `timeout`, keeps trying that long until the name is known and the server
 * answers, or until `signals` has input. */
bool server_target_find(ServerTarget *target, Micros timeout, Descriptor signals, Problem *problem);

/* Why a connection ended: the cause and the cure, with the server's address. Returns false. */
bool server_target_explain(const ServerTarget *target, const ClientState *state, Problem *problem);
