#include "common/os/router/port_mapper.h"

#include "common/base/util.h"
#include "common/os/lan.h"
#include "common/os/router/gateway.h"
#include "common/os/router/nat_pmp.h"
#include "common/os/router/upnp.h"
#include "common/os/thread.h"

#include <stdlib.h>

/* After a failure. It doubles up to the check period. */
#define FIRST_RETRY (4 * SECOND)

typedef enum MappingProtocol { BY_NAT_PMP, BY_UPNP, MAPPING_PROTOCOL_COUNT } MappingProtocol;

struct PortMapper {
    PortMapperDesc desc;
    Thread *thread;
    atomic_int holders; /* The caller and the thread. Whoever lets go last frees it. */
    atomic_bool must_stop, is_paused;

    Mutex *mutex; /* Guards the next three. */
    Condition *woken;
    bool must_check;
    PortMappings view;

    /* The thread's own. */
    MappingRequest held; /* The last that was granted. Its outside port is 0 if none was. */
    MappingProtocol held_by;
    uint32_t granted_seconds;
    UpnpForward forward;
    UpnpPinhole pinhole;
};

static Mapping map_by(PortMapper *mapper, MappingProtocol protocol, const MappingRequest *request) {
    mapper->granted_seconds = request->lease_seconds;
    return protocol == BY_UPNP ? upnp_map(&mapper->forward, request)
                               : nat_pmp_map(request, &mapper->granted_seconds);
}

static Mapping check_v4(PortMapper *mapper, Ip own) {
    const PortMapperDesc *desc = &mapper->desc;
    if (ip_is_public(own)) {
        return (Mapping){.state = MAPPING_NEEDLESS, .outside = {own, desc->bound.port}};
    }
    Gateway gateway;
    if (!gateway_find(&gateway)) {
        return (Mapping){.state = MAPPING_NO_ROUTER};
    }
    if (!ip_is_any(desc->bound.ip) && !ip_equal(desc->bound.ip, gateway.own)) {
        return (Mapping){.state = MAPPING_NOT_LISTENING};
    }
    MappingRequest request = {gateway.router,
                              {gateway.own, desc->bound.port},
                              mapper->held.outside_port ? mapper->held.outside_port : desc->bound.port,
                              desc->lease_seconds,
                              desc->only_looks};
    Mapping best = {.state = MAPPING_NO_ROUTER};
    /* Whichever worked last goes first, so that a router with both is not given two mappings. */
    for (int i = 0; i < MAPPING_PROTOCOL_COUNT && best.state < MAPPING_POSSIBLE && !mapper->must_stop; i++) {
        MappingProtocol protocol = (MappingProtocol)(((int)mapper->held_by + i) % MAPPING_PROTOCOL_COUNT);
        Mapping mapping = map_by(mapper, protocol, &request);
        best = mapping.state > best.state ? mapping : best;
        if (mapping.state == MAPPING_GRANTED) {
            mapper->held = request;
            mapper->held.outside_port = mapping.outside.port;
            mapper->held_by = protocol;
        }
    }
    return best;
}

static Mapping check_v6(PortMapper *mapper, Ip own) {
    const PortMapperDesc *desc = &mapper->desc;
    if (ip_is_any(own)) {
        return (Mapping){.state = MAPPING_NOT_LISTENING};
    }
    MappingRequest request = {.inside = {own, desc->bound.port},
                              .lease_seconds = desc->lease_seconds,
                              .only_looks = desc->only_looks};
    return upnp_open_pinhole(&mapper->pinhole, &request, ip_is_any(desc->bound.ip));
}

/* Returns whether what was granted has been lost. */
static bool publish(PortMapper *mapper, Mapping *place, Mapping mapping) {
    mutex_lock(mapper->mutex);
    bool was_granted = place->state == MAPPING_GRANTED;
    *place = mapping;
    mutex_unlock(mapper->mutex);
    return was_granted && mapping.state != MAPPING_GRANTED;
}

