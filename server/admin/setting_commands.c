/* The commands that show and change settings while the server runs. */
#include "server/admin/call.h"
#include "server/clients/broadcast.h"

#include <string.h>

json_t *call_settings(Call *call) {
    const Overrides *overrides = &call->server->overrides;
    json_t *rows = json_array();
    for (size_t i = 0; i < OVERRIDE_COUNT; i++) {
        StoredSetting setting = overrides_describe(overrides, i, &call->server->options);
        json_array_append_new(rows, json_pack("{ss ss so}", "name", setting.name, "from",
                                              setting.is_set ? "set" : "settings", "value",
                                              call_string(setting.value)));
    }
    return json_pack("{so}", "settings", rows);
}

static json_t *change(Call *call, const char *name, const char *value) {
    Server *server = call->server;
    Overrides *overrides = &server->overrides;
    StoredSetting *setting = overrides_find(overrides, name);
    if (!setting) {
        return CALL_FAILED(
            "No command changes \"%.200s\". `settings` lists those that one can; change others in "
            "the file, and `reload`.",
            name);
    }
    if (!value && !setting->is_set) {
        return CALL_FAILED("%s already follows the server's settings.", setting->name);
    }
    char earlier_motd[sizeof server->options.motd];
    memcpy(earlier_motd, server->options.motd, sizeof earlier_motd);
    Problem problem;
    if (!overrides_set(overrides, setting, value, &server->options, server->store, &problem)) {
        return CALL_FAILED("%s.", problem.text);
    }
    server_follow_limits(server);
    if (server->options.motd[0] && strcmp(earlier_motd, server->options.motd) != 0) {
        broadcast_chat(server, NULL, NULL, server->options.motd);
    }
    return call_answer_when_stored(call, CALL_DONE("%s is now \"%s\"%s.", setting->name, setting->value,
                                                   value ? "" : ", as the server's settings have it"));
}

json_t *call_set(Call *call) {
    char *value = call->argument + strcspn(call->argument, " =");
    size_t gap = strspn(value, " =");
    *value = '\0';
    value += gap;
    size_t length = strlen(value);
    if (length == 0) {
        return CALL_FAILED("Write it as: set NAME VALUE. An empty value is \"\".");
    }
    if (length >= 2 && value[0] == '"' && strchr(value + 1, '"') == value + length - 1) {
        value[length - 1] = '\0';
        value++;
    }
    return change(call, call->argument, value);
}

json_t *call_unset(Call *call) {
    return change(call, call->argument, NULL);
}
