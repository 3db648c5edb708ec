#include "common/os/router/nat_pmp.h"

#include "common/base/util.h"

#include <arpa/inet.h>
#include <natpmp.h>

/* Time for three tries. The library alone would go on for two minutes. */
#define ANSWER_TIMEOUT (1200 * MILLISECOND)
#define RETRY_PERIOD (50 * MILLISECOND)

/* Each question has a socket of its own, so that a late answer is not taken for the next one's. Returns 0 or
 * the library's error. */
static int ask(const MappingRequest *request, uint16_t type, natpmpresp_t *answer) {
    natpmp_t client;
    int result = initnatpmp(&client, 1, htonl(ip_to_v4(request->router)));
    if (result == 0) {
        int sent = type == NATPMP_RESPTYPE_PUBLICADDRESS
                       ? sendpublicaddressrequest(&client)
                       : sendnewportmappingrequest(&client, NATPMP_PROTOCOL_UDP, request->inside.port,
                                                   request->outside_port, request->lease_seconds);
        result = sent < 0 ? sent : NATPMP_TRYAGAIN;
    }
    for (Micros end = clock_now() + ANSWER_TIMEOUT; result == NATPMP_TRYAGAIN && clock_now() < end;) {
        descriptor_wait(&client.s, 1, clock_now() + RETRY_PERIOD);
        result = readnatpmpresponseorretry(&client, answer);
    }
    closenatpmp(&client);
    return result == 0 && answer->type != type ? NATPMP_ERR_UNDEFINEDERROR : result;
}

static Mapping failure_of(int error) {
    switch (error) {
    case NATPMP_ERR_NETWORKFAILURE:
        return mapping_at("NAT-PMP", IP_ANY);
    case NATPMP_ERR_NOTAUTHORIZED:
    case NATPMP_ERR_OUTOFRESOURCES:
    case NATPMP_ERR_UNDEFINEDERROR:
        return (Mapping){.state = MAPPING_REFUSED, .protocol = "NAT-PMP"};
    default:
        return (Mapping){.state = MAPPING_NO_ROUTER};
    }
}

Mapping nat_pmp_map(const MappingRequest *request, uint32_t *lease_seconds) {
    natpmpresp_t answer = {0};
    int error = ask(request, NATPMP_RESPTYPE_PUBLICADDRESS, &answer);
    if (error) {
        return failure_of(error);
    }
    Mapping mapping = mapping_at("NAT-PMP", ip_from_v4(ntohl(answer.pnu.publicaddress.addr.s_addr)));
    if (mapping.state != MAPPING_POSSIBLE || request->only_looks) {
        return mapping;
    }
    /* If the port is taken, the router itself picks another. */
    error = ask(request, NATPMP_RESPTYPE_UDPPORTMAPPING, &answer);
    if (error) {
        return failure_of(error);
    }
    if (answer.pnu.newportmapping.privateport != request->inside.port ||
        answer.pnu.newportmapping.mappedpublicport == 0 || answer.pnu.newportmapping.lifetime == 0) {
        return failure_of(NATPMP_ERR_UNDEFINEDERROR);
    }
    mapping.state = MAPPING_GRANTED;
    mapping.outside.port = answer.pnu.newportmapping.mappedpublicport;
    *lease_seconds = MIN(answer.pnu.newportmapping.lifetime, request->lease_seconds);
    return mapping;
}

void nat_pmp_unmap(const MappingRequest *request) {
    ask(&(MappingRequest){.router = request->router, .inside = request->inside},
        NATPMP_RESPTYPE_UDPPORTMAPPING, &(natpmpresp_t){0});
}
