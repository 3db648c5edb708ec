#include "client/desktop/play/lan_search.h"

#define QUESTION_PERIOD (2 * SECOND)
#define FORGET_AFTER (7 * SECOND)

bool lan_search_start(LanSearch *search, Problem *problem) {
    lan_search_stop(search);
    search->query = status_query_create(problem);
    return search->query != NULL;
}

void lan_search_stop(LanSearch *search) {
    if (search->query) {
        status_query_destroy(search->query);
    }
    *search = (LanSearch){0};
}

/* One server can answer at several addresses. The first to answer is kept. */
static void take_reply(LanSearch *search, const StatusReply *reply, Micros now) {
    size_t i = 0;
    while (i < search->count &&
           !fingerprint_equal(&search->games[i].status.fingerprint, &reply->status.fingerprint)) {
        i++;
    }
    if (i < search->count ? address_equal(search->games[i].address, reply->address) : i < LAN_GAMES_MAX) {
        search->count += i == search->count;
        search->games[i] = *reply;
        search->heard_at[i] = now;
    }
}

bool lan_search_update(LanSearch *search, Micros now) {
    if (!search->query) {
        return false;
    }
    if (now >= search->next_question) {
        status_query_broadcast(search->query, DEFAULT_PORT, now);
        search->asked_at = now;
        search->next_question = now + QUESTION_PERIOD;
    }
    bool changed = false;
    for (StatusReply reply; status_query_next(search->query, now, &reply); changed = true) {
        take_reply(search, &reply, now);
    }
    size_t kept = 0;
    for (size_t i = 0; i < search->count; i++) {
        search->games[kept] = search->games[i];
        search->heard_at[kept] = search->heard_at[i];
        kept += now - search->heard_at[i] < FORGET_AFTER;
    }
    changed |= kept != search->count;
    search->count = kept;
    return changed;
}

Micros lan_search_wait(const LanSearch *search, Micros now) {
    return !search->query                              ? NEVER
           : now - search->asked_at < 60 * MILLISECOND ? MILLISECOND
                                                       : 50 * MILLISECOND;
}
