/* Finding a router's UPnP services. Any device on the network may answer a search with any URL, so only the
 * router's own are followed. Each search broadcasts, and waits seconds. */
#pragma once

#include "common/os/network.h"

typedef struct UpnpService {
    char url[512]; /* Empty if there is none. */
    char type[128];
    Ip own; /* The address from which this machine calls it. */
} UpnpService;

/* A router may describe one for a cable and one for a dialled link, of which only one is in use. */
#define UPNP_CONNECTIONS 2

/* The services that map ports, of the router at that IPv4 address. */
void upnp_search_connections(Ip router, UpnpService connections[UPNP_CONNECTIONS]);

/* The service that opens an IPv6 firewall, of a device on this machine's own networks. */
UpnpService upnp_search_firewall(void);

/* The host of an http URL, if it is an IP address. */
bool upnp_url_host(const char *url, Ip *host);
