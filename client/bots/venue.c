#include "client/bots/venue.h"

#include "common/net/udp_transport.h"

/* Sockets are not watched, so a handshake and a delay line advance only when their client is updated. */
#define QUICKEST_POLL (4 * MILLISECOND)
#define POLL_PER_GUEST ((Micros)60)

bool guest_connect(Guest *guest, const Venue *venue, KeyPair key, Hello hello, uint64_t seed, Micros now,
                   Problem *problem) {
    guest->transport = udp_transport_client(venue->impairment, seed, problem);
    if (!guest->transport) {
        return false;
    }
    guest->client = client_create(&(ClientDesc){.transport = guest->transport,
                                                .address = venue->address,
                                                .key = key,
                                                .server = venue->destination.server,
                                                .password = venue->password,
                                                .hello = hello},
                                  now);
    return true;
}

void guest_close(Guest *guest, Micros now) {
    if (guest->client) {
        client_leave(guest->client, now);
        client_destroy(guest->client);
        transport_destroy(guest->transport);
    }
    *guest = (Guest){0};
}

Micros guest_deadline(const Guest *guest, const Venue *venue, size_t guests, Micros now) {
    ClientPhase phase = client_state(guest->client)->phase;
    Micros due = client_deadline(guest->client);
    if (phase == CLIENT_CONNECTING) {
        return MIN(due, now + QUICKEST_POLL);
    }
    bool is_delayed = venue->impairment.lag_ms > 0 || venue->impairment.jitter_ms > 0;
    Micros poll = MAX(QUICKEST_POLL, (Micros)guests * POLL_PER_GUEST);
    return phase == CLIENT_RECONNECTING || (phase == CLIENT_JOINED && is_delayed) ? MIN(due, now + poll)
                                                                                  : due;
}

bool venue_explain(const Venue *venue, const ClientState *state, Problem *problem) {
    bool is_about_password =
        state->farewell == FAREWELL_PASSWORD_NEEDED || state->farewell == FAREWELL_WRONG_PASSWORD;
    return problem_set(problem, "%s, UDP port %u: %s%s", venue->destination.host, venue->destination.port,
                       client_explain_farewell(state).text,
                       is_about_password ? " Give it with --password-file." : "");
}
