#include "tests/support/netns.h"

#include "common/base/util.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

#include <arpa/inet.h>
#include <fcntl.h>
#include <poll.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mount.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#define SHELL_START "PATH=$PATH:/usr/sbin:/sbin; set -e; "
#define PROXY_CALLERS 64
#define PROXY_LIFETIME_SECONDS 300

static const char *obstacle;
static int machines[32];
static size_t machine_count;
static pid_t proxies[8];
static size_t proxy_count;

static bool write_setting(const char *path, const char *text) {
    int file = open(path, O_WRONLY | O_CLOEXEC);
    bool written = file >= 0 && write(file, text, strlen(text)) == (ssize_t)strlen(text);
    close(file);
    return written;
}

static bool succeeds(const char *commands) {
    return process_wait(process_start(WORDS("/bin/sh", "-c", commands)), PROCESS_TIMEOUT) == 0;
}

static const char *find_obstacle(void) {
    char users[32];
    char groups[32];
    snprintf(users, sizeof users, "0 %u 1", geteuid());
    snprintf(groups, sizeof groups, "0 %u 1", getegid());
    if (unshare(CLONE_NEWUSER | CLONE_NEWNET | CLONE_NEWNS) != 0 ||
        !write_setting("/proc/self/setgroups", "deny") || !write_setting("/proc/self/uid_map", users) ||
        !write_setting("/proc/self/gid_map", groups)) {
        return "this user may not make network namespaces";
    }
    if (!succeeds(SHELL_START "ip link add name one type veth peer name two")) {
        return "it needs the ip command, of iproute2, and virtual interfaces";
    }
    return write_setting("/proc/sys/net/ipv6/conf/all/forwarding", "1")
               ? NULL
               : "it needs IPv6, and to change a namespace's network settings";
}

int netns_enter(void **state) {
    obstacle = find_obstacle();
    return scratch_enter(state);
}

int netns_teardown(void **state) {
    while (proxy_count > 0) {
        kill(proxies[--proxy_count], SIGKILL);
        waitpid(proxies[proxy_count], NULL, 0);
    }
    while (machine_count > 0) {
        close(machines[--machine_count]);
    }
    return process_teardown(state);
}

Machine netns_machine(void) {
    if (obstacle) {
        skip_because(obstacle);
    }
    assert_true(machine_count < COUNT_OF(machines));
    assert_int_equal(unshare(CLONE_NEWNET), 0);
    /* Programs inherit it, so that `ip` can name it. */
    Machine machine = {machines[machine_count++] = open("/proc/thread-self/ns/net", O_RDONLY)};
    assert_true(write_setting("/proc/sys/net/ipv4/ip_forward", "1") &&
                write_setting("/proc/sys/net/ipv6/conf/all/forwarding", "1") &&
                write_setting("/proc/sys/net/ipv6/conf/default/accept_dad", "0"));
    netns_shell(machine, "ip link set lo up");
    return machine;
}

void netns_use(Machine machine) {
    assert_int_equal(setns(machine.net, CLONE_NEWNET), 0);
}

Process *netns_start(Machine machine, const char *const *words) {
    netns_use(machine);
    return process_start(words);
}

Process *netns_run(Machine machine, const char *const *words) {
    netns_use(machine);
    return process_run(words);
}

void netns_shell(Machine machine, const char *format, ...) {
    char commands[2048] = SHELL_START;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(commands + strlen(SHELL_START), sizeof commands - strlen(SHELL_START), format, arguments);
    va_end(arguments);
    assert_exits(netns_start(machine, WORDS("/bin/sh", "-c", commands)), 0);
}

static void raise_end(const char *name, Machine machine, const char *addresses) {
    netns_shell(machine, "for each in %s; do ip address add $each dev %s; done; ip link set dev %s up",
                addresses, name, name);
}

/* The system takes up to a second to notice that the cable is in, unless it is asked. */
static void await_end(const char *name, Machine machine) {
    netns_shell(
        machine,
        "for try in $(seq 500); do ip link show dev %s | grep -q 'state UP' && "
        "ip -6 address show dev %s scope link -tentative | grep -q inet6 && exit; sleep 0.01; done; false",
        name, name);
}

