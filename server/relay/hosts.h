/* Who may host through the relay, and the list of those who want to be found. */
#pragma once

#include "server/relay/state.h"

void hosts_hear_hello(Relay *relay, const Incoming *from, const RelayMessage *hello);
void hosts_hear_registration(Relay *relay, const Incoming *from, const RelayMessage *registration);
void hosts_hear_goodbye(Relay *relay, const Incoming *from, const RelayMessage *goodbye);

/* The host that has this session at this route, or NULL. */
RelayHost *hosts_find(const Relay *relay, const Route *route, uint64_t session);

/* For an asker whose address is proved. */
void hosts_send_list(Relay *relay, const Incoming *to, const RelayMessage *request);

void hosts_forget_silent(Relay *relay);
void hosts_dismiss_all(Relay *relay);
