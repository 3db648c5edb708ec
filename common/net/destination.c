#include "common/net/destination.h"

#include "common/base/text.h"
#include "common/base/util.h"
#include "common/net/relay_message.h"
#include "common/os/lan.h"

#include <stdio.h>
#include <utf8proc.h>

#define SCHEME "gloam://"
#define RELAY_KIND "relay"
#define DIGITS "0123456789"
#define LETTERS "abcdefghijklmnopqrstuvwxyz"
#define HOST_LETTERS LETTERS DIGITS "-_."
#define ADVICE "give HOST, HOST:PORT or an invitation"
#define CUT_SHORT "the invitation is cut short or mistyped; "

/* What an invitation can hold. Anything else ends one that stands in a sentence. */
#define INVITATION_LETTERS HOST_LETTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZ:/[]%+="

/* Of a name's addresses, so that one name leaves room for the other ways. */
#define ADDRESSES_PER_FAMILY 3

static bool consists_of(const char *text, const char *letters) {
    return text[0] && !text[strspn(text, letters)];
}

/* Blanks, punctuation and symbols of any script, less those that an address may start or end with. */
static bool is_wrapping(const char *text, size_t *size) {
    utf8proc_int32_t letter = 0;
    *size = (size_t)utf8proc_iterate((const uint8_t *)text, -1, &letter);
    utf8proc_category_t category = utf8proc_category(letter);
    return !strchr(":[]", text[0]) && (category < UTF8PROC_CATEGORY_LU || category > UTF8PROC_CATEGORY_LO) &&
           (category < UTF8PROC_CATEGORY_ND || category > UTF8PROC_CATEGORY_NO);
}

/* Of clean text. */
static char *unwrap(char *text) {
    char *start = NULL;
    char *end = text;
    size_t size;
    for (char *at = text; *at; at += size) {
        if (!is_wrapping(at, &size)) {
            start = start ? start : at;
            end = at + size;
        }
    }
    *end = '\0';
    return start ? start : end;
}

/* What follows the scheme, wherever that stands and up to the invitation's end. NULL if there is none. */
static char *find_invitation(char *text) {
    while (*text && !text_equal_any_case_n(text, SCHEME, strlen(SCHEME))) {
        text++;
    }
    if (!*text) {
        return NULL;
    }
    text += strlen(SCHEME);
    size_t length = 0;
    for (bool is_in_brackets = false; text[length] && strchr(INVITATION_LETTERS, text[length]); length++) {
        if (text[length] == ']' && !is_in_brackets) {
            break;
        }
        is_in_brackets = text[length] == '[' || (is_in_brackets && text[length] != ']');
    }
    while (length > 0 && strchr("._-:/+=", text[length - 1])) {
        length--;
    }
    text[length] = '\0';
    return text;
}

static bool parse_host(char *text, char host[HOST_SIZE], Problem *problem) {
    Ip ip;
    if (ip_parse(text, &ip)) {
        text_copy(host, HOST_SIZE, ip_text(ip).text);
        return true;
    }
    text_to_lower(text);
    if (!text[0]) {
        return problem_set(problem, "the address has no host; " ADVICE);
    }
    if (strchr(text, ':')) {
        return problem_set(problem, "\"%.64s\" is not an IPv6 address; write one as in [2001:db8::1]:%d",
                           text, DEFAULT_PORT);
    }
    if (!consists_of(text, HOST_LETTERS) || strlen(text) >= HOST_SIZE) {
        return problem_set(problem, "\"%.64s\" is not a host name; " ADVICE, text);
    }
    /* The resolver would take 10.1 or 010.0.0.1 for some other address. */
    if (consists_of(text, DIGITS ".")) {
        return problem_set(
            problem,
            "\"%.64s\" is not an IP address; give four numbers from 0 to 255, without leading zeroes", text);
    }
    text_copy(host, HOST_SIZE, text);
    return true;
}

static bool add_way(Destination *destination, char *text, uint16_t usual_port, bool may_have_kind,
                    Problem *problem) {
    if (destination->way_count == WAYS_LIMIT) {
        return problem_set(problem, "an invitation may hold at most %d ways to its server", WAYS_LIMIT);
    }
    Way *way = &destination->ways[destination->way_count++];
    if (may_have_kind && strchr(text, '=')) {
        char *kind = text_split(&text, '=');
        text_to_lower(kind);
        if (!consists_of(kind, LETTERS) || strlen(kind) >= WAY_KIND_SIZE) {
            return problem_set(problem, CUT_SHORT "\"%.16s\" is not a kind of way", kind);
        }
        text_copy(way->kind, sizeof way->kind, kind);
    }
    char *port;
    char *host = address_split(text, &port);
    if (!host) {
        return problem_set(problem, "a bracket is out of place; write an IPv6 address as in [2001:db8::1]:%d",
                           DEFAULT_PORT);
    }
    way->port = way->kind[0] ? 0 : usual_port;
    return parse_host(host, way->host, problem) &&
           (!port || (address_parse_port(port, &way->port) && way->port) ||
            problem_set(problem, "\"%.24s\" is not a port; give a number from 1 to 65535", port));
}

