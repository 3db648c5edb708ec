#include "common/net/reachability.h"

#include "common/base/util.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>

ReachWords reach_way_words(ReachWay way) {
    static const ReachWords words[] = {[REACH_LAN] = {"lan", "Same network"},
                                       [REACH_ROUTER] = {"router", "Router"},
                                       [REACH_IPV6] = {"ipv6", "IPv6"},
                                       [REACH_RELAY] = {"relay", "Relay"}};
    return words[way];
}

ReachWords reach_state_words(ReachState state) {
    static const ReachWords words[] = {[REACH_OFF] = {"off", "not in use"},
                                       [REACH_FAILED] = {"failed", "does not work"},
                                       [REACH_UNKNOWN] = {"unknown", "may work"},
                                       [REACH_ASKING] = {"asking", "asking"},
                                       [REACH_PLANNED] = {"planned", "will be asked when you start"},
                                       [REACH_READY] = {"ready", "ready, not yet tried"},
                                       [REACH_WORKS] = {"works", "works"}};
    return words[state];
}

__attribute__((format(printf, 2, 3))) static ReachFinding finding(ReachState state, const char *format, ...) {
    ReachFinding result = {.state = state};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(result.detail.text, sizeof result.detail.text, format, arguments);
    va_end(arguments);
    return result;
}

static ReachFinding find_lan(const ReachFacts *facts) {
    const OwnAddresses *own = &facts->own;
    Ip ip = !ip_is_any(own->v4) ? own->v4 : !ip_is_any(own->v6) ? own->v6 : own->any;
    if (ip_is_any(ip)) {
        return finding(REACH_FAILED, "The game is on no network.");
    }
    if (facts->is_used[REACH_LAN]) {
        return finding(REACH_WORKS, "A player has joined from your own network.");
    }
    return finding(REACH_READY, "Friends on your network%s call this machine, which is %s.",
                   ip_is_any(own->tunnel) ? "" : " or VPN", ip_text(ip).text);
}

static ReachFinding find_router(const ReachFacts *facts) {
    const Mapping *mapping = &facts->mappings.v4;
    AddressText outside = address_text(mapping->outside);
    AddressText outer = ip_text(mapping->outside.ip);
    if (facts->is_used[REACH_ROUTER] && mapping->state == MAPPING_GRANTED) {
        return finding(REACH_WORKS, "A player has joined through %s, which the router forwards by %s.",
                       outside.text, mapping->protocol);
    }
    if (facts->is_used[REACH_ROUTER]) {
        return finding(REACH_WORKS, "A player has joined from the internet over IPv4.");
    }
    if (ip_is_public(facts->own.v4)) {
        return finding(REACH_READY, "None is needed: this machine has the public address %s.",
                       ip_text(facts->own.v4).text);
    }
    if (ip_is_any(facts->own.v4)) {
        return finding(REACH_OFF, "The game has no IPv4 address on a router's network.");
    }
    switch (mapping->state) {
    case MAPPING_OFF:
        return facts->is_advertised
                   ? finding(REACH_UNKNOWN, "The advertised address must lead to UDP port %u here.",
                             facts->port)
                   : finding(REACH_OFF, "The router is not asked to forward the port.");
    case MAPPING_ASKING:
    case MAPPING_NEEDLESS:
        return finding(REACH_ASKING, "Waiting for the router to answer.");
    case MAPPING_NOT_LISTENING:
        return finding(REACH_FAILED, "The game is bound to an address that is not on the router's network.");
    case MAPPING_NO_ROUTER:
        return finding(REACH_FAILED, "No router answers by UPnP or NAT-PMP.");
    case MAPPING_REFUSED:
        return finding(REACH_FAILED, "The router refuses to forward the port by %s.", mapping->protocol);
    case MAPPING_PORTS_TAKEN:
        return finding(REACH_FAILED, "The router says that this port and those near it are taken.");
    case MAPPING_NO_OUTER_ADDRESS:
        return finding(REACH_FAILED, "The router has no public address. It is offline, or behind another "
                                     "router or your provider's shared address (carrier NAT).");
    case MAPPING_BEHIND_NAT:
        return finding(REACH_FAILED, "The router's own address, %s, is not public. It is behind %s.",
                       outer.text,
                       ip_is_local(mapping->outside.ip)
                           ? "another router, or your provider's shared address (carrier NAT)"
                           : "your provider's shared address (carrier NAT)");
    case MAPPING_POSSIBLE:
        return finding(REACH_PLANNED, "The router answers by %s, and has a public address.",
                       mapping->protocol);
    case MAPPING_GRANTED:
        break;
    }
    return finding(REACH_READY, "The router has agreed by %s to forward %s to this machine.",
                   mapping->protocol, outside.text);
}

static ReachFinding find_ipv6(const ReachFacts *facts) {
    const Mapping *pinhole = &facts->mappings.v6;
    if (ip_is_any(facts->own.v6)) {
        return finding(REACH_OFF, "The game has no global IPv6 address.");
    }
    if (facts->is_used[REACH_IPV6]) {
        return finding(REACH_WORKS, "A player has joined from the internet over IPv6.");
    }
    switch (pinhole->state) {
    case MAPPING_ASKING:
        return finding(REACH_ASKING, "Waiting for the router to answer.");
    case MAPPING_NEEDLESS:
        return finding(REACH_READY, "The router says that it has no firewall for IPv6.");
    case MAPPING_POSSIBLE:
        return finding(REACH_PLANNED, "The router offers to open its firewall for IPv6.");
    case MAPPING_GRANTED:
        return finding(REACH_READY, "The router has agreed to let %s through its firewall.",
                       address_text(pinhole->outside).text);
    case MAPPING_REFUSED:
        return finding(REACH_FAILED,
                       "The router refuses to open its firewall. Allow UDP port %u to %s in it.", facts->port,
                       ip_text(facts->own.v6).text);
    default:
        return finding(REACH_UNKNOWN, "Friends who have IPv6 get in if the router allows UDP port %u to %s.",
                       facts->port, ip_text(facts->own.v6).text);
    }
}

