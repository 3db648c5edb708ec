/* Those who were refused by a locked party a moment ago, and whom its leader may yet admit. */
#pragma once

#include "server/clients/clients.h"

#define KNOCKS_PER_PARTY 8

typedef struct Knock {
    char party[NAME_SIZE];
    char name[NAME_SIZE]; /* Unlike any other in the party's roster. */
    uint64_t owner;
    Role role;
    Ip ip;
    Micros until;
} Knock;

/* Adds or renews the client's, and tells the leader of a new one. Does nothing if there are too many. */
void knocks_add(Server *server, const RemoteClient *client, const Party *party);

void knocks_remove(Server *server, uint64_t owner);

/* Returns how many there are, oldest first. They last until the knocks next change. */
size_t knocks_at(const Server *server, const Party *party, const Knock *found[KNOCKS_PER_PARTY]);