/* One that was cut short must not pass for a plain address, which would go unverified. */
static bool parse_keys(char *text, Destination *destination, Problem *problem) {
    const char *fingerprint = text_split(&text, '/');
    if (!fingerprint || !fingerprint_parse(fingerprint, &destination->server)) {
        return problem_set(problem, CUT_SHORT "its address is followed by a slash and 26 letters and digits");
    }
    return !text || invitation_secret_parse(text, &destination->secret) ||
           problem_set(problem, CUT_SHORT "its secret, after the last slash, has 26 letters and digits");
}

bool destination_parse_on_port(const char *text, uint16_t port, Destination *destination, Problem *problem) {
    if (strnlen(text, DESTINATION_TEXT_SIZE) == DESTINATION_TEXT_SIZE) {
        return problem_set(problem, "that is too long to be an address; " ADVICE);
    }
    char typed[DESTINATION_TEXT_SIZE];
    text_clean(typed, sizeof typed, text);
    char *invitation = find_invitation(typed);
    char *ways = invitation ? invitation : unwrap(typed);
    if (strstr(ways, "://")) {
        return problem_set(problem, "that is not a Gloam address; " ADVICE ", which starts with " SCHEME);
    }
    char *keys = text_split(&ways, '+');
    char *first = text_split(&keys, '/');
    Destination parsed = {0};
    bool is_sound = add_way(&parsed, first, port, keys != NULL, problem) &&
                    ((!invitation && !keys) || parse_keys(keys, &parsed, problem));
    uint16_t usual_port = parsed.ways[0].kind[0] ? port : parsed.ways[0].port;
    while (is_sound && ways) {
        char *way = text_split(&ways, '+');
        is_sound = strchr(way, '/') ? problem_set(problem, CUT_SHORT "further ways come at its end")
                                    : add_way(&parsed, way, usual_port, true, problem);
    }
    if (is_sound) {
        *destination = parsed;
    }
    return is_sound;
}

bool destination_parse(const char *text, Destination *destination, Problem *problem) {
    return destination_parse_on_port(text, DEFAULT_PORT, destination, problem);
}

bool way_parse_relay(const char *text, Way *way, Problem *problem) {
    Destination parsed = {0};
    if (!destination_parse_on_port(text, 0, &parsed, &(Problem){""}) || parsed.way_count > 1 ||
        parsed.server.text[0]) {
        return problem_set(problem,
                           "a relay's address is HOST or HOST:PORT, such as relay.example.org or "
                           "[2001:db8::1]:%d",
                           DEFAULT_RELAY_PORT);
    }
    *way = parsed.ways[0];
    way->port = way->port == DEFAULT_RELAY_PORT ? 0 : way->port;
    text_copy(way->kind, sizeof way->kind, RELAY_KIND);
    return true;
}

bool way_check_relay(const char *text, Problem *problem) {
    return !*text || way_parse_relay(text, &(Way){0}, problem);
}

bool way_is_relay(const Way *way) {
    return strcmp(way->kind, RELAY_KIND) == 0;
}

uint16_t way_port(const Way *way) {
    return way->port == 0 && way_is_relay(way) ? DEFAULT_RELAY_PORT : way->port;
}

Way way_of(Address address) {
    Way way = {.port = address.port};
    text_copy(way.host, sizeof way.host, ip_text(address.ip).text);
    return way;
}

bool way_equal(const Way *a, const Way *b) {
    return a->port == b->port && strcmp(a->host, b->host) == 0 && strcmp(a->kind, b->kind) == 0;
}

static void append(DestinationText *to, const char *before, const char *text) {
    size_t length = strlen(to->text);
    snprintf(to->text + length, sizeof to->text - length, "%s%s", before, text);
}

/* The port is left out if it is `usual_port`. */
static void append_way(DestinationText *to, const char *before, const Way *way, uint16_t usual_port) {
    bool is_v6 = strchr(way->host, ':') != NULL;
    append(to, before, way->kind);
    append(to, way->kind[0] ? "=" : "", is_v6 ? "[" : "");
    append(to, way->host, is_v6 ? "]" : "");
    if (way->port != usual_port) {
        char port[sizeof "65535"];
        snprintf(port, sizeof port, "%u", way->port);
        append(to, ":", port);
    }
}

