/* Passes for players, and the passing on of their datagrams in both directions. */
#pragma once

#include "server/relay/state.h"

/* Whether the sender has shown the pass for its address. If not, it is sent one. */
bool players_check_pass(Relay *relay, const Incoming *from, uint64_t pass);

void players_carry_to_host(Relay *relay, const Incoming *from, const RelayMessage *message);
void players_carry_from_host(Relay *relay, const Incoming *from, const RelayMessage *message);

/* Those last heard before that time. */
void players_forget(Relay *relay, Micros heard_before);
