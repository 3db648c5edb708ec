/* What the tests of the real gloam-server and gloam-admin share. */
#pragma once

#include "client/core/client.h"
#include "common/net/destination.h"
#include "tests/support/process.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

#define SERVER_PROGRAM (GLOAM_BIN_DIR "/gloam-server")
#define ON_LOOPBACK "--bind", "127.0.0.1", "--port", "0"

typedef struct Hosted {
    Process *process;
    Address address;
    Fingerprint key;
    AddressText where;
    char port[8];
} Hosted;

/* Waits until it listens. */
Hosted hosted_await(Process *server);
#define HOST(...) hosted_await(process_start(WORDS("gloam-server", ON_LOOPBACK, __VA_ARGS__)))

/* A real client in this process. Guests are kept going by every wait below, and cleared away with the test.
 */
Client *guest_join(const Hosted *server, const char *name, const char *password);

/* Takes a millisecond, and fails the test once `deadline` has passed. */
void guests_turn(Micros deadline);

#define AWAIT(condition)                                                                                     \
    for (Micros deadline = clock_now() + PROCESS_TIMEOUT; !(condition);)                                     \
    guests_turn(deadline)

Process *run_with_guests(const char *const *words);
#define ADMIN(...) run_with_guests(WORDS("gloam-admin", __VA_ARGS__))

/* Watches all of an idle process's threads for a while, and fails if they wake more than twice a second. */
void assert_sleeps(int process, Micros duration);

int connect_tcp(uint16_t port);

/* A group's setup, which also gives the programs a home of their own. */
int hosting_enter(void **state);
int hosting_teardown(void **state);
#define HOSTING_TEST(name) cmocka_unit_test_teardown(name, hosting_teardown)
