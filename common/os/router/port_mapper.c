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

/* Each family has a thread, so that a slow search in one never delays the other's mapping or its removal. */
typedef struct MappingKeeper {
    PortMapper *mapper;
    Mapping (*check)(PortMapper *mapper, Micros *lease);
    void (*release)(PortMapper *mapper);
    Thread *thread;
    atomic_bool has_opened; /* And has not removed it yet. */
    bool must_check;        /* The mapper's mutex guards these two. */
    Mapping view;
} MappingKeeper;

enum { KEEPER_V4, KEEPER_V6, KEEPER_COUNT };

struct PortMapper {
    PortMapperDesc desc;
    MappingKeeper keepers[KEEPER_COUNT];
    atomic_int holders; /* The caller and the threads. Whoever lets go last frees it. */
    atomic_bool must_stop, is_paused;
    Mutex *mutex;
    Condition *woken;

    /* The IPv4 thread's own. */
    MappingRequest held; /* The last that was granted. Its outside port is 0 if none was. */
    MappingProtocol held_by;
    UpnpForward forward;

    UpnpPinhole pinhole; /* The IPv6 thread's own. */
};

static Mapping check_v4(PortMapper *mapper, Micros *lease) {
    const PortMapperDesc *desc = &mapper->desc;
    Ip own = lan_own_addresses(desc->bound.ip).v4;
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
        uint32_t seconds = request.lease_seconds;
        Mapping mapping =
            protocol == BY_UPNP ? upnp_map(&mapper->forward, &request) : nat_pmp_map(&request, &seconds);
        best = mapping.state > best.state ? mapping : best;
        if (mapping.state == MAPPING_GRANTED) {
            mapper->held = request;
            mapper->held.outside_port = mapping.outside.port;
            mapper->held_by = protocol;
            *lease = seconds * SECOND;
        }
    }
    return best;
}

static void release_v4(PortMapper *mapper) {
    if (mapper->held_by == BY_UPNP) {
        upnp_unmap(&mapper->forward, &mapper->held);
    } else {
        nat_pmp_unmap(&mapper->held);
    }
    mapper->held.outside_port = 0;
}

static Mapping check_v6(PortMapper *mapper, Micros *lease) {
    const PortMapperDesc *desc = &mapper->desc;
    Ip own = lan_own_addresses(desc->bound.ip).v6;
    *lease = desc->lease_seconds * SECOND;
    if (ip_is_any(own)) {
        return (Mapping){.state = MAPPING_NOT_LISTENING};
    }
    MappingRequest request = {.inside = {own, desc->bound.port},
                              .lease_seconds = desc->lease_seconds,
                              .only_looks = desc->only_looks};
    return upnp_open_pinhole(&mapper->pinhole, &request, ip_is_any(desc->bound.ip));
}

static void release_v6(PortMapper *mapper) {
    upnp_close_pinhole(&mapper->pinhole);
}

/* Returns when the next check is due. */
static Micros check(MappingKeeper *keeper, Micros *retry) {
    PortMapper *mapper = keeper->mapper;
    Micros lease = 0;
    Mapping mapping = keeper->check(mapper, &lease);
    bool is_granted = mapping.state == MAPPING_GRANTED;
    keeper->has_opened = keeper->has_opened || is_granted;
    mutex_lock(mapper->mutex);
    keeper->view = mapping;
    mutex_unlock(mapper->mutex);
    *retry = is_granted ? 0 : MIN(MAX(2 * *retry, FIRST_RETRY), mapper->desc.check_period);
    return clock_now() + (is_granted ? MIN(lease / 2, mapper->desc.check_period) : *retry);
}

static void release(MappingKeeper *keeper) {
    if (keeper->has_opened) {
        keeper->release(keeper->mapper);
        keeper->has_opened = false;
    }
}

static void rest_until(MappingKeeper *keeper, Micros end) {
    PortMapper *mapper = keeper->mapper;
    mutex_lock(mapper->mutex);
    while (!keeper->must_check && clock_now() < end) {
        condition_wait(mapper->woken, mapper->mutex, end);
    }
    keeper->must_check = false;
    mutex_unlock(mapper->mutex);
}

static void let_go(PortMapper *mapper) {
    if (atomic_fetch_sub(&mapper->holders, 1) == 1) {
        condition_destroy(mapper->woken);
        mutex_destroy(mapper->mutex);
        free(mapper);
    }
}

static void keep(void *argument) {
    MappingKeeper *keeper = argument;
    PortMapper *mapper = keeper->mapper;
    for (Micros retry = 0; !mapper->must_stop;) {
        if (mapper->is_paused) {
            release(keeper);
            retry = 0;
            rest_until(keeper, NEVER);
        } else {
            rest_until(keeper, check(keeper, &retry));
        }
    }
    release(keeper);
    let_go(mapper);
}

PortMapper *port_mapper_start(const PortMapperDesc *desc) {
    PortMapper *mapper = allocate(1, sizeof *mapper);
    mapper->desc = *desc;
    mapper->mutex = mutex_create();
    mapper->woken = condition_create();
    atomic_init(&mapper->holders, 1 + KEEPER_COUNT);
    for (int i = 0; i < KEEPER_COUNT; i++) {
        MappingKeeper *keeper = &mapper->keepers[i];
        keeper->mapper = mapper;
        keeper->check = i == KEEPER_V4 ? check_v4 : check_v6;
        keeper->release = i == KEEPER_V4 ? release_v4 : release_v6;
        keeper->view.state = MAPPING_ASKING;
        keeper->thread = thread_create(keep, keeper);
    }
    return mapper;
}

PortMappings port_mapper_view(PortMapper *mapper) {
    PortMappings view = {0};
    if (mapper && !mapper->is_paused) {
        mutex_lock(mapper->mutex);
        view = (PortMappings){mapper->keepers[KEEPER_V4].view, mapper->keepers[KEEPER_V6].view};
        mutex_unlock(mapper->mutex);
    }
    return view;
}

void port_mapper_pause(PortMapper *mapper, bool is_paused) {
    mutex_lock(mapper->mutex);
    for (int i = 0; i < KEEPER_COUNT; i++) {
        mapper->keepers[i].must_check = true;
        if (mapper->is_paused) {
            mapper->keepers[i].view = (Mapping){.state = MAPPING_ASKING};
        }
    }
    mapper->is_paused = is_paused;
    condition_broadcast(mapper->woken);
    mutex_unlock(mapper->mutex);
}

void port_mapper_stop(PortMapper **mapper, Micros timeout) {
    if (!*mapper) {
        return;
    }
    Micros end = clock_now() + timeout;
    (*mapper)->must_stop = true;
    port_mapper_pause(*mapper, true);
    for (int i = 0; i < KEEPER_COUNT; i++) {
        /* A search that has found nothing so far is not worth a wait. */
        MappingKeeper *keeper = &(*mapper)->keepers[i];
        thread_join_or_detach(keeper->thread, keeper->has_opened ? end - clock_now() : 0);
    }
    let_go(*mapper);
    *mapper = NULL;
}
