/* Asks servers for their status, without joining and without waiting. Ask again to make up for loss. */
#pragma once

#include "common/net/address.h"
#include "common/net/control.h"

typedef struct StatusReply {
    Address address;
    ServerStatus status; /* Its fingerprint is only a claim, but tells servers apart. */
    Micros ping;         /* Up to the moment that the reply was taken. */
} StatusReply;

typedef struct StatusQuery StatusQuery;

/* Returns NULL on failure. */
StatusQuery *status_query_create(Problem *problem);
void status_query_destroy(StatusQuery *query);

/* Replies to the latest 256 questions are recognised. */
void status_query_ask(StatusQuery *query, Address address, Micros now);

/* Asks this machine and every network that it is on, at this port and at the beacons'. A server can answer at
 * several addresses. */
void status_query_broadcast(StatusQuery *query, uint16_t port, Micros now);

/* Takes a reply that has arrived, or says that there is none. */
bool status_query_next(StatusQuery *query, Micros now, StatusReply *reply);
