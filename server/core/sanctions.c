#include "server/core/sanctions.h"

#include <string.h>

static void note_range(Sanctions *sanctions, const Sanction *sanction) {
    IpRange range;
    if (ip_range_parse(sanction->subject, &range) && !ip_range_is_one_group(range)) {
        sanctions->range_lengths[sanction->kind] |= (uint64_t)1 << range.bits;
    }
}

Sanctions sanctions_load(Store *store, int64_t now) {
    Sanctions sanctions = {.store = store, .all = store_take_sanctions(store)};
    for (size_t i = 0; i < sanctions.all.count; i++) {
        Sanction *sanction = sanctions.all.items[i];
        id_map_put(&sanctions.by_id, sanction_id(sanction->kind, sanction->subject), sanction);
        note_range(&sanctions, sanction);
    }
    sanctions_drop_expired(&sanctions, now);
    return sanctions;
}

void sanctions_free(Sanctions *sanctions) {
    list_free(&sanctions->all);
    id_map_free(&sanctions->by_id);
}

const Sanction *sanctions_find(const Sanctions *sanctions, SanctionKind kind, const char *subject,
                               int64_t now) {
    const Sanction *sanction = id_map_get(&sanctions->by_id, sanction_id(kind, subject));
    return sanction && now < sanction->until && strcmp(sanction->subject, subject) == 0 ? sanction : NULL;
}

const Sanction *sanctions_find_at(const Sanctions *sanctions, SanctionKind kind, Ip ip, int64_t now) {
    const Sanction *longest = sanctions_find(sanctions, kind, ip_group_text(ip).text, now);
    for (uint64_t lengths = sanctions->range_lengths[kind]; lengths; lengths &= lengths - 1) {
        IpRange range = ip_range_around(ip, (unsigned)__builtin_ctzll(lengths));
        const Sanction *found = sanctions_find(sanctions, kind, ip_range_text(range).text, now);
        longest = found && (!longest || found->until > longest->until) ? found : longest;
    }
    return longest;
}

static bool covers_new_keys(const Sanction *sanction, SanctionKind kind, const char *address, int64_t now) {
    return now < sanction->new_keys_until && sanction->kind == kind &&
           strcmp(sanction->address, address) == 0;
}

int64_t sanctions_new_keys_until(const Sanctions *sanctions, SanctionKind kind, const char *address,
                                 int64_t now) {
    int64_t until = 0;
    for (size_t i = 0; i < sanctions->all.count; i++) {
        const Sanction *sanction = sanctions->all.items[i];
        until = covers_new_keys(sanction, kind, address, now) ? MAX(until, sanction->new_keys_until) : until;
    }
    return until;
}

bool sanctions_admit_new_keys(Sanctions *sanctions, SanctionKind kind, const char *address, int64_t now) {
    bool was_covered = false;
    for (size_t i = 0; i < sanctions->all.count; i++) {
        Sanction *sanction = sanctions->all.items[i];
        if (covers_new_keys(sanction, kind, address, now)) {
            sanction->new_keys_until = 0;
            store_put_sanction(sanctions->store, sanction);
            was_covered = true;
        }
    }
    return was_covered;
}

void sanctions_put(Sanctions *sanctions, const Sanction *sanction) {
    uint64_t id = sanction_id(sanction->kind, sanction->subject);
    Sanction *kept = id_map_get(&sanctions->by_id, id);
    if (!kept) {
        kept = allocate(1, sizeof *kept);
        list_add(&sanctions->all, kept);
        id_map_put(&sanctions->by_id, id, kept);
    }
    *kept = *sanction;
    note_range(sanctions, sanction);
    store_put_sanction(sanctions->store, sanction);
}

void sanctions_lift(Sanctions *sanctions, SanctionKind kind, const char *subject) {
    Sanction *sanction = id_map_get(&sanctions->by_id, sanction_id(kind, subject));
    if (sanction) {
        sanction->until = 0;
        sanctions_drop_expired(sanctions, 0);
    }
}

void sanctions_drop_expired(Sanctions *sanctions, int64_t now) {
    for (size_t i = sanctions->all.count; i-- > 0;) {
        Sanction *sanction = sanctions->all.items[i];
        if (sanction->until <= now) {
            sanction->until = 0;
            store_put_sanction(sanctions->store, sanction);
            id_map_remove(&sanctions->by_id, sanction_id(sanction->kind, sanction->subject));
            list_remove_at(&sanctions->all, i);
            free(sanction);
        }
    }
}
