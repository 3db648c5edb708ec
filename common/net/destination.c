#include "common/net/destination.h"

#include "common/base/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SCHEME "gloam://"
#define DIGITS "0123456789"
#define HOST_LETTERS "abcdefghijklmnopqrstuvwxyz" DIGITS "-_."
#define TYPED_LIMIT 512
#define ADVICE "give HOST, HOST:PORT or an invitation"

/* What chat programs and sentences put round an address. */
static char *unwrap(char *text) {
    text += strspn(text, " \"'`<(");
    for (size_t length = strlen(text); length > 0 && strchr(" \"'`>).,/", text[length - 1]); length--) {
        text[length - 1] = '\0';
    }
    return text;
}

static bool consists_of(const char *text, const char *letters) {
    return text[0] && !text[strspn(text, letters)];
}

static bool parse_port(const char *text, uint16_t *port, Problem *problem) {
    unsigned long number = consists_of(text, DIGITS) ? strtoul(text, NULL, 10) : 0;
    if (number < 1 || number > UINT16_MAX) {
        return problem_set(problem, "\"%.32s\" is not a port; give a number from 1 to 65535", text);
    }
    *port = (uint16_t)number;
    return true;
}

static bool parse_host(char *text, char host[HOST_SIZE], Problem *problem) {
    text_to_lower(text);
    if (!text[0]) {
        return problem_set(problem, "the address has no host; " ADVICE);
    }
    if (!consists_of(text, HOST_LETTERS) || strlen(text) >= HOST_SIZE) {
        return problem_set(problem, "\"%.64s\" is not a host name; " ADVICE, text);
    }
    /* The resolver would take 10.1 or 010.0.0.1 for some other address. */
    if (consists_of(text, DIGITS ".") && !ip_parse(text, &(Ip){{0}})) {
        return problem_set(
            problem,
            "\"%.64s\" is not an IP address; give four numbers from 0 to 255, without leading zeroes", text);
    }
    text_copy(host, HOST_SIZE, text);
    return true;
}

bool destination_parse(const char *text, Destination *destination, Problem *problem) {
    if (strnlen(text, TYPED_LIMIT) == TYPED_LIMIT) {
        return problem_set(problem, "that is too long to be an address; " ADVICE);
    }
    char typed[TYPED_LIMIT];
    text_clean(typed, sizeof typed, text);
    char *host = unwrap(typed);
    bool is_invitation = text_equal_any_case_n(host, SCHEME, strlen(SCHEME));
    host += is_invitation ? strlen(SCHEME) : 0;
    if (strstr(host, "://")) {
        return problem_set(problem, "that is not a Gloam address; " ADVICE ", which starts with " SCHEME);
    }
    char *fingerprint = host;
    char *port = text_split(&fingerprint, '/');
    text_split(&port, ':');
    if (host[0] == '[' || (port && strchr(port, ':'))) {
        return problem_set(
            problem, "that is an IPv6 address, and ENet has no IPv6; give an IPv4 address or a host name");
    }
    Destination parsed = {.port = DEFAULT_PORT};
    if (!parse_host(host, parsed.host, problem) || (port && !parse_port(port, &parsed.port, problem))) {
        return false;
    }
    /* One that was cut short must not pass for a plain address, which would go unverified. */
    if ((is_invitation || fingerprint) &&
        !fingerprint_parse(fingerprint ? fingerprint : "", &parsed.server)) {
        return problem_set(
            problem,
            "the invitation is cut short or mistyped; it ends with a slash and 26 letters and digits");
    }
    *destination = parsed;
    return true;
}

Destination destination_of(Address address, Fingerprint server) {
    Destination destination = {.port = address.port, .server = server};
    text_copy(destination.host, sizeof destination.host, ip_text(address.ip).text);
    return destination;
}

DestinationText destination_text(const Destination *destination) {
    DestinationText result;
    snprintf(result.text, sizeof result.text, "%s:%u", destination->host, destination->port);
    return result;
}

DestinationText destination_invitation(const Destination *destination) {
    DestinationText result;
    snprintf(result.text, sizeof result.text, SCHEME "%s:%u/%s", destination->host, destination->port,
             destination->server.text);
    return result;
}

bool destination_resolve(const Destination *destination, Address *address, Problem *problem) {
    address->port = destination->port;
    return ip_resolve(destination->host, &address->ip, problem);
}
