/* Port mappings by NAT-PMP (RFC 6886). Each call may wait seconds for the router. */
#pragma once

#include "common/os/router/mapping.h"

/* Makes the mapping or renews it. If it is granted, `*lease_seconds` says for how long. */
Mapping nat_pmp_map(const MappingRequest *request, uint32_t *lease_seconds);
void nat_pmp_unmap(const MappingRequest *request);
