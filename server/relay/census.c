#include "server/relay/census.h"

#include "common/base/util.h"

#include <sodium.h>
#include <stdlib.h>

Census census_create(void) {
    Census census = {0};
    randombytes_buf(&census.secret, sizeof census.secret);
    return census;
}

void census_destroy(Census *census) {
    id_map_free(&census->counts);
}

static uint64_t id_of(const Census *census, Ip ip) {
    return ip_hash(census->secret, ip_group(ip));
}

bool census_has_room(const Census *census, Origin origin, int limit) {
    const int *count = id_map_get(&census->counts, id_of(census, origin.address.ip));
    return origin_is_this_machine(origin) || !count || *count < limit;
}

void census_add(Census *census, Ip ip) {
    int *count = id_map_get(&census->counts, id_of(census, ip));
    if (!count) {
        count = allocate(1, sizeof *count);
        id_map_put(&census->counts, id_of(census, ip), count);
    }
    ++*count;
}

void census_remove(Census *census, Ip ip) {
    int *count = id_map_get(&census->counts, id_of(census, ip));
    if (--*count == 0) {
        id_map_remove(&census->counts, id_of(census, ip));
        free(count);
    }
}