DestinationText way_text(const Way *way) {
    DestinationText result = {""};
    append_way(&result, "", way, 0);
    return result;
}

DestinationText way_address_text(const Way *way) {
    Way plain = *way;
    plain.kind[0] = '\0';
    return way_text(&plain);
}

Destination destination_of(Address address, Fingerprint server) {
    return (Destination){.way_count = 1, .ways = {way_of(address)}, .server = server};
}

DestinationText destination_text(const Destination *destination) {
    const Way *way = &destination->ways[0];
    if (!way_is_relay(way)) {
        return way_text(way);
    }
    DestinationText result;
    snprintf(result.text, sizeof result.text, "game %.8s at %.300s", destination->server.text,
             way_address_text(way).text);
    return result;
}

static DestinationText write_invitation(const Destination *destination, const char *secret) {
    DestinationText result = {""};
    append_way(&result, SCHEME, &destination->ways[0], 0);
    append(&result, "/", destination->server.text);
    append(&result, secret[0] ? "/" : "", secret);
    for (size_t i = 1; i < destination->way_count; i++) {
        const Way *way = &destination->ways[i];
        append_way(&result, "+", way,
                   way->kind[0] || destination->ways[0].kind[0] ? 0 : destination->ways[0].port);
    }
    return result;
}

DestinationText destination_invitation(const Destination *destination) {
    return write_invitation(destination, "");
}

DestinationText destination_secret_invitation(const Destination *destination) {
    return write_invitation(destination, destination->secret.text);
}

bool destination_has_names(const Destination *destination) {
    bool has_names = false;
    for (size_t i = 0; i < destination->way_count; i++) {
        has_names |= !ip_parse(destination->ways[i].host, &(Ip){{0}});
    }
    return has_names;
}

static void add_address(AddressList *list, Address address, size_t way, bool is_relay) {
    if (list->count < ADDRESS_LIST_LIMIT && address_list_find(list, address) == list->count) {
        list->addresses[list->count] = address;
        list->is_relay[list->count] = is_relay;
        list->ways[list->count++] = (uint8_t)way;
    }
}

static void resolve_way(const Destination *destination, size_t index, AddressList *list, Problem *problem) {
    const Way *way = &destination->ways[index];
    Ip ips[32];
    size_t count = ip_parse(way->host, ips) ? 1 : ip_resolve(way->host, ips, COUNT_OF(ips), problem);
    size_t taken[2] = {0};
    for (size_t i = 0; i < count; i++) {
        if (taken[ip_is_v4(ips[i])]++ < ADDRESSES_PER_FAMILY) {
            add_address(list, address_to_call((Address){ips[i], way_port(way)}), index, way_is_relay(way));
        }
    }
}

static bool is_on_own_network(Ip ip, const Lan *lans, size_t lan_count) {
    bool is_on = ip_is_loopback(ip);
    for (size_t i = 0; i < lan_count; i++) {
        is_on |= lans[i].kind != LAN_VIRTUAL && lan_holds(&lans[i], ip);
    }
    return is_on;
}

bool destination_resolve(const Destination *destination, AddressList *addresses, Problem *problem) {
    AddressList found = {0};
    Problem failure = {"the invitation has no way that this release can use; update Gloam"};
    /* The way that is likeliest to work must not be the one for which the list has no room. */
    for (size_t i = 0; i < destination->way_count; i++) {
        if (way_is_relay(&destination->ways[i])) {
            resolve_way(destination, i, &found, &failure);
        }
    }
    for (size_t i = 0; i < destination->way_count; i++) {
        if (!destination->ways[i].kind[0]) {
            resolve_way(destination, i, &found, &failure);
        }
    }
    if (found.count == 0) {
        *problem = failure;
        return false;
    }
    Lan lans[LAN_LIMIT];
    size_t lan_count = found.count > 1 ? lan_list(lans) : 0;
    *addresses = (AddressList){.relayed_host = relay_host_id(&destination->server)};
    enum { NEAR, FAR, RELAYED };
    for (int rank = NEAR; rank <= RELAYED; rank++) {
        for (size_t i = 0; i < found.count; i++) {
            bool is_near = is_on_own_network(found.addresses[i].ip, lans, lan_count);
            if (rank == (found.is_relay[i] ? RELAYED : is_near ? NEAR : FAR)) {
                add_address(addresses, found.addresses[i], found.ways[i], found.is_relay[i]);
            }
        }
    }
    return true;
}