static void rest_until(PortMapper *mapper, Micros end) {
    mutex_lock(mapper->mutex);
    while (!mapper->must_stop && !mapper->must_check && clock_now() < end) {
        condition_wait(mapper->woken, mapper->mutex, end);
    }
    mapper->must_check = false;
    mutex_unlock(mapper->mutex);
}

static void let_go(PortMapper *mapper) {
    if (atomic_fetch_sub(&mapper->holders, 1) == 1) {
        condition_destroy(mapper->woken);
        mutex_destroy(mapper->mutex);
        free(mapper);
    }
}

/* Returns how long to wait before the next check. */
static Micros check(PortMapper *mapper, Micros *retry) {
    OwnAddresses own = lan_own_addresses(mapper->desc.bound.ip);
    Mapping v4 = check_v4(mapper, own.v4);
    bool has_lost = publish(mapper, &mapper->view.v4, v4);
    if (!mapper->must_stop) {
        has_lost |= publish(mapper, &mapper->view.v6, check_v6(mapper, own.v6));
    }
    *retry = has_lost || *retry == 0 ? FIRST_RETRY : MIN(2 * *retry, mapper->desc.check_period);
    Micros wait = v4.state == MAPPING_GRANTED && !has_lost ? mapper->granted_seconds * SECOND / 2 : *retry;
    return MIN(wait, mapper->desc.check_period);
}

static void remove_all(PortMapper *mapper) {
    if (mapper->held.outside_port && mapper->held_by == BY_UPNP) {
        upnp_unmap(&mapper->forward, &mapper->held);
    } else if (mapper->held.outside_port) {
        nat_pmp_unmap(&mapper->held);
    }
    upnp_close_pinhole(&mapper->pinhole);
    mapper->held.outside_port = 0;
    mapper->pinhole = (UpnpPinhole){0};
}

static void run(void *argument) {
    PortMapper *mapper = argument;
    for (Micros retry = 0; !mapper->must_stop;) {
        if (mapper->is_paused) {
            remove_all(mapper);
            retry = 0;
            rest_until(mapper, NEVER);
        } else {
            Micros wait = check(mapper, &retry);
            rest_until(mapper, clock_now() + wait);
        }
    }
    remove_all(mapper);
    let_go(mapper);
}

PortMapper *port_mapper_start(const PortMapperDesc *desc) {
    PortMapper *mapper = allocate(1, sizeof *mapper);
    mapper->desc = *desc;
    mapper->view.v4.state = mapper->view.v6.state = MAPPING_ASKING;
    mapper->mutex = mutex_create();
    mapper->woken = condition_create();
    atomic_init(&mapper->holders, 2);
    mapper->thread = thread_create(run, mapper);
    return mapper;
}

PortMappings port_mapper_view(PortMapper *mapper) {
    PortMappings view = {0};
    if (mapper && !mapper->is_paused) {
        mutex_lock(mapper->mutex);
        view = mapper->view;
        mutex_unlock(mapper->mutex);
    }
    return view;
}

void port_mapper_check_now(PortMapper *mapper) {
    mutex_lock(mapper->mutex);
    mapper->must_check = true;
    condition_broadcast(mapper->woken);
    mutex_unlock(mapper->mutex);
}

void port_mapper_pause(PortMapper *mapper, bool is_paused) {
    mutex_lock(mapper->mutex);
    if (mapper->is_paused && !is_paused) {
        mapper->view.v4 = mapper->view.v6 = (Mapping){.state = MAPPING_ASKING};
    }
    mapper->is_paused = is_paused;
    mutex_unlock(mapper->mutex);
    port_mapper_check_now(mapper);
}

void port_mapper_stop(PortMapper **mapper, Micros timeout) {
    if (*mapper) {
        (*mapper)->must_stop = true;
        port_mapper_check_now(*mapper);
        thread_join_or_detach((*mapper)->thread, timeout);
        let_go(*mapper);
        *mapper = NULL;
    }
}
