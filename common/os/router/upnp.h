/* Port mappings and IPv6 pinholes by UPnP. Each call may wait seconds for the router. Both structs start
 * zeroed, and remember the router between calls. */
#pragma once

#include "common/os/router/mapping.h"
#include "common/os/router/upnp_search.h"

typedef struct UpnpForward {
    UpnpService service;
    Micros renewal_due;
} UpnpForward;

/* Makes the mapping, or sees that it is still there and renews it in time. One that already leads to the
 * same place under another name is used as it is, and never removed. */
Mapping upnp_map(UpnpForward *forward, const MappingRequest *request);
void upnp_unmap(const UpnpForward *forward, const MappingRequest *request);

typedef struct UpnpPinhole {
    UpnpService service;
    char id[8]; /* Empty unless one was opened. */
} UpnpPinhole;

/* Opens it or renews it. If the port `is_bound_everywhere`, it may be for another of the machine's addresses
 * than the request's. */
Mapping upnp_open_pinhole(UpnpPinhole *pinhole, const MappingRequest *request, bool is_bound_everywhere);
void upnp_close_pinhole(const UpnpPinhole *pinhole);
