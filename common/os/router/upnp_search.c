#include "common/os/router/upnp_search.h"

#include "common/base/text.h"
#include "common/os/lan.h"

#include <miniupnpc/miniupnpc.h>
#include <miniupnpc/miniwget.h>
#include <stdlib.h>

/* Devices are told to answer within its whole seconds. */
#define SEARCH_MILLISECONDS 1400
#define SEARCH_HOP_LIMIT 2
#define DESCRIPTIONS_LIMIT 8

bool upnp_url_host(const char *url, Ip *host) {
    static const char scheme[] = "http://";
    if (strncmp(url, scheme, strlen(scheme)) != 0) {
        return false;
    }
    AddressText copy;
    text_copy(copy.text, sizeof copy.text, url + strlen(scheme));
    bool has_brackets = copy.text[0] == '[';
    char *start = copy.text + has_brackets;
    start[strcspn(start, has_brackets ? "]%" : ":/")] = '\0';
    return ip_parse(start, host);
}

/* An empty path keeps the library from asking a local daemon, which may remember another network. */
static struct UPNPDev *search(bool is_v6) {
    static const char *const types[] = {"urn:schemas-upnp-org:device:InternetGatewayDevice:1",
                                        "urn:schemas-upnp-org:device:InternetGatewayDevice:2", NULL};
    return upnpDiscoverDevices(types, SEARCH_MILLISECONDS, NULL, "", UPNP_LOCAL_PORT_ANY, is_v6,
                               SEARCH_HOP_LIMIT, NULL, 1);
}

typedef struct Description {
    struct IGDdatas services;
    const struct UPNPDev *device;
    Ip host, own;
} Description;

static bool describe(const struct UPNPDev *device, Ip host, Description *description) {
    AddressText own = {""};
    int size = 0;
    char *xml = miniwget_getaddr(device->descURL, &size, own.text, sizeof own.text, device->scope_id, NULL);
    if (!xml) {
        return false;
    }
    *description = (Description){.device = device, .host = host};
    parserootdesc(xml, size, &description->services);
    free(xml);
    return ip_parse(own.text, &description->own);
}

static UpnpService service_of(const Description *description, const struct IGDdatas_service *described) {
    /* The library makes a whole URL only for the first. */
    struct IGDdatas services = description->services;
    services.first = *described;
    struct UPNPUrls urls = {0};
    GetUPNPUrls(&urls, &services, description->device->descURL, description->device->scope_id);
    UpnpService service = {.own = description->own};
    Ip host;
    if (described->servicetype[0] && urls.controlURL && upnp_url_host(urls.controlURL, &host) &&
        ip_equal(host, description->host)) {
        text_copy(service.url, sizeof service.url, urls.controlURL);
        text_copy(service.type, sizeof service.type, described->servicetype);
    }
    FreeUPNPUrls(&urls);
    return service;
}

void upnp_search_connections(Ip router, UpnpService connections[UPNP_CONNECTIONS]) {
    connections[0] = connections[1] = (UpnpService){0};
    struct UPNPDev *devices = search(false);
    int fetched = 0;
    for (const struct UPNPDev *each = devices; each && !connections[0].url[0]; each = each->pNext) {
        Ip host;
        Description description;
        if (upnp_url_host(each->descURL, &host) && ip_equal(host, router) && fetched++ < DESCRIPTIONS_LIMIT &&
            describe(each, host, &description)) {
            connections[0] = service_of(&description, &description.services.first);
            connections[1] = service_of(&description, &description.services.second);
        }
    }
    freeUPNPDevlist(devices);
}

/* A router opens its firewall only to the address that asks, so the search is over IPv6. */
UpnpService upnp_search_firewall(void) {
    UpnpService firewall = {0};
    struct UPNPDev *devices = search(true);
    int fetched = 0;
    for (const struct UPNPDev *each = devices; each && !firewall.url[0]; each = each->pNext) {
        Ip host;
        Description description;
        if (upnp_url_host(each->descURL, &host) && fetched++ < DESCRIPTIONS_LIMIT &&
            lan_is_near(ip_on_interface(host, each->scope_id)) && describe(each, host, &description)) {
            firewall = service_of(&description, &description.services.IPv6FC);
        }
    }
    freeUPNPDevlist(devices);
    return firewall;
}