void netns_link(const char *name, Machine a, const char *a_addresses, Machine b, const char *b_addresses) {
    netns_shell(a, "ip link add name %s type veth peer name %s netns /proc/self/fd/%d", name, name, b.net);
    raise_end(name, a, a_addresses);
    raise_end(name, b, b_addresses);
    await_end(name, a);
    await_end(name, b);
}

void netns_gateway(Machine machine, const char *gateway) {
    netns_shell(machine, "ip route add default via %s", gateway);
}

void netns_rule(Machine machine, const char *hook, const char *rule) {
    netns_use(machine);
    if (!succeeds(SHELL_START "nft add table inet test")) {
        skip_because("it needs the nft command, of nftables, and a kernel that has it");
    }
    netns_shell(
        machine,
        "nft 'add chain inet test at_%s { type %s hook %s priority 0; }; add rule inet test at_%s %s'", hook,
        strstr(hook, "routing") ? "nat" : "filter", hook, hook, rule);
}

void netns_nat(Machine router, const char *outward_interface, NatKind kind) {
    char rule[128];
    snprintf(rule, sizeof rule, "oifname \"%s\" masquerade%s", outward_interface,
             kind == NAT_SYMMETRIC ? " fully-random" : "");
    netns_rule(router, "postrouting", rule);
}

static struct sockaddr_in v4_address(const char *ip, uint16_t port) {
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_port = htons(port)};
    assert_int_equal(inet_pton(AF_INET, ip, &address.sin_addr), 1);
    return address;
}

/* Place 0 is the proxy's own socket, and each other is a caller's. */
static _Noreturn void run_proxy(int front, struct sockaddr_in server) {
    struct pollfd sockets[1 + PROXY_CALLERS] = {{.fd = front, .events = POLLIN}};
    struct sockaddr_in callers[1 + PROXY_CALLERS] = {0};
    for (nfds_t count = 1; poll(sockets, count, -1) > 0;) {
        for (nfds_t i = 0; i < count; i++) {
            uint8_t bytes[2048];
            struct sockaddr_in from = {0};
            ssize_t size = recvfrom(sockets[i].fd, bytes, sizeof bytes, MSG_DONTWAIT,
                                    (struct sockaddr *)&from, &(socklen_t){sizeof from});
            nfds_t caller = 1;
            while (caller < count && memcmp(&callers[caller], &from, sizeof from) != 0) {
                caller++;
            }
            if (size > 0 && i > 0) {
                sendto(front, bytes, (size_t)size, 0, (struct sockaddr *)&callers[i], sizeof from);
            } else if (size > 0 && caller < COUNT_OF(sockets)) {
                if (caller == count) {
                    callers[count] = from;
                    sockets[count++] =
                        (struct pollfd){.fd = socket(AF_INET, SOCK_DGRAM, 0), .events = POLLIN};
                }
                sendto(sockets[caller].fd, bytes, (size_t)size, 0, (struct sockaddr *)&server, sizeof server);
            }
        }
    }
    _exit(EXIT_FAILURE);
}

void netns_proxy(Machine machine, const char *ip, uint16_t port, const char *server_ip,
                 uint16_t server_port) {
    assert_true(proxy_count < COUNT_OF(proxies));
    netns_use(machine);
    struct sockaddr_in own = v4_address(ip, port);
    struct sockaddr_in server = v4_address(server_ip, server_port);
    int front = socket(AF_INET, SOCK_DGRAM, 0);
    assert_int_equal(bind(front, (struct sockaddr *)&own, sizeof own), 0);
    pid_t proxy = fork();
    if (proxy == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        alarm(PROXY_LIFETIME_SECONDS);
        run_proxy(front, server);
    }
    close(front);
    assert_true(proxy > 0);
    proxies[proxy_count++] = proxy;
}

void netns_names(const char *hosts) {
    umount2("/etc/hosts", MNT_DETACH);
    scratch_write("hosts", hosts);
    if (mount("hosts", "/etc/hosts", "", MS_BIND, NULL) != 0) {
        skip_because("it needs to put a file over /etc/hosts, in a mount namespace of its own");
    }
}
