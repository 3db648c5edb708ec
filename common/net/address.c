#include "common/net/address.h"

#include "common/base/text.h"

#include <stdio.h>
#include <stdlib.h>

AddressText address_text(Address address) {
    AddressText result;
    snprintf(result.text, sizeof result.text, ip_is_v4(address.ip) ? "%.60s:%u" : "[%.60s]:%u",
             ip_text(address.ip).text, address.port);
    return result;
}

char *address_split(char *text, char **port) {
    char *end = strchr(text, text[0] == '[' ? ']' : ':');
    *port = NULL;
    if (text[0] == '[') {
        if (!end || (end[1] && end[1] != ':')) {
            return NULL;
        }
        *port = end[1] ? end + 2 : NULL;
        *end = '\0';
        return text + 1;
    }
    if (end && !strchr(end + 1, ':')) {
        *port = end + 1;
        *end = '\0';
    }
    return text;
}

bool address_parse_port(const char *text, uint16_t *port) {
    unsigned long number = strtoul(text, NULL, 10);
    *port = (uint16_t)number;
    return text[0] && !text[strspn(text, "0123456789")] && number <= UINT16_MAX;
}

bool address_parse_bind(const char *text, Ip *ip, Problem *problem) {
    AddressText copy;
    text_copy(copy.text, sizeof copy.text, text);
    char *port;
    const char *host = address_split(copy.text, &port);
    return (host && !port && ip_parse(host, ip)) ||
           problem_set(problem,
                       "cannot bind to \"%s\": give an IP address with no port, such as 0.0.0.0 or ::", text);
}

bool address_parse_metrics(const char *text, Address *address, Problem *problem) {
    AddressText copy;
    text_copy(copy.text, sizeof copy.text, text);
    char *port;
    const char *ip = address_split(copy.text, &port);
    return (ip && port && ip_parse(strcmp(ip, "localhost") == 0 ? "127.0.0.1" : ip, &address->ip) &&
            address_parse_port(port, &address->port)) ||
           problem_set(problem,
                       "metrics must be an IP address and a port, such as 127.0.0.1:9464, not \"%s\"", text);
}

bool address_check_bind(const char *text, Problem *problem) {
    return address_parse_bind(text, &(Ip){0}, problem);
}

bool address_check_metrics(const char *text, Problem *problem) {
    return !*text || address_parse_metrics(text, &(Address){0}, problem);
}

size_t address_list_find(const AddressList *list, Address address) {
    size_t place = 0;
    while (place < list->count && !address_equal(list->addresses[place], address)) {
        place++;
    }
    return place;
}

void address_list_remove_at(AddressList *list, size_t place) {
    for (list->count--; place < list->count; place++) {
        list->addresses[place] = list->addresses[place + 1];
        list->ways[place] = list->ways[place + 1];
        list->is_relay[place] = list->is_relay[place + 1];
    }
}
