#include "common/os/router/upnp.h"

#include "common/base/text.h"

#include <miniupnpc/upnpcommands.h>
#include <stdio.h>

#define PROTOCOL "UPnP"
#define MAPPING_NAME "Gloam"
#define UDP_PROTOCOL_NUMBER "17"

/* The ports are tried in order, so that a restart tends to get the one in earlier invitations. */
#define PORTS_TRIED 10

enum { ERROR_CONFLICT = 718, ERROR_ONLY_PERMANENT_LEASES = 725, ERROR_CONFLICT_WITH_OTHERS = 729 };

typedef struct Digits {
    char text[12];
} Digits;

static Digits digits_of(uint32_t number) {
    Digits digits;
    snprintf(digits.text, sizeof digits.text, "%u", (unsigned)number);
    return digits;
}

static Mapping ask_outer_address(const UpnpService *service) {
    AddressText text = {""};
    if (!service->url[0] ||
        UPNP_GetExternalIPAddress(service->url, service->type, text.text) == UPNPCOMMAND_HTTP_ERROR) {
        return (Mapping){.state = MAPPING_NO_ROUTER};
    }
    Ip outer;
    return mapping_at(PROTOCOL, ip_parse(text.text, &outer) ? outer : IP_ANY);
}

/* A router that has restarted often serves on another port, so silence calls for a new search. */
static Mapping reach_router(UpnpForward *forward, Ip router) {
    Ip known;
    Mapping best = {.state = MAPPING_NO_ROUTER};
    if (upnp_url_host(forward->service.url, &known) && ip_equal(known, router)) {
        best = ask_outer_address(&forward->service);
    }
    if (best.state >= MAPPING_BEHIND_NAT) {
        return best;
    }
    UpnpService connections[UPNP_CONNECTIONS];
    upnp_search_connections(router, connections);
    for (size_t i = 0; i < UPNP_CONNECTIONS && best.state != MAPPING_POSSIBLE; i++) {
        Mapping mapping = ask_outer_address(&connections[i]);
        if (mapping.state > best.state) {
            best = mapping;
            forward->service = connections[i];
        }
    }
    return best;
}

typedef enum PortUse { PORT_FREE, PORT_OURS, PORT_LENT, PORT_TAKEN } PortUse;

static PortUse use_of(const UpnpService *service, uint16_t port, Address inside) {
    char client[16] = "";
    char client_port[6] = "";
    char name[80] = "";
    char enabled[4] = "";
    char lease[16] = "";
    if (UPNP_GetSpecificPortMappingEntry(service->url, service->type, digits_of(port).text, "UDP", NULL,
                                         client, client_port, name, enabled, lease) != UPNPCOMMAND_SUCCESS) {
        return PORT_FREE;
    }
    if (strcmp(client, ip_text(inside.ip).text) != 0 ||
        strcmp(client_port, digits_of(inside.port).text) != 0 || strcmp(enabled, "0") == 0) {
        return PORT_TAKEN;
    }
    return strcmp(name, MAPPING_NAME) == 0 ? PORT_OURS : PORT_LENT;
}

static int add_mapping(const UpnpService *service, uint16_t port, Address inside, uint32_t lease_seconds) {
    return UPNP_AddPortMapping(service->url, service->type, digits_of(port).text, digits_of(inside.port).text,
                               ip_text(inside.ip).text, MAPPING_NAME, "UDP", NULL,
                               digits_of(lease_seconds).text);
}

/* It looks first, because a router lets a machine overwrite the mappings of its other programs. */
static MappingState claim_port(UpnpForward *forward, const MappingRequest *request, uint16_t port) {
    PortUse use = use_of(&forward->service, port, request->inside);
    if (use == PORT_TAKEN) {
        return MAPPING_PORTS_TAKEN;
    }
    if (use == PORT_LENT || (use == PORT_OURS && clock_now() < forward->renewal_due)) {
        return MAPPING_GRANTED;
    }
    int error = add_mapping(&forward->service, port, request->inside, request->lease_seconds);
    if (error == ERROR_ONLY_PERMANENT_LEASES) {
        error = add_mapping(&forward->service, port, request->inside, 0);
    }
    if (error == UPNPCOMMAND_SUCCESS) {
        forward->renewal_due = clock_now() + request->lease_seconds * SECOND / 3;
    }
    /* Some routers refuse to renew. The next check after the lease has ended makes the mapping again. */
    if (error == UPNPCOMMAND_SUCCESS || use == PORT_OURS) {
        return MAPPING_GRANTED;
    }
    return error == ERROR_CONFLICT || error == ERROR_CONFLICT_WITH_OTHERS ? MAPPING_PORTS_TAKEN
                                                                          : MAPPING_REFUSED;
}

