/* Broadcasts, so it runs in a network namespace of its own, and is skipped where it cannot make one. */
#include "common/net/status_query.h"
#include "common/net/udp_transport.h"
#include "common/os/lan.h"
#include "tests/unit/net/rig.h"

#include <net/if.h>
#include <netinet/in.h>
#include <sched.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <linux/sockios.h>

#define HOME_IP 0xc0a80705U
#define PUBLIC_IP 0xc6336401U
#define CONTAINERS_IP 0xac110001U

/* A bridge with nothing plugged in will do for a LAN. An `ip` of 0 only raises an interface that exists. */
static bool raise_interface(const char *name, uint32_t ip) {
    int control = socket(AF_INET, SOCK_DGRAM, 0);
    struct ifreq request = {0};
    text_copy(request.ifr_name, sizeof request.ifr_name, name);
    memcpy(&request.ifr_addr, &(struct sockaddr_in){.sin_family = AF_INET, .sin_addr = {htonl(ip)}},
           sizeof(struct sockaddr_in));
    bool made =
        ip == 0 || (ioctl(control, SIOCBRADDBR, name) == 0 && ioctl(control, SIOCSIFADDR, &request) == 0);
    request.ifr_flags = IFF_UP;
    made = made && ioctl(control, SIOCSIFFLAGS, &request) == 0;
    close(control);
    return made;
}

static Ip best_own_ip(void) {
    Lan lans[LAN_LIMIT];
    return lan_list(lans) > 0 ? lans[0].ip : IP_LOOPBACK;
}

static void a_broadcast_finds_a_game_at_the_address_that_friends_can_reach(void **state) {
    if (unshare(CLONE_NEWUSER | CLONE_NEWNET) != 0 || !raise_interface("lo", 0)) {
        skip_because("this user may not make a network namespace");
    }
    assert_int_equal(ip_to_v4(best_own_ip()), ip_to_v4(IP_LOOPBACK));
    if (!raise_interface("docker0", CONTAINERS_IP) || !raise_interface("home0", HOME_IP)) {
        skip_because("this system cannot make virtual interfaces");
    }
    assert_int_equal(ip_to_v4(best_own_ip()), HOME_IP);
    assert_true(raise_interface("public0", PUBLIC_IP));

    Rig *rig = *state;
    rig->transport = udp_transport_listen((Address){IP_ANY, DEFAULT_PORT}, 4, &(Problem){0});
    udp_transport_follow_now(rig->transport);
    rig->listener = listener_create(&(ListenerDesc){.transport = rig->transport, .key = rig->key});
    listener_set_status(rig->listener, &(ServerStatus){.name = "attic", .is_private = true});
    StatusQuery *query = status_query_create(&(Problem){0});
    for (int i = 0; i < 30; i++) {
        status_query_broadcast(query, DEFAULT_PORT, 0);
        rig_serve(rig);
    }
    int from_home = 0;
    int from_loopback = 0;
    for (StatusReply reply; status_query_next(query, 0, &reply);) {
        assert_string_equal(reply.status.name, "attic");
        assert_int_not_equal(ip_to_v4(reply.address.ip), PUBLIC_IP);
        from_home += ip_to_v4(reply.address.ip) == HOME_IP;
        from_loopback += ip_to_v4(reply.address.ip) == ip_to_v4(IP_LOOPBACK);
    }
    assert_int_equal(from_home, 20); /* One address's share. */
    assert_int_equal(from_loopback, 30);
    status_query_destroy(query);
}

static void one_address_cannot_connect_without_pause(void **state) {
    if (ip_to_v4(best_own_ip()) != HOME_IP || if_nametoindex("public0") == 0) {
        skip_because("it needs the interfaces of the test before");
    }
    Rig *rig = *state;
    rig->transport = udp_transport_listen((Address){ip_from_v4(HOME_IP), 0}, 64, &(Problem){0});
    udp_transport_follow_now(rig->transport);
    rig->listener = listener_create(
        &(ListenerDesc){.transport = rig->transport, .key = rig->key, .connections_per_address = 4});
    for (int i = 0; i < 40; i++) {
        rig_dial(rig, rig_add(rig, HOME_IP, (Impairment){0}));
    }
    rig_run(rig, SECOND / 4);
    assert_int_equal(listener_counts(rig->listener).disconnects[DISCONNECT_TOO_MANY_FROM_ADDRESS], 32 - 4);
    rig_run(rig, 5 * SECOND);
    assert_int_equal(listener_counts(rig->listener).disconnects[DISCONNECT_TOO_MANY_FROM_ADDRESS], 40 - 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        REAL_TEST(a_broadcast_finds_a_game_at_the_address_that_friends_can_reach),
        REAL_TEST(one_address_cannot_connect_without_pause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
