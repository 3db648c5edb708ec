#include "server/core/overrides.h"

#include <stddef.h>
#include <string.h>

#define SETTABLE(name, type, field)                                                                          \
    { name, type, offsetof(ServerOptions, field), sizeof(((ServerOptions *)NULL)->field) }

static const struct {
    const char *name;
    OptionType type;
    size_t offset, size;
} settable[OVERRIDE_COUNT] = {SETTABLE("motd", OPTION_TYPE_TEXT, motd),
                              SETTABLE("max-players", OPTION_TYPE_INT, max_players),
                              SETTABLE("admin-seats", OPTION_TYPE_INT, admin_seats),
                              SETTABLE("idle-kick-seconds", OPTION_TYPE_INT, idle_kick_seconds),
                              SETTABLE("allow-list", OPTION_TYPE_FLAG, has_allow_list)};

StoredSetting *overrides_find(Overrides *overrides, const char *name) {
    for (size_t i = 0; i < OVERRIDE_COUNT; i++) {
        if (text_equal_any_case(name, settable[i].name)) {
            return &overrides->settings[i];
        }
    }
    return NULL;
}

void overrides_lay_over(Overrides *overrides, ServerOptions *options) {
    overrides->configured = *options;
    for (size_t i = 0; i < OVERRIDE_COUNT; i++) {
        const StoredSetting *setting = &overrides->settings[i];
        if (setting->is_set) {
            options_set(&server_options_table, options, setting->name, setting->value, &(Problem){""});
        }
    }
}

void overrides_load(Overrides *overrides, Store *store, ServerOptions *options, Log *log) {
    for (size_t i = 0; i < OVERRIDE_COUNT; i++) {
        text_copy(overrides->settings[i].name, sizeof overrides->settings[i].name, settable[i].name);
    }
    overrides->configured = *options;
    List stored = store_take_settings(store);
    for (size_t i = 0; i < stored.count; i++) {
        const StoredSetting *found = stored.items[i];
        StoredSetting *setting = overrides_find(overrides, found->name);
        Problem problem = {"no command gives it"};
        if (setting && options_set(&server_options_table, options, setting->name, found->value, &problem)) {
            *setting = *found;
            log_event(log, LEVEL_INFO, "setting",
                      FIELDS(TEXT_FIELD("name", found->name), TEXT_FIELD("value", found->value)),
                      "%s is \"%s\", as an admin set it; `unset %s` goes back to the settings", found->name,
                      found->value, found->name);
        } else {
            log_event(log, LEVEL_WARNING, "setting_ignored", FIELDS(TEXT_FIELD("name", found->name)),
                      "the stored setting %s is ignored: %s", found->name, problem.text);
        }
    }
    list_free(&stored);
}

bool overrides_set(Overrides *overrides, StoredSetting *setting, const char *value, ServerOptions *options,
                   Store *store, Problem *problem) {
    size_t index = (size_t)(setting - overrides->settings);
    if (!value) {
        memcpy((char *)options + settable[index].offset,
               (const char *)&overrides->configured + settable[index].offset, settable[index].size);
    } else if (!options_set(&server_options_table, options, setting->name, value, problem)) {
        return false;
    }
    *setting = overrides_describe(overrides, index, options);
    setting->is_set = value != NULL;
    store_put_setting(store, setting);
    return true;
}

StoredSetting overrides_describe(const Overrides *overrides, size_t index, const ServerOptions *options) {
    StoredSetting setting = overrides->settings[index];
    const void *field = (const char *)options + settable[index].offset;
    if (settable[index].type == OPTION_TYPE_INT) {
        snprintf(setting.value, sizeof setting.value, "%d", *(const int *)field);
    } else if (settable[index].type == OPTION_TYPE_FLAG) {
        text_copy(setting.value, sizeof setting.value, *(const bool *)field ? "on" : "off");
    } else {
        text_copy(setting.value, sizeof setting.value, field);
    }
    return setting;
}