Mapping upnp_map(UpnpForward *forward, const MappingRequest *request) {
    Mapping mapping = reach_router(forward, request->router);
    if (mapping.state != MAPPING_POSSIBLE || request->only_looks) {
        return mapping;
    }
    mapping.state = MAPPING_PORTS_TAKEN;
    for (int i = 0; i < PORTS_TRIED && mapping.state == MAPPING_PORTS_TAKEN; i++) {
        int step = request->outside_port > UINT16_MAX - PORTS_TRIED ? -i : i;
        mapping.outside.port = (uint16_t)(request->outside_port + step);
        mapping.state = claim_port(forward, request, mapping.outside.port);
    }
    return mapping;
}

void upnp_unmap(const UpnpForward *forward, const MappingRequest *request) {
    const UpnpService *service = &forward->service;
    if (use_of(service, request->outside_port, request->inside) == PORT_OURS) {
        UPNP_DeletePortMapping(service->url, service->type, digits_of(request->outside_port).text, "UDP",
                               NULL);
    }
}

static MappingState ask_firewall(const UpnpService *service) {
    int is_on = 1;
    int allows_pinholes = 0;
    if (!service->url[0] || UPNP_GetFirewallStatus(service->url, service->type, &is_on, &allows_pinholes) !=
                                UPNPCOMMAND_SUCCESS) {
        return MAPPING_NO_ROUTER;
    }
    return !is_on ? MAPPING_NEEDLESS : allows_pinholes ? MAPPING_POSSIBLE : MAPPING_REFUSED;
}

/* Adding the same pinhole again renews it, and also brings it back after the router has restarted. */
static bool add_pinhole(UpnpPinhole *pinhole, Address inside, uint32_t lease_seconds) {
    char id[sizeof pinhole->id] = "";
    bool is_added = UPNP_AddPinhole(pinhole->service.url, pinhole->service.type, "", "0",
                                    ip_text(inside.ip).text, digits_of(inside.port).text, UDP_PROTOCOL_NUMBER,
                                    digits_of(lease_seconds).text, id) == UPNPCOMMAND_SUCCESS &&
                    id[0];
    if (is_added) {
        text_copy(pinhole->id, sizeof pinhole->id, id);
    }
    return is_added;
}

Mapping upnp_open_pinhole(UpnpPinhole *pinhole, const MappingRequest *request, bool is_bound_everywhere) {
    Mapping mapping = {ask_firewall(&pinhole->service), PROTOCOL, request->inside};
    if (mapping.state == MAPPING_NO_ROUTER) {
        *pinhole = (UpnpPinhole){.service = upnp_search_firewall()};
        mapping.state = ask_firewall(&pinhole->service);
    }
    if (mapping.state != MAPPING_POSSIBLE || request->only_looks) {
        return mapping;
    }
    bool is_open = add_pinhole(pinhole, mapping.outside, request->lease_seconds);
    /* A machine that has temporary addresses calls from one, and the router may open only that. */
    Ip caller = pinhole->service.own;
    if (!is_open && is_bound_everywhere && ip_is_public(caller) && !ip_equal(caller, request->inside.ip)) {
        mapping.outside.ip = caller;
        is_open = add_pinhole(pinhole, mapping.outside, request->lease_seconds);
    }
    if (!is_open) {
        /* The caller's address may have changed, and only a new search tells. */
        pinhole->service.url[0] = '\0';
        return (Mapping){MAPPING_REFUSED, PROTOCOL, request->inside};
    }
    mapping.state = MAPPING_GRANTED;
    return mapping;
}

void upnp_close_pinhole(const UpnpPinhole *pinhole) {
    if (pinhole->service.url[0] && pinhole->id[0]) {
        UPNP_DeletePinhole(pinhole->service.url, pinhole->service.type, pinhole->id);
    }
}