static ReachFinding find_relay(const ReachFacts *facts) {
    static const ReachState states[] = {[RELAY_STATE_CONNECTING] = REACH_ASKING,
                                        [RELAY_STATE_READY] = REACH_READY,
                                        [RELAY_STATE_FAILING] = REACH_FAILED};
    const RelayView *relay = &facts->relay;
    if (relay->state == RELAY_STATE_OFF) {
        return finding(REACH_OFF, "None is set. A relay gets round any router.");
    }
    if (facts->is_planned && relay->state == RELAY_STATE_CONNECTING) {
        return finding(REACH_PLANNED, "Friends who find no direct way will come through it.");
    }
    if (facts->is_used[REACH_RELAY] && relay->state == RELAY_STATE_READY) {
        return finding(REACH_WORKS, "A player has joined through the relay.");
    }
    ReachFinding result = finding(states[relay->state], "%.500s.", relay->reason.text);
    result.detail.text[0] = (char)toupper((unsigned char)result.detail.text[0]);
    return result;
}

static Problem cure_of(const ReachFacts *facts) {
    const char *relay = facts->relay.state == RELAY_STATE_OFF ? "use a relay" : "try another relay";
    MappingState state = facts->mappings.v4.state;
    Problem cure;
    if (state == MAPPING_NO_OUTER_ADDRESS || state == MAPPING_BEHIND_NAT || ip_is_any(facts->own.v4)) {
        problem_set(&cure, "Forwarding a port on your router cannot help: %s or a VPN, or let a friend host.",
                    relay);
    } else if (state == MAPPING_PORTS_TAKEN) {
        problem_set(&cure, "Choose another port, or %s.", relay);
    } else if (state == MAPPING_NOT_LISTENING) {
        problem_set(&cure, "Bind it to every address, or %s.", relay);
    } else {
        problem_set(
            &cure, "%s, or %s. Or forward UDP port %u to %s yourself, and give friends your public address.",
            state == MAPPING_OFF ? "Have the game ask the router" : "Allow UPnP in the router's settings",
            relay, facts->port, ip_text(facts->own.v4).text);
    }
    return cure;
}

static const char *headline_of(ReachState for_all, ReachState for_ipv6, ReachState lan) {
    static const char *const headlines[] = {
        [REACH_UNKNOWN] = "Friends on the internet get in if the advertised address leads here.",
        [REACH_ASKING] = "Finding a way in for friends on the internet.",
        [REACH_PLANNED] = "A way in from the internet will be asked for when you start.",
        [REACH_READY] = "Friends on the internet should get in. None has yet.",
        [REACH_WORKS] = "Friends on the internet can get in, and one has."};
    return for_all >= REACH_UNKNOWN    ? headlines[for_all]
           : for_ipv6 == REACH_WORKS   ? "From the internet, only friends who have IPv6 can get in."
           : for_ipv6 >= REACH_UNKNOWN ? "From the internet, only friends who have IPv6 may get in."
           : lan == REACH_FAILED       ? "Nobody on another machine can get in."
                                       : "Only friends on your own network can get in.";
}

Reachability reachability_of(const ReachFacts *facts) {
    Reachability reach = {.ways = {[REACH_LAN] = find_lan(facts),
                                   [REACH_ROUTER] = find_router(facts),
                                   [REACH_IPV6] = find_ipv6(facts),
                                   [REACH_RELAY] = find_relay(facts)}};
    /* Many homes have no IPv6, so that way alone is not enough. */
    ReachState for_all = MAX(reach.ways[REACH_ROUTER].state, reach.ways[REACH_RELAY].state);
    ReachState lan = reach.ways[REACH_LAN].state;
    reach.headline = headline_of(for_all, reach.ways[REACH_IPV6].state, lan);
    reach.verdict = for_all >= REACH_UNKNOWN || lan == REACH_FAILED
                        ? finding(for_all, "%s", reach.headline)
                        : finding(for_all, "%s %.400s", reach.headline, cure_of(facts).text);
    return reach;
}

ReachWay reach_way_of(Origin origin, const PortMappings *mappings) {
    Ip ip = origin.address.ip;
    if (origin.is_relayed) {
        return REACH_RELAY;
    }
    if (lan_is_own(ip)) {
        return REACH_WAY_COUNT;
    }
    /* A neighbour may well call from a global IPv6 address. */
    if (origin.is_neighbour || (ip_is_public(ip) && lan_is_near(ip))) {
        return REACH_LAN;
    }
    /* A neighbour who calls the public address is turned round by the router, and proves nothing. */
    if (!ip_is_public(ip) || ip_equal(ip, mappings->v4.outside.ip)) {
        return REACH_WAY_COUNT;
    }
    return ip_is_v4(ip) ? REACH_ROUTER : REACH_IPV6;
}
