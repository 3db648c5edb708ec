/* What the tests of real programs on made-up networks share. */
#pragma once

#include "common/net/destination.h"
#include "common/net/status_query.h"
#include "tests/support/netns.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

/* A host's LAN and a friend's, each with a router, and the internet between those. Both LANs are
 * 192.168.1.0/24, as homes tend to be, and neither has a NAT until the test gives it one. */
typedef struct Homes {
    Machine host, host_router, friend_router, friend;
} Homes;

#define HOST_V4 "192.168.1.20"
#define HOST_V6 "2001:db8:a::20"
#define HOST_PUBLIC "198.51.100.1"
#define FRIEND_V6 "2001:db8:b::30"
#define FRIEND_PUBLIC "198.51.100.2"

/* The links are called lan and wan. */
Homes homes_create(void);

typedef struct Served {
    Process *process;
    Machine machine;
    const char *folder;
} Served;

/* Waits until it listens. */
Served served_await(Machine machine, const char *folder, Process *process);
#define SERVE(machine, folder, ...)                                                                          \
    served_await(machine, folder,                                                                            \
                 netns_start(machine, WORDS("gloam-server", "--data-dir", folder, __VA_ARGS__)))

/* The answer to a command that must succeed, without its last newline. It lasts until the next call. */
const char *served_command(const Served *server, const char *command);
DestinationText served_invitation(const Served *server);

/* A bot joins and leaves again. Returns its process, which has ended. */
Process *visit(Machine from, const char *destination);
#define assert_joins(from, destination) assert_exits(visit(from, destination), 0)
#define assert_refused(from, destination, why) assert_contains(process_errors(visit(from, destination)), why)

/* Asks from there, at most a few times, until an answer comes. */
bool status_from(Machine from, const char *destination, StatusReply *reply);
