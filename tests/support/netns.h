/* Networks for tests of real programs: machines that are network namespaces, with links, routers, NATs and
 * proxies between them. None of it touches the real network. It needs `ip`, and `nft` for filters.
 *
 * A test that cannot have them is skipped with the reason, so call netns_machine before anything else. */
#pragma once

#include "tests/support/process.h"

typedef struct Machine {
    int net; /* Its namespace. */
} Machine;

/* A group's setup. It makes the test program root in namespaces of its own, and enters a scratch folder. */
int netns_enter(void **state);

/* Ends the test's programs and machines. */
int netns_teardown(void **state);
#define NETNS_TEST(name) cmocka_unit_test_teardown(name, netns_teardown)

/* It has only loopback, and forwards between the links that it is given. */
Machine netns_machine(void);

/* From now on the test's own sockets and programs are made on that machine. They stay where they were made.
 */
void netns_use(Machine machine);

/* Runs shell commands there, and fails the test if one fails. */
void netns_shell(Machine machine, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Joins two machines by a cable, which is the interface `name` on both. Each end gets its addresses, which
 * have prefixes and stand apart by blanks. */
void netns_link(const char *name, Machine a, const char *a_addresses, Machine b, const char *b_addresses);

/* Sets the default route of the gateway's family. */
void netns_gateway(Machine machine, const char *gateway);

/* Adds a rule of nftables at a hook, such as "forward". At "prerouting" and "postrouting" it may translate.
 */
void netns_rule(Machine machine, const char *hook, const char *rule);

typedef enum NatKind { NAT_ORDINARY, NAT_SYMMETRIC } NatKind;

/* What leaves by that interface takes the router's address. */
void netns_nat(Machine router, const char *outward_interface, NatKind kind);

/* Passes datagrams between its first callers and the server, as an ordinary program does: from a socket of
 * its own for each, with the system's usual hop limit. Both addresses are IPv4 ones. */
void netns_proxy(Machine machine, const char *ip, uint16_t port, const char *server_ip, uint16_t server_port);

/* Replaces /etc/hosts for every machine. */
void netns_names(const char *hosts);

Process *netns_start(Machine machine, const char *const *words);
Process *netns_run(Machine machine, const char *const *words);
