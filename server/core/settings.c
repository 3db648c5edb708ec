#include "server/core/settings.h"

#include "common/options/password_file.h"
#include "server/core/load_world.h"

#include <string.h>

static bool parse_metrics(const char *text, Address *address, Problem *problem) {
    char ip[sizeof(AddressText)];
    text_copy(ip, MIN(strcspn(text, ":") + 1, sizeof ip), text);
    const char *digits = strchr(text, ':') ? strchr(text, ':') + 1 : "";
    bool is_number = digits[0] && !digits[strspn(digits, "0123456789")];
    unsigned long port = strtoul(digits, NULL, 10);
    address->port = (uint16_t)port;
    return (ip_parse(strcmp(ip, "localhost") == 0 ? "127.0.0.1" : ip, &address->ip) && is_number &&
            port <= UINT16_MAX) ||
           problem_set(problem,
                       "metrics must be an IPv4 address and a port, such as 127.0.0.1:9464, not \"%s\"",
                       text);
}

static bool parse_advertised(const char *text, Destination *destination, Problem *problem) {
    Problem cause;
    if (!destination_parse(text, destination, &cause)) {
        return problem_set(problem, "advertise is wrong: %s", cause.text);
    }
    destination->port = strchr(text, ':') ? destination->port : 0;
    return true;
}

static bool parse_bind(const char *text, Ip *ip, Problem *problem) {
    return ip_parse(text, ip) ||
           problem_set(problem, "cannot bind to \"%s\": give an IPv4 address, such as 0.0.0.0%s", text,
                       strchr(text, ':') ? ", with no port; ENet has no IPv6" : "");
}

static bool parse_admin(const char *text, Fingerprint *key, Problem *problem) {
    return fingerprint_parse(text, key) ||
           problem_set(problem, "admin must be a key's fingerprint of 26 letters and digits, not \"%s\"",
                       text);
}

static bool parse_admins(const OptionList *list, ServerSettings *settings, Problem *problem) {
    for (size_t i = 0; i < list->count; i++) {
        if (!parse_admin(list->items[i], &settings->admins[settings->admin_count++], problem)) {
            return false;
        }
    }
    return true;
}

bool settings_check_bind(const char *text, Problem *problem) {
    return parse_bind(text, &(Ip){0}, problem);
}

bool settings_check_advertise(const char *text, Problem *problem) {
    return !*text || parse_advertised(text, &(Destination){0}, problem);
}

bool settings_check_admin(const char *text, Problem *problem) {
    return parse_admin(text, &(Fingerprint){0}, problem);
}

bool settings_check_metrics(const char *text, Problem *problem) {
    return !*text || parse_metrics(text, &(Address){0}, problem);
}

static bool read_password(const ServerOptions *options, char password[PASSWORD_SIZE], Problem *problem) {
    if (options->password[0] && options->password_file[0]) {
        return problem_set(problem, "both password and password-file are set; keep one of them");
    }
    /* Blanks are dropped as they are from a file, which is how clients may be given it. */
    char typed[PASSWORD_SIZE];
    text_copy(typed, sizeof typed, options->password);
    text_copy(password, PASSWORD_SIZE, text_trim(typed));
    return !options->password_file[0] ||
           password_file_read(options->password_file, password, PASSWORD_SIZE, problem);
}

bool settings_resolve(const ServerOptions *options, ServerSettings *settings, Problem *problem) {
    *settings = (ServerSettings){.bind.port = (uint16_t)options->port};
    return parse_bind(options->bind, &settings->bind.ip, problem) &&
           (!options->metrics[0] || parse_metrics(options->metrics, &settings->metrics, problem)) &&
           (!options->advertise[0] || parse_advertised(options->advertise, &settings->advertised, problem)) &&
           parse_admins(&options->admins, settings, problem) &&
           read_password(options, settings->password, problem);
}

bool settings_check(const ServerOptions *options, ServerSettings *settings, Problem *problem) {
    KeyPair key;
    if (!settings_resolve(options, settings, problem) ||
        (options->key_file[0] && !key_pair_read(options->key_file, &key, problem))) {
        return false;
    }
    VaultRules *rules = world_rules_open(options->vault_rules, problem);
    if (!rules) {
        return false;
    }
    if (!world_rules_warning(rules, problem)) {
        problem->text[0] = '\0';
    }
    settings->rules_digest = vault_rules_digest(rules);
    vault_rules_destroy(rules);
    return true;
}
